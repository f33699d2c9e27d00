/* Compares what two schemas read on the command line: letters, flags, commands and operands. */
#include "query/compare.h"

#include "types/command_line.h"
#include "types/parsers.h"

#include <string.h>

/* Returns what a command of the old schema is in the new one, or STG_NO_COMMAND. */
static int new_command(const stg_comparison_t *comparison, int command)
{
    if (command == STG_NO_COMMAND || !comparison->new->header.command)
        return STG_NO_COMMAND;
    const char *const name = stg_command_name(comparison->old, (size_t)command);
    const int found = stg_find_choice(stg_command_setting(comparison->new), name, strlen(name));
    return found < 0 ? STG_NO_COMMAND : found;
}

static void compare_commands(stg_comparison_t *comparison, const char *subject, stg_span_t old,
                             stg_span_t new)
{
    for (int command = 0; new.count &&command < (int)stg_command_count(comparison->old);
         command++) {
        const int now = new_command(comparison, command);
        if (now != STG_NO_COMMAND && stg_is_in_command(comparison->old, old, command) &&
            !stg_is_in_command(comparison->new, new, now))
            stg_add_finding(comparison, STG_BREAKS, subject, "the command %s no longer has it",
                            stg_command_name(comparison->old, (size_t)command));
    }
}

static void lose_letter(stg_comparison_t *comparison, const char *subject, uint32_t old,
                        uint32_t new)
{
    if (old && old != new)
        stg_add_finding(comparison, STG_BREAKS, subject, "the letter -%c is gone", (char)old);
}

static const char *bare_option_text(stg_setting_t setting)
{
    return stg_needs_value(setting) ? "takes the next word" : "takes no value";
}

static void compare_option(stg_comparison_t *comparison, stg_setting_t old)
{
    const stg_setting_t new = stg_successor(comparison, old);
    const char *const subject = stg_name(old);
    if (!new.record) {
        /* A retired name keeps its option, but has no letter. */
        if (stg_find_anew(comparison, old, stg_own_name(old)))
            lose_letter(comparison, subject, old.record->short_option, 0);
        return;
    }
    if (!stg_is_settable_in(new, SETTINGS_LAYER_ARGV))
        return;
    lose_letter(comparison, subject, old.record->short_option, new.record->short_option);
    if (stg_needs_value(old) != stg_needs_value(new))
        stg_add_finding(comparison, STG_BREAKS, subject, "its option now %s",
                        bare_option_text(new));
    else if (stg_is_switch(old) && !stg_is_switch(new))
        stg_add_finding(comparison, STG_BREAKS, subject, "its option has no --no- form any more");
    else if (old.record->bare_option != new.record->bare_option ||
             strcmp(stg_text(old.table, old.record->implicit),
                    stg_text(new.table, new.record->implicit)) != 0)
        stg_add_finding(comparison, STG_CHANGES, subject, "its option alone means something else");
    if (old.record->short_option && new.record->short_option &&
        stg_needs_value(old) == stg_needs_value(new) &&
        old.record->letter_needs_value != new.record->letter_needs_value)
        stg_add_finding(comparison, STG_BREAKS, subject, "short_needs_value has changed");
    if (old.record->has_whole_items != new.record->has_whole_items && stg_is_split(old) &&
        stg_is_split(new))
        stg_add_finding(comparison, STG_BREAKS, subject, "its option's value is %s split",
                        new.record->has_whole_items ? "no longer" : "now");
    compare_commands(comparison, subject, old.record->commands, new.record->commands);
}

static const stg_flag_record_t *find_flag(const stg_comparison_t *comparison,
                                          const stg_flag_record_t *old)
{
    const stg_table_t *const table = comparison->new;
    for (size_t i = 0; i < table->flag_count; i++) {
        const stg_flag_record_t *const flag = &table->flags[i];
        if (old->name
                ? strcmp(stg_text(comparison->old, old->name), stg_text(table, flag->name)) == 0
                : old->short_option == flag->short_option)
            return flag;
    }
    return NULL;
}

