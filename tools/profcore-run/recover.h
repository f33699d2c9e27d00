/* Results for a run whose launcher could not write them. */
#ifndef RUN_RECOVER_H
#define RUN_RECOVER_H

#include <stdbool.h>
#include <sys/types.h>

/* A process that does nothing unless this one is killed, and then writes the session's results. */
typedef struct keeper {
    pid_t pid;
    int pipe;
} keeper_t;

keeper_t keeper_start(void);
void keeper_dismiss(keeper_t keeper);

/* For --recover: the session in `folder`, or if that is NULL every abandoned one in tmpdir. */
bool recover_sessions(const char *folder);

#endif
