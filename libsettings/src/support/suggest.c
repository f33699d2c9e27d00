#include "support/suggest.h"

#include "common/text.h"

#include <string.h>

enum { LONGEST_WORD = 127, MOST_EDITS = 3 };

stg_suggestion_t stg_suggestion_for(const char *word, size_t length)
{
    const size_t edits = length < 2 ? 0 : length < 6 ? 1 : length < 14 ? 2 : MOST_EDITS;
    return (stg_suggestion_t){
        .word = word, .length = length, .distance = length > LONGEST_WORD ? 0 : edits + 1};
}

/* Whether `edits` insertions, deletions, changes or swaps of neighbours turn one into the other.
 * With so few allowed, trying each at the first difference beats filling a matrix. */
static bool is_within(const char *a, size_t a_length, const char *b, size_t b_length, size_t edits)
{
    if (a_length > b_length + edits || b_length > a_length + edits)
        return false;
    while (a_length && b_length && stg_fold(*a) == stg_fold(*b))
        a++, a_length--, b++, b_length--;
    while (a_length && b_length && stg_fold(a[a_length - 1]) == stg_fold(b[b_length - 1]))
        a_length--, b_length--;
    if (a_length <= edits && b_length <= edits)
        return true;
    if (!edits)
        return false;
    const bool swapped = a_length > 1 && b_length > 1 && stg_fold(a[0]) == stg_fold(b[1]) &&
                         stg_fold(a[1]) == stg_fold(b[0]);
    return is_within(a + 1, a_length - 1, b + 1, b_length - 1, edits - 1) ||
           is_within(a + 1, a_length - 1, b, b_length, edits - 1) ||
           is_within(a, a_length, b + 1, b_length - 1, edits - 1) ||
           (swapped && is_within(a + 2, a_length - 2, b + 2, b_length - 2, edits - 1));
}

void stg_suggestion_offer(stg_suggestion_t *suggestion, const char *candidate)
{
    const size_t length = strlen(candidate);
    while (suggestion->distance && is_within(suggestion->word, suggestion->length, candidate,
                                             length, suggestion->distance - 1)) {
        suggestion->distance--;
        suggestion->best = candidate;
    }
}
