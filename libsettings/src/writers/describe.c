#include "writers/describe.h"

#include "common/text.h"
#include "types/command_line.h"
#include "types/list.h"
#include "types/names.h"
#include "types/units.h"
#include "types/value.h"
#include "writers/rule_index.h"

#include <string.h>

void stg_put_value(stg_writer_t *writer, stg_setting_t setting, const settings_value_t *value)
{
    const char *const text = stg_readable_text(writer, setting, value);
    if (stg_is_secret(setting) || !*text)
        stg_put_raw(writer, *text ? text : "(empty)");
    else
        stg_put(writer, "`%s`", text);
}

bool stg_has_default(stg_setting_t setting)
{
    return !setting.record->inherits && !stg_has_flag(setting, SETTINGS_FLAG_REQUIRED);
}

void stg_put_default(stg_writer_t *writer, stg_setting_t setting)
{
    const settings_value_t value = stg_default_of(setting);
    if (setting.record->computed)
        stg_put_raw(writer, "computed at start-up, else ");
    /* To call it a secret would suggest that one is built in. */
    if (stg_is_secret(setting) && !stg_value_test(setting, &value, STG_OP_TRUE, NULL))
        stg_put_raw(writer, "(none)");
    else
        stg_put_value(writer, setting, &value);
}

void stg_put_codes(stg_writer_t *writer, stg_span_t words)
{
    for (size_t i = 0; i < words.count; i++)
        stg_put(writer, "%s`%s`", i ? ", " : "", stg_word(writer->table, words, i));
}

static void put_choices(stg_writer_t *writer, const stg_setting_record_t *record)
{
    const stg_table_t *const table = writer->table;
    for (size_t i = 0; i < record->choices.count; i++) {
        stg_put(writer, "%s`%s`", i ? ", " : "", stg_word(table, record->choices, i));
        for (size_t j = 0; j < record->synonyms.count; j += 2)
            if (table->words[record->synonyms.first + j + 1] == i)
                stg_put(writer, " (or `%s`)", stg_word(table, record->synonyms, j));
    }
}

static void put_separators(stg_writer_t *writer, const char *separators)
{
    stg_put_raw(writer, ", split at");
    const char *joiner = "";
    for (const char *at = separators; *at; at++) {
        if (!stg_is_space(*at)) {
            stg_put(writer, "%s `%s`", joiner, (const char[]){*at, '\0'});
            joiner = " or";
        }
    }
    const char *const blank = strchr(separators, ' ')    ? "white space"
                              : strchr(separators, '\n') ? "line ends"
                              : strchr(separators, '\t') ? "tabs"
                                                         : NULL;
    if (blank)
        stg_put(writer, "%s %s", joiner, blank);
}

/* A limit is no secret, even if the value is. */
static void put_limit(stg_writer_t *writer, stg_setting_t setting, const char *words,
                      stg_index_t constant)
{
    if (constant) {
        const settings_value_t *const limit = &setting.table->constants[constant];
        if (!stg_print_in_units(&writer->scratch, setting, limit))
            stg_print_value(&writer->scratch, setting, limit);
        stg_put(writer, "%s `%s`", words, stg_take_scratch(writer));
    }
}

bool stg_put_limits(stg_writer_t *writer, stg_setting_t setting, const char *lead)
{
    const stg_setting_record_t *const record = setting.record;
    /* It goes without saying that a duration is not negative. */
    if (!record->max && (!record->min || (record->type == SETTINGS_TYPE_DURATION &&
                                          setting.table->constants[record->min].as_double == 0)))
        return false;
    stg_put_raw(writer, lead);
    const bool from_zero = !record->min && stg_storage(setting) == STG_STORAGE_UINT;
    if (from_zero)
        stg_put(writer, "from `0`");
    put_limit(writer, setting, record->max ? "from" : "at least", record->min);
    put_limit(writer, setting, record->min || from_zero ? " to" : "at most", record->max);
    return true;
}

