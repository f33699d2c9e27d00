/* The threads of the profiled program. */
#ifndef PC_THREADS_H
#define PC_THREADS_H

#include <pthread.h>
#include <stdbool.h>
#include <stdint.h>
#include <sys/types.h>

struct pc_backend;

typedef struct pc_thread {
    uint32_t index; /* in order of creation; the first thread is 0 */
    pid_t tid;
    void *data; /* for the one backend of a library that follows threads */
} pc_thread_t;

/* Visits the live threads; none starts or ends meanwhile. */
void pc_threads_visit(void (*visit)(pc_thread_t *thread, void *data), void *data);

/* Starts a joinable thread of the profiler's own, which is not profiled and takes no signal. It
 * must return once pc_threads_program_ended, or the process would outlive its program. */
bool pc_thread_spawn(pthread_t *handle, const char *name, void *(*run)(void *), void *data);

/* Whether main left by pthread_exit and all other threads of the program have ended too. */
bool pc_threads_program_ended(void);

/* ---- For the life cycle and the wrappers ---- */

/* Tells the backends, which end with NULL, of each thread from now on, and of those that
 * are known already. It allocates nothing. */
void pc_threads_follow(const struct pc_backend *const *backends);
/* Tells them that each thread is ending, and no more after that. */
void pc_threads_unfollow(void);
/* Finds the threads that started or ended unseen. From the first scan on, scans must go on. */
void pc_threads_scan(void);
/* In the child of a fork. */
void pc_threads_forget(void);

/* Does the work of pthread_create's wrapper, `create` being the function that it hides. */
typedef int pc_create_fn(pthread_t *, const pthread_attr_t *, void *(*)(void *), void *);
int pc_thread_create(pc_create_fn *create, pthread_t *handle, const pthread_attr_t *attributes,
                     void *(*run)(void *), void *data);

#endif
