/* The trees of sampled calls, which grow in the journal's cells. */
#ifndef PC_CALLS_H
#define PC_CALLS_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* Starts afresh, for a journal that has just been opened. */
bool pc_calls_open(void);
void pc_calls_close(void);

/* The cell for a stack, leaf first, under the cell `root`; when there is no room for it, that of
 * its nearest caller. It takes no lock and is safe in a signal handler. */
uint32_t pc_calls_find(uint32_t root, const uintptr_t *frames, size_t depth);

#endif
