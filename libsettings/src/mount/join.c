/* Copies several tables into one, with a prefix before each plug-in's names. */
#include "mount/mount.h"

#include "common/text.h"
#include "support/limits.h"
#include "types/value.h"

#include <stdlib.h>
#include <string.h>

/* A new member that is a text, a span or an index must be copied here, and then counted below. */
_Static_assert(sizeof(stg_header_t) == 55 * sizeof(uint32_t), "copy_header knows every member");
_Static_assert(sizeof(stg_setting_record_t) == 42 * sizeof(uint32_t), "so does copy_record");
_Static_assert(sizeof(stg_rule_t) == 13 * sizeof(uint32_t), "so does copy_rules");
_Static_assert(sizeof(stg_group_t) == 8 * sizeof(uint32_t), "so does copy_groups");
_Static_assert(sizeof(stg_flag_record_t) == 8 * sizeof(uint32_t), "so does copy_flags");

typedef struct joiner {
    stg_joined_table_t *joined;
    const stg_layout_t *layout; /* that of the table which is being copied */
    stg_buffer_t text, words, clauses, constants, flags, names, scratch;
    stg_map_t offsets; /* of the texts so far, since equal categories must share one */
    stg_arena_t arena;
    stg_buffer_t *why;
} joiner_t;

static bool is_plugin(const joiner_t *joiner)
{
    return *joiner->layout->prefix;
}

static const char *own_text(const joiner_t *joiner, stg_text_offset_t text)
{
    return stg_text(joiner->layout->table, text);
}

static stg_text_offset_t add_text(joiner_t *joiner, const char *lead, const char *text)
{
    stg_buffer_cut(&joiner->scratch, 0);
    stg_buffer_printf(&joiner->scratch, "%s%s", lead, text);
    const char *const key = stg_arena_string(&joiner->arena, stg_buffer_text(&joiner->scratch));
    stg_text_offset_t *const offset =
        key && *key ? stg_map_get_or_add(&joiner->offsets, &joiner->arena, key, sizeof *offset)
                    : NULL;
    if (offset && !*offset) {
        *offset = (stg_text_offset_t)joiner->text.length;
        stg_buffer_add(&joiner->text, key, strlen(key) + 1);
    }
    return offset ? *offset : 0;
}

/* These turn a word of the table that is being copied into one of the joined table. */
typedef uint32_t copy_word_fn(joiner_t *joiner, uint32_t word);

static uint32_t copy_text(joiner_t *joiner, uint32_t text)
{
    return add_text(joiner, "", own_text(joiner, text));
}

static uint32_t copy_name(joiner_t *joiner, uint32_t text)
{
    return text ? add_text(joiner, joiner->layout->prefix, own_text(joiner, text)) : 0;
}

/* A plug-in's categories are its own, so that its rules can't turn off the host's. */
static uint32_t copy_category(joiner_t *joiner, uint32_t text)
{
    return (strcmp(own_text(joiner, text), "advanced") == 0 ? copy_text : copy_name)(joiner, text);
}

static uint32_t copy_number(joiner_t *joiner, uint32_t number)
{
    (void)joiner;
    return number;
}

static uint32_t copy_id(joiner_t *joiner, uint32_t own)
{
    const settings_id_t id = stg_id_in_layout(joiner->layout, (settings_id_t)own);
    if (id < 0 && !joiner->why->length)
        stg_buffer_puts(joiner->why, "it needs a config_file of its own");
    return id < 0 ? 0 : (uint32_t)id;
}

/* Extends a span that is empty or ends with the last word. */
static void add_word(joiner_t *joiner, stg_span_t *span, uint32_t word)
{
    if (!span->count++)
        span->first = (uint32_t)(joiner->words.length / sizeof word);
    stg_buffer_add(&joiner->words, &word, sizeof word);
}

/* The words at odd places may be of another kind than those at even ones. */
static void add_pairs(joiner_t *joiner, stg_span_t *span, stg_span_t own, copy_word_fn *copy_even,
                      copy_word_fn *copy_odd)
{
    for (size_t i = 0; i < own.count; i++)
        add_word(
            joiner, span,
            (i % 2 ? copy_odd : copy_even)(joiner, joiner->layout->table->words[own.first + i]));
}

static stg_span_t copy_words(joiner_t *joiner, stg_span_t own, copy_word_fn *copy)
{
    stg_span_t span = {0};
    add_pairs(joiner, &span, own, copy, copy);
    return span;
}

