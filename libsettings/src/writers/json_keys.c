#include "writers/json_keys.h"

#include "common/text.h"
#include "sources/keys.h"
#include "support/syntax.h"
#include "types/names.h"

#include <stdlib.h>
#include <string.h>

/* What an object may hold if a node's key is its section. */
typedef enum nesting {
    NESTS_NOTHING = 0,
    NESTS_SOME = 1 << 0, /* the settings of a category, or the rest of longer names */
    NESTS_ALL = 1 << 1,  /* the key is a prefix, or the schema's name */
    NESTS_ANY = 1 << 2   /* the key is only the start of a prefix or of the schema's name */
} nesting_t;

/* A name or a section, folded. A category, a space and a name is a member of that category, and so
 * sorts right after it. */
typedef struct node {
    const char *key;
    unsigned nesting;
} node_t;

static const node_t *nodes_of(const stg_json_keys_t *keys)
{
    return (const void *)keys->nodes.data;
}

static size_t node_count(const stg_json_keys_t *keys)
{
    return keys->nodes.length / sizeof(node_t);
}

static int by_key(const void *left, const void *right)
{
    return strcmp(((const node_t *)left)->key, ((const node_t *)right)->key);
}

static void add_text(stg_buffer_t *texts, const char *text)
{
    stg_buffer_add(texts, (const void *)&text, sizeof text);
}

/* Returns up to `length` bytes of the text, folded. */
static const char *folded(stg_writer_t *writer, const char *text, size_t length)
{
    for (size_t i = 0; i < length && text[i]; i++)
        stg_buffer_putc(&writer->scratch, stg_fold(text[i]));
    return stg_take_scratch(writer);
}

static void add_node(stg_json_keys_t *keys, const char *key, size_t length, nesting_t nesting)
{
    const node_t node = {.key = folded(keys->writer, key, length), .nesting = nesting};
    stg_buffer_add(&keys->nodes, &node, sizeof node);
}

/* Adds the key, and each section that it could be split into. */
static void add_path(stg_json_keys_t *keys, const char *key, nesting_t own, nesting_t of_sections)
{
    add_node(keys, key, SIZE_MAX, own);
    for (const char *at = key; *at; at++)
        if (at > key && stg_fold(*at) == '_')
            add_node(keys, key, (size_t)(at - key), of_sections);
}

static void add_name(stg_json_keys_t *keys, const stg_name_record_t *name)
{
    const stg_table_t *const table = keys->writer->table;
    const char *const key = stg_text(table, name->text);
    const settings_id_t id = stg_name_id(name);
    if (id >= 0 && !keys->chosen[id])
        return;
    add_path(keys, key, NESTS_NOTHING, NESTS_SOME);
    if (id < 0 || stg_is_config_file(stg_setting(table, id)))
        add_text(&keys->global, key);
    const stg_span_t categories = id < 0 ? (stg_span_t){0} : table->settings[id].categories;
    for (size_t i = 0; i < categories.count; i++) {
        const char *const category = stg_word(table, categories, i);
        add_path(keys, category, NESTS_SOME, NESTS_SOME);
        add_node(keys, stg_format(keys->writer, "%s %s", category, key), SIZE_MAX, NESTS_NOTHING);
    }
}

static void add_chosen(stg_json_keys_t *keys, stg_setting_t setting)
{
    const stg_group_t *const group = stg_group_of(setting);
    keys->chosen[stg_declared_id(setting)] = true;
    keys->has_paths |= group || stg_storage(setting) == STG_STORAGE_MAP;
    if (group && !keys->chosen[group->id]) {
        keys->chosen[group->id] = true;
        add_path(keys, stg_group_name(keys->writer, group), NESTS_SOME, NESTS_SOME);
    }
}

static void add_ignored(stg_json_keys_t *keys, const char *pattern)
{
    const size_t prefix = stg_prefix_length(keys->writer->table, pattern, strcspn(pattern, "*"));
    const size_t length = strcspn(pattern + prefix, "*");
    const char *const key = folded(keys->writer, pattern + prefix, length);
    add_path(keys, key, NESTS_NOTHING, NESTS_SOME);
    add_text(pattern[prefix + length] ? &keys->stems : &keys->global, key);
    keys->lead_matters |= prefix > 0;
}

