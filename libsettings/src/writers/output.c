#include "writers/output.h"

#include "writers/attributes.h"

#include <errno.h>
#include <fcntl.h>
#include <libenv/env.h>
#include <limits.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { MAX_LINKS = 40, MAX_ATTEMPTS = 1000 };

/* What a path leads to. */
typedef struct target {
    char path[PATH_MAX]; /* the last part of this path is no symbolic link */
    struct stat status;
    bool exists;
    mode_t new_mode; /* for a file that does not */
    int descriptor;  /* our descriptor for a path such as /dev/stdout, or -1 */
} target_t;

static size_t folder_length(const char *path)
{
    const char *const slash = strrchr(path, '/');
    return slash ? (size_t)(slash - path) + 1 : 0;
}

static bool is_target(const target_t *target, const struct stat *status)
{
    return status->st_dev == target->status.st_dev && status->st_ino == target->status.st_ino;
}

/* /dev/stdout and /dev/fd/N end in a link that is named after a descriptor. To open it again
 * would lose the descriptor's offset, and to replace it would take the file from its owner. */
static int descriptor_behind(const target_t *target)
{
    uint64_t number;
    struct stat open;
    const bool is_ours =
        target->exists &&
        env_parse_uint(target->path + folder_length(target->path), &number) == ENV_OK &&
        number <= INT_MAX && fstat((int)number, &open) == 0 && is_target(target, &open);
    return is_ours ? (int)number : -1;
}

/* Follows the symbolic links at the end of the path. realpath would refuse a link to a file that
 * does not exist yet. */
static int find_target(const char *path, target_t *target)
{
    target->descriptor = -1;
    target->exists = stat(path, &target->status) == 0;
    if (!target->exists && errno != ENOENT)
        return errno;
    if (!memccpy(target->path, path, '\0', sizeof target->path))
        return ENAMETOOLONG;
    for (int links = 0; links < MAX_LINKS; links++) {
        char next[PATH_MAX];
        const ssize_t length = readlink(target->path, next, sizeof next);
        if (length <= 0 || (target->descriptor = descriptor_behind(target)) >= 0)
            return 0;
        const size_t kept = *next == '/' ? 0 : folder_length(target->path);
        if (kept + (size_t)length >= sizeof target->path)
            return ENAMETOOLONG;
        *(char *)mempcpy(target->path + kept, next, (size_t)length) = '\0';
    }
    return ELOOP;
}

static int write_all(int descriptor, const char *bytes, size_t length)
{
    for (size_t done = 0; done < length;) {
        const ssize_t written = write(descriptor, bytes + done, length - done);
        if (written < 0 && errno != EINTR)
            return errno;
        done += written > 0 ? (size_t)written : 0;
    }
    return 0;
}

static int write_text(int descriptor, const stg_buffer_t *text)
{
    return write_all(descriptor, text->data, text->length);
}

/* Closes the descriptor. Returns `error` if that is set, and else the error of close. */
static int close_after(int descriptor, int error)
{
    return close(descriptor) == 0 || error ? error : errno;
}

/* Creates a temporary file beside the target. mkstemp would ignore the umask, which can't be read
 * without changing it. */
static int create_temporary(const target_t *target, char *name, size_t size)
{
    for (int attempt = 0; attempt < MAX_ATTEMPTS; attempt++) {
        snprintf(name, size, "%.*s.settings-%d-%d.tmp", (int)folder_length(target->path),
                 target->path, (int)getpid(), attempt);
        const int descriptor = open(name, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC,
                                    target->exists ? 0600 : target->new_mode);
        if (descriptor >= 0 || errno != EEXIST)
            return descriptor;
    }
    return -1;
}

static int write_at(int descriptor, const stg_buffer_t *text, size_t start, size_t end)
{
    return lseek(descriptor, (off_t)start, SEEK_SET) < 0
               ? errno
               : write_all(descriptor, stg_buffer_text(text) + start, end - start);
}

/* Writes into the old file itself. What makes it longer goes first, so that a full disk is met
 * while the old contents are still whole. */
static int overwrite(const target_t *target, const stg_buffer_t *text)
{
    const int descriptor = open(target->path, O_WRONLY | O_NOFOLLOW | O_CLOEXEC);
    if (descriptor < 0)
        return errno;
    const off_t old_size = target->status.st_size;
    const size_t shared = old_size < (off_t)text->length ? (size_t)old_size : text->length;
    int error = write_at(descriptor, text, shared, text->length);
    if (!error)
        error = write_at(descriptor, text, 0, shared);
    if ((ftruncate(descriptor, error ? old_size : (off_t)text->length) != 0 ||
         fsync(descriptor) != 0) &&
        !error)
        error = errno;
    return close_after(descriptor, error);
}

