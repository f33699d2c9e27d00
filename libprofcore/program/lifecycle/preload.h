/* What a preloaded library defines for preload.c, which starts it. */
#ifndef PC_PRELOAD_H
#define PC_PRELOAD_H

#include "program/lifecycle/lifecycle.h"

extern const pc_backend_t *const pc_preloaded_backends[];

#endif
