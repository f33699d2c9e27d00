/* All threads' records as one list, to visit or to print. */
#include "escape.h"
#include "record.h"

#include <stdlib.h>
#include <string.h>

enum { MIN_NAME_WIDTH = 35, RULE_DASHES = 88 };

#define LONGEST_SUFFIX "[@18446744073709551615]"

/* One block holds a line and both of its strings. */
typedef struct line {
    size_t thread;
    char *label; /* the name, with room for a suffix */
    const char *value;
    char text[];
} line_t;

typedef struct report {
    line_t **lines;
    size_t count;
    size_t capacity;
} report_t;

static bool add_line(const char *name, const char *value, size_t thread, void *data)
{
    report_t *const report = data;
    if (report->count == report->capacity) {
        const size_t capacity = 2 * report->capacity + 1;
        line_t **const lines = reallocarray(report->lines, capacity, sizeof(line_t *));
        if (!lines)
            return false;
        report->lines = lines;
        report->capacity = capacity;
    }
    const size_t label_size = strlen(name) + sizeof LONGEST_SUFFIX;
    const size_t value_size = strlen(value) + 1;
    line_t *const line = malloc(sizeof *line + label_size + value_size);
    if (!line)
        return false;
    line->thread = thread;
    line->label = memcpy(line->text, name, strlen(name) + 1);
    line->value = memcpy(line->text + label_size, value, value_size);
    report->lines[report->count++] = line;
    return true;
}

static int by_name_and_thread(const void *left_line, const void *right_line)
{
    const line_t *const left = *(line_t *const *)left_line;
    const line_t *const right = *(line_t *const *)right_line;
    const int by_name = strcmp(left->label, right->label);
    return by_name != 0 ? by_name : (left->thread > right->thread) - (left->thread < right->thread);
}

/* Of the sorted lines for one name, keeps the first, and marks those that differ from it. */
static void merge(report_t *report)
{
    const line_t *first = NULL;
    size_t kept = 0;
    for (size_t i = 0; i < report->count; i++) {
        line_t *const line = report->lines[i];
        if (!first || strcmp(first->label, line->label) != 0) {
            first = line;
        } else if (strcmp(first->value, line->value) != 0) {
            snprintf(strchr(line->label, '\0'), sizeof LONGEST_SUFFIX, "[@%zu]", line->thread);
        } else {
            free(line);
            continue;
        }
        report->lines[kept++] = line;
    }
    report->count = kept;
}

/* Release the report whatever this returns. */
static env_status_t build(report_t *report)
{
    if (!envp_record_each_read(add_line, report))
        return ENV_ERROR_MEMORY;
    if (report->count > 0)
        qsort(report->lines, report->count, sizeof(line_t *), by_name_and_thread);
    merge(report);
    return ENV_OK;
}

static void release(report_t *report)
{
    for (size_t i = 0; i < report->count; i++)
        free(report->lines[i]);
    free(report->lines);
}

env_status_t env_record_visit(env_record_fn *visit, void *data)
{
    report_t report = {0};
    const env_status_t status = build(&report);
    for (size_t i = 0; status == ENV_OK && i < report.count; i++)
        visit(report.lines[i]->label, report.lines[i]->value, data);
    release(&report);
    return status;
}

static void print_escaped(FILE *stream, const char *text)
{
    char room[ENVP_ESCAPE_SIZE];
    while (*text)
        fputs(envp_escape_next(&text, room), stream);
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

static env_status_t print(FILE *stream, const report_t *report)
{
    size_t width = MIN_NAME_WIDTH;
    for (size_t i = 0; i < report->count; i++) {
        const size_t length = strlen(report->lines[i]->label);
        width = length > width ? length : width;
    }
    flockfile(stream);
    print_rule(stream);
    fputs("# Environment settings:\n", stream);
    for (size_t i = 0; i < report->count; i++) {
        const line_t *const line = report->lines[i];
        fputs("# ", stream);
        print_repeated(stream, ' ', width - strlen(line->label));
        print_escaped(stream, line->label);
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
    report_t report = {0};
    env_status_t status = build(&report);
    if (status == ENV_OK)
        status = print(stream, &report);
    release(&report);
    return status;
}