/* Unlike rename, link refuses a name that appeared meanwhile; but some file systems lack it. */
static int move_into_place(const char *name, const char *path, bool replace)
{
    if (!replace && link(name, path) == 0)
        return unlink(name) == 0 ? 0 : errno;
    if (!replace && errno == EEXIST)
        return EEXIST;
    return rename(name, path) == 0 ? 0 : errno;
}

static int write_through_temporary(const target_t *target, const stg_buffer_t *text, bool replace)
{
    if (target->exists && !replace)
        return EEXIST;
    if (target->exists && faccessat(AT_FDCWD, target->path, W_OK, AT_EACCESS) != 0)
        return errno;
    char name[PATH_MAX + sizeof ".settings-2147483647-2147483647.tmp"];
    const int descriptor = create_temporary(target, name, sizeof name);
    if (descriptor < 0)
        return errno;
    int error = write_text(descriptor, text);
    if (!error && target->exists) {
        error = target->status.st_nlink > 1
                    ? EMLINK
                    : stg_copy_attributes(target->path, &target->status, descriptor);
        /* No new file can stand in for one with hard links, or with attributes that we can't set.
         */
        if (error) {
            close(descriptor);
            unlink(name);
            /* After a full disk or the like, to write in place would only put the old file at risk.
             */
            const bool is_lasting = error == EMLINK || error == EPERM || error == EACCES ||
                                    error == ENOTSUP || error == EINVAL || error == ENOSYS;
            return is_lasting ? overwrite(target, text) : error;
        }
    }
    if (!error && fsync(descriptor) != 0)
        error = errno;
    error = close_after(descriptor, error);
    if (!error)
        error = move_into_place(name, target->path, replace);
    if (error)
        unlink(name);
    return error;
}

int stg_save(const char *path, const stg_buffer_t *text, bool replace)
{
    return stg_save_with_mode(path, text, replace, 0666);
}

int stg_save_with_mode(const char *path, const stg_buffer_t *text, bool replace, mode_t mode)
{
    target_t target;
    target.new_mode = mode;
    const int error = find_target(path, &target);
    if (error)
        return error;
    if (target.descriptor == STDOUT_FILENO && fflush(stdout) != 0)
        return errno;
    if (target.descriptor >= 0)
        return write_text(target.descriptor, text);
    if (!target.exists || S_ISREG(target.status.st_mode))
        return write_through_temporary(&target, text, replace);
    const int descriptor = open(path, O_WRONLY | O_NOCTTY | O_CLOEXEC);
    return descriptor < 0 ? errno : close_after(descriptor, write_text(descriptor, text));
}

static bool find_regular_file(const char *path, target_t *target)
{
    return !find_target(path, target) && target->exists && target->descriptor < 0 &&
           S_ISREG(target->status.st_mode);
}

bool stg_would_replace(const char *path)
{
    target_t target;
    return find_regular_file(path, &target);
}

/* Returns whether the snapshot was read from the file and, with `for_secret`, got a secret from it.
 */
static bool was_read(const char *path, const settings_snapshot_t *snapshot, bool for_secret)
{
    target_t target;
    if (!snapshot || !find_regular_file(path, &target))
        return false;
    for (size_t i = 0; i < snapshot->file_count; i++) {
        const stg_file_record_t *const record = &snapshot->files[i];
        struct stat status;
        if (record->file.state == SETTINGS_FILE_READ && (record->gave_secret || !for_secret) &&
            stat(record->file.path, &status) == 0 && is_target(&target, &status))
            return true;
    }
    return false;
}

bool stg_was_loaded(const char *path, const settings_snapshot_t *snapshot)
{
    return was_read(path, snapshot, false);
}

bool stg_would_lose_secret(const char *path, const settings_snapshot_t *snapshot)
{
    return was_read(path, snapshot, true);
}

bool stg_leads_to_terminal(const char *path)
{
    target_t target;
    return !find_target(path, &target) && isatty(target.descriptor);
}

int stg_make_folders(const char *path, mode_t mode)
{
    char folder[PATH_MAX];
    if (strlen(path) >= sizeof folder)
        return ENAMETOOLONG;
    for (const char *slash = path; *slash && (slash = strchr(slash + 1, '/'));) {
        *(char *)mempcpy(folder, path, (size_t)(slash - path)) = '\0';
        if (mkdir(folder, mode) != 0 && errno != EEXIST)
            return errno;
    }
    return 0;
}
