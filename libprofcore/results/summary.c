/* A page of text: the calls, functions, lines and threads of each timer, and the metrics. */
#include "results/writers.h"

#include "base/array.h"
#include "base/clock.h"
#include "base/escape.h"
#include "results/tables.h"

#include <inttypes.h>
#include <sys/param.h>

enum {
    /* A timer's tables take this many lines beside their rows, which they share in these parts. */
    LINES_PER_TIMER = 12,
    CALL_PARTS = 7,
    FUNCTION_PARTS = 7,
    SOURCE_LINE_PARTS = 4,
    THREAD_PARTS = 2,
    ALL_PARTS = CALL_PARTS + FUNCTION_PARTS + SOURCE_LINE_PARTS + THREAD_PARTS,
    /* Source lines are shown for at most so many functions, each with this share at least. */
    MOST_WITH_LINES = 8,
    LEAST_PERCENT_WITH_LINES = 2
};

typedef struct function {
    uint32_t name;
    uint32_t on_stack; /* so that a recursive function's total counts each sample once */
    uint64_t self;
    uint64_t total;
} function_t;

typedef struct thread {
    const pc_cell_t *cell;
} thread_t;

static double percent(uint64_t part, uint64_t whole)
{
    return 100.0 * (double)part / (double)whole;
}

static int hottest_function_first(const void *left_item, const void *right_item)
{
    const function_t *left = left_item;
    const function_t *right = right_item;
    if (left->self != right->self)
        return PC_COMPARE(right->self, left->self);
    return left->total != right->total ? PC_COMPARE(right->total, left->total)
                                       : PC_COMPARE(left->name, right->name);
}

static void sum_functions(const pc_profile_t *profile, const pc_tree_t *tree, function_t *functions)
{
    pc_walk_t walk = {.root = tree->root};
    for (const pc_node_t *node; (node = pc_profile_next(profile, &walk));) {
        function_t *function = &functions[node->name];
        if (!node->name)
            continue;
        if (walk.leaving) {
            function->on_stack--;
            continue;
        }
        function->name = node->name;
        function->self += node->self;
        if (function->on_stack++ == 0)
            function->total += node->total;
    }
}

/* Stores the names of the hottest, which end with 0. */
static bool put_functions(FILE *stream, const pc_profile_t *profile, const pc_tree_t *tree,
                          size_t most_rows, uint32_t hottest[MOST_WITH_LINES + 1])
{
    const size_t count = pc_names_limit(profile->names);
    function_t *functions = calloc(count, sizeof *functions);
    if (!functions)
        return false;
    sum_functions(profile, tree, functions);
    qsort(functions, count, sizeof *functions, hottest_function_first);
    const uint64_t samples = pc_profile_samples(profile, tree);
    fputs("\n    self    total  samples  function\n", stream);
    size_t shown = 0;
    for (; shown < count && shown < most_rows && functions[shown].self > 0; shown++) {
        const function_t *function = &functions[shown];
        const pc_name_t *name = pc_names_get(profile->names, function->name);
        if (shown < MOST_WITH_LINES && percent(function->self, samples) >= LEAST_PERCENT_WITH_LINES)
            hottest[shown] = function->name;
        fprintf(stream, "%7.1f%% %7.1f%% %8" PRIu64 "  ", percent(function->self, samples),
                percent(function->total, samples), function->self);
        pc_put_plain(stream, name->function);
        fputs(name->inlined ? "  (inlined in " : "  (", stream);
        pc_put_plain(stream, name->file);
        fputs(")\n", stream);
    }
    uint64_t rest = 0;
    size_t others = 0;
    for (; shown + others < count && functions[shown + others].self > 0; others++)
        rest += functions[shown + others].self;
    if (others > 0)
        fprintf(stream, "%7.1f%% %17" PRIu64 "  and %zu more\n", percent(rest, samples), rest,
                others);
    free(functions);
    return true;
}

static int busiest_thread_first(const void *left_item, const void *right_item)
{
    const pc_cell_t *left = ((const thread_t *)left_item)->cell;
    const pc_cell_t *right = ((const thread_t *)right_item)->cell;
    return left->weight != right->weight ? PC_COMPARE(right->weight, left->weight)
                                         : PC_COMPARE(left->thread.tid, right->thread.tid);
}