/* A type that has a notation of its own needs more words than its name. */
static bool is_spelt_out(stg_setting_t setting)
{
    const settings_type_t type = setting.record->type;
    return (setting.record->choices.count && !setting.record->items) ||
           type == SETTINGS_TYPE_RANGES || type == SETTINGS_TYPE_SIZE ||
           type == SETTINGS_TYPE_DURATION || type == SETTINGS_TYPE_MAP;
}

/* Adds what each item of a list, or each value of a map, may be. */
static void put_items(stg_writer_t *writer, stg_setting_t setting)
{
    const stg_setting_t items = stg_items_of(setting);
    if (items.record->type == SETTINGS_TYPE_STRING)
        return;
    stg_put(writer, "; each %s is ", stg_storage(setting) == STG_STORAGE_MAP ? "value" : "item");
    stg_put_accepted(writer, items);
}

/* Adds what narrows the setting's type: its separators, its items and its limits. */
static void put_bounds(stg_writer_t *writer, stg_setting_t setting)
{
    const bool takes_only_whole_items =
        (setting.record->has_whole_items || setting.record->positional) &&
        !stg_allows_layer(setting, SETTINGS_LAYER_FILE) &&
        !stg_allows_layer(setting, SETTINGS_LAYER_ENV);
    if (stg_is_split(setting) && !takes_only_whole_items) {
        put_separators(writer, stg_separators(setting));
        if (setting.record->has_whole_items)
            stg_put_raw(writer, ", though an option gives one whole item");
    }
    if (setting.record->items)
        put_items(writer, setting);
    if (stg_has_flag(setting, SETTINGS_FLAG_APPEND))
        stg_put_raw(writer, "; repeats add up");
    if (setting.record->keeps_unknown_items)
        stg_put_raw(writer, "; an unknown item draws a warning");
    stg_put_limits(writer, setting, ", ");
}

void stg_put_accepted(stg_writer_t *writer, stg_setting_t setting)
{
    const stg_setting_record_t *const record = setting.record;
    if (record->type == SETTINGS_TYPE_MAP) {
        stg_put(writer, "entries such as `KEY=value`");
    } else if (record->choices.count && !record->items) {
        stg_put_raw(writer, stg_storage(setting) == STG_STORAGE_LIST ? "any of " : "one of ");
        put_choices(writer, record);
    } else if (record->type == SETTINGS_TYPE_UINT && (record->min || record->max)) {
        stg_put_raw(writer, "an integer"); /* its limits say that it is not negative */
    } else {
        stg_put_accepts(&writer->out, setting);
    }
    put_bounds(writer, setting);
}

static void put_type(stg_writer_t *writer, stg_setting_t setting)
{
    stg_put(writer, "`%s`", stg_type_of(setting)->name);
    if (is_spelt_out(setting)) {
        stg_put_raw(writer, ", ");
        stg_put_accepted(writer, setting);
    } else {
        put_bounds(writer, setting);
    }
    if (setting.record->check)
        stg_put_raw(writer, "; the program checks it further");
}

void stg_put_fallback(stg_writer_t *writer, stg_setting_t setting)
{
    const stg_table_t *const table = setting.table;
    const stg_clause_t *const clause = &table->clauses[setting.record->fallback];
    stg_put(writer, "`%s`", stg_name(stg_setting(table, (settings_id_t)clause->setting)));
    put_limit(writer, setting, " up to", setting.record->fallback_max);
    if (clause->op == STG_OP_EMPTY)
        stg_put_raw(writer, ", if this is empty");
    else
        stg_put(writer, ", if this is `%s %s`", stg_operator_text(clause->op),
                stg_readable_text(writer, setting, &table->constants[clause->constant]));
}

/* Adds the words for a test that is a bare name or its negation. */
static void put_truth(stg_writer_t *writer, stg_setting_t setting, bool holds)
{
    const stg_storage_t storage = stg_storage(setting);
    if (storage == STG_STORAGE_BOOL)
        stg_put(writer, "`%s` is %s", stg_name(setting), holds ? "on" : "off");
    else
        stg_put(writer, "`%s` is %s%s", stg_name(setting), holds ? "not " : "",
                storage == STG_STORAGE_CHOICE       ? "its first choice"
                : stg_storage_can_be_empty(storage) ? "empty"
                                                    : "0");
}

