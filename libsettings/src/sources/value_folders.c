/* Folders that hold one file for each setting: Docker's secrets, systemd's credentials and
 * Kubernetes' volumes. */
#include "sources/config_file.h"
#include "sources/unknown.h"

#include "common/text.h"
#include "support/file.h"
#include "support/limits.h"

#include <errno.h>
#include <limits.h>
#include <string.h>
#include <unistd.h>

enum { MAX_ATTEMPTS = 100 };

typedef struct value_file {
    stg_wanted_t wanted;
    int error;
    stg_slice_t contents; /* none if the file's name is no setting's */
} value_file_t;

/* All that a folder held at one moment. Nothing is assigned or reported until that is sure. */
typedef struct reading {
    stg_arena_t arena;
    value_file_t *files;
    size_t count;
    int error;
} reading_t;

/* config_file is left out, since the files have been read by now. */
static bool names_setting(const stg_files_t *files, const char *name)
{
    const stg_table_t *const table = files->load->table;
    const stg_name_record_t *const found = stg_find_path(table, name, strlen(name)).match.name;
    return found ? stg_name_id(found) != files->config_file
                 : stg_find_member_variable(table, name, strlen(name)).match.name != NULL;
}

static void fetch_value(stg_files_t *files, reading_t *reading, value_file_t *value)
{
    stg_buffer_t contents = {0};
    value->error = stg_fetch(&(stg_file_t){.files = files, .wanted = value->wanted}, &contents);
    if (!value->error && reading->arena.total + contents.length > STG_MAX_HELD)
        value->error = EFBIG;
    const size_t length = value->error ? 0 : contents.length;
    value->contents =
        (stg_slice_t){.text = stg_arena_text(&reading->arena, stg_buffer_text(&contents), length),
                      .length = length};
    stg_buffer_free(&contents);
}

static void fetch_all(stg_files_t *files, const stg_wanted_t *folder, reading_t *reading)
{
    stg_load_t *const load = files->load;
    stg_buffer_t found = {0};
    reading->error = stg_scan_visible(files, folder, &found);
    size_t count;
    const stg_wanted_t *const items = stg_sort_found(load, &found, &count);
    reading->files = stg_arena_zeroed(&reading->arena, count, sizeof *reading->files);
    for (size_t i = 0; reading->files && i < count && !stg_load_must_stop(load); i++) {
        value_file_t *const value = &reading->files[reading->count++];
        value->wanted = items[i];
        if (names_setting(files, stg_base_name(items[i].name)) &&
            stg_count_file(load, folder->place))
            fetch_value(files, reading, value);
        if (value->error == EFBIG)
            break;
    }
    load->arena.failed |= reading->arena.failed;
    stg_buffer_free(&found);
}

/* Returns the name of the volume's present generation, or "" for any other folder. */
static const char *find_generation(stg_files_t *files, const stg_wanted_t *folder)
{
    stg_arena_t *const arena = &files->load->arena;
    const char *const path = stg_locate(files, folder);
    char name[NAME_MAX + 1] = "";
    if (!path || readlink(stg_join_path(arena, path, STG_GENERATION_LINK), name, NAME_MAX) < 0)
        return "";
    const char *const copy = stg_arena_string(arena, name);
    return copy ? copy : "";
}

/* Kubernetes deletes a generation only once the link has left it. So if the link is the same after
 * the files have been read, they were all there, and they belong together. */
static bool fetch_one_generation(stg_files_t *files, const stg_wanted_t *folder, reading_t *reading)
{
    stg_load_t *const load = files->load;
    const size_t files_opened = load->files_opened;
    const size_t names_seen = load->names_seen;
    const char *generation = find_generation(files, folder);
    for (int attempt = 0; attempt < MAX_ATTEMPTS && !stg_load_must_stop(load); attempt++) {
        stg_wanted_t inner = *folder;
        if (*generation)
            inner.name = stg_join_path(&load->arena, folder->name, STG_GENERATION_LINK);
        fetch_all(files, &inner, reading);
        const char *const before = generation;
        generation = reading->error && !*before ? "" : find_generation(files, folder);
        if (strcmp(before, generation) == 0)
            return true;
        stg_arena_free(&reading->arena);
        *reading = (reading_t){0};
        load->files_opened = files_opened;
        load->names_seen = names_seen;
    }
    return false;
}

/* The name is tried without its suffix too, since people call a secret's file password.txt. The
 * search is slow, so it is made for only so many files. */
