/* Tells the tool's options and the settings' options from the program's command. */
#include "internal.h"

#include "profcore_settings.h"
#include "runtime/log.h"
#include "runtime/output.h"

#include <ctype.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

typedef struct parser {
    launcher_t *launcher;
    char **next;
    char **divider;     /* the first "--", or NULL */
    bool is_outer_only; /* whether the option that was read last is */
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

/* Whether the next word is one of at most `room` more of an option's. One that names a program may
 * be the command, as in "git log -- FILE", unless everything up to the "--" fits and a program
 * follows that. But in a list, a bare word such as "sort" is never run for want of a command. */
static bool stands_before_command(const parser_t *parser, int room)
{
    if (!parser->divider || parser->next >= parser->divider)
        return false;
    int count = 0;
    while (!is_option(parser->next[count]))
        count++;
    const bool is_listed = room > 1 && !strchr(*parser->next, '/');
    return !is_program(*parser->next) ||
           (count <= room && (is_listed || is_program(parser->divider[1])));
}

/* Takes the word after a switch, if it is a bool and can't be the command. Any number would be a
 * bool, but perf's "-F 999" must not pass for one. */
static const char *take_bool_word(parser_t *parser)
{
    bool ignored = false;
    if (!*parser->next || env_parse_bool(*parser->next, &ignored) != ENV_OK ||
        strtol(*parser->next, NULL, 10) > 1 || !stands_before_command(parser, 1))
        return NULL;
    return *parser->next++;
}

static const launcher_option_t *find_among(const launcher_option_t *options, const char *name)
{
    const size_t length = strlen(name);
    for (const launcher_option_t *option = options; option && option->names; option++) {
        for (const char *at = option->names; (at = strstr(at, name)); at += length) {
            if ((at == option->names || at[-1] == ' ') && (!at[length] || at[length] == ' '))
                return option;
        }
    }
    return NULL;
}

static const launcher_option_t *find_option(const launcher_t *launcher, const char *name)
{
    const launcher_option_t *own = find_among(launcher->tool->options, name);
    return own ? own : find_among(launcher_common_options, name);
}

static int take_words(parser_t *parser, const launcher_option_t *option, const char **words,
                      int count)
{
    while (count < option->most && *parser->next && strcmp(*parser->next, "--") != 0) {
        const char *word = *parser->next;
        if (count >= option->least &&
            (is_option(word) ||
             !(option->accepts ? option->accepts(word, count)
                               : stands_before_command(
                                     parser, option->takes_no_program ? 0 : option->most - count))))
            break;
        words[count++] = *parser->next++;
    }
    return count;
}

static bool use_option(parser_t *parser, launcher_use_t *use, const char **words, const char *value)
{
    const launcher_option_t *option = use->option;
    launcher_t *launcher = parser->launcher;
    if (option->refusal)
        return launcher_usage_error(launcher, "%s is not supported: %s", use->name,
                                    option->refusal);
    parser->is_outer_only = option->is_outer_only;
    /* A word that starts with a dash is still a file's name if that file exists. */
    if (option->may_be_bare && !value &&
        (!*parser->next || (is_option(*parser->next) && access(*parser->next, F_OK) != 0)))
        return option->apply(launcher, use);
    bool on = true;
    /* Where the words are numbers, as in --cputime 1, a digit is no bool. */
    if (option->switches && !value &&
        !(option->most > 0 && *parser->next && isdigit((unsigned char)**parser->next)))
        value = take_bool_word(parser);
    const bool is_bool = value && option->switches &&
                         !(option->most > 0 && isdigit((unsigned char)*value)) &&
                         env_parse_bool(value, &on) == ENV_OK;
    if (value && !is_bool && option->most == 0)
        return launcher_usage_error(launcher, "%s takes %s, not \"%s\"", use->name,
                                    option->switches ? "true or false" : "no value", value);
    if (value && !is_bool)
        words[use->count++] = value;
    if (!value)
        use->count = take_words(parser, option, words, 0);
    if (use->count < option->least)
        return launcher_usage_error(launcher, "%s needs %s", use->name, option->usage);
    launcher_apply_table(launcher, use, on);
    return !option->apply || !on || option->apply(launcher, use);
}

/* A word that names no setting goes to libsettings too, which suggests one. */
static bool use_setting(parser_t *parser, const char *name, const char *value)
{
    const settings_registry_t *registry = profcore_settings();
    settings_id_t id = settings_find(registry, name + 2);
    const bool is_negated = id == SETTINGS_NO_ID && strncmp(name, "--no-", 5) == 0;
    if (is_negated)
        id = settings_find(registry, name + 5);
    if (!value && id != SETTINGS_NO_ID && !is_negated) {
        if (settings_type(registry, id) == SETTINGS_TYPE_BOOL)
            value = take_bool_word(parser);
        else if (*parser->next && strcmp(*parser->next, "--") != 0)
            value = *parser->next++;
        else
            return launcher_usage_error(parser->launcher, "%s needs a value", name);
    }
    char *word = value ? pc_format("%s=%s", name, value) : pc_format("%s", name);
    launcher_add_word(parser->launcher, (launcher_setting_t){.word = word, .id = id});
    /* A retired setting has no id either, but loads. */
    return id != SETTINGS_NO_ID ||
           (launcher_list_words(parser->launcher) && launcher_try_load(parser->launcher));
}

/* Whether what follows a letter in its word is its value, as in -f100, and not more letters. */
static bool is_joined_value(const launcher_option_t *option, const char *rest)
{
    return option->least > 0 ||
           (option->most > 0 && (option->accepts ? option->accepts(rest, 0) : !option->switches));
}

/* Letters in one word, as in -PTD. Only the last may take the words that follow. */
static bool use_letters(parser_t *parser, const char *word, const char **words)
{
    static char *no_words[] = {NULL};
    launcher_t *launcher = parser->launcher;
    for (const char *at = word + 1; !launcher->words->answered; at++) {
        const char name[] = {'-', *at, '\0'};
        const char *rest = at + 1;
        launcher_use_t use = {.option = find_option(launcher, name), .name = name, .words = words};
        if (!use.option && at == word + 1)
            return launcher_usage_error(launcher, "unknown option \"%s\"", word);
        if (!use.option)
            return launcher_usage_error(launcher, "unknown option \"%s\" in \"%s\"", name, word);
        if (use.option->is_outer_only && at > word + 1)
            return launcher_usage_error(launcher, "%s can't follow other letters, as in \"%s\"",
                                        name, word);
        const char pair[] = {'-', *at, *rest, '\0'};
        if (*rest && find_option(launcher, pair))
            return launcher_usage_error(
                launcher, "\"%s\" could mean %s or %s; give the option a word of its own", word,
                name, pair);
        if (!*rest || *rest == '=')
            return use_option(parser, &use, words, *rest ? rest + 1 : NULL);
        if (is_joined_value(use.option, rest))
            return use_option(parser, &use, words, rest);
        if (!use_option(&(parser_t){.launcher = launcher, .next = no_words}, &use, words, NULL))
            return false;
    }
    return true;
}

/* Read as letters, -output would send the results to "utput". */
static bool lacks_a_dash(const launcher_t *launcher, const char *name)
{
    char *longer = pc_format("-%s", name);
    const bool is_known =
        longer && (find_option(launcher, longer) ||
                   settings_find(profcore_settings(), name + 1) != SETTINGS_NO_ID);
    free(longer);
    return is_known;
}

static bool read_option(parser_t *parser, const char **words)
{
    launcher_t *launcher = parser->launcher;
    const char *word = *parser->next++;
    const char *equals = strchr(word, '=');
    char *name = strndup(word, equals ? (size_t)(equals - word) : SIZE_MAX);
    if (!name) {
        launcher->words->out_of_memory = true;
        return true;
    }
    const char *value = equals ? equals + 1 : NULL;
    launcher_use_t use = {.option = find_option(launcher, name), .name = name, .words = words};
    bool understood = false;
    if (use.option)
        understood = use_option(parser, &use, words, value);
    else if (name[1] == '-' && name[2])
        understood = use_setting(parser, name, value);
    else if (lacks_a_dash(launcher, name))
        launcher_usage_error(launcher, "unknown option \"%s\"; did you mean \"-%s\"?", word, word);
    else
        understood = use_letters(parser, word, words);
    free(name);
    return understood;
}

static int read_options(parser_t *parser, const char **words)
{
    launcher_t *launcher = parser->launcher;
    size_t own_count = 0;
    while (*parser->next && is_option(*parser->next) && strcmp(*parser->next, "--") != 0) {
        char **first = parser->next;
        parser->is_outer_only = false;
        const bool understood = read_option(parser, words);
        if (launcher->words->answered)
            return understood ? 0 : LAUNCHER_EXIT_FAILED;
        if (!understood)
            return LAUNCHER_EXIT_USAGE;
        while (!parser->is_outer_only && first < parser->next)
            launcher->own_words[own_count++] = *first++;
    }
    launcher->command = parser->next + (*parser->next && strcmp(*parser->next, "--") == 0);
    return LAUNCHER_GO_ON;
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
    parser_t parser = {.launcher = launcher, .next = argv + (argc > 0)};
    for (int i = argc - 1; i > 0; i--) {
        if (strcmp(argv[i], "--") == 0)
            parser.divider = argv + i;
    }
    const char **words = calloc((size_t)argc + 1, sizeof *words);
    const bool has_memory = words && launcher->own_words && launcher->words;
    const int status = has_memory ? read_options(&parser, words) : LAUNCHER_GO_ON;
    free(words);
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
