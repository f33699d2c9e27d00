#include "support/report.h"

#include "common/map.h"
#include "common/text.h"
#include "support/limits.h"

#include <stdlib.h>
#include <string.h>

typedef struct entry {
    stg_problem_t problem;
    size_t position;
    size_t text_start;
    settings_diagnostic_t diagnostic;
} entry_t;

static entry_t *entries_of(const stg_report_t *report, size_t *count)
{
    *count = report->entries.length / sizeof(entry_t);
    return (entry_t *)(void *)report->entries.data;
}

stg_buffer_t *stg_report_open(stg_report_t *report, stg_problem_t problem)
{
    if (++report->found[problem.severity] > STG_MAX_MESSAGES)
        return NULL;
    if (problem.place.name)
        problem.place.name = stg_arena_string(&report->arena, problem.place.name);
    if (problem.secrecy < report->secrecy)
        problem.secrecy = report->secrecy;
    const entry_t entry = {
        .problem = problem, .position = report->position, .text_start = report->texts.length};
    stg_buffer_add(&report->entries, &entry, sizeof entry);
    return &report->texts;
}

void stg_report(stg_report_t *report, stg_problem_t problem, const char *format, ...)
{
    stg_buffer_t *const text = stg_report_open(report, problem);
    va_list args;
    va_start(args, format);
    if (text)
        stg_buffer_vprintf(text, format, args);
    va_end(args);
}

void stg_report_error(stg_report_t *report, settings_code_t code, stg_place_t place,
                      const char *format, ...)
{
    stg_buffer_t *const text = stg_report_open(
        report, (stg_problem_t){.severity = STG_ERROR, .code = code, .place = place});
    va_list args;
    va_start(args, format);
    if (text)
        stg_buffer_vprintf(text, format, args);
    va_end(args);
}

bool stg_report_is_full(const stg_report_t *report, stg_severity_t severity)
{
    return report->found[severity] > STG_MAX_MESSAGES;
}

size_t stg_report_errors(const stg_report_t *report)
{
    return report->found[STG_ERROR] + (report->lenient ? 0 : report->found[STG_ERROR_IF_STRICT]);
}

static bool lacks_memory(const stg_report_t *report)
{
    return report->out_of_memory || report->entries.failed || report->texts.failed ||
           report->arena.failed;
}

static void put_place(stg_buffer_t *out, stg_place_t place)
{
    switch (place.layer) {
    case SETTINGS_LAYER_ENV:
        stg_buffer_puts(out, "environment");
        return;
    case SETTINGS_LAYER_ARGV:
        stg_buffer_puts(out, "command line");
        return;
    case SETTINGS_LAYER_API:
        stg_buffer_puts(out, "API");
        return;
    case SETTINGS_LAYER_FILE:
        break;
    case SETTINGS_LAYER_DEFAULT:
        stg_buffer_puts(out, place.name && *place.name ? "" : "default");
        break;
    default:
        stg_buffer_puts(out, settings_layer_name(place.layer));
        stg_buffer_puts(out, place.name && *place.name ? " " : "");
    }
    if (place.name)
        stg_put_printable(out, place.name, strlen(place.name));
    if (place.line)
        stg_buffer_printf(out, ":%u", (unsigned)place.line);
}

static settings_severity_t severity_of(const stg_report_t *report, stg_severity_t severity)
{
    if (severity == STG_NOTE)
        return SETTINGS_SEVERITY_NOTE;
    if (severity == STG_WARNING || (severity == STG_ERROR_IF_STRICT && report->lenient))
        return SETTINGS_SEVERITY_WARNING;
    return SETTINGS_SEVERITY_ERROR;
}

static bool is_withheld(const stg_report_t *report, const stg_problem_t *problem)
{
    /* These messages quote only a key that the schema knows. */
    if (problem->code == SETTINGS_CODE_DEPRECATED || problem->code == SETTINGS_CODE_RETIRED ||
        problem->code == SETTINGS_CODE_READONLY || problem->code == SETTINGS_CODE_SYNTAX)
        return false;
    return problem->secrecy == STG_SECRET ||
           (problem->secrecy == STG_SECRET_IF_VARIABLES_ARE && report->variables_are_secret);
}

static const char *summary_of(const stg_problem_t *problem)
{
    switch (problem->code) {
    case SETTINGS_CODE_UNKNOWN_KEY:
        return problem->place.layer == SETTINGS_LAYER_ARGV ? "unknown option" : "unknown setting";
    case SETTINGS_CODE_UNKNOWN_ITEM:
        return "unknown item";
    case SETTINGS_CODE_BAD_VALUE:
        return "bad value";
    case SETTINGS_CODE_REPEATED_KEY:
        return "repeated key";
    case SETTINGS_CODE_AMBIGUOUS:
        return "text that could mean two things";
    case SETTINGS_CODE_UNDEFINED:
        return "undefined variable";
    case SETTINGS_CODE_FILE:
        return "a file can't be read";
    case SETTINGS_CODE_ENCODING:
        return "text that is not UTF-8";
    case SETTINGS_CODE_LIMIT:
        return "input past a limit";
    default:
        return "bad input";
    }
}

