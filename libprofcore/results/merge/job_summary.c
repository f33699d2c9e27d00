/* A page of text for a whole job: how its calls and functions are spread over the ranks. */
#include "results/merge/job.h"

#include "base/array.h"
#include "base/clock.h"
#include "base/escape.h"
#include "results/tables.h"

#include <inttypes.h>
#include <sys/param.h>

enum { MOST_ROWS = 25, LINES_PER_TIMER = 9 };

/* One timer of the job. */
typedef struct view {
    const pc_job_t *job;
    const pc_tree_t *tree;
    const pc_job_timer_t *timer;
} view_t;

static pc_spread_t spread_of(const view_t *view, const pc_spreads_t *spreads, uint32_t thing)
{
    return pc_spreads_get(spreads, thing, view->timer->rank_count);
}

/* In seconds, or in samples for a timer that counts events. */
static double amount(const view_t *view, double samples)
{
    return view->tree->measure == PC_MEASURE_EVENTS ? samples
                                                    : samples * pc_seconds(view->tree->period);
}

static const char *unit_of(const view_t *view)
{
    return view->tree->measure == PC_MEASURE_EVENTS ? "samples" : "s";
}

static void put_function(FILE *stream, const view_t *view, uint32_t function)
{
    const pc_name_t *name = pc_names_get(view->job->profile.names, function);
    pc_put_plain(stream, name->function);
    fputs(name->inlined ? " (inlined)" : "", stream);
}

static void put_header(FILE *stream, const view_t *view, const char *share, const char *title)
{
    fprintf(stream, "\n%8s     least      mean      most  in %-7s %s\n", share, view->job->unit,
            title);
}

static void put_spread(FILE *stream, const view_t *view, pc_spread_t spread)
{
    const double samples = (double)pc_profile_samples(&view->job->profile, view->tree);
    fprintf(stream, "%7.1f%% %9.2f %9.2f %9.2f  %-9ld", 100 * (double)spread.sum / samples,
            amount(view, (double)spread.least),
            amount(view, (double)spread.sum / (double)view->timer->rank_count),
            amount(view, (double)spread.most), spread.rank_of_most);
}

static void put_node_columns(FILE *stream, uint32_t node, const void *data)
{
    const view_t *view = data;
    put_spread(stream, view, spread_of(view, &view->job->totals, node));
}

static int hottest_first(const void *left_item, const void *right_item, void *data)
{
    const pc_spread_t *spreads = ((const view_t *)data)->timer->self.items;
    const uint32_t left = *(const uint32_t *)left_item;
    const uint32_t right = *(const uint32_t *)right_item;
    return spreads[left].sum != spreads[right].sum
               ? PC_COMPARE(spreads[right].sum, spreads[left].sum)
               : PC_COMPARE(left, right);
}

static bool put_functions(FILE *stream, view_t *view, size_t most_rows)
{
    const pc_spreads_t *self = &view->timer->self;
    uint32_t *functions = calloc(self->count, sizeof *functions);
    if (!functions)
        return false;
    size_t count = 0;
    for (uint32_t function = 0; function < self->count; function++) {
        if (self->items[function].sum > 0)
            functions[count++] = function;
    }
    qsort_r(functions, count, sizeof *functions, hottest_first, view);
    put_header(stream, view, "self", "function");
    for (size_t i = 0; i < count && i < most_rows; i++) {
        put_spread(stream, view, spread_of(view, self, functions[i]));
        fputs("  ", stream);
        put_function(stream, view, functions[i]);
        putc('\n', stream);
    }
    if (count > most_rows)
        fprintf(stream, "%51sand %zu more\n", "", count - most_rows);
    free(functions);
    return true;
}

static double mean_of_others(const view_t *view, pc_spread_t spread)
{
    return (double)(spread.sum - spread.most) / (double)(view->timer->rank_count - 1);
}

/* How far the rank with the most is ahead of the others' mean. It is 0 unless that is a fifth of
 * their mean, a twentieth of a rank's run, and four times the sampling error. */
