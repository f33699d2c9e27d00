/* The index of names: settings, their own variables, aliases and retired keys. */
#include "schema/compiler.h"
#include "schema/identifiers.h"

#include "common/text.h"
#include "types/command_line.h"

#include <string.h>

/* A name that is to go into the index, and where the schema declares it. */
typedef struct declared_name {
    stg_name_record_t name;
    const stg_section_t *section;
    const stg_key_t *key;
} declared_name_t;

static void add_name(stg_compiler_t *compiler, stg_buffer_t *names, const stg_key_t *key,
                     stg_text_offset_t text, size_t target, stg_name_kind_t kind)
{
    const uint32_t scope =
        kind == STG_NAME_RETIRED ? STG_SCOPE_PLAIN : compiler->settings[target].group;
    const declared_name_t entry = {
        .name = {.text = text, .kind = kind, .target = (uint32_t)target, .scope = scope},
        .section = compiler->section,
        .key = key};
    if (stg_is_key(stg_text(compiler->table, text)))
        stg_buffer_add(names, &entry, sizeof entry);
}

static stg_text_offset_t add_folded(stg_compiler_t *compiler, const char *name)
{
    stg_buffer_cut(&compiler->scratch, 0);
    for (; *name; name++)
        stg_buffer_putc(&compiler->scratch, stg_fold(*name));
    return stg_add_text(compiler, stg_buffer_text(&compiler->scratch));
}

/* Adds a further or a retired name without its prefix, since a schema may write it as a variable.
 */
static stg_text_offset_t add_bare_name(stg_compiler_t *compiler, const stg_key_t *key,
                                       const char *name)
{
    const size_t prefix = stg_prefix_length(compiler->table, name, strlen(name));
    if (!stg_is_key(name + prefix))
        stg_schema_error(compiler, key, "\"%s\": a name " STG_KEY_RULE, stg_excerpt_of(name).text);
    return add_folded(compiler, name + prefix);
}

static void add_group_name(stg_buffer_t *names, const stg_declared_t *declared,
                           const stg_key_t *key, stg_name_record_t name)
{
    const declared_name_t entry = {.name = name, .section = declared->section, .key = key};
    if (name.text)
        stg_buffer_add(names, &entry, sizeof entry);
}

static void add_own_name(stg_compiler_t *compiler, stg_buffer_t *names, settings_id_t id)
{
    const stg_declared_t *const declared = &compiler->declared[id];
    const stg_setting_t setting = stg_setting(compiler->table, id);
    const stg_key_t *const head = &declared->section->head;
    compiler->section = declared->section;
    if (!stg_is_group(setting)) {
        const ptrdiff_t skipped = stg_member_name(setting) - stg_name(setting);
        add_name(compiler, names, head, setting.record->name + (uint32_t)skipped, (size_t)id,
                 STG_NAME_CURRENT);
        return;
    }
    stg_name_record_t name = {
        .text = setting.record->name, .target = (uint32_t)id, .scope = STG_SCOPE_GROUPS};
    add_group_name(names, declared, head, name);
    name.text = add_folded(compiler, stg_text(compiler->table, stg_group_of(setting)->opened_by));
    name.scope = STG_SCOPE_OPENERS;
    add_group_name(names, declared, declared->opened_by, name);
}

/* An alias and the unit of its bare numbers, which wait until the list of aliases is complete. */
typedef struct alias_unit {
    stg_text_offset_t alias, unit;
} alias_unit_t;

static stg_text_offset_t add_unit(stg_compiler_t *compiler, const stg_key_t *key, settings_id_t id,
                                  const char *unit)
{
    const stg_setting_t setting = stg_setting(compiler->table, id);
    const settings_type_t type = setting.record->type;
    if (type != SETTINGS_TYPE_SIZE && type != SETTINGS_TYPE_DURATION)
        stg_schema_error(compiler, key, "an alias has a unit only for a size or a duration");
    else if (stg_check_unit(compiler, key, setting, unit))
        return stg_add_text(compiler, unit);
    return 0;
}

static stg_span_t add_listed_names(stg_compiler_t *compiler, stg_buffer_t *names,
                                   const stg_key_t *key, settings_id_t id, stg_name_kind_t kind)
{
    stg_span_t texts = {0};
    stg_buffer_t units = {0};
    for (; key; key = stg_next_repeat(key)) {
        const settings_list_t list = stg_key_items(compiler, key);
        for (size_t i = 0; i < list.count; i++) {
            const char *const item = list.items[i];
            const char *const colon = kind == STG_NAME_ALIAS ? strchr(item, ':') : NULL;
            const char *const name =
                colon ? stg_arena_text(&compiler->arena, item, (size_t)(colon - item)) : NULL;
            const stg_text_offset_t text = add_bare_name(compiler, key, name ? name : item);
            stg_add_word(compiler, &texts, text);
            add_name(compiler, names, key, text, (size_t)id, kind);
            if (colon)
                stg_buffer_add(
                    &units,
                    &(alias_unit_t){.alias = text, .unit = add_unit(compiler, key, id, colon + 1)},
                    sizeof(alias_unit_t));
        }
    }
    const alias_unit_t *const found = (const void *)units.data;
    for (size_t i = 0; i < units.length / sizeof *found; i++) {
        stg_add_word(compiler, &compiler->settings[id].alias_units, found[i].alias);
        stg_add_word(compiler, &compiler->settings[id].alias_units, found[i].unit);
    }
    compiler->arena.failed |= units.failed;
    stg_buffer_free(&units);
    return texts;
}

