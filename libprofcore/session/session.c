#include "session/session.h"

#include "base/clock.h"
#include "base/file_lock.h"
#include "base/raw_file.h"
#include "profcore_settings.h"
#include "session/doubts.h"
#include "session/job.h"
#include "session/log.h"
#include "session/output.h"

#include <argz.h>
#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define VARIABLE "PROFCORE_SESSION"
#define SETTINGS_FILE "settings.json"
#define JOURNAL_LIST "list"

/* The file "run" holds these, then the command's words, each ended by a zero byte. The
 * owner has a lock on it: a pid would tell nothing on another machine, or after a restart. */
enum {
    FIELD_FORMAT,
    FIELD_LAUNCH_TIME,
    FIELD_START_TIME,
    FIELD_OWNER,
    FIELD_START_FOLDER,
    FIELD_COUNT
};

static pc_session_t session;
static pc_file_lock_t *owner_lock;
static char *words_text;
static char **words;

/* Reads a file of words that each end with a zero byte. Returns how many. */
static size_t read_words(const char *path)
{
    FILE *stream = fopen(path, "re");
    char *text = NULL;
    size_t length = 0;
    char *word = NULL;
    size_t capacity = 0;
    bool whole = stream != NULL;
    while (whole && getdelim(&word, &capacity, '\0', stream) > 0)
        whole = argz_add(&text, &length, word) == 0;
    free(word);
    if (stream)
        fclose(stream);
    const size_t count = argz_count(text, length);
    char **list = whole && count ? calloc(count + 1, sizeof *list) : NULL;
    if (!list) {
        free(text);
        return 0;
    }
    argz_extract(text, length, list);
    free(words_text);
    free(words);
    words_text = text;
    words = list;
    return count;
}

static void describe_self(void)
{
    static char folder[PATH_MAX];
    static char *name_alone[2];
    if (!getcwd(folder, sizeof folder))
        snprintf(folder, sizeof folder, ".");
    name_alone[0] = program_invocation_name;
    session = (pc_session_t){
        .start_folder = folder,
        .command = read_words("/proc/self/cmdline") ? words : name_alone,
        .launch_time = time(NULL),
        .start_time = pc_now(),
    };
}

const pc_session_t *pc_session(void)
{
    if (!session.command)
        describe_self();
    return &session;
}

bool pc_session_claim(const char *key)
{
    return !session.folder || pc_claim_in(session.folder, key);
}

bool pc_session_is_claimed(const char *key)
{
    return session.folder && pc_is_claimed_in(session.folder, key);
}

static bool write_run(FILE *stream, const void *command)
{
    fprintf(stream, PC_SESSION_FORMAT "%c%lld%c%" PRIu64 "%c%d%c%s%c", 0,
            (long long)pc_job_launch_time(), 0, pc_now(), 0, getpid(), 0, session.start_folder, 0);
    for (char *const *word = command; *word; word++)
        fwrite(*word, 1, strlen(*word) + 1, stream);
    return true;
}

static bool write_settings(FILE *stream, const void *unused)
{
    (void)unused;
    return settings_write(settings_current(profcore_settings()), SETTINGS_FORMAT_RECORD, stream) ==
           SETTINGS_OK;
}

static bool write_inside(const char *folder, const char *name, pc_write_fn *write, const void *data)
{
    char path[PATH_MAX];
    return pc_write_file(pc_join_path(path, folder, name), write, data);
}

/* Removes the session's own files, and then the folder unless journals, which are folders, remain.
 */
static void remove_unless_journals(const char *folder)
{
    DIR *listing = opendir(folder);
    if (!listing)
        return;
    bool has_journal = false;
    for (const struct dirent *entry; (entry = readdir(listing));)
        has_journal |= strncmp(entry->d_name, PC_JOURNAL_PREFIX, strlen(PC_JOURNAL_PREFIX)) == 0;
    closedir(listing);
    if (!has_journal)
        pc_remove_folder(folder);
}

