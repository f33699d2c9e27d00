/* JSON config files: flat, nested, or the record of a run. */
#include "sources/json_reader.h"
#include "sources/sections.h"
#include "sources/unknown.h"

#include "common/text.h"
#include "types/command_line.h"

#include <stdlib.h>
#include <string.h>

static bool is_named(const stg_json_value_t *member, const char *name)
{
    return stg_is_spelt(member->key, member->key_length, name);
}

/* Returns the value that a record's entry holds. For a setting that fell back, that is its value
 * before the fallback, so that it goes on following the other setting. */
static stg_json_value_t recorded_value(stg_json_reader_t *reader, const stg_json_value_t *entry)
{
    if (entry->kind != STG_JSON_OBJECT)
        return *entry;
    const stg_json_value_t own = stg_document_member(&reader->document, entry, "before_fallback");
    return own.kind != STG_JSON_NONE ? own : stg_document_member(&reader->document, entry, "value");
}

static const char *string_in(stg_json_reader_t *reader, const stg_json_value_t *object,
                             const char *key)
{
    const stg_json_value_t member = stg_document_member(&reader->document, object, key);
    return member.kind == STG_JSON_STRING ? stg_document_string(&reader->document, &member) : "";
}

/* Returns where the run got the entry's value. If the entry does not say, that is the record. */
static stg_place_t recorded_place(stg_json_reader_t *reader, const stg_assignment_t *assignment,
                                  const stg_json_value_t *entry)
{
    const stg_json_value_t source = stg_document_member(&reader->document, entry, "source");
    const char *const name = string_in(reader, &source, "layer");
    settings_layer_t layer = SETTINGS_LAYER_DEFAULT;
    while (settings_layer_name(layer) && strcmp(settings_layer_name(layer), name) != 0)
        layer++;
    if (!settings_layer_name(layer))
        return stg_place_of_assignment(assignment);
    if (layer != SETTINGS_LAYER_FILE)
        return (stg_place_t){.layer = layer, .name = ""};
    const stg_json_value_t line = stg_document_member(&reader->document, &source, "line");
    size_t length;
    return (stg_place_t){
        .layer = layer,
        .name =
            stg_arena_string(&reader->load->snapshot->arena, string_in(reader, &source, "file")),
        .line = line.kind == STG_JSON_BARE
                    ? (uint32_t)strtoul(stg_document_spelling(&reader->document, &line, &length),
                                        NULL, 10)
                    : 0};
}

/* Reads one entry of the record of a run. A record also holds what no file may set, the files that
 * were read, and settings of other versions. Those are skipped, and an unknown name gets a warning
 * only if it is near a known one. */
static void read_record_entry(stg_json_reader_t *reader, const stg_json_value_t *entry)
{
    stg_load_t *const load = reader->load;
    stg_assignment_t assignment = stg_json_assignment_of(reader, entry);
    stg_set_target(&assignment, stg_find_path(load->table, entry->key, entry->key_length));
    const settings_id_t id = stg_name_id(assignment.match.name);
    const bool is_shown = reader->file->files->input->shows_records;
    if (!assignment.match.name) {
        const bool near = !stg_report_is_full(&load->report, STG_NOTE) &&
                          !stg_report_is_full(&load->report, STG_WARNING) &&
                          stg_nearest_setting(load->table, entry->key, entry->key_length) >= 0;
        stg_report_unknown(load, &assignment, "", near ? STG_WARNING : STG_NOTE);
    } else if (id < 0 || (id != reader->file->files->config_file &&
                          (is_shown || stg_is_settable_in(stg_setting(load->table, id),
                                                          SETTINGS_LAYER_FILE)))) {
        const stg_json_value_t value = recorded_value(reader, entry);
        const stg_place_t place =
            is_shown ? recorded_place(reader, &assignment, entry) : (stg_place_t){0};
        assignment.recorded = is_shown ? &place : NULL;
        reader->recorded = entry;
        stg_json_assign(reader, &assignment, &value);
        reader->recorded = NULL;
    }
}

stg_json_value_t stg_json_recorded_settings(const stg_table_t *table, stg_document_t *document,
                                            const stg_json_value_t *member)
{
    bool is_root = false;
    for (size_t i = 0; i < table->header.json_roots.count; i++)
        is_root |= is_named(member, stg_word(table, table->header.json_roots, i));
    if (!is_root)
        return (stg_json_value_t){0};
    stg_json_value_t settings = stg_document_member(document, member, "settings");
    if (settings.kind == STG_JSON_NONE) {
        const stg_json_value_t metadata = stg_document_member(document, member, "metadata");
        settings = stg_document_member(document, &metadata, "settings");
    }
    return settings.kind == STG_JSON_OBJECT ? settings : (stg_json_value_t){0};
}

