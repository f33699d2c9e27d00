#include "writers/completion.h"

#include "common/text.h"

#include <string.h>

void stg_escape_shell_name(stg_writer_t *writer, const char *name)
{
    for (; *name; name++)
        stg_buffer_putc(&writer->out,
                        (char)(stg_is_word(*name) || strchr("-.+", *name) ? *name : '_'));
}

void stg_put_script(stg_writer_t *writer, const char *text)
{
    for (const char *mark; (mark = strstr(text, "@@")); text = mark + strlen("@@")) {
        stg_buffer_add(&writer->out, text, (size_t)(mark - text));
        stg_escape_shell_name(writer, writer->command.name);
    }
    stg_put_raw(writer, text);
}

const char *stg_short_help(stg_writer_t *writer, const char *help)
{
    size_t length = 0;
    while (help[length] && !(help[length] == '.' && (!help[length + 1] || help[length + 1] == ' ')))
        length++;
    stg_put_printable(&writer->scratch, help, length);
    return stg_take_scratch(writer);
}

const char *stg_stem_of(stg_writer_t *writer, const stg_option_t *member)
{
    return stg_format(writer, "%s.",
                      stg_option_name(writer, stg_group_name(writer, member->group)));
}

const char *stg_leaf_of(const stg_option_t *member)
{
    return strrchr(member->names.items[0], '.') + 1;
}

/* Adds the two stems of a group whose options start at `first`, and returns the end of the stems.
 * A group without a switch has no stem that turns one off. */
static stg_stem_t *add_stems(stg_writer_t *writer, stg_stem_t *next, const stg_option_t *first)
{
    size_t count = 0;
    while (first[count].group == first->group)
        count++;
    const stg_option_t **const all =
        stg_arena_zeroed(&writer->arena, 2 * (count + 1), sizeof(const stg_option_t *));
    if (!all)
        return next;
    const stg_option_t **const switches = all + count + 1;
    for (size_t i = 0, found = 0; i < count; i++) {
        all[i] = &first[i];
        if (first[i].negation)
            switches[found++] = &first[i];
    }
    const stg_setting_t group = stg_group_setting(writer->table, first->group);
    *next++ = (stg_stem_t){.text = stg_stem_of(writer, first),
                           .help = stg_short_help(writer, stg_prose(writer, stg_help_of(group))),
                           .members = all};
    if (*switches)
        *next++ = (stg_stem_t){
            .text = stg_format(writer, "%s.", stg_negated_option(writer, stg_name(group))),
            .help = stg_format(writer, "Turn off a switch of %s", stg_name(group)),
            .members = switches};
    return next;
}

const stg_stem_t *stg_list_stems(stg_writer_t *writer, const stg_option_t *options)
{
    static const stg_stem_t none = {0};
    const size_t group_count = writer->table ? writer->table->group_count : 0;
    stg_stem_t *const stems = stg_arena_zeroed(&writer->arena, 2 * group_count + 1, sizeof none);
    if (!stems)
        return &none;
    stg_stem_t *next = stems;
    for (const stg_option_t *option = options; option->names.count; option++)
        if (option->group && (option == options || option[-1].group != option->group))
            next = add_stems(writer, next, option);
    return stems;
}

void stg_put_patterns(stg_writer_t *writer, const stg_option_t *option, const char *quote,
                      const char *separator)
{
    const stg_span_t commands = option->commands;
    for (size_t i = 0; i == 0 || i < commands.count; i++) {
        for (size_t j = 0; j < option->names.count; j++) {
            stg_buffer_printf(
                &writer->out, "%s%s%s:", i || j ? separator : "", quote,
                commands.count
                    ? stg_command_name(writer->table, writer->table->words[commands.first + i])
                    : "*");
            if (option->group)
                stg_put(writer, "%s*.%s", stg_stem_of(writer, option), stg_leaf_of(option));
            else
                stg_put(writer, "%s", option->names.items[j]);
            stg_put_raw(writer, quote);
        }
    }
}

bool stg_next_place(stg_writer_t *writer, stg_place_walk_t *walk)
{
    while (walk->next->names.count &&
           !stg_is_in_command(writer->table, walk->next->commands, walk->command))
        walk->next++;
    if (!walk->next->names.count || (walk->operand && walk->operand->repeats))
        return false;
    const char *const command = walk->command == STG_NO_COMMAND
                                    ? ""
                                    : stg_command_name(writer->table, (size_t)walk->command);
    walk->operand = walk->next++;
    walk->pattern = walk->operand->repeats ? stg_format(writer, "%s:@*", command)
                                           : stg_format(writer, "%s:@%u", command, walk->count++);
    return true;
}

bool stg_runs_command(const stg_writer_t *writer)
{
    const stg_table_t *const table = writer->table;
    const bool reads_operands = table && (table->header.command || table->header.operands.count);
    const char *const rest = strstr(writer->command.usage, "--");
    return rest && !reads_operands && (strstr(rest, "COMMAND") || strstr(rest, "PROGRAM"));
}