static settings_value_t copy_value(joiner_t *joiner, stg_setting_t owner,
                                   const settings_value_t *value)
{
    stg_print_value(&joiner->joined->contents, owner, value);
    stg_buffer_putc(&joiner->joined->contents, '\0');
    return stg_value_copy(owner, value, &joiner->joined->table.arena);
}

static stg_index_t copy_constant(joiner_t *joiner, stg_setting_t owner, stg_index_t own)
{
    if (!own)
        return 0;
    const settings_value_t value = copy_value(joiner, owner, &owner.table->constants[own]);
    stg_buffer_add(&joiner->constants, &value, sizeof value);
    return (stg_index_t)(joiner->constants.length / sizeof value - 1);
}

static stg_span_t copy_clauses(joiner_t *joiner, stg_span_t own)
{
    const stg_table_t *const table = joiner->layout->table;
    const stg_span_t span = {
        .first = own.count ? (uint32_t)(joiner->clauses.length / sizeof(stg_clause_t)) : 0,
        .count = own.count};
    for (size_t i = 0; i < own.count; i++) {
        stg_clause_t clause = table->clauses[own.first + i];
        clause.constant = copy_constant(joiner, stg_setting(table, (settings_id_t)clause.setting),
                                        clause.constant);
        clause.setting = copy_id(joiner, clause.setting);
        stg_buffer_add(&joiner->clauses, &clause, sizeof clause);
    }
    return span;
}

static uint32_t moved(uint32_t number, stg_span_t span)
{
    return number ? number + span.first : 0;
}

static stg_text_offset_t copy_variable(joiner_t *joiner, stg_setting_t own)
{
    if (!is_plugin(joiner) || !own.record->variable)
        return copy_text(joiner, own.record->variable);
    const stg_table_t *const host = joiner->joined->plugins.layouts[0].table;
    stg_buffer_t variable = {0};
    stg_put_upper(&variable, joiner->layout->prefix);
    if (own.record->group)
        stg_buffer_puts(&variable,
                        stg_variable(own) + strlen(own_text(joiner, own.table->header.env_prefix)));
    else
        stg_put_upper(&variable, stg_name(own));
    const stg_text_offset_t text =
        add_text(joiner, stg_text(host, host->header.env_prefix), stg_buffer_text(&variable));
    joiner->arena.failed |= variable.failed;
    stg_buffer_free(&variable);
    return text;
}

/* The plug-in's name is the first category of its settings, and so their heading in the help. */
static stg_span_t copy_categories(joiner_t *joiner, stg_span_t own)
{
    const char *const prefix = joiner->layout->prefix;
    const char *const name =
        *prefix ? stg_arena_text(&joiner->arena, prefix, strlen(prefix) - 1) : NULL;
    stg_span_t span = {0};
    if (name)
        add_word(joiner, &span, add_text(joiner, "", name));
    add_pairs(joiner, &span, own, copy_category, copy_category);
    return span;
}

static stg_setting_record_t copy_record(joiner_t *joiner, stg_setting_t own)
{
    const stg_layout_t *const layout = joiner->layout;
    stg_setting_record_t record = *own.record;
    copy_word_fn *const copy_other_name = record.group ? copy_text : copy_name;
    record.offset += layout->values.first;
    record.short_option = is_plugin(joiner) ? 0 : record.short_option;
    record.name = copy_name(joiner, record.name);
    record.variable = copy_variable(joiner, own);
    record.help = copy_text(joiner, record.help);
    record.separators = copy_text(joiner, record.separators);
    record.unit = copy_text(joiner, record.unit);
    record.min = copy_constant(joiner, own, record.min);
    record.max = copy_constant(joiner, own, record.max);
    record.fallback_max = copy_constant(joiner, own, record.fallback_max);
    record.fallback =
        copy_clauses(joiner, (stg_span_t){.first = record.fallback, .count = record.fallback != 0})
            .first;
    record.computed = moved(record.computed, layout->functions);
    record.check = moved(record.check, layout->functions);
    record.categories = copy_categories(joiner, record.categories);
    record.aliases = copy_words(joiner, record.aliases, copy_other_name);
    record.choices = copy_words(joiner, record.choices, copy_text);
    record.synonyms = (stg_span_t){0};
    add_pairs(joiner, &record.synonyms, own.record->synonyms, copy_text, copy_number);
    record.group = moved(record.group, layout->groups);
    record.items = record.items ? copy_id(joiner, record.items) : 0;
    record.inherits = record.inherits ? copy_id(joiner, record.inherits - 1) + 1 : 0;
    record.other_names = copy_words(joiner, record.other_names, copy_other_name);
    record.refused_layers |= joiner->joined->plugins.layouts[0].table->header.refused_layers;
    record.implicit = copy_text(joiner, record.implicit);
    record.value_name = copy_text(joiner, record.value_name);
    record.commands = copy_words(joiner, record.commands, copy_number);
    record.alias_units = (stg_span_t){0};
    add_pairs(joiner, &record.alias_units, own.record->alias_units, copy_other_name, copy_text);
    return record;
}

