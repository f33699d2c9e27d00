/* Completion for fish. */
#include "writers/formats.h"

#include "writers/completion.h"
#include "writers/fish_walk.h"
#include "writers/usage.h"

#include <string.h>

/* This fish function tests whether the last option before the cursor is one of its arguments. */
static const char AFTER[] = "function _@@_after\n"
                            "  set -l seen (string match -- '-*' (commandline -opc))\n"
                            "  contains -- \"$seen[-1]\" $argv\n"
                            "end\n";

/* This fish function asks the query command for a list, with the schema that the command line
 * names. */
static const char LIST[] =
    "function _@@_list\n"
    "  set -l words (commandline -opc | string replace -r '^~/' $HOME/)\n"
    "  set -l schema (string match -- '--schema=*' $words)\n"
    "  set -l at (contains -i -- --schema $words); and set schema $words[$at..(math $at + 1)]\n"
    "  $words[1] $schema --list-$argv 2>/dev/null\n"
    "end\n";

/* These fish functions take a stem and a leaf. The first tests whether the word under the cursor is
 * the value of that member's option, and the second prints the option that the word may become. */
static const char IS_VALUE[] =
    "function _@@_is_value\n"
    "  set -l seen (commandline -opc) (commandline -ct | string match -rg '^(-[^=]*)=')\n"
    "  string match -q -- \"$argv[1]*.$argv[2]\" $seen[-1]\n"
    "end\n";

static const char MEMBER[] =
    "function _@@_member\n"
    "  set -l head (commandline -ct | string unescape | string match -rg '^(-[^=]*\\.)[^=]*$')\n"
    "  string match -q -- \"$argv[1]*.\" $head; and printf '%s\\n' $head$argv[2]\n"
    "end\n";

/* This fish function prints the start of the word under the cursor, up to the last item of a list
 * with that joiner. fish itself takes off "--option=", but only if it knows the option, and it
 * knows no member's. So that part is printed too if there is a second argument. */
static const char HEAD[] =
    "function _@@_head\n"
    "  set -l word (commandline -ct)\n"
    "  set word (string unescape -- $word)\n"
    "  set -l option (string match -r -- '^-[^=]*=|^-[[:alnum:]](?=.)|^' \"$word\")\n"
    "  set word (string sub -s (math (string length -- $option) + 1) -- \"$word\")\n"
    "  set -q argv[2]; and printf %s $option\n"
    "  test -n \"$argv[1]\"; and set -l parts (string split -r -m1 -- $argv[1] $word)\n"
    "  and printf %s $parts[1] $argv[1]\n"
    "  echo\n"
    "end\n"
    "function _@@_paths\n"
    "  set -l word (commandline -ct | string unescape)\n"
    "  set -l skipped (string length -- (_@@_head $argv[1] all))\n"
    "  set word (string sub -s (math $skipped + 1) -- \"$word\")\n"
    "  set -l head (_@@_head $argv)\n"
    "  for found in $word*\n"
    "    test -d $found; and set found $found/\n"
    "    printf '%s\\n' $head$found\n"
    "  end\n"
    "end\n";

/* This fish function completes the command line that follows so many words. */
static const char PROGRAM[] =
    "function _@@_program\n"
    "  set -l words (commandline -opc | string escape) \"$(commandline -ct)\"\n"
    "  set -e words[1..$argv]\n"
    "  complete -C \"$words\"\n"
    "end\n";

static const char *quoted(stg_writer_t *writer, const char *text)
{
    stg_buffer_putc(&writer->scratch, '\'');
    for (; *text; text++) {
        stg_buffer_add(&writer->scratch, "\\", *text == '\'' || *text == '\\');
        stg_buffer_putc(&writer->scratch, *text);
    }
    stg_buffer_putc(&writer->scratch, '\'');
    return stg_take_scratch(writer);
}

