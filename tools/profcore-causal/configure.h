/* The settings of each run, in profcore_settings(). Every failure has been explained. */
#ifndef CAUSAL_CONFIGURE_H
#define CAUSAL_CONFIGURE_H

#include "options.h"

/* Loads the settings, adds what all runs share, and checks every run. Returns LAUNCHER_GO_ON or
 * the status to exit with. */
int configure_series(launcher_t *launcher);
/* Runs count from 0, and must come in order. */
bool configure_run(const request_t *request, size_t run);
/* For -g. */
bool write_configs(const request_t *request);

/* For -l: the options that give an inner copy the present settings, even on another machine. They
 * end with NULL, and are one block to release with free. NULL on failure. */
char **inner_options(const launcher_t *launcher);

#endif
