/* A JSON Schema (draft 7, which editors know best) for JSON config files. Each setting is described
 * once, under its name; patterns lead there from its other spellings and from nested objects. */
#include "writers/formats.h"

#include "common/text.h"
#include "types/names.h"
#include "writers/json_property.h"

#include <stdlib.h>
#include <string.h>

/* What an object under a key may hold. */
typedef enum nesting {
    NESTS_SUFFIXES = 1 << 0, /* the rest of the names that start with the key and '_' */
    NESTS_CATEGORY = 1 << 1, /* the settings of that category */
    NESTS_ALL = 1 << 2,      /* the key is a prefix, or the schema's name */
    NESTS_LAYOUT = 1 << 3,   /* the key is one of json_roots */
    NESTS_SOME = NESTS_SUFFIXES | NESTS_CATEGORY
} nesting_t;

typedef struct node {
    const char *key;               /* in lower case, with _ for - and . */
    const stg_name_record_t *name; /* NULL if the key takes only an object */
    unsigned nesting;
    bool
        /* The key is a category, a space and a setting's name, so it sorts right after the
         * category. */
        is_member;
} node_t;

/* All keys that an object may have. They are sorted, and each comes once. */
typedef struct nodes {
    stg_writer_t *writer;
    stg_buffer_t array;
    node_t *first, *end;
} nodes_t;

static int by_key(const void *left, const void *right)
{
    return strcmp(((const node_t *)left)->key, ((const node_t *)right)->key);
}

static void add(nodes_t *nodes, node_t node)
{
    stg_buffer_add(&nodes->array, &node, sizeof node);
}

/* Adds a key that takes an object. The key is cut to `length` bytes, and is returned folded. */
static const char *add_object(nodes_t *nodes, const char *key, size_t length, nesting_t nesting)
{
    for (size_t i = 0; i < length && key[i]; i++)
        stg_buffer_putc(&nodes->writer->scratch, stg_fold(key[i]));
    key = stg_take_scratch(nodes->writer);
    add(nodes, (node_t){.key = key, .nesting = nesting});
    return key;
}

static void add_categories(nodes_t *nodes, stg_setting_t setting)
{
    const char *const name = stg_name(setting);
    for (size_t i = 0; i < setting.record->categories.count; i++) {
        const char *const category = stg_word(setting.table, setting.record->categories, i);
        const char *const key = add_object(nodes, category, SIZE_MAX, NESTS_CATEGORY);
        add(nodes, (node_t){.key = stg_format(nodes->writer, "%s %s", key, name),
                            .name = stg_find_name(setting.table, name, strlen(name)),
                            .is_member = true});
    }
}

static void add_prefix(nodes_t *nodes, const char *prefix)
{
    const size_t length = strlen(prefix);
    if (length > 1 && prefix[length - 1] == '_')
        add_object(nodes, prefix, length - 1, NESTS_ALL);
}

static void add_name(nodes_t *nodes, const stg_name_record_t *name)
{
    const char *const key = stg_text(nodes->writer->table, name->text);
    add(nodes, (node_t){.key = key, .name = name});
    for (const char *at = key + 1; *at; at++)
        if (*at == '_')
            add_object(nodes, key, (size_t)(at - key), NESTS_SUFFIXES);
}

static void sort_and_merge(nodes_t *nodes)
{
    const size_t count = nodes->array.length / sizeof(node_t);
    node_t *last = nodes->first = (node_t *)(void *)nodes->array.data;
    qsort(nodes->first, count, sizeof(node_t), by_key);
    for (const node_t *node = last + 1; node < nodes->first + count; node++) {
        if (by_key(last, node) != 0)
            *++last = *node;
        last->name = node->name ? node->name : last->name;
        last->nesting |= node->nesting;
    }
    nodes->end = last + 1;
}

static bool gather(nodes_t *nodes)
{
    stg_writer_t *const writer = nodes->writer;
    const stg_table_t *const table = writer->table;
    bool *const chosen = stg_arena_zeroed(&writer->arena, table->setting_count, sizeof *chosen);
    if (!chosen)
        return false;
    for (size_t i = 0; i < writer->count; i++) {
        chosen[writer->ids[i]] = true;
        add_categories(nodes, stg_chosen(writer, i));
    }
    for (size_t i = 0; i < table->name_slots; i++) {
        const settings_id_t id = stg_name_id(&table->names[i]);
        if (table->names[i].text && (id == SETTINGS_NO_ID || chosen[id]))
            add_name(nodes, &table->names[i]);
    }
    add_object(nodes, stg_text(table, table->header.name), SIZE_MAX, NESTS_ALL);
    for (size_t i = 0; i < table->header.json_roots.count; i++)
        add_object(nodes, stg_word(table, table->header.json_roots, i), SIZE_MAX, NESTS_LAYOUT);
    add_prefix(nodes, stg_text(table, table->header.env_prefix));
    for (size_t i = 0; i < table->header.old_env_prefixes.count; i++)
        add_prefix(nodes, stg_word(table, table->header.old_env_prefixes, i));
    if (nodes->array.failed)
        writer->status = SETTINGS_ERROR_MEMORY;
    if (stg_writer_status(writer) != SETTINGS_OK)
        return false;
    sort_and_merge(nodes);
    return true;
}

static const node_t *node_of(const nodes_t *nodes, stg_setting_t setting)
{
    return bsearch(&(node_t){.key = stg_name(setting)}, nodes->first,
                   (size_t)(nodes->end - nodes->first), sizeof(node_t), by_key);
}

static void put_reference(const nodes_t *nodes, stg_setting_t setting)
{
    stg_put(nodes->writer, "{\"$ref\": \"#/properties/%s%s\"}", stg_name(setting),
            node_of(nodes, setting)->nesting ? "/anyOf/0" : "");
}

