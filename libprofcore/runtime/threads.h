/* The threads of the profiled program. */
#ifndef PC_THREADS_H
#define PC_THREADS_H

#include <pthread.h>
#include <stdbool.h>
#include <stdint.h>
#include <sys/types.h>

typedef struct pc_thread {
    uint32_t index; /* in order of creation; the first thread is 0 */
    pid_t tid;
    void *data; /* for the one backend of a library that follows threads */
} pc_thread_t;

/* NULL in the profiler's own threads, before thread_started and after thread_ending, and in a
 * thread that was found rather than seen to start. Safe in a signal handler. */
pc_thread_t *pc_thread_self(void);

/* Visits the live threads; none starts or ends meanwhile. */
void pc_threads_visit(void (*visit)(pc_thread_t *thread, void *data), void *data);

/* Starts a joinable thread of the profiler's own, which is not profiled and takes no signal. It
 * must return once pc_threads_program_ended, or the process would outlive its program. */
bool pc_thread_spawn(pthread_t *handle, const char *name, void *(*run)(void *), void *data);

/* Whether main left by pthread_exit and all other threads of the program have ended too. */
bool pc_threads_program_ended(void);

#endif
