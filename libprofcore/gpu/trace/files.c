#include "files.h"

#include "profcore_settings.h"
#include "runtime/log.h"
#include "runtime/session.h"
#include "runtime/timeline.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <unistd.h>

enum { NEW_FILE_MODE = 0666, MOST_NAMES_TRIED = 1000 };

static bool join(char path[PATH_MAX], const char *first, char separator, const char *second)
{
    if (snprintf(path, PATH_MAX, "%s%c%s", first, separator, second) < PATH_MAX)
        return true;
    pc_error("can't write %.100s%c%.100s: %s", first, separator, second, strerror(ENAMETOOLONG));
    return false;
}

static char *usual_stem(void)
{
    char *const folder = pc_output_expand(profcore_get_gpu_output_path());
    char *const name = pc_output_expand(profcore_get_gpu_output_file_name());
    char path[PATH_MAX];
    char *const stem = folder && name && join(path, *folder ? folder : ".", '/', name)
                           ? pc_output_absolute(path)
                           : NULL;
    free(folder);
    free(name);
    return stem;
}

/* The session knows the processes of this run. The lock tells of other runs and MPI ranks, and is
 * held until this process ends. A file that can't be opened is reported when it is written. */
static bool claim_file(const char *path)
{
    if (!pc_session_claim(path))
        return false;
    const int file = open(path, O_WRONLY | O_CREAT | O_CLOEXEC, NEW_FILE_MODE);
    if (file < 0 || flock(file, LOCK_EX | LOCK_NB) == 0)
        return true;
    const bool taken = errno == EWOULDBLOCK; /* some file systems have no locks */
    close(file);
    return !taken;
}

char *pc_gpu_claim_stem(const char *name)
{
    char *const usual = usual_stem();
    if (!usual)
        return NULL;
    char stem[PATH_MAX];
    char path[PATH_MAX];
    snprintf(stem, sizeof stem, "%s", usual);
    bool named = join(path, usual, '_', name) && pc_make_folders(path);
    for (int tried = 1; named && tried < MOST_NAMES_TRIED && !claim_file(path); tried++) {
        char suffix[32];
        if (tried == 1)
            snprintf(suffix, sizeof suffix, "%d", getpid());
        else
            snprintf(suffix, sizeof suffix, "%d-%d", getpid(), tried);
        named = join(stem, usual, '-', suffix) && join(path, stem, '_', name);
    }
    free(usual);
    return named ? pc_output_absolute(stem) : NULL;
}

bool pc_gpu_send(int descriptor, pc_write_fn *put, const void *data)
{
    char *text = NULL;
    size_t length = 0;
    FILE *const memory = open_memstream(&text, &length);
    if (!memory)
        return false;
    bool sent = put(memory, data) && !ferror(memory);
    sent = fclose(memory) == 0 && sent;
    for (size_t done = 0; sent && done < length;) {
        const ssize_t count = TEMP_FAILURE_RETRY(write(descriptor, text + done, length - done));
        sent = count > 0;
        done += sent ? (size_t)count : 0;
    }
    free(text);
    return sent;
}

/* The file is opened each time, since the program may close descriptors that it does not know. */
static bool append(const char *path, int flags, pc_write_fn *put, const void *data)
{
    const int file = open(path, O_WRONLY | O_CLOEXEC | flags, NEW_FILE_MODE);
    const off_t size = file < 0 ? -1 : lseek(file, 0, SEEK_END);
    bool written = size >= 0 && pc_gpu_send(file, put, data);
    int error = errno;
    if (!written && size >= 0 && ftruncate(file, size) != 0)
        pc_warning("%s may end in the middle of a row", path);
    if (file >= 0 && close(file) != 0 && written) {
        written = false;
        error = errno;
    }
    if (!written)
        pc_error("can't write %s: %s", path, strerror(error));
    return written;
}

bool pc_gpu_write_file(const char *stem, const char *name, gpu_file_mode_t mode, pc_write_fn *put,
                       const void *data)
{
    char path[PATH_MAX];
    if (!join(path, stem, '_', name))
        return false;
    const bool written = mode == GPU_FILE_START    ? append(path, O_CREAT | O_TRUNC, put, data)
                         : mode == GPU_FILE_APPEND ? append(path, 0, put, data)
                                                   : pc_write_file(path, put, data);
    if (written && (mode == GPU_FILE_START || mode == GPU_FILE_CREATE))
        pc_timeline_mention(path);
    return written;
}