/* A group's own field is the name of an instance, which the defaults have none of. */
static void copy_settings(joiner_t *joiner, stg_setting_record_t *records, char *defaults)
{
    const stg_table_t *const table = joiner->layout->table;
    memcpy(defaults + joiner->layout->values.first, table->defaults, table->values_size);
    for (settings_id_t own = 0; (uint32_t)own < table->record_count; own++) {
        const settings_id_t id = stg_id_in_layout(joiner->layout, own);
        const stg_setting_t setting = stg_setting(table, own);
        if (id >= 0)
            records[id] = copy_record(joiner, setting);
        if (id < 0 || !stg_is_declared(table, own))
            continue;
        settings_value_t value = {.as_string = ""};
        if (!stg_is_group(setting)) {
            value = stg_value_load(setting, table->defaults);
            value = copy_value(joiner, setting, &value);
        }
        memcpy(defaults + records[id].offset, &value, stg_storage_size(stg_storage(setting)));
    }
}

static void copy_groups(joiner_t *joiner, stg_group_t *groups, char *defaults)
{
    const stg_layout_t *const layout = joiner->layout;
    for (size_t i = 0; i < layout->groups.count; i++) {
        stg_group_t group = layout->table->groups[i];
        group.instances_offset += layout->values.first;
        group.id = copy_id(joiner, group.id);
        group.bare_sections = group.bare_sections && !is_plugin(joiner);
        group.opened_by = copy_name(joiner, group.opened_by);
        groups[layout->groups.first + i] = group;
        memset(defaults + group.instances_offset, 0, sizeof(settings_map_t));
    }
}

static void copy_rules(joiner_t *joiner, stg_rule_t *rules)
{
    const stg_layout_t *const layout = joiner->layout;
    for (size_t i = 0; i < layout->rules.count; i++) {
        stg_rule_t rule = layout->table->rules[i];
        rule.name = copy_name(joiner, rule.name);
        rule.help = copy_text(joiner, rule.help);
        rule.error = copy_text(joiner, rule.error);
        rule.warning = copy_text(joiner, rule.warning);
        rule.when = copy_clauses(joiner, rule.when);
        rule.prefer = copy_clauses(joiner, rule.prefer);
        rule.force = copy_clauses(joiner, rule.force);
        rule.inactive = copy_words(joiner, rule.inactive, copy_category);
        rule.group = moved(rule.group, layout->groups);
        rules[layout->rules.first + i] = rule;
    }
}

static void copy_flags(joiner_t *joiner)
{
    const stg_table_t *const table = joiner->layout->table;
    for (size_t i = 0; i < table->flag_count; i++) {
        stg_flag_record_t flag = table->flags[i];
        if (is_plugin(joiner) && !flag.name)
            continue;
        flag.name = copy_name(joiner, flag.name);
        flag.help = copy_text(joiner, flag.help);
        flag.short_option = is_plugin(joiner) ? 0 : flag.short_option;
        flag.commands = copy_words(joiner, flag.commands, copy_number);
        flag.set = copy_clauses(joiner, flag.set);
        stg_buffer_add(&joiner->flags, &flag, sizeof flag);
    }
}

static void copy_functions(joiner_t *joiner, stg_function_record_t *functions)
{
    const stg_layout_t *const layout = joiner->layout;
    const stg_table_t *const table = layout->table;
    for (size_t i = 1; i < layout->functions.count; i++) {
        const size_t index = layout->functions.first + i;
        functions[index] = (stg_function_record_t){
            .name = copy_text(joiner, table->functions[i].name), .role = table->functions[i].role};
        joiner->joined->code[index] = table->function_code[i];
        joiner->joined->data[index] = table->function_data ? table->function_data[i] : NULL;
    }
}

