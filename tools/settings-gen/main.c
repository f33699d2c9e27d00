/* settings-gen SCHEMA -o DIR: writes NAME_settings.h and NAME_settings.c. */
#include "generate.h"

#include "common/text.h"
#include "support/limits.h"
#include "writers/output.h"

#include <errno.h>
#include <getopt.h>
#include <stdlib.h>
#include <string.h>

enum { EXIT_USAGE = 2, GO_ON = -1 };

typedef struct job {
    const char *schema;
    const char *folder;
    bool exported;
} job_t;

static int describe(settings_format_t format)
{
    static const settings_pair_t options[] = {
        {"-o --output DIR", "Write into this folder, which is made if it is missing. The default "
                            "is the current one."},
        {"--export", "Make the getters functions that a shared library exports, whose callers "
                     "then don't depend on the layout of the values."},
        {"--man", "Write this command's man page."},
        {"--completion bash|zsh|fish", "Write this command's completion script."},
        {"-h --help", "Show this help and exit."},
        {"--version", "Show the version and exit."},
    };
    static const settings_command_t command = {
        .size = sizeof command,
        .name = "settings-gen",
        .version = PROJECT_VERSION,
        .usage = "[OPTION...] SCHEMA",
        .summary = "turn a settings schema into C",
        .description = "Writes NAME_settings.h and NAME_settings.c, where NAME is the schema's "
                       "name: a constant table of its settings, and a typed getter for each.",
        .options = options,
        .option_count = sizeof options / sizeof *options,
    };
    if (settings_write_command(NULL, format, &command, stdout) == SETTINGS_OK)
        return EXIT_SUCCESS;
    perror("settings-gen: error: can't write");
    return EXIT_FAILURE;
}

static int report_misuse(const char *how)
{
    if (how)
        fprintf(stderr, "settings-gen: %s\n", how);
    fputs("usage: settings-gen SCHEMA [-o DIR] [--export]; see --help\n", stderr);
    return EXIT_USAGE;
}

static int write_completion(const char *shell)
{
    if (strcmp(shell, "bash") == 0)
        return describe(SETTINGS_FORMAT_BASH);
    if (strcmp(shell, "zsh") == 0)
        return describe(SETTINGS_FORMAT_ZSH);
    return strcmp(shell, "fish") == 0 ? describe(SETTINGS_FORMAT_FISH)
                                      : report_misuse("--completion takes bash, zsh or fish");
}

/* Returns GO_ON, or the exit status. */
static int read_arguments(int argc, char **argv, job_t *job)
{
    static const struct option options[] = {
        {"output", required_argument, NULL, 'o'},
        {"export", no_argument, NULL, 'e'},
        {"help", no_argument, NULL, 'h'},
        {"version", no_argument, NULL, 'V'},
        {"man", no_argument, NULL, 'm'},
        {"completion", required_argument, NULL, 'c'},
        {0},
    };
    for (int option, found = -1; (option = getopt_long(argc, argv, "o:h", options, &found)) != -1;
         found = -1) {
        /* A script that relied on an abbreviation would break when an option is added. */
        const char *const word = argv[optind - 1 - (optarg == argv[optind - 1])];
        if (found >= 0 && !stg_starts_with(word + strlen("--"), options[found].name))
            return report_misuse("options can't be abbreviated");
        switch (option) {
        case 'o':
            job->folder = optarg;
            break;
        case 'e':
            job->exported = true;
            break;
        case 'h':
            return describe(SETTINGS_FORMAT_HELP);
        case 'm':
            return describe(SETTINGS_FORMAT_MAN);
        case 'c':
            return write_completion(optarg);
        case 'V':
            return puts("settings-gen " PROJECT_VERSION) < 0 || fflush(stdout);
        default:
            return report_misuse(NULL);
        }
    }
    if (argc - optind != 1 || !*job->folder)
        return report_misuse(*job->folder ? "name one schema file" : "-o needs a folder");
    job->schema = argv[optind];
    return GO_ON;
}

static bool save(const job_t *job, generator_t generator, char extension,
                 void (*write)(const generator_t *))
{
    stg_buffer_t code = {0};
    stg_buffer_t path = {0};
    generator.out = &code;
    write(&generator);
    stg_buffer_printf(&path, "%s/%s_settings.%c", job->folder, generator.name, extension);
    int error = code.failed || path.failed ? ENOMEM : stg_make_folders(path.data);
    if (!error)
        error = stg_save(path.data, &code, true);
    if (error)
        fprintf(stderr, "settings-gen: error: can't write %s: %s\n", stg_buffer_text(&path),
                strerror(error));
    stg_buffer_free(&code);
    stg_buffer_free(&path);
    return !error;
}

static bool generate(const job_t *job, const stg_table_t *table)
{
    const char *const name = stg_text(table, table->header.name);
    char upper_name[STG_MAX_NAME + 1] = {0};
    for (size_t i = 0; name[i]; i++)
        upper_name[i] = stg_upper(name[i]);
    const generator_t generator = {
        .table = table, .name = name, .upper_name = upper_name, .exported = job->exported};
    return save(job, generator, 'h', write_header) && save(job, generator, 'c', write_source);
}

int main(int argc, char **argv)
{
    job_t job = {.folder = "."};
    const int status = read_arguments(argc, argv, &job);
    if (status != GO_ON)
        return status;
    settings_schema_t *const schema = settings_schema_new();
    if (!schema) {
        perror("settings-gen");
        return EXIT_FAILURE;
    }
    settings_schema_read_file(schema, job.schema);
    stg_table_t *const table = stg_compile(schema);
    const bool done = table && generate(&job, table);
    stg_table_free(table);
    settings_schema_free(schema);
    return done ? EXIT_SUCCESS : EXIT_FAILURE;
}
