#ifndef PC_CHOICE_H
#define PC_CHOICE_H

#include <stdbool.h>

/* Turns use_sampling on in the loaded settings, unless a user set it or chose a mode. */
bool pc_sample_by_default(void);

#endif
