/* A process that monitors the run, and writes the results if the launcher is killed. */
#ifndef RUN_KEEPER_H
#define RUN_KEEPER_H

#include <sys/types.h>

typedef struct keeper {
    pid_t pid;
    int socket;
} keeper_t;

keeper_t keeper_start(void);
/* Ends the monitoring, and leaves every journal ready for the results. */
void keeper_finish(keeper_t keeper);
void keeper_dismiss(keeper_t keeper);

#endif
