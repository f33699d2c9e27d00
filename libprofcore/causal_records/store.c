#include "store.h"

#include "journal.h"

#include "base/array.h"
#include "base/json.h"
#include "session/log.h"
#include "session/output.h"

#include <errno.h>
#include <fcntl.h>
#include <fnmatch.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <unistd.h>

enum { REAL_DIGITS = 6 };

typedef struct paths {
    char base[PATH_MAX];
    char coz[PATH_MAX];
    char json[PATH_MAX];
} paths_t;

struct causal_store {
    paths_t paths;
    causal_journal_t journal;
};

static bool set_paths(paths_t *paths, const char *base)
{
    if (strlen(base) + sizeof CAUSAL_JOURNAL_ENDING > PATH_MAX) {
        errno = ENAMETOOLONG;
        return pc_cant_write(base);
    }
    snprintf(paths->base, PATH_MAX, "%s", base);
    snprintf(paths->coz, PATH_MAX, "%s.coz", base);
    snprintf(paths->json, PATH_MAX, "%s.json", base);
    return true;
}

static int open_locked(const char *path, int flags, int lock)
{
    int file = open(path, flags | O_CLOEXEC, 0666);
    while (file >= 0 && flock(file, lock) != 0 && errno == EINTR)
        continue;
    return file;
}

static int lock_for_writing(const paths_t *paths)
{
    int file = open_locked(paths->coz, O_RDWR | O_CREAT | O_APPEND, LOCK_EX);
    if (file < 0)
        pc_cant_write(paths->coz);
    return file;
}

/* Closing would not be enough, if the program has just forked. */
static void unlock(int file)
{
    flock(file, LOCK_UN);
    close(file);
}

/* All of the text or none, and on a line of its own. */
static bool append(int file, const char *path, const char *text, const char *ending)
{
    off_t size = lseek(file, 0, SEEK_END);
    char last;
    bool mid_line = size > 0 && pread(file, &last, 1, size - 1) == 1 && last != '\n';
    if (dprintf(file, "%s%s%s", mid_line ? "\n" : "", text, ending) >= 0)
        return true;
    pc_cant_write(path);
    if (ftruncate(file, size) != 0)
        pc_warning("%s may end in a broken line", path);
    return false;
}

static json_t *records_of(const json_t *profile)
{
    json_t *causal = json_object_get(json_object_get(profile, "rocprofsys"), "causal");
    return json_object_get(causal, "records");
}

static json_t *load_profile(const char *path)
{
    json_error_t error;
    json_t *profile = pc_json_read(path, &error);
    if (!profile && error.line == 0) {
        if (errno == ENOENT)
            return json_pack("{s:{s:{s:[]}}}", "rocprofsys", "causal", "records");
        pc_error("can't read %s: %s", path, strerror(errno));
        return NULL;
    }
    if (json_is_array(records_of(profile)))
        return profile;
    if (profile)
        pc_error("%s is not a causal profile: it has no rocprofsys.causal.records; move it away, "
                 "or start afresh with --reset",
                 path);
    else
        pc_error("%s:%d: %s; mend the file, move it away, or start afresh with --reset", path,
                 error.line, error.text);
    json_decref(profile);
    return NULL;
}

/* A merge that was cut short leaves a journal whose record is there already. */
static bool has_record(const json_t *records, const json_t *wanted)
{
    size_t index;
    json_t *record;
    json_array_foreach (records, index, record)
        if (json_equal(json_object_get(record, "startup_time"),
                       json_object_get(wanted, "startup_time")) &&
            json_equal(record, wanted))
            return true;
    return false;
}

static bool add_journal(json_t *records, const char *path)
{
    json_t *record = causal_journal_read(path);
    bool added = record && (has_record(records, record) || json_array_append(records, record) == 0);
    json_decref(record);
    return added;
}

static bool write_profile(FILE *stream, const void *profile)
{
    return pc_json_write(stream, profile, (pc_json_style_t){.indent = 1, .digits = REAL_DIGITS}) &&
           fputc('\n', stream) != EOF;
}

static bool merge_locked(const paths_t *paths)
{
    glob_t journals;
    causal_journals_find(paths->base, &journals);
    json_t *profile = journals.gl_pathc > 0 ? load_profile(paths->json) : NULL;
    bool done = profile || journals.gl_pathc == 0;

    /* The merged ones are gathered at the front. */
    size_t merged = 0;
    for (size_t i = 0; profile && i < journals.gl_pathc; i++) {
        char *path = journals.gl_pathv[i];
        if (pc_is_file_locked(path) || !add_journal(records_of(profile), path))
            continue;
        journals.gl_pathv[i] = journals.gl_pathv[merged];
        journals.gl_pathv[merged++] = path;
    }
    if (merged > 0)
        done = pc_write_file(paths->json, write_profile, profile);
    for (size_t i = 0; done && i < merged; i++)
        unlink(journals.gl_pathv[i]);
    json_decref(profile);
    globfree(&journals);
    return done;
}

