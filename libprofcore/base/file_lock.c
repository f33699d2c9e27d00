#include "base/file_lock.h"

#include <fcntl.h>
#include <stddef.h>
#include <sys/file.h>
#include <sys/mman.h>
#include <unistd.h>

pc_file_lock_t *pc_lock_file(int file)
{
    flock(file, LOCK_EX);
    void *mapping = mmap(NULL, 1, PROT_NONE, MAP_SHARED, file, 0);
    if (mapping == MAP_FAILED)
        return NULL;
    madvise(mapping, 1, MADV_DONTFORK);
    return mapping;
}

void pc_unlock_file(pc_file_lock_t *lock)
{
    if (lock)
        munmap(lock, 1);
}

bool pc_is_file_locked(const char *path)
{
    int file = open(path, O_RDONLY | O_CLOEXEC);
    if (file < 0)
        return true;
    bool is_locked = flock(file, LOCK_SH | LOCK_NB) != 0;
    flock(file, LOCK_UN);
    close(file);
    return is_locked;
}
