/* Turns a JSON value into the text that its setting reads. */
#include "sources/json_reader.h"

#include "support/quotes.h"
#include "types/list.h"

#include <string.h>

/* Returns false for a value that is no string, number or boolean. */
static bool put_scalar(stg_json_reader_t *reader, const stg_json_value_t *value,
                       stg_storage_t storage)
{
    if (value->kind == STG_JSON_STRING) {
        if (storage == STG_STORAGE_LIST)
            stg_put_quoted(&reader->text, stg_document_string(&reader->document, value));
        else
            stg_buffer_puts(&reader->text, stg_document_string(&reader->document, value));
        return true;
    }
    size_t length;
    const char *const text = stg_document_spelling(&reader->document, value, &length);
    /* Typed by a person, 4.000 may mean four thousand; in JSON it can't. */
    const char *const point = memchr(text, '.', length);
    if (point && storage != STG_STORAGE_STRING && storage != STG_STORAGE_LIST &&
        storage != STG_STORAGE_CHOICE && point + 1 + strspn(point + 1, "0") == text + length)
        length = (size_t)(point - text);
    stg_buffer_add(&reader->text, text, length);
    return value->kind == STG_JSON_BARE;
}

static bool put_items(stg_json_reader_t *reader, const stg_json_value_t *array,
                      stg_setting_t setting)
{
    const stg_storage_t storage = stg_storage(setting);
    const bool is_list = storage == STG_STORAGE_LIST || storage == STG_STORAGE_ARRAY;
    if (!is_list && storage != STG_STORAGE_RANGES)
        return false;
    if (storage == STG_STORAGE_RANGES && !stg_document_has_members(&reader->document, array))
        stg_buffer_puts(&reader->text, "none");
    for (stg_json_value_t item = {0}; stg_document_next(&reader->document, array, &item);) {
        if (item.index)
            stg_buffer_putc(&reader->text, *stg_separators(setting));
        const bool bare = is_list && item.kind != STG_JSON_STRING;
        stg_buffer_add(&reader->text, "\"", bare);
        const bool is_typed = bare && storage == STG_STORAGE_ARRAY;
        if (!put_scalar(reader, &item,
                        is_typed  ? stg_storage(stg_items_of(setting))
                        : is_list ? STG_STORAGE_LIST
                                  : storage))
            return false;
        stg_buffer_add(&reader->text, "\"", bare);
    }
    /* Alone, "" would be no item at all. */
    if (strcmp(stg_buffer_text(&reader->text), "\"\"") == 0)
        stg_buffer_putc(&reader->text, *stg_separators(setting));
    return true;
}

static const char *find_decoded_path(stg_document_t *document, const stg_json_value_t *value)
{
    return value->kind == STG_JSON_STRING
               ? stg_find_decoded_path(stg_document_string(document, value))
               : NULL;
}

static void warn_of_decoded_path(stg_json_reader_t *reader, const stg_assignment_t *assignment,
                                 const stg_json_value_t *value)
{
    stg_document_t *const document = &reader->document;
    const char *warning = find_decoded_path(document, value);
    for (stg_json_value_t item = {0};
         !warning && value->kind == STG_JSON_ARRAY && stg_document_next(document, value, &item);)
        warning = find_decoded_path(document, &item);
    if (warning)
        stg_report_key(reader->load, assignment, STG_WARNING, SETTINGS_CODE_AMBIGUOUS, "%s",
                       warning);
}

static void assign_entries(stg_json_reader_t *reader, const stg_assignment_t *map,
                           const stg_json_value_t *object)
{
    stg_report_t *const report = &reader->load->report;
    const stg_secrecy_t outer_secrecy = report->secrecy;
    if (stg_is_secret(stg_value_setting(reader->load->table, map)))
        report->secrecy = STG_SECRET;
    const stg_json_members_t members = stg_json_members_of(reader, object);
    report->secrecy = outer_secrecy;
    const size_t outer = stg_json_enter(
        reader, object, (stg_path_t){.match = map->match, .instance = map->instance});
    for (stg_json_value_t member = {0}; stg_json_next_member(reader, &members, &member);) {
        stg_assignment_t assignment = *map;
        assignment.entry = (stg_slice_t){.text = member.key, .length = member.key_length};
        assignment.line = member.node->line;
        stg_json_assign(reader, &assignment, &member);
    }
    stg_json_leave(reader, outer);
}

void stg_json_assign(stg_json_reader_t *reader, stg_assignment_t *assignment,
                     const stg_json_value_t *value)
{
    stg_load_t *const load = reader->load;
    const settings_id_t id = stg_name_id(assignment->match.name);
    if (reader->file->mentions)
        stg_json_mention(reader, assignment, value);
    if (id < 0) {
        stg_accept_key(load, assignment);
        return;
    }
    if (value->kind == STG_JSON_NONE || value->kind == STG_JSON_NULL)
        return;
    const stg_setting_t setting = stg_value_setting(load->table, assignment);
    if (stg_storage(setting) == STG_STORAGE_MAP && value->kind == STG_JSON_OBJECT) {
        assign_entries(reader, assignment, value);
        return;
    }
    warn_of_decoded_path(reader, assignment, value);
    /* Only a list or a map that is given as one string is split, and so can be misread. */
    assignment->is_exact = value->kind != STG_JSON_STRING || !stg_is_split(setting);
    if (value->kind == STG_JSON_STRING) {
        assignment->text = stg_document_string(&reader->document, value);
        stg_file_assign(reader->file, assignment);
        return;
    }
    stg_buffer_cut(&reader->text, 0);
    if (value->kind == STG_JSON_ARRAY ? put_items(reader, value, setting)
                                      : put_scalar(reader, value, stg_storage(setting))) {
        assignment->text = stg_buffer_text(&reader->text);
        stg_file_assign(reader->file, assignment);
        return;
    }
    stg_buffer_t *const text =
        stg_open_key_problem(load, assignment, STG_ERROR, SETTINGS_CODE_BAD_VALUE);
    if (text)
        stg_buffer_printf(text, "this JSON %s is not %s",
                          value->kind != STG_JSON_ARRAY ? "object"
                          : reader->text.length
                              ? "array, which holds more than strings and numbers,"
                              : "array",
                          stg_type_of(setting)->accepts);
}
