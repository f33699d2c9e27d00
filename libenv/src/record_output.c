/* Merges all threads' records into one sorted list, and visits or prints it. */
#include "common/arena.h"
#include "common/text.h"
#include "record.h"

#include <stdlib.h>
#include <string.h>

enum { MIN_NAME_WIDTH = 35, RULE_DASHES = 88 };

#define LONGEST_SUFFIX "[@18446744073709551615]"

typedef struct line {
    char *name; /* The name has room for LONGEST_SUFFIX after it. */
    const char *value;
    size_t thread;
} line_t;

/* A listing is a copy, so that a visitor or a slow stream does not keep the record locked. */
typedef struct listing {
    stg_buffer_t lines; /* The buffer holds an array of line_t. */
    stg_arena_t strings;
} listing_t;

static line_t *line_at(const listing_t *listing, size_t index)
{
    return (line_t *)(void *)listing->lines.data + index;
}

static size_t line_count(const listing_t *listing)
{
    return listing->lines.length / sizeof(line_t);
}

static bool add_line(const char *name, const char *value, size_t thread, void *data)
{
    listing_t *const listing = data;
    const line_t line = {
        .name = stg_arena_alloc(&listing->strings, strlen(name) + sizeof LONGEST_SUFFIX),
        .value = stg_arena_string(&listing->strings, value),
        .thread = thread,
    };
    if (listing->strings.failed)
        return false;
    memcpy(line.name, name, strlen(name) + 1);
    stg_buffer_add(&listing->lines, &line, sizeof line);
    return !listing->lines.failed;
}

static int compare_names_then_threads(const void *left_line, const void *right_line)
{
    const line_t *const left = left_line;
    const line_t *const right = right_line;
    const int by_name = strcmp(left->name, right->name);
    return by_name != 0 ? by_name : (left->thread > right->thread) - (left->thread < right->thread);
}

/* Keeps the first of the sorted lines for each name. A later line stays only if its value differs
 * from the first one's, and then its name gets the thread's number as a suffix. */
static void merge_equal_lines(listing_t *listing)
{
    line_t first = {0};
    size_t kept = 0;
    for (size_t i = 0; i < line_count(listing); i++) {
        const line_t line = *line_at(listing, i);
        if (!first.name || strcmp(first.name, line.name) != 0)
            first = line;
        else if (strcmp(first.value, line.value) != 0)
            snprintf(strchr(line.name, '\0'), sizeof LONGEST_SUFFIX, "[@%zu]", line.thread);
        else
            continue;
        *line_at(listing, kept++) = line;
    }
    stg_buffer_cut(&listing->lines, kept * sizeof(line_t));
}

/* The caller frees the listing whatever this returns. */
static env_status_t fill_listing(listing_t *listing)
{
    if (!envp_record_for_each(add_line, listing))
        return ENV_ERROR_MEMORY;
    if (line_count(listing) > 0)
        qsort(listing->lines.data, line_count(listing), sizeof(line_t), compare_names_then_threads);
    merge_equal_lines(listing);
    return ENV_OK;
}

static void free_listing(listing_t *listing)
{
    stg_buffer_free(&listing->lines);
    stg_arena_free(&listing->strings);
}

env_status_t env_record_visit(env_record_fn *visit, void *data)
{
    listing_t listing = {0};
    const env_status_t status = fill_listing(&listing);
    for (size_t i = 0; status == ENV_OK && i < line_count(&listing); i++)
        visit(line_at(&listing, i)->name, line_at(&listing, i)->value, data);
    free_listing(&listing);
    return status;
}

static void print_escaped(FILE *stream, const char *text)
{
    const size_t length = strlen(text);
    for (size_t at = 0; at < length;) {
        char printable[STG_PRINTABLE_SIZE];
        at += stg_next_printable(text + at, length - at, printable);
        fputs(printable, stream);
    }
}

static void print_repeated(FILE *stream, char c, size_t count)
{
    while (count-- > 0)
        putc(c, stream);
}

static void print_rule(FILE *stream)
{
    fputs("#", stream);
    print_repeated(stream, '-', RULE_DASHES);
    fputs("#\n", stream);
}

static env_status_t print_listing(FILE *stream, const listing_t *listing)
{
    size_t width = MIN_NAME_WIDTH;
    for (size_t i = 0; i < line_count(listing); i++) {
        const size_t length = strlen(line_at(listing, i)->name);
        width = length > width ? length : width;
    }
    flockfile(stream);
    print_rule(stream);
    fputs("# Environment settings:\n", stream);
    for (size_t i = 0; i < line_count(listing); i++) {
        const line_t *const line = line_at(listing, i);
        fputs("# ", stream);
        print_repeated(stream, ' ', width - strlen(line->name));
        print_escaped(stream, line->name);
        fputs("\t = \t", stream);
        print_escaped(stream, line->value);
        fputs("\n", stream);
    }
    print_rule(stream);
    const bool written = fflush(stream) == 0 && !ferror(stream);
    funlockfile(stream);
    return written ? ENV_OK : ENV_ERROR_IO;
}

env_status_t env_record_print(FILE *stream)
{
    listing_t listing = {0};
    env_status_t status = fill_listing(&listing);
    if (status == ENV_OK)
        status = print_listing(stream, &listing);
    free_listing(&listing);
    return status;
}
