/* JSON config files: flat, nested, or in the profiler's layout. */
#include "sources/file.h"
#include "sources/json_document.h"
#include "sources/keys.h"

#include "common/text.h"
#include "support/quotes.h"
#include "types/list.h"

#include <string.h>

typedef struct reader {
    stg_file_t *file;
    stg_load_t *load;
    stg_document_t document;
    stg_buffer_t section; /* the keys of the objects around, joined */
    stg_buffer_t text;
} reader_t;

static bool is_named(const stg_json_value_t *member, const char *name)
{
    return stg_is_spelt(member->key, member->key_length, name);
}

/* Returns false for a value that is no string, number or boolean. */
static bool put_scalar(reader_t *reader, const stg_json_value_t *value, stg_storage_t storage)
{
    if (json_is_string(value->json)) {
        if (storage == STG_STORAGE_LIST)
            stg_put_quoted(&reader->text, json_string_value(value->json));
        else
            stg_buffer_puts(&reader->text, json_string_value(value->json));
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
    return json_is_number(value->json) || json_is_boolean(value->json);
}

static bool put_items(reader_t *reader, const stg_json_value_t *array, stg_setting_t setting)
{
    const stg_storage_t storage = stg_storage(setting);
    if (storage != STG_STORAGE_LIST && storage != STG_STORAGE_RANGES)
        return false;
    if (storage == STG_STORAGE_RANGES && !json_array_size(array->json))
        stg_buffer_puts(&reader->text, "none");
    for (stg_json_value_t item = {0}; stg_document_next(&reader->document, array, &item);) {
        if (item.index)
            stg_buffer_putc(&reader->text, *stg_separators(setting));
        const bool bare = storage == STG_STORAGE_LIST && !json_is_string(item.json);
        stg_buffer_add(&reader->text, "\"", bare);
        if (!put_scalar(reader, &item, storage))
            return false;
        stg_buffer_add(&reader->text, "\"", bare);
    }
    /* Alone, "" would be no item at all. */
    if (strcmp(stg_buffer_text(&reader->text), "\"\"") == 0)
        stg_buffer_putc(&reader->text, *stg_separators(setting));
    return true;
}

static void assign(reader_t *reader, stg_assignment_t *assignment, const stg_json_value_t *value)
{
    stg_load_t *const load = reader->load;
    const settings_id_t id = stg_name_id(assignment->match.name);
    if (id < 0) {
        stg_accept_key(load, assignment);
        return;
    }
    if (!value->json || json_is_null(value->json))
        return;
    const stg_setting_t setting = stg_setting(load->table, id);
    if (json_is_string(value->json)) {
        assignment->text = json_string_value(value->json);
        stg_file_assign(reader->file, assignment);
        return;
    }
    stg_buffer_cut(&reader->text, 0);
    if (json_is_array(value->json) ? put_items(reader, value, setting)
                                   : put_scalar(reader, value, stg_storage(setting))) {
        assignment->text = stg_buffer_text(&reader->text);
        stg_file_assign(reader->file, assignment);
        return;
    }
    stg_buffer_t *const text = stg_object(load, assignment, STG_ERROR, SETTINGS_CODE_BAD_VALUE);
    if (text)
        stg_buffer_printf(text, "this JSON %s is not %s",
                          !json_is_array(value->json) ? "object"
                          : reader->text.length
                              ? "array, which holds more than strings and numbers,"
                              : "array",
                          stg_type_of(setting)->accepts);
}

static stg_assignment_t assignment_of(const reader_t *reader, const stg_json_value_t *member)
{
    return (stg_assignment_t){.source = &reader->file->source,
                              .key = member->key,
                              .key_length = member->key_length,
                              .line = member->node->line};
}

static bool has_repeats(reader_t *reader, const stg_json_value_t *object)
{
    const stg_json_node_t *const nodes = (const void *)reader->document.outline.nodes.data;
    size_t count = 0;
    for (const stg_json_node_t *node = object->node + 1; node < &nodes[object->node->next];
         node = &nodes[node->next])
        count++;
    return count != json_object_size(object->json);
}

typedef struct members {
    const stg_json_value_t *object;
    stg_map_t last; /* if any key repeats: each key's last node, whose value jansson kept */
} members_t;

/* Reports the repeated keys, where the file may have none. */
static members_t members_of(reader_t *reader, const stg_json_value_t *object)
{
    members_t members = {object, {0}};
    if (!has_repeats(reader, object))
        return members;
    for (stg_json_value_t member = {0}; stg_document_next(&reader->document, object, &member);) {
        const stg_json_node_t *const earlier =
            stg_map_get(&members.last, member.key, member.key_length);
        if (earlier && reader->file->source.repeats == STG_REPEATS_FAIL)
            stg_report_error(
                &reader->load->report, SETTINGS_CODE_REPEATED_KEY,
                (stg_place_t){SETTINGS_LAYER_FILE, reader->file->source.file, member.node->line},
                "%s was already set on line %u; keep one of the two",
                stg_excerpt(member.key, member.key_length).text, (unsigned)earlier->line);
        stg_map_put(&members.last, &reader->document.arena, member.key, member.key_length,
                    member.node);
    }
    return members;
}

static bool next_member(reader_t *reader, const members_t *members, stg_json_value_t *member)
{
    while (!stg_load_is_over(reader->load) && !reader->document.arena.failed &&
           stg_document_next(&reader->document, members->object, member))
        if (!members->last.count ||
            stg_map_get(&members->last, member->key, member->key_length) == member->node)
            return true;
    return false;
}

/* A value that fell back does so again, so that it follows a setting that is changed since. */
static stg_json_value_t recorded_value(reader_t *reader, const stg_json_value_t *entry)
{
    if (!json_is_object(entry->json))
        return *entry;
    const stg_json_value_t own = stg_document_member(&reader->document, entry, "before_fallback");
    return own.json ? own : stg_document_member(&reader->document, entry, "value");
}

/* The layout is a record of a run: it holds facts, the files that were read, and settings of
 * other versions. Of those, only a near miss is worth a warning. */
static void read_recorded(reader_t *reader, const stg_json_value_t *entry)
{
    stg_load_t *const load = reader->load;
    stg_assignment_t assignment = assignment_of(reader, entry);
    assignment.match = stg_match_key(load->table, entry->key, entry->key_length);
    const settings_id_t id = stg_name_id(assignment.match.name);
    if (!assignment.match.name) {
        if (is_named(entry, "command_line") || is_named(entry, "environment") ||
            is_named(entry, "cereal_class_version"))
            return;
        const bool near = !stg_report_is_full(&load->report, STG_NOTE) &&
                          !stg_report_is_full(&load->report, STG_WARNING) &&
                          stg_nearest_setting(load->table, entry->key, entry->key_length) >= 0;
        stg_report_unknown(load, &assignment, "", near ? STG_WARNING : STG_NOTE);
    } else if (id < 0 || (id != reader->file->files->config_file &&
                          !stg_has_flag(stg_setting(load->table, id), SETTINGS_FLAG_READONLY))) {
        const stg_json_value_t value = recorded_value(reader, entry);
        assign(reader, &assignment, &value);
    }
}

/* Returns false if the member is no root of the layout. */
static bool read_layout(reader_t *reader, const stg_json_value_t *root)
{
    const settings_table_t *const table = reader->load->table;
    stg_document_t *const document = &reader->document;
    bool is_root = false;
    for (size_t i = 0; i < table->json_roots.count; i++)
        is_root |= is_named(root, stg_word(table, table->json_roots, i));
    if (!is_root)
        return false;
    stg_json_value_t settings = stg_document_member(document, root, "settings");
    if (!settings.json) {
        const stg_json_value_t metadata = stg_document_member(document, root, "metadata");
        settings = stg_document_member(document, &metadata, "settings");
    }
    if (!json_is_object(settings.json))
        return false;
    reader->file->source.repeats = STG_REPEATS_PASS;
    const members_t entries = members_of(reader, &settings);
    for (stg_json_value_t entry = {0}; next_member(reader, &entries, &entry);)
        read_recorded(reader, &entry);
    reader->file->source.repeats = STG_REPEATS_FAIL;
    return true;
}

static void read_object(reader_t *reader, const stg_json_value_t *object);

static void read_nested(reader_t *reader, const stg_json_value_t *member)
{
    const size_t outer = reader->section.length;
    stg_buffer_add(&reader->section, "_", outer > 0);
    stg_buffer_add(&reader->section, member->key, member->key_length);
    read_object(reader, member);
    stg_buffer_cut(&reader->section, outer);
}

/* Where a key could be joined to its section or stand alone, JSON's nesting means the first. */
static void read_leaf(reader_t *reader, const stg_json_value_t *member)
{
    const settings_table_t *const table = reader->load->table;
    const char *const section = stg_buffer_text(&reader->section);
    const char *const name = stg_text(table, table->name);
    const size_t lead = strlen(name);
    stg_assignment_t assignment = assignment_of(reader, member);
    assignment.match = stg_look_up(table, section, member->key, member->key_length).match;
    if (!assignment.match.name && reader->section.length > lead && section[lead] == '_' &&
        stg_folds_alike(section, name, lead))
        assignment.match =
            stg_look_up(table, section + lead + 1, member->key, member->key_length).match;
    if (assignment.match.name)
        assign(reader, &assignment, member);
    else
        stg_report_unknown(reader->load, &assignment, section, STG_ERROR_IF_STRICT);
}

static void read_member(reader_t *reader, const stg_json_value_t *member, bool is_outermost)
{
    if (!member->json ||
        (is_outermost && (is_named(member, "$schema") || read_layout(reader, member))))
        return;
    if (json_is_object(member->json) && json_object_size(member->json))
        read_nested(reader, member);
    else if (!json_is_object(member->json) ||
             stg_match_key(reader->load->table, member->key, member->key_length).name)
        read_leaf(reader, member);
}

static void read_object(reader_t *reader, const stg_json_value_t *object)
{
    const members_t members = members_of(reader, object);
    for (stg_json_value_t member = {0}; next_member(reader, &members, &member);)
        read_member(reader, &member, !object->key);
}

void stg_read_json(stg_file_t *file, const char *text)
{
    reader_t reader = {.file = file, .load = file->files->load};
    stg_report_t *const report = &reader.load->report;
    file->source.repeats = STG_REPEATS_FAIL;
    const stg_json_value_t root =
        stg_document_open(&reader.document, text, file->source.file, report);
    if (json_is_array(root.json))
        stg_report_error(report, SETTINGS_CODE_SYNTAX,
                         (stg_place_t){SETTINGS_LAYER_FILE, file->source.file, root.node->line},
                         "a JSON file holds one object; remove the [ ] around it");
    else if (root.json)
        read_object(&reader, &root);
    stg_document_close(&reader.document, report);
    report->out_of_memory |= reader.section.failed || reader.text.failed;
    stg_buffer_free(&reader.section);
    stg_buffer_free(&reader.text);
}