static void add_lead(stg_json_keys_t *keys, const char *first, const char *second)
{
    const char *const lead =
        folded(keys->writer, stg_format(keys->writer, "%s%s", first, second), SIZE_MAX);
    for (size_t i = 0; i < keys->lead_count; i++)
        if (strcmp(keys->leads[i], lead) == 0)
            return;
    keys->leads[keys->lead_count++] = lead;
}

static void add_leads(stg_json_keys_t *keys)
{
    const stg_table_t *const table = keys->writer->table;
    const char *const name = stg_format(keys->writer, "%s_", stg_text(table, table->header.name));
    add_lead(keys, "", "");
    add_lead(keys, "", stg_text(table, table->header.env_prefix));
    for (size_t i = 0; i < table->header.old_env_prefixes.count; i++)
        add_lead(keys, "", stg_word(table, table->header.old_env_prefixes, i));
    keys->prefix_count = keys->lead_count;
    add_lead(keys, name, "");
    keys->single_count = keys->lead_count;
    for (size_t i = 1; i < keys->prefix_count; i++)
        add_lead(keys, name, keys->leads[i]);

    /* An object under the empty key is read as if it were the outermost one. */
    add_node(keys, "", 0, NESTS_ANY);
    for (size_t i = 1; i < keys->single_count; i++) {
        const size_t length = strlen(keys->leads[i]);
        if (length > 1 && keys->leads[i][length - 1] == '_')
            add_path(keys, folded(keys->writer, keys->leads[i], length - 1), NESTS_ALL, NESTS_ANY);
        else
            add_path(keys, keys->leads[i], NESTS_NOTHING, NESTS_ANY);
    }
}

static void add_unknown_keys(stg_json_keys_t *keys)
{
    const stg_table_t *const table = keys->writer->table;
    const stg_header_t *const header = &table->header;
    for (size_t i = 0; i < header->ignored.count; i++)
        add_ignored(keys, stg_word(table, header->ignored, i));
    if (header->unknown_keys == STG_UNKNOWN_KEYS_WARN_IF_PREFIXED) {
        keys->lead_matters = true;
        add_text(&keys->stems, "");
        for (size_t i = 0; i < header->extra_env_prefixes.count; i++) {
            const char *const prefix = stg_word(table, header->extra_env_prefixes, i);
            add_path(keys, prefix, NESTS_NOTHING, NESTS_SOME);
            add_text(&keys->stems, folded(keys->writer, prefix, SIZE_MAX));
        }
    }
    const settings_id_t strict = stg_find_setting(table, STG_STRICT_CONFIG);
    const bool is_lenient = strict >= 0 && !stg_default_of(stg_setting(table, strict)).as_bool;
    keys->all_unknown_pass = is_lenient || header->translate_json ||
                             header->syntax & (STG_SYNTAX_SPACED_KEYS | STG_SYNTAX_JOINED_WORDS) ||
                             header->unknown_keys == STG_UNKNOWN_KEYS_WARN;
    /* Without strict_config, even a setting that stands in the wrong section passes. */
    keys->lead_matters = is_lenient || (keys->lead_matters && !keys->all_unknown_pass);
}

static void sort_and_merge(stg_json_keys_t *keys)
{
    node_t *const first = (void *)keys->nodes.data;
    node_t *last = first;
    qsort(first, node_count(keys), sizeof *first, by_key);
    for (const node_t *node = first + 1; node < first + node_count(keys); node++) {
        if (by_key(last, node) != 0)
            *++last = *node;
        last->nesting |= node->nesting;
    }
    keys->nodes.length = (size_t)(last + 1 - first) * sizeof *first;
}

