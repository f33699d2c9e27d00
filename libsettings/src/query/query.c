/* The query command: load as the program would, then answer. */
#include "query/query.h"

#include "common/text.h"
#include "registry/registry.h"
#include "types/command_line.h"
#include "writers/output.h"
#include "writers/stream.h"

#include <errno.h>
#include <string.h>
#include <sys/auxv.h>

/* A schema that names its query command gives this advice itself. */
static bool calls_for_advice(const stg_query_t *query, const settings_diagnostic_t *diagnostic)
{
    return (diagnostic->code == SETTINGS_CODE_DEPRECATED ||
            diagnostic->code == SETTINGS_CODE_RETIRED) &&
           diagnostic->line && !query->has_advised && query->writer.table &&
           !query->writer.table->header.query_command;
}

static void print_diagnostic(const settings_diagnostic_t *diagnostic, void *data)
{
    stg_query_t *const query = data;
    const stg_flag_t action = query->request.action;
    settings_diagnostic_t shown = *diagnostic;
    if (calls_for_advice(query, diagnostic)) {
        const char *const command =
            stg_format(&query->writer, "%s%s", query->program,
                       query->request.given[STG_FLAG_SCHEMA] ? " --schema SCHEMA" : "");
        const char *const text =
            stg_format(&query->writer, "%s" STG_UPGRADE_ADVICE, shown.text, command);
        shown.text = *text ? text : shown.text;
        query->has_advised = true;
    }
    if (shown.severity != SETTINGS_SEVERITY_NOTE || action == STG_FLAG_CHECK ||
        action == STG_FLAG_EXPLAIN || action == STG_FLAG_UPGRADE)
        settings_print_diagnostic(&shown, query->err);
}

/* A root that is missing is a system that has no files yet. */
static bool choose_root(stg_query_t *query)
{
    const char *const root = query->request.last[STG_FLAG_ROOT];
    struct stat status;
    if (root && getauxval(AT_SECURE))
        return stg_query_report(query, STG_EXIT_USAGE,
                                "a setuid program reads no file that its user names");
    if (root && stat(root, &status) == 0 && !S_ISDIR(status.st_mode))
        return stg_query_report(query, STG_EXIT_USAGE, "the root \"%s\" is no folder", root);
    return !root || stg_query_check(query, settings_use_root(query->registry, root));
}

settings_registry_t *stg_query_read_schema(stg_query_t *query, const char *path)
{
    settings_schema_t *const schema = settings_schema_new();
    if (!schema) {
        stg_query_check(query, SETTINGS_ERROR_MEMORY);
        return NULL;
    }
    settings_schema_on_diagnostic(schema, print_diagnostic, query);
    settings_schema_read_file(schema, path);
    settings_registry_t *const registry = settings_new(schema);
    settings_schema_free(schema);
    if (!registry)
        query->status = STG_EXIT_FAILED;
    return registry;
}

static bool open_registry(stg_query_t *query, const settings_registry_t *original)
{
    const char *const path = query->request.last[STG_FLAG_SCHEMA];
    if (!path && !original)
        return stg_query_report(query, STG_EXIT_USAGE, "no settings to show; give --schema FILE");
    query->registry = path ? stg_query_read_schema(query, path) : stg_registry_clone(original);
    if (!query->registry)
        return !path && stg_query_check(query, SETTINGS_ERROR_MEMORY);
    settings_on_diagnostic(query->registry, print_diagnostic, query);
    settings_answer_on(query->registry, query->out);
    /* These help someone who has yet to give what is required. */
    query->registry->takes_drafts = query->request.action == STG_FLAG_GENERATE ||
                                    query->request.action == STG_FLAG_EXPLAIN ||
                                    query->request.action == STG_FLAG_LIST_FILES;
    query->registry->lacks_operands = !query->request.rest_count;
    return choose_root(query);
}

/* The actions from --markdown on describe the schema, and must not fail for a bad variable. */
static bool needs_values(const stg_request_t *request)
{
    return request->action < STG_FLAG_MARKDOWN || request->given[STG_FLAG_CHANGED] ||
           request->given[STG_FLAG_AVAILABLE];
}

