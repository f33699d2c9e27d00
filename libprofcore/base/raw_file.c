#include "base/raw_file.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

int pc_raw_open(const char *path, int flags)
{
    return (int)syscall(SYS_openat, AT_FDCWD, path, flags | O_CLOEXEC, 0600);
}

void pc_raw_close(int file)
{
    const int saved_errno = errno;
    syscall(SYS_close, file);
    errno = saved_errno;
}

bool pc_create_empty_file(const char *path)
{
    return mknod(path, S_IFREG | 0600, 0) == 0;
}

bool pc_read_text(const char *path, char *text, size_t size)
{
    const int file = pc_raw_open(path, O_RDONLY);
    const long length = file >= 0 ? syscall(SYS_read, file, text, size - 1) : 0;
    text[length > 0 ? length : 0] = '\0';
    pc_raw_close(file);
    return length > 0;
}

bool pc_append_bytes(const char *path, const void *bytes, size_t size)
{
    const int file = pc_raw_open(path, O_WRONLY | O_APPEND | O_CREAT);
    const off_t end = file >= 0 ? lseek(file, 0, SEEK_END) : -1;
    long written = -1;
    if (end >= 0 && (uint64_t)end + size > pc_file_size_limit())
        errno = EFBIG;
    else if (end >= 0)
        written = syscall(SYS_write, file, bytes, size);
    /* Half a record would spoil all that follow it. */
    if (written > 0 && written < (long)size && ftruncate(file, end) == 0)
        errno = ENOSPC;
    pc_raw_close(file);
    return written == (long)size;
}

void pc_write_to_stderr(const char *text, size_t size)
{
    struct stat status;
    if (fstat(STDERR_FILENO, &status) != 0 || !S_ISREG(status.st_mode) ||
        (uint64_t)status.st_size + size <= pc_file_size_limit())
        syscall(SYS_write, STDERR_FILENO, text, size);
}

bool pc_file_has_bytes(const char *path)
{
    struct stat status;
    return stat(path, &status) == 0 && status.st_size > 0;
}

uint64_t pc_file_size_limit(void)
{
    struct rlimit limit = {.rlim_cur = RLIM_INFINITY};
    getrlimit(RLIMIT_FSIZE, &limit);
    return limit.rlim_cur;
}