static bool reset_locked(const paths_t *paths, int coz)
{
    glob_t journals;
    causal_journals_find(paths->base, &journals);
    bool alone = true;
    for (size_t i = 0; i < journals.gl_pathc; i++)
        alone &= !pc_is_file_locked(journals.gl_pathv[i]);
    for (size_t i = 0; alone && i < journals.gl_pathc; i++)
        unlink(journals.gl_pathv[i]);
    globfree(&journals);
    if (alone && ftruncate(coz, 0) != 0)
        return pc_cant_write(paths->coz);
    if (alone && unlink(paths->json) != 0 && errno != ENOENT)
        return pc_cant_write(paths->json);
    return true;
}

causal_store_t *causal_store_open(const char *base, bool reset)
{
    causal_store_t *store = malloc(sizeof *store);
    int coz = -1;
    if (!store)
        pc_cant_write(base);
    else if (set_paths(&store->paths, base) && pc_make_folders(base))
        coz = lock_for_writing(&store->paths);
    bool opened =
        coz >= 0 && (!reset || reset_locked(&store->paths, coz)) &&
        (causal_journal_create(&store->journal, base) || pc_cant_write(store->paths.json));
    if (coz >= 0)
        unlock(coz);
    if (opened)
        return store;
    free(store);
    return NULL;
}

static bool write_entry(FILE *stream, const void *entry)
{
    return pc_json_write(stream, entry, (pc_json_style_t){.digits = REAL_DIGITS});
}

static bool add_entry(const char *path, const json_t *entry)
{
    char *text = pc_render(write_entry, entry);
    int file = text ? open(path, O_RDWR | O_APPEND | O_CLOEXEC) : -1;
    bool added = file >= 0 ? append(file, path, text, "\n") : pc_cant_write(path);
    if (file >= 0)
        close(file);
    free(text);
    return added;
}

bool causal_store_add(causal_store_t *store, const char *coz_lines, const json_t *entry)
{
    int coz = lock_for_writing(&store->paths);
    if (coz < 0)
        return false;
    bool added = (!entry || add_entry(store->journal.path, entry)) &&
                 (!coz_lines || append(coz, store->paths.coz, coz_lines, ""));
    unlock(coz);
    return added;
}

bool causal_store_close(causal_store_t *store)
{
    causal_journal_release(&store->journal);
    bool merged = causal_store_merge(store->paths.base);
    free(store);
    return merged;
}

bool causal_store_merge(const char *base)
{
    glob_t journals;
    causal_journals_find(base, &journals);
    bool any = journals.gl_pathc > 0;
    globfree(&journals);
    if (!any)
        return true;

    paths_t paths;
    int coz = set_paths(&paths, base) ? lock_for_writing(&paths) : -1;
    if (coz < 0)
        return false;
    bool merged = merge_locked(&paths);
    unlock(coz);
    return merged;
}

static bool are_readable(const json_t *records, const char *path)
{
    size_t index;
    json_t *record;
    json_array_foreach (records, index, record) {
        json_int_t format = json_integer_value(json_object_get(record, "format_version"));
        if (format > CAUSAL_RECORD_FORMAT) {
            pc_error("%s: run %zu has format_version %lld, and this release reads up to %d; use a "
                     "later release, or start afresh with --reset",
                     path, index + 1, format, CAUSAL_RECORD_FORMAT);
            return false;
        }
    }
    return true;
}

json_t *causal_store_read(const char *base)
{
    paths_t paths;
    if (!set_paths(&paths, base))
        return NULL;
    int coz = open_locked(paths.coz, O_RDONLY, LOCK_SH);
    json_t *profile = load_profile(paths.json);
    json_t *records = json_incref(records_of(profile));
    json_decref(profile);

    glob_t journals;
    causal_journals_find(base, &journals);
    for (size_t i = 0; records && i < journals.gl_pathc; i++)
        add_journal(records, journals.gl_pathv[i]);
    globfree(&journals);
    if (coz >= 0)
        unlock(coz);
    if (are_readable(records, paths.json))
        return records;
    json_decref(records);
    return NULL;
}

char *causal_store_base_of(const char *path)
{
    static const struct {
        const char *pattern;
        size_t length;
    } endings[] = {
        {"*.coz", sizeof ".coz" - 1},
        {"*.json", sizeof ".json" - 1},
        {"*.json.??????.part", sizeof CAUSAL_JOURNAL_ENDING - 1},
    };
    for (size_t i = 0; i < PC_COUNT(endings); i++)
        if (fnmatch(endings[i].pattern, path, 0) == 0)
            return strndup(path, strlen(path) - endings[i].length);
    return NULL;
}
