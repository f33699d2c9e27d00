/* A JSON Schema (draft 7, which editors know best) for JSON config files. Each setting is described
 * once, under its name; patterns lead there from its other spellings and from nested objects. */
#include "writers/formats.h"

#include "support/text.h"
#include "types/names.h"
#include "writers/json_property.h"

#include <stdlib.h>
#include <string.h>

/* A folded key, or the start of one up to a '_', which an object may stand for. */
typedef struct node {
    const char *key;
    const settings_table_name_t *name; /* NULL if it is only a start */
    bool is_start;
} node_t;

static int by_key(const void *left, const void *right)
{
    return strcmp(((const node_t *)left)->key, ((const node_t *)right)->key);
}

static void add_nodes(stg_writer_t *writer, stg_buffer_t *nodes, const settings_table_name_t *name)
{
    const char *const key = stg_text(writer->table, name->text);
    stg_buffer_add(nodes, &(node_t){key, name, false}, sizeof(node_t));
    for (const char *at = key + 1; *at; at++) {
        if (*at == '_') {
            const node_t start = {stg_keepf(writer, "%.*s", (int)(at - key), key), NULL, true};
            stg_buffer_add(nodes, &start, sizeof start);
        }
    }
}

/* Sorted, each key once, and ending with a node that has none. NULL without memory. */
static const node_t *list_nodes(stg_writer_t *writer)
{
    const settings_table_t *const table = writer->table;
    bool *const chosen = stg_arena_zeroed(&writer->arena, table->setting_count, sizeof *chosen);
    if (!chosen)
        return NULL;
    for (size_t i = 0; i < writer->count; i++)
        chosen[writer->ids[i]] = true;
    stg_buffer_t found = {0};
    for (const settings_table_name_t *name = table->names; name < table->names + table->name_slots;
         name++)
        if (name->text && (stg_name_id(name) == SETTINGS_NO_ID || chosen[stg_name_id(name)]))
            add_nodes(writer, &found, name);

    const size_t count = found.length / sizeof(node_t);
    node_t *const nodes = stg_arena_zeroed(&writer->arena, count + 1, sizeof *nodes);
    if (found.failed)
        writer->status = SETTINGS_ERROR_MEMORY;
    if (nodes && count) {
        node_t *const all = (node_t *)(void *)found.data;
        qsort(all, count, sizeof *all, by_key);
        for (size_t i = 0, last = 0; i < count; i++) {
            last += i && by_key(&all[i - 1], &all[i]) != 0;
            nodes[last] = (node_t){all[i].key, all[i].name ? all[i].name : nodes[last].name,
                                   all[i].is_start || nodes[last].is_start};
        }
    }
    stg_buffer_free(&found);
    return nodes;
}

static void put_target(stg_writer_t *writer, const node_t *node)
{
    const settings_id_t id = stg_name_id(node->name);
    const bool is_both = node->name && node->is_start;
    stg_put_raw(writer, is_both ? "$\": {\"anyOf\": [" : "$\": ");
    if (id != SETTINGS_NO_ID)
        stg_put(writer, "{\"$ref\": \"#/properties/%s\"}",
                stg_name(stg_setting(writer->table, id)));
    else if (node->name)
        stg_put_raw(writer, "{\"description\": \"A retired setting.\"}");
    stg_put_raw(writer, is_both ? ", " : "");
    if (node->is_start)
        stg_put(writer, "{\"$ref\": \"#/definitions/%s_\"}", node->key);
    stg_put_raw(writer, is_both ? "]}" : "");
}

static void start_top_key(stg_writer_t *writer)
{
    const settings_table_t *const table = writer->table;
    stg_json_next(writer, 2);
    stg_put_raw(writer, "\"^(");
    stg_json_pattern(writer, stg_text(table, table->env_prefix), true);
    stg_json_alternatives(writer, table->old_env_prefixes, 1, true);
    stg_put_raw(writer, ")?");
}

