/* The files of `standard_files`: the system's by the UAPI Configuration Files Specification, and
 * the user's by the XDG Base Directory Specification. */
#include "sources/config_file.h"

#include "common/text.h"
#include "support/file.h"

#include <stdlib.h>
#include <string.h>

enum { SYSTEM_TREES = 4 };

/* A copy of a file in one of several trees. */
typedef struct copy {
    stg_wanted_t wanted;
    size_t tree; /* a higher one masks a lower one */
} copy_t;

static bool ends_with(const char *name, const char *suffix)
{
    const size_t length = strlen(name);
    return length > strlen(suffix) && strcmp(name + length - strlen(suffix), suffix) == 0;
}

/* A drop-in ends in .conf, or as its main file does. */
static bool is_drop_in(const char *name, const void *main_file)
{
    const char *const suffix = strrchr(stg_base_name(main_file), '.');
    return *name != '.' && (ends_with(name, ".conf") || (suffix && ends_with(name, suffix)));
}

/* A file that can't be read masks the lower ones too, so that its error is reported. */
static bool can_mask(stg_files_t *files, const stg_wanted_t *wanted, int *error)
{
    struct stat status;
    *error = stg_stat(files, wanted, &status);
    return *error ? !stg_is_absent(files, wanted, *error)
                  : !S_ISDIR(status.st_mode) || wanted->finding == STG_EXPECTED;
}

static void note_masked(stg_files_t *files, const stg_wanted_t *wanted, const stg_wanted_t *highest)
{
    stg_add_file_record(files->load, stg_record_of(files, wanted->name, SETTINGS_FILE_MASKED));
    if (stg_has_stand_in(files, wanted))
        files->input->stand_in->was_masked = true;
    else if (stg_has_stand_in(files, highest))
        files->input->stand_in->masks = wanted->name;
}

/* Reads the highest of the copies that is there. They are given from the lowest up. */
static void read_highest(stg_files_t *files, const copy_t *copies, size_t count)
{
    if (count == 1) {
        stg_read_file(files, &copies->wanted);
        return;
    }
    int errors[SYSTEM_TREES];
    bool is_there[SYSTEM_TREES];
    size_t highest = count;
    for (size_t i = 0; i < count; i++) {
        is_there[i] = can_mask(files, &copies[i].wanted, &errors[i]);
        highest = is_there[i] ? i : highest;
    }
    for (size_t i = 0; i < count; i++) {
        const stg_wanted_t *const wanted = &copies[i].wanted;
        if (i == highest)
            stg_read_file(files, wanted);
        else if (is_there[i])
            note_masked(files, wanted, &copies[highest].wanted);
        else if (errors[i])
            stg_note_unread(files, wanted, errors[i]);
    }
}

static int by_name_and_tree(const void *left, const void *right)
{
    const copy_t *const a = left;
    const copy_t *const b = right;
    const int order = strcmp(stg_base_name(a->wanted.name), stg_base_name(b->wanted.name));
    return order ? order : (a->tree > b->tree) - (a->tree < b->tree);
}

static void read_drop_ins(stg_files_t *files, copy_t *copies, size_t count)
{
    qsort(copies, count, sizeof *copies, by_name_and_tree);
    for (size_t first = 0, end = 0; first < count && !stg_load_must_stop(files->load);
         first = end) {
        const char *const name = stg_base_name(copies[first].wanted.name);
        while (end < count && strcmp(stg_base_name(copies[end].wanted.name), name) == 0)
            end++;
        /* A folder that changes while it is listed may give a name twice. */
        const size_t start = end - first > SYSTEM_TREES ? end - SYSTEM_TREES : first;
        read_highest(files, copies + start, end - start);
    }
}