static void put_clauses(stg_writer_t *writer, stg_span_t clauses, const char *joiner)
{
    const stg_table_t *const table = writer->table;
    for (size_t i = 0; i < clauses.count; i++) {
        const stg_clause_t *const clause = &table->clauses[clauses.first + i];
        const stg_setting_t setting = stg_setting(table, (settings_id_t)clause->setting);
        const char *const sign = stg_operator_text(clause->op);
        if (i)
            stg_put_raw(writer, joiner);
        if (stg_has_operand(table, clauses, i)) {
            stg_put(writer, "`%s %s %s`", stg_name(setting), sign,
                    stg_name(stg_setting(table, (settings_id_t)clause[1].setting)));
            i++;
        } else if (*sign) {
            const char *const text =
                stg_readable_text(writer, setting, &table->constants[clause->constant]);
            stg_put(writer, "`%s %s %s`", stg_name(setting), sign, *text ? text : "\"\"");
        } else {
            put_truth(writer, setting, clause->op == STG_OP_TRUE);
        }
    }
}

void stg_put_condition(stg_writer_t *writer, const stg_rule_t *rule)
{
    put_clauses(writer, rule->when, " and ");
}

void stg_put_assignments(stg_writer_t *writer, stg_span_t assignments)
{
    put_clauses(writer, assignments, ", ");
}

void stg_put_instance_count(stg_writer_t *writer, const stg_group_t *group)
{
    const unsigned min = group->min;
    const unsigned max = group->max;
    if (min && min == max)
        stg_put(writer, " There must be exactly %u.", min);
    else if (min && max)
        stg_put(writer, " There must be from %u to %u.", min, max);
    else if (min)
        stg_put(writer, " There must be at least %u.", min);
    else if (max)
        stg_put(writer, " There may be at most %u.", max);
}

void stg_put_group(stg_writer_t *writer, const stg_group_t *group)
{
    const stg_setting_t own = stg_group_setting(writer->table, group);
    stg_put(writer, "%s Each instance has a NAME of your choice.",
            stg_prose(writer, stg_help_of(own)));
    stg_put_instance_count(writer, group);
    stg_put(writer, " In a config file, its settings follow `[%s NAME]`", stg_name(own));
    if (group->bare_sections)
        stg_put(writer, "%s `[NAME]`", group->opened_by ? "," : " or");
    if (group->opened_by)
        stg_put(writer, " or the line `%s NAME`", stg_text(writer->table, group->opened_by));
    stg_put_raw(writer, ".");
}

/* Starts an item if `present` is not zero, and says whether it did. */
static bool start_item(stg_writer_t *writer, const char *label, size_t present)
{
    if (present)
        writer->markup.label(writer, label);
    return present != 0;
}

static void put_options(stg_writer_t *writer, stg_setting_t setting)
{
    const stg_setting_record_t *const record = setting.record;
    if (record->short_option)
        stg_put(writer, "`-%s`, ", (const char[]){(char)record->short_option, '\0'});
    stg_put(writer, "`%s`", stg_option_of(writer, setting));
    if (stg_is_switch(setting))
        stg_put(writer, ", `%s`", stg_negation_of(writer, setting));
}

static void put_rule_names(stg_writer_t *writer, stg_setting_t setting)
{
    const stg_table_t *const table = setting.table;
    const stg_rule_list_t rules = stg_rules_of(writer, setting);
    start_item(writer, "Rules", rules.count);
    for (size_t i = 0; i < rules.count; i++)
        stg_put(writer, "%s`%s`", i ? ", " : "",
                stg_text(table, table->rules[rules.numbers[i]].name));
    if (rules.is_cut)
        stg_put_raw(writer, ", and any other that makes one of its categories inactive");
}

