/*
 * A file that several processes map and write. It is sparse, and needs no descriptor or path once
 * it is mapped, so the program may close descriptors, change its user or enter a sandbox.
 * All of this is safe in a signal handler.
 */
#ifndef PC_SHARED_FILE_H
#define PC_SHARED_FILE_H

#include <stdbool.h>
#include <stddef.h>

typedef struct pc_shared_file {
    void *bytes; /* NULL unless it is mapped */
    size_t size;
    _Atomic size_t reserved;
} pc_shared_file_t;

/* Creates a file of `size` zeros, or as many as ulimit allows, which is locked while it is mapped
 * here. With a `size` of 0, it maps a file that exists. False, with errno, on failure. */
bool pc_shared_file_map(pc_shared_file_t *file, const char *path, size_t size);
void pc_shared_file_unmap(pc_shared_file_t *file);

/* Whether the first `size` bytes may be touched. Without this, a full disk would mean SIGBUS. */
bool pc_shared_file_reserve(pc_shared_file_t *file, size_t size);

#endif