/* Returns false if the member does not hold the record of a run. */
static bool read_record(stg_json_reader_t *reader, const stg_json_value_t *root)
{
    const stg_json_value_t settings =
        stg_json_recorded_settings(reader->load->table, &reader->document, root);
    if (settings.kind == STG_JSON_NONE)
        return false;
    reader->file->source.repeats = STG_REPEATS_LAST_WINS;
    const size_t outer = stg_json_enter(reader, &settings, (stg_path_t){0});
    stg_mention_t *const scope = stg_last_mention(reader->load, reader->file->mentions);
    if (scope)
        scope->is_record = true;
    const stg_json_members_t entries = stg_json_members_of(reader, &settings);
    for (stg_json_value_t entry = {0}; stg_json_next_member(reader, &entries, &entry);)
        read_record_entry(reader, &entry);
    stg_json_leave(reader, outer);
    reader->file->source.repeats = STG_REPEATS_FAIL;
    return true;
}

static void read_object(stg_json_reader_t *reader, const stg_json_value_t *object);

static void read_nested(stg_json_reader_t *reader, const stg_json_value_t *member)
{
    const size_t outer = reader->section.length;
    stg_buffer_add(&reader->section, "_", outer > 0);
    stg_buffer_add(&reader->section, member->key, member->key_length);
    /* A secret that is JSON itself may have been pasted without its quotes. */
    stg_report_t *const report = &reader->load->report;
    const stg_secrecy_t outer_secrecy = report->secrecy;
    if (stg_is_secret_key(reader->load, member->key, member->key_length))
        report->secrecy = STG_SECRET;
    const size_t outer_scope = stg_json_enter(reader, member, (stg_path_t){0});
    read_object(reader, member);
    stg_json_leave(reader, outer_scope);
    report->secrecy = outer_secrecy;
    stg_buffer_cut(&reader->section, outer);
}

static void read_leaf(stg_json_reader_t *reader, stg_assignment_t *assignment,
                      const stg_json_value_t *member, const char *section)
{
    if (assignment->match.name)
        stg_json_assign(reader, assignment, member);
    /* A null is not offered to the program's function, so it may be part of that layout. */
    else if (!reader->translated || member->kind != STG_JSON_NULL)
        stg_report_unknown(reader->load, assignment, section, STG_ERROR_IF_STRICT);
}

static void read_instance(stg_json_reader_t *reader, const stg_group_t *group,
                          const stg_json_value_t *object)
{
    const stg_table_t *const table = reader->load->table;
    stg_node_t *const instance = stg_file_open_instance(
        reader->file, (settings_id_t)group->id,
        (stg_slice_t){.text = object->key, .length = object->key_length}, object->node->line);
    const char *const name = stg_name(stg_group_setting(table, group));
    const size_t outer = stg_json_enter(
        reader, object,
        (stg_path_t){.match.name = stg_find_in_scope(table, STG_SCOPE_GROUPS, name, strlen(name)),
                     .instance = {.text = object->key, .length = object->key_length}});
    const stg_json_members_t members = stg_json_members_of(reader, object);
    for (stg_json_value_t member = {0};
         instance && stg_json_next_member(reader, &members, &member);) {
        stg_assignment_t assignment = stg_json_assignment_of(reader, &member);
        stg_set_instance(&assignment, instance);
        stg_set_target(&assignment,
                       stg_look_up_member(table, group, member.key, member.key_length));
        read_leaf(reader, &assignment, &member, name);
    }
    stg_json_leave(reader, outer);
}

/* Returns the part of the enclosing keys that follows the schema's name, which may be the first. */
static const char *section_within_schema(const stg_json_reader_t *reader)
{
    const stg_table_t *const table = reader->load->table;
    const char *const section = stg_buffer_text(&reader->section);
    const char *const name = stg_text(table, table->header.name);
    const size_t length = strlen(name);
    if (reader->section.length < length || !stg_folds_alike(section, name, length) ||
        (section[length] && section[length] != '_') ||
        stg_find_group(table, section, reader->section.length))
        return section;
    return section + length + (section[length] == '_');
}

