/* The half of stack.h that knows the loaded files. */
#include "runtime/stack.h"

#include <dlfcn.h>
#include <fcntl.h>
#include <link.h>
#include <string.h>
#include <sys/syscall.h>
#include <unistd.h>

typedef struct maps {
    int descriptor;
    char buffer[256];
    long size;
    long next;
} maps_t;

void pc_stack_prepare(void)
{
    /* Binds the loader's function now, if the program was linked for lazy binding. */
    pc_object_t object;
    pc_object_at(0, &object);
    pc_stack_prepare_walk();
}

bool pc_object_at(uintptr_t address, pc_object_t *object)
{
    struct dl_find_object found;
    /* NOLINTNEXTLINE(performance-no-int-to-ptr): it is only compared */
    if (_dl_find_object((void *)address, &found) != 0 || !found.dlfo_link_map)
        return false;
    *object = (pc_object_t){.start = (uintptr_t)found.dlfo_map_start,
                            .end = (uintptr_t)found.dlfo_map_end,
                            .bias = found.dlfo_link_map->l_addr,
                            .name = found.dlfo_link_map->l_name};
    return true;
}

/* Gives 0 at the end. */
static char next_letter(maps_t *maps)
{
    if (maps->next == maps->size) {
        maps->size = syscall(SYS_read, maps->descriptor, maps->buffer, sizeof maps->buffer);
        maps->next = 0;
    }
    if (maps->size > 0)
        return maps->buffer[maps->next++];
    maps->size = 0;
    return '\0';
}

/* Reads a line, "START-END MODE OFFSET DEVICE INODE PATH", and returns START, or 0 at the end. */
static uintptr_t read_mapping(maps_t *maps, char *path, size_t size)
{
    uintptr_t start = 0;
    char letter = next_letter(maps);
    for (; letter && letter != '-'; letter = next_letter(maps))
        start = start * 16 + (uintptr_t)(letter <= '9' ? letter - '0' : letter - 'a' + 10);
    while (letter && letter != '\n' && letter != '/' && letter != '[')
        letter = next_letter(maps);
    size_t length = 0;
    for (; letter && letter != '\n'; letter = next_letter(maps)) {
        if (length + 1 < size)
            path[length++] = letter;
    }
    path[length] = '\0';
    return start;
}

bool pc_object_path(const pc_object_t *object, char *path, size_t size)
{
    if (object->name[0] == '/' && strlen(object->name) < size) {
        memcpy(path, object->name, strlen(object->name) + 1);
        return true;
    }
    maps_t maps = {.descriptor = (int)syscall(SYS_openat, AT_FDCWD, "/proc/thread-self/maps",
                                              O_RDONLY | O_CLOEXEC)};
    if (maps.descriptor < 0)
        return false;
    uintptr_t start = 0;
    do
        start = read_mapping(&maps, path, size);
    while (start && start < object->start / (uintptr_t)getpagesize() * (uintptr_t)getpagesize());
    syscall(SYS_close, maps.descriptor);
    return start && start < object->end && path[0] == '/';
}
