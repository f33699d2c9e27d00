#ifndef PC_SAMPLING_H
#define PC_SAMPLING_H

#include "program/threads/backend.h"

/* Samples the call stacks of the program's threads into the journal. */
extern const pc_backend_t pc_sampling_backend;
/* Gives the process a journal, for the metrics that the monitor polls. */
extern const pc_backend_t pc_process_backend;

#endif
