/* All threads' records as one list, to visit or to print. */
#include "escape.h"
#include "record.h"

#include <stdlib.h>
#include <string.h>

enum { MIN_NAME_WIDTH = 35, RULE_DASHES = 88 };

/* One block holds a line and both of its strings. */
typedef struct line {
    size_t thread;
    size_t name_length; /* of the label, less any [@N] */
    const char *value;
    char label[];
} line_t;

typedef struct report {
    line_t **lines;
    size_t count;
    size_t capacity;
    envp_table_t first_values; /* by name, from the first thread that read it */
} report_t;

static bool add_line(report_t *report, const char *name, const char *suffix, const char *value,
                     size_t thread)
{
    if (report->count == report->capacity) {
        const size_t capacity = 2 * report->capacity + 1;
        line_t **const lines = reallocarray(report->lines, capacity, sizeof(line_t *));
        if (!lines)
            return false;
        report->lines = lines;
        report->capacity = capacity;
    }
    const size_t label_size = strlen(name) + strlen(suffix) + 1;
    const size_t value_size = strlen(value) + 1;
    line_t *const line = malloc(sizeof *line + label_size + value_size);
    if (!line)
        return false;
    line->thread = thread;
    line->name_length = strlen(name);
    snprintf(line->label, label_size, "%s%s", name, suffix);
    line->value = memcpy(line->label + label_size, value, value_size);
    report->lines[report->count++] = line;
    return true;
}

static bool merge_read(report_t *report, const char *name, const char *value, size_t thread)
{
    const char *const first = envp_table_get(&report->first_values, name, strlen(name));
    if (first) {
        char suffix[sizeof "[@18446744073709551615]"];
        snprintf(suffix, sizeof suffix, "[@%zu]", thread);
        return strcmp(first, value) == 0 || add_line(report, name, suffix, value, thread);
    }
    char *const copy = strdup(value);
    return copy && envp_table_put(&report->first_values, name, strlen(name), copy) &&
           add_line(report, name, "", value, thread);
}

static bool merge_thread(const envp_table_t *reads, size_t thread, void *report)
{
    for (size_t i = 0; i < reads->count; i++) {
        const envp_entry_t *const read = &reads->entries[i];
        if (!merge_read(report, read->name, read->value ? read->value : "", thread))
            return false;
    }
    return true;
}

static int compare_sizes(size_t left, size_t right)
{
    return (left > right) - (left < right);
}

/* By name and then by thread, so that A[@2] and A[@10] follow A directly, before AB. */
static int compare_lines(const void *left_line, const void *right_line)
{
    const line_t *const left = *(line_t *const *)left_line;
    const line_t *const right = *(line_t *const *)right_line;
    const int by_length = compare_sizes(left->name_length, right->name_length);
    const int by_text =
        memcmp(left->label, right->label, by_length < 0 ? left->name_length : right->name_length);
    if (by_text != 0)
        return by_text;
    return by_length != 0 ? by_length : compare_sizes(left->thread, right->thread);
}

/* Release the report whatever this returns. */
static env_status_t build(report_t *report)
{
    if (!envp_record_each_thread(merge_thread, report))
        return ENV_ERROR_MEMORY;
    if (report->count > 0)
        qsort(report->lines, report->count, sizeof(line_t *), compare_lines);
    return ENV_OK;
}

static void release(report_t *report)
{
    for (size_t i = 0; i < report->count; i++)
        free(report->lines[i]);
    free(report->lines);
    envp_table_clear(&report->first_values);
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
    for (; *text; text++)
        fputs(envp_escape(*text, room), stream);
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
        if (strlen(report->lines[i]->label) > width)
            width = strlen(report->lines[i]->label);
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
