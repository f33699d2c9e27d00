/* The timers that the settings ask for. */
#ifndef PC_TIMERS_H
#define PC_TIMERS_H

#include "program/signals/sampler.h"
#include "session/journal.h"

#include <libsettings/settings.h>

enum { PC_MOST_TIMERS = 3 };

typedef struct pc_timer {
    const char *name;   /* in the names of files */
    const char *counts; /* for people */
    pc_measure_t measure;
    pc_sampler_plan_t plan;
    settings_ranges_t threads;
    uint64_t delay; /* from the start of the run */
    bool in_timeline;
    uint32_t cell;
} pc_timer_t;

/* Fills in, and prepares the samplers of, those that this machine offers. Returns how many. */
size_t pc_timers_prepare(pc_timer_t timers[PC_MOST_TIMERS], pc_sample_fn *on_sample);

/* Gives the timer a cell in the journal. */
bool pc_timer_add_to_journal(pc_timer_t *timer);

#endif
