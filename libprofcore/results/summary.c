/* A page of text: the hottest functions and threads of each timer, and the metrics. */
#include "results/writers.h"

#include "base/array.h"
#include "base/clock.h"
#include "base/escape.h"

#include <inttypes.h>

enum { MOST_FUNCTIONS = 25, MOST_THREADS = 10 };

typedef struct function {
    uint32_t name;
    uint32_t on_stack; /* so that a recursive function's total counts each sample once */
    uint64_t self;
    uint64_t total;
} function_t;

typedef struct thread {
    const pc_cell_t *cell;
} thread_t;

typedef struct metric {
    const pc_fact_t *track;
    uint64_t count;
    double least, most, sum;
} metric_t;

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

static bool put_functions(FILE *stream, const pc_profile_t *profile, const pc_tree_t *tree)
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
    for (; shown < count && shown < MOST_FUNCTIONS && functions[shown].self > 0; shown++) {
        const function_t *function = &functions[shown];
        const pc_name_t *name = pc_names_get(profile->names, function->name);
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

static bool put_threads(FILE *stream, const pc_profile_t *profile, const pc_tree_t *tree)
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
    for (size_t i = 0; i < count && i < MOST_THREADS; i++) {
        const pc_cell_t *cell = threads[i].cell;
        char name[PC_THREAD_NAME_SIZE];
        fprintf(stream, "%7.1f%% %8" PRIu32 " %8" PRIu64 "  ",
                percent(cell->weight, pc_profile_samples(profile, tree)), cell->thread.index,
                (uint64_t)cell->weight);
        pc_put_plain(stream, pc_thread_name(cell, name));
        fprintf(stream, "  (tid %" PRId32 ")\n", cell->thread.tid);
    }
    if (count > MOST_THREADS)
        fprintf(stream, "%28sand %zu more\n", "", count - MOST_THREADS);
    free(threads);
    return listed;
}

static bool add_metric(metric_t **metrics, size_t *count, const pc_fact_t *track,
                       const pc_cell_t *cell)
{
    size_t i = 0;
    while (i < *count &&
           strcmp((*metrics)[i].track->texts[PC_TEXT_TRACK], track->texts[PC_TEXT_TRACK]) != 0)
        i++;
    if (i == *count) {
        if (!PC_MAKE_ROOM(*metrics, *count))
            return false;
        (*metrics)[(*count)++] = (metric_t){track, 0, cell->track.least, cell->track.most, 0};
    }
    metric_t *metric = &(*metrics)[i];
    metric->count += cell->weight;
    metric->sum += cell->track.sum;
    metric->least = cell->track.least < metric->least ? cell->track.least : metric->least;
    metric->most = cell->track.most > metric->most ? cell->track.most : metric->most;
    return true;
}

static void put_metric(FILE *stream, const metric_t *metric)
{
    const char *unit = metric->track->texts[PC_TEXT_UNIT];
    const double scale = pc_shown_unit(&unit);
    const double values[] = {metric->least, metric->sum / (double)metric->count, metric->most};
    const int digits = metric->most > 0 && metric->most / scale < 1 ? 4 : 1;
    for (size_t i = 0; i < PC_COUNT(values); i++)
        fprintf(stream, " %11.*f", digits, values[i] / scale);
    fputs("  ", stream);
    pc_put_plain(stream, metric->track->texts[PC_TEXT_TRACK]);
    fputs(*unit ? " (" : "", stream);
    pc_put_plain(stream, unit);
    fputs(*unit ? ")\n" : "\n", stream);
}

static bool put_metrics(FILE *stream, const pc_profile_t *profile)
{
    metric_t *metrics = NULL;
    size_t count = 0;
    bool listed = true;
    for (size_t i = 0; i < profile->part_count; i++) {
        const pc_part_t *part = profile->parts[i];
        for (const pc_fact_t *fact = part->facts; fact < part->facts + part->fact_count; fact++) {
            const pc_cell_t *cell = pc_part_cell(part, fact->record.id, PC_CELL_TRACK);
            if (fact->record.kind == PC_RECORD_TRACK && cell && cell->weight > 0)
                listed &= add_metric(&metrics, &count, fact, cell);
        }
    }
    if (count > 0)
        fputs("\n       least        mean    greatest  metric\n", stream);
    for (size_t i = 0; i < count; i++)
        put_metric(stream, &metrics[i]);
    free(metrics);
    return listed;
}

static bool put_run(FILE *stream, const pc_profile_t *profile)
{
    char *command = pc_command_text();
    if (!command)
        return false;
    fputs("Command: ", stream);
    pc_put_plain(stream, command);
    free(command);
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
    return true;
}

bool pc_write_summary(FILE *stream, const void *data)
{
    const pc_profile_t *profile = ((const pc_subject_t *)data)->profile;
    bool written = put_run(stream, profile);
    for (const pc_tree_t *tree = profile->trees;
         tree && tree < profile->trees + profile->tree_count; tree++) {
        char heading[PC_HEADING_SIZE];
        fprintf(stream, "\n%s", pc_tree_heading(profile, tree, heading));
        if (tree->delay > 0)
            fprintf(stream, " (none in the run's first %g s)", pc_seconds(tree->delay));
        putc('\n', stream);
        if (pc_profile_samples(profile, tree) > 0)
            written &= put_functions(stream, profile, tree) && put_threads(stream, profile, tree);
    }
    return put_metrics(stream, profile) && written;
}
