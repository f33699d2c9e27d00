/* The functions of output.h that touch the file system. */
#include "session/output.h"

#include "base/raw_file.h"
#include "session/log.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <locale.h>
#include <stdlib.h>
#include <string.h>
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

int pc_back_up(const char *path)
{
    struct stat status;
    if (stat(path, &status) != 0 || !S_ISREG(status.st_mode))
        return 0;
    for (int number = 1;; number++) {
        char backup[PATH_MAX + sizeof ".~2147483647~"];
        snprintf(backup, sizeof backup, "%s.~%d~", path, number);
        /* The name is taken first, since rename would replace another run's backup. */
        if (pc_create_empty_file(backup) && (rename(path, backup) == 0 || errno == ENOENT))
            return number;
        if (errno != EEXIST) {
            pc_cant_write(backup);
            return -1;
        }
    }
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

bool pc_write_file(const char *path, pc_write_fn *write, const void *data)
{
    char *temporary = pc_make_folders(path) ? pc_format("%s.%d.tmp", path, gettid()) : NULL;
    if (!temporary)
        return false;
    unlink(temporary);
    errno = 0;
    FILE *stream = fopen(temporary, "wxe");
    bool written = stream && write_in_c_locale(stream, write, data);
    int error = errno;
    if (stream && (fclose(stream) != 0 || (written && rename(temporary, path) != 0))) {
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