static void add_other_names(stg_compiler_t *compiler, stg_buffer_t *names, settings_id_t id)
{
    const stg_declared_t *const declared = &compiler->declared[id];
    stg_setting_record_t *const record = &compiler->settings[id];
    compiler->section = declared->section;
    if (declared->env) {
        const stg_text_offset_t text =
            add_folded(compiler, stg_text(compiler->table, record->variable));
        add_name(compiler, names, declared->env, text, (size_t)id, STG_NAME_VARIABLE);
    }
    record->aliases = add_listed_names(compiler, names, declared->aliases, id, STG_NAME_ALIAS);
    record->other_names =
        add_listed_names(compiler, names, declared->synonyms, id, STG_NAME_SYNONYM);
}

static void add_retired_names(stg_compiler_t *compiler, stg_buffer_t *names,
                              const stg_section_t *section)
{
    stg_span_t *const retired = &compiler->table->header.retired;
    compiler->section = section;
    for (const stg_key_t *key = section->head.next; key; key = key->next) {
        const stg_text_offset_t text = add_bare_name(compiler, key, key->name);
        const char *const why = stg_key_verbatim(compiler, key);
        if (!*why)
            stg_schema_error(compiler, key, "say why %s is gone", stg_excerpt_of(key->name).text);
        add_name(compiler, names, key, text, retired->count / 2, STG_NAME_RETIRED);
        stg_add_word(compiler, retired, text);
        stg_add_word(compiler, retired, stg_add_text(compiler, why));
    }
}

static void report_clash(stg_compiler_t *compiler, const declared_name_t *entry,
                         const stg_name_record_t *other, const char *how)
{
    static const char *const roles[] = {"the name of", "the variable of", "an alias of", "retired",
                                        "a synonym of"};
    const settings_id_t id = stg_name_id(other);
    const char *const text = stg_text(compiler->table, entry->name.text);
    const bool is_variable = entry->name.kind == STG_NAME_VARIABLE;
    compiler->section = entry->section;
    stg_schema_error(
        compiler, entry->key, "\"%s\"%s is already %s%s%s",
        is_variable ? stg_variable(stg_setting(compiler->table, stg_name_id(&entry->name))) : text,
        how, roles[other->kind],
        id < 0                                           ? ""
        : stg_is_group(stg_setting(compiler->table, id)) ? " the group "
                                                         : " the setting ",
        id < 0 ? "" : stg_name(stg_setting(compiler->table, id)));
}

static bool is_own_variable(const declared_name_t *entry, const stg_name_record_t *other)
{
    return entry->name.kind == STG_NAME_VARIABLE && stg_name_id(other) == stg_name_id(&entry->name);
}

static void insert(stg_compiler_t *compiler, stg_name_record_t *slots, const declared_name_t *entry)
{
    const char *const text = stg_text(compiler->table, entry->name.text);
    stg_name_record_t *const slot =
        &slots[stg_name_slot(compiler->table, entry->name.scope, text, strlen(text))];
    if (!slot->text)
        *slot = entry->name;
    else if (!is_own_variable(entry, slot))
        report_clash(compiler, entry, slot, "");
}

/* A file could not tell a group, or the key that opens one, from a setting of the same name. */
static void check_scoped_name(stg_compiler_t *compiler, const declared_name_t *entry)
{
    const stg_table_t *const table = compiler->table;
    const char *const text = stg_text(table, entry->name.text);
    const stg_name_record_t *const other =
        entry->name.scope >= STG_SCOPE_GROUPS
            ? stg_find_name(table, text, strlen(text))
            : stg_find_in_scope(table, STG_SCOPE_OPENERS, text, strlen(text));
    compiler->section = entry->section;
    if (other && entry->name.scope >= STG_SCOPE_GROUPS)
        report_clash(compiler, entry, other, "");
    else if (other)
        stg_schema_error(compiler, entry->key, "\"%s\" is the key that opens a %s", text,
                         stg_name(stg_setting(table, stg_name_id(other))));
    else if (entry->name.scope < STG_SCOPE_GROUPS && strcmp(text, STG_CONFIG_FILE) == 0)
        stg_schema_error(compiler, entry->key, "the name is reserved, for including files");
}

