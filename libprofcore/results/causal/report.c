#include "report.h"

#include "views.h"

#include "base/escape.h"
#include "causal_records/store.h"
#include "session/log.h"
#include "session/output.h"

#include <errno.h>
#include <fts.h>
#include <libgen.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static void fail(causal_report_t *report, const char *path)
{
    pc_error("can't read %s: %s", path, strerror(errno));
    report->failed = true;
}

/* The length of a base without its process id or rank; all of it, if it ends in no number. */
static size_t length_without_id(const char *base)
{
    const char *dash = strrchr(base, '-');
    bool numbered = dash && dash[1] && dash[1 + strspn(dash + 1, "0123456789")] == '\0';
    return numbered ? (size_t)(dash - base) : strlen(base);
}

/* The number may be part of the name that the user chose; a record knows that name. */
static size_t profile_length(const char *base, const json_t *record)
{
    const char *slash = strrchr(base, '/');
    size_t folder = slash ? (size_t)(slash + 1 - base) : 0;
    size_t name = json_string_length(json_object_get(record, "profile"));
    return folder + name == length_without_id(base) ? folder + name : strlen(base);
}

void causal_report_add_base(const char *base, void *data)
{
    causal_report_t *report = data;
    if (!report->bases)
        *report = (causal_report_t){json_object(), json_object(), report->failed};
    if (json_object_get(report->bases, base))
        return;
    json_object_set_new_nocheck(report->bases, base, json_true());

    json_t *records = causal_store_read(base);
    report->failed |= !records || !causal_store_merge(base);
    size_t index;
    json_t *record;
    json_array_foreach (records, index, record) {
        size_t length = profile_length(base, record);
        if (!json_object_getn(report->profiles, base, length))
            json_object_setn_new_nocheck(report->profiles, base, length, json_array());
        json_array_append(json_object_getn(report->profiles, base, length), record);
    }
    json_decref(records);
}

static bool has_file(const char *base, const char *extension)
{
    char path[PATH_MAX];
    return snprintf(path, sizeof path, "%s%s", base, extension) < PATH_MAX &&
           access(path, F_OK) == 0;
}

/* Adds the bases in a folder: all, or those of one profile, which are never deeper down. */
static void search(causal_report_t *report, char *folder, const char *profile)
{
    FTS *walk =
        fts_open((char *[]){folder, NULL}, FTS_PHYSICAL | FTS_COMFOLLOW | FTS_NOCHDIR, NULL);
    if (!walk) {
        fail(report, folder);
        return;
    }
    for (FTSENT *entry; (entry = fts_read(walk));) {
        if (entry->fts_info == FTS_D && profile && entry->fts_level > 0)
            fts_set(walk, entry, FTS_SKIP);
        if (entry->fts_info == FTS_DNR) {
            errno = entry->fts_errno;
            fail(report, entry->fts_path);
        }
        bool is_file = entry->fts_info == FTS_F || entry->fts_info == FTS_SL;
        char *base = is_file ? causal_store_base_of(entry->fts_path) : NULL;
        /* A JSON file with no .coz beside it is someone else's. */
        if (base && has_file(base, ".coz") &&
            (!profile || strcmp(base, profile) == 0 ||
             (length_without_id(base) == strlen(profile) &&
              strncmp(base, profile, strlen(profile)) == 0)))
            causal_report_add_base(base, report);
        free(base);
    }
    fts_close(walk);
}

void causal_report_add_profile(causal_report_t *report, const char *profile)
{
    char folder[PATH_MAX];
    snprintf(folder, sizeof folder, "%s", profile);
    causal_report_t found = {0};
    search(&found, dirname(folder), profile);
    json_t *records = json_object_get(found.profiles, profile);
    if (records) {
        if (!report->bases)
            *report = (causal_report_t){json_object(), json_object(), report->failed};
        json_object_update(report->bases, found.bases);
        json_object_set_nocheck(report->profiles, profile, records);
    }
    report->failed |= found.failed;
    causal_report_free(&found);
}

