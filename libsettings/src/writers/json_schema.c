/* Writes a JSON Schema (draft 7, which editors know best) for JSON config files. Each setting is
 * described once, under its name. Patterns lead there from its other spellings and from nested
 * objects. Where the JSON Schema can't say what the loader does, it accepts more, never less. */
#include "writers/formats.h"

#include "common/map.h"
#include "common/text.h"
#include "types/command_line.h"
#include "types/names.h"
#include "writers/describe.h"
#include "writers/json_keys.h"
#include "writers/json_paths.h"
#include "writers/json_property.h"

#include <string.h>

typedef struct document {
    stg_writer_t *writer;
    stg_json_keys_t keys;
    bool *is_used;               /* for each object, whether anything refers to it */
    stg_buffer_t used;           /* stg_object_t, in the order of their first use */
    stg_key_meaning_t *meanings; /* room for one meaning for each lead */
} document_t;

/* The object that is being written. */
typedef struct object {
    const char *section;
    const stg_group_t *group; /* the one that it is an instance of, or NULL */
    size_t depth;
    stg_key_meaning_t otherwise; /* of a key that no pattern matches */
    stg_buffer_t texts;          /* const char *: its keys, or its stems */
    stg_map_t seen;              /* the texts that have been written */
} object_t;

static void put_setting_reference(stg_writer_t *writer, settings_id_t id)
{
    stg_json_reference(writer, stg_setting(writer->table, id));
}

static void put_object_reference(document_t *document, stg_object_t object)
{
    if (object <= STG_OBJECT_ROOT) {
        stg_put_raw(document->writer, object == STG_OBJECT_ROOT ? "{\"$ref\": \"#\"}" : "true");
        return;
    }
    const stg_group_t *const group = stg_object_group(&document->keys, object);
    if (group) {
        stg_put(document->writer, "{\"$ref\": \"#/definitions/" STG_INSTANCE_OF "%s\"}",
                stg_group_name(document->writer, group));
        return;
    }
    stg_put(document->writer, "{\"$ref\": \"#/definitions/object%u\"}", (unsigned)object);
    if (!document->is_used[object])
        stg_buffer_add(&document->used, &object, sizeof object);
    document->is_used[object] = true;
}

static void put_leaf(stg_writer_t *writer, stg_key_meaning_t meaning)
{
    if (meaning.setting >= 0)
        put_setting_reference(writer, meaning.setting);
    else if (meaning.passes)
        stg_put_raw(writer, "true");
    else
        stg_put_raw(writer, meaning.takes_null ? "{\"type\": \"null\"}" : "false");
}

static void put_meaning(document_t *document, stg_key_meaning_t meaning)
{
    stg_writer_t *const writer = document->writer;
    if (!meaning.may_be_record &&
        (meaning.is_leaf || (meaning.passes && meaning.object == STG_OBJECT_UNCHECKED))) {
        put_leaf(writer, meaning);
        return;
    }
    stg_put_raw(writer, "{\"if\": {\"type\": \"object\"");
    stg_put_raw(writer, meaning.refuses_empty ? ", \"minProperties\": 1}" : "}");
    stg_put_raw(writer, ", \"then\": ");
    if (meaning.may_be_record)
        stg_put_raw(writer, "{\"if\": {\"$ref\": \"#/definitions/isRecord\"}, "
                            "\"then\": {\"$ref\": \"#/definitions/record\"}, \"else\": ");
    if (meaning.is_leaf)
        put_leaf(writer, meaning);
    else
        put_object_reference(document, meaning.object);
    stg_put_raw(writer, meaning.may_be_record ? "}, \"else\": " : ", \"else\": ");
    put_leaf(writer, meaning);
    stg_put_raw(writer, "}");
}

static bool is_same(stg_key_meaning_t a, stg_key_meaning_t b)
{
    return a.setting == b.setting && a.passes == b.passes && a.takes_null == b.takes_null &&
           a.refuses_empty == b.refuses_empty && a.is_leaf == b.is_leaf &&
           a.may_be_record == b.may_be_record && a.object == b.object;
}

static stg_key_meaning_t meaning_in(const document_t *document, const object_t *object,
                                    const char *key)
{
    return object->group ? stg_meaning_in_instance(&document->keys, object->group, key)
                         : stg_meaning_of_key(&document->keys, object->section, key);
}

/* Starts a pattern with the leads that give a key the same meaning as the lead `first` does. Their
 * meanings become `done`. */
static void put_leads(document_t *document, size_t first, stg_key_meaning_t done)
{
    const stg_key_meaning_t meaning = document->meanings[first];
    stg_put_raw(document->writer, "\"^(");
    for (size_t i = first; i < document->keys.lead_count; i++) {
        if (!is_same(document->meanings[i], meaning))
            continue;
        stg_put_raw(document->writer, i > first ? "|" : "");
        stg_json_pattern(document->writer, document->keys.leads[i], true);
        document->meanings[i] = done;
    }
    stg_put_raw(document->writer, ")");
}