void stg_check_not_negation(stg_compiler_t *compiler, const stg_key_t *key, const char *name)
{
    if (!stg_starts_with(name, "no_"))
        return;
    const char *const rest = name + strlen("no_");
    const settings_id_t id = stg_name_id(stg_find_name(compiler->table, rest, strlen(rest)));
    if (id >= 0 && stg_is_switch(stg_setting(compiler->table, id)))
        stg_schema_error(compiler, key, "%s is reserved, as the option that turns %s off", name,
                         rest);
}

/* Reports a name that reads as another name with a prefix, or as one of the library's options. */
static void check_ambiguity(stg_compiler_t *compiler, const declared_name_t *entry)
{
    const stg_table_t *const table = compiler->table;
    const char *const text = stg_text(table, entry->name.text);
    const size_t length = strlen(text);
    const size_t prefix = stg_prefix_length(table, text, length);
    const stg_name_record_t *const bare =
        prefix ? stg_find_name(table, text + prefix, length - prefix) : NULL;
    if (bare && !is_own_variable(entry, bare))
        report_clash(compiler, entry, bare, ", without its prefix,");

    const stg_name_kind_t kind = entry->name.kind;
    if (kind == STG_NAME_VARIABLE || kind == STG_NAME_RETIRED)
        return;
    compiler->section = entry->section;
    if (strcmp(text, "help") == 0 ||
        (stg_reads_layer(table, SETTINGS_LAYER_FILE) && strcmp(text, "config") == 0) ||
        (table->header.program_version && strcmp(text, "version") == 0))
        stg_schema_error(compiler, entry->key, "the name is reserved, for --%s", text);
    stg_check_not_negation(compiler, entry->key, text);
}

/* Records the characters that our variables can start with, so that a load can skip most of the
 * environment at a glance. */
static void list_initials(stg_compiler_t *compiler, const declared_name_t *names, size_t count)
{
    stg_table_t *const table = compiler->table;
    bool starts[256] = {false};
    starts[(unsigned char)*stg_text(table, table->header.env_prefix)] = true;
    for (size_t i = 0; i < table->header.old_env_prefixes.count; i++)
        starts[(unsigned char)*stg_word(table, table->header.old_env_prefixes, i)] = true;
    for (size_t i = 0; i < table->header.extra_env_prefixes.count; i++)
        starts[(unsigned char)*stg_word(table, table->header.extra_env_prefixes, i)] = true;
    for (settings_id_t id = 0; stg_has_setting(table, id); id++)
        starts[(unsigned char)*stg_variable(stg_setting(table, id))] = true;
    for (size_t i = 0; !table->header.env_prefix && i < count; i++)
        starts[(unsigned char)stg_upper(*stg_text(table, names[i].name.text))] = true;
    stg_buffer_cut(&compiler->scratch, 0);
    for (size_t c = 1; c < sizeof starts; c++)
        if (starts[c])
            stg_buffer_putc(&compiler->scratch, (char)c);
    table->header.variable_initials = stg_add_text(compiler, stg_buffer_text(&compiler->scratch));
}

static void build_index(stg_compiler_t *compiler, const declared_name_t *names, size_t count)
{
    stg_table_t *const table = compiler->table;
    table->name_slots = 2;
    while (table->name_slots < count * 2)
        table->name_slots *= 2;
    stg_name_record_t *const slots =
        stg_arena_zeroed(&compiler->table->arena, table->name_slots, sizeof *slots);
    if (!slots)
        return;
    table->names = slots;
    for (size_t i = 0; i < count; i++)
        insert(compiler, slots, &names[i]);
    for (size_t i = 0; i < count; i++)
        (names[i].name.scope == STG_SCOPE_PLAIN ? check_ambiguity : check_scoped_name)(compiler,
                                                                                       &names[i]);
    list_initials(compiler, names, count);
    stg_check_file_words(compiler);
}

void stg_compile_names(stg_compiler_t *compiler)
{
    stg_buffer_t names = {0};
    for (settings_id_t id = 0; stg_is_declared(compiler->table, id); id++)
        add_own_name(compiler, &names, id);
    for (settings_id_t id = 0; stg_is_declared(compiler->table, id); id++)
        add_other_names(compiler, &names, id);
    for (const stg_section_t *at = compiler->schema->sections; at; at = at->next)
        if (at->kind == SETTINGS_SECTION_RETIRED)
            add_retired_names(compiler, &names, at);
    compiler->arena.failed |= names.failed;
    if (!stg_lacks_memory(compiler))
        build_index(compiler, (const void *)names.data, names.length / sizeof(declared_name_t));
    stg_buffer_free(&names);
}
