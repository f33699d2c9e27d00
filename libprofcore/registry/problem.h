/*
 * Why a grammar refused a text.
 *
 * Every grammar here has two callers. A `check` function passes the reason on as a load error.
 * A backend parses a value that has passed that check, so only memory can fail it.
 */
#ifndef PROFCORE_REGISTRY_PROBLEM_H
#define PROFCORE_REGISTRY_PROBLEM_H

#include <libsettings/settings.h>

typedef struct profcore_problem {
    char text[256];
} profcore_problem_t;

/* Writes the reason, unless `problem` is NULL. Returns false, for the parser to return. */
bool profcore_problem(profcore_problem_t *problem, const char *format, ...) SETTINGS_PRINTF(2, 3);

#endif