char **stg_query_arguments(stg_query_t *query, int *argc)
{
    const stg_request_t *const request = &query->request;
    stg_writer_t *const writer = &query->writer;
    size_t room = request->rest_count + 2;
    for (const stg_use_t *use = request->uses; use->word; use++)
        room += use->flag == STG_FLAG_CONFIG ? 2 : 0;
    char **const argv = stg_arena_zeroed(&writer->arena, room, sizeof *argv);
    if (!argv)
        return NULL;
    int count = 0;
    argv[count++] = stg_arena_string(&writer->arena, writer->command.name);
    for (const stg_use_t *use = request->uses; use->word; use++) {
        if (use->flag == STG_FLAG_CONFIG) {
            argv[count++] = stg_arena_string(&writer->arena, stg_option_name(writer, "config"));
            argv[count++] = stg_arena_string(&writer->arena, use->word);
        }
    }
    for (size_t i = 0; i < request->rest_count; i++)
        argv[count++] = request->rest[i];
    *argc = count;
    return stg_writer_status(writer) == SETTINGS_OK ? argv : NULL;
}

static bool load_settings(stg_query_t *query)
{
    stg_writer_t *const writer = &query->writer;
    int argc;
    char **const argv = stg_query_arguments(query, &argc);
    if (!argv)
        return stg_query_check(query, SETTINGS_ERROR_MEMORY);
    const settings_status_t status = settings_load(query->registry, &argc, argv);
    writer->snapshot = settings_current(query->registry);
    if (status < 0)
        query->status = STG_EXIT_FAILED;
    return status == SETTINGS_OK;
}

static bool read_width(stg_query_t *query, stg_flag_t flag, size_t *width)
{
    const char *const text = query->request.last[flag];
    uint64_t number = *width;
    if (text && (env_parse_uint(text, &number) != ENV_OK || number > INT32_MAX))
        return stg_query_report(query, STG_EXIT_USAGE,
                                "\"%s\" is not a width; give a number of columns", text);
    *width = (size_t)number;
    return true;
}

static bool choose_style(stg_query_t *query)
{
    const stg_request_t *const request = &query->request;
    const bool *const given = request->given;
    stg_style_t *const style = &query->writer.style;
    const bool all = given[STG_FLAG_ALL];
    style->columns[STG_COLUMN_VALUE] = !given[STG_FLAG_BRIEF];
    style->columns[STG_COLUMN_TYPE] = all || given[STG_FLAG_VALUE];
    style->columns[STG_COLUMN_DESCRIPTION] = all || given[STG_FLAG_DESCRIPTION];
    style->columns[STG_COLUMN_CATEGORIES] = all || request->categories_column;
    style->alphabetical = given[STG_FLAG_ALPHABETICAL];
    if (given[STG_FLAG_CSV_SEPARATOR])
        style->separator = request->last[STG_FLAG_CSV_SEPARATOR];
    if (!*style->separator || strpbrk(style->separator, "\"\r\n"))
        return stg_query_report(query, STG_EXIT_USAGE,
                                "a CSV separator can't be empty, or hold a quote or a line end");
    return read_width(query, STG_FLAG_TOTAL_WIDTH, &style->width) &&
           read_width(query, STG_FLAG_COLUMN_WIDTH, &style->column_width);
}

/* Checks the words of the actions that have files of their own. */
static bool check_files(stg_query_t *query)
{
    const stg_request_t *const request = &query->request;
    const stg_flag_t action = request->action;
    if (action < STG_FLAG_CHANGES)
        return true;
    if (getauxval(AT_SECURE))
        return stg_query_report(query, STG_EXIT_USAGE,
                                "a setuid program reads no file that its user names");
    if (action != STG_FLAG_COMPARE_SCHEMA &&
        !stg_reads_layer(settings_defaults(query->registry)->table, SETTINGS_LAYER_FILE))
        return stg_query_report(query, STG_EXIT_USAGE, "this program reads no config files");
    return action != STG_FLAG_DIFF || (!request->given[STG_FLAG_CONFIG] && !request->rest_count) ||
           stg_query_report(query, STG_EXIT_USAGE,
                            "--diff loads each file by itself, with no --config and no options");
}

static bool answer_about_settings(stg_query_t *query, const settings_registry_t *original)
{
    const stg_request_t *const request = &query->request;
    const stg_flag_t action = request->action;
    const bool has_subject =
        action == STG_FLAG_GET || action == STG_FLAG_EXPLAIN || action == STG_FLAG_LIST_INSTANCES;
    const bool skips_filters = has_subject || action == STG_FLAG_CHECK ||
                               action == STG_FLAG_LIST_FILES || action > STG_FLAG_DIFF;
    const bool expands = request->given[STG_FLAG_EXPAND_KEYS] || action == STG_FLAG_GENERATE;
    /* "--check run.ini" must not pass without having read the file. */
    if (action == STG_FLAG_EDIT && request->last[STG_FLAG_PATTERN])
        return stg_query_report(
            query, STG_EXIT_USAGE,
            "a stray word; write --set NAME=VALUE, as one word for each setting");
    if (skips_filters && request->last[STG_FLAG_PATTERN])
        return stg_query_report_stray(query);
    if (!open_registry(query, original) || !check_files(query))
        return false;
    stg_writer_set_snapshot(&query->writer, settings_current(query->registry));
    settings_id_t subject = SETTINGS_NO_ID;
    if (!choose_style(query) || !stg_prepare_filters(query) ||
        (has_subject && !stg_check_subject(query)) ||
        (needs_values(request) && !load_settings(query)) ||
        (has_subject && !stg_find_subject(query, &subject)) ||
        (expands && !stg_prepare_placeholders(query)))
        return false;
    return (skips_filters || stg_apply_filters(query)) && stg_answer(query, subject);
}

