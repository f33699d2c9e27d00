/* Lists folders, and reads those that stand where a config file is named. */
#include "sources/config_file.h"

#include "common/text.h"
#include "support/file.h"

#include <dirent.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>

/* Each of the suffixes has a space after it. */
static bool has_suffix(const char *name, const char *suffixes)
{
    const char *const dot = strrchr(name, '.');
    if (!dot)
        return false;
    for (const char *at = suffixes; (at = strstr(at, dot)); at++)
        if (at[strlen(dot)] == ' ')
            return true;
    return false;
}

bool stg_is_backup(const char *name)
{
    static const char suffixes[] =
        ".bak .old .new .orig .rej .save .swp .tmp .rpmnew .rpmsave .rpmorig .dpkg-old .dpkg-new "
        ".dpkg-tmp .dpkg-dist .dpkg-bak .dpkg-backup .dpkg-remove .ucf-new .ucf-old .ucf-dist "
        ".pacnew .pacsave .pacorig .apk-new ";
    const char last = name[strlen(name) - 1];
    return last == '~' || (*name == '#' && last == '#') || has_suffix(name, suffixes);
}

static void offer(stg_files_t *files, const stg_wanted_t *folder, const char *name,
                  stg_finding_t finding, stg_buffer_t *found)
{
    if (strcmp(name, ".") == 0 || strcmp(name, "..") == 0 || stg_is_backup(name))
        return;
    stg_wanted_t wanted = *folder;
    wanted.name = stg_join_path(&files->load->arena, folder->name, name);
    wanted.finding = finding;
    wanted.is_optional = true;
    stg_buffer_add(found, &wanted, sizeof wanted);
}

int stg_scan_folder(stg_files_t *files, const stg_wanted_t *folder, stg_name_filter_fn *keep,
                    const void *data, stg_buffer_t *found)
{
    stg_load_t *const load = files->load;
    const char *const new_name = stg_new_name_in(files, folder);
    if (new_name && keep(new_name, data))
        offer(files, folder, new_name, STG_LISTED_REGULAR, found);
    const char *const path = stg_locate(files, folder);
    DIR *const listing = path ? opendir(path) : NULL;
    if (!listing)
        return found->failed ? ENOMEM : errno;
    int error = 0;
    while (stg_count_name(load, folder->place)) {
        errno = 0;
        const struct dirent *const entry = readdir(listing);
        if (!entry) {
            error = errno;
            break;
        }
        if (keep(entry->d_name, data))
            offer(files, folder, entry->d_name,
                  entry->d_type == DT_REG ? STG_LISTED_REGULAR : STG_LISTED, found);
    }
    closedir(listing);
    return found->failed ? ENOMEM : error;
}

void stg_note_folder(stg_files_t *files, const stg_wanted_t *folder, int error)
{
    stg_file_record_t record = stg_record_of(files, *folder->name ? folder->name : ".",
                                             error ? SETTINGS_FILE_MISSING : SETTINGS_FILE_READ);
    record.file.is_folder = true;
    stg_add_file_record(files->load, record);
    if (error && !stg_is_absent(files, folder, error))
        stg_report_unreadable(files->load, folder, "", error);
}

static int by_name(const void *left, const void *right)
{
    return strcmp(((const stg_wanted_t *)left)->name, ((const stg_wanted_t *)right)->name);
}

stg_wanted_t *stg_sort_found(stg_load_t *load, stg_buffer_t *found, size_t *count)
{
    stg_wanted_t *const items = (void *)found->data;
    load->arena.failed |= found->failed;
    *count = stg_load_must_stop(load) ? 0 : found->length / sizeof *items;
    if (*count)
        qsort(items, *count, sizeof *items, by_name);
    return items;
}

static bool is_visible(const char *name, const void *data)
{
    (void)data;
    return *name != '.';
}

int stg_scan_visible(stg_files_t *files, const stg_wanted_t *folder, stg_buffer_t *found)
{
    return stg_scan_folder(files, folder, is_visible, NULL, found);
}

/* A folder that holds only a README is usual for an include. Given by a user, it is more likely the
 * wrong folder, or a file's name that was left out. */
void stg_read_folder(stg_files_t *files, const stg_wanted_t *folder)
{
    stg_buffer_t found = {0};
    stg_note_folder(files, folder, stg_scan_visible(files, folder, &found));
    size_t count, others = 0;
    const stg_wanted_t *const items = stg_sort_found(files->load, &found, &count);
    for (size_t i = 0; i < count; i++) {
        if (has_suffix(stg_base_name(items[i].name), ".conf .cfg .cnf .ini .json "))
            stg_read_file(files, &items[i]);
        else
            others++;
    }
    if (count && others == count && !folder->is_optional && !folder->includer)
        stg_report_unreadable(files->load, folder,
                              "it is a folder, and none of its files ends in .conf, .cfg, .cnf, "
                              ".ini or .json",
                              0);
    stg_buffer_free(&found);
}
