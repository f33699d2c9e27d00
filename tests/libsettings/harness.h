/* What the engine's suites share: the registry of sample.ini, and ways to say what it should do. */
#ifndef TESTS_HARNESS_H
#define TESTS_HARNESS_H

#include "support/suite.h"

#include "sample_settings.h"

#include <stdlib.h>

#define assert_ok(call) ck_assert_msg((call) == SETTINGS_OK, "%s failed: %.2000s", #call, said)

/* The registry under test, which is freed after each test. At first it is sample.ini's. */
extern settings_registry_t *registry;
/* Its diagnostics since the last expect_said, as "PLACE: SEVERITY: TEXT" lines. */
extern char said[];
/* What sample.ini's computed function gives. */
extern const char *host_cores;

/* Each suite calls this first. */
void use_sample(TCase *tests);
/* The sink that fills `said`. It allocates nothing. */
void note_diagnostic(const settings_diagnostic_t *diagnostic, void *data);
/* Replaces the registry. The text follows "[schema]" and the name t; nothing needs help. */
void use_schema(const char *text);
/* The whole schema that use_schema compiles for that text. Release it with free. */
char *schema_text(const char *text);

/* Loads with these options, split at spaces. The words that are left go to `words_left`. */
settings_status_t load_words(const char *words);
extern char words_left[];
/* Loads the text as the buffer "text". */
settings_status_t load_text(const char *text);
/* The head, `count` copies of the unit, and the tail. Release it with free. */
char *repeated(const char *head, const char *unit, size_t count, const char *tail);

/* Each line of `patterns` matches one diagnostic, in order, with * and ? as in a shell. */
void expect_said(const char *patterns);
void expect_value(const char *name, const char *text);
/* From the winner down: "env SAMPLE_JOBS > file a.ini:2 > default". */
void expect_origins(const char *name, const char *origins);

/* The files that were looked for, as "STATE NAME" lines with * and ? as in a shell. A folder's name
 * ends in a slash. What is missing is left out unless `with_missing` is set. */
void expect_files(bool with_missing, const char *patterns);

/* The names of the group's instances in their order, with a | between them. */
void expect_instances(const char *group, const char *names);

/* One load of the registry. It fails, and changes nothing, if and only if `says` has an error. */
typedef struct scenario {
    const char *title;
    const char *schema; /* for use_schema, or NULL to keep the suite's registry */
    const char *file;   /* a.ini, which is given to --config */
    settings_pair_t files[4];
    settings_pair_t env[4];
    const char *argv;
    settings_pair_t values[8];
    settings_pair_t origins[3];
    settings_pair_t instances[2];
    const char *says;
    const char *left; /* of argv, if it matters */
} scenario_t;

void add_scenarios(TCase *tests, const scenario_t *scenarios, int count);

#endif
