/* Turns the journals of the session into the files that a user reads. */
#ifndef PC_RESULTS_H
#define PC_RESULTS_H

#include <stdbool.h>
#include <stdint.h>
#include <sys/types.h>

enum { PC_STATUS_UNKNOWN = -1 };

/* How the run's first process ended. */
typedef struct pc_outcome {
    pid_t pid;         /* 0 if unknown */
    int status;        /* its exit status, or PC_STATUS_UNKNOWN */
    int signal;        /* what killed it, or 0 */
    uint64_t cpu_time; /* of it and the children that it waited for; 0 if unknown */
} pc_outcome_t;

/* Writes one set of results for each name that the processes chose, and says where. It removes the
 * journals, but for those of a set that could not be written. Returns false then, and if samples
 * were lost. */
bool pc_results_write(const pc_outcome_t *outcome);

/* During a run: removes an ended process's journal, and returns true, if it would get no results.
 */
bool pc_results_prune(const char *folder);

/* Removes the journals unread, if this process owns the session. */
void pc_results_discard(void);

#endif
