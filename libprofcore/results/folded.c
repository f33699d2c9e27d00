/* One line a stack, "main;work;leaf 42", as flamegraph.pl, inferno and speedscope read it. */
#include "results/writers.h"

#include "base/escape.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

static bool put_frame(FILE *stream, const pc_name_t *name)
{
    char *copy = strdup(name->function);
    if (!copy)
        return false;
    for (char *separator = copy; (separator = strchr(separator, ';'));)
        *separator = ':';
    pc_put_plain(stream, copy);
    free(copy);
    fputs(name->inlined ? PC_INLINED_MARK : "", stream);
    return true;
}

bool pc_write_folded(FILE *stream, const void *data)
{
    const pc_subject_t *subject = data;
    const pc_profile_t *profile = subject->profile;
    uint32_t *path = calloc(profile->node_count, sizeof *path);
    bool written = path != NULL;
    pc_walk_t walk = {.root = subject->tree->root};
    for (const pc_node_t *node; written && (node = pc_profile_next(profile, &walk));) {
        path[node->depth] = walk.node;
        if (walk.leaving || node->self == 0)
            continue;
        if (node->depth == 0)
            fputs("[unknown] ", stream);
        for (uint32_t depth = 1; depth <= node->depth; depth++) {
            written &= put_frame(stream, pc_profile_name(profile, &profile->nodes[path[depth]]));
            putc(depth < node->depth ? ';' : ' ', stream);
        }
        fprintf(stream, "%" PRIu64 "\n", node->self);
    }
    free(path);
    return written;
}
