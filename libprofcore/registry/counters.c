#include "counters.h"

#include "words.h"

#include <stdlib.h>

enum { USUAL_SIMD_MASK = 0xf, MASK_DIGITS = 8 };

#define SEPARATORS PROFCORE_BLANKS "!@$%&(),*+-./;<>?{}^`~|"
#define MARKER "pmc:"

static profcore_word_t without_comment(const char *text)
{
    return (profcore_word_t){text, strcspn(text, "#")};
}

static bool has_name_character(profcore_word_t word)
{
    for (size_t i = 0; i < word.length; i++) {
        const char c = word.start[i];
        if (c == '_' || (c >= '0' && c <= '9') || (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z'))
            return true;
    }
    return false;
}

/* Passes over stray punctuation, such as a lone quote or bracket. */
static bool next_counter(profcore_word_t *rest, profcore_word_t *word)
{
    while (profcore_next_word(rest, SEPARATORS, word)) {
        if (has_name_character(*word))
            return true;
    }
    return false;
}

static size_t count_counters(profcore_word_t text)
{
    size_t count = 0;
    for (profcore_word_t word; next_counter(&text, &word);)
        count++;
    return count;
}

static bool too_many(profcore_problem_t *problem)
{
    return profcore_problem(problem, "there are more than %d counters", PROFCORE_COUNTERS_LIMIT);
}

/* Copies `word` to `*room`, which it moves past the copy. */
static const char *keep(profcore_word_t word, char **room)
{
    char *const copy = memcpy(*room, word.start, word.length);
    copy[word.length] = '\0';
    *room += word.length + 1;
    return copy;
}

static int compare_names(const void *left, const void *right)
{
    return strcmp(*(const char *const *)left, *(const char *const *)right);
}

static void sort_and_drop_repeats(profcore_counters_t *counters)
{
    qsort(counters->names, counters->count, sizeof *counters->names, compare_names);
    size_t unique = 0;
    for (size_t i = 0; i < counters->count; i++) {
        if (unique == 0 || strcmp(counters->names[unique - 1], counters->names[i]) != 0)
            counters->names[unique++] = counters->names[i];
    }
    counters->count = unique;
}

static profcore_word_t without_markers(profcore_word_t word)
{
    const size_t length = strlen(MARKER);
    while (word.length >= length && memcmp(word.start, MARKER, length) == 0)
        word = (profcore_word_t){word.start + length, word.length - length};
    return word;
}

bool profcore_counters_parse(const char *text, profcore_counters_t *counters,
                             profcore_problem_t *problem)
{
    *counters = (profcore_counters_t){0};
    const profcore_word_t whole = without_comment(text);
    const char *const marker = memmem(whole.start, whole.length, MARKER, strlen(MARKER));
    if (!marker)
        return count_counters(whole) == 0 ||
               profcore_problem(problem, "\"%.*s%s\" lacks \"" MARKER "\" before the counters",
                                PROFCORE_QUOTE(whole));

    profcore_word_t rest = {marker, whole.length - (size_t)(marker - whole.start)};
    rest = without_markers(rest);
    const size_t most = count_counters(rest);
    if (most > PROFCORE_COUNTERS_LIMIT)
        return too_many(problem);
    counters->names = malloc(most * sizeof *counters->names + rest.length + 1);
    if (!counters->names)
        return profcore_problem(problem, "out of memory");

    char *room = (char *)(counters->names + most);
    for (profcore_word_t word; next_counter(&rest, &word);) {
        const profcore_word_t name = without_markers(word);
        if (has_name_character(name))
            counters->names[counters->count++] = keep(name, &room);
    }
    sort_and_drop_repeats(counters);
    return true;
}

static bool read_mask(profcore_word_t word, uint32_t *mask)
{
    if (word.length > 2 && word.start[0] == '0' && (word.start[1] == 'x' || word.start[1] == 'X'))
        word = (profcore_word_t){word.start + 2, word.length - 2};
    /* No word is followed by a hex digit, so neither call reads on past it. */
    if (word.length == 0 || word.length > MASK_DIGITS ||
        strspn(word.start, "0123456789abcdefABCDEF") != word.length)
        return false;
    *mask = (uint32_t)strtoul(word.start, NULL, 16);
    return true;
}

static bool is_listed(const profcore_att_counters_t *counters, profcore_att_counter_t counter)
{
    for (size_t i = 0; i < counters->count; i++) {
        const profcore_att_counter_t *const listed = &counters->items[i];
        if (listed->simd_mask == counter.simd_mask && strcmp(listed->name, counter.name) == 0)
            return true;
    }
    return false;
}

static bool add_att_counter(profcore_word_t word, profcore_att_counters_t *counters, char **room)
{
    profcore_word_t fields[2];
    const size_t count = profcore_split_fields(word, ':', fields, 2);
    profcore_att_counter_t counter = {.simd_mask = USUAL_SIMD_MASK};
    if (count > 2 || !has_name_character(fields[0]) ||
        (count == 2 && !read_mask(fields[1], &counter.simd_mask)))
        return false;
    counter.name = keep(fields[0], room);
    if (!is_listed(counters, counter))
        counters->items[counters->count++] = counter;
    return true;
}

bool profcore_att_counters_parse(const char *text, profcore_att_counters_t *counters,
                                 profcore_problem_t *problem)
{
    *counters = (profcore_att_counters_t){0};
    profcore_word_t rest = without_comment(text);
    const size_t most = count_counters(rest);
    if (most > PROFCORE_COUNTERS_LIMIT)
        return too_many(problem);
    profcore_att_counters_t found = {.items = malloc(most * sizeof *found.items + rest.length + 1)};
    if (!found.items)
        return profcore_problem(problem, "out of memory");

    char *room = (char *)(found.items + most);
    for (profcore_word_t word; next_counter(&rest, &word);) {
        if (!add_att_counter(word, &found, &room)) {
            free(found.items);
            return profcore_problem(problem,
                                    "\"%.*s%s\" is not NAME or NAME:MASK, with up to %d hex digits",
                                    PROFCORE_QUOTE(word), MASK_DIGITS);
        }
    }
    *counters = found;
    return true;
}
