#include "runtime/hold.h"

#include <fcntl.h>
#include <stddef.h>
#include <sys/file.h>
#include <sys/mman.h>
#include <unistd.h>

pc_hold_t *pc_hold(int file)
{
    flock(file, LOCK_EX);
    void *mapping = mmap(NULL, 1, PROT_NONE, MAP_SHARED, file, 0);
    if (mapping == MAP_FAILED)
        return NULL;
    madvise(mapping, 1, MADV_DONTFORK);
    return mapping;
}

void pc_hold_release(pc_hold_t *hold)
{
    if (hold)
        munmap(hold, 1);
}

bool pc_is_held(const char *path)
{
    int file = open(path, O_RDONLY | O_CLOEXEC);
    if (file < 0)
        return true;
    bool held = flock(file, LOCK_SH | LOCK_NB) != 0;
    flock(file, LOCK_UN);
    close(file);
    return held;
}
