/* Completion for fish. */
#include "writers/formats.h"

#include "writers/completion.h"

#include <string.h>

/* This fish function tests whether the last option before the cursor is one of its arguments. */
static const char AFTER[] = "_after\n"
                            "  set -l seen (string match -- '-*' (commandline -opc))\n"
                            "  contains -- \"$seen[-1]\" $argv\n"
                            "end\n";

/* This fish function asks the query command for a list, with the schema that the command line
 * names. */
static const char LIST[] =
    "_list\n"
    "  set -l words (commandline -opc | string replace -r '^~/' $HOME/)\n"
    "  set -l schema (string match -- '--schema=*' $words)\n"
    "  set -l at (contains -i -- --schema $words); and set schema $words[$at..(math $at + 1)]\n"
    "  $words[1] $schema --list-$argv 2>/dev/null\n"
    "end\n";

/* These fish functions take a stem and a leaf. The first tests whether the word under the cursor is
 * the value of that member's option, and the second prints the option that the word may become. */
static const char IS_VALUE[] =
    "_is_value\n"
    "  set -l seen (commandline -opc) (commandline -ct | string match -rg '^(-[^=]*)=')\n"
    "  string match -q -- \"$argv[1]*.$argv[2]\" $seen[-1]\n"
    "end\n";

static const char MEMBER[] =
    "_member\n"
    "  set -l head (commandline -ct | string unescape | string match -rg '^(-[^=]*\\.)[^=]*$')\n"
    "  string match -q -- \"$argv[1]*.\" $head; and printf '%s\\n' $head$argv[2]\n"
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

/* Returns the script for the start of the word, which each choice repeats. fish itself takes off
 * "--option=", but only if it knows the option, and it knows no member's. */
static const char *head_of(const stg_option_t *option)
{
    if (option->takes != STG_TAKES_CHOICES)
        return option->group ? "\"$(commandline -ct | string match -r '^-[^=]*=')\"" : "";
    return option->group ? "\"$(commandline -ct | string match -r '^(?:-[^=]*=)?+(?:.*,)?')\""
                         : "\"$(commandline -ct | string match -r '^(?:-[^=]*=)?+\\K.*,')\"";
}

/* fish evaluates the text of -a when it completes, so a choice is quoted twice. */
static void put_candidates(stg_writer_t *writer, const stg_option_t *option)
{
    if (option->takes == STG_TAKES_FILE) {
        stg_put_raw(writer, " -F");
    } else if (option->takes == STG_TAKES_FOLDER) {
        stg_put_raw(writer, " -f -a '(__fish_complete_directories)'");
    } else if (option->takes == STG_TAKES_CATEGORY || option->takes == STG_TAKES_SETTING) {
        stg_put(writer, " -f -a '(_%s_list %s)'", writer->command.name,
                option->takes == STG_TAKES_SETTING ? "settings" : "categories");
    } else {
        stg_put_raw(writer, option->choices.count ? " -f -a " : " -f");
        for (size_t i = 0; i < option->choices.count; i++) {
            const char *const choice =
                quoted(writer, stg_printable(writer, option->choices.items[i]));
            const char *const head = head_of(option);
            stg_put_raw(writer,
                        quoted(writer, stg_format(writer, "%s%s%s", i ? " " : "", head, choice)));
        }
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

static void end_line(stg_writer_t *writer, const char *help)
{
    stg_put_raw(writer, " -d ");
    stg_put_raw(writer, quoted(writer, help));
    stg_put_raw(writer, "\n");
}

static void put_member_value(stg_writer_t *writer, const stg_option_t *member)
{
    if (member->takes == STG_TAKES_BOOL)
        return;
    start_line(writer);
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
        start_line(writer);
        stg_put(writer, " -a '(_%s_member %s %s)'", writer->command.name, stem->text,
                stg_leaf_of(*member));
        end_line(writer, stg_short_help(writer, (*member)->help));
    }
}

static void put_option(stg_writer_t *writer, const stg_option_t *option)
{
    const bool has_argument = option->takes != STG_TAKES_NOTHING && option->takes != STG_TAKES_BOOL;
    start_line(writer);
    for (size_t i = 0; i < option->names.count; i++)
        put_name(writer, option->names.items[i]);
    if (has_argument) {
        stg_put_raw(writer, " -r");
        put_candidates(writer, option);
    }
    end_line(writer, stg_short_help(writer, option->help));
    if (option->negation) {
        start_line(writer);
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

void stg_write_fish(stg_writer_t *writer)
{
    const char *const name = writer->command.name;
    const stg_option_t *const options = stg_list_options(writer);
    const stg_stem_t *const stems = stg_list_stems(writer, options);
    writer->markup.text = stg_escape_shell_name;
    stg_put(writer, "# Completion of %s for fish.\nfunction _%s", name, name);
    stg_put_raw(writer, AFTER);
    if (writer->style.is_query) {
        stg_put(writer, "function _%s", name);
        stg_put_raw(writer, LIST);
    }
    if (stems->text) {
        stg_put(writer, "function _%s", name);
        stg_put_raw(writer, IS_VALUE);
        stg_put(writer, "function _%s", name);
        stg_put_raw(writer, MEMBER);
    }
    for (const stg_option_t *option = options; option->names.count; option++)
        (option->group ? put_member_value : put_option)(writer, option);
    for (const stg_stem_t *stem = stems; stem->text; stem++)
        put_stem(writer, stem);
    if (stg_runs_command(writer))
        stg_put(
            writer,
            "complete -c %s -n 'contains -- -- (commandline -opc)' -f "
            "-a '(__fish_complete_subcommand --fcs-skip=(contains -i -- -- (commandline -opc)))'\n",
            name);
}