void causal_report_add_path(causal_report_t *report, const char *path)
{
    char real[PATH_MAX];
    struct stat status;
    if (!realpath(path, real) || stat(real, &status) != 0) {
        fail(report, path);
    } else if (S_ISDIR(status.st_mode)) {
        search(report, real, NULL);
    } else {
        char *base = causal_store_base_of(real);
        if (base)
            causal_report_add_base(base, report);
        free(base);
    }
}

static json_int_t startup_of(const json_t *record)
{
    return json_integer_value(json_object_get(record, "startup_time"));
}

size_t causal_report_runs_since(const causal_report_t *report, int64_t time)
{
    size_t count = 0, index;
    const char *path;
    json_t *records, *record;
    json_object_foreach (report->profiles, path, records)
        json_array_foreach (records, index, record)
            count += startup_of(record) >= time;
    return count;
}

/* Without the working folder, where the path lies inside it. */
static const char *for_display(const char *path)
{
    char folder[PATH_MAX];
    size_t length = getcwd(folder, sizeof folder) ? strlen(folder) : 0;
    bool inside = length > 1 && strncmp(path, folder, length) == 0 && path[length] == '/';
    return inside ? path + length + 1 : path;
}

static bool write_view(const char *profile, const char *extension, pc_write_fn *view,
                       const causal_analysis_t *analysis)
{
    char *path = pc_format("%s.%s", profile, extension);
    bool written = path && pc_write_file(path, view, analysis);
    free(path);
    return written;
}

static bool have_same(const json_t *left, const json_t *right, const char *key)
{
    return json_equal(json_object_get(left, key), json_object_get(right, key));
}

static bool is_outdated(const json_t *record, const json_t *records)
{
    const json_t *latest = record;
    size_t index;
    json_t *other;
    json_array_foreach (records, index, other)
        if (startup_of(other) > startup_of(latest) && have_same(other, record, "program"))
            latest = other;
    return latest != record && !have_same(latest, record, "build_id");
}

/* What was true of a program before it was changed would mislead. They stay in the files. */
static void leave_out_earlier_builds(json_t *records, const char *shown)
{
    size_t before = json_array_size(records);
    for (size_t i = before; i-- > 0;)
        if (is_outdated(json_array_get(records, i), records))
            json_array_remove(records, i);
    size_t count = before - json_array_size(records);
    if (count > 0)
        pc_warning("%s: left out %zu run%s of an earlier build of the program; -r discards them",
                   shown, count, count == 1 ? "" : "s");
}

static bool write_profile(const char *profile, json_t *records, FILE *stream)
{
    const char *shown = for_display(profile);
    leave_out_earlier_builds(records, shown);
    causal_analysis_t analysis;
    bool written = causal_analyse(records, &analysis);
    if (!written)
        pc_error("out of memory for the report of %s", shown);
    if (analysis.malformed > 0)
        pc_warning("%s: left out %zu experiments that lack a speed-up, a duration or a location",
                   shown, analysis.malformed);
    if (written && analysis.count == 0) {
        pc_error("%s has no usable experiment; run the program for longer", shown);
        written = false;
    }
    if (written && stream) {
        causal_write_short_table(stream, &analysis);
        fflush(stream);
    }
    written = written && write_view(profile, "txt", causal_write_table, &analysis) &&
              write_view(profile, "csv", causal_write_csv, &analysis) &&
              write_view(profile, "svg", causal_write_plot, &analysis);
    if (written)
        pc_inform("plot of %zu run%s: %s.svg (the table is in .txt and .csv)", analysis.runs,
                  analysis.runs == 1 ? "" : "s", shown);
    causal_analysis_free(&analysis);
    return written;
}

void causal_report_write(causal_report_t *report, FILE *stream)
{
    const char *profile;
    json_t *records;
    json_object_foreach (report->profiles, profile, records) {
        if (stream && json_object_size(report->profiles) > 1) {
            fputs("==> ", stream);
            pc_put_plain(stream, for_display(profile));
            fputs(" <==\n", stream);
        }
        report->failed |= !write_profile(profile, records, stream);
    }
}

void causal_report_free(causal_report_t *report)
{
    json_decref(report->bases);
    json_decref(report->profiles);
}