bool stg_json_keys_open(stg_json_keys_t *keys, stg_writer_t *writer)
{
    const stg_table_t *const table = writer->table;
    const size_t most_leads = 2 * ((size_t)table->header.old_env_prefixes.count + 2);
    *keys = (stg_json_keys_t){
        .writer = writer,
        .chosen = stg_arena_zeroed(&writer->arena, table->declaration_count, sizeof *keys->chosen),
        .leads = stg_arena_zeroed(&writer->arena, most_leads, sizeof *keys->leads)};
    if (!keys->chosen || !keys->leads)
        return false;
    for (size_t i = 0; i < writer->count; i++)
        add_chosen(keys, stg_chosen(writer, i));
    for (size_t i = 0; i < table->name_slots; i++)
        if (stg_is_plain_record(&table->names[i]))
            add_name(keys, &table->names[i]);
    for (size_t i = 0; i < table->header.json_roots.count; i++)
        add_node(keys, stg_word(table, table->header.json_roots, i), SIZE_MAX, NESTS_NOTHING);
    add_leads(keys);
    add_unknown_keys(keys);
    /* Whether an object is a map or an instance depends on the very section that it is in. */
    keys->lead_matters |= keys->has_paths;
    writer->arena.failed |= keys->nodes.failed || keys->global.failed || keys->stems.failed;
    if (stg_writer_status(writer) != SETTINGS_OK)
        return false;
    sort_and_merge(keys);
    return true;
}

void stg_json_keys_close(stg_json_keys_t *keys)
{
    stg_buffer_free(&keys->nodes);
    stg_buffer_free(&keys->global);
    stg_buffer_free(&keys->stems);
}

static size_t first_instance(const stg_json_keys_t *keys)
{
    return STG_OBJECT_FIRST + node_count(keys) * keys->single_count;
}

size_t stg_object_limit(const stg_json_keys_t *keys)
{
    return first_instance(keys) + keys->writer->table->group_count;
}

stg_object_t stg_instance_object(const stg_json_keys_t *keys, const stg_group_t *group)
{
    return (stg_object_t)(first_instance(keys) + (size_t)(group - keys->writer->table->groups));
}

const stg_group_t *stg_object_group(const stg_json_keys_t *keys, stg_object_t object)
{
    return object < first_instance(keys)
               ? NULL
               : &keys->writer->table->groups[object - first_instance(keys)];
}

static const node_t *find_node(const stg_json_keys_t *keys, const char *key)
{
    return bsearch(&(node_t){.key = key}, nodes_of(keys), node_count(keys), sizeof(node_t), by_key);
}

static const node_t *node_of(const stg_json_keys_t *keys, stg_object_t object)
{
    const stg_group_t *const group = stg_object_group(keys, object);
    if (group)
        return find_node(keys, stg_group_name(keys->writer, group));
    return object < STG_OBJECT_FIRST
               ? NULL
               : &nodes_of(keys)[(object - STG_OBJECT_FIRST) / keys->single_count];
}

const char *stg_object_section(const stg_json_keys_t *keys, stg_object_t object)
{
    const stg_group_t *const group = stg_object_group(keys, object);
    if (group)
        return stg_group_name(keys->writer, group);
    if (object < STG_OBJECT_FIRST)
        return object == STG_OBJECT_ROOT ? "" : STG_ANY_ENDING;
    return stg_format(keys->writer, "%s%s",
                      keys->leads[(object - STG_OBJECT_FIRST) % keys->single_count],
                      node_of(keys, object)->key);
}

static void list_members(const stg_json_keys_t *keys, const stg_group_t *group, stg_buffer_t *found)
{
    const stg_table_t *const table = keys->writer->table;
    for (uint32_t i = 1; i <= group->member_count; i++) {
        const stg_setting_t member = stg_setting(table, (settings_id_t)(group->id + i));
        add_text(found, stg_member_name(member));
        for (size_t j = 0; j < member.record->aliases.count; j++)
            add_text(found,
                     folded(keys->writer, stg_word(table, member.record->aliases, j), SIZE_MAX));
        for (size_t j = 0; j < member.record->other_names.count; j++)
            add_text(found, folded(keys->writer, stg_word(table, member.record->other_names, j),
                                   SIZE_MAX));
    }
}

