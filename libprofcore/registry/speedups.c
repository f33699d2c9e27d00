#include "speedups.h"

#include "profcore_settings.h"
#include "words.h"

enum { MOST_PERCENT = 100, USUAL_STEP = 5 };

/* Every speed-up is judged against the baseline, so that is measured most often. */
enum { SPEEDUPS_PER_BASELINE = 4 };

typedef struct series {
    uint64_t first, last, step;
} series_t;

static bool read_series(profcore_word_t word, series_t *series)
{
    profcore_word_t parts[2];
    profcore_word_t ends[2];
    const size_t part_count = profcore_split_fields(word, ':', parts, 2);
    const size_t end_count = profcore_split_fields(parts[0], '-', ends, 2);
    if (end_count > 2 || part_count > end_count)
        return false;
    series->step = USUAL_STEP;
    return profcore_word_to_uint(ends[0], &series->first) &&
           profcore_word_to_uint(ends[end_count - 1], &series->last) &&
           (part_count == 1 || profcore_word_to_uint(parts[1], &series->step));
}

static bool add_series(profcore_word_t word, profcore_speedups_t *speedups,
                       profcore_problem_t *problem)
{
    series_t series;
    if (!read_series(word, &series))
        return profcore_problem(problem, "\"%.*s%s\" is not N, A-B or A-B:STEP in whole percent",
                                PROFCORE_QUOTE(word));
    if (series.first > series.last)
        return profcore_problem(problem, "\"%.*s%s\" ends before it starts", PROFCORE_QUOTE(word));
    if (series.last > MOST_PERCENT)
        return profcore_problem(problem, "\"%.*s%s\" goes past %d percent", PROFCORE_QUOTE(word),
                                MOST_PERCENT);
    if (series.step == 0)
        return profcore_problem(problem, "\"%.*s%s\" has a step of 0", PROFCORE_QUOTE(word));

    const uint64_t count = (series.last - series.first) / series.step + 1;
    if (count > PROFCORE_SPEEDUPS_LIMIT - speedups->count)
        return profcore_problem(problem, "there are more than %d speed-ups",
                                PROFCORE_SPEEDUPS_LIMIT);
    for (uint64_t i = 0; i < count; i++)
        speedups->percent[speedups->count++] = (uint8_t)(series.first + i * series.step);
    return true;
}

static bool add_text(const char *text, profcore_speedups_t *speedups, profcore_problem_t *problem)
{
    profcore_word_t rest = profcore_word(text);
    for (profcore_word_t word; profcore_next_word(&rest, ",;" PROFCORE_BLANKS, &word);) {
        if (!add_series(word, speedups, problem))
            return false;
    }
    return true;
}

static void add_even_steps(profcore_speedups_t *speedups, uint64_t step)
{
    for (uint64_t i = 0; i < MOST_PERCENT / step; i += SPEEDUPS_PER_BASELINE)
        speedups->percent[speedups->count++] = 0;
    for (uint64_t percent = step; percent <= MOST_PERCENT; percent += step)
        speedups->percent[speedups->count++] = (uint8_t)percent;
}

bool profcore_speedups_parse(settings_list_t items, profcore_speedups_t *speedups,
                             profcore_problem_t *problem)
{
    speedups->count = 0;
    for (size_t i = 0; i < items.count; i++) {
        if (!add_text(items.items[i], speedups, problem))
            return false;
    }
    if (speedups->count == 0)
        add_even_steps(speedups, profcore_get_causal_speedup_divisions());
    return true;
}
