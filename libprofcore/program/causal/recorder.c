#include "recorder.h"

#include "causal_records/naming.h"
#include "pacer.h"
#include "points.h"

#include "base/clock.h"
#include "base/escape.h"
#include "base/hash.h"
#include "common/text.h"
#include "profcore_settings.h"
#include "program/lifecycle/lifecycle.h"
#include "program/unwind/stack.h"
#include "session/log.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

/* Lines for the .coz file. */
typedef struct lines {
    FILE *stream;
    char *text;
    size_t size;
} lines_t;

static json_int_t since_epoch(int64_t time)
{
    return time + (int64_t)(pc_read_clock(CLOCK_REALTIME) - pc_now());
}

/* Less the bits that a reader's doubles would lose. */
static json_int_t hash(const char *name)
{
    return (json_int_t)(pc_hash_text(0, name) >> 11);
}

static bool begin_lines(causal_recorder_t *recorder, lines_t *lines)
{
    if (recorder->failed)
        return false;
    lines->stream = open_memstream(&lines->text, &lines->size);
    if (!lines->stream) {
        pc_error("out of memory for the causal results");
        recorder->failed = true;
    }
    return !recorder->failed;
}

/* Releases the lines and the entry. */
static void save(causal_recorder_t *recorder, lines_t *lines, json_t *entry)
{
    bool whole = fclose(lines->stream) == 0 && entry;
    if (!whole)
        pc_error("out of memory for the causal results");
    recorder->failed =
        !whole || !causal_store_add(recorder->store, lines->size > 0 ? lines->text : NULL, entry);
    free(lines->text);
    json_decref(entry);
}

static void begin_record(causal_recorder_t *recorder)
{
    char *profile = causal_profile_path();
    char *base = profile ? causal_base_path() : NULL;
    /* Of one launch's processes, only the first may reset. */
    if (base)
        recorder->store =
            causal_store_open(base, causal_note_base(base) && profcore_get_causal_file_reset());
    recorder->failed = !recorder->store;
    lines_t lines;
    if (profile && begin_lines(recorder, &lines)) {
        pc_program_t program;
        pc_program_identify(&program);
        json_int_t startup = since_epoch((int64_t)pc_start_time());
        fprintf(lines.stream, "startup\ttime=%lld\n", startup);
        save(recorder, &lines,
             json_pack("{s:i, s:o, s:s, s:o, s:I}", "format_version", CAUSAL_RECORD_FORMAT,
                       "program", pc_json_text(program.path), "build_id", program.build_id,
                       "profile", pc_json_text(stg_base_name(profile)), "startup_time", startup));
    }
    free(base);
    free(profile);
}

static json_t *describe(const causal_location_t *location)
{
    return json_pack("{s:o, s:I, s:o, s:o, s:o}", "file", pc_json_text(location->file), "line",
                     (json_int_t)location->line, "func", pc_json_text(location->symbol), "dfunc",
                     pc_json_text(location->function), "binary", pc_json_text(location->binary));
}

static json_t *throughput_point(FILE *coz, const char *name, uint64_t visits)
{
    fputs("throughput-point\tname=", coz);
    pc_put_plain(coz, name);
    fprintf(coz, "\tdelta=%" PRIu64 "\n", visits);
    return json_pack("{s:I, s:o, s:I, s:i, s:i}", "hash", hash(name), "name", pc_json_text(name),
                     "delta", (json_int_t)visits, "arrival", 0, "departure", 0);
}

static json_t *latency_point(FILE *coz, const char *name, causal_tally_t tally)
{
    fputs("latency-point\tname=", coz);
    pc_put_plain(coz, name);
    fprintf(coz, "\tarrivals=%" PRIu64 "\tdepartures=%" PRIu64 "\tdifference=%" PRIu64 "\n",
            tally.arrivals, tally.visits, MAX(tally.unfinished, 1));
    return json_pack("{s:I, s:o, s:i, s:I, s:I, s:f}", "hash", hash(name), "name",
                     pc_json_text(name), "delta", 0, "arrival", (json_int_t)tally.arrivals,
                     "departure", (json_int_t)tally.visits, "in_flight", tally.in_flight);
}