/* Returns a call of the function _NAME_head or _NAME_paths for the option's value. */
static const char *call_for(stg_writer_t *writer, const char *function, const stg_option_t *option)
{
    const size_t start = writer->out.length;
    const char *const joiner = quoted(writer, (const char[]){option->joiner, '\0'});
    stg_put(writer, "(_%s_%s ", writer->command.name, function);
    const char *const call = stg_format(writer, "%s%s%s)", stg_buffer_text(&writer->out) + start,
                                        joiner, option->group ? " all" : "");
    stg_buffer_cut(&writer->out, start);
    return call;
}

/* fish evaluates the text of -a when it completes, so a choice is quoted twice. */
static void put_choices(stg_writer_t *writer, const stg_option_t *option)
{
    const char *const head =
        option->joiner || option->group ? call_for(writer, "head", option) : "";
    stg_put_raw(writer, option->choices.count ? " -f -a " : " -f");
    for (size_t i = 0; i < option->choices.count; i++) {
        const char *const choice = quoted(writer, stg_printable(writer, option->choices.items[i]));
        stg_put_raw(writer,
                    quoted(writer, stg_format(writer, "%s%s%s", i ? " " : "", head, choice)));
    }
}

static void put_candidates(stg_writer_t *writer, const stg_option_t *option)
{
    if (option->takes == STG_TAKES_FILE) {
        stg_put_raw(writer, option->joiner ? " -F -a " : " -F");
        if (option->joiner)
            stg_put_raw(writer, quoted(writer, call_for(writer, "paths", option)));
    } else if (option->takes == STG_TAKES_FOLDER) {
        stg_put_raw(writer, " -f -a '(__fish_complete_directories)'");
    } else if (option->takes == STG_TAKES_CATEGORY || option->takes == STG_TAKES_SETTING) {
        stg_put(writer, " -f -a '(_%s_list %s)'", writer->command.name,
                option->takes == STG_TAKES_SETTING ? "settings" : "categories");
    } else if (option->takes == STG_TAKES_PROGRAM) {
        stg_put_script(writer, " -f -a '(_@@_program (_@@_walk)[2])'");
    } else {
        put_choices(writer, option);
    }
}

static void put_name(stg_writer_t *writer, const char *name)
{
    const size_t dashes = name[1] == '-' ? 2 : 1;
    stg_put(writer, " -%s %s", dashes == 2 ? "l" : strlen(name) == 2 ? "s" : "o", name + dashes);
}

static void start_line(stg_writer_t *writer)
{
    stg_put(writer, "complete -c %s", writer->command.name);
    if (stg_runs_command(writer))
        stg_put_raw(writer, " -n 'not contains -- -- (commandline -opc)'");
}

static void start_option_line(stg_writer_t *writer, const stg_option_t *option)
{
    const stg_span_t commands = option->commands;
    start_line(writer);
    if (commands.count)
        stg_put_script(writer, " -n '_@@_is_at");
    for (size_t i = 0; i < commands.count; i++)
        stg_put(writer, " \"%s:*\"",
                stg_command_name(writer->table, writer->table->words[commands.first + i]));
    stg_put_raw(writer, commands.count ? "'" : "");
}

static void end_line(stg_writer_t *writer, const char *help)
{
    stg_put_raw(writer, " -d ");
    stg_put_raw(writer, quoted(writer, help));
    stg_put_raw(writer, "\n");
}

static void put_member_value(stg_writer_t *writer, const stg_option_t *member)
{
    if (member->negation)
        return;
    start_option_line(writer, member);
    stg_put(writer, " -n '_%s_is_value %s %s'", writer->command.name, stg_stem_of(writer, member),
            stg_leaf_of(member));
    put_candidates(writer, member);
    stg_put_raw(writer, "\n");
}

static void put_stem(stg_writer_t *writer, const stg_stem_t *stem)
{
    start_line(writer);
    stg_put(writer, " -n 'string match -q -- \"-*\" (commandline -ct)' -a %s", stem->text);
    end_line(writer, stem->help);
    for (const stg_option_t **member = stem->members; *member; member++) {
        start_option_line(writer, *member);
        stg_put(writer, " -a '(_%s_member %s %s)'", writer->command.name, stem->text,
                stg_leaf_of(*member));
        end_line(writer, stg_short_help(writer, (*member)->help));
    }
}

