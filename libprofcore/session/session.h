/*
 * A run's folder in tmpdir, which its launcher and all its processes share. It tells them the
 * command, the launch time and the starting folder, and holds their journals.
 */
#ifndef PC_SESSION_H
#define PC_SESSION_H

#include <libenv/env.h>

#include <limits.h>
#include <sys/types.h>
#include <time.h>

typedef struct pc_session {
    char *folder; /* NULL until one is created or joined */
    char *start_folder;
    char **command; /* ends with NULL */
    time_t launch_time;
    uint64_t start_time;         /* the same moment, on the clock of pc_now */
    pid_t owner;                 /* the process that created it, and sees to the results */
    char journal_list[PATH_MAX]; /* the file to which each process adds its pc_journal_id_t */
    bool has_journal_list;       /* false for a folder of release 1.0 */
} pc_session_t;

/* This process's session. Before there is one, it describes the process itself. */
const pc_session_t *pc_session(void);

/* Starts a session for `command`, or for this process's own if that is NULL. Says why if it can't.
 */
bool pc_session_create(char *const *command);
/* Lets a child, and its children, join. */
bool pc_session_export(env_child_t *environment);
/* Joins the session in `folder`, or if that is NULL the one that the environment names. */
bool pc_session_join(const char *folder);
/* Leaves the session; the owner removes the folder too, unless journals remain in it. */
void pc_session_end(void);

/* True for the first of the run's processes to ask with this key, and without a session. */
bool pc_session_claim(const char *key);
bool pc_session_is_claimed(const char *key);

/* Whether the environment names a session, as it does under a launcher. */
bool pc_session_offered(void);
/* Takes the place of an owner that was killed. */
void pc_session_adopt(void);
/* False once the owner has gone. */
bool pc_session_has_owner(void);

/* False if some of the session's own files have been removed. */
bool pc_session_is_whole(void);

/* What a process claims if it can't be sampled, and has no journal in which to note that. */
#define PC_UNPROFILED_CLAIM "a process is not profiled"

/* The version of all that the folder holds. The first, that of release 1.0, is read too. */
#define PC_SESSION_FORMAT "2"
#define PC_SESSION_PATTERN "profcore-??????"
#define PC_JOURNAL_PREFIX "journal-"

/* Writes the owner's settings and their origins, as SETTINGS_FORMAT_RECORD has them. */
bool pc_session_put_settings(FILE *stream);

#endif
