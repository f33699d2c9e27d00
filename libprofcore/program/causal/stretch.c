#include "stretch.h"

/* With no room left, sites share an entry: their parts blur, but the total stays right. */
static uint32_t find_site(causal_stretch_t *stretch, uintptr_t address)
{
    uint32_t home = (uint32_t)(address % CAUSAL_SITES);
    for (uint32_t step = 0; step < CAUSAL_SITES / 4; step++) {
        uint32_t index = (home + step) % CAUSAL_SITES;
        causal_site_t *site = &stretch->sites[index];
        if (site->address == 0)
            site->address = address;
        if (site->address == address)
            return index;
    }
    return home;
}

static int64_t selected_time(const causal_stretch_t *stretch)
{
    const causal_site_t *site = &stretch->sites[stretch->site];
    double part = 0;
    if (stretch->samples > 0)
        part = (double)stretch->hits / stretch->samples;
    else if (site->samples > 0)
        part = (double)(site->hits / site->samples);
    return (int64_t)(part * (double)stretch->length);
}

static int64_t report(causal_stretch_t *stretch)
{
    int64_t fresh = selected_time(stretch) - stretch->reported;
    if (fresh <= 0)
        return 0;
    stretch->reported += fresh;
    return fresh;
}

/* A sampled stretch speaks for those like it that were missed, so it counts by its chance of
 * having been missed. */
static void teach_site(causal_stretch_t *stretch)
{
    if (stretch->samples == 0 || stretch->length >= stretch->period)
        return;
    causal_site_t *site = &stretch->sites[stretch->site];
    float missed = 1 - (float)stretch->length / (float)stretch->period;
    site->samples += missed;
    site->hits += missed * (float)stretch->hits / (float)stretch->samples;
}

int64_t causal_stretch_sample(causal_stretch_t *stretch, int64_t busy, int64_t period, bool hit)
{
    stretch->length += busy;
    stretch->period = period;
    stretch->samples++;
    stretch->hits += hit;
    return report(stretch);
}

int64_t causal_stretch_end(causal_stretch_t *stretch, int64_t busy, uintptr_t next_site)
{
    stretch->length += busy;
    int64_t fresh = report(stretch);
    stretch->reported -= selected_time(stretch);
    teach_site(stretch);
    stretch->length = 0;
    stretch->samples = 0;
    stretch->hits = 0;
    stretch->site = find_site(stretch, next_site);
    return fresh;
}