bool pc_session_create(char *const *command)
{
    describe_self();
    char *parent = pc_output_absolute(profcore_get_tmpdir());
    char *folder = parent ? pc_format("%s/profcore-XXXXXX", parent) : NULL;
    bool made = folder && pc_make_folders(folder);
    if (made && !mkdtemp(folder)) {
        pc_error("can't make a folder in %s: %s; set tmpdir to another", parent, strerror(errno));
        made = false;
    }
    const bool joined =
        made && write_inside(folder, SETTINGS_FILE, write_settings, NULL) &&
        write_inside(folder, "run", write_run, command ? command : session.command) &&
        pc_session_join(folder) && pc_append_bytes(session.journal_list, "", 0);
    if (joined) {
        pc_session_adopt();
        pc_doubts_save_early();
    } else if (made) {
        pc_remove_folder(folder);
    }
    free(parent);
    free(folder);
    return joined;
}

bool pc_session_export(env_child_t *environment)
{
    return session.folder && env_child_set(environment, VARIABLE, session.folder) == ENV_OK;
}

static const char *offered_folder(void)
{
    const char *folder = NULL;
    env_get_string(VARIABLE, "", &folder);
    return folder;
}

bool pc_session_offered(void)
{
    return *offered_folder() != '\0';
}

bool pc_session_join(const char *folder)
{
    char *absolute = realpath(folder ? folder : offered_folder(), NULL);
    char path[PATH_MAX];
    const size_t count = absolute ? read_words(pc_join_path(path, absolute, "run")) : 0;
    const bool is_current = count && strcmp(words[FIELD_FORMAT], PC_SESSION_FORMAT) == 0;
    if (count <= FIELD_COUNT || (!is_current && strcmp(words[FIELD_FORMAT], "1") != 0)) {
        if (count)
            describe_self();
        free(absolute);
        return false;
    }
    free(session.folder);
    session = (pc_session_t){
        .folder = absolute,
        .start_folder = words[FIELD_START_FOLDER],
        .command = words + FIELD_COUNT,
        .launch_time = (time_t)strtoll(words[FIELD_LAUNCH_TIME], NULL, 10),
        .start_time = strtoull(words[FIELD_START_TIME], NULL, 10),
        .owner = (pid_t)strtol(words[FIELD_OWNER], NULL, 10),
        .has_journal_list = is_current,
    };
    pc_join_path(session.journal_list, absolute, JOURNAL_LIST);
    return true;
}

bool pc_session_put_settings(FILE *stream)
{
    char path[PATH_MAX];
    FILE *source = fopen(pc_join_path(path, session.folder, SETTINGS_FILE), "re");
    if (!source)
        return false;
    char buffer[BUFSIZ];
    for (size_t size; (size = fread(buffer, 1, sizeof buffer, source)) > 0;)
        fwrite(buffer, 1, size, stream);
    const bool copied = !ferror(source);
    fclose(source);
    return copied;
}

void pc_session_adopt(void)
{
    session.owner = getpid();
    char path[PATH_MAX];
    const int file = pc_raw_open(pc_join_path(path, session.folder, "run"), O_RDWR);
    owner_lock = file >= 0 ? pc_lock_file(file) : NULL;
    pc_raw_close(file);
}

bool pc_session_has_owner(void)
{
    char path[PATH_MAX];
    return pc_is_file_locked(pc_join_path(path, session.folder, "run"));
}

bool pc_session_is_whole(void)
{
    char path[PATH_MAX];
    return pc_file_has_bytes(pc_join_path(path, session.folder, "run")) &&
           (!session.has_journal_list || access(session.journal_list, F_OK) == 0);
}

void pc_session_end(void)
{
    if (session.folder && session.owner == getpid()) {
        remove_unless_journals(session.folder);
        pc_unlock_file(owner_lock);
    }
    free(session.folder);
    session.folder = NULL;
}
