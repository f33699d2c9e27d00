#include "results/set.h"

#include "base/array.h"
#include "base/clock.h"
#include "base/raw_file.h"
#include "profcore_settings.h"
#include "results/writers.h"
#include "session/log.h"
#include "session/session.h"

#include <errno.h>
#include <sys/param.h>
#include <sys/stat.h>
#include <unistd.h>

typedef struct set {
    const pc_profile_t *profile;
    char suffix[2 * PC_SUFFIX_SIZE];
    int backup; /* the number that an earlier run's files were given, or 0 */
    char **files;
    size_t count;
    bool failed;
} set_t;

/* Takes over the path. */
static void list_file(set_t *set, char *path)
{
    if (path && PC_MAKE_ROOM(set->files, set->count))
        set->files[set->count++] = path;
    else
        free(path);
}

static void write_path(set_t *set, char *path, pc_write_fn *write, const pc_tree_t *tree)
{
    const pc_subject_t subject = {set->profile, tree, set->files, set->count};
    set->failed = set->failed || !path || !pc_write_result(path, write, &subject, &set->backup);
    if (set->failed)
        free(path);
    else
        list_file(set, path);
}

static void write_named(set_t *set, const char *name, const char *extension, pc_write_fn *write,
                        const pc_tree_t *tree)
{
    write_path(set,
               pc_format("%s%s%s%s.%s", set->profile->parts[0]->stem, name, tree ? tree->timer : "",
                         set->suffix, extension),
               write, tree);
}

static void list_mentions(set_t *set, const pc_part_t *part)
{
    for (const pc_fact_t *fact = part->facts; fact < part->facts + part->fact_count; fact++) {
        bool is_new = fact->record.kind == PC_RECORD_MENTION;
        for (size_t i = 0; is_new && i < set->count; i++)
            is_new = strcmp(set->files[i], fact->texts[PC_TEXT_PATH]) != 0;
        if (is_new)
            list_file(set, strdup(fact->texts[PC_TEXT_PATH]));
    }
}

/* An earlier run gives up names that the user has fixed, since scripts look there for the latest.
 * One that ended while this one was going on, such as another rank, keeps them. */
static bool is_in_use(const char *metadata, const char *lock)
{
    struct stat status;
    struct stat lock_status = {0};
    if (stat(metadata, &status) != 0)
        return false;
    /* The lock was made just now, so it shows if a file server's clock is ahead of ours. */
    stat(lock, &lock_status);
    const uint64_t now = MAX(pc_read_clock(CLOCK_REALTIME), pc_time_of(lock_status.st_mtim));
    const uint64_t ended = pc_time_of(status.st_mtim);
    return (profcore_get_time_output() && profcore_get_use_pid()) ||
           (ended <= now && now - ended <= pc_now() - pc_session()->start_time);
}

/* Chooses the suffix. Returns the path of a file that keeps other runs from it until it is removed:
 * file systems that a cluster shares may have no other locks. */
static char *reserve_names(set_t *set)
{
    const pc_part_t *part = set->profile->parts[0];
    const long rank = pc_part_rank(part);
    for (unsigned number = 1;; number++) {
        if (number == 1)
            snprintf(set->suffix, sizeof set->suffix, "%s", part->suffix);
        else if (number == 2 && rank >= 0 && !*part->suffix)
            snprintf(set->suffix, sizeof set->suffix, "-%ld", rank);
        else
            snprintf(set->suffix, sizeof set->suffix, "%s.%u", part->suffix, number);
        char *metadata = pc_format("%smetadata%s.json", part->stem, set->suffix);
        char *lock = metadata && pc_make_folders(metadata) ? pc_format("%s.lock", metadata) : NULL;
        const bool is_locked = lock && pc_create_empty_file(lock);
        const bool failed = !lock || (!is_locked && errno != EEXIST && !pc_cant_write(metadata));
        const bool is_free = is_locked && !is_in_use(metadata, lock);
        free(metadata);
        if (is_free)
            return lock;
        if (is_locked)
            unlink(lock);
        free(lock);
        if (failed)
            return NULL;
    }
}

