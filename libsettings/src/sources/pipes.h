/* A pipe or a terminal can be read only once, so a registry keeps a copy of what each gave. The
 * list has the newest first. */
#ifndef STG_PIPES_H
#define STG_PIPES_H

#include <stdbool.h>
#include <stddef.h>
#include <sys/stat.h>

/* What became of the change that read the pipe. */
typedef enum stg_pipe_state { STG_PIPE_PENDING, STG_PIPE_KEPT, STG_PIPE_REFUSED } stg_pipe_state_t;

typedef struct stg_pipe {
    struct stg_pipe *next;
    stg_pipe_state_t state;
    mode_t type;  /* the S_IFMT bits; S_IFREG if a regular file has taken the name since */
    dev_t device; /* st_rdev, which tells devices apart */
    ino_t inode;
    size_t length;
    char bytes[]; /* the contents, and after them the name */
} stg_pipe_t;

/* Returns the copy that this change has read under the name or, unless `read_again` is set, the
 * copy that an earlier change kept. Returns NULL if there is none. */
const stg_pipe_t *stg_recall_pipe(const stg_pipe_t *pipes, const char *name, bool read_again);
/* Stores what a read gave, or returns NULL without memory. A pipe that is found drained gives what
 * it gave before, so that a failed load can be tried again. */
const stg_pipe_t *stg_remember_pipe(stg_pipe_t **pipes, const char *name, const struct stat *status,
                                    const char *bytes, size_t length);
/* Returns whether the pipe's path leads to another kind of file by now, which is to be read
 * instead. */
bool stg_pipe_is_replaced(const stg_pipe_t *pipe, const char *path);
/* Drops any copy of that name, if the current change succeeds. Returns false without memory. */
bool stg_forget_pipe(stg_pipe_t **pipes, const char *name);
/* Marks the copies that the current change has read as kept or as refused. */
void stg_finish_pipes(stg_pipe_t **pipes, bool succeeded);
/* Moves all copies to another list, whose next change takes them for what it has read itself. */
void stg_hand_over_pipes(stg_pipe_t **from, stg_pipe_t **to);
void stg_free_pipes(stg_pipe_t *pipes);

#endif
