/* What was run, and with which settings, in the JSON layout that --config reads. */
#include "results/writers.h"

#include "base/clock.h"
#include "base/escape.h"
#include "base/json.h"
#include "session/session.h"

#include <jansson.h>
#include <stdlib.h>
#include <sys/utsname.h>

/* Fifteen digits keep 0.1 from becoming 0.10000000000000001. */
static const pc_json_style_t STYLE = {.indent = 2, .digits = 15};

/* Takes over both, and gives NULL if either is. */
static json_t *append(json_t *array, json_t *item)
{
    if (json_array_append_new(array, item) == 0)
        return array;
    json_decref(array);
    return NULL;
}

static json_t *texts(char *const *items, size_t most)
{
    json_t *array = json_array();
    for (size_t i = 0; i < most && items[i]; i++)
        array = append(array, pc_json_text(items[i]));
    return array;
}

static json_t *processes(const pc_profile_t *profile)
{
    json_t *array = json_array();
    for (size_t i = 0; i < profile->part_count; i++) {
        const pc_fact_t *process = &profile->parts[i]->facts[0];
        array = append(array, json_pack("{s:i,s:i,s:o}", "pid", (int)process->record.id, "parent",
                                        (int)process->record.extra, "program",
                                        pc_json_text(process->texts[PC_TEXT_PROGRAM])));
    }
    return array;
}

static json_t *timers(const pc_profile_t *profile)
{
    json_t *array = json_array();
    for (size_t i = 0; i < profile->tree_count; i++) {
        const pc_tree_t *tree = &profile->trees[i];
        array =
            append(array, json_pack("{s:o,s:o,s:I,s:s,s:I,s:I}", "name", pc_json_text(tree->timer),
                                    "counts", pc_json_text(tree->counts), "period",
                                    (json_int_t)tree->period, "unit",
                                    tree->measure == PC_MEASURE_EVENTS ? "events" : "ns", "samples",
                                    (json_int_t)pc_profile_samples(profile, tree), "delay",
                                    (json_int_t)tree->delay));
    }
    return array;
}

static json_t *number_or_null(bool known, long number)
{
    return known ? json_integer(number) : json_null();
}

static json_t *describe_run(const pc_subject_t *subject)
{
    const pc_profile_t *profile = subject->profile;
    const pc_outcome_t outcome =
        profile->outcome ? *profile->outcome : (pc_outcome_t){.status = PC_STATUS_UNKNOWN};
    const long rank = pc_part_rank(profile->parts[0]);
    const long job_size = strtol(profile->parts[0]->facts[0].texts[PC_TEXT_JOB_SIZE], NULL, 10);
    struct utsname host = {0};
    uname(&host);
    struct tm universal = {0};
    char launched[sizeof "2000-01-01T00:00:00Z"] = "";
    strftime(launched, sizeof launched, "%FT%TZ", gmtime_r(&pc_session()->launch_time, &universal));
    return json_pack(
        "{s:i,s:s,s:o,s:o,s:s,s:f,s:o,s:o,s:o,s:o,s:o,s:o,s:o,s:o,s:o,s:o}", "format_version",
        PC_RESULTS_FORMAT, "profcore_version", PROJECT_VERSION, "command",
        texts(pc_session()->command, SIZE_MAX), "folder", pc_json_text(pc_session()->start_folder),
        "launch_time", launched, "elapsed_seconds", pc_seconds(profile->end - profile->start),
        "exit_status",
        number_or_null(!outcome.signal && outcome.status != PC_STATUS_UNKNOWN, outcome.status),
        "signal", number_or_null(outcome.signal != 0, outcome.signal), "host",
        pc_json_text(host.nodename), "kernel", pc_json_text(host.release), "rank",
        number_or_null(rank >= 0, rank), "job_size", number_or_null(job_size > 0, job_size),
        "processes", processes(profile), "timers", timers(profile), "warnings",
        texts(profile->doubts, profile->doubt_count), "files",
        texts(subject->files, subject->file_count));
}

bool pc_write_metadata(FILE *stream, const void *data)
{
    json_t *run = describe_run(data);
    fputs("{\"" PC_METADATA_ROOT "\": {\"metadata\": {\n\"info\": ", stream);
    bool written = run && pc_json_write(stream, run, STYLE);
    json_decref(run);
    fputs(",\n\"settings\": ", stream);
    written = written && pc_session_put_settings(stream);
    fputs("}}}\n", stream);
    return written;
}