static void warn_if_near(stg_files_t *files, const stg_assignment_t *assignment)
{
    stg_load_t *const load = files->load;
    const stg_table_t *const table = load->table;
    const char *const key = assignment->key;
    if (++files->strangers > STG_MAX_UNKNOWN || stg_is_ignored(table, key, assignment->key_length))
        return;
    stg_near_key_t near = stg_find_near_key(table, NULL, "", key, assignment->key_length);
    const char *const dot = strrchr(key, '.');
    if (near.id < 0 && dot)
        near.id = stg_name_id(stg_match_key(table, key, (size_t)(dot - key)).name);
    if (near.id < 0 || stg_is_config_file(stg_setting(table, near.id)))
        return;
    stg_buffer_t *const text = stg_report_open(
        &load->report, (stg_problem_t){.severity = STG_WARNING,
                                       .code = SETTINGS_CODE_UNKNOWN_KEY,
                                       .place = stg_place_of_assignment(assignment)});
    if (!text)
        return;
    stg_assignment_t like = *assignment;
    like.instance = near.instance;
    stg_buffer_puts(text, "no setting has this file's name, so it is not read; did you mean \"");
    stg_put_name_like(text, stg_setting(table, near.id), &like);
    stg_buffer_puts(text, "\"?");
}

/* A file goes by its name in the folder itself, whichever generation it was read from. */
static void assign_value(stg_files_t *files, const stg_wanted_t *folder, value_file_t *value)
{
    stg_load_t *const load = files->load;
    const char *const key = stg_base_name(value->wanted.name);
    stg_source_t source = files->source;
    source.name = value->wanted.name = stg_join_path(
        value->contents.text ? &load->snapshot->arena : &load->arena, folder->name, key);
    stg_assignment_t assignment = {.source = &source, .key = key, .key_length = strlen(key)};
    if (!value->contents.text) {
        warn_if_near(files, &assignment);
    } else if (!value->error) {
        stg_set_target(&assignment, stg_find_path(load->table, key, assignment.key_length));
        if (assignment.match.name ||
            (stg_match_member_variable(load, &files->spellings, &assignment) &&
             assignment.instance.text))
            stg_assign_contents(files, source.name, assignment, value->contents);
    } else if (value->error != EISDIR) {
        stg_note_unread(files, &value->wanted, value->error);
    } else if (stg_is_secret_key(load, key, assignment.key_length)) {
        /* Docker makes a folder where the source of a mount is missing. */
        stg_report(&load->report,
                   (stg_problem_t){.severity = STG_WARNING,
                                   .code = SETTINGS_CODE_FILE,
                                   .place = stg_place_of_assignment(&assignment)},
                   "this is a folder, so it gives the secret no value");
    }
}

static void read_folder(stg_files_t *files, const stg_wanted_t *folder)
{
    stg_load_t *const load = files->load;
    reading_t reading = {0};
    if (!fetch_one_generation(files, folder, &reading))
        stg_report_unreadable(load, folder, "its files keep changing while they are read", 0);
    stg_note_folder(files, folder, reading.error);
    files->source.file_number++;
    files->source.folder = stg_absolute_path(load, folder->name);
    for (size_t i = 0; i < reading.count && !stg_load_must_stop(load); i++)
        assign_value(files, folder, &reading.files[i]);
    stg_arena_free(&reading.arena);
}

static void read_named_folders(stg_files_t *files, stg_wanted_t wanted)
{
    if (!stg_expand_name(files, &wanted))
        return;
    stg_buffer_t found = {0};
    if (!stg_match_pattern(files, &wanted, &found))
        read_folder(files, &wanted);
    size_t count;
    const stg_wanted_t *const matches = stg_sort_found(files->load, &found, &count);
    for (size_t i = 0; i < count && stg_count_file(files->load, wanted.place); i++)
        read_folder(files, &matches[i]);
    stg_buffer_free(&found);
}

static void read_folders(stg_load_t *load, const stg_source_t *source, stg_input_t *input)
{
    const stg_span_t names = load->table->header.value_folders;
    if (!names.count || stg_are_files_suppressed(load))
        return;
    stg_files_t files = stg_start_files(load, source, input);
    for (size_t i = 0; i < names.count; i++)
        read_named_folders(&files, stg_wanted_by_schema(stg_word(load->table, names, i)));
}

const stg_source_reader_t stg_value_folders_reader = {
    .source = {.rank = STG_RANK_VALUE_FOLDER,
               .layer = SETTINGS_LAYER_FILE,
               .lifetime = STG_UNTIL_RELOAD,
               .repeats = STG_REPEATS_WARN,
               .is_shared = true,
               .skips_empty = true,
               .prefers_current_name = true},
    .read = read_folders,
};
