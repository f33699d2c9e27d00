/* The way of a sample through a journal: into the totals at once, and by the queue, which the
 * monitor drains, into the timeline. */
#ifndef PC_SAMPLES_H
#define PC_SAMPLES_H

#include "session/journal.h"

/* `thread` and `frame` are cells. Safe in a signal handler. */
void pc_samples_add(pc_journal_t *journal, uint32_t thread, uint32_t frame, uint64_t time,
                    uint64_t weight);
/* Adds a sample for each whole period that a PC_CELL_WAIT has lasted since it was last counted.
 * The thread and the monitor may do so at the same time. Safe in a signal handler. */
void pc_samples_count_wait(pc_journal_t *journal, uint32_t wait, uint64_t now);

/* Moves the queue's samples to the timeline. Only the monitor may call it. */
void pc_samples_drain(pc_journal_t *journal, bool process_ended);

#endif