void stg_list_object_keys(const stg_json_keys_t *keys, stg_object_t object, stg_buffer_t *found)
{
    const node_t *const own = node_of(keys, object);
    const node_t *const end = nodes_of(keys) + node_count(keys);
    const stg_group_t *const group = stg_object_group(keys, object);
    if (group)
        list_members(keys, group, found);
    if (object == STG_OBJECT_ROOT || (own && (own->nesting & NESTS_ALL)))
        for (const node_t *node = nodes_of(keys); node < end; node++)
            add_text(found, node->key);
    const size_t length = own ? strlen(own->key) : 0;
    for (const node_t *node = own ? own + 1 : end;
         node < end && stg_starts_with(node->key, own->key); node++)
        if (node->key[length] == '_' || node->key[length] == ' ')
            add_text(found, node->key + length + 1);
    stg_buffer_add(found, stg_buffer_text(&keys->global), keys->global.length);
}

void stg_list_object_stems(const stg_json_keys_t *keys, stg_object_t object, stg_buffer_t *found)
{
    const node_t *const own = node_of(keys, object);
    const char *const *const stems = (const void *)keys->stems.data;
    for (size_t i = 0; i < keys->stems.length / sizeof *stems; i++) {
        add_text(found, stems[i]);
        if (own && stg_starts_with(stems[i], own->key) && stems[i][strlen(own->key)] == '_')
            add_text(found, stems[i] + strlen(own->key) + 1);
    }
}

static const char *joined(const stg_json_keys_t *keys, const char *section, const char *key)
{
    return *section ? stg_format(keys->writer, "%s_%s", section, key) : key;
}

/* Whether the loader may let a key pass that names no setting. */
static bool may_pass(const stg_json_keys_t *keys, const char *key)
{
    const stg_table_t *const table = keys->writer->table;
    return keys->all_unknown_pass || stg_is_ignored(table, key, strlen(key)) ||
           (table->header.unknown_keys == STG_UNKNOWN_KEYS_WARN_IF_PREFIXED &&
            stg_has_any_prefix(table, key, strlen(key)));
}

static bool takes_unknown_keys(const stg_json_keys_t *keys, const char *section)
{
    return may_pass(keys, joined(keys, section, STG_ANY_ENDING));
}

static stg_object_t object_at(const stg_json_keys_t *keys, const node_t *node, size_t lead)
{
    if ((node->nesting & NESTS_ANY) || lead >= keys->single_count ||
        (lead && (node->nesting & NESTS_ALL)))
        return STG_OBJECT_UNCHECKED;
    if (node->nesting == NESTS_ALL && !keys->lead_matters)
        return STG_OBJECT_ROOT;
    const size_t first = (size_t)(node - nodes_of(keys)) * keys->single_count;
    return (stg_object_t)(STG_OBJECT_FIRST + first + (keys->lead_matters ? lead : 0));
}

static stg_object_t object_for(const stg_json_keys_t *keys, const char *section)
{
    stg_object_t object = STG_OBJECT_UNKNOWN;
    for (size_t lead = 0; lead < keys->lead_count; lead++) {
        const size_t length = strlen(keys->leads[lead]);
        if (!stg_starts_with(section, keys->leads[lead]) || (lead && !section[length]))
            continue;
        const node_t *const node = find_node(keys, section + length);
        if (node && node->nesting)
            object =
                object == STG_OBJECT_UNKNOWN ? object_at(keys, node, lead) : STG_OBJECT_UNCHECKED;
    }
    if (takes_unknown_keys(keys, section) &&
        (object == STG_OBJECT_UNKNOWN ||
         !takes_unknown_keys(keys, stg_object_section(keys, object))))
        return STG_OBJECT_UNCHECKED;
    return object;
}

static bool is_record_root(const stg_table_t *table, const char *key)
{
    for (size_t i = 0; i < table->header.json_roots.count; i++)
        if (stg_is_same_name(key, stg_word(table, table->header.json_roots, i)))
            return true;
    return false;
}

