/* Finds what a mistyped word was meant to be. */
#ifndef STG_SUGGEST_H
#define STG_SUGGEST_H

#include <stddef.h>

typedef struct stg_suggestion {
    const char *word;
    size_t length;
    size_t distance;  /* a candidate must be nearer than this */
    const char *best; /* NULL while nothing is near enough */
} stg_suggestion_t;

stg_suggestion_t stg_suggestion_for(const char *word, size_t length);
/* Makes the candidate the best one if it is the nearest so far. Case is ignored, and '-', '_' and
 * '.' are alike. */
void stg_suggestion_offer(stg_suggestion_t *suggestion, const char *candidate);

#endif