/* Writes a pattern for each meaning that the key has after some lead. A meaning depends on the key
 * alone, so two patterns that match the same key agree. A stem says only that keys may pass. */
static void put_key(document_t *document, const object_t *object, const char *key, bool is_stem)
{
    stg_writer_t *const writer = document->writer;
    const stg_json_keys_t *const keys = &document->keys;
    const stg_key_meaning_t anything = {
        .setting = SETTINGS_NO_ID, .passes = true, .object = STG_OBJECT_UNCHECKED};
    for (size_t i = 0; i < keys->lead_count; i++) {
        const stg_key_meaning_t meaning = meaning_in(
            document, object,
            stg_format(writer, "%s%s%s", keys->leads[i], key, is_stem ? STG_ANY_ENDING : ""));
        const bool passes_more = meaning.passes && !is_same(meaning, object->otherwise);
        document->meanings[i] = !is_stem ? meaning : passes_more ? anything : object->otherwise;
    }
    for (size_t i = 0; i < keys->lead_count; i++) {
        const stg_key_meaning_t meaning = document->meanings[i];
        if (is_same(meaning, object->otherwise))
            continue;
        stg_json_next(writer, object->depth + 1);
        put_leads(document, i, object->otherwise);
        stg_json_pattern(writer, key, true);
        stg_put_raw(writer, is_stem ? "\": " : "$\": ");
        put_meaning(document, meaning);
    }
}

/* Writes each of the object's texts once, and empties their list. */
static void put_keys(document_t *document, object_t *object, bool are_stems)
{
    const char *const *const texts = (const void *)object->texts.data;
    for (size_t i = 0; i < object->texts.length / sizeof *texts; i++) {
        if (stg_map_get(&object->seen, texts[i], strlen(texts[i])))
            continue;
        stg_map_put(&object->seen, &document->writer->arena, texts[i], strlen(texts[i]), texts[i]);
        put_key(document, object, texts[i], are_stems);
    }
    document->writer->arena.failed |= object->texts.failed;
    stg_buffer_free(&object->texts);
    object->seen = (stg_map_t){0};
}

static void put_members(document_t *document, stg_object_t number, size_t depth)
{
    stg_writer_t *const writer = document->writer;
    object_t object = {.section = stg_object_section(&document->keys, number),
                       .group = stg_object_group(&document->keys, number),
                       .depth = depth};
    object.otherwise = meaning_in(document, &object, STG_ANY_ENDING);
    stg_put_raw(writer, "\"patternProperties\": {");
    stg_list_object_keys(&document->keys, number, &object.texts);
    put_keys(document, &object, false);
    stg_list_object_stems(&document->keys, number, &object.texts);
    put_keys(document, &object, true);
    (number == STG_OBJECT_ROOT ? stg_json_put_paths : stg_json_admit_paths)(&document->keys,
                                                                            depth + 1);
    stg_json_close(writer, depth, "}, \"additionalProperties\": ");
    put_meaning(document, object.otherwise);
}

static void put_record_entry(document_t *document, const stg_name_record_t *name)
{
    stg_writer_t *const writer = document->writer;
    stg_json_next(writer, 3);
    for (size_t i = 0; i < document->keys.prefix_count; i++) {
        stg_put_raw(writer, i ? "|" : "\"^(");
        stg_json_pattern(writer, document->keys.leads[i], true);
    }
    stg_put_raw(writer, ")");
    stg_json_pattern(writer, stg_text(writer->table, name->text), true);
    static const char *const before_each_reference[] = {
        "$\": {\"if\": {\"type\": \"object\"}, \"else\": ",
        (", \"then\": {\"if\": {\"required\": [\"before_fallback\"]}, "
         "\"then\": {\"properties\": {\"before_fallback\": "),
        "}}, \"else\": {\"properties\": {\"value\": ",
    };
    for (size_t i = 0; i < sizeof before_each_reference / sizeof *before_each_reference; i++) {
        stg_put_raw(writer, before_each_reference[i]);
        put_setting_reference(writer, stg_name_id(name));
    }
    stg_put_raw(writer, "}}}}");
}