static json_t *visited_points(FILE *coz)
{
    json_t *points = json_array();
    for (causal_point_t *point = causal_points_first(); point; point = causal_point_next(point)) {
        const char *name = causal_point_name(point);
        causal_tally_t tally = causal_point_tally(point);
        if (tally.visits == 0)
            continue;
        json_array_append_new(points, causal_point_is_latency(point)
                                          ? latency_point(coz, name, tally)
                                          : throughput_point(coz, name, tally.visits));
    }
    return points;
}

int64_t causal_virtual_duration(const causal_experiment_t *experiment)
{
    return MAX(experiment->end - experiment->start - experiment->inserted, 1);
}

void causal_record_experiment(causal_recorder_t *recorder, const causal_experiment_t *experiment,
                              const char *whole_run)
{
    if (!recorder->store && !recorder->failed)
        begin_record(recorder);
    lines_t lines;
    if (!begin_lines(recorder, &lines))
        return;

    const causal_location_t *location = experiment->location;
    json_int_t duration = causal_virtual_duration(experiment);
    fputs("experiment\tselected=", lines.stream);
    pc_put_plain(lines.stream, location->name);
    fprintf(lines.stream, "\tspeedup=%u.%02u\tduration=%lld\tselected-samples=%" PRIu64 "\n",
            experiment->speedup / 100, experiment->speedup % 100, duration, experiment->hits);
    json_t *points = whole_run ? json_pack("[o]", throughput_point(lines.stream, whole_run, 1))
                               : visited_points(lines.stream);

    json_t *selection = json_pack("{s:o, s:I, s:I, s:o}", "location", pc_json_text(location->name),
                                  "address", (json_int_t)location->address, "symbol_address",
                                  (json_int_t)location->symbol_address, "info", describe(location));
    json_int_t start = since_epoch(experiment->start);
    json_int_t elapsed = experiment->end - experiment->start;
    /* clang-format off */
    save(recorder, &lines, json_pack("{s:{s:I, s:i, s:i, s:I, s:I, s:I, s:I, s:I, s:i, s:I, s:o, s:o}}",
        "experiment",
        "index", (json_int_t)++recorder->experiments,
        "virtual_speedup", (int)experiment->speedup,
        "sampling_period", CAUSAL_PERIOD_NS,
        "start_time", start,
        "end_time", start + elapsed,
        "experiment_time", elapsed,
        "duration", duration,
        "selected", (json_int_t)experiment->hits,
        "sample_delay", CAUSAL_PERIOD_NS / 100 * (int)experiment->speedup,
        "total_delay", (json_int_t)experiment->inserted,
        "selection", selection,
        "progress_points", points));
    /* clang-format on */
}

static void put_samples(FILE *coz, const causal_catalog_t *catalog, int64_t runtime)
{
    fprintf(coz, "runtime\ttime=%" PRId64 "\n", runtime);
    for (const causal_location_t *at = causal_catalog_first(catalog); at; at = at->next) {
        fputs("samples\tlocation=", coz);
        pc_put_plain(coz, at->name);
        fprintf(coz, "\tcount=%" PRIu64 "\n", at->samples);
    }
}

void causal_record_samples(causal_recorder_t *recorder, const causal_catalog_t *catalog,
                           int64_t runtime, bool last)
{
    if (!recorder->store)
        return;
    lines_t lines;
    if (begin_lines(recorder, &lines)) {
        json_t *samples = json_array();
        for (const causal_location_t *at = causal_catalog_first(catalog); at; at = at->next)
            json_array_append_new(samples, json_pack("{s:I, s:o, s:o, s:I, s:I}", "count",
                                                     (json_int_t)at->samples, "location",
                                                     pc_json_text(at->name), "info", describe(at),
                                                     "own_count", (json_int_t)at->own_samples,
                                                     "active_time", (json_int_t)at->active_time));
        if (last)
            put_samples(lines.stream, catalog, runtime);
        save(recorder, &lines,
             json_pack("{s:I, s:o}", "runtime", (json_int_t)runtime, "samples", samples));
    }
    if (last) {
        recorder->failed |= !causal_store_close(recorder->store);
        recorder->store = NULL;
    }
}
