#include "types/parsers.h"

#include "common/text.h"
#include "support/limits.h"
#include "types/value.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

static const char GAPS[] = ",;[] \t\n\r";

/* While `intervals` is NULL, the list only counts what is added to it. */
typedef struct interval_list {
    settings_interval_t *intervals;
    size_t count;
    settings_interval_t last;
    bool unsorted;
} interval_list_t;

static bool touches(settings_interval_t lower, settings_interval_t upper)
{
    return upper.first >= lower.first &&
           (lower.last == UINT64_MAX || upper.first <= lower.last + 1);
}

static void add_interval(interval_list_t *all, settings_interval_t interval)
{
    if (all->count && touches(all->last, interval)) {
        if (interval.last > all->last.last)
            all->last.last = interval.last;
    } else {
        all->unsorted |= all->count && interval.first < all->last.first;
        all->last = interval;
        all->count++;
    }
    if (all->intervals)
        all->intervals[all->count - 1] = all->last;
}

/* Each step counts, even where an earlier interval covers it, so that the limit bounds the work. */
static void add_steps(interval_list_t *all, uint64_t first, uint64_t step, uint64_t steps)
{
    if (!all->intervals) {
        all->count += steps < STG_MAX_INTERVALS ? (size_t)steps + 1 : STG_MAX_INTERVALS + 1;
        all->last =
            (settings_interval_t){.first = first + steps * step, .last = first + steps * step};
        return;
    }
    for (uint64_t i = 0; i <= steps; i++)
        add_interval(all,
                     (settings_interval_t){.first = first + i * step, .last = first + i * step});
}

static bool take_number(const char **text, uint64_t *number)
{
    const char *const start = *text;
    for (*number = 0; stg_is_digit(**text); ++*text)
        if (__builtin_mul_overflow(*number, 10, number) ||
            __builtin_add_overflow(*number, (uint64_t)(**text - '0'), number))
            return false;
    return *text > start;
}

static bool add_item(stg_parse_t *parse, interval_list_t *all, const char *item, size_t length)
{
    const char *at = item;
    settings_interval_t range;
    uint64_t step = 1;
    bool formed = take_number(&at, &range.first);
    range.last = range.first;
    if (formed && *at == '-') {
        at++;
        formed = take_number(&at, &range.last);
        if (formed && *at == ':') {
            at++;
            formed = take_number(&at, &step);
        }
    }
    parse->bad_part = item;
    parse->bad_part_length = length;
    if (!formed || at != item + length)
        return stg_refuse(parse, "is not %s", stg_type_of(parse->setting)->accepts);
    if (range.last < range.first)
        return stg_refuse(parse, "runs backwards; write the lower end first");
    if (!step)
        return stg_refuse(parse, "has a step of 0");

    if (step == 1)
        add_interval(all, range);
    else
        add_steps(all, range.first, step, (range.last - range.first) / step);
    parse->bad_part = NULL;
    if (all->count <= STG_MAX_INTERVALS)
        return true;
    parse->code = SETTINGS_CODE_LIMIT;
    return stg_refuse(parse, "has more intervals than the limit of 65,536");
}

static bool add_items(stg_parse_t *parse, interval_list_t *all, const char *text)
{
    long depth = 0;
    while (*text && depth >= 0) {
        const size_t length = strcspn(text, GAPS);
        if (length && !add_item(parse, all, text, length))
            return false;
        depth += (*text == '[') - (*text == ']');
        text += length ? length : 1;
    }
    return !depth || stg_refuse(parse, "has brackets that do not match");
}

static int by_first(const void *left, const void *right)
{
    const settings_interval_t *const a = left;
    const settings_interval_t *const b = right;
    return (a->first > b->first) - (a->first < b->first);
}

static interval_list_t sorted_and_merged(interval_list_t all)
{
    interval_list_t merged = {.intervals = all.intervals};
    qsort(all.intervals, all.count, sizeof *all.intervals, by_first);
    for (size_t i = 0; i < all.count; i++)
        add_interval(&merged, all.intervals[i]);
    return merged;
}

static bool parse_ranges(stg_parse_t *parse, const char *text, settings_value_t *value)
{
    text = stg_skip_space(text);
    const size_t length = stg_trimmed_length(text, strlen(text));
    bool none = stg_is_spelt(text, length, "none") || stg_is_spelt(text, length, "off");
    const bool all = stg_is_spelt(text, length, "all") || stg_is_spelt(text, length, "on");
    interval_list_t counted = {0};
    if (!none && !all && !add_items(parse, &counted, text))
        return false;
    if (!counted.count) {
        none |= strchr(text, '[') != NULL; /* [] is no number at all, as in JSON */
        *value = stg_value_zero(STG_STORAGE_RANGES);
        value->as_ranges.blank = !none && !all;
        value->as_ranges.count = !none;
        return true;
    }

    interval_list_t found = {
        .intervals = stg_arena_alloc(parse->arena, counted.count * sizeof counted.last)};
    if (!found.intervals || !add_items(parse, &found, text))
        return false;
    if (found.unsorted)
        found = sorted_and_merged(found);
    value->as_ranges =
        (settings_ranges_t){.intervals = found.intervals, .count = (uint32_t)found.count};
    return true;
}

static void print_ranges(stg_buffer_t *out, stg_setting_t setting, const settings_value_t *value)
{
    (void)setting;
    const settings_ranges_t ranges = value->as_ranges;
    if (!ranges.count || settings_ranges_is_all(ranges)) {
        stg_buffer_puts(out, ranges.count ? "all" : "none");
        return;
    }
    for (size_t i = 0; i < ranges.count; i++) {
        const settings_interval_t interval = ranges.intervals[i];
        stg_buffer_printf(out, "%s%" PRIu64, i ? "," : "", interval.first);
        if (interval.last > interval.first)
            stg_buffer_printf(out, "-%" PRIu64, interval.last);
    }
}

const stg_type_t stg_ranges_type = {
    .name = "ranges",
    .storage = STG_STORAGE_RANGES,
    .accepts = "a set of numbers (such as 0,2,5-8 or 0-100:10), all or none",
    .parse = parse_ranges,
    .print = print_ranges,
};

bool settings_ranges_contains(settings_ranges_t ranges, uint64_t number)
{
    size_t low = 0;
    size_t high = ranges.count;
    while (low < high) {
        const size_t middle = low + (high - low) / 2;
        if (number < ranges.intervals[middle].first)
            high = middle;
        else if (number > ranges.intervals[middle].last)
            low = middle + 1;
        else
            return true;
    }
    return false;
}

bool settings_ranges_is_all(settings_ranges_t ranges)
{
    return ranges.count == 1 && ranges.intervals[0].first == 0 &&
           ranges.intervals[0].last == UINT64_MAX;
}
