/* JSON config files: flat, nested, or the record of a run. */
#include "sources/json_reader.h"
#include "sources/keys.h"

#include "common/text.h"

#include <string.h>

static bool is_named(const stg_json_value_t *member, const char *name)
{
    return stg_is_spelt(member->key, member->key_length, name);
}

static stg_assignment_t assignment_of(const stg_json_reader_t *reader,
                                      const stg_json_value_t *member)
{
    return (stg_assignment_t){.source = &reader->file->source,
                              .key = member->key,
                              .key_length = member->key_length,
                              .line = member->node->line};
}

typedef struct members {
    const stg_json_value_t *object;
    stg_map_t last; /* each key's last node, which is the one that counts */
    bool has_repeats;
} members_t;

/* Prepares to go through the object's members, and reports repeated keys if they are errors. */
static members_t members_of(stg_json_reader_t *reader, const stg_json_value_t *object)
{
    members_t members = {.object = object, .last = {0}};
    for (stg_json_value_t member = {0}; stg_document_next(&reader->document, object, &member);) {
        const stg_json_node_t *const earlier =
            stg_map_get(&members.last, member.key, member.key_length);
        members.has_repeats |= earlier != NULL;
        if (earlier && reader->file->source.repeats == STG_REPEATS_FAIL)
            stg_report_error(&reader->load->report, SETTINGS_CODE_REPEATED_KEY,
                             (stg_place_t){.layer = SETTINGS_LAYER_FILE,
                                           .name = reader->file->source.name,
                                           .line = member.node->line},
                             "%s was already set on line %u; keep one of the two",
                             stg_excerpt(member.key, member.key_length).text,
                             (unsigned)earlier->line);
        stg_map_put(&members.last, &reader->document.arena, member.key, member.key_length,
                    member.node);
    }
    return members;
}

static bool next_member(stg_json_reader_t *reader, const members_t *members,
                        stg_json_value_t *member)
{
    while (!stg_load_must_stop(reader->load) && !reader->document.arena.failed &&
           stg_document_next(&reader->document, members->object, member))
        if (!members->has_repeats ||
            stg_map_get(&members->last, member->key, member->key_length) == member->node)
            return true;
    return false;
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

/* Reads one entry of the record of a run. A record also holds readonly facts, the files that were
 * read, and settings of other versions. Those are skipped, and an unknown name gets a warning only
 * if it is near a known one. */
static void read_record_entry(stg_json_reader_t *reader, const stg_json_value_t *entry)
{
    stg_load_t *const load = reader->load;
    stg_assignment_t assignment = assignment_of(reader, entry);
    assignment.match = stg_match_key(load->table, entry->key, entry->key_length);
    const settings_id_t id = stg_name_id(assignment.match.name);
    if (!assignment.match.name) {
        const bool near = !stg_report_is_full(&load->report, STG_NOTE) &&
                          !stg_report_is_full(&load->report, STG_WARNING) &&
                          stg_nearest_setting(load->table, entry->key, entry->key_length) >= 0;
        stg_report_unknown(load, &assignment, "", near ? STG_WARNING : STG_NOTE);
    } else if (id < 0 || (id != reader->file->files->config_file &&
                          !stg_has_flag(stg_setting(load->table, id), SETTINGS_FLAG_READONLY))) {
        const stg_json_value_t value = recorded_value(reader, entry);
        stg_json_assign(reader, &assignment, &value);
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
    const members_t entries = members_of(reader, &settings);
    for (stg_json_value_t entry = {0}; next_member(reader, &entries, &entry);)
        read_record_entry(reader, &entry);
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
    read_object(reader, member);
    report->secrecy = outer_secrecy;
    stg_buffer_cut(&reader->section, outer);
}

static void read_leaf(stg_json_reader_t *reader, const stg_json_value_t *member)
{
    const char *const section = stg_buffer_text(&reader->section);
    stg_assignment_t assignment = assignment_of(reader, member);
    assignment.match =
        stg_look_up_json_key(reader->load->table, section, member->key, member->key_length);
    if (assignment.match.name)
        stg_json_assign(reader, &assignment, member);
    /* A null is not offered to the program's function, so it may be part of that layout. */
    else if (!reader->translated || member->kind != STG_JSON_NULL)
        stg_report_unknown(reader->load, &assignment, section, STG_ERROR_IF_STRICT);
}

static void read_member(stg_json_reader_t *reader, const stg_json_value_t *member,
                        bool is_outermost)
{
    if ((reader->translated && reader->translated[stg_document_index(&reader->document, member)]) ||
        (is_outermost && (is_named(member, "$schema") || read_record(reader, member))))
        return;
    if (member->kind == STG_JSON_OBJECT && stg_document_has_members(&reader->document, member))
        read_nested(reader, member);
    else if (member->kind != STG_JSON_OBJECT ||
             stg_match_key(reader->load->table, member->key, member->key_length).name)
        read_leaf(reader, member);
}

static void read_object(stg_json_reader_t *reader, const stg_json_value_t *object)
{
    const members_t members = members_of(reader, object);
    for (stg_json_value_t member = {0}; next_member(reader, &members, &member);)
        read_member(reader, &member, !object->key);
}

static void read_root(stg_json_reader_t *reader, const stg_json_value_t *root)
{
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
