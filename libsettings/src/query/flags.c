/* Turns the query command's flags into a request. */
#include "query/query.h"

#define FLAG_ROW(id, synopsis, help) {synopsis, help},
static const settings_pair_t FLAGS[STG_FLAG_COUNT] = {STG_FLAGS(FLAG_ROW)};

typedef struct parser {
    stg_query_t *query;
    stg_use_t *use;     /* where the next one goes */
    const char *action; /* the flag that chose the action, as it was typed, or NULL */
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
            "written; 2 for bad usage, an unknown category or setting too; 3 if --diff finds a "
            "difference, or --compare-schema a change that may keep a "
            "configuration from loading.",
        .options = flags,
        .option_count = STG_FLAG_COUNT,
    };
}

static void add_use(parser_t *parser, stg_flag_t flag, const char *word)
{
    *parser->use++ = (stg_use_t){.flag = flag, .word = word};
    parser->query->request.last[flag] = word;
}

static bool can_answer_in_json(stg_flag_t action)
{
    return action == STG_FLAG_DIFF || action == STG_FLAG_COMPARE_SCHEMA;
}

static bool choose_action(parser_t *parser, stg_flag_t flag, const char *name)
{
    stg_request_t *const request = &parser->query->request;
    flag = flag == STG_FLAG_CSV_SEPARATOR ? STG_FLAG_CSV : flag;
    if (flag < STG_FLAG_ACTIONS || flag > STG_FLAG_EDITS)
        return true;
    if (flag == STG_FLAG_JSON && can_answer_in_json(request->action))
        return true;
    if (request->action == STG_FLAG_JSON && can_answer_in_json(flag))
        parser->action = NULL;
    const bool takes_name = flag == STG_FLAG_GET || flag == STG_FLAG_EXPLAIN ||
                            flag == STG_FLAG_LIST_INSTANCES || flag > STG_FLAG_DIFF;
    if (parser->action && (request->action != flag || takes_name))
        return stg_query_report(parser->query, STG_EXIT_USAGE,
                                "%s can't follow %s: give one at a time", name, parser->action);
    request->action = flag;
    parser->action = stg_format(&parser->query->writer, "%s", name);
    return true;
}

static bool take_argument(parser_t *parser, const settings_argument_t *argument)
{
    stg_request_t *const request = &parser->query->request;
    if (argument->error)
        return stg_query_report(parser->query, STG_EXIT_USAGE, "%s", argument->error);
    if (argument->kind == SETTINGS_ARGUMENT_OPERAND) {
        add_use(parser, STG_FLAG_PATTERN, argument->name);
        return true;
    }
    const stg_flag_t flag = (stg_flag_t)argument->option;
    request->given[flag] = true;
    request->categories_column |= flag == STG_FLAG_CATEGORIES && !argument->words.count;
    for (size_t i = 0; i < argument->words.count; i++)
        add_use(parser, flag, argument->words.items[i]);
    return choose_action(parser, flag, argument->name);
}

static bool take_arguments(parser_t *parser, settings_scanner_t *scanner, int argc,
                           char *const *argv)
{
    stg_request_t *const request = &parser->query->request;
    const settings_argument_t *argument = NULL;
    while (settings_scanner_next(scanner, &argument) != SETTINGS_ERROR_MEMORY) {
        if (argument->kind == SETTINGS_ARGUMENT_END ||
            argument->kind == SETTINGS_ARGUMENT_END_OF_OPTIONS) {
            request->rest = argv + argument->end;
            request->rest_count = (size_t)(argc - argument->end);
            return true;
        }
        if (!take_argument(parser, argument))
            return false;
    }
    return stg_query_check(parser->query, SETTINGS_ERROR_MEMORY);
}

bool stg_parse_flags(stg_query_t *query, int argc, char *const *argv)
{
    static const settings_command_t command = {
        .size = sizeof command, .options = FLAGS, .option_count = STG_FLAG_COUNT};
    parser_t parser = {.query = query};
    query->request.action = STG_FLAG_SETTINGS;
    query->request.uses = parser.use =
        stg_arena_zeroed(&query->writer.arena, (size_t)argc, sizeof(stg_use_t));
    settings_scanner_t *const scanner = settings_scanner_new(NULL, &command, argc, argv);
    const bool is_understood = parser.use && scanner
                                   ? take_arguments(&parser, scanner, argc, argv)
                                   : stg_query_check(query, SETTINGS_ERROR_MEMORY);
    settings_scanner_free(scanner);
    return is_understood;
}
