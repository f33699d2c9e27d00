/* The command line of profcore-causal. */
#ifndef CAUSAL_OPTIONS_H
#define CAUSAL_OPTIONS_H

#include "sweep.h"

#include "launcher.h"

/* What the options ask for, beside settings. It is the launcher's `data`. */
typedef struct request {
    sweep_t sweep;
    const char *config_folder; /* for -g, or NULL */
    const char *report_path;   /* for --report, or NULL */
    bool no_defaults;
    bool inner;
} request_t;

extern const launcher_tool_t causal_tool;

#endif