static double excess_of(const view_t *view, pc_spread_t spread)
{
    const double others = mean_of_others(view, spread);
    const double excess = (double)spread.most - others;
    const double run = (double)pc_profile_samples(&view->job->profile, view->tree) /
                       (double)view->timer->rank_count;
    return excess >= others / 5 && excess >= run / 20 &&
                   excess * excess >= 16 * (double)spread.most * spread.scale_of_most
               ? excess
               : 0;
}

/* The function in which one rank is furthest ahead, or 0. Its callers are as far ahead, so of those
 * that explain most of the excess, this takes the innermost. */
static uint32_t find_outlier(const view_t *view)
{
    const pc_spreads_t *work = &view->timer->work;
    uint32_t best = 0;
    double greatest = 0;
    for (uint32_t function = 1; function < work->count; function++) {
        if (excess_of(view, work->items[function]) > greatest) {
            greatest = excess_of(view, work->items[function]);
            best = function;
        }
    }
    for (uint32_t function = 1; best && function < work->count; function++) {
        const pc_spread_t spread = work->items[function];
        /* Functions are numbered as they are met, and so a callee after its caller. */
        if (spread.rank_of_most == work->items[best].rank_of_most &&
            excess_of(view, spread) >= 0.8 * greatest && spread.sum <= work->items[best].sum)
            best = function;
    }
    return best;
}

static void put_outlier(FILE *stream, const view_t *view)
{
    const uint32_t function = find_outlier(view);
    if (!function) {
        fprintf(stream, "No %s stands out.\n", view->job->unit);
        return;
    }
    const pc_spread_t spread = view->timer->work.items[function];
    const bool has_peer = (double)(spread.most - spread.next_most) < excess_of(view, spread) / 2;
    fprintf(stream, "The %s that stands out is %ld, with %.2f %s in ", view->job->unit,
            spread.rank_of_most, amount(view, (double)spread.most), unit_of(view));
    put_function(stream, view, function);
    fprintf(stream, "; the others have %.2f on average, and %.2f at most.%s\n",
            amount(view, mean_of_others(view, spread)), amount(view, (double)spread.next_most),
            has_peer ? " It is not the only one that is far ahead." : "");
}

static bool put_timer(FILE *stream, view_t *view, size_t rows)
{
    pc_put_tree_heading(stream, &view->job->profile, view->tree);
    if (pc_profile_samples(&view->job->profile, view->tree) == 0)
        return true;
    if (view->timer->rank_count > 1)
        put_outlier(stream, view);
    fprintf(stream, "The least, mean and most are in %s, among the %zu that had this timer.\n",
            view->tree->measure == PC_MEASURE_EVENTS ? "samples" : "seconds",
            view->timer->rank_count);
    put_header(stream, view, "total", "calls");
    return pc_put_call_tree(stream, &view->job->profile, view->tree, rows,
                            (pc_columns_t){.put = put_node_columns, .data = view}) &&
           put_functions(stream, view, rows);
}

bool pc_write_job_summary(FILE *stream, const void *data)
{
    const pc_job_t *job = data;
    const pc_profile_t *profile = &job->profile;
    fputs("Command: ", stream);
    pc_put_plain(stream, profile->command);
    fprintf(stream, "\nMerged: %s\n", profile->scope);
    const size_t used = 2 + pc_put_doubts(stream, profile) + pc_count_lines(job->settings);
    fputs(job->settings ? job->settings : "", stream);
    bool written = true;
    for (size_t i = 0; i < profile->tree_count; i++) {
        const size_t rows = ((PC_SUMMARY_LINES - used) / profile->tree_count - LINES_PER_TIMER) / 2;
        view_t view = {.job = job, .tree = &profile->trees[i], .timer = &job->timers[i]};
        written &= put_timer(stream, &view, MIN(rows, MOST_ROWS));
    }
    return written;
}
