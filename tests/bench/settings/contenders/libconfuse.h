/* How libconfuse declares and reads a sample. */
#ifndef BENCH_LIBCONFUSE_H
#define BENCH_LIBCONFUSE_H

#include "contender.h"

#include <confuse.h>

static inline cfg_opt_t option_for(const sample_t *sample)
{
    const cfg_bool_t opposite = sample->number == 0 ? cfg_true : cfg_false;
    if (sample->type == SAMPLE_BOOL)
        return (cfg_opt_t)CFG_BOOL(sample->name, opposite, CFGF_NONE);
    if (sample->type == SAMPLE_DOUBLE)
        return (cfg_opt_t)CFG_FLOAT(sample->name, 0, CFGF_NONE);
    if (sample->type < SAMPLE_STRING)
        return (cfg_opt_t)CFG_INT(sample->name, 0, CFGF_NONE);
    return (cfg_opt_t)CFG_STR(sample->name, "", CFGF_NONE);
}

static inline bool section_holds(cfg_t *section, const sample_t *sample)
{
    if (sample->type == SAMPLE_BOOL)
        return (double)cfg_getbool(section, sample->name) == sample->number;
    if (sample->type == SAMPLE_DOUBLE)
        return cfg_getfloat(section, sample->name) == sample->number;
    if (sample->type < SAMPLE_STRING)
        return (double)cfg_getint(section, sample->name) == sample->number;
    return sample_is_spelt(sample, cfg_getstr(section, sample->name));
}

#endif
