#include "runtime/private_file.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/resource.h>
#include <sys/select.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

static int move_high(int descriptor)
{
    struct rlimit limit = {0};
    getrlimit(RLIMIT_NOFILE, &limit);
    const int end = limit.rlim_cur < FD_SETSIZE ? (int)limit.rlim_cur : FD_SETSIZE;
    const int high = fcntl(descriptor, F_DUPFD_CLOEXEC, end - end / 4);
    syscall(SYS_close, descriptor);
    return high;
}

static int open_high(pc_private_file_t *file, int flags)
{
    int descriptor = (int)syscall(SYS_openat, AT_FDCWD, file->path, flags | O_CLOEXEC, 0600);
    if (descriptor >= 0)
        descriptor = move_high(descriptor);
    struct stat status;
    if (descriptor < 0 || fstat(descriptor, &status) != 0)
        return -1;
    file->device = status.st_dev;
    file->inode = status.st_ino;
    file->descriptor = descriptor;
    return descriptor;
}

static bool is_still_ours(const pc_private_file_t *file, int descriptor)
{
    struct stat status;
    return fstat(descriptor, &status) == 0 && status.st_dev == file->device &&
           status.st_ino == file->inode;
}

bool pc_private_file_open(pc_private_file_t *file, const char *path, int flags)
{
    file->path = path;
    file->flags = flags & ~(O_CREAT | O_EXCL | O_TRUNC);
    if (open_high(file, flags) < 0)
        file->path = NULL;
    return file->path != NULL;
}

void pc_private_file_close(pc_private_file_t *file)
{
    if (file->path && is_still_ours(file, file->descriptor))
        syscall(SYS_close, (int)file->descriptor);
    file->path = NULL;
}

int pc_private_file_descriptor(pc_private_file_t *file)
{
    if (!file->path)
        return -1;
    const int descriptor = file->descriptor;
    return is_still_ours(file, descriptor) ? descriptor : open_high(file, file->flags);
}

bool pc_private_file_read(pc_private_file_t *file, char *text, size_t size)
{
    const int descriptor = pc_private_file_descriptor(file);
    const long length =
        lseek(descriptor, 0, SEEK_SET) == 0 ? syscall(SYS_read, descriptor, text, size - 1) : 0;
    text[length > 0 ? length : 0] = '\0';
    return length > 0;
}

bool pc_read_once(const char *path, char *text, size_t size)
{
    pc_private_file_t file = {0};
    const bool has_text =
        pc_private_file_open(&file, path, O_RDONLY) && pc_private_file_read(&file, text, size);
    pc_private_file_close(&file);
    return has_text;
}

void pc_private_file_visit_lines(pc_private_file_t *file,
                                 bool (*visit)(const char *line, void *data), void *data)
{
    const int descriptor = pc_private_file_descriptor(file);
    if (lseek(descriptor, 0, SEEK_SET) != 0)
        return;
    char chunk[4096];
    char line[256];
    size_t length = 0;
    for (long size; (size = syscall(SYS_read, descriptor, chunk, sizeof chunk)) > 0;) {
        for (const char *letter = chunk; letter < chunk + size; letter++) {
            if (*letter != '\n') {
                line[length] = *letter;
                length += length + 1 < sizeof line;
                continue;
            }
            line[length] = '\0';
            length = 0;
            if (!visit(line, data))
                return;
        }
    }
}

bool pc_private_file_append(pc_private_file_t *file, const void *bytes, size_t size)
{
    const int descriptor = pc_private_file_descriptor(file);
    const off_t end = lseek(descriptor, 0, SEEK_END);
    if (end < 0 || !pc_file_may_reach((uint64_t)end + size))
        return false;
    const long written = syscall(SYS_write, descriptor, bytes, size);
    if (written == (long)size)
        return true;
    /* Half a record would spoil all that follow it. */
    if (written > 0 && ftruncate(descriptor, end) == 0)
        errno = ENOSPC;
    return false;
}

bool pc_file_may_reach(uint64_t size)
{
    struct rlimit limit = {0};
    if (getrlimit(RLIMIT_FSIZE, &limit) != 0 || size <= limit.rlim_cur)
        return true;
    errno = EFBIG;
    return false;
}