static void put_option(stg_writer_t *writer, const stg_option_t *option)
{
    const bool has_argument = option->takes != STG_TAKES_NOTHING && option->takes != STG_TAKES_BOOL;
    start_option_line(writer, option);
    for (size_t i = 0; i < option->names.count; i++)
        put_name(writer, option->names.items[i]);
    if (has_argument) {
        stg_put_raw(writer, option->is_joined_only ? "" : " -r");
        put_candidates(writer, option);
    }
    end_line(writer, stg_short_help(writer, option->help));
    if (option->negation) {
        start_option_line(writer, option);
        put_name(writer, option->negation);
        stg_put(writer, " -d 'Turn off %s'\n", stg_name(option->setting));
    }
    if (option->repeats && has_argument && option->takes != STG_TAKES_TEXT) {
        stg_put(writer, "complete -c %s -n '_%s_after", writer->command.name, writer->command.name);
        for (size_t i = 0; i < option->names.count; i++)
            stg_put(writer, " %s", option->names.items[i]);
        stg_put_raw(writer, "'");
        put_candidates(writer, option);
        stg_put_raw(writer, "\n");
    }
}

/* The places before a list are its pattern's too, so the list's condition leaves them out. */
static void put_operands(stg_writer_t *writer, const stg_option_t *operands, int command)
{
    stg_place_walk_t walk = {.next = operands, .command = command};
    while (stg_next_place(writer, &walk)) {
        stg_put_script(writer, "complete -c @@ -n '_@@_is_at \"");
        stg_put_raw(writer, walk.pattern);
        stg_put_raw(writer, "\"'");
        if (walk.operand->repeats && walk.count) {
            stg_put_script(writer, " -n 'test (_@@_walk)[3]");
            stg_put(writer, " -ge %u'", walk.count);
        }
        put_candidates(writer, walk.operand);
        stg_put_raw(writer, "\n");
    }
}

static void put_commands_and_operands(stg_writer_t *writer, const stg_option_t *options)
{
    const stg_option_t *const operands = stg_list_operands(writer);
    if (!stg_commands_in(writer) && !operands->names.count)
        return;
    stg_put_fish_walk(writer, options);
    stg_put_script(writer, operands->names.count ? "complete -c @@ -n '_@@_is_at \"*:@*\"' -f\n"
                                                 : "complete -c @@ -n '_@@_is_at :@0' -f\n");
    for (int i = 0; (size_t)i < stg_commands_in(writer); i++) {
        stg_put_script(writer, "complete -c @@ -n '_@@_is_at :@0'");
        stg_put(writer, " -a %s", stg_command_name(writer->table, (size_t)i));
        end_line(writer, stg_short_help(writer, stg_command_help(writer, i)));
        put_operands(writer, operands, i);
    }
    if (!stg_commands_in(writer))
        put_operands(writer, operands, STG_NO_COMMAND);
}

void stg_write_fish(stg_writer_t *writer)
{
    const stg_option_t *const options = stg_list_options(writer);
    const stg_stem_t *const stems = stg_list_stems(writer, options);
    writer->markup.text = stg_escape_shell_name;
    stg_put_script(writer, "# Completion of @@ for fish.\n");
    stg_put_script(writer, AFTER);
    stg_put_script(writer, HEAD);
    stg_put_script(writer, PROGRAM);
    stg_put_script(writer, writer->style.is_query ? LIST : "");
    stg_put_script(writer, stems->text ? IS_VALUE : "");
    stg_put_script(writer, stems->text ? MEMBER : "");
    put_commands_and_operands(writer, options);
    for (const stg_option_t *option = options; option->names.count; option++)
        (option->group ? put_member_value : put_option)(writer, option);
    for (const stg_stem_t *stem = stems; stem->text; stem++)
        put_stem(writer, stem);
    if (stg_runs_command(writer))
        stg_put_script(writer, "complete -c @@ -n 'contains -- -- (commandline -opc)' -f "
                               "-a '(_@@_program (contains -i -- -- (commandline -opc)))'\n");
}