bool stg_may_be_path(const stg_table_t *table, const stg_group_t *group, const char *key)
{
    const char *const name = stg_name(stg_group_setting(table, group));
    const size_t length = strlen(name);
    if (!stg_starts_with(key, name) || key[length] != '_' || !key[length + 1])
        return false;
    for (const char *at = key + length + 2; (at = strchr(at, '_')); at++)
        if (stg_find_member(table, group, at + 1, strlen(at + 1)))
            return true;
    return false;
}

static bool may_be_any_path(const stg_table_t *table, const char *key)
{
    for (size_t i = 0; i < table->group_count; i++)
        if (stg_may_be_path(table, &table->groups[i], key))
            return true;
    return false;
}

/* Returns the chosen group whose instances are the objects in the section, or NULL. The schema's
 * name may come before the group's. */
static const stg_group_t *group_in(const stg_json_keys_t *keys, const char *section)
{
    const stg_table_t *const table = keys->writer->table;
    const char *const name = stg_text(table, table->header.name);
    const size_t lead = strlen(name) + 1;
    const size_t length = strlen(section);
    const stg_group_t *group = stg_find_group(table, section, length);
    if (!group && length > lead && stg_folds_alike(section, name, lead - 1) &&
        section[lead - 1] == '_')
        group = stg_find_group(table, section + lead, length - lead);
    return group && keys->chosen[group->id] ? group : NULL;
}

/* Returns what describes an object under the key, whose section joined with the key is `path`. */
static stg_object_t object_under(const stg_json_keys_t *keys, const char *section, const char *key,
                                 const char *path)
{
    const stg_group_t *const group = group_in(keys, section);
    if (group)
        return stg_instance_object(keys, group);
    /* "app_pool" is the group, but "app-pool" is not, and one pattern stands for both. */
    if (group_in(keys, path) && !stg_find_group(keys->writer->table, key, strlen(key)))
        return STG_OBJECT_UNCHECKED;
    return object_for(keys, path);
}

/* Returns what the key means if its value is no object. */
static stg_key_meaning_t meaning_of_name(const stg_json_keys_t *keys, const stg_name_record_t *name,
                                         const char *key, const char *path)
{
    const settings_id_t id = stg_name_id(name);
    if (id >= 0 && keys->chosen[id])
        return (stg_key_meaning_t){.setting = id};
    return (stg_key_meaning_t){.setting = SETTINGS_NO_ID,
                               .passes = (name && id < 0) || may_pass(keys, key) ||
                                         may_pass(keys, path) ||
                                         (!name && may_be_any_path(keys->writer->table, key))};
}

stg_key_meaning_t stg_meaning_in_instance(const stg_json_keys_t *keys, const stg_group_t *group,
                                          const char *key)
{
    const stg_path_t member = stg_look_up_member(keys->writer->table, group, key, strlen(key));
    stg_key_meaning_t meaning = meaning_of_name(
        keys, member.match.name, key, joined(keys, stg_group_name(keys->writer, group), key));
    meaning.is_leaf = !meaning.passes;
    return meaning;
}

stg_key_meaning_t stg_meaning_of_key(const stg_json_keys_t *keys, const char *section,
                                     const char *key)
{
    const stg_table_t *const table = keys->writer->table;
    const stg_name_record_t *const name =
        stg_look_up_json_key(table, section, key, strlen(key)).name;
    const char *const path = joined(keys, section, key);
    stg_key_meaning_t meaning = meaning_of_name(keys, name, key, path);
    const bool is_setting = meaning.setting >= 0;
    meaning.is_leaf = is_setting && stg_names_map(table, name);
    meaning.may_be_record = !*section && is_record_root(table, key);
    /* A path may lead to a map, whose object is no section. */
    if (meaning.is_leaf || (!name && may_be_any_path(table, key)))
        return meaning;
    meaning.refuses_empty =
        is_setting && !group_in(keys, section) && stg_match_key(table, key, strlen(key)).name;
    meaning.takes_null = group_in(keys, section) || group_in(keys, path);
    meaning.object = object_under(keys, section, key, path);
    return meaning;
}
