/* Which code may be experimented on, according to the settings. */
#ifndef PROFCORE_CAUSAL_SCOPE_H
#define PROFCORE_CAUSAL_SCOPE_H

#include "symbols/symbols.h"

typedef struct causal_scope causal_scope_t;

/* Why code is out of scope, in the order of the tests: a later verdict is a nearer miss. */
typedef enum causal_verdict {
    CAUSAL_UNSEEN,
    CAUSAL_OUTSIDE_BINARIES,
    CAUSAL_NO_SYMBOL,
    CAUSAL_NO_DEBUG_INFORMATION,
    CAUSAL_OUTSIDE_SOURCES,
    CAUSAL_OUTSIDE_FUNCTIONS,
    CAUSAL_NEVER_PICKED,
    CAUSAL_IN_SCOPE
} causal_verdict_t;

/* `program` is the real path that %MAIN% stands for. NULL, with a message, on failure. */
causal_scope_t *causal_scope_new(const char *program);
void causal_scope_free(causal_scope_t *scope);

bool causal_scope_by_line(const causal_scope_t *scope);
bool causal_scope_has_binary(const causal_scope_t *scope, const char *path);
/* For a place in a binary that the scope has. */
causal_verdict_t causal_scope_judge(const causal_scope_t *scope, const pc_place_t *place);

/* What went wrong and what to do, if no sample got a better verdict than this. */
const char *causal_verdict_advice(causal_verdict_t verdict);

#endif