static void put_withheld(stg_buffer_t *out, const stg_problem_t *problem)
{
    if (problem->setting)
        stg_buffer_printf(out, "%s: ", problem->setting);
    stg_buffer_printf(out, "%s; the text is not shown, since it may be part of a secret",
                      summary_of(problem));
}

static void format_entry(stg_report_t *report, entry_t *entry, size_t text_end, stg_buffer_t *line)
{
    stg_problem_t *const problem = &entry->problem;
    stg_buffer_cut(line, 0);
    put_place(line, problem->place);
    const char *const place = stg_arena_string(&report->arena, stg_buffer_text(line));
    stg_buffer_cut(line, 0);
    if (is_withheld(report, problem)) {
        if (problem->declared_name)
            problem->setting = problem->declared_name;
        put_withheld(line, problem);
    } else {
        stg_put_printable(line, stg_buffer_text(&report->texts) + entry->text_start,
                          text_end - entry->text_start);
    }
    entry->diagnostic = (settings_diagnostic_t){
        .severity = severity_of(report, problem->severity),
        .code = problem->code,
        .layer = problem->place.layer,
        .line = problem->place.line,
        .file = problem->place.layer == SETTINGS_LAYER_FILE ? problem->place.name : NULL,
        .place = place,
        .setting = problem->setting,
        .text = stg_arena_string(&report->arena, stg_buffer_text(line)),
    };
}

static int by_position(const void *left, const void *right)
{
    const entry_t *const a = left;
    const entry_t *const b = right;
    if (a->position != b->position)
        return a->position < b->position ? -1 : 1;
    return (a->text_start > b->text_start) - (a->text_start < b->text_start);
}

settings_status_t stg_report_finish(stg_report_t *report)
{
    size_t count;
    entry_t *const entries = entries_of(report, &count);
    if (count && !lacks_memory(report)) {
        stg_buffer_t line = {0};
        for (size_t i = 0; i < count; i++)
            format_entry(report, &entries[i],
                         i + 1 < count ? entries[i + 1].text_start : report->texts.length, &line);
        report->out_of_memory = line.failed;
        stg_buffer_free(&line);
        qsort(entries, count, sizeof *entries, by_position);
    }
    if (lacks_memory(report))
        return SETTINGS_ERROR_MEMORY;
    return stg_report_errors(report) ? SETTINGS_ERROR_INVALID : SETTINGS_OK;
}

uint32_t stg_report_hash(const stg_report_t *report)
{
    size_t count;
    const entry_t *const entries = entries_of(report, &count);
    uint32_t hashes[3] = {0};
    for (size_t i = 0; i < count; i++) {
        const settings_diagnostic_t *const diagnostic = &entries[i].diagnostic;
        hashes[1] = stg_hash(diagnostic->place, strlen(diagnostic->place));
        hashes[2] = stg_hash(diagnostic->text, strlen(diagnostic->text));
        hashes[0] = stg_hash((const char *)hashes, sizeof hashes);
    }
    return hashes[0];
}

static void send(stg_sink_t sink, const settings_diagnostic_t *diagnostic)
{
    if (sink.call)
        sink.call(diagnostic, sink.data);
    else if (diagnostic->severity != SETTINGS_SEVERITY_NOTE)
        settings_print_diagnostic(diagnostic, stderr);
}

static void send_about_all(stg_sink_t sink, settings_severity_t severity, settings_code_t code,
                           const char *text)
{
    send(sink, &(settings_diagnostic_t){
                   .severity = severity, .code = code, .place = "settings", .text = text});
}

static void send_entries(const stg_report_t *report, stg_sink_t sink)
{
    static const char *const plurals[] = {"notes", "warnings", "errors"};
    size_t found[SETTINGS_SEVERITY_ERROR + 1] = {0};
    size_t sent[SETTINGS_SEVERITY_ERROR + 1] = {0};
    size_t count;
    const entry_t *const entries = entries_of(report, &count);
    for (size_t i = 0; i < count; i++)
        if (sent[entries[i].diagnostic.severity]++ < STG_MAX_MESSAGES)
            send(sink, &entries[i].diagnostic);

    for (stg_severity_t severity = STG_NOTE; severity < STG_SEVERITIES; severity++)
        found[severity_of(report, severity)] += report->found[severity];
    for (settings_severity_t kind = SETTINGS_SEVERITY_NOTE; kind <= SETTINGS_SEVERITY_ERROR;
         kind++) {
        if (found[kind] <= STG_MAX_MESSAGES)
            continue;
        char text[80];
        snprintf(text, sizeof text, "%zu more %s; only %d are shown",
                 found[kind] - STG_MAX_MESSAGES, plurals[kind], STG_MAX_MESSAGES);
        send_about_all(sink, kind, SETTINGS_CODE_MORE, text);
    }
}

void stg_report_deliver(stg_report_t *report, stg_sink_t sink)
{
    /* Once memory has run out, the other problems may be mere effects of that. */
    if (lacks_memory(report))
        send_about_all(sink, SETTINGS_SEVERITY_ERROR, SETTINGS_CODE_MEMORY, "out of memory");
    else
        send_entries(report, sink);
    stg_report_free(report);
}

void stg_report_free(stg_report_t *report)
{
    stg_buffer_free(&report->entries);
    stg_buffer_free(&report->texts);
    stg_arena_free(&report->arena);
}
