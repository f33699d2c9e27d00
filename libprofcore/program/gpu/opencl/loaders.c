#include "loaders.h"

#include "session/gpu_trace.h"
#include "session/log.h"
#include "session/session.h"

#include <errno.h>
#include <link.h>
#include <string.h>

static bool is_loader(const char *path)
{
    static const char name[] = "libOpenCL";
    const char *const slash = strrchr(path, '/');
    const char *const file = slash ? slash + 1 : path;
    /* Python's wheels put a dash and a hash after the name. */
    return strncmp(file, name, strlen(name)) == 0 &&
           (file[strlen(name)] == '.' || file[strlen(name)] == '-');
}

/* No call asks a loader whether it has layers, but one that has them holds the variable's name. */
static bool reads_layers(const struct dl_phdr_info *loader)
{
    for (size_t i = 0; i < loader->dlpi_phnum; i++) {
        const ElfW(Phdr) *const segment = &loader->dlpi_phdr[i];
        /* NOLINTNEXTLINE(performance-no-int-to-ptr) */
        const void *const start = (const void *)(loader->dlpi_addr + segment->p_vaddr);
        if (segment->p_type == PT_LOAD && (segment->p_flags & PF_R) &&
            memmem(start, segment->p_filesz, PC_GPU_LAYERS_VARIABLE, sizeof PC_GPU_LAYERS_VARIABLE))
            return true;
    }
    return false;
}

static int warn_if_layerless(struct dl_phdr_info *library, size_t size, void *unused)
{
    (void)size;
    (void)unused;
    const char *const path = library->dlpi_name;
    if (is_loader(path) && !reads_layers(library) && pc_session_claim(path))
        pc_warning("can't trace the OpenCL commands of %s: its loader, %s, does not support "
                   "layers; put the folder of one that does (ocl-icd 2.3 or later) first in "
                   "LD_LIBRARY_PATH",
                   program_invocation_short_name, path);
    return 0;
}

void pc_cl_warn_of_layerless_loaders(void)
{
    dl_iterate_phdr(warn_if_layerless, NULL);
}