/* An object under a prefix holds settings again; one under a root may also be a run's record. */
static void put_outer_key(stg_writer_t *writer, const char *key, bool is_prefix)
{
    const settings_table_t *const table = writer->table;
    const char *const stem = stg_keepf(writer, "%.*s", (int)strlen(key) - is_prefix, key);
    const char *const prefix = stg_keepf(writer, "%s_", stem);
    bool is_root = false;
    for (size_t i = 0; i < table->json_roots.count; i++)
        is_root |= stg_is_same_name(stg_word(table, table->json_roots, i), stem);
    const bool nests = stg_prefix_length(table, prefix, strlen(prefix)) == strlen(prefix);
    if (is_prefix && (is_root || !nests))
        return;
    stg_json_next(writer, 2);
    stg_put_raw(writer, "\"^");
    stg_json_pattern(writer, stem, true);
    stg_put_raw(writer, nests ? "$\": {\"anyOf\": [{\"$ref\": \"#\"}" : "$\": {\"anyOf\": [false");
    stg_put_raw(writer, is_root ? ", {\"$ref\": \"#/definitions/layout\"}]}" : "]}");
}

static void put_top_keys(stg_writer_t *writer, const node_t *nodes)
{
    const settings_table_t *const table = writer->table;
    for (const node_t *node = nodes; node->key; node++) {
        start_top_key(writer);
        stg_json_pattern(writer, node->key, true);
        put_target(writer, node);
    }
    for (size_t i = 0; i < table->ignored.count; i++) {
        const char *const key = stg_word(table, table->ignored, i);
        const size_t prefix = stg_prefix_length(table, key, strlen(key));
        /* What follows the prefix may be a setting's name, which has its own pattern. */
        start_top_key(writer);
        stg_put_raw(writer, "(");
        stg_json_pattern(writer, key + prefix, true);
        stg_put_raw(writer, ")$\": true");
    }
    if (table->env_prefix)
        put_outer_key(writer, stg_text(table, table->env_prefix), true);
    for (size_t i = 0; i < table->old_env_prefixes.count; i++)
        put_outer_key(writer, stg_word(table, table->old_env_prefixes, i), true);
    for (size_t i = 0; i < table->json_roots.count; i++)
        put_outer_key(writer, stg_word(table, table->json_roots, i), false);
}

static void put_nested(stg_writer_t *writer, const node_t *start)
{
    const size_t length = strlen(start->key);
    stg_json_next(writer, 2);
    stg_put(writer,
            "\"%s_\": {\"type\": \"object\", \"additionalProperties\": false, "
            "\"patternProperties\": {",
            start->key);
    for (const node_t *node = start + 1; node->key && stg_starts_with(node->key, start->key);
         node++) {
        if (node->key[length] == '_') {
            stg_json_next(writer, 3);
            stg_put_raw(writer, "\"^");
            stg_json_pattern(writer, node->key + length + 1, true);
            put_target(writer, node);
        }
    }
    stg_json_close(writer, 2, "}}");
}

static void put_layout(stg_writer_t *writer)
{
    stg_json_next(writer, 2);
    stg_put_raw(writer, "\"layout\": {\"type\": \"object\", \"anyOf\": [{\"required\": "
                        "[\"settings\"]}, {\"required\": [\"metadata\"]}], \"properties\": "
                        "{\"settings\": {\"type\": \"object\", \"properties\": {");
    for (size_t i = 0; i < writer->count; i++) {
        const stg_setting_t setting = stg_chosen(writer, i);
        if (stg_has_flag(setting, SETTINGS_FLAG_READONLY))
            continue;
        stg_json_next(writer, 3);
        stg_put(writer, "\"%s\": {\"properties\": {\"value\": {\"$ref\": \"#/properties/%s\"}}}",
                stg_variable(setting), stg_name(setting));
    }
    stg_json_close(writer, 2, "}}}}");
}

void stg_write_json_schema(stg_writer_t *writer)
{
    const node_t *const nodes = list_nodes(writer);
    if (!nodes)
        return;
    writer->markup.text = stg_escape_json;
    stg_put(writer,
            "{\n  \"$schema\": \"http://json-schema.org/draft-07/schema#\",\n"
            "  \"title\": \"Settings of %s\",\n  \"type\": \"object\",\n"
            "  \"additionalProperties\": false,\n"
            "  \"properties\": {\n    \"$schema\": {\"type\": \"string\"}",
            stg_text(writer->table, writer->table->name));
    for (size_t i = 0; i < writer->count; i++)
        stg_json_property(writer, stg_chosen(writer, i));
    stg_json_close(writer, 1, "},\n  \"patternProperties\": {");
    put_top_keys(writer, nodes);
    stg_json_close(writer, 1, "},\n  \"definitions\": {");
    for (const node_t *node = nodes; node->key; node++)
        if (node->is_start)
            put_nested(writer, node);
    if (writer->table->json_roots.count)
        put_layout(writer);
    stg_json_close(writer, 1, "}\n}\n");
}
