#include "scope.h"

#include "profcore_settings.h"
#include "registry/patterns.h"
#include "session/log.h"
#include "session/output.h"
#include "session/session.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

typedef struct filter {
    profcore_patterns_t *wanted;
    profcore_patterns_t *excluded;
} filter_t;

struct causal_scope {
    filter_t binaries;
    filter_t sources;
    filter_t functions;
    bool by_line;
    bool hide_internals;
};

static bool is_complete(filter_t filter)
{
    return filter.wanted && filter.excluded;
}

static void free_filter(filter_t filter)
{
    profcore_patterns_free(filter.wanted);
    profcore_patterns_free(filter.excluded);
}

causal_scope_t *causal_scope_new(const char *program)
{
    profcore_problem_t problem = {"out of memory"};
    env_expander_t *expander = env_expander_new(pc_session()->command);
    causal_scope_t *scope = malloc(sizeof *scope);
    if (scope)
        *scope = (causal_scope_t){
            .binaries = {profcore_patterns_new_binary(profcore_get_causal_binary_scope(), program,
                                                      expander, &problem),
                         profcore_patterns_new_binary(profcore_get_causal_binary_exclude(), program,
                                                      expander, &problem)},
            .sources = {profcore_patterns_new_source(profcore_get_causal_source_scope(), &problem),
                        profcore_patterns_new_source(profcore_get_causal_source_exclude(),
                                                     &problem)},
            .functions = {profcore_patterns_new(profcore_get_causal_function_scope(), &problem),
                          profcore_patterns_new(profcore_get_causal_function_exclude(), &problem)},
            .by_line = profcore_get_causal_mode() == PROFCORE_CAUSAL_MODE_LINE,
            .hide_internals = profcore_get_causal_function_exclude_defaults(),
        };
    env_expander_free(expander);
    if (scope && is_complete(scope->binaries) && is_complete(scope->sources) &&
        is_complete(scope->functions))
        return scope;
    pc_error("can't set up the causal scope: %s", problem.text);
    causal_scope_free(scope);
    return NULL;
}

void causal_scope_free(causal_scope_t *scope)
{
    if (!scope)
        return;
    free_filter(scope->binaries);
    free_filter(scope->sources);
    free_filter(scope->functions);
    free(scope);
}

bool causal_scope_by_line(const causal_scope_t *scope)
{
    return scope->by_line;
}

static bool matches(const profcore_patterns_t *patterns, const char *name, const char *synonym)
{
    return (name && profcore_patterns_match(patterns, name)) ||
           (synonym && profcore_patterns_match(patterns, synonym));
}

/* What has no name matches no pattern. */
static bool passes(filter_t filter, const char *name, const char *synonym)
{
    return (profcore_patterns_empty(filter.wanted) || matches(filter.wanted, name, synonym)) &&
           !matches(filter.excluded, name, synonym);
}

bool causal_scope_has_binary(const causal_scope_t *scope, const char *path)
{
    return passes(scope->binaries, path, NULL);
}

static bool has_source(const causal_scope_t *scope, const pc_place_t *place)
{
    char *with_line = place->file ? pc_format("%s:%" PRIu32, place->file, place->line) : NULL;
    bool wanted = passes(scope->sources, place->file, with_line);
    free(with_line);
    return wanted;
}

static bool is_never_picked(const causal_scope_t *scope, const char *function)
{
    if (!scope->by_line && strcmp(function, "main") == 0)
        return true;
    return scope->hide_internals &&
           (function[0] == '_' || (!scope->by_line && strstr(function, "::_M")));
}

causal_verdict_t causal_scope_judge(const causal_scope_t *scope, const pc_place_t *place)
{
    if (!scope->by_line && !place->function)
        return CAUSAL_NO_SYMBOL;
    if (!place->file && (scope->by_line || !profcore_patterns_empty(scope->sources.wanted)))
        return CAUSAL_NO_DEBUG_INFORMATION;
    /* Line 0 is code that the compiler made up. */
    if ((scope->by_line && place->line == 0) || !has_source(scope, place))
        return CAUSAL_OUTSIDE_SOURCES;
    if (!passes(scope->functions, place->function, NULL))
        return CAUSAL_OUTSIDE_FUNCTIONS;
    if (place->function && is_never_picked(scope, place->function))
        return CAUSAL_NEVER_PICKED;
    return CAUSAL_IN_SCOPE;
}

const char *causal_verdict_advice(causal_verdict_t verdict)
{
    switch (verdict) {
    case CAUSAL_OUTSIDE_BINARIES:
        return "none of the code that ran is in the binary scope; widen -B or narrow -BE "
               "(causal_binary_scope, causal_binary_exclude)";
    case CAUSAL_NO_SYMBOL:
        return "the code that ran has no symbols; build it with -g, and don't strip it";
    case CAUSAL_NO_DEBUG_INFORMATION:
        return "the code that ran has no debug information, which line mode and source scopes "
               "need; build it with -g";
    case CAUSAL_OUTSIDE_SOURCES:
        return "none of the code that ran is in the source scope; widen -S or narrow -SE "
               "(causal_source_scope, causal_source_exclude), whose patterns must reach the end "
               "of FILE or FILE:LINE";
    case CAUSAL_OUTSIDE_FUNCTIONS:
        return "none of the code that ran is in the function scope; widen -F or narrow -FE "
               "(causal_function_scope, causal_function_exclude), and build with -g so that "
               "inlined functions are seen";
    case CAUSAL_NEVER_PICKED:
        return "all that ran in scope is main or has an internal name; try -m line, "
               "--no-causal-function-exclude-defaults, or -B to add the libraries that it calls";
    case CAUSAL_UNSEEN:
    case CAUSAL_IN_SCOPE:
        break;
    }
    return "it ended before an experiment did; give it more work, or pass a progress point more "
           "often";
}
