#include "options.h"

#include <stdlib.h>
#include <string.h>

enum { EXIT_USAGE = 2 };

/* settings-gen can't generate its own code, so it compiles this schema when it starts. */
static const char SCHEMA[] =
    "[schema]\n"
    "name = gen\n"
    "program = settings-gen\n"
    "version = " PROJECT_VERSION "\n"
    "usage = [OPTION...] SCHEMA\n"
    "sources = argv\n"
    "description = Turn a settings schema into C.\n"

    "[setting schema]\n"
    "type = path\n"
    "positional = true\n"
    "help = The schema. It gives NAME_settings.h and NAME_settings.c, where NAME is its name: a\n"
    "help = constant table of its settings, and a typed getter for each.\n"

    "[setting output]\n"
    "type = path\n"
    "short = o\n"
    "value_name = DIR\n"
    "default = .\n"
    "help = Write into this folder, which is made if it is missing.\n"

    "[setting export]\n"
    "type = bool\n"
    "help = Make the getters functions that a shared library exports, whose callers then don't\n"
    "help = depend on the layout of the values.\n"

    "[setting man]\n"
    "type = bool\n"
    "help = Write this command's man page, and no code.\n"

    "[setting completion]\n"
    "type = string\n"
    "value_name = bash|zsh|fish\n"
    "help = Write this command's completion script, and no code.\n";

static void print_problem(const settings_diagnostic_t *diagnostic, void *data)
{
    (void)data;
    settings_diagnostic_t ours = *diagnostic;
    ours.place = "settings-gen";
    settings_print_diagnostic(&ours, stderr);
}

static settings_registry_t *declare_options(void)
{
    settings_schema_t *const schema = settings_schema_new();
    settings_schema_on_diagnostic(schema, print_problem, NULL);
    settings_schema_read_buffer(schema, "options", SCHEMA, strlen(SCHEMA));
    settings_registry_t *const options = settings_new(schema);
    settings_schema_free(schema);
    return options;
}

static int describe(const settings_registry_t *options, settings_format_t format)
{
    if (settings_write(settings_defaults(options), format, stdout) == SETTINGS_OK)
        return EXIT_SUCCESS;
    perror("settings-gen: error: can't write");
    return EXIT_FAILURE;
}

static int report_misuse(const char *how)
{
    if (how)
        fprintf(stderr, "settings-gen: error: %s\n", how);
    fputs("usage: settings-gen SCHEMA [-o DIR] [--export]; see --help\n", stderr);
    return EXIT_USAGE;
}

static int write_completion(const settings_registry_t *options, const char *shell)
{
    if (strcmp(shell, "bash") == 0)
        return describe(options, SETTINGS_FORMAT_BASH);
    if (strcmp(shell, "zsh") == 0)
        return describe(options, SETTINGS_FORMAT_ZSH);
    return strcmp(shell, "fish") == 0 ? describe(options, SETTINGS_FORMAT_FISH)
                                      : report_misuse("--completion takes bash, zsh or fish");
}

static settings_value_t value_of(const settings_registry_t *options, const char *name)
{
    settings_value_t value = {0};
    settings_value_of(settings_current(options), settings_find(options, name), &value);
    return value;
}

int read_options(int argc, char **argv, job_t *job)
{
    settings_registry_t *const options = job->options = declare_options();
    const settings_status_t status = settings_load(options, &argc, argv);
    if (status == SETTINGS_ERROR_INVALID)
        return report_misuse(NULL);
    if (status != SETTINGS_OK)
        return status == SETTINGS_ANSWERED ? EXIT_SUCCESS : EXIT_FAILURE;
    if (settings_is_set(settings_current(options), settings_find(options, "completion")))
        return write_completion(options, value_of(options, "completion").as_string);
    if (value_of(options, "man").as_bool)
        return describe(options, SETTINGS_FORMAT_MAN);
    job->schema = value_of(options, "schema").as_string;
    job->folder = value_of(options, "output").as_string;
    job->exported = value_of(options, "export").as_bool;
    if (!*job->schema || !*job->folder)
        return report_misuse(*job->folder ? "name one schema file" : "-o needs a folder");
    return GO_ON;
}