static bool answer_about_itself(stg_query_t *query)
{
    stg_request_t *const request = &query->request;
    if (request->given[STG_FLAG_HELP]) {
        request->action = STG_FLAG_HELP;
    } else if (request->given[STG_FLAG_VERSION]) {
        if (query->host_version && *query->host_version)
            stg_put(&query->writer, "%s %s\n", query->program, query->host_version);
        else
            stg_put(&query->writer, "%s (libsettings) %s\n", query->program, settings_version());
        return true;
    } else if (request->action != STG_FLAG_MAN && request->action != STG_FLAG_COMPLETION) {
        return stg_query_report(query, STG_EXIT_USAGE, "--self goes with --man or --completion");
    }
    stg_describe_query(query);
    return stg_answer(query, SETTINGS_NO_ID);
}

static void run(stg_query_t *query, const settings_registry_t *original)
{
    const bool *const given = query->request.given;
    const char *const path = query->request.last[STG_FLAG_OUTPUT];
    if (stg_names_file(path)) {
        query->writer.style.on_terminal = false;
        query->writer.style.width = 0;
    }
    if (given[STG_FLAG_FORMAT] && !given[STG_FLAG_GENERATE]) {
        stg_query_report(query, STG_EXIT_USAGE, "--config-format goes with --generate-config");
        return;
    }
    if ((given[STG_FLAG_SET] || given[STG_FLAG_UNSET]) && !given[STG_FLAG_EDIT]) {
        stg_query_report(query, STG_EXIT_USAGE, "--set and --unset go with --edit");
        return;
    }
    if (given[STG_FLAG_DRY_RUN] && !given[STG_FLAG_EDIT] && !given[STG_FLAG_UPGRADE]) {
        stg_query_report(query, STG_EXIT_USAGE, "--dry-run goes with --edit or --upgrade");
        return;
    }
    const bool has_text = given[STG_FLAG_HELP] || given[STG_FLAG_VERSION] || given[STG_FLAG_SELF]
                              ? answer_about_itself(query)
                              : answer_about_settings(query, original);
    if (has_text && stg_may_write(query, path, true) && stg_deliver(query, path, true) &&
        query->hidden && (query->writer.style.on_terminal || !query->writer.count))
        stg_query_report(query, STG_EXIT_OK, "--advanced shows %zu more", query->hidden);
}

/* Sets the command's name. If argv[0] is not the process's name, it is a subcommand, and the name
 * has two words, as in "demo settings". */
static void set_command_name(stg_query_t *query, const settings_registry_t *registry,
                             const char *name)
{
    query->program = stg_base_name(name);
    if (!registry || strpbrk(name, "/ ") || strcmp(name, program_invocation_short_name) == 0)
        return;
    const stg_table_t *const table = settings_defaults(registry)->table;
    const char *const both = stg_format(
        &query->writer, "%s %s",
        stg_text(table, table->header.program ? table->header.program : table->header.name), name);
    query->program = *both ? both : name;
    query->host_version = stg_text(table, table->header.program_version);
}

int settings_query(const settings_registry_t *registry, int argc, char *const *argv, FILE *out,
                   FILE *err)
{
    if (argc < 1 || !argv || !argv[0] || !out || !err)
        return STG_EXIT_USAGE;
    stg_query_t query = {.out = out, .err = err};
    stg_writer_open(&query.writer, out);
    set_command_name(&query, registry, argv[0]);
    sigset_t before;
    stg_block_write_signals(&before);
    if (stg_parse_flags(&query, argc, argv))
        run(&query, registry);
    stg_unblock_write_signals(&before);

    stg_free_filters(&query);
    env_expander_free(query.expander);
    stg_buffer_free(&query.looked_up);
    stg_writer_close(&query.writer);
    settings_free(query.registry);
    return (int)query.status;
}
