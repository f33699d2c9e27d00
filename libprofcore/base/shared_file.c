#include "base/shared_file.h"

#include "base/raw_file.h"

#include <errno.h>
#include <fcntl.h>
#include <linux/futex.h>
#include <sys/file.h>
#include <sys/mman.h>
#include <sys/param.h>
#include <sys/syscall.h>
#include <unistd.h>

bool pc_shared_file_map(pc_shared_file_t *file, const char *path, size_t size)
{
    const int descriptor = pc_raw_open(path, O_RDWR | (size ? O_CREAT | O_EXCL : 0));
    if (descriptor < 0)
        return false;
    if (size && ftruncate(descriptor, (off_t)MIN(size, pc_file_size_limit())) == 0)
        flock(descriptor, LOCK_EX);
    size = (size_t)lseek(descriptor, 0, SEEK_END);
    void *bytes = mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_SHARED, descriptor, 0);
    pc_raw_close(descriptor);
    if (bytes == MAP_FAILED)
        return false;
    /* Reading ahead would only fill memory with zeros. */
    madvise(bytes, size, MADV_RANDOM);
    *file = (pc_shared_file_t){.bytes = bytes, .size = size};
    return true;
}

void pc_shared_file_unmap(pc_shared_file_t *file)
{
    if (file->bytes)
        munmap(file->bytes, file->size);
    *file = (pc_shared_file_t){0};
}

/* The kernel adds zero to the word for us, and fails with EFAULT where a write of ours would kill.
 */
static bool can_write(void *word)
{
    return syscall(SYS_futex, word, FUTEX_WAKE_OP_PRIVATE, 0, NULL, word,
                   FUTEX_OP(FUTEX_OP_ADD, 0, FUTEX_OP_CMP_EQ, 0)) >= 0 ||
           errno != EFAULT;
}

bool pc_shared_file_reserve(pc_shared_file_t *file, size_t size)
{
    if (size > file->size) {
        errno = EFBIG;
        return false;
    }
    for (size_t page; (page = file->reserved) < size;) {
        if (!can_write((char *)file->bytes + page)) {
            errno = ENOSPC;
            return false;
        }
        file->reserved = page + (size_t)getpagesize();
    }
    return true;
}
