/* The functions of stack.h that find the loaded files. */
#include "program/unwind/stack.h"

#include <dlfcn.h>
#include <fcntl.h>
#include <link.h>
#include <stdio.h>
#include <string.h>
#include <sys/auxv.h>
#include <sys/param.h>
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

static void read_build_id(const char *notes, const ElfW(Phdr) * segment, char id[PC_BUILD_ID_SIZE])
{
    const size_t step = MAX(segment->p_align, sizeof(ElfW(Word)));
    ElfW(Nhdr) note;
    for (size_t at = 0; at + sizeof note <= segment->p_memsz;) {
        memcpy(&note, notes + at, sizeof note);
        const size_t value = roundup(at + sizeof note + note.n_namesz, step);
        const bool is_id = note.n_type == NT_GNU_BUILD_ID &&
                           value + note.n_descsz <= segment->p_memsz &&
                           strcmp(notes + at + sizeof note, ELF_NOTE_GNU) == 0;
        for (size_t i = 0; is_id && i < MIN(note.n_descsz, PC_BUILD_ID_SIZE / 2); i++)
            snprintf(id + 2 * i, sizeof "ff", "%02x", (unsigned char)notes[value + i]);
        at = roundup(value + note.n_descsz, step);
    }
}

void pc_program_identify(pc_program_t *program)
{
    *program = (pc_program_t){0};
    pc_object_t object;
    if (!pc_object_at(getauxval(AT_PHDR), &object))
        return;
    pc_object_path(&object, program->path, sizeof program->path);
    /* NOLINTBEGIN(performance-no-int-to-ptr): the loader gives addresses as numbers */
    const ElfW(Phdr) *segments = (const void *)getauxval(AT_PHDR);
    for (size_t i = 0; i < getauxval(AT_PHNUM); i++) {
        if (segments[i].p_type == PT_NOTE)
            read_build_id((const char *)(object.bias + segments[i].p_vaddr), &segments[i],
                          program->build_id);
    }
    /* NOLINTEND(performance-no-int-to-ptr) */
}
