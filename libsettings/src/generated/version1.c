/* Converts the table that release 1.0 of settings-gen wrote. Its texts, words and constants are
 * used where they lie, and its operators and kinds of name have the numbers that ours have. */
#include "generated/binding.h"

#include <libsettings/table.h>

static stg_span_t span_of(settings_table_span_t span)
{
    return (stg_span_t){.first = span.first, .count = span.count};
}

/* Version 1 does not count its clauses and functions, so their counts follow from their uses. */
static void grow_to(uint32_t *count, uint32_t needed)
{
    if (*count < needed)
        *count = needed;
}

static stg_header_t header_of(const settings_table_t *old)
{
    return (stg_header_t){
        .name = old->name,
        .program = old->program,
        .program_version = old->program_version,
        .description = old->description,
        .usage = old->usage,
        .env_prefix = old->env_prefix,
        .option_prefix = old->option_prefix,
        .variable_initials = old->variable_initials,
        .keeps_unknown_options = old->keeps_unknown_options,
        .options_first = old->options_first,
        .old_env_prefixes = span_of(old->old_env_prefixes),
        .system_files = span_of(old->system_files),
        .config_files = span_of(old->config_files),
        .json_roots = span_of(old->json_roots),
        .ignored = span_of(old->ignored),
        .retired = span_of(old->retired),
        .derived = span_of(old->derived),
    };
}

static void convert_settings(stg_table_t *table, const settings_table_t *old)
{
    stg_setting_record_t *const settings =
        stg_arena_zeroed(&table->arena, old->setting_count, sizeof *settings);
    for (size_t i = 0; settings && i < old->setting_count; i++) {
        const settings_table_setting_t *const setting = &old->settings[i];
        settings[i] = (stg_setting_record_t){
            .offset = setting->offset,
            .type = setting->type,
            .flags = setting->flags,
            .short_option = (unsigned char)setting->short_option,
            .name = setting->name,
            .variable = setting->variable,
            .help = setting->help,
            .separators = setting->separators,
            .unit = setting->unit,
            .min = setting->min,
            .max = setting->max,
            .fallback_max = setting->fallback_max,
            .fallback = setting->fallback,
            .computed = setting->computed,
            .check = setting->check,
            .categories = span_of(setting->categories),
            .aliases = span_of(setting->aliases),
            .choices = span_of(setting->choices),
            .synonyms = span_of(setting->synonyms),
        };
        grow_to(&table->clause_count, setting->fallback + 1);
        grow_to(&table->function_count, setting->computed + 1);
        grow_to(&table->function_count, setting->check + 1);
    }
    table->settings = settings;
    table->setting_count = table->declaration_count = table->record_count = old->setting_count;
}

static void convert_names(stg_table_t *table, const settings_table_t *old)
{
    enum { KINDS = 4 };
    stg_name_record_t *const names =
        stg_arena_zeroed(&table->arena, old->name_slots, sizeof *names);
    for (size_t i = 0; names && i < old->name_slots; i++)
        names[i] = (stg_name_record_t){.text = old->names[i].text,
                                       .kind = old->names[i].target % KINDS,
                                       .target = old->names[i].target / KINDS};
    table->names = names;
    table->name_slots = old->name_slots;
}

static void convert_rules(stg_table_t *table, const settings_table_t *old)
{
    stg_rule_t *const rules = stg_arena_zeroed(&table->arena, old->rule_count, sizeof *rules);
    for (size_t i = 0; rules && i < old->rule_count; i++) {
        const settings_table_rule_t *const rule = &old->rules[i];
        rules[i] = (stg_rule_t){
            .name = rule->name,
            .help = rule->help,
            .error = rule->error,
            .warning = rule->warning,
            .when = span_of(rule->when),
            .prefer = span_of(rule->prefer),
            .force = span_of(rule->force),
            .inactive = span_of(rule->inactive),
        };
        grow_to(&table->clause_count, rule->when.first + rule->when.count);
        grow_to(&table->clause_count, rule->prefer.first + rule->prefer.count);
        grow_to(&table->clause_count, rule->force.first + rule->force.count);
    }
    table->rules = rules;
    table->rule_count = old->rule_count;
}

static void convert_clauses(stg_table_t *table, const settings_table_t *old)
{
    stg_clause_t *const clauses =
        stg_arena_zeroed(&table->arena, table->clause_count, sizeof *clauses);
    for (size_t i = 0; clauses && i < table->clause_count; i++)
        clauses[i] = (stg_clause_t){.setting = old->clauses[i].setting,
                                    .op = old->clauses[i].op,
                                    .constant = old->clauses[i].constant};
    table->clauses = clauses;
}

static void convert_functions(stg_table_t *table, const settings_table_t *old)
{
    const size_t count = table->function_count;
    stg_function_record_t *const records = stg_arena_zeroed(&table->arena, count, sizeof *records);
    stg_any_fn **const code = stg_arena_zeroed(&table->arena, count, sizeof *code);
    for (size_t i = 0; records && code && i < count; i++) {
        const settings_table_function_t *const function = &old->functions[i];
        records[i].name = function->name;
        records[i].role = function->check ? STG_ROLE_CHECK : STG_ROLE_COMPUTED;
        code[i] =
            function->check ? (stg_any_fn *)function->check : (stg_any_fn *)function->computed;
    }
    table->functions = records;
    table->function_code = code;
}

static bool convert_table(stg_table_t *table, const void *source)
{
    const settings_table_t *const old = source;
    if (old->version != 1)
        return false;
    table->header = header_of(old);
    table->text = old->text;
    table->words = old->words;
    table->constants = old->constants;
    table->defaults = old->defaults;
    table->values_size = old->values_size;
    convert_settings(table, old);
    convert_names(table, old);
    convert_rules(table, old);
    convert_clauses(table, old);
    convert_functions(table, old);
    return true;
}

settings_registry_t *settings_bind(settings_binding_t *binding, const settings_table_t *table)
{
    settings_registry_t *registry;
    stg_bind(binding, table, convert_table, &registry);
    return registry;
}

const void *settings_table_values(const settings_table_t *table,
                                  const settings_snapshot_t *snapshot)
{
    return stg_bound_values(table, snapshot);
}
