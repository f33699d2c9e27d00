/* settings-avail: the query command of libsettings, over the profiler's registry. This file adds
 * the flags of rocprof-sys-avail that mean nothing to other programs. */
#include "profcore_settings.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

enum { GO_ON = -1, EXIT_USAGE = 2 };

#define NO_COMPONENTS "timemory's components are not measured here"
#define NO_COUNTERS "hardware counters are not read here"
#define NO_LOG "there is no log; --check shows every note of a load, and --explain a value's origin"

enum { LIST_DOMAINS, MONOCHROME, PRINT_SETTINGS };

/* A flag that has a text is refused for that reason. */
static const settings_pair_t flags[] = {
    [LIST_DOMAINS] = {.key = "--list-domains"},
    [MONOCHROME] = {.key = "--monochrome"},
    [PRINT_SETTINGS] = {.key = "--print-settings"},
    /* These switches are the query command's, and a refused letter may be joined to them. */
    {.key = "-A -M -S -a -b -d -h -i -p -v"},
    {"-C --components --print-components", NO_COMPONENTS},
    {"-s --string", "it shows the names of components, and " NO_COMPONENTS},
    {"-f --filename", "it shows the files of components, and " NO_COMPONENTS},
    {"-H --hw-counters --print-hw-counters", NO_COUNTERS},
    {"--list-operations", "only ROCm knows its operations, and it is not used here"},
    {"--debug --verbose", NO_LOG},
};

static int fail(int status, const char *subject, const char *problem, const char *cause)
{
    char text[256];
    snprintf(text, sizeof text, "%s %s: %s", subject, problem, cause);
    settings_print_diagnostic(&(settings_diagnostic_t){.severity = SETTINGS_SEVERITY_ERROR,
                                                       .place = "settings-avail",
                                                       .text = text},
                              stderr);
    return status;
}

static int list_domains(void)
{
    const settings_id_t id = settings_find(profcore_settings(), "rocm_domains");
    const char *domain = NULL;
    for (size_t i = 0; (domain = settings_choice(profcore_settings(), id, i)); i++)
        puts(domain);
    return fflush(stdout) == 0 && !ferror(stdout)
               ? EXIT_SUCCESS
               : fail(EXIT_FAILURE, "can't write", "the output", strerror(errno));
}

/* Returns GO_ON, or the exit status. */
static int use_flag(const settings_argument_t *flag, int argc, char **argv)
{
    /* This flag asks for the default answer, so it can stand in for one that is dealt with here. */
    static char settings_flag[] = "--settings";
    if (flags[flag->option].text)
        return fail(EXIT_USAGE, flag->name, "is not supported", flags[flag->option].text);
    if (flag->error)
        return GO_ON;
    if (flag->option == LIST_DOMAINS)
        return argc == 2 ? list_domains()
                         : fail(EXIT_USAGE, flag->name, "goes with no other word", "give it alone");
    if (flag->option == MONOCHROME && setenv("NO_COLOR", "1", 1) != 0)
        return fail(EXIT_FAILURE, flag->name, "failed", strerror(errno));
    if (flag->option == MONOCHROME || flag->option == PRINT_SETTINGS)
        argv[flag->start] = settings_flag;
    return GO_ON;
}

int main(int argc, char **argv)
{
    const settings_command_t command = {
        .size = sizeof command, .options = flags, .option_count = sizeof flags / sizeof *flags};
    settings_scanner_t *const scanner = settings_scanner_new(NULL, &command, argc, argv);
    const settings_argument_t *argument = NULL;
    int status = GO_ON;
    /* What is unknown here is left for the query command to judge. */
    while (status == GO_ON) {
        if (!scanner || settings_scanner_next(scanner, &argument) == SETTINGS_ERROR_MEMORY)
            status = fail(EXIT_FAILURE, "can't read", "the options", strerror(ENOMEM));
        else if (argument->kind == SETTINGS_ARGUMENT_OPTION)
            status = use_flag(argument, argc, argv);
        else if (argument->kind == SETTINGS_ARGUMENT_END ||
                 argument->kind == SETTINGS_ARGUMENT_END_OF_OPTIONS)
            status = settings_query(profcore_settings(), argc, argv, stdout, stderr);
    }
    settings_scanner_free(scanner);
    return status;
}
