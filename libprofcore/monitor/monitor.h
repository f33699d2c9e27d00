/*
 * Does for the processes of a session, from outside, what would otherwise take a thread in each: it
 * polls their metrics and the host's, and drains their journals. It runs in a child of the launcher
 * or, where there is no launcher, on the service thread.
 */
#ifndef PC_MONITOR_H
#define PC_MONITOR_H

#include <stdint.h>

/* Does what is due, and returns when to call it again. Times are pc_now's. */
uint64_t pc_monitor_step(void);

/* Drains every journal of the session, so that results can be made, and forgets them. It needs no
 * earlier step, and may be repeated. */
void pc_monitor_finish(void);

/* In the child of a fork, which leaves the journals to its parent. */
void pc_monitor_forget(void);

#endif
