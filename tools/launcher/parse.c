/* Acts on the options that the library's scanner finds, up to the program's command. */
#include "internal.h"

#include "profcore_settings.h"
#include "session/log.h"
#include "session/output.h"

#include <ctype.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

typedef struct parser {
    launcher_t *launcher;
    char **argv;
    char **divider; /* the first "--", or NULL */
    size_t own_option_count;
    size_t own_word_count;
    int words_read;
} parser_t;

bool launcher_usage_error(const launcher_t *launcher, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    char problem[1024];
    vsnprintf(problem, sizeof problem, format, arguments);
    va_end(arguments);
    pc_error("%s\nTry \"%s --help\".", problem, launcher->tool->name);
    return false;
}

/* The tool's own options are numbered before those that every launcher has. */
static const launcher_option_t *option_at(const parser_t *parser, size_t index)
{
    return index < parser->own_option_count
               ? &parser->launcher->tool->options[index]
               : &launcher_common_options[index - parser->own_option_count];
}

static bool is_option(const char *word)
{
    return word[0] == '-' && word[1] && !isdigit((unsigned char)word[1]);
}

static bool is_program(const char *word)
{
    char *path = word ? launcher_find_program(word) : NULL;
    const bool found = path != NULL;
    free(path);
    return found;
}

/* Returns whether a word before the "--" can be an option's. One that names a program may be the
 * command, as in "git log -- FILE", unless everything up to the "--" fits and a program follows
 * that. But in a list, a bare word such as "sort" is never run for want of a command. */
static bool stands_before_command(const parser_t *parser, char *const *word, bool is_in_list)
{
    if (!is_program(*word))
        return true;
    if (is_in_list)
        return !strchr(*word, '/') || is_program(parser->divider[1]);
    return is_option(word[1]) && is_program(parser->divider[1]);
}

/* Where an option's words are numbers, as in --cputime 1, a digit is no bool. */
static bool read_bool(const launcher_option_t *option, const char *word, bool *on)
{
    return (!option || (option->switches && !(option->usage && isdigit((unsigned char)*word)))) &&
           env_parse_bool(word, on) == ENV_OK;
}

/* As in rocprofiler-systems' launchers, a word that an option needs may look like another option.
 */
static bool needs_word(const settings_argument_t *argument, const launcher_option_t *option)
{
    return option ? option->usage && *option->usage != '[' && !option->may_be_bare
                  : settings_type(profcore_settings(), argument->setting) != SETTINGS_TYPE_BOOL;
}

static bool takes_word(const settings_argument_t *so_far, const char *word, void *data)
{
    const parser_t *parser = data;
    const launcher_option_t *option =
        so_far->kind == SETTINGS_ARGUMENT_OPTION ? option_at(parser, so_far->option) : NULL;
    const int count = (int)so_far->words.count;
    if (!count && needs_word(so_far, option))
        return true;
    if (so_far->is_joined)
        return option && (option->accepts ? option->accepts(word, 0) : !option->switches);
    if (option && option->may_be_bare && !count)
        return !is_option(word) || access(word, F_OK) == 0;
    bool on = false;
    if (is_option(word) || (count && read_bool(option, so_far->words.items[0], &on)))
        return false;
    char *const *at = parser->argv + so_far->end;
    const bool has_divider = parser->divider && at < parser->divider;
    /* Any number would be a bool, but perf's "-F 999" must not pass for one. */
    if (!count && has_divider && read_bool(option, word, &on) && strtol(word, NULL, 10) <= 1 &&
        stands_before_command(parser, at, false))
        return true;
    if (!option || !option->usage)
        return false;
    if (option->accepts)
        return option->accepts(word, count);
    return has_divider && (option->takes_no_program
                               ? !is_program(word)
                               : stands_before_command(parser, at, strstr(option->usage, "...")));
}

static bool use_option(const parser_t *parser, const launcher_option_t *option,
                       const settings_argument_t *argument)
{
    launcher_t *launcher = parser->launcher;
    launcher_use_t use = {.option = option,
                          .name = argument->name,
                          .words = argument->words.items,
                          .count = (int)argument->words.count};
    if (option->is_outer_only && argument->start < parser->words_read)
        return launcher_usage_error(launcher, "%s can't follow other letters, as in \"%s\"",
                                    use.name, parser->argv[argument->start]);
    bool on = true;
    if (use.count && read_bool(option, use.words[0], &on))
        use.count = 0;
    if (use.count && !option->usage)
        return launcher_usage_error(launcher, "%s takes true or false, not \"%s\"", use.name,
                                    use.words[0]);
    launcher_apply_table(launcher, &use, on);
    return !option->apply || !on || option->apply(launcher, &use);
}

static void use_setting(launcher_t *launcher, const settings_argument_t *argument)
{
    char *word = argument->words.count
                     ? pc_format("%s=%s", argument->name, argument->words.items[0])
                     : pc_format("%s", argument->name);
    launcher_add_word(launcher, (launcher_setting_t){.word = word, .id = argument->setting});
}

