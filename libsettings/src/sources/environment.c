/* One pass over the environment. Unlike a file's keys, variables must be spelt exactly. */
#include "sources/keys.h"
#include "sources/sources.h"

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

static bool is_exact(const settings_table_t *table, const char *variable, stg_match_t match)
{
    const char *const prefix = stg_text(table, table->env_prefix);
    const char *const name = stg_text(table, match.name->text);
    const settings_table_name_kind_t kind = stg_name_kind(match.name);
    if (match.old_prefix)
        return kind != SETTINGS_TABLE_VARIABLE && is_spelt_from(variable, match.old_prefix, name);
    if (kind == SETTINGS_TABLE_ALIAS || kind == SETTINGS_TABLE_RETIRED)
        return is_spelt_from(variable, prefix, name);
    return is_spelt_from(variable, stg_variable(stg_setting(table, stg_name_id(match.name))), "");
}

static bool has_our_prefix(const settings_table_t *table, const char *variable)
{
    for (size_t i = 0; i < table->old_env_prefixes.count; i++)
        if (stg_starts_with(variable, stg_word(table, table->old_env_prefixes, i)))
            return true;
    return table->env_prefix && stg_starts_with(variable, stg_text(table, table->env_prefix));
}

static void read_variable(stg_load_t *load, const char *variable)
{
    static const stg_source_t source = {.rank = STG_RANK_ENV, .layer = SETTINGS_LAYER_ENV};
    const char *const equals = strchr(variable, '=');
    if (!equals)
        return;
    const size_t length = (size_t)(equals - variable);
    const stg_assignment_t assignment = {
        &source, stg_match_key(load->table, variable, length), variable, length, equals + 1, 0};
    if (assignment.match.name && is_exact(load->table, variable, assignment.match))
        stg_assign(load, &assignment);
    else if (has_our_prefix(load->table, variable))
        stg_report_unknown(load, &assignment, "", STG_WARNING);
}

void stg_read_environment(stg_load_t *load)
{
    if (getauxval(AT_SECURE) || !environ)
        return;
    bool may_start[256] = {false};
    for (const char *at = stg_text(load->table, load->table->variable_initials); *at; at++)
        may_start[(unsigned char)*at] = true;
    load->report.position = STG_STAGE_ENV;
    for (char *const *variable = environ; *variable; variable++)
        if (may_start[(unsigned char)**variable] && !stg_load_is_over(load))
            read_variable(load, *variable);
}
