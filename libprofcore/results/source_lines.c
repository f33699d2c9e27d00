/* Lines are looked up only here, for the few hottest functions, since that takes reading DWARF. */
#include "results/tables.h"

#include "base/array.h"
#include "base/escape.h"
#include "common/text.h"

#include <inttypes.h>

enum { LINES_PER_FUNCTION = 3 };

typedef struct line {
    pc_place_t place;
    uint64_t samples;
} line_t;

typedef struct lines {
    line_t *items;
    size_t count;
} lines_t;

static bool add_line(lines_t *lines, pc_place_t place, uint64_t samples)
{
    for (line_t *line = lines->items; line && line < lines->items + lines->count; line++) {
        if (line->place.line == place.line && strcmp(line->place.file, place.file) == 0) {
            line->samples += samples;
            return true;
        }
    }
    if (!PC_MAKE_ROOM(lines->items, lines->count))
        return false;
    lines->items[lines->count++] = (line_t){.place = place, .samples = samples};
    return true;
}

static int hottest_first(const void *left_item, const void *right_item)
{
    const line_t *left = left_item;
    const line_t *right = right_item;
    return left->samples != right->samples ? PC_COMPARE(right->samples, left->samples)
                                           : PC_COMPARE(left->place.line, right->place.line);
}

static bool find_lines(const pc_profile_t *profile, const pc_tree_t *tree, uint32_t function,
                       lines_t *lines)
{
    for (size_t i = 0; i < profile->leaf_count; i++) {
        const pc_leaf_t *leaf = &profile->leaves[i];
        const pc_node_t *node = &profile->nodes[leaf->node];
        if (node->name != function || node->root != tree->root)
            continue;
        const pc_place_t place = pc_names_line(leaf->binary, leaf->address);
        if (place.file && place.line && !add_line(lines, place, leaf->samples))
            return false;
    }
    pc_sort(lines->items, lines->count, sizeof *lines->items, hottest_first);
    return true;
}

bool pc_put_source_lines(FILE *stream, const pc_profile_t *profile, const pc_tree_t *tree,
                         const uint32_t *functions, size_t most_rows)
{
    const double samples = (double)pc_profile_samples(profile, tree);
    size_t rows = 0;
    bool listed = true;
    for (; listed && *functions && rows < most_rows; functions++) {
        lines_t lines = {0};
        listed = find_lines(profile, tree, *functions, &lines);
        for (size_t i = 0; i < lines.count && i < LINES_PER_FUNCTION && rows < most_rows; i++) {
            const line_t *line = &lines.items[i];
            if (rows++ == 0)
                fputs("\n    self  samples  source line\n", stream);
            fprintf(stream, "%7.1f%% %8" PRIu64 "  ", 100 * (double)line->samples / samples,
                    line->samples);
            pc_put_plain(stream, stg_base_name(line->place.file));
            fprintf(stream, ":%" PRIu32 "  in ", line->place.line);
            pc_put_plain(stream, pc_names_get(profile->names, *functions)->function);
            putc('\n', stream);
        }
        free(lines.items);
    }
    return listed;
}