/* A plug-in's own variables are no keys of the host's. variables.c reads them. */
static void copy_names(joiner_t *joiner, uint32_t retired_before)
{
    const stg_layout_t *const layout = joiner->layout;
    for (size_t i = 0; i < layout->table->name_slots; i++) {
        stg_name_record_t name = layout->table->names[i];
        const bool is_retired = name.kind == STG_NAME_RETIRED;
        const bool is_member = name.scope != STG_SCOPE_PLAIN && name.scope < STG_SCOPE_GROUPS;
        if (!name.text || (is_plugin(joiner) && name.kind == STG_NAME_VARIABLE) ||
            (!is_retired && (settings_id_t)name.target == layout->left_out))
            continue;
        name.text = (is_member ? copy_text : copy_name)(joiner, name.text);
        name.target = is_retired ? name.target + retired_before : copy_id(joiner, name.target);
        name.scope += is_member ? layout->groups.first : 0;
        stg_buffer_add(&joiner->names, &name, sizeof name);
    }
}

/* Copies the span at `offset` in the header of every table, one after another. */
static stg_span_t copy_from_all(joiner_t *joiner, size_t offset, copy_word_fn *copy_even,
                                copy_word_fn *copy_odd)
{
    const stg_plugins_t *const plugins = &joiner->joined->plugins;
    stg_span_t span = {0};
    for (size_t i = 0; i < plugins->count; i++) {
        stg_span_t own;
        joiner->layout = &plugins->layouts[i];
        memcpy(&own, (const char *)&joiner->layout->table->header + offset, sizeof own);
        add_pairs(joiner, &span, own, copy_even, copy_odd);
    }
    return span;
}

/* Where files are, and how they and argv are written, is the host's to say. */
static void copy_header(joiner_t *joiner, stg_header_t *header)
{
    const stg_plugins_t *const plugins = &joiner->joined->plugins;
    stg_text_offset_t *const texts[] = {
        &header->name,          &header->program,        &header->program_version,
        &header->description,   &header->usage,          &header->env_prefix,
        &header->option_prefix, &header->standard_files, &header->query_command,
        &header->epilog};
    stg_span_t *const lists[] = {&header->old_env_prefixes, &header->system_files,
                                 &header->config_files,     &header->extra_env_prefixes,
                                 &header->json_roots,       &header->command_help,
                                 &header->value_folders,    &header->policy_files,
                                 &header->main_sections,    &header->include_keys};
    joiner->layout = &plugins->layouts[0];
    for (size_t i = 0; i < sizeof texts / sizeof(stg_text_offset_t *); i++)
        *texts[i] = copy_text(joiner, *texts[i]);
    for (size_t i = 0; i < sizeof lists / sizeof(stg_span_t *); i++)
        *lists[i] = copy_words(joiner, *lists[i], copy_text);
    header->operands = copy_words(joiner, header->operands, copy_id);
    header->variable_initials =
        add_text(joiner, header->env_prefix ? "" : "ABCDEFGHIJKLMNOPQRSTUVWXYZ",
                 own_text(joiner, header->variable_initials));
    header->ignored = copy_from_all(joiner, offsetof(stg_header_t, ignored), copy_name, copy_name);
    header->retired = copy_from_all(joiner, offsetof(stg_header_t, retired), copy_name, copy_text);
    header->derived = copy_from_all(joiner, offsetof(stg_header_t, derived), copy_id, copy_id);
    header->inactive =
        copy_from_all(joiner, offsetof(stg_header_t, inactive), copy_category, copy_category);
    for (size_t i = 0; i < plugins->count; i++)
        header->has_relative_paths |= plugins->layouts[i].table->header.has_relative_paths;
}

stg_layout_t stg_own_layout(const settings_snapshot_t *defaults, const char *prefix)
{
    const stg_table_t *const table = defaults->table;
    return (stg_layout_t){
        .prefix = prefix,
        .table = table,
        .defaults = defaults,
        .generated = table->generated,
        .settings = {.count = table->setting_count},
        .members = {.first = table->setting_count,
                    .count = table->declaration_count - table->setting_count},
        .items = {.first = table->declaration_count,
                  .count = table->record_count - table->declaration_count},
        .groups = {.count = table->group_count},
        .rules = {.count = table->rule_count},
        .functions = {.count = table->function_count},
        .values = {.count = table->values_size},
        .left_out = SETTINGS_NO_ID,
    };
}