/* Ends a pattern with the key, and adds what it takes: a value, or the objects in `nesting`. */
static void put_key(const nodes_t *nodes, const char *key, const node_t *node, unsigned nesting)
{
    stg_writer_t *const writer = nodes->writer;
    const settings_id_t id = stg_name_id(node->name);
    stg_json_pattern(writer, key, true);
    stg_put_raw(writer, nesting ? "$\": {\"anyOf\": [" : "$\": ");
    if (id != SETTINGS_NO_ID)
        put_reference(nodes, stg_setting(writer->table, id));
    else
        stg_put_raw(writer, node->name ? "{\"description\": \"A retired setting.\"}" : "false");
    if (nesting & NESTS_SOME)
        stg_put(writer, ", {\"$ref\": \"#/definitions/object%u\"}",
                (unsigned)(node - nodes->first));
    if (nesting & NESTS_ALL)
        stg_put_raw(writer, ", {\"$ref\": \"#\"}");
    if (nesting & NESTS_LAYOUT)
        stg_put_raw(writer, ", {\"$ref\": \"#/definitions/layout\"}");
    if (nesting)
        stg_put_raw(writer, "]}");
}

static void start_outer_key(stg_writer_t *writer)
{
    const stg_table_t *const table = writer->table;
    stg_json_next(writer, 2);
    stg_put_raw(writer, "\"^(");
    stg_json_pattern(writer, stg_text(table, table->header.env_prefix), true);
    stg_json_alternatives(writer, table->header.old_env_prefixes, 1, true);
    stg_put_raw(writer, ")?");
}

static void put_outer_keys(const nodes_t *nodes)
{
    stg_writer_t *const writer = nodes->writer;
    const stg_table_t *const table = writer->table;
    for (const node_t *node = nodes->first; node < nodes->end; node++) {
        if (!node->is_member) {
            start_outer_key(writer);
            put_key(nodes, node->key, node, node->nesting);
        }
    }
    if (!table->header.ignored.count)
        return;
    start_outer_key(writer);
    for (size_t i = 0; i < table->header.ignored.count; i++) {
        const char *const key = stg_word(table, table->header.ignored, i);
        stg_put_raw(writer, i ? "|" : "(");
        stg_json_pattern(writer, key + stg_prefix_length(table, key, strlen(key)), true);
    }
    stg_put_raw(writer, ")$\": true");
}

static void put_object(const nodes_t *nodes, const node_t *object)
{
    stg_writer_t *const writer = nodes->writer;
    const size_t length = strlen(object->key);
    stg_json_next(writer, 2);
    stg_put(writer,
            "\"object%u\": {\"title\": \"%s\", \"type\": \"object\", "
            "\"additionalProperties\": false, \"patternProperties\": {",
            (unsigned)(object - nodes->first), object->key);
    for (const node_t *node = object + 1;
         node < nodes->end && stg_starts_with(node->key, object->key); node++) {
        const char *const rest = node->key + length + 1;
        if (node->is_member ? node->key[length] == ' ' && !strchr(rest, ' ')
                            : node->key[length] == '_') {
            stg_json_next(writer, 3);
            stg_put_raw(writer, "\"^");
            put_key(nodes, rest, node, node->nesting & NESTS_SUFFIXES);
        }
    }
    stg_json_close(writer, 2, "}}");
}

static void put_layout(const nodes_t *nodes)
{
    stg_writer_t *const writer = nodes->writer;
    stg_json_next(writer, 2);
    stg_put_raw(writer, "\"layout\": {\"type\": \"object\", \"anyOf\": [{\"required\": "
                        "[\"settings\"]}, {\"required\": [\"metadata\"]}], \"properties\": "
                        "{\"settings\": {\"type\": \"object\", \"properties\": {");
    for (size_t i = 0; i < writer->count; i++) {
        const stg_setting_t setting = stg_chosen(writer, i);
        if (stg_has_flag(setting, SETTINGS_FLAG_READONLY))
            continue;
        stg_json_next(writer, 3);
        stg_put(writer, "\"%s\": {\"properties\": {\"value\": ", stg_variable(setting));
        put_reference(nodes, setting);
        stg_put_raw(writer, "}}");
    }
    stg_json_close(writer, 2, "}}}}");
}

static void put_schema(const nodes_t *nodes)
{
    stg_writer_t *const writer = nodes->writer;
    stg_put(writer,
            "{\n  \"$schema\": \"http://json-schema.org/draft-07/schema#\",\n"
            "  \"title\": \"Settings of %s\",\n  \"type\": \"object\",\n"
            "  \"additionalProperties\": false,\n"
            "  \"properties\": {\n    \"$schema\": {\"type\": \"string\"}",
            stg_text(writer->table, writer->table->header.name));
    for (size_t i = 0; i < writer->count; i++) {
        const stg_setting_t setting = stg_chosen(writer, i);
        stg_json_property(writer, setting, node_of(nodes, setting)->nesting);
    }
    stg_json_close(writer, 1, "},\n  \"patternProperties\": {");
    put_outer_keys(nodes);
    stg_json_close(writer, 1, "},\n  \"definitions\": {");
    for (const node_t *node = nodes->first; node < nodes->end; node++)
        if (node->nesting & NESTS_SOME)
            put_object(nodes, node);
    if (writer->table->header.json_roots.count)
        put_layout(nodes);
    stg_json_close(writer, 1, "}\n}\n");
}

void stg_write_json_schema(stg_writer_t *writer)
{
    nodes_t nodes = {.writer = writer};
    writer->markup.text = stg_escape_json;
    if (gather(&nodes))
        put_schema(&nodes);
    stg_buffer_free(&nodes.array);
}
