#include "results/merge/spread.h"

#include "base/array.h"

#include <sys/param.h>

bool pc_spreads_add(pc_spreads_t *spreads, uint32_t thing, uint64_t samples)
{
    for (; spreads->count <= thing; spreads->count++) {
        if (!PC_MAKE_ROOM(spreads->items, spreads->count))
            return false;
    }
    if (spreads->items[thing].present == 0 && samples > 0) {
        if (!PC_MAKE_ROOM(spreads->touched, spreads->touched_count))
            return false;
        spreads->touched[spreads->touched_count++] = thing;
    }
    spreads->items[thing].present += samples;
    return true;
}

void pc_spreads_end_rank(pc_spreads_t *spreads, long rank, double scale)
{
    while (spreads->touched_count > 0) {
        pc_spread_t *spread = &spreads->items[spreads->touched[--spreads->touched_count]];
        const uint64_t samples = spread->present;
        spread->present = 0;
        spread->sum += samples;
        spread->least = spread->rank_count++ == 0 ? samples : MIN(spread->least, samples);
        spread->next_most = MAX(spread->next_most, MIN(spread->most, samples));
        if (samples > spread->most) {
            spread->most = samples;
            spread->rank_of_most = rank;
            spread->scale_of_most = scale;
        }
    }
}

pc_spread_t pc_spreads_get(const pc_spreads_t *spreads, uint32_t thing, size_t rank_count)
{
    pc_spread_t spread = thing < spreads->count ? spreads->items[thing] : (pc_spread_t){0};
    if (spread.rank_count < rank_count)
        spread.least = 0;
    return spread;
}

void pc_spreads_free(pc_spreads_t *spreads)
{
    free(spreads->items);
    free(spreads->touched);
}
