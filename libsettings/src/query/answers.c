/* Turns the action that was asked for into text. */
#include "query/query.h"

#include "common/text.h"
#include "support/excerpt.h"
#include "types/map.h"
#include "writers/formats.h"

#include <stdlib.h>
#include <string.h>

/* Returns the entry that the user has named, or NULL, with an error. */
static const settings_entry_t *find_entry(stg_query_t *query, stg_setting_t setting,
                                          settings_map_t map)
{
    const settings_entry_t *const entry = stg_find_entry(map, query->entry);
    if (!entry)
        stg_query_report(query, STG_EXIT_FAILED, "%s has no entry \"%s\"",
                         stg_path_of(&query->writer, setting),
                         stg_excerpt(query->entry.text, query->entry.length).text);
    return entry;
}

static bool explain(stg_query_t *query, settings_id_t id)
{
    stg_writer_t *const writer = &query->writer;
    if (!query->entry.text) {
        stg_write_explanation(writer, id);
        return true;
    }
    const stg_setting_t setting = stg_setting_in(writer->snapshot, id);
    const settings_entry_t *const entry =
        find_entry(query, setting, stg_snapshot_value(writer->snapshot, id).as_map);
    if (entry)
        stg_explain_entry(writer, setting, entry);
    return entry != NULL;
}

static bool put_value_alone(stg_query_t *query, settings_id_t id)
{
    stg_writer_t *const writer = &query->writer;
    stg_setting_t setting = stg_setting_in(writer->snapshot, id);
    settings_value_t value = stg_expanded_value(writer, setting, stg_value_of(writer, setting));
    if (query->entry.text) {
        const settings_entry_t *const entry = find_entry(query, setting, value.as_map);
        if (!entry)
            return false;
        value = entry->value;
        setting = stg_items_of(setting);
    }
    stg_print_value(&writer->scratch, setting, &value);
    (writer->style.on_terminal ? stg_put_plain : stg_put_raw)(writer, stg_take_scratch(writer));
    stg_put_raw(writer, "\n");
    return true;
}

static int by_text(const void *left, const void *right)
{
    return strcmp(*(const char *const *)left, *(const char *const *)right);
}

static void list_categories(stg_writer_t *writer)
{
    size_t count = 0;
    for (size_t i = 0; i < writer->count; i++)
        count += stg_chosen(writer, i).record->categories.count;
    const char **const names = stg_arena_zeroed(&writer->arena, count, sizeof *names);
    if (!names)
        return;
    for (size_t i = 0, found = 0; i < writer->count; i++) {
        const stg_span_t categories = stg_chosen(writer, i).record->categories;
        for (size_t j = 0; j < categories.count; j++)
            names[found++] = stg_word(writer->table, categories, j);
    }
    qsort(names, count, sizeof *names, by_text);
    for (size_t i = 0; i < count; i++)
        if (!i || strcmp(names[i - 1], names[i]) != 0)
            stg_put(writer, "%s\n", names[i]);
}

/* A folder that is there shows through its files, so only a missing one has a line. */
static void list_files(stg_writer_t *writer)
{
    static const char *const states[] = {[SETTINGS_FILE_READ] = "read     ",
                                         [SETTINGS_FILE_MISSING] = "missing  ",
                                         [SETTINGS_FILE_MASKED] = "masked   ",
                                         [SETTINGS_FILE_REPEATED] = "repeated "};
    const settings_file_t *file;
    for (size_t i = 0; (file = settings_file_at(writer->snapshot, i)); i++)
        if (!file->is_folder || file->state == SETTINGS_FILE_MISSING)
            stg_put(writer, "%s%s%s\n", states[file->state], file->name,
                    file->is_folder && *stg_base_name(file->name) ? "/" : "");
}

static bool write_format(stg_query_t *query)
{
    static const settings_format_t formats[STG_FLAG_COUNT] = {
        [STG_FLAG_SETTINGS] = SETTINGS_FORMAT_TABLE,
        [STG_FLAG_CSV] = SETTINGS_FORMAT_CSV,
        [STG_FLAG_JSON] = SETTINGS_FORMAT_JSON,
        [STG_FLAG_MARKDOWN] = SETTINGS_FORMAT_MARKDOWN,
        [STG_FLAG_JSON_SCHEMA] = SETTINGS_FORMAT_JSON_SCHEMA,
        [STG_FLAG_MAN] = SETTINGS_FORMAT_MAN,
        [STG_FLAG_HELP] = SETTINGS_FORMAT_HELP,
    };
    settings_format_t format = formats[query->request.action];
    if (query->request.action == STG_FLAG_COMPLETION) {
        const char *const shell = query->request.last[STG_FLAG_COMPLETION];
        if (strcmp(shell, "bash") == 0)
            format = SETTINGS_FORMAT_BASH;
        else if (strcmp(shell, "zsh") == 0)
            format = SETTINGS_FORMAT_ZSH;
        else if (strcmp(shell, "fish") == 0)
            format = SETTINGS_FORMAT_FISH;
        else
            return stg_query_report(query, STG_EXIT_USAGE,
                                    "the shell is bash, zsh or fish, not \"%s\"", shell);
    }
    stg_write(&query->writer, format);
    return true;
}

bool stg_answer(stg_query_t *query, settings_id_t subject)
{
    stg_writer_t *const writer = &query->writer;
    switch (query->request.action) {
    case STG_FLAG_CHECK:
        return false;
    case STG_FLAG_GENERATE:
        stg_generate(query);
        return false;
    case STG_FLAG_DIFF:
        return stg_diff(query);
    case STG_FLAG_COMPARE_SCHEMA:
        return stg_compare_schema(query);
    case STG_FLAG_EDIT:
    case STG_FLAG_UPGRADE:
        return stg_query_edit(query);
    case STG_FLAG_GET:
        return put_value_alone(query, subject);
    case STG_FLAG_EXPLAIN:
        return explain(query, subject);
    case STG_FLAG_LIST_INSTANCES:
        for (size_t i = 0; i < settings_instance_count(writer->snapshot, subject); i++)
            stg_put(writer, "%s\n", settings_instance_name(writer->snapshot, subject, i));
        return true;
    case STG_FLAG_LIST_FILES:
        list_files(writer);
        return true;
    case STG_FLAG_LIST_CATEGORIES:
        list_categories(writer);
        return true;
    case STG_FLAG_LIST_SETTINGS:
        for (size_t i = 0; i < writer->count; i++)
            stg_put(writer, "%s\n", stg_path_of(writer, stg_chosen(writer, i)));
        return true;
    case STG_FLAG_LIST_KEYS:
        stg_list_placeholders(query);
        return true;
    default:
        return write_format(query);
    }
}
