/* Parses the query command's flags. getopt_long would not do: it keeps its state in globals,
 * accepts abbreviations, and can't give a flag several arguments. */
#include "query/query.h"

#include "common/text.h"
#include "support/suggest.h"

#include <string.h>

#define FLAG_ROW(id, synopsis, help) {synopsis, help},
static const settings_pair_t FLAGS[STG_FLAG_COUNT] = {STG_FLAGS(FLAG_ROW)};

typedef struct parser {
    stg_query_t *query;
    char *const *next;
    char *const *end;
    stg_use_t *use;
} parser_t;

void stg_describe_query(stg_query_t *query)
{
    stg_writer_t *const writer = &query->writer;
    settings_pair_t *const flags = stg_arena_copy(&writer->arena, FLAGS, sizeof FLAGS);
    if (!flags)
        return;
    /* A program's users have no schema file, and no shell completes a subcommand by itself. */
    if (query->host_version)
        flags[STG_FLAG_SCHEMA].key = flags[STG_FLAG_SELF].key = "";
    writer->style.is_query = true;
    writer->command = (settings_command_t){
        .name = query->program,
        .version = query->host_version ? query->host_version : settings_version(),
        .usage = "[OPTION...] [RE...] [-- ARGUMENT...]",
        .summary = "Show, explain, check and document a program's settings.",
        .description =
            "It loads config files and the environment as the program would, so the values "
            "are those in effect. The words after -- are the program's own options. RE is a "
            "POSIX extended pattern; one that follows no option may match a name, a cell or a "
            "category.\n"
            "# Exit status\n"
            "0 if all is well; 1 for a bad configuration or schema, or output that can't be "
            "written; 2 for bad usage, an unknown category or setting too.",
        .options = flags,
        .option_count = STG_FLAG_COUNT,
    };
}

static const char *next_word(const char *synopsis)
{
    return stg_skip_space(strchrnul(synopsis, ' '));
}

/* Returns the flag of that name. For an unknown name it reports an error and returns
 * STG_FLAG_COUNT. */
static stg_flag_t find_flag(parser_t *parser, const char *name)
{
    const size_t length = strlen(name);
    for (stg_flag_t flag = 0; flag < STG_FLAG_COUNT; flag++)
        for (const char *at = FLAGS[flag].key; at && *at == '-'; at = next_word(at))
            if (strcspn(at, " ") == length && memcmp(at, name, length) == 0)
                return flag;

    stg_suggestion_t suggestion = stg_suggestion_for(name, length);
    for (stg_flag_t flag = 0; name[1] == '-' && flag < STG_FLAG_COUNT; flag++) {
        for (const char *at = FLAGS[flag].key; at && *at == '-'; at = next_word(at)) {
            const char *const known =
                stg_arena_text(&parser->query->writer.arena, at, strcspn(at, " "));
            stg_suggestion_offer(&suggestion, known ? known : "");
        }
    }
    stg_query_report_unknown(parser->query, "option", name, suggestion.best, "--help");
    return STG_FLAG_COUNT;
}

/* Returns the flag's argument as its synopsis shows it: "", "FILE", "[FILE]", "RE..." and so on. */
static const char *argument_of(stg_flag_t flag)
{
    const char *at = FLAGS[flag].key;
    while (*at == '-')
        at = next_word(at);
    return at;
}

static bool is_flag(const char *word)
{
    return word[0] == '-' && word[1];
}

static void add_use(parser_t *parser, stg_flag_t flag, const char *word)
{
    *parser->use++ = (stg_use_t){.flag = flag, .word = word};
    parser->query->request.last[flag] = word;
}

static bool choose_action(parser_t *parser, stg_flag_t flag, const char *name, const char **chosen)
{
    stg_request_t *const request = &parser->query->request;
    flag = flag == STG_FLAG_CSV_SEPARATOR ? STG_FLAG_CSV : flag;
    if (flag < STG_FLAG_ACTIONS || flag > STG_FLAG_OUTPUTS)
        return true;
    const bool takes_name =
        flag == STG_FLAG_GET || flag == STG_FLAG_EXPLAIN || flag == STG_FLAG_LIST_INSTANCES;
    if (*chosen && (request->action != flag || takes_name))
        return stg_query_report(parser->query, STG_EXIT_USAGE,
                                "%s can't follow %s: give one at a time", name, *chosen);
    request->action = flag;
    *chosen = name;
    return true;
}

/* Reads the flag's arguments. `joined` is an argument in the flag's own word, or NULL. */
static bool take_arguments(parser_t *parser, stg_flag_t flag, const char *name, const char *joined)
{
    stg_request_t *const request = &parser->query->request;
    const char *const argument = argument_of(flag);
    const bool repeats = strstr(argument, "...");
    const bool required = *argument && *argument != '[';
    const stg_use_t *const first = parser->use;
    request->given[flag] = true;
    if (joined && !*argument)
        return stg_query_report(parser->query, STG_EXIT_USAGE, "%s takes no value", name);
    if (joined)
        add_use(parser, flag, joined);
    while (!joined && *argument && parser->next < parser->end && !is_flag(*parser->next) &&
           (repeats || parser->use == first))
        add_use(parser, flag, *parser->next++);
    if (required && parser->use == first)
        return stg_query_report(parser->query, STG_EXIT_USAGE, "%s needs %s", name, argument);
    request->categories_column |= flag == STG_FLAG_CATEGORIES && parser->use == first;
    return true;
}

/* Reads a long flag, or a run of short ones such as -bd or -W80. */
static bool take_word(parser_t *parser, const char *word, const char **action)
{
    const bool is_long = word[1] == '-';
    for (const char *at = word + 1; *at;) {
        const size_t length = is_long ? strcspn(at, "=") : 1;
        char *const name = stg_arena_text(&parser->query->writer.arena, at - 1, length + 1);
        if (!name)
            return stg_query_check(parser->query, SETTINGS_ERROR_MEMORY);
        *name = '-';
        const stg_flag_t flag = find_flag(parser, name);
        if (flag == STG_FLAG_COUNT || !choose_action(parser, flag, name, action))
            return false;
        at += length;
        if (*at == '=' || (*at && *argument_of(flag)))
            return take_arguments(parser, flag, name, at + (*at == '='));
        if (!take_arguments(parser, flag, name, NULL))
            return false;
    }
    return true;
}

bool stg_parse_flags(stg_query_t *query, int argc, char *const *argv)
{
    parser_t parser = {.query = query, .next = argv + 1, .end = argv + argc};
    stg_request_t *const request = &query->request;
    request->action = STG_FLAG_SETTINGS;
    request->uses = parser.use =
        stg_arena_zeroed(&query->writer.arena, (size_t)argc, sizeof(stg_use_t));
    if (!parser.use)
        return stg_query_check(query, SETTINGS_ERROR_MEMORY);

    const char *action = NULL;
    while (parser.next < parser.end) {
        const char *const word = *parser.next++;
        if (strcmp(word, "--") == 0)
            break;
        if (!is_flag(word))
            add_use(&parser, STG_FLAG_PATTERN, word);
        else if (!take_word(&parser, word, &action))
            return false;
    }
    request->rest = parser.next;
    request->rest_count = (size_t)(parser.end - parser.next);
    return true;
}
