/* Reads the environment. Unlike a file's keys, variables must be spelt exactly. */
#include "sources/member_variables.h"
#include "sources/sources.h"
#include "sources/unknown.h"

#include "common/text.h"

#include <string.h>
#include <sys/auxv.h>
#include <unistd.h>

/* Whether the variable is the prefix and then the name in capitals. */
static bool is_spelt_from(const char *variable, const char *prefix, const char *name)
{
    if (!stg_starts_with(variable, prefix))
        return false;
    variable += strlen(prefix);
    while (*name && *variable == stg_upper(*name))
        variable++, name++;
    return !*name && *variable == '=';
}

static bool is_exact(const stg_table_t *table, const char *variable, stg_match_t match)
{
    const char *const prefix = stg_text(table, table->header.env_prefix);
    const char *const name = stg_text(table, match.name->text);
    const stg_name_kind_t kind = match.name->kind;
    if (match.old_prefix)
        return kind != STG_NAME_VARIABLE && is_spelt_from(variable, match.old_prefix, name);
    if (kind != STG_NAME_CURRENT && kind != STG_NAME_VARIABLE)
        return is_spelt_from(variable, prefix, name);
    return is_spelt_from(variable, stg_variable(stg_setting(table, stg_name_id(match.name))), "");
}

static bool starts_with_any(const stg_table_t *table, stg_span_t prefixes, const char *variable)
{
    for (size_t i = 0; i < prefixes.count; i++)
        if (stg_starts_with(variable, stg_word(table, prefixes, i)))
            return true;
    return false;
}

static bool has_our_prefix(const stg_table_t *table, const char *variable)
{
    const stg_header_t *const header = &table->header;
    return (header->env_prefix && stg_starts_with(variable, stg_text(table, header->env_prefix))) ||
           starts_with_any(table, header->old_env_prefixes, variable) ||
           starts_with_any(table, header->extra_env_prefixes, variable);
}

/* Returns an assignment that has no match unless the variable is spelt exactly as a setting's. */
static stg_assignment_t assignment_of(const stg_table_t *table, const stg_source_t *source,
                                      const char *variable, const char *equals)
{
    const size_t length = (size_t)(equals - variable);
    const stg_match_t match = stg_match_key(table, variable, length);
    return (stg_assignment_t){
        .source = source,
        .match = match.name && is_exact(table, variable, match) ? match : (stg_match_t){0},
        .key = variable,
        .key_length = length,
        .text = equals + 1,
    };
}

static void read_environment(stg_load_t *load, const stg_source_t *source, stg_input_t *input)
{
    if (getauxval(AT_SECURE) || !environ)
        return;
    bool may_start[256] = {false};
    for (const char *at = stg_text(load->table, load->table->header.variable_initials); *at; at++)
        may_start[(unsigned char)*at] = true;
    for (char *const *variable = environ; *variable; variable++) {
        const char *const equals =
            may_start[(unsigned char)**variable] ? strchr(*variable, '=') : NULL;
        if (!equals || stg_load_must_stop(load))
            continue;
        const stg_assignment_t assignment = assignment_of(load->table, source, *variable, equals);
        if (assignment.match.name)
            stg_assign(load, &assignment);
        else if (load->table->group_count || has_our_prefix(load->table, *variable))
            input->has_variables_left = true;
    }
}

/* The variables that name no plain setting wait until the files have been read. One may be a member
 * of an instance that a file declares, and one that a file asks for is not unknown. */
static void read_the_rest(stg_load_t *load, const stg_source_t *source, stg_input_t *input)
{
    const stg_table_t *const table = load->table;
    stg_instance_spellings_t spellings = {0};
    for (char *const *variable = environ; input->has_variables_left && *variable; variable++) {
        const char *const equals = strchr(*variable, '=');
        const bool is_ours = has_our_prefix(table, *variable);
        if (!equals || (!is_ours && table->header.env_prefix) || stg_load_must_stop(load))
            continue;
        const stg_assignment_t assignment = assignment_of(table, source, *variable, equals);
        if (assignment.match.name || stg_assign_member_variable(load, &spellings, assignment))
            continue;
        if (is_ours && !stg_map_get(&load->variables_read, assignment.key, assignment.key_length))
            stg_report_unknown(load, &assignment, "", STG_WARNING);
    }
}

void stg_note_variable_read(stg_load_t *load, const char *name, size_t length)
{
    if (!has_our_prefix(load->table, name) || stg_map_get(&load->variables_read, name, length))
        return;
    const char *const copy = stg_arena_text(&load->arena, name, length);
    stg_map_put(&load->variables_read, &load->arena, copy, length, copy);
}

const stg_source_reader_t stg_environment_reader = {
    .source = {.rank = STG_RANK_ENV,
               .layer = SETTINGS_LAYER_ENV,
               .lifetime = STG_UNTIL_RELOAD,
               .key_style = STG_KEY_VARIABLE,
               .repeats = STG_REPEATS_FIRST_WINS, /* as with getenv */
               .is_shared = true,
               .skips_refused = true,
               .skips_empty = true,
               .is_typed = true,
               .prefers_current_name = true},
    .read = read_environment,
    .finish = read_the_rest,
};
