/* Compares the declarations of settings and groups: their names, defaults and flags. */
#include "query/compare.h"

#include "types/command_line.h"
#include "writers/describe.h"

#include <string.h>

static void compare_name(stg_comparison_t *comparison, stg_setting_t old, stg_setting_t new,
                         const char *kind, const char *word, const stg_name_record_t *name)
{
    const settings_id_t id = stg_name_id(name);
    if (!name)
        stg_add_finding(comparison, STG_BREAKS, stg_name(old), "the %s %s is gone", kind, word);
    else if (id < 0 && new.record)
        stg_add_finding(comparison, STG_CHANGES, stg_name(old), "the %s %s is now retired", kind,
                        word);
    else if (id >= 0 && (!new.record || id != stg_declared_id(new)))
        stg_add_finding(comparison, STG_BREAKS, stg_name(old), "the %s %s now sets %s", kind, word,
                        stg_name(stg_setting(comparison->new, id)));
}

static void compare_listed_names(stg_comparison_t *comparison, stg_setting_t old, stg_setting_t new,
                                 const char *kind, stg_span_t words)
{
    for (size_t i = 0; i < words.count; i++) {
        const char *const word = stg_word(old.table, words, i);
        compare_name(comparison, old, new, kind, word, stg_find_anew(comparison, old, word));
    }
}

/* A variable that is made of the prefix and the name has been compared with those. */
static void compare_variable(stg_comparison_t *comparison, stg_setting_t old, stg_setting_t new)
{
    const stg_table_t *const table = comparison->new;
    const char *const variable = stg_variable(old);
    const size_t length = strlen(variable);
    const stg_name_record_t *name = stg_find_name(old.table, variable, length);
    if (old.record->group || !name || !stg_is_settable_in(old, SETTINGS_LAYER_ENV) ||
        (name->kind != STG_NAME_VARIABLE && !old.table->header.env_prefix) ||
        (new.record &&strcmp(variable, stg_variable(new)) == 0))
        return;
    name = stg_match_key(table, variable, length).name;
    const bool is_read = name && (name->kind == STG_NAME_VARIABLE || !table->header.env_prefix ||
                                  stg_prefix_length(table, variable, length));
    compare_name(comparison, old, new, "variable", variable, is_read ? name : NULL);
}

/* A file may give a setting in a section that is named after one of its categories. */
static void compare_categories(stg_comparison_t *comparison, stg_setting_t old, stg_setting_t new)
{
    if (old.record->group || !stg_is_settable_in(old, SETTINGS_LAYER_FILE) ||
        !stg_is_settable_in(new, SETTINGS_LAYER_FILE))
        return;
    for (size_t i = 0; i < old.record->categories.count; i++) {
        const char *const category = stg_word(old.table, old.record->categories, i);
        if (!stg_has_word(new.table, new.record->categories, category) &&
            !stg_has_word(new.table, new.table->header.inactive, category))
            stg_add_finding(comparison, STG_BREAKS, stg_name(old),
                            "it can no longer stand in the section [%s]", category);
    }
}

static void compare_sources(stg_comparison_t *comparison, stg_setting_t old, stg_setting_t new)
{
    static const struct {
        settings_layer_t layer;
        char phrase[sizeof "on the command line"];
    } sources[] = {{SETTINGS_LAYER_FILE, "in a file"},
                   {SETTINGS_LAYER_ENV, "by a variable"},
                   {SETTINGS_LAYER_ARGV, "on the command line"}};
    const bool is_readonly = stg_has_flag(new, SETTINGS_FLAG_READONLY);
    if (is_readonly && !stg_has_flag(old, SETTINGS_FLAG_READONLY))
        stg_add_finding(comparison, STG_BREAKS, stg_name(old), "it is now read-only");
    for (size_t i = 0; i < sizeof sources / sizeof *sources && !is_readonly; i++)
        if (stg_is_settable_in(old, sources[i].layer) && !stg_allows_layer(new, sources[i].layer) &&
            stg_reads_layer(new.table, sources[i].layer))
            stg_add_finding(comparison, STG_BREAKS, stg_name(old), "it can no longer be set %s",
                            sources[i].phrase);
}

