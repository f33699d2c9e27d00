/* The timeline, as trace-event JSON. It is written as it is read, so any length fits in memory. */
#include "results/writers.h"

#include "base/clock.h"
#include "base/escape.h"
#include "session/session.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

/* Rows that are no thread get numbers above any that the kernel gives. */
enum { FIRST_OWN_TID = 1 << 22 };
/* CPU timers fire at the kernel's tick, so a thread that runs on may show a gap of one tick. */
enum { LONGEST_TICK_NS = 10000000 };

/* The calls that are open on a row. */
typedef struct row {
    uint32_t node;
    bool named;
    uint64_t end;
} row_t;

typedef struct trace {
    FILE *stream;
    const pc_profile_t *profile;
    const pc_part_t *part;
    row_t *rows; /* by cell */
    uint32_t *path;
    uint32_t first_own_tid;
    bool has_events;
} trace_t;

static void put_event(trace_t *trace, char phase, uint32_t tid, const char *name)
{
    fprintf(trace->stream, "%s\n{\"ph\":\"%c\",\"pid\":%d,\"tid\":%" PRIu32 ",\"name\":",
            trace->has_events ? "," : "", phase, pc_part_pid(trace->part), tid);
    pc_put_json(trace->stream, name);
    trace->has_events = true;
}

static void put_microseconds(const trace_t *trace, const char *key, uint64_t nanoseconds)
{
    fprintf(trace->stream, ",\"%s\":%" PRIu64 ".%03" PRIu64, key, nanoseconds / 1000,
            nanoseconds % 1000);
}

static void put_time(const trace_t *trace, uint64_t time)
{
    const uint64_t origin = pc_session()->start_time;
    put_microseconds(trace, "ts", time > origin ? time - origin : 0);
}

static void put_label(trace_t *trace, const char *kind, uint32_t tid, const char *label)
{
    put_event(trace, 'M', tid, kind);
    fputs(",\"args\":{\"name\":", trace->stream);
    pc_put_json(trace->stream, label);
    fputs("}}", trace->stream);
}

static uint32_t tid_of(const trace_t *trace, uint32_t number)
{
    const pc_cell_t *cell = &trace->part->cells[number];
    const bool is_first_timer =
        cell->kind == PC_CELL_THREAD &&
        pc_profile_tree_of(trace->profile, trace->part, cell) == trace->profile->trees;
    return is_first_timer ? (uint32_t)cell->thread.tid : trace->first_own_tid + number;
}

static void put_call(trace_t *trace, char phase, uint32_t tid, uint32_t node, uint64_t time)
{
    put_event(trace, phase, tid,
              pc_profile_name(trace->profile, &trace->profile->nodes[node])->function);
    put_time(trace, time);
    fputs("}", trace->stream);
}

/* Ends the calls that `target` lacks at `end`, and begins those that it adds at `start`. */
static void move_row(trace_t *trace, uint32_t number, uint32_t target, uint64_t end, uint64_t start)
{
    const pc_node_t *nodes = trace->profile->nodes;
    const uint32_t tid = tid_of(trace, number);
    uint32_t open = trace->rows[number].node;
    trace->rows[number].node = target;
    size_t count = 0;
    while (open != target && nodes[open].depth + nodes[target].depth > 0) {
        if (nodes[open].depth >= nodes[target].depth) {
            put_call(trace, 'E', tid, open, end);
            open = nodes[open].parent;
        } else {
            trace->path[count++] = target;
            target = nodes[target].parent;
        }
    }
    while (count > 0)
        put_call(trace, 'B', tid, trace->path[--count], start);
}

static void name_thread(trace_t *trace, uint32_t number, const pc_tree_t *tree)
{
    const pc_cell_t *cell = &trace->part->cells[number];
    char name[PC_THREAD_NAME_SIZE];
    char label[PC_HEADING_SIZE];
    snprintf(label, sizeof label, "%s, thread %" PRIu32 ", %s", pc_thread_name(cell, name),
             cell->thread.index, tree->counts);
    put_label(trace, "thread_name", tid_of(trace, number), label);
    trace->rows[number].named = true;
}

