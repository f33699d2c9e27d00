/* The table as constant C data. */
#include "generate.h"

#include <inttypes.h>
#include <string.h>

enum { NUMBERS_A_LINE = 12, NAMES_A_LINE = 6 };

/* Members of one struct lie in a row, as offsets need, and each is a literal of a legal length. */
static void write_text(const generator_t *generator)
{
    const stg_buffer_t *const pool = &generator->compiled->text;
    emit(generator, "static const struct {\n");
    for (size_t at = 0; at < pool->length; at += strlen(pool->data + at) + 1)
        emit(generator, "    char at_%zu[%zu];\n", at, strlen(pool->data + at) + 1);
    emit(generator, "} @_table_text = {\n");
    for (size_t at = 0; at < pool->length; at += strlen(pool->data + at) + 1) {
        emit(generator, "    ");
        emit_characters(generator, pool->data + at);
        emit(generator, ",\n");
    }
    emit(generator,
         "};\n_Static_assert(sizeof @_table_text >= %zu && sizeof @_table_text < %zu, "
         "\"the texts lie in a row\");\n\n",
         pool->length, pool->length + sizeof(uint32_t));
}

static void write_words(const generator_t *generator)
{
    emit(generator, "static const uint32_t @_table_words[] = {");
    for (size_t i = 0; i < generator->compiled->words.length / sizeof(uint32_t); i++)
        emit(generator, "%s%" PRIu32 ",", i % NUMBERS_A_LINE ? " " : "\n    ",
             generator->table->words[i]);
    emit(generator, "\n};\n\n");
}

static void write_names(const generator_t *generator)
{
    emit(generator, "static const settings_table_name_t @_table_names[] = {");
    for (size_t i = 0; i < generator->table->name_slots; i++)
        emit(generator, "%s{%" PRIu32 ", %" PRIu32 "},", i % NAMES_A_LINE ? " " : "\n    ",
             generator->table->names[i].text, generator->table->names[i].target);
    emit(generator, "\n};\n\n");
}

static void write_number(const generator_t *generator, const char *member, uint32_t number)
{
    if (number)
        emit(generator, " .%s = %" PRIu32 ",", member, number);
}

static void write_span(const generator_t *generator, const char *member, settings_table_span_t span)
{
    if (span.count)
        emit(generator, " .%s = {%" PRIu32 ", %" PRIu32 "},", member, span.first, span.count);
}

#define NUMBER(owner, member) write_number(generator, #member, (uint32_t)(owner)->member)
#define SPAN(owner, member) write_span(generator, #member, (owner)->member)

static void write_settings(const generator_t *generator)
{
    emit(generator, "static const settings_table_setting_t @_table_settings[] = {\n");
    for (settings_id_t id = 0; stg_has_setting(generator->table, id); id++) {
        const stg_setting_t setting = stg_setting(generator->table, id);
        const settings_table_setting_t *const entry = setting.entry;
        emit(generator, "    {.offset = offsetof(@_values_t, ");
        emit_field(generator, setting);
        emit(generator, "),\n    ");
        NUMBER(entry, flags);
        NUMBER(entry, type);
        write_number(generator, "short_option", (unsigned char)entry->short_option);
        NUMBER(entry, name);
        NUMBER(entry, variable);
        NUMBER(entry, help);
        NUMBER(entry, separators);
        NUMBER(entry, unit);
        NUMBER(entry, min);
        NUMBER(entry, max);
        NUMBER(entry, fallback_max);
        NUMBER(entry, fallback);
        NUMBER(entry, computed);
        NUMBER(entry, check);
        SPAN(entry, categories);
        SPAN(entry, aliases);
        SPAN(entry, choices);
        SPAN(entry, synonyms);
        emit(generator, "},\n");
    }
    emit(generator, "};\n\n");
}

static void write_rules(const generator_t *generator)
{
    const settings_table_t *const table = generator->table;
    emit(generator, "static const settings_table_clause_t @_table_clauses[] = {\n");
    for (size_t i = 0; i < generator->compiled->clauses.length / sizeof *table->clauses; i++)
        emit(generator, "    {%" PRIu32 ", %" PRIu32 ", %" PRIu32 "},\n", table->clauses[i].setting,
             table->clauses[i].op, table->clauses[i].constant);
    emit(generator, "};\n\n");
    if (!table->rule_count)
        return;
    emit(generator, "static const settings_table_rule_t @_table_rules[] = {\n");
    for (const settings_table_rule_t *rule = table->rules; rule < table->rules + table->rule_count;
         rule++) {
        emit(generator, "    {");
        NUMBER(rule, name);
        NUMBER(rule, help);
        NUMBER(rule, error);
        NUMBER(rule, warning);
        SPAN(rule, when);
        SPAN(rule, prefer);
        SPAN(rule, force);
        SPAN(rule, inactive);
        emit(generator, "},\n");
    }
    emit(generator, "};\n\n");
}

static void write_functions(const generator_t *generator)
{
    const settings_table_t *const table = generator->table;
    emit(generator, "static const settings_table_function_t @_table_functions[] = {\n"
                    "    {.name = 0},\n");
    for (uint32_t i = 1; i < generator->compiled->functions.length / sizeof *table->functions; i++)
        emit(generator, "    {.name = %" PRIu32 ", .%s = %s},\n", table->functions[i].name,
             function_role(table, i), stg_text(table, table->functions[i].name));
    emit(generator, "};\n\n");
}

static void write_root(const generator_t *generator)
{
    const settings_table_t *const table = generator->table;
    emit(generator, "static const settings_table_t @_table = {\n   ");
    NUMBER(table, version);
    NUMBER(table, setting_count);
    NUMBER(table, rule_count);
    NUMBER(table, name_slots);
    NUMBER(table, keeps_unknown_options);
    NUMBER(table, options_first);
    emit(generator, "\n   ");
    NUMBER(table, name);
    NUMBER(table, program);
    NUMBER(table, program_version);
    NUMBER(table, description);
    NUMBER(table, usage);
    NUMBER(table, env_prefix);
    NUMBER(table, option_prefix);
    NUMBER(table, variable_initials);
    emit(generator, "\n    .values_size = sizeof(@_values_t),");
    SPAN(table, old_env_prefixes);
    SPAN(table, system_files);
    SPAN(table, config_files);
    SPAN(table, json_roots);
    SPAN(table, ignored);
    SPAN(table, retired);
    SPAN(table, derived);
    emit(generator, "\n    .text = (const char *)&@_table_text,\n"
                    "    .words = @_table_words,\n"
                    "    .settings = @_table_settings,\n"
                    "    .names = @_table_names,\n");
    if (table->rule_count)
        emit(generator, "    .rules = @_table_rules,\n");
    emit(generator, "    .clauses = @_table_clauses,\n"
                    "    .constants = @_table_constants,\n"
                    "    .functions = @_table_functions,\n"
                    "    .defaults = &@_table_defaults,\n"
                    "};\n\n");
}

void write_table(const generator_t *generator)
{
    write_text(generator);
    write_words(generator);
    write_names(generator);
    write_settings(generator);
    write_rules(generator);
    write_functions(generator);
    write_defaults(generator);
    write_constants(generator);
    write_root(generator);
}
