/* Finds out whether a file is half written. inotify tells when a file is written and when its
 * writer closes it, and a lease answers for the writers that it has missed. */
#include "follow/watches.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <string.h>
#include <sys/inotify.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

enum {
    MAX_WRITES = 1024,
    /* A file that is this many seconds old is taken for finished, if nothing can say whether it is.
     */
    AGE_WITHOUT_ANSWER = 2,
    /* A sign that may be false counts for so many seconds. NFS refuses every lease, and setting a
     * file's time looks like a write that is never closed. */
    AGE_WITH_DOUBT = 60
};

typedef struct write {
    stg_watch_key_t key;
    bool is_certain; /* otherwise the file has only been created, perhaps as a link */
} write_t;

typedef enum answer { NO_WRITER, HAS_WRITER, NO_ANSWER } answer_t;

static size_t count_writes(const stg_watches_t *watches)
{
    return watches->writes.length / sizeof(write_t);
}

static void remove_write(stg_watches_t *watches, size_t index)
{
    write_t *const writes = (void *)watches->writes.data;
    const size_t last = count_writes(watches) - 1;
    memmove(&writes[index], &writes[index + 1], (last - index) * sizeof *writes);
    stg_buffer_cut(&watches->writes, last * sizeof *writes);
}

void stg_note_write(stg_watches_t *watches, const stg_watch_key_t *key, uint32_t event)
{
    if (event & (IN_ATTRIB | IN_ISDIR))
        return;
    const write_t *const writes = (const void *)watches->writes.data;
    for (size_t i = count_writes(watches); i-- > 0;)
        if (strcmp(writes[i].key.text, key->text) == 0)
            remove_write(watches, i);
    if (!(event & (IN_MODIFY | IN_CREATE)))
        return;
    if (count_writes(watches) == MAX_WRITES)
        remove_write(watches, 0);
    const write_t write = {.key = *key, .is_certain = event & IN_MODIFY};
    stg_buffer_add(&watches->writes, &write, sizeof write);
    if (watches->writes.failed) {
        stg_buffer_free(&watches->writes);
        watches->has_missed_writes = true;
    }
}

/* The kernel grants a read lease only if no one has the file open for writing, and only to its
 * owner or to root. A writer that comes in the instant before the close sends us a signal, so that
 * is made one which is ignored by default. */
static answer_t ask_for_writer(const char *path)
{
    const int file = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK | O_NOCTTY);
    if (file < 0)
        return NO_ANSWER;
    const answer_t answer = fcntl(file, F_SETSIG, SIGURG) != 0      ? NO_ANSWER
                            : fcntl(file, F_SETLEASE, F_RDLCK) == 0 ? NO_WRITER
                            : errno == EAGAIN                       ? HAS_WRITER
                                                                    : NO_ANSWER;
    /* A child that has just been forked shares the lease, so the close alone might not end it. */
    if (answer == NO_WRITER)
        fcntl(file, F_SETLEASE, F_UNLCK);
    close(file);
    return answer;
}

/* Judges a file of whose writer there has been no certain sign. */
static bool seems_unfinished(const char *path, const struct stat *status, bool is_suspect)
{
    const time_t age = time(NULL) - status->st_mtime;
    if (!S_ISREG(status->st_mode) || age >= AGE_WITH_DOUBT || age < -AGE_WITH_DOUBT)
        return false;
    const answer_t answer = ask_for_writer(path);
    return answer == HAS_WRITER ||
           (answer == NO_ANSWER && is_suspect && age < AGE_WITHOUT_ANSWER && age >= -1);
}

static bool is_unfinished(const write_t *write, const char *path)
{
    struct stat status;
    if (lstat(path, &status) != 0 || !S_ISREG(status.st_mode))
        return false;
    if (!write->is_certain)
        return seems_unfinished(path, &status, status.st_nlink == 1);
    const answer_t answer = ask_for_writer(path);
    return answer == HAS_WRITER ||
           (answer == NO_ANSWER && time(NULL) - status.st_ctime < AGE_WITH_DOUBT);
}

/* An editor that moves the file to its backup may take long to write the new one. */
static bool has_backup(const char *path)
{
    char backup[PATH_MAX];
    return snprintf(backup, sizeof backup, "%s~", path) < (int)sizeof backup &&
           access(backup, F_OK) == 0;
}

/* On a busy disk, a writer's open empties the file long before it sends its event. */
const char *stg_find_emptied(const settings_snapshot_t *snapshot, int64_t quiet_seconds)
{
    for (size_t i = 0; i < snapshot->file_count && quiet_seconds < AGE_WITH_DOUBT; i++) {
        const stg_file_record_t *const record = &snapshot->files[i];
        const char *const path = record->file.path;
        struct stat status;
        if (!record->length || !stg_is_read_again(record))
            continue;
        const answer_t answer = stat(path, &status) != 0
                                    ? (has_backup(path) ? NO_ANSWER : NO_WRITER)
                                : S_ISREG(status.st_mode) && !status.st_size ? ask_for_writer(path)
                                                                             : NO_WRITER;
        if (answer == HAS_WRITER || (answer == NO_ANSWER && quiet_seconds < AGE_WITHOUT_ANSWER))
            return path;
    }
    return NULL;
}

const char *stg_find_unfinished(stg_watches_t *watches)
{
    const write_t *const writes = (const void *)watches->writes.data;
    for (size_t i = count_writes(watches); i-- > 0;) {
        const char *const path = stg_watched_path(watches, &writes[i].key);
        if (path && is_unfinished(&writes[i], path))
            return path;
        if (path)
            remove_write(watches, i);
    }
    const stg_watch_set_t *const set = &watches->set;
    for (size_t i = 0; watches->has_missed_writes && i < set->place_count; i++) {
        struct stat status;
        const char *const path = set->places[i].path;
        if (stat(path, &status) == 0 && seems_unfinished(path, &status, set->error))
            return path;
    }
    return NULL;
}
