#include "binaries.h"

#include <limits.h>
#include <link.h>
#include <stdlib.h>
#include <string.h>

static bool holds(causal_range_t range, uintptr_t address)
{
    return address >= range.start && address < range.end;
}

const causal_binary_t *causal_binaries_at(causal_binaries_t *binaries, const causal_scope_t *scope,
                                          uintptr_t address)
{
    for (const causal_binary_t *known = binaries->first; known; known = known->next)
        if (holds(known->range, address))
            return known;

    pc_object_t object;
    char path[PATH_MAX];
    if (!pc_object_at(address, &object) || !pc_object_path(&object, path, sizeof path))
        return NULL;
    size_t size = strlen(path) + 1;
    causal_binary_t *binary = malloc(sizeof *binary + size);
    if (!binary)
        return NULL;
    binary->next = binaries->first;
    binary->range = (causal_range_t){object.start, object.end};
    binary->bias = object.bias;
    binary->in_scope = !holds(binary->range, (uintptr_t)causal_binaries_at) &&
                       causal_scope_has_binary(scope, path);
    binary->image = binary->in_scope ? causal_image_open(path, object.bias) : NULL;
    memcpy(binary->path, path, size);
    binaries->first = binary;
    return binary;
}

static void drop(causal_binary_t **link)
{
    causal_binary_t *binary = *link;
    *link = binary->next;
    causal_image_close(binary->image);
    free(binary);
}

static int read_closings(struct dl_phdr_info *info, size_t size, void *closings)
{
    (void)size;
    *(unsigned long long *)closings = info->dlpi_subs;
    return 1;
}

static bool is_loaded(const causal_binary_t *binary)
{
    pc_object_t object;
    char path[PATH_MAX];
    return pc_object_at(binary->range.start, &object) && object.bias == binary->bias &&
           pc_object_path(&object, path, sizeof path) && strcmp(path, binary->path) == 0;
}

bool causal_binaries_drop_closed(causal_binaries_t *binaries)
{
    unsigned long long before = binaries->closings;
    dl_iterate_phdr(read_closings, &binaries->closings);
    bool dropped = false;
    for (causal_binary_t **link = &binaries->first; *link && binaries->closings != before;) {
        if (is_loaded(*link)) {
            link = &(*link)->next;
        } else {
            drop(link);
            dropped = true;
        }
    }
    return dropped;
}

void causal_binaries_clear(causal_binaries_t *binaries)
{
    while (binaries->first)
        drop(&binaries->first);
}