static void put_entry_forms(stg_writer_t *writer, stg_setting_t map)
{
    stg_put(writer, "a config file gives each as `%s[KEY] = value`", stg_member_name(map));
    if (!map.record->group)
        stg_put(writer, ", or as `KEY = value` under `[%s]`", stg_name(map));
    stg_put_raw(writer, "; those of all sources are merged");
}

/* Adds the facts about what the value is when no user sets it. */
static void put_unset_facts(stg_writer_t *writer, stg_setting_t setting)
{
    const stg_setting_record_t *const record = setting.record;
    if (start_item(writer, "Required", stg_has_flag(setting, SETTINGS_FLAG_REQUIRED)))
        stg_put(writer, "it must be set%s%s", record->group ? " in every instance" : "",
                record->inherits ? ", unless the setting that it inherits is" : "");
    if (start_item(writer, "Inherits", record->inherits))
        stg_put(writer,
                record->type == SETTINGS_TYPE_MAP
                    ? "the entries of `%s`, below those of the instance"
                    : "`%s`, unless the instance sets it",
                stg_name(stg_inherited_by(setting)));
    if (start_item(writer, "Default", stg_has_default(setting)))
        stg_put_default(writer, setting);
    if (start_item(writer, "Falls back on", record->fallback))
        stg_put_fallback(writer, setting);
}

/* Adds the facts about where and how a user sets it. */
static void put_source_facts(stg_writer_t *writer, stg_setting_t setting, bool in_full)
{
    const stg_table_t *const table = setting.table;
    const stg_setting_record_t *const record = setting.record;
    const bool is_command = stg_is_command(setting);
    if (start_item(writer, "Variable", stg_allows_layer(setting, SETTINGS_LAYER_ENV)))
        stg_put(writer, "`%s`", stg_variable_of(writer, setting));
    if (stg_has_file_variable(writer, setting))
        stg_put(writer, ", or `%s" STG_FILE_SUFFIX "` for a file that holds the value",
                stg_variable_of(writer, setting));
    if (start_item(writer, "Operand", in_full && (record->positional || is_command))) {
        stg_put_operand_name(&writer->scratch, setting);
        stg_put(writer, "`%s`", stg_take_scratch(writer));
    }
    if (start_item(writer, "Option",
                   in_full && !is_command && stg_is_settable_in(setting, SETTINGS_LAYER_ARGV)))
        put_options(writer, setting);
    if (start_item(writer, "Counted", record->bare_option == STG_BARE_COUNTS))
        stg_put_raw(writer, "each use of the option without a value adds 1");
    if (start_item(writer, "Without a value", record->implicit && !stg_is_secret(setting)))
        stg_put(writer, "the option means `%s`", stg_text(table, record->implicit));
    if (start_item(writer, "Given with", in_full && record->commands.count)) {
        stg_put_commands(&writer->scratch, table, record->commands);
        stg_put(writer, "%s", stg_take_scratch(writer));
    }
    if (start_item(writer, "Set only",
                   !is_command && record->refused_layers != table->header.refused_layers)) {
        stg_put_sources(&writer->scratch, setting, stg_instance_of(setting));
        stg_put(writer, "%s", stg_take_scratch(writer));
    }
}

static void put_aliases(stg_writer_t *writer, stg_setting_t setting)
{
    for (size_t i = 0; i < setting.record->aliases.count; i++) {
        const char *const alias = stg_word(writer->table, setting.record->aliases, i);
        const char *const unit = stg_alias_unit(setting, alias);
        stg_put(writer, "%s`%s`", i ? ", " : "", alias);
        if (unit)
            stg_put(writer, " (a bare number is in `%s`)", unit);
    }
}