/* Returns what decides the value when no one sets it, other than the default. */
static const char *derivation(stg_comparison_t *comparison, stg_setting_t setting)
{
    stg_writer_t *const writer = comparison->writer;
    const stg_setting_record_t *const record = setting.record;
    const stg_clause_t *const clause = &setting.table->clauses[record->fallback];
    const settings_value_t *const constants = setting.table->constants;
    const char *text = record->computed ? stg_function_name(setting.table, record->computed) : "";
    if (!record->fallback && !record->inherits)
        return text;
    stg_setting_t other = stg_setting(
        setting.table, (settings_id_t)(record->fallback ? clause->setting : record->inherits - 1));
    other = setting.table == comparison->old ? stg_successor(comparison, other) : other;
    text = stg_format(writer, "%s %s", text, other.record ? stg_name(other) : "");
    if (record->fallback && clause->constant)
        text = stg_format(writer, "%s %u %s", text, (unsigned)clause->op,
                          stg_exact_text(writer, setting, &constants[clause->constant]));
    if (record->fallback_max)
        text = stg_format(writer, "%s %s", text,
                          stg_exact_text(writer, setting, &constants[record->fallback_max]));
    return text;
}

static void compare_defaults(stg_comparison_t *comparison, stg_setting_t old, stg_setting_t new)
{
    stg_writer_t *const writer = comparison->writer;
    const bool can_fail = comparison->can_fail_load[stg_declared_id(new)];
    const stg_effect_t effect = can_fail ? STG_BREAKS : STG_CHANGES;
    const char *const risk = can_fail ? ", and a rule that tests it can fail the load" : "";
    const settings_value_t was = stg_default_of(old);
    const settings_value_t is = stg_default_of(new);
    const bool is_hidden = stg_is_secret(old) || stg_is_secret(new);
    if (stg_has_flag(old, SETTINGS_FLAG_REQUIRED) || stg_has_flag(new, SETTINGS_FLAG_REQUIRED))
        return;
    if (strcmp(derivation(comparison, old), derivation(comparison, new)) != 0)
        stg_add_finding(comparison, effect, stg_name(old),
                        "what it is computed from, falls back on or inherits has changed%s", risk);
    if (!stg_has_default(old) || !stg_has_default(new) ||
        stg_means_the_same(comparison, old, &was, new, &is))
        return;
    if (is_hidden)
        stg_add_finding(comparison, effect, stg_name(old), "the default has changed%s", risk);
    else
        stg_add_finding(comparison, effect, stg_name(old), "the default is now %s; it was %s%s",
                        stg_shown_text(writer, new, &is), stg_shown_text(writer, old, &was), risk);
}

static void compare_flag(stg_comparison_t *comparison, stg_setting_t old, stg_setting_t new,
                         settings_flag_t flag, const char *phrase)
{
    const bool has_it = stg_has_flag(new, flag);
    if (has_it != stg_has_flag(old, flag))
        stg_add_finding(comparison,
                        has_it && flag == SETTINGS_FLAG_REQUIRED ? STG_BREAKS : STG_CHANGES,
                        stg_name(old), "it is %s %s", has_it ? "now" : "no longer", phrase);
}

static void compare_behaviour(stg_comparison_t *comparison, stg_setting_t old, stg_setting_t new)
{
    const char *const check = stg_function_name(new.table, new.record->check);
    if (*check && strcmp(check, stg_function_name(old.table, old.record->check)) != 0)
        stg_add_finding(comparison, STG_BREAKS, stg_name(old), "it is now checked by %s", check);
    compare_flag(comparison, old, new, SETTINGS_FLAG_REQUIRED, "required");
    compare_flag(comparison, old, new, SETTINGS_FLAG_FIXED, "fixed after the first load");
    compare_flag(comparison, old, new, SETTINGS_FLAG_SECRET, "a secret");
    if (stg_is_secret(old) && !stg_is_secret(new) && stg_is_settable_in(old, SETTINGS_LAYER_ENV))
        stg_add_finding(comparison, STG_BREAKS, stg_name(old),
                        "its variable that ends in " STG_FILE_SUFFIX " is no longer read");
    compare_flag(comparison, old, new, SETTINGS_FLAG_APPEND, "a list whose repeats add up");
    if (old.record->is_relative_to_file != new.record->is_relative_to_file)
        stg_add_finding(comparison, STG_CHANGES, stg_name(old),
                        "a relative path %s starts from the folder of its file",
                        new.record->is_relative_to_file ? "now" : "no longer");
    if (stg_inactive_category(new) && !stg_inactive_category(old))
        stg_add_finding(comparison, STG_CHANGES, stg_name(old), "it no longer has an effect");
}