static void list_drop_ins(stg_files_t *files, const copy_t *main_file, bool is_folder,
                          stg_buffer_t *copies)
{
    stg_wanted_t folder = main_file->wanted;
    char *const name = stg_arena_alloc(&files->load->arena, strlen(folder.name) + sizeof ".d");
    if (!name)
        return;
    stpcpy(stpcpy(name, folder.name), is_folder ? "" : ".d");
    folder.name = name;
    stg_buffer_t found = {0};
    stg_note_folder(files, &folder,
                    stg_scan_folder(files, &folder, is_drop_in,
                                    is_folder ? "" : main_file->wanted.name, &found));
    const stg_wanted_t *const items = (const void *)found.data;
    for (size_t i = 0; i < found.length / sizeof *items; i++)
        stg_buffer_add(copies, &(copy_t){.wanted = items[i], .tree = main_file->tree},
                       sizeof(copy_t));
    stg_buffer_free(&found);
}

/* Reads the one main file of the trees, and then the drop-ins of them all. A schema whose name ends
 * in .d has drop-ins alone. */
static void read_trees(stg_files_t *files, const char *const *trees, size_t count, bool takes_root)
{
    stg_load_t *const load = files->load;
    const char *const name = stg_text(load->table, load->table->header.standard_files);
    const char *const root = takes_root ? files->input->root : NULL;
    copy_t mains[SYSTEM_TREES];
    for (size_t i = 0; i < count; i++) {
        const char *const tree = root ? stg_join_path(&load->arena, root, trees[i] + 1) : trees[i];
        mains[i] = (copy_t){.wanted = stg_wanted_by_schema(stg_join_path(&load->arena, tree, name)),
                            .tree = i};
        mains[i].wanted.finding = STG_EXPECTED;
        mains[i].wanted.is_rooted = root != NULL;
        mains[i].wanted.is_standard = true;
        mains[i].wanted.is_administrators = strcmp(trees[i], "/etc") == 0;
    }
    if (stg_load_must_stop(load))
        return;
    const bool is_folder = ends_with(name, ".d");
    if (!is_folder)
        read_highest(files, mains, count);
    stg_buffer_t copies = {0};
    for (size_t i = 0; i < count; i++)
        list_drop_ins(files, &mains[i], is_folder, &copies);
    load->arena.failed |= copies.failed;
    if (copies.length && !stg_load_must_stop(load))
        read_drop_ins(files, (void *)copies.data, copies.length / sizeof(copy_t));
    stg_buffer_free(&copies);
}

void stg_read_standard_system_files(stg_files_t *files)
{
    static const char *const trees[SYSTEM_TREES] = {"/usr/lib", "/usr/local/lib", "/run", "/etc"};
    if (files->load->table->header.standard_files)
        read_trees(files, trees, SYSTEM_TREES, true);
}

/* Adds an absolute folder to those that are known, unless it is there already. To read one twice
 * would double what its files add to lists. */
static void add_folder(stg_load_t *load, stg_map_t *folders, const char *name, size_t length)
{
    while (length > 1 && name[length - 1] == '/')
        length--;
    const char *const copy = *name == '/' ? stg_arena_text(&load->arena, name, length) : NULL;
    if (copy && !stg_map_get(folders, copy, length))
        stg_map_put(folders, &load->arena, copy, length, copy);
}

static const char *find_config_home(stg_load_t *load)
{
    const char *const named = secure_getenv("XDG_CONFIG_HOME");
    if (named && *named == '/')
        return named;
    const char *const home = secure_getenv("HOME");
    return home ? stg_join_path(&load->arena, home, ".config") : "";
}

void stg_read_standard_user_files(stg_files_t *files)
{
    stg_load_t *const load = files->load;
    if (!load->table->header.standard_files)
        return;
    stg_map_t folders = {0}; /* the most important comes first */
    const char *const home = find_config_home(load);
    add_folder(load, &folders, home, strlen(home));
    const char *const list = secure_getenv("XDG_CONFIG_DIRS");
    for (const char *at = list; at && *(at += strspn(at, ":")); at += strcspn(at, ":"))
        add_folder(load, &folders, at, strcspn(at, ":"));
    if (!list || !*list)
        read_trees(files, &(const char *){"/etc/xdg"}, 1, true);
    for (size_t i = folders.count; i-- > 0;)
        read_trees(files, &(const char *){stg_map_key_at(&folders, i)}, 1, false);
}