static void place(stg_span_t *span, uint32_t *total)
{
    span->first = *total;
    *total += span->count;
}

/* All plain settings come first, then all groups with their members, and then all items. */
static void lay_out(stg_table_t *table, const stg_plugins_t *plugins)
{
    enum { ALIGNMENT = sizeof(settings_value_t) };
    stg_layout_t *const end = plugins->layouts + plugins->count;
    for (stg_layout_t *layout = plugins->layouts; layout < end; layout++) {
        if (*layout->prefix)
            layout->left_out = stg_find_setting(layout->table, STG_CONFIG_FILE);
        layout->prefix = stg_arena_string(&table->arena, layout->prefix);
        place(&layout->settings, &table->setting_count);
        table->setting_count -= layout->left_out >= 0;
        place(&layout->groups, &table->group_count);
        place(&layout->rules, &table->rule_count);
        place(&layout->functions, &table->function_count);
        place(&layout->values, &table->values_size);
        table->values_size += -table->values_size % ALIGNMENT;
    }
    table->declaration_count = table->setting_count;
    for (stg_layout_t *layout = plugins->layouts; layout < end; layout++)
        place(&layout->members, &table->declaration_count);
    table->record_count = table->declaration_count;
    for (stg_layout_t *layout = plugins->layouts; layout < end; layout++)
        place(&layout->items, &table->record_count);
    table->header = plugins->layouts[0].table->header;
    table->header.member_records = table->declaration_count - table->setting_count;
    table->header.item_records = table->record_count - table->declaration_count;
}

static void copy_tables(joiner_t *joiner)
{
    stg_joined_table_t *const joined = joiner->joined;
    stg_table_t *const table = &joined->table;
    stg_arena_t *const arena = &table->arena;
    stg_setting_record_t *const records =
        stg_arena_zeroed(arena, table->record_count, sizeof *records);
    stg_group_t *const groups = stg_arena_zeroed(arena, table->group_count, sizeof *groups);
    stg_rule_t *const rules = stg_arena_zeroed(arena, table->rule_count, sizeof *rules);
    stg_function_record_t *const functions =
        stg_arena_zeroed(arena, table->function_count, sizeof *functions);
    char *const defaults = stg_arena_zeroed(arena, table->values_size, 1);
    table->function_code = joined->code =
        stg_arena_zeroed(arena, table->function_count, sizeof *joined->code);
    table->function_data = joined->data =
        stg_arena_zeroed(arena, table->function_count, sizeof *joined->data);
    if (arena->failed)
        return;
    copy_header(joiner, &table->header);
    uint32_t retired = 0;
    for (size_t i = 0; i < joined->plugins.count; i++) {
        joiner->layout = &joined->plugins.layouts[i];
        copy_settings(joiner, records, defaults);
        copy_groups(joiner, groups, defaults);
        copy_rules(joiner, rules);
        copy_flags(joiner);
        copy_functions(joiner, functions);
        copy_names(joiner, retired);
        retired += joiner->layout->table->header.retired.count / 2;
    }
    table->settings = records;
    table->groups = groups;
    table->rules = rules;
    table->functions = functions;
    table->defaults = defaults;
    stg_buffer_add(&joined->contents, &table->header, sizeof table->header);
    stg_buffer_add(&joined->contents, records, table->record_count * sizeof *records);
    stg_buffer_add(&joined->contents, groups, table->group_count * sizeof *groups);
    stg_buffer_add(&joined->contents, rules, table->rule_count * sizeof *rules);
    stg_buffer_add(&joined->contents, functions, table->function_count * sizeof *functions);
}

static const void *move_to_table(joiner_t *joiner, stg_buffer_t *pool, bool is_contents)
{
    stg_joined_table_t *const joined = joiner->joined;
    const void *const copy = stg_arena_copy(&joined->table.arena, pool->data, pool->length);
    if (is_contents)
        stg_buffer_add(&joined->contents, stg_buffer_text(pool), pool->length);
    joined->table.arena.failed |= pool->failed;
    stg_buffer_free(pool);
    return copy;
}

