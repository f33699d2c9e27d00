#include "selection.h"

#include "base/array.h"

#include <stdatomic.h>

/* Rising addresses: each range's start, then its end. */
typedef struct edges {
    _Atomic size_t count;
    _Atomic uintptr_t at[2 * CAUSAL_SELECTION_LIMIT];
} edges_t;

/* One is read while the other is written. A reader that stalls through two changes misjudges one
 * sample at worst. */
static edges_t copies[2];
static atomic_uint current;

static int compare_starts(const void *left, const void *right)
{
    const causal_range_t *a = left, *b = right;
    return PC_COMPARE(a->start, b->start);
}

void causal_selection_set(causal_range_t *ranges, size_t count)
{
    pc_sort(ranges, count, sizeof *ranges, compare_starts);
    edges_t *edges = &copies[!current];
    size_t used = 0;
    for (size_t i = 0; i < count; i++) {
        if (used > 0 && ranges[i].start <= edges->at[used - 1]) {
            if (ranges[i].end > edges->at[used - 1])
                edges->at[used - 1] = ranges[i].end;
        } else if (used / 2 < CAUSAL_SELECTION_LIMIT) {
            edges->at[used++] = ranges[i].start;
            edges->at[used++] = ranges[i].end;
        }
    }
    edges->count = used;
    current = !current;
}

static bool holds(const edges_t *edges, uintptr_t address)
{
    size_t passed = 0;
    for (size_t limit = edges->count; passed < limit;) {
        size_t middle = passed + (limit - passed) / 2;
        if (edges->at[middle] <= address)
            passed = middle + 1;
        else
            limit = middle;
    }
    return passed % 2 == 1;
}

bool causal_selection_holds_any(const uintptr_t *addresses, size_t count)
{
    const edges_t *edges = &copies[current];
    for (size_t i = 0; i < count; i++)
        if (holds(edges, addresses[i]))
            return true;
    return false;
}
