#include "symbols/libdw.h"

#include "base/array.h"
#include "session/log.h"

#include <dlfcn.h>
#include <fcntl.h>
#include <limits.h>
#include <pthread.h>
#include <unistd.h>

#define LIBRARY "libdw.so.1"

pc_libdw_t pc_dw;
static bool complete;

static void *look_up(void *library, const char *name)
{
    void *function = dlsym(library, name);
    if (!function && complete)
        pc_warning("functions will have no names, since " LIBRARY " lacks %s", name);
    complete &= function != NULL;
    return function;
}

static void open_once(void)
{
    void *library = dlopen(LIBRARY, RTLD_LAZY | RTLD_LOCAL);
    if (!library) {
        pc_warning("functions will have no names until elfutils is installed: %s", dlerror());
        return;
    }
    complete = true;
#define LOOK_UP(name) pc_dw.name = __extension__(__typeof__(&(name))) look_up(library, #name);
    PC_LIBDW_FUNCTIONS(LOOK_UP)
}

bool pc_libdw_open(void)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, open_once);
    return complete;
}

static bool is_of_same_build(Dwfl_Module *module, int descriptor)
{
    const unsigned char *wanted = NULL;
    GElf_Addr address = 0;
    const int size = pc_dw.dwfl_module_build_id(module, &wanted, &address);
    if (size <= 0)
        return true;
    Elf *elf = pc_dw.elf_begin(descriptor, ELF_C_READ_MMAP, NULL);
    const void *found = NULL;
    const bool same = elf && pc_dw.dwelf_elf_gnu_build_id(elf, &found) == size &&
                      memcmp(found, wanted, (size_t)size) == 0;
    pc_dw.elf_end(elf);
    return same;
}

static int find_debug_file(Dwfl_Module *module, void **data, const char *name, Dwarf_Addr base,
                           const char *path, const char *link, GElf_Word checksum, char **found)
{
    static const char *const places[][2] = {{"", ""}, {"", "/.debug"}, {"/usr/lib/debug", ""}};
    int descriptor =
        pc_dw.dwfl_build_id_find_debuginfo(module, data, name, base, path, link, checksum, found);
    const char *slash = path && link ? strrchr(path, '/') : NULL;
    for (size_t i = 0; descriptor < 0 && slash && i < PC_COUNT(places); i++) {
        char candidate[PATH_MAX];
        snprintf(candidate, sizeof candidate, "%s%.*s%s/%s", places[i][0], (int)(slash - path),
                 path, places[i][1], link);
        descriptor = strcmp(candidate, path) != 0 ? open(candidate, O_RDONLY | O_CLOEXEC) : -1;
        if (descriptor >= 0 && !is_of_same_build(module, descriptor)) {
            close(descriptor);
            descriptor = -1;
        }
    }
    return descriptor;
}

const Dwfl_Callbacks *pc_libdw_callbacks(void)
{
    static const Dwfl_Callbacks callbacks = {.find_debuginfo = find_debug_file};
    return &callbacks;
}
