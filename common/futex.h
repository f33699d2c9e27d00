/* Sleeping on a 32-bit word until another thread wakes it. Both calls leave errno as it was, and a
 * signal handler may make them. */
#ifndef STG_FUTEX_H
#define STG_FUTEX_H

#include <stdint.h>
#include <time.h>

/* Sleeps if the word holds `value`, until a wake or until CLOCK_MONOTONIC reaches `deadline`, which
 * may be NULL. It may return early, so the caller checks the word again. */
void stg_futex_wait(const void *word, uint32_t value, const struct timespec *deadline);
/* Wakes at most `count` of the threads that sleep on the word. */
void stg_futex_wake(const void *word, int count);

#endif
