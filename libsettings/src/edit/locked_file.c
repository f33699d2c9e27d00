/* Keeps two editors of one file apart. The lock is the file's own, so a crash leaves none behind.
 */
#include "edit/editor.h"

#include "common/text.h"
#include "support/file.h"
#include "writers/output.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <time.h>
#include <unistd.h>

enum { NAP_MILLISECONDS = 2, MAX_NAPS = 30 * 1000 / NAP_MILLISECONDS };

/* Returns 0 with the lock, or EAGAIN if another editor has it. That editor puts a new file in this
 * one's place, so a lock is worth something only while the name still leads to its file. */
static int try_lock(const char *path, int descriptor, const struct stat *status)
{
    struct stat named;
    if (flock(descriptor, LOCK_EX | LOCK_NB) != 0)
        return errno == EINTR ? EAGAIN : errno;
    if (stat(path, &named) != 0)
        return errno == ENOENT ? EAGAIN : errno;
    return named.st_dev == status->st_dev && named.st_ino == status->st_ino ? 0 : EAGAIN;
}

/* A file that is to be saved is opened for writing, which the lock needs on a network's disk. */
static int open_and_lock(const stg_editor_t *editor, int *descriptor, struct stat *status)
{
    const char *const path = editor->path;
    const bool saves = !editor->request->preview;
    if (!*stg_base_name(editor->request->path))
        return EISDIR;
    if (stat(path, status) != 0)
        return errno;
    if (!S_ISREG(status->st_mode))
        return S_ISDIR(status->st_mode) ? EISDIR : ESPIPE;
    *descriptor = open(path, (saves ? O_RDWR : O_RDONLY) | O_CLOEXEC | O_NOCTTY | O_NONBLOCK);
    if (*descriptor < 0 || fstat(*descriptor, status) != 0)
        return errno;
    const int error = saves ? try_lock(path, *descriptor, status) : 0;
    /* An editor that writes in place may have changed the size before it let go. */
    return error ? error : fstat(*descriptor, status) != 0 ? errno : 0;
}

int stg_lock_and_read(stg_editor_t *editor, int *descriptor, stg_buffer_t *contents)
{
    struct stat status;
    int error = EAGAIN;
    *descriptor = -1;
    for (int naps = 0; error == EAGAIN && naps < MAX_NAPS; naps++) {
        if (naps)
            nanosleep(&(struct timespec){.tv_nsec = NAP_MILLISECONDS * 1000000L}, NULL);
        error = open_and_lock(editor, descriptor, &status);
        if (error && *descriptor >= 0) {
            close(*descriptor);
            *descriptor = -1;
        }
    }
    editor->file.exists = !error;
    if (error)
        return error == ENOENT ? 0 : error;
    editor->mode = status.st_mode;
    editor->file.device = status.st_dev;
    editor->file.inode = status.st_ino;
    return stg_read_all(*descriptor, &status, contents);
}

static bool is_below(const char *path, const char *variable)
{
    const char *const folder = secure_getenv(variable);
    return folder && strlen(folder) > 1 && stg_starts_with(path, folder) &&
           (path[strlen(folder)] == '/' || folder[strlen(folder) - 1] == '/');
}

/* The XDG specification asks for folders that only their user can enter. Those of the system must
 * stay open to the program, which may run as another user. */
int stg_save_edited(stg_editor_t *editor, bool has_secret)
{
    const char *const path = editor->path;
    const bool is_private = is_below(path, "HOME") || is_below(path, "XDG_CONFIG_HOME");
    const int error = editor->file.exists ? 0 : stg_make_folders(path, is_private ? 0700 : 0777);
    return error ? error
                 : stg_save_with_mode(path, &editor->now.text, editor->file.exists,
                                      has_secret ? 0600 : 0666);
}