static void compare_flag(stg_comparison_t *comparison, const stg_flag_record_t *old)
{
    stg_writer_t *const writer = comparison->writer;
    const char *const name = stg_text(comparison->old, old->name);
    const char *const subject = *name ? stg_format(writer, "[flag %s]", name)
                                      : stg_format(writer, "[flag -%c]", (char)old->short_option);
    const stg_flag_record_t *const new = find_flag(comparison, old);
    const settings_id_t id = stg_name_id(stg_find_name(comparison->new, name, strlen(name)));
    if (new) {
        lose_letter(comparison, subject, old->short_option, new->short_option);
        compare_commands(comparison, subject, old->commands, new->commands);
        if (strcmp(stg_clauses_text(comparison, comparison->old, old->set),
                   stg_clauses_text(comparison, comparison->new, new->set)) != 0)
            stg_add_finding(comparison, STG_CHANGES, subject, "it sets something else");
    } else if (id >= 0 && !stg_needs_value(stg_setting(comparison->new, id))) {
        const stg_setting_record_t *const record = &comparison->new->settings[id];
        stg_add_finding(comparison, STG_CHANGES, subject, "it is now a setting");
        lose_letter(comparison, subject, old->short_option, record->short_option);
        compare_commands(comparison, subject, old->commands, record->commands);
    } else {
        stg_add_finding(comparison, STG_BREAKS, subject, "the flag is gone");
    }
}

/* Returns the command's next operand from `*index` on. It has no record at the end. */
static stg_setting_t next_operand(const stg_table_t *table, int command, size_t *index)
{
    while (*index < table->header.operands.count) {
        const stg_setting_t operand = stg_operand_at(table, (*index)++);
        if (stg_is_in_command(table, operand.record->commands, command))
            return operand;
    }
    return (stg_setting_t){0};
}

/* Each operand must go where it went, so new ones can only come last. */
static void compare_operands(stg_comparison_t *comparison, int command)
{
    const int now = new_command(comparison, command);
    if (command != STG_NO_COMMAND && now == STG_NO_COMMAND)
        return;
    for (size_t old_index = 0, new_index = 0;;) {
        const stg_setting_t old = next_operand(comparison->old, command, &old_index);
        const stg_setting_t new = next_operand(comparison->new, now, &new_index);
        if (!old.record)
            return;
        if (!new.record || new.record != stg_successor(comparison, old).record ||
            (stg_takes_many_operands(old) && !stg_takes_many_operands(new))) {
            stg_add_finding(
                comparison, STG_BREAKS, stg_name(old),
                "it no longer takes the operands that it took%s%s",
                command == STG_NO_COMMAND ? "" : " after ",
                command == STG_NO_COMMAND ? "" : stg_command_name(old.table, (size_t)command));
            return;
        }
    }
}

void stg_compare_command_lines(stg_comparison_t *comparison)
{
    const stg_table_t *const old = comparison->old;
    const stg_table_t *const new = comparison->new;
    if (!stg_reads_layer(old, SETTINGS_LAYER_ARGV) || !stg_reads_layer(new, SETTINGS_LAYER_ARGV))
        return;
    for (settings_id_t id = 0; stg_is_declared(old, id); id++)
        if (!stg_is_group(stg_setting(old, id)) &&
            stg_is_settable_in(stg_setting(old, id), SETTINGS_LAYER_ARGV))
            compare_option(comparison, stg_setting(old, id));
    for (size_t i = 0; i < old->flag_count; i++)
        compare_flag(comparison, &old->flags[i]);
    lose_letter(comparison, "[flag help]", old->header.help_letter, new->header.help_letter);
    lose_letter(comparison, "[flag version]", old->header.version_letter,
                new->header.version_letter);
    if (!old->header.command)
        compare_operands(comparison, STG_NO_COMMAND);
    for (size_t command = 0; command < stg_command_count(old); command++)
        compare_operands(comparison, (int)command);
    if (!old->header.operands.count && new->header.operands.count)
        stg_add_finding(comparison, STG_BREAKS, stg_name(stg_operand_at(new, 0)),
                        "it takes the operands, which were left to the program");
}
