/* Notices a file that a reload finds in the middle of a save. */
#include "sources/config_file.h"

#include "common/text.h"
#include "support/file.h"

#include <string.h>

/* Returns what the previous snapshot knows of the file, or NULL if the file gave it nothing. */
static const stg_file_record_t *find_earlier(stg_load_t *load, const char *path)
{
    const settings_snapshot_t *const previous = load->previous;
    stg_map_t *const files = &load->earlier_files;
    for (size_t i = files->count ? previous->file_count : 0; i < previous->file_count; i++) {
        const stg_file_record_t *const record = &previous->files[i];
        /* The first file goes in whatever it gave, so that the map is filled only once. */
        if (record->gave_value || !files->count)
            stg_map_put(files, &load->arena, record->file.path, strlen(record->file.path), record);
    }
    const stg_file_record_t *const record = stg_map_get(files, path, strlen(path));
    return record && record->gave_value ? record : NULL;
}

static void report(stg_load_t *load, const char *name, stg_severity_t severity, const char *text)
{
    stg_report(&load->report,
               (stg_problem_t){.severity = severity,
                               .code = SETTINGS_CODE_UNFINISHED_FILE,
                               .place = {.layer = SETTINGS_LAYER_FILE, .name = name}},
               "%s", text);
}

void stg_check_for_unfinished_save(stg_load_t *load, const stg_file_record_t *now,
                                   const char *contents)
{
    const char *const start = stg_skip_space(stg_skip_byte_order_marks(contents));
    const bool is_blank = start == contents + now->length;
    const bool may_be_cut = !now->is_json && !now->ends_line;
    const stg_file_record_t *const earlier =
        is_blank || may_be_cut ? find_earlier(load, now->file.path) : NULL;
    if (!earlier)
        return;
    /* Empty text is a valid file, which someone may want. Empty JSON is not. */
    if (is_blank && earlier->is_json)
        report(load, now->file.name, STG_ERROR,
               "the JSON file has become empty, perhaps in the middle of a save; to drop its "
               "settings, write {}");
    else if (is_blank)
        report(load, now->file.name, STG_WARNING,
               "the file has become empty, so its settings no longer apply; if it was being saved, "
               "reload again");
    else if (!earlier->is_json && earlier->ends_line && now->length + 1 < earlier->length)
        report(load, now->file.name, STG_WARNING,
               "the file has become shorter and ends in the middle of a line; if it was being "
               "saved, reload again");
}

void stg_check_for_vanished_file(stg_load_t *load, const settings_file_t *file)
{
    if (find_earlier(load, file->path))
        report(load, file->name, STG_WARNING,
               "the file is gone, so its settings no longer apply; if it was being saved, reload "
               "again");
}
