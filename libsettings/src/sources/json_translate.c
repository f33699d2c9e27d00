/* JSON layouts of the program's own, which the schema's `translate_json` function reads. */
#include "sources/json_reader.h"

#include "resolve/calls.h"

#include <string.h>

/* A value under a longer path is not offered, which bounds the memory that the paths take. */
enum { LONGEST_PATH = 255 };

typedef struct translation {
    settings_call_t call; /* comes first, since settings_call_take is handed its address */
    stg_json_reader_t *reader;
    stg_buffer_t path;
    stg_buffer_t entries; /* an array of settings_pair_t */
    stg_buffer_t values;  /* an array of stg_json_value_t, one for each entry */
    stg_assignment_t last_taken;
} translation_t;

static void put_scalar(stg_json_reader_t *reader, const stg_json_value_t *value)
{
    size_t length;
    const char *const spelling = stg_document_spelling(&reader->document, value, &length);
    if (value->kind == STG_JSON_STRING)
        stg_buffer_puts(&reader->text, stg_document_string(&reader->document, value));
    else
        stg_buffer_add(&reader->text, spelling, length);
}

static void add_entry(translation_t *translation, const stg_json_value_t *value)
{
    stg_json_reader_t *const reader = translation->reader;
    stg_buffer_cut(&reader->text, 0);
    put_scalar(reader, value);
    for (stg_json_value_t item = {0}; stg_document_next(&reader->document, value, &item);) {
        stg_buffer_puts(&reader->text, item.index ? "," : "");
        put_scalar(reader, &item);
    }
    const settings_pair_t entry = {
        .key = stg_arena_string(&reader->document.arena, stg_buffer_text(&translation->path)),
        .text = stg_arena_string(&reader->document.arena, stg_buffer_text(&reader->text)),
    };
    stg_buffer_add(&translation->entries, &entry, sizeof entry);
    stg_buffer_add(&translation->values, value, sizeof *value);
}

static void add_entries(translation_t *translation, const stg_json_value_t *object)
{
    stg_json_reader_t *const reader = translation->reader;
    stg_buffer_t *const path = &translation->path;
    const size_t outer = path->length;
    for (stg_json_value_t member = {0}; stg_document_next(&reader->document, object, &member);) {
        if (!member.key || member.kind == STG_JSON_NULL ||
            outer + member.key_length > LONGEST_PATH ||
            (!object->key &&
             stg_json_recorded_settings(reader->load->table, &reader->document, &member).kind !=
                 STG_JSON_NONE))
            continue;
        stg_buffer_add(path, member.key, member.key_length);
        if (member.kind == STG_JSON_OBJECT) {
            stg_buffer_putc(path, '.');
            add_entries(translation, &member);
        } else {
            add_entry(translation, &member);
        }
        stg_buffer_cut(path, outer);
    }
}

static size_t entry_count(const translation_t *translation)
{
    return translation->entries.length / sizeof(settings_pair_t);
}

static void assign_taken(translation_t *translation, const stg_json_value_t *value,
                         const char *name, const char *text)
{
    stg_json_reader_t *const reader = translation->reader;
    stg_assignment_t *const assignment = &translation->last_taken;
    const stg_path_t path = stg_find_path(reader->load->table, name, strlen(name));
    assignment->match = path.match;
    assignment->instance = path.instance;
    assignment->entry = path.entry;
    assignment->text = text;
    if (!assignment->match.name)
        stg_report_key(reader->load, assignment, STG_ERROR, SETTINGS_CODE_UNKNOWN_KEY,
                       "the program takes it for \"%s\", which is no setting",
                       stg_excerpt_of(name).text);
    else if (text)
        stg_file_assign(reader->file, assignment);
    else
        stg_json_assign(reader, assignment, value);
    /* The name is the caller's, and later messages may still speak of this assignment. */
    assignment->instance = assignment->entry = (stg_slice_t){0};
}

void settings_call_take(settings_call_t *call, size_t index, const char *name, const char *text)
{
    if (!call || call->role != STG_ROLE_TRANSLATE)
        return;
    translation_t *const translation = (translation_t *)call;
    stg_json_reader_t *const reader = translation->reader;
    if (index >= entry_count(translation) || stg_load_must_stop(reader->load))
        return;
    const settings_pair_t *const entries = (const void *)translation->entries.data;
    const stg_json_value_t *const values = (const void *)translation->values.data;
    reader->translated[stg_document_index(&reader->document, &values[index])] = true;
    translation->last_taken = (stg_assignment_t){
        .source = &reader->file->source,
        .key = entries[index].key,
        .key_length = strlen(entries[index].key),
        .line = values[index].node->line,
    };
    if (name)
        assign_taken(translation, &values[index], name, text);
}

void stg_json_translate(stg_json_reader_t *reader, const stg_json_value_t *root)
{
    stg_load_t *const load = reader->load;
    stg_source_t *const source = &reader->file->source;
    const stg_index_t index = load->table->header.translate_json;
    settings_translate_fn *const translate =
        (settings_translate_fn *)load->table->function_code[index];
    if (!translate)
        return;
    translation_t translation = {
        .reader = reader,
        .last_taken = {.source = source, .key = "JSON", .key_length = strlen("JSON")},
    };
    translation.call = stg_new_call(load, index, &translation.last_taken, NULL);
    reader->translated = stg_arena_zeroed(&reader->document.arena, root->node->next, sizeof(bool));
    add_entries(&translation, root);
    reader->document.arena.failed |= translation.path.failed || translation.entries.failed ||
                                     translation.values.failed || reader->text.failed;
    if (!reader->document.arena.failed && entry_count(&translation)) {
        const stg_repeats_t usual = source->repeats;
        source->repeats = STG_REPEATS_LAST_WINS;
        translate(&translation.call, (const void *)translation.entries.data,
                  entry_count(&translation));
        source->repeats = usual;
    }
    stg_buffer_free(&translation.path);
    stg_buffer_free(&translation.entries);
    stg_buffer_free(&translation.values);
}