static char *timeline_path(const set_t *set)
{
    char *name = pc_part_name(set->profile->parts[0], PC_TEXT_TIMELINE);
    /* Release 1.0 noted the whole path. */
    if (!name || !pc_session()->has_journal_list)
        return name;
    char *path = pc_format("%s%s.json", name, set->suffix);
    free(name);
    return path;
}

/* All of an earlier set's files get one number, even those that this run does not write. */
static bool back_up_earlier_set(set_t *set)
{
    static const char *const names[][2] = {
        {"metadata", "json"},         {"summary", "txt"},
        {"perfetto-trace", "json"},   {"sampling-cputime", "folded"},
        {"sampling-cputime", "svg"},  {"sampling-realtime", "folded"},
        {"sampling-realtime", "svg"}, {"sampling-overflow", "folded"},
        {"sampling-overflow", "svg"}};
    int number = 0;
    for (size_t i = 0; number >= 0 && i < PC_COUNT(names); i++) {
        char *path = pc_format("%s%s%s.%s", set->profile->parts[0]->stem, names[i][0], set->suffix,
                               names[i][1]);
        number = path ? pc_back_up(path, set->backup) : -1;
        set->backup = MAX(set->backup, number);
        free(path);
    }
    return number >= 0;
}

static void write_files(set_t *set)
{
    const pc_profile_t *profile = set->profile;
    char *lock = reserve_names(set);
    set->failed = !lock || !back_up_earlier_set(set);
    if (profcore_get_text_output())
        write_named(set, "summary", "txt", pc_write_summary, NULL);
    for (size_t i = 0; i < profile->tree_count; i++) {
        const pc_tree_t *tree = &profile->trees[i];
        write_named(set, "sampling-", "folded", pc_write_folded, tree);
        write_named(set, "sampling-", "svg", pc_write_flame_graph, tree);
    }
    if (profcore_get_trace())
        write_path(set, timeline_path(set), pc_write_trace, NULL);
    write_named(set, "metadata", "json", pc_write_metadata, NULL);
    if (lock)
        unlink(lock);
    free(lock);
    if (set->backup)
        pc_inform("an earlier run's results had the same names, and now end in .~%d~", set->backup);
}

static const char *within(const char *folder, size_t length, const char *path)
{
    return strncmp(path, folder, length) == 0 && path[length] == '/' ? path + length + 1 : path;
}

/* In one message, so that the lists of MPI ranks don't mix. */
static char *name_files(const set_t *set)
{
    const char *first = set->files[0];
    const size_t folder_length = (size_t)(strrchr(first, '/') ? strrchr(first, '/') - first : 0);
    const char *start = pc_session()->start_folder;
    const char *shown = within(start, strlen(start), first);
    const int shown_length = (int)(first + folder_length + 1 - shown);
    char *list = pc_format("results are in %.*s", shown_length ? shown_length : 2,
                           shown_length ? shown : "./");
    for (size_t i = 0; list && i < set->count; i++) {
        char *longer = pc_format("%s\n  %s", list, within(first, folder_length, set->files[i]));
        free(list);
        list = longer;
    }
    return list;
}

bool pc_set_write(const pc_profile_t *profile, char **listing)
{
    set_t set = {.profile = profile};
    if (profcore_get_file_output())
        write_files(&set);
    for (size_t i = 0; i < profile->part_count; i++)
        list_mentions(&set, profile->parts[i]);
    if (profcore_get_cout_output() &&
        (!pc_write_summary(stdout, &(pc_subject_t){.profile = profile}) || fflush(stdout) != 0)) {
        pc_error("can't print the summary");
        set.failed = true;
    }
    *listing = set.count > 0 ? name_files(&set) : NULL;
    for (size_t i = 0; i < set.count; i++)
        free(set.files[i]);
    free(set.files);
    return !set.failed;
}