/* A sample stands for the time before it; one of a counted event, for a millisecond at most. */
static void add_sample(trace_t *trace, const pc_record_t *sample)
{
    const pc_cell_t *thread = pc_part_cell(trace->part, sample->id, PC_CELL_THREAD);
    const pc_tree_t *tree = thread ? pc_profile_tree_of(trace->profile, trace->part, thread) : NULL;
    if (!tree || !pc_part_cell(trace->part, sample->extra, PC_CELL_FRAME))
        return;
    row_t *row = &trace->rows[sample->id];
    if (!row->named)
        name_thread(trace, sample->id, tree);
    const uint64_t end = sample->first;
    const uint64_t length =
        tree->measure == PC_MEASURE_EVENTS ? PC_SECOND / 1000 : sample->second * tree->period;
    uint64_t start = end > length ? end - length : 0;
    if (start < pc_session()->start_time)
        start = pc_session()->start_time;
    const uint64_t slack = tree->measure == PC_MEASURE_EVENTS ? 0 : LONGEST_TICK_NS / 2;
    /* One nanosecond between an end and a beginning leaves no reader in doubt of their order. */
    if (start <= row->end + 1 + slack)
        start = row->end + 1;
    else
        move_row(trace, sample->id, 0, row->end, 0);
    if (end <= start)
        return;
    move_row(trace, sample->id, trace->part->nodes[sample->extra], row->end, start);
    row->end = end;
}

static void add_span(trace_t *trace, const pc_fact_t *track, const pc_fact_t *span)
{
    const pc_record_t *record = &span->record;
    const uint32_t tid = tid_of(trace, record->id);
    if (!trace->rows[record->id].named)
        put_label(trace, "thread_name", tid, track->texts[PC_TEXT_TRACK]);
    trace->rows[record->id].named = true;
    put_event(trace, 'X', tid, span->texts[PC_TEXT_SPAN]);
    fputs(",\"cat\":", trace->stream);
    pc_put_json(trace->stream, track->texts[PC_TEXT_CATEGORY]);
    put_time(trace, record->first);
    put_microseconds(trace, "dur",
                     record->second > record->first ? record->second - record->first : 0);
    if (*span->texts[PC_TEXT_ARGUMENTS])
        fprintf(trace->stream, ",\"args\":%s", span->texts[PC_TEXT_ARGUMENTS]);
    fputs("}", trace->stream);
}

static void add_value(trace_t *trace, const pc_fact_t *track, const pc_record_t *record)
{
    double value = 0;
    memcpy(&value, &record->second, sizeof value);
    const char *unit = track->texts[PC_TEXT_UNIT];
    const double scale = pc_shown_unit(&unit);
    put_event(trace, 'C', (uint32_t)pc_part_pid(trace->part), track->texts[PC_TEXT_TRACK]);
    fputs(",\"cat\":", trace->stream);
    pc_put_json(trace->stream, track->texts[PC_TEXT_CATEGORY]);
    put_time(trace, record->first);
    fputs(",\"args\":{", trace->stream);
    pc_put_json(trace->stream, *unit ? unit : "count");
    fprintf(trace->stream, ":%.12g}}", value / scale);
}

static void add_event(const pc_fact_t *event, void *data)
{
    trace_t *trace = data;
    const pc_record_t *record = &event->record;
    const pc_fact_t *track = pc_part_cell(trace->part, record->id, PC_CELL_TRACK)
                                 ? pc_part_find(trace->part, PC_RECORD_TRACK, record->id)
                                 : NULL;
    if (record->kind == PC_RECORD_SAMPLE)
        add_sample(trace, record);
    else if (record->kind == PC_RECORD_SPAN && track)
        add_span(trace, track, event);
    else if (record->kind == PC_RECORD_VALUE && track)
        add_value(trace, track, record);
}

static bool add_part(trace_t *trace, const pc_part_t *part)
{
    trace->part = part;
    trace->rows = calloc(part->cell_count, sizeof *trace->rows);
    if (!trace->rows)
        return false;
    /* After an exec, the calls of the new program must not reach back into those of the old. */
    for (uint32_t i = 0; i < part->cell_count; i++)
        trace->rows[i].end = part->facts[0].record.first;
    put_label(trace, "process_name", (uint32_t)pc_part_pid(part),
              part->facts[0].texts[PC_TEXT_PROGRAM]);
    pc_part_visit_events(part, add_event, trace);
    for (uint32_t i = 0; i < part->cell_count; i++) {
        if (trace->rows[i].node)
            move_row(trace, i, 0, trace->rows[i].end, 0);
    }
    trace->first_own_tid += part->cell_count;
    free(trace->rows);
    return true;
}

bool pc_write_trace(FILE *stream, const void *data)
{
    const pc_profile_t *profile = ((const pc_subject_t *)data)->profile;
    trace_t trace = {.stream = stream,
                     .profile = profile,
                     .path = calloc(profile->node_count + 1, sizeof *trace.path),
                     .first_own_tid = FIRST_OWN_TID};
    bool written = trace.path != NULL;
    fprintf(stream, "{\"otherData\":{\"format_version\":%d},\"traceEvents\":[", PC_RESULTS_FORMAT);
    for (size_t i = 0; written && i < profile->part_count; i++)
        written = add_part(&trace, profile->parts[i]);
    fputs("\n]}\n", stream);
    free(trace.path);
    return written;
}
