/* A process that keeps tmpdir small during a run, and writes the results if this one is killed. */
#ifndef RUN_KEEPER_H
#define RUN_KEEPER_H

#include <sys/types.h>

typedef struct keeper {
    pid_t pid;
    int pipe;
} keeper_t;

keeper_t keeper_start(void);
void keeper_dismiss(keeper_t keeper);

#endif