/* The record of a run may hold any key, and only the values that the loader reads are checked. */
static void put_record(document_t *document)
{
    stg_writer_t *const writer = document->writer;
    const stg_table_t *const table = writer->table;
    static const char *const definitions[] = {
        "\"hasSettings\": {\"type\": \"object\", \"required\": [\"settings\"], "
        "\"properties\": {\"settings\": {\"type\": \"object\"}}}",
        "\"isRecord\": {\"if\": {\"required\": [\"settings\"]}, "
        "\"then\": {\"$ref\": \"#/definitions/hasSettings\"}, "
        "\"else\": {\"required\": [\"metadata\"], "
        "\"properties\": {\"metadata\": {\"$ref\": \"#/definitions/hasSettings\"}}}}",
        "\"record\": {\"if\": {\"required\": [\"settings\"]}, "
        "\"then\": {\"properties\": {\"settings\": {\"$ref\": \"#/definitions/entries\"}}}, "
        "\"else\": {\"properties\": {\"metadata\": {\"$ref\": \"#/definitions/record\"}}}}",
        "\"entries\": {\"patternProperties\": {",
    };
    for (size_t i = 0; i < sizeof definitions / sizeof *definitions; i++) {
        stg_json_next(writer, 2);
        stg_put_raw(writer, definitions[i]);
    }
    for (const stg_name_record_t *name = table->names; name < table->names + table->name_slots;
         name++) {
        const settings_id_t id = stg_is_plain_record(name) ? stg_name_id(name) : SETTINGS_NO_ID;
        if (id >= 0 && document->keys.chosen[id] && !stg_is_config_file(stg_setting(table, id)) &&
            stg_is_settable_in(stg_setting(table, id), SETTINGS_LAYER_FILE))
            put_record_entry(document, name);
    }
    stg_json_close(writer, 2, "}}");
}

/* This property is for editors to show. The patterns judge the group, as they do every spelling. */
static void put_group_property(stg_writer_t *writer, const stg_group_t *group)
{
    const stg_setting_t own = stg_group_setting(writer->table, group);
    stg_json_next(writer, 2);
    stg_put(writer, "\"%s\": {\"description\": \"%s Each key is the name of an instance.",
            stg_name(own), stg_help_of(own));
    stg_put_instance_count(writer, group);
    stg_put_raw(writer, "\"}");
}

static void put_instance(document_t *document, const stg_group_t *group)
{
    stg_writer_t *const writer = document->writer;
    stg_json_next(writer, 2);
    stg_put(writer, "\"" STG_INSTANCE_OF "%s\": {\"properties\": {", stg_group_name(writer, group));
    for (uint32_t id = group->id + 1; id <= group->id + group->member_count; id++)
        if (document->keys.chosen[id])
            stg_json_property(writer, stg_setting(writer->table, (settings_id_t)id), 3);
    stg_json_close(writer, 2, "}, ");
    put_members(document, stg_instance_object(&document->keys, group), 2);
    stg_put_raw(writer, "}");
}

static void put_document(document_t *document)
{
    stg_writer_t *const writer = document->writer;
    stg_put(writer,
            "{\n  \"$schema\": \"http://json-schema.org/draft-07/schema#\",\n"
            "  \"title\": \"Settings of %s\",\n  \"type\": \"object\",\n"
            "  \"properties\": {\n    \"$schema\": {\"description\": \"The JSON Schema of this "
            "file.\"}",
            stg_text(writer->table, writer->table->header.name));
    const stg_group_t *const groups = writer->table->groups;
    for (size_t i = 0; i < writer->count; i++)
        if (!stg_chosen(writer, i).record->group)
            stg_json_property(writer, stg_chosen(writer, i), 2);
    for (size_t i = 0; i < writer->table->group_count; i++)
        if (document->keys.chosen[groups[i].id])
            put_group_property(writer, &groups[i]);
    stg_json_close(writer, 1, "},\n  ");
    put_members(document, STG_OBJECT_ROOT, 1);
    stg_put_raw(writer, ",\n  \"definitions\": {");
    for (size_t i = 0; i < writer->table->group_count; i++)
        if (document->keys.chosen[groups[i].id])
            put_instance(document, &groups[i]);
    /* Writing one object may add others to the list. */
    for (size_t i = 0; i < document->used.length / sizeof(stg_object_t); i++) {
        const stg_object_t object = ((const stg_object_t *)(const void *)document->used.data)[i];
        stg_json_next(writer, 2);
        stg_put(writer, "\"object%u\": {", (unsigned)object);
        put_members(document, object, 2);
        stg_put_raw(writer, "}");
    }
    if (writer->table->header.json_roots.count)
        put_record(document);
    stg_json_close(writer, 1, "}\n}\n");
}

void stg_write_json_schema(stg_writer_t *writer)
{
    document_t document = {.writer = writer};
    writer->markup.text = stg_escape_json;
    if (stg_json_keys_open(&document.keys, writer)) {
        document.is_used =
            stg_arena_zeroed(&writer->arena, stg_object_limit(&document.keys), sizeof(bool));
        document.meanings =
            stg_arena_zeroed(&writer->arena, document.keys.lead_count, sizeof *document.meanings);
    }
    if (document.is_used && document.meanings)
        put_document(&document);
    writer->arena.failed |= document.used.failed;
    stg_buffer_free(&document.used);
    stg_json_keys_close(&document.keys);
}
