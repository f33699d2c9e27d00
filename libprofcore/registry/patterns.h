/* Users' regular expressions: ECMAScript syntax, case-sensitive and unanchored, read by PCRE2. */
#ifndef PROFCORE_REGISTRY_PATTERNS_H
#define PROFCORE_REGISTRY_PATTERNS_H

#include "problem.h"

#include <libenv/env.h>

/* A set of alternatives. It never changes, so any thread may match against it. */
typedef struct profcore_patterns profcore_patterns_t;

/* Each of these leaves out empty texts, and gives NULL for a bad pattern or without memory. An
 * item of a list may hold several patterns, split at tabs, semicolons and quotes. */
profcore_patterns_t *profcore_patterns_new(settings_list_t texts, profcore_problem_t *problem);
profcore_patterns_t *profcore_patterns_new_one(const char *text, profcore_problem_t *problem);
/* For `file` and `file:line`: a $ is added to each pattern. */
profcore_patterns_t *profcore_patterns_new_source(settings_list_t texts,
                                                  profcore_problem_t *problem);
/* For the paths of loaded files. Placeholders are expanded, and %MAIN%, or MAIN with no letter
 * beside it, stands for `program` (a real path) or its base name. As a whole pattern it matches
 * no other file. `expander` may be NULL, as for env_expand. */
profcore_patterns_t *profcore_patterns_new_binary(settings_list_t texts, const char *program,
                                                  const env_expander_t *expander,
                                                  profcore_problem_t *problem);
void profcore_patterns_free(profcore_patterns_t *patterns);

bool profcore_patterns_empty(const profcore_patterns_t *patterns);
/* Whether any pattern is found in `subject`: never, for an empty set. It allocates, so it is not
 * for signal handlers. A search that backtracks without end is given up, and finds nothing. */
bool profcore_patterns_match(const profcore_patterns_t *patterns, const char *subject);

#endif
