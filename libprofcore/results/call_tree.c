/*
 * Shows where the time goes from the top, in a few rows. Calls that pass nearly all their time on
 * to one callee form a chain, which shares a row. The chains with the most samples are shown.
 */
#include "results/tables.h"

#include "base/array.h"
#include "base/escape.h"

#include <fnmatch.h>

enum { LEAST_PERCENT = 1, STARTUP_DEPTH = 4, USUAL_WIDTH = 70, GREATEST_WIDTH = 140 };

typedef struct view {
    FILE *stream;
    const pc_profile_t *profile;
    uint64_t samples;
    uint32_t *heads; /* the first node of each chain, with the largest first */
    size_t head_count;
    pc_columns_t columns;
} view_t;

static bool is_notable(const view_t *view, uint64_t samples)
{
    return samples * 100 >= view->samples * LEAST_PERCENT;
}

/* The node after `number` in the chain of `head`, or 0. All that a chain passes by is too small to
 * be shown. */
static uint32_t next_in_chain(const view_t *view, uint32_t head, uint32_t number)
{
    const pc_node_t *nodes = view->profile->nodes;
    for (uint32_t child = nodes[number].first_child; child; child = nodes[child].next_sibling) {
        const uint64_t passed_by = nodes[head].total - nodes[child].total;
        if (!is_notable(view, passed_by) && passed_by * 10 < nodes[head].total)
            return child;
    }
    return 0;
}

static uint32_t end_of_chain(const view_t *view, uint32_t head)
{
    uint32_t end = head;
    for (uint32_t next; (next = next_in_chain(view, head, end));)
        end = next;
    return end;
}

static bool add_callees(view_t *view, uint32_t caller)
{
    const pc_node_t *nodes = view->profile->nodes;
    for (uint32_t child = nodes[caller].first_child; child; child = nodes[child].next_sibling) {
        if (!is_notable(view, nodes[child].total))
            continue;
        if (!PC_MAKE_ROOM(view->heads, view->head_count))
            return false;
        view->heads[view->head_count++] = child;
    }
    return true;
}

/* A caller has at least its callee's samples, and a lower number, so it comes first. */
static int largest_first(const void *left_item, const void *right_item, void *data)
{
    const pc_node_t *nodes = ((const view_t *)data)->profile->nodes;
    const uint32_t left = *(const uint32_t *)left_item;
    const uint32_t right = *(const uint32_t *)right_item;
    return nodes[left].total != nodes[right].total
               ? PC_COMPARE(nodes[right].total, nodes[left].total)
               : PC_COMPARE(left, right);
}

static const pc_name_t *name_of(const view_t *view, uint32_t number)
{
    return pc_profile_name(view->profile, &view->profile->nodes[number]);
}

/* The first node of the chain past those by which libc starts a program or a thread. */
static uint32_t skip_startup(const view_t *view, uint32_t head)
{
    static const char pattern[] = "@(_start|__libc_start*|start_thread|libc.so.6+0x*)";
    uint32_t first = head;
    for (uint32_t number = head, next; view->profile->nodes[number].depth < STARTUP_DEPTH &&
                                       (next = next_in_chain(view, head, number));
         number = next) {
        if (fnmatch(pattern, name_of(view, number)->function, FNM_EXTMATCH) == 0)
            first = next;
    }
    return first;
}

/* The call by which a program enters a library is the one that its author knows. Stored stacks name
 * no files, so MPI's calls are known by their names too. */
static bool enters_library(const view_t *view, uint32_t number)
{
    const pc_name_t *name = name_of(view, number);
    return strcmp(name->file, name_of(view, view->profile->nodes[number].parent)->file) != 0 ||
           fnmatch("?(P)MPI_*", name->function, FNM_EXTMATCH) == 0;
}

static void put_chain(const view_t *view, uint32_t head)
{
    const uint32_t first = skip_startup(view, head);
    size_t width = 0;
    bool skipping = false;
    for (uint32_t number = first, next; number; number = next) {
        next = next_in_chain(view, head, number);
        const char *function = name_of(view, number)->function;
        const pc_node_t *node = &view->profile->nodes[number];
        if (number != first && node->name == view->profile->nodes[node->parent].name)
            continue; /* A function that calls itself is named once. */
        const size_t room = enters_library(view, number) ? GREATEST_WIDTH : USUAL_WIDTH;
        if (number != first && next && width + strlen(function) > room) {
            fputs(skipping ? "" : " > ...", view->stream);
            skipping = true;
            continue;
        }
        fputs(number == first ? "" : " > ", view->stream);
        pc_put_plain(view->stream, function);
        width += strlen(function) + strlen(" > ");
        skipping = false;
    }
    putc('\n', view->stream);
}

static void put_callees(const view_t *view, uint32_t caller, int level)
{
    for (size_t i = 0; i < view->head_count; i++) {
        const uint32_t head = view->heads[i];
        if (view->profile->nodes[head].parent != caller)
            continue;
        view->columns.put(view->stream, head, view->columns.data);
        fprintf(view->stream, "  %*s", 2 * level, "");
        put_chain(view, head);
        put_callees(view, end_of_chain(view, head), level + 1);
    }
}

bool pc_put_call_tree(FILE *stream, const pc_profile_t *profile, const pc_tree_t *tree,
                      size_t most_rows, pc_columns_t columns)
{
    view_t view = {.stream = stream,
                   .profile = profile,
                   .samples = pc_profile_samples(profile, tree),
                   .columns = columns};
    bool listed = add_callees(&view, tree->root);
    for (size_t i = 0; listed && i < view.head_count; i++)
        listed = add_callees(&view, end_of_chain(&view, view.heads[i]));
    if (view.head_count > 0)
        qsort_r(view.heads, view.head_count, sizeof *view.heads, largest_first, &view);
    if (view.head_count > most_rows)
        view.head_count = most_rows;
    put_callees(&view, tree->root, 0);
    free(view.heads);
    return listed;
}