/* A file could not tell a group, or the key that opens one, from a setting of the same name. */
static bool is_taken(const stg_table_t *table, const stg_name_record_t *name)
{
    const char *const text = stg_text(table, name->text);
    const size_t length = strlen(text);
    return stg_find_in_scope(table, name->scope, text, length) ||
           (name->scope >= STG_SCOPE_GROUPS && stg_find_name(table, text, length)) ||
           (name->scope == STG_SCOPE_PLAIN &&
            (stg_find_in_scope(table, STG_SCOPE_GROUPS, text, length) ||
             stg_find_in_scope(table, STG_SCOPE_OPENERS, text, length)));
}

static void index_names(joiner_t *joiner)
{
    stg_table_t *const table = &joiner->joined->table;
    const stg_name_record_t *const names = (const void *)joiner->names.data;
    const size_t count = joiner->names.length / sizeof *names;
    for (table->name_slots = 2; table->name_slots < 2 * count;)
        table->name_slots *= 2;
    stg_name_record_t *const slots =
        stg_arena_zeroed(&table->arena, table->name_slots, sizeof *slots);
    table->names = slots;
    for (size_t i = 0; !table->arena.failed && !joiner->why->length && i < count; i++) {
        const char *const text = stg_text(table, names[i].text);
        if (strlen(text) > STG_MAX_NAME)
            stg_buffer_printf(joiner->why, "%s is longer than the limit of 127 characters", text);
        else if (is_taken(table, &names[i]))
            stg_buffer_printf(joiner->why, "the name %s is taken", text);
        else
            slots[stg_name_slot(table, names[i].scope, text, strlen(text))] = names[i];
    }
}

static void fill(joiner_t *joiner)
{
    stg_table_t *const table = &joiner->joined->table;
    /* Entry 0 of each of these stands for none. */
    stg_buffer_putc(&joiner->text, '\0');
    stg_buffer_repeat(&joiner->words, '\0', sizeof(uint32_t));
    stg_buffer_repeat(&joiner->clauses, '\0', sizeof(stg_clause_t));
    stg_buffer_repeat(&joiner->constants, '\0', sizeof(settings_value_t));
    copy_tables(joiner);
    table->flag_count = (uint32_t)(joiner->flags.length / sizeof *table->flags);
    table->clause_count = (uint32_t)(joiner->clauses.length / sizeof *table->clauses);
    table->text = move_to_table(joiner, &joiner->text, true);
    table->words = move_to_table(joiner, &joiner->words, true);
    table->clauses = move_to_table(joiner, &joiner->clauses, true);
    table->flags = move_to_table(joiner, &joiner->flags, true);
    table->constants = move_to_table(joiner, &joiner->constants, false);
    table->arena.failed |= joiner->arena.failed || joiner->scratch.failed || joiner->names.failed;
    index_names(joiner);
    stg_buffer_free(&joiner->names);
    stg_buffer_free(&joiner->scratch);
    stg_arena_free(&joiner->arena);
}

stg_joined_table_t *stg_join_tables(const stg_layout_t *layouts, size_t count, stg_buffer_t *why)
{
    stg_joined_table_t *const joined = calloc(1, sizeof *joined);
    if (!joined)
        return NULL;
    stg_table_t *const table = &joined->table;
    joined->plugins = (stg_plugins_t){
        .layouts = stg_arena_copy(&table->arena, layouts, count * sizeof *layouts),
        .count = count,
        .make_views = stg_make_views,
        .read_variables = stg_read_plugin_variables,
    };
    if (joined->plugins.layouts)
        lay_out(table, &joined->plugins);
    if (table->declaration_count > STG_MAX_SETTINGS)
        stg_buffer_puts(why, "there would be more settings than the limit of 100,000");
    else if (!table->arena.failed)
        fill(&(joiner_t){.joined = joined, .why = why});
    table->generated = layouts[0].table->generated;
    table->plugins = &joined->plugins;
    joined->plugins.defaults = (settings_snapshot_t){.table = table, .values = table->defaults};
    why->failed |= table->arena.failed || joined->contents.failed;
    if (!why->length && !why->failed)
        return joined;
    stg_free_joined_table(joined);
    return NULL;
}

void stg_free_joined_table(stg_joined_table_t *joined)
{
    stg_buffer_free(&joined->contents);
    stg_arena_free(&joined->table.arena);
    free(joined);
}