static bool use_argument(parser_t *parser, const settings_argument_t *argument)
{
    launcher_t *launcher = parser->launcher;
    const launcher_option_t *option =
        argument->kind == SETTINGS_ARGUMENT_OPTION ? option_at(parser, argument->option) : NULL;
    if (option && option->refusal)
        return launcher_usage_error(launcher, "%s is not supported: %s", argument->name,
                                    option->refusal);
    if (argument->error)
        return launcher_usage_error(launcher, "%s", argument->error);
    if (!option)
        use_setting(launcher, argument);
    else if (!use_option(parser, option, argument))
        return false;
    for (; parser->words_read < argument->end; parser->words_read++)
        if (!option || !option->is_outer_only)
            launcher->own_words[parser->own_word_count++] = parser->argv[parser->words_read];
    return true;
}

static int read_options(parser_t *parser, settings_scanner_t *scanner)
{
    launcher_t *launcher = parser->launcher;
    const settings_argument_t *argument = NULL;
    settings_scanner_on_doubtful_word(scanner, takes_word, parser);
    while (settings_scanner_next(scanner, &argument) != SETTINGS_ERROR_MEMORY) {
        const bool is_divider = argument->kind == SETTINGS_ARGUMENT_END_OF_OPTIONS;
        if (is_divider || argument->kind == SETTINGS_ARGUMENT_END ||
            argument->kind == SETTINGS_ARGUMENT_OPERAND) {
            launcher->command = parser->argv + argument->start + is_divider;
            return LAUNCHER_GO_ON;
        }
        const bool understood = use_argument(parser, argument);
        if (launcher->words->answered)
            return understood ? 0 : LAUNCHER_EXIT_FAILED;
        if (!understood)
            return LAUNCHER_EXIT_USAGE;
    }
    launcher->words->out_of_memory = true;
    return LAUNCHER_GO_ON;
}

static size_t count_options(const launcher_option_t *options)
{
    size_t count = 0;
    while (options[count].names)
        count++;
    return count;
}

/* Returns the synopsis for the scanner, which has the words that --help leaves unsaid too. */
static char *make_synopsis(const launcher_option_t *option)
{
    const char *usage = option->usage ? option->usage : option->switches ? "[BOOL]" : "";
    return pc_format("%s %s%s%s", option->names, option->may_be_bare ? "[" : "", usage,
                     option->may_be_bare ? "]" : "");
}

static int scan(parser_t *parser, int argc)
{
    const size_t count = parser->own_option_count + count_options(launcher_common_options);
    settings_pair_t *options = calloc(count + 1, sizeof *options);
    char **synopses = calloc(count + 1, sizeof *synopses);
    size_t made = 0;
    while (options && synopses && made < count &&
           (options[made].key = synopses[made] = make_synopsis(option_at(parser, made))))
        made++;
    const settings_command_t command = {
        .size = sizeof command, .options = options, .option_count = count};
    settings_scanner_t *scanner =
        made == count ? settings_scanner_new(profcore_settings(), &command, argc, parser->argv)
                      : NULL;
    parser->launcher->words->out_of_memory |= !scanner;
    const int status = scanner ? read_options(parser, scanner) : LAUNCHER_GO_ON;
    settings_scanner_free(scanner);
    while (made > 0)
        free(synopses[--made]);
    free(synopses);
    free(options);
    return status;
}

int launcher_parse(launcher_t *launcher, const launcher_tool_t *tool, void *data, int argc,
                   char **argv)
{
    pc_log_as(tool->name);
    *launcher = (launcher_t){.tool = tool,
                             .data = data,
                             .command = argv + argc,
                             .own_words = calloc((size_t)argc + 1, sizeof(char *)),
                             .words = calloc(1, sizeof *launcher->words)};
    parser_t parser = {.launcher = launcher,
                       .argv = argv,
                       .own_option_count = count_options(tool->options),
                       .words_read = 1};
    for (int i = argc - 1; i > 0; i--) {
        if (strcmp(argv[i], "--") == 0)
            parser.divider = argv + i;
    }
    const bool has_memory = launcher->own_words && launcher->words;
    const int status = has_memory ? scan(&parser, argc) : LAUNCHER_GO_ON;
    if (status != LAUNCHER_GO_ON || (has_memory && launcher_list_words(launcher)))
        return status;
    pc_error("out of memory");
    return LAUNCHER_EXIT_FAILED;
}

void launcher_free(launcher_t *launcher)
{
    for (size_t i = 0; launcher->words && i < launcher->words->count; i++)
        free(launcher->words->items[i].word);
    if (launcher->words)
        free(launcher->words->items);
    free(launcher->words);
    free(launcher->own_words);
    free(launcher->setting_words);
}