static bool put_threads(FILE *stream, const pc_profile_t *profile, const pc_tree_t *tree,
                        size_t most_rows)
{
    thread_t *threads = NULL;
    size_t count = 0;
    bool listed = true;
    for (size_t i = 0; i < profile->part_count; i++) {
        const pc_part_t *part = profile->parts[i];
        for (uint32_t number = 0; listed && number < part->cell_count; number++) {
            const pc_cell_t *cell = pc_part_cell(part, number, PC_CELL_THREAD);
            if (!cell || cell->weight == 0 || pc_profile_tree_of(profile, part, cell) != tree)
                continue;
            listed = PC_MAKE_ROOM(threads, count);
            if (listed)
                threads[count++].cell = cell;
        }
    }
    pc_sort(threads, count, sizeof *threads, busiest_thread_first);
    fputs("\n   share   thread  samples  name\n", stream);
    for (size_t i = 0; i < count && i < most_rows; i++) {
        const pc_cell_t *cell = threads[i].cell;
        char name[PC_THREAD_NAME_SIZE];
        fprintf(stream, "%7.1f%% %8" PRIu32 " %8" PRIu64 "  ",
                percent(cell->weight, pc_profile_samples(profile, tree)), cell->thread.index,
                (uint64_t)cell->weight);
        pc_put_plain(stream, pc_thread_name(cell, name));
        fprintf(stream, "  (tid %" PRId32 ")\n", cell->thread.tid);
    }
    if (count > most_rows)
        fprintf(stream, "%28sand %zu more\n", "", count - most_rows);
    free(threads);
    return listed;
}

static void put_run(FILE *stream, const pc_profile_t *profile)
{
    fputs("Command: ", stream);
    pc_put_plain(stream, profile->command);
    const pc_part_t *first = profile->parts[0];
    const pc_part_t *last_image = first;
    size_t others = 0;
    for (size_t i = 0; i < profile->part_count; i++) {
        if (pc_part_pid(profile->parts[i]) == pc_part_pid(first))
            last_image = profile->parts[i];
        else
            others++;
    }
    fprintf(stream, "\nProcess: %d, ", pc_part_pid(first));
    pc_put_plain(stream, last_image->facts[0].texts[PC_TEXT_PROGRAM]);
    if (others > 0)
        fprintf(stream, ", and %zu more", others);
    fprintf(stream, "\nElapsed: %.2f s", pc_seconds(profile->end - profile->start));
    const pc_outcome_t *outcome = profile->outcome;
    if (outcome && outcome->signal)
        fprintf(stream, "; killed by signal %d, %s", outcome->signal, strsignal(outcome->signal));
    else if (outcome && outcome->status != PC_STATUS_UNKNOWN)
        fprintf(stream, "; exit status %d", outcome->status);
    putc('\n', stream);
}

static void put_total(FILE *stream, uint32_t number, const void *data)
{
    const pc_node_t *nodes = data;
    const pc_node_t *node = &nodes[number];
    fprintf(stream, "%7.1f%% %8" PRIu64, percent(node->total, nodes[node->root].total),
            node->total);
}

static bool put_timer(FILE *stream, const pc_profile_t *profile, const pc_tree_t *tree, size_t rows)
{
    pc_put_tree_heading(stream, profile, tree);
    if (pc_profile_samples(profile, tree) == 0)
        return true;
    uint32_t hottest[MOST_WITH_LINES + 1] = {0};
    fputs("\n   total  samples  calls\n", stream);
    return pc_put_call_tree(stream, profile, tree, rows * CALL_PARTS / ALL_PARTS,
                            (pc_columns_t){.put = put_total, .data = profile->nodes}) &&
           put_functions(stream, profile, tree, rows * FUNCTION_PARTS / ALL_PARTS, hottest) &&
           pc_put_source_lines(stream, profile, tree, hottest,
                               rows * SOURCE_LINE_PARTS / ALL_PARTS) &&
           put_threads(stream, profile, tree, MAX(rows * THREAD_PARTS / ALL_PARTS, 1));
}

bool pc_write_summary(FILE *stream, const void *data)
{
    enum { RUN_LINES = 3 };
    const pc_profile_t *profile = ((const pc_subject_t *)data)->profile;
    char *metrics = pc_render(pc_put_metrics, profile);
    put_run(stream, profile);
    const size_t used = RUN_LINES + pc_put_doubts(stream, profile) + pc_count_lines(metrics);
    bool written = metrics != NULL;
    for (size_t i = 0; i < profile->tree_count; i++) {
        const size_t lines = (PC_SUMMARY_LINES - MIN(used, PC_SUMMARY_LINES)) / profile->tree_count;
        written &=
            put_timer(stream, profile, &profile->trees[i], lines - MIN(lines, LINES_PER_TIMER));
    }
    fputs(metrics ? metrics : "", stream);
    free(metrics);
    return written;
}
