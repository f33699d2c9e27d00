/* The profiler samples unless told otherwise, though the schema has sampling off by default. */
#ifndef PC_DEFAULT_SAMPLING_H
#define PC_DEFAULT_SAMPLING_H

#include <stdbool.h>

/* Turns use_sampling on in the loaded settings, unless a user set it or chose a mode. */
bool pc_sample_by_default(void);

#endif
