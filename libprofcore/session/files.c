/* The functions of output.h that touch the file system. */
#include "session/output.h"

#include "base/clock.h"
#include "base/hash.h"
#include "base/raw_file.h"
#include "session/log.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <locale.h>
#include <stdlib.h>
#include <string.h>
#include <sys/param.h>
#include <sys/stat.h>
#include <unistd.h>

bool pc_cant_write(const char *path)
{
    pc_error("can't write %s: %s", path, strerror(errno));
    return false;
}

bool pc_may_write_results(char *stem, const char *option)
{
    if (!stem)
        return false;
    int error = ENOENT;
    for (char *slash; error == ENOENT && (slash = strrchr(stem, '/'));) {
        slash[1] = '\0';
        error = access(stem, W_OK | X_OK) == 0 ? 0 : errno;
        *slash = '\0';
    }
    if (error)
        pc_error("can't write the results in %s: %s; choose another folder with %s",
                 *stem ? stem : "/", strerror(error), option);
    free(stem);
    return !error;
}

static bool make_folder(const char *path)
{
    if (mkdir(path, 0777) == 0)
        return true;
    const int error = errno == EEXIST ? ENOTDIR : errno;
    struct stat status;
    if (stat(path, &status) == 0 && S_ISDIR(status.st_mode))
        return true;
    pc_error("can't make the folder %s: %s", path, strerror(error));
    return false;
}

bool pc_make_folders(const char *path)
{
    char *copy = pc_format("%s", path);
    bool made = copy != NULL;
    for (char *slash = copy; made && *slash && (slash = strchr(slash + 1, '/'));) {
        *slash = '\0';
        made = make_folder(copy);
        *slash = '/';
    }
    free(copy);
    return made;
}

void pc_remove_folder(const char *path)
{
    DIR *listing = opendir(path);
    if (!listing)
        return;
    for (const struct dirent *entry; (entry = readdir(listing));)
        unlinkat(dirfd(listing), entry->d_name, 0);
    closedir(listing);
    rmdir(path);
}

int pc_back_up(const char *path, int least_number)
{
    struct stat status;
    if (stat(path, &status) != 0 || !S_ISREG(status.st_mode))
        return 0;
    for (int number = MAX(least_number, 1);; number++) {
        char backup[PATH_MAX + sizeof ".~2147483647~"];
        snprintf(backup, sizeof backup, "%s.~%d~", path, number);
        /* The name is taken first, since rename would replace another run's backup. */
        const bool is_ours = pc_create_empty_file(backup);
        if (is_ours && rename(path, backup) == 0)
            return number;
        if (is_ours && errno == ENOENT) {
            unlink(backup); /* Another run has just moved the file. */
            return 0;
        }
        if (is_ours || errno != EEXIST) {
            pc_cant_write(backup);
            return -1;
        }
    }
}

/* Unlike rename, link fails if another run has taken the name since the backup. */
static bool publish(const char *temporary, const char *path, int *backup)
{
    while (link(temporary, path) != 0) {
        struct stat status;
        const bool may_retry =
            errno == EEXIST && (lstat(path, &status) != 0 || S_ISREG(status.st_mode));
        const int number = pc_back_up(path, *backup);
        if (number < 0)
            return false;
        if (number > 0)
            *backup = number;
        if (!may_retry)
            return rename(temporary, path) == 0;
    }
    unlink(temporary);
    return true;
}

static bool write_in_c_locale(FILE *stream, pc_write_fn *write, const void *data)
{
    const locale_t plain = newlocale(LC_ALL_MASK, "C", (locale_t)0);
    if (!plain)
        return false;
    const locale_t before = uselocale(plain);
    const bool written = write(stream, data) && fflush(stream) == 0 && !ferror(stream);
    uselocale(before);
    freelocale(plain);
    return written;
}

/* Without `backup`, it replaces an earlier file. */
static bool write_whole(const char *path, pc_write_fn *write, const void *data, int *backup)
{
    /* Runs on two machines, or in two containers, may have the same thread id. */
    char *temporary = pc_make_folders(path)
                          ? pc_format("%s.%" PRIx32 ".tmp", path,
                                      (uint32_t)pc_hash_number(pc_now(), (uint64_t)gettid()))
                          : NULL;
    if (!temporary)
        return false;
    errno = 0;
    FILE *stream = fopen(temporary, "wxe");
    bool written = stream && write_in_c_locale(stream, write, data);
    int error = errno;
    if (stream && (fclose(stream) != 0 || (written && !(backup ? publish(temporary, path, backup)
                                                               : rename(temporary, path) == 0)))) {
        error = errno;
        written = false;
    }
    if (!written) {
        errno = error ? error : EIO;
        pc_cant_write(path);
        unlink(temporary);
    }
    free(temporary);
    return written;
}

bool pc_write_file(const char *path, pc_write_fn *write, const void *data)
{
    return write_whole(path, write, data, NULL);
}

bool pc_write_result(const char *path, pc_write_fn *write, const void *data, int *backup)
{
    return write_whole(path, write, data, backup);
}
