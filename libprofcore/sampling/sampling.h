#ifndef PC_SAMPLING_H
#define PC_SAMPLING_H

#include "runtime/backend.h"

/* Samples the call stacks of the program's threads into the journal. */
extern const pc_backend_t pc_sampling_backend;

#endif