static bool has_inner_object(stg_document_t *document, const stg_json_value_t *object)
{
    for (stg_json_value_t member = {0}; stg_document_next(document, object, &member);)
        if (member.kind == STG_JSON_OBJECT)
            return true;
    return false;
}

/* Returns whether the object is an instance, or a mistyped group, and has been dealt with. */
static bool read_in_group(stg_json_reader_t *reader, const stg_json_value_t *object)
{
    const stg_table_t *const table = reader->load->table;
    const char *const section = section_within_schema(reader);
    const stg_group_t *const group = stg_find_group(table, section, strlen(section));
    if (group)
        read_instance(reader, group, object);
    if (group || *section || stg_find_group(table, object->key, object->key_length) ||
        !has_inner_object(&reader->document, object))
        return group != NULL;
    const stg_assignment_t assignment = stg_json_assignment_of(reader, object);
    return stg_refuse_mistyped_group(
        reader->file->files, (stg_slice_t){.text = object->key, .length = object->key_length},
        stg_place_of_assignment(&assignment));
}

/* Reads what stands in the place of a group's or an instance's object. As elsewhere, null sets
 * nothing. Returns false if the value is in no such place. */
static bool read_in_place_of_object(stg_json_reader_t *reader, const stg_json_value_t *member)
{
    const stg_table_t *const table = reader->load->table;
    const char *const section = section_within_schema(reader);
    const stg_group_t *const group = stg_find_group(table, section, strlen(section));
    if (member->kind == STG_JSON_NULL)
        return group || (!*section && stg_find_group(table, member->key, member->key_length));
    if (!group || stg_find_member(table, group, member->key, member->key_length) ||
        stg_is_ignored_under(table, section, member->key, member->key_length))
        return false;
    const stg_assignment_t assignment = stg_json_assignment_of(reader, member);
    stg_report_error(&reader->load->report, SETTINGS_CODE_BAD_VALUE,
                     stg_place_of_assignment(&assignment),
                     "%s \"%s\": an instance is a JSON object of its members",
                     stg_name(stg_group_setting(table, group)),
                     stg_excerpt(member->key, member->key_length).text);
    return true;
}

static void read_member(stg_json_reader_t *reader, const stg_json_value_t *member,
                        bool is_outermost)
{
    const stg_table_t *const table = reader->load->table;
    if (is_outermost && (is_named(member, "$schema") || read_record(reader, member)))
        return;
    const char *const section = stg_buffer_text(&reader->section);
    stg_assignment_t assignment = stg_json_assignment_of(reader, member);
    assignment.match = stg_look_up_json_key(table, section, member->key, member->key_length);
    if (!assignment.match.name)
        stg_set_target(&assignment,
                       stg_look_up_path(table, section, member->key, member->key_length));
    if (member->kind != STG_JSON_OBJECT && !assignment.match.name && table->group_count &&
        read_in_place_of_object(reader, member))
        return;
    const bool is_value =
        member->kind != STG_JSON_OBJECT || stg_names_map(table, assignment.match.name);
    if (!is_value && table->group_count && read_in_group(reader, member))
        return;
    if (!is_value && (stg_document_has_members(&reader->document, member) ||
                      !stg_match_key(table, member->key, member->key_length).name))
        read_nested(reader, member);
    else
        read_leaf(reader, &assignment, member, section);
}

static void read_object(stg_json_reader_t *reader, const stg_json_value_t *object)
{
    const stg_json_members_t members = stg_json_members_of(reader, object);
    for (stg_json_value_t member = {0}; stg_json_next_member(reader, &members, &member);)
        read_member(reader, &member, !object->key);
}

static void read_root(stg_json_reader_t *reader, const stg_json_value_t *root)
{
    stg_json_enter(reader, root, (stg_path_t){0});
    stg_json_translate(reader, root);
    read_object(reader, root);
}

void stg_read_json(stg_file_t *file, const char *text)
{
    stg_json_reader_t reader = {.file = file, .load = file->files->load};
    stg_report_t *const report = &reader.load->report;
    file->source.repeats = STG_REPEATS_FAIL;
    const stg_json_value_t root =
        stg_document_open(&reader.document, text, file->source.name, report);
    if (root.kind != STG_JSON_NONE)
        read_root(&reader, &root);
    stg_document_close(&reader.document, report);
    report->out_of_memory |= reader.section.failed || reader.text.failed;
    stg_buffer_free(&reader.section);
    stg_buffer_free(&reader.text);
}