static void compare_groups(stg_comparison_t *comparison, stg_setting_t old, stg_setting_t new)
{
    const stg_group_t *const was = stg_group_of(old);
    const stg_group_t *const is = stg_group_of(new);
    const char *const opener = stg_text(old.table, was->opened_by);
    if (is->min > was->min)
        stg_add_finding(comparison, STG_BREAKS, stg_name(old), "there must now be at least %u",
                        (unsigned)is->min);
    if (is->max && (!was->max || is->max < was->max))
        stg_add_finding(comparison, STG_BREAKS, stg_name(old), "there may now be at most %u",
                        (unsigned)is->max);
    if (was->bare_sections != is->bare_sections)
        stg_add_finding(comparison, STG_BREAKS, stg_name(old), "a section [NAME] %s opens one",
                        is->bare_sections ? "now" : "no longer");
    if (*opener && strcmp(opener, stg_text(new.table, is->opened_by)) != 0)
        stg_add_finding(comparison, STG_BREAKS, stg_name(old), "the key %s no longer opens one",
                        opener);
}

static void compare_declaration(stg_comparison_t *comparison, stg_setting_t old)
{
    const stg_name_record_t *const name = stg_find_anew(comparison, old, stg_own_name(old));
    const stg_setting_t new = stg_successor(comparison, old);
    if (!name) {
        stg_add_finding(comparison, STG_BREAKS, stg_name(old), "the %s is gone",
                        stg_is_group(old) ? "group" : "setting");
        return;
    }
    if (!new.record)
        stg_add_finding(comparison, STG_CHANGES, stg_name(old), "it is retired: %s",
                        stg_retirement(comparison->new, name));
    else if (name->kind != STG_NAME_CURRENT)
        stg_add_finding(comparison, STG_CHANGES, stg_name(old), "it is now called %s",
                        stg_name(new));
    compare_listed_names(comparison, old, new, "alias", old.record->aliases);
    compare_listed_names(comparison, old, new, "synonym", old.record->other_names);
    compare_variable(comparison, old, new);
    if (!new.record)
        return;
    comparison->has_forerunner[stg_declared_id(new)] = true;
    if (stg_is_group(old)) {
        compare_groups(comparison, old, new);
        return;
    }
    stg_compare_types(comparison, old, new);
    compare_sources(comparison, old, new);
    compare_categories(comparison, old, new);
    compare_behaviour(comparison, old, new);
    compare_defaults(comparison, old, new);
}

/* A new group that may have no instance asks nothing of anyone, whatever its members require. */
static void find_new_demands(stg_comparison_t *comparison, stg_setting_t new)
{
    const stg_group_t *const group = stg_group_of(new);
    if (stg_is_group(new) && group->min)
        stg_add_finding(comparison, STG_BREAKS, stg_name(new),
                        "the group is new, and there must be at least %u", (unsigned)group->min);
    else if (stg_is_command(new))
        stg_add_finding(comparison, STG_BREAKS, stg_name(new), "the first operand must now be one");
    else if (stg_has_flag(new, SETTINGS_FLAG_REQUIRED) &&
             (!group || comparison->has_forerunner[group->id]))
        stg_add_finding(comparison, STG_BREAKS, stg_name(new), "it is new, and required");
}

void stg_compare_settings(stg_comparison_t *comparison)
{
    for (settings_id_t id = 0; stg_is_declared(comparison->old, id); id++) {
        const stg_setting_t old = stg_setting(comparison->old, id);
        const stg_group_t *const group = stg_is_group(old) ? NULL : stg_group_of(old);
        /* That a group or the reading of files is gone has been said once. */
        if (group
                ? stg_successor(comparison, stg_group_setting(old.table, group)).record != NULL
                : !stg_is_config_file(old) || stg_reads_layer(comparison->new, SETTINGS_LAYER_FILE))
            compare_declaration(comparison, old);
    }
    for (settings_id_t id = 0; stg_is_declared(comparison->new, id); id++)
        if (!comparison->has_forerunner[id])
            find_new_demands(comparison, stg_setting(comparison->new, id));
}
