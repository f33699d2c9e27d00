/* settings-avail: the query command of libsettings, over the profiler's registry. This file adds
 * the flags of rocprof-sys-avail that mean nothing to other programs. */
#include "profcore_settings.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

enum { EXIT_USAGE = 2 };

typedef struct refusal {
    const char *name;
    char letter;
    const char *reason;
} refusal_t;

#define NO_COMPONENTS "timemory's components are not measured here"
#define NO_COUNTERS "hardware counters are not read here"
#define NO_LOG "there is no log; --check shows every note of a load, and --explain a value's origin"

static const refusal_t refusals[] = {
    {.name = "--components", .letter = 'C', .reason = NO_COMPONENTS},
    {.name = "--print-components", .reason = NO_COMPONENTS},
    {.name = "--string",
     .letter = 's',
     .reason = "it shows the names of components, and " NO_COMPONENTS},
    {.name = "--filename",
     .letter = 'f',
     .reason = "it shows the files of components, and " NO_COMPONENTS},
    {.name = "--hw-counters", .letter = 'H', .reason = NO_COUNTERS},
    {.name = "--print-hw-counters", .reason = NO_COUNTERS},
    {.name = "--list-operations",
     .reason = "only ROCm knows its operations, and it is not used here"},
    {.name = "--debug", .reason = NO_LOG},
    {.name = "--verbose", .reason = NO_LOG},
    {0},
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

/* Reports the word if it holds a flag that can mean nothing here. */
static bool refuse(const char *word)
{
    /* In joined letters, whatever follows a flag that takes a value is that value. */
    static const char letters_without_value[] = "AMSabdhipv";
    const char letter[] = {'-', word[1 + strspn(word + 1, letters_without_value)], '\0'};
    const size_t length = strcspn(word, "=");
    for (const refusal_t *refusal = refusals; refusal->name; refusal++) {
        const bool is_short = refusal->letter && refusal->letter == letter[1];
        if (is_short || (strncmp(word, refusal->name, length) == 0 && !refusal->name[length])) {
            fail(EXIT_USAGE, is_short ? letter : refusal->name, "is not supported",
                 refusal->reason);
            return true;
        }
    }
    return false;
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

int main(int argc, char **argv)
{
    /* This flag asks for the default answer, so it can stand in for one that is dealt with here. */
    static char settings_flag[] = "--settings";
    for (int i = 1; i < argc && strcmp(argv[i], "--") != 0; i++) {
        const char *word = argv[i];
        if (word[0] == '-' && refuse(word))
            return EXIT_USAGE;
        if (strcmp(word, "--list-domains") == 0)
            return argc == 2 ? list_domains()
                             : fail(EXIT_USAGE, word, "goes with no other word", "give it alone");
        const bool is_monochrome = strcmp(word, "--monochrome") == 0;
        if (is_monochrome && setenv("NO_COLOR", "1", 1) != 0)
            return fail(EXIT_FAILURE, word, "failed", strerror(errno));
        if (is_monochrome || strcmp(word, "--print-settings") == 0)
            argv[i] = settings_flag;
    }
    return settings_query(profcore_settings(), argc, argv, stdout, stderr);
}
