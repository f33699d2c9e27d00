/* Notices a file that a reload finds in the middle of a save. */
#include "sources/config_file.h"

#include "common/text.h"
#include "support/file.h"

#include <string.h>

/* Returns what the previous snapshot knows of the file, or NULL if the file gave it nothing. */
static const stg_file_record_t *find_earlier(const stg_load_t *load, const char *name)
{
    const char *const old_folder = load->previous->folder;
    const char *const folder = load->snapshot->folder;
    if (*name != '/' && old_folder && folder && strcmp(old_folder, folder) != 0)
        return NULL;
    const stg_file_record_t *record = load->previous->files;
    while (record && !(record->gave_value && strcmp(record->name, name) == 0))
        record = record->next;
    return record;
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
        is_blank || may_be_cut ? find_earlier(load, now->name) : NULL;
    if (!earlier)
        return;
    /* Empty text is a valid file, which someone may want. Empty JSON is not. */
    if (is_blank && earlier->is_json)
        report(load, now->name, STG_ERROR,
               "the JSON file has become empty, perhaps in the middle of a save; to drop its "
               "settings, write {}");
    else if (is_blank)
        report(load, now->name, STG_WARNING,
               "the file has become empty, so its settings no longer apply; if it was being saved, "
               "reload again");
    else if (!earlier->is_json && earlier->ends_line && now->length + 1 < earlier->length)
        report(load, now->name, STG_WARNING,
               "the file has become shorter and ends in the middle of a line; if it was being "
               "saved, reload again");
}

void stg_check_for_vanished_file(stg_load_t *load, const char *name)
{
    if (find_earlier(load, name))
        report(load, name, STG_WARNING,
               "the file is gone, so its settings no longer apply; if it was being saved, reload "
               "again");
}
