/* Loads that are only looked at, and never published. */
#ifndef STG_TRIAL_H
#define STG_TRIAL_H

#include "sources/sources.h"

/* Loads files one at a time, each by itself. */
typedef struct stg_lone_loader {
    stg_load_t defaults; /* has the computed ones, which are so worked out only once */
    stg_pipe_t *pipes;
} stg_lone_loader_t;

/* Returns false without memory. stg_close_lone_loader is due either way. */
bool stg_open_lone_loader(stg_lone_loader_t *loader, const settings_snapshot_t *defaults);
void stg_close_lone_loader(stg_lone_loader_t *loader);

/* Loads the file, or for NULL the input's stand-in, and what it includes. Other layers may have
 * what is required, or what a rule asks for, so neither is an error here. The load's report is
 * finished, and stg_end_trial is due. */
settings_status_t stg_load_alone(stg_lone_loader_t *loader, stg_load_t *load, stg_input_t input,
                                 const char *name);
void stg_end_trial(stg_load_t *load);

#endif
