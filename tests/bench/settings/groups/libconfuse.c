/* libconfuse, with one titled section for each instance. */
#include "contenders/libconfuse.h"
#include "instances.h"

#include <string.h>

static cfg_opt_t members[SAMPLE_MAX_COUNT + 1];
static cfg_opt_t options[] = {
    CFG_INT("instances", 0, CFGF_NONE),
    CFG_SEC("pool", members, CFGF_MULTI | CFGF_TITLE),
    CFG_END(),
};
static cfg_t *config;

static void prepare(void)
{
    for (size_t i = 0; i < sample_count; i++)
        members[i] = option_for(&samples[i]);
}

static bool load(const char *path)
{
    config = cfg_init(options, CFGF_NONE);
    return config && cfg_parse(config, path) == CFG_SUCCESS;
}

static bool holds(const sample_t *sample)
{
    const unsigned count = cfg_size(config, "pool");
    bool right = count > 0 && count == cfg_getint(config, "instances");
    for (unsigned i = 0; right && i < count; i++) {
        cfg_t *const pool = cfg_getnsec(config, "pool", i);
        right = strcmp(cfg_title(pool), instance_name(i).text) == 0 && section_holds(pool, sample);
    }
    return right;
}

const contender_t contender = {.prepare = prepare, .load = load, .holds = holds};