void stg_put_facts(stg_writer_t *writer, stg_setting_t setting, bool in_full)
{
    const stg_setting_record_t *const record = setting.record;
    if (start_item(writer, "Inactive", stg_inactive_category(setting) != NULL))
        stg_put_raw(writer, "it is accepted, but has no effect in this program");
    start_item(writer, "Type", true);
    put_type(writer, setting);
    if (start_item(writer, "Entries", record->type == SETTINGS_TYPE_MAP))
        put_entry_forms(writer, setting);
    if (start_item(writer, "Relative paths", record->is_relative_to_file))
        stg_put_raw(writer, "those in a config file start from that file's folder");
    put_unset_facts(writer, setting);
    put_source_facts(writer, setting, in_full);
    if (start_item(writer, "Other names", record->other_names.count))
        stg_put_codes(writer, record->other_names);
    if (start_item(writer, "Deprecated names", record->aliases.count))
        put_aliases(writer, setting);
    /* A man page's heading already names a plain setting's only category. */
    if (start_item(writer, "Categories", record->categories.count > (!in_full && !record->group)))
        stg_put(writer, "%s", stg_joined(writer, record->categories));
    put_rule_names(writer, setting);
    if (start_item(writer, "Secret", stg_is_secret(setting)))
        stg_put_raw(writer, "its value is never shown or saved");
    if (start_item(writer, "Fixed", stg_has_flag(setting, SETTINGS_FLAG_FIXED)))
        stg_put_raw(writer, "it can't change while the program runs");
    if (start_item(writer, "Read-only", stg_has_flag(setting, SETTINGS_FLAG_READONLY)))
        stg_put_raw(writer, "it is a fact about the host, which no user sets");
    stg_put_raw(writer, "\n");
}

void stg_put_rule_facts(stg_writer_t *writer, const stg_rule_t *rule)
{
    if (start_item(writer, "Runs for", rule->group))
        stg_put(writer, "each instance of `%s`",
                stg_group_name(writer, &writer->table->groups[rule->group - 1]));
    if (start_item(writer, "When", rule->when.count))
        stg_put_condition(writer, rule);
    if (start_item(writer, "Prefers", rule->prefer.count))
        stg_put_assignments(writer, rule->prefer);
    if (start_item(writer, "Forces", rule->force.count))
        stg_put_assignments(writer, rule->force);
    if (start_item(writer, "Fails with", rule->error))
        stg_put(writer, "%s", stg_prose(writer, stg_text(writer->table, rule->error)));
    if (start_item(writer, "Warns", rule->warning))
        stg_put(writer, "%s", stg_prose(writer, stg_text(writer->table, rule->warning)));
    if (start_item(writer, "Inactive categories", rule->inactive.count))
        stg_put(writer, "%s", stg_joined(writer, rule->inactive));
    stg_put_raw(writer, "\n");
}

const stg_rule_t *stg_start_rules(stg_writer_t *writer, const char *heading)
{
    const stg_rule_t *const first = stg_next_rule(writer, NULL);
    if (first) {
        stg_put_raw(writer, heading);
        stg_put_raw(writer, "Rules run once, in this order, after all sources have been read. What "
                            "a rule prefers applies only to a setting that no user set; what it "
                            "forces overrides everyone. Settings in an inactive category have no "
                            "effect.\n");
    }
    return first;
}

bool stg_put_precedence(stg_writer_t *writer)
{
    const stg_table_t *const table = writer->table;
    const bool reads_files = stg_reads_layer(table, SETTINGS_LAYER_FILE);
    if (!stg_reads_layer(table, SETTINGS_LAYER_ENV)) {
        if (reads_files)
            stg_put_raw(writer, "A setting is given in a config file or as an option. An option "
                                "beats a file.");
        return reads_files;
    }
    stg_put_raw(writer,
                reads_files
                    ? "A setting is given in a config file, as an environment variable or "
                      "as an option. An option beats a variable, and a variable beats a file."
                    : "A setting is given as an environment variable or as an option. An "
                      "option beats a variable.");
    if (table->header.old_env_prefixes.count) {
        stg_put_raw(writer, " Variables are also read, with a warning, under the old prefix ");
        stg_put_codes(writer, table->header.old_env_prefixes);
        stg_put_raw(writer, ".");
    }
    return true;
}
