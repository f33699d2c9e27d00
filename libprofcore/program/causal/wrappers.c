/* The calls at which threads wait for each other or for the clock, as the pacer must see them. */

/* A fortified poll is an inline function, which could not be defined again. */
#undef _FORTIFY_SOURCE

#include "pacer.h"
#include "points.h"

#include "base/interpose.h"

#include <errno.h>
#include <poll.h>
#include <pthread.h>
#include <semaphore.h>
#include <sys/epoll.h>
#include <sys/select.h>
#include <threads.h>
#include <unistd.h>

/* NOLINTBEGIN(readability-inconsistent-declaration-parameter-name,bugprone-macro-parentheses) */

#define SITE ((uintptr_t)__builtin_return_address(0))

typedef const struct timespec *deadline_t;

PC_EXPORT causal_counter_t *_coz_get_counter(int kind, const char *name);
causal_counter_t *_coz_get_counter(int kind, const char *name)
{
    return causal_points_counter(kind, name);
}

/* What a fortified program calls. NOLINTBEGIN(bugprone-reserved-identifier,cert-dcl*) */
int __poll_chk(struct pollfd *files, nfds_t count, int timeout, size_t size);
int __ppoll_chk(struct pollfd *files, nfds_t count, deadline_t timeout, const sigset_t *mask,
                size_t size);
/* NOLINTEND(bugprone-reserved-identifier,cert-dcl*) */

static void finish_wait(bool acquired, uintptr_t object, uintptr_t other)
{
    if (acquired)
        causal_pacer_acquire(object, other);
    else
        causal_pacer_time_out();
}

/* Each of these takes the function's name, its parameters, and those again as arguments. */

#define RELEASES(function, parameters, ...)                                                        \
    PC_EXPORT int function parameters                                                              \
    {                                                                                              \
        causal_pacer_release((uintptr_t)object, SITE);                                             \
        return PC_NEXT(function)(__VA_ARGS__);                                                     \
    }

#define ACQUIRES(function, parameters, ...)                                                        \
    PC_EXPORT int function parameters                                                              \
    {                                                                                              \
        causal_pacer_arrive(SITE);                                                                 \
        int result = PC_NEXT(function)(__VA_ARGS__);                                               \
        finish_wait(result == 0, (uintptr_t)object, (uintptr_t)object);                            \
        return result;                                                                             \
    }

#define SLEEPS(type, function, parameters, ...)                                                    \
    PC_EXPORT type function parameters                                                             \
    {                                                                                              \
        causal_pacer_arrive(SITE);                                                                 \
        type result = PC_NEXT(function)(__VA_ARGS__);                                              \
        causal_pacer_time_out();                                                                   \
        return result;                                                                             \
    }

/* A sleep, unless a descriptor became ready. */
#define POLLS(function, parameters, ...)                                                           \
    PC_EXPORT int function parameters                                                              \
    {                                                                                              \
        causal_pacer_arrive(SITE);                                                                 \
        int ready = PC_NEXT(function)(__VA_ARGS__);                                                \
        finish_wait(ready != 0, 0, 0);                                                             \
        return ready;                                                                              \
    }

#define AWAITS_CONDITION(function, parameters, ...)                                                \
    PC_EXPORT int function parameters                                                              \
    {                                                                                              \
        causal_pacer_arrive(SITE);                                                                 \
        causal_pacer_hand_over((uintptr_t)mutex);                                                  \
        int result = PC_NEXT(function)(__VA_ARGS__);                                               \
        finish_wait(result == 0, (uintptr_t)object, (uintptr_t)mutex);                             \
        return result;                                                                             \
    }

/* clang-format off */
ACQUIRES(pthread_mutex_lock, (pthread_mutex_t *object), object)
ACQUIRES(pthread_mutex_trylock, (pthread_mutex_t *object), object)
ACQUIRES(pthread_mutex_timedlock, (pthread_mutex_t *object, deadline_t until), object, until)
ACQUIRES(pthread_mutex_clocklock, (pthread_mutex_t *object, clockid_t clock, deadline_t until),
         object, clock, until)
RELEASES(pthread_mutex_unlock, (pthread_mutex_t *object), object)

ACQUIRES(pthread_rwlock_rdlock, (pthread_rwlock_t *object), object)
ACQUIRES(pthread_rwlock_wrlock, (pthread_rwlock_t *object), object)
ACQUIRES(pthread_rwlock_timedrdlock, (pthread_rwlock_t *object, deadline_t until), object, until)
ACQUIRES(pthread_rwlock_timedwrlock, (pthread_rwlock_t *object, deadline_t until), object, until)
ACQUIRES(pthread_rwlock_clockrdlock, (pthread_rwlock_t *object, clockid_t clock, deadline_t until),
         object, clock, until)
ACQUIRES(pthread_rwlock_clockwrlock, (pthread_rwlock_t *object, clockid_t clock, deadline_t until),
         object, clock, until)
RELEASES(pthread_rwlock_unlock, (pthread_rwlock_t *object), object)

AWAITS_CONDITION(pthread_cond_wait, (pthread_cond_t *object, pthread_mutex_t *mutex), object, mutex)
AWAITS_CONDITION(pthread_cond_timedwait,
                 (pthread_cond_t *object, pthread_mutex_t *mutex, deadline_t until),
                 object, mutex, until)
AWAITS_CONDITION(pthread_cond_clockwait,
                 (pthread_cond_t *object, pthread_mutex_t *mutex, clockid_t clock, deadline_t until),
                 object, mutex, clock, until)
RELEASES(pthread_cond_signal, (pthread_cond_t *object), object)
RELEASES(pthread_cond_broadcast, (pthread_cond_t *object), object)

ACQUIRES(sem_wait, (sem_t *object), object)
ACQUIRES(sem_trywait, (sem_t *object), object)
ACQUIRES(sem_timedwait, (sem_t *object, deadline_t until), object, until)
ACQUIRES(sem_clockwait, (sem_t *object, clockid_t clock, deadline_t until), object, clock, until)
RELEASES(sem_post, (sem_t *object), object)

ACQUIRES(pthread_join, (pthread_t object, void **value), object, value)
ACQUIRES(pthread_timedjoin_np, (pthread_t object, void **value, deadline_t until),
         object, value, until)
ACQUIRES(pthread_clockjoin_np, (pthread_t object, void **value, clockid_t clock, deadline_t until),
         object, value, clock, until)

/* C11's calls reach pthread's by paths that can't be wrapped. */
_Static_assert(thrd_success == 0, "the wrappers take 0 for success");
ACQUIRES(mtx_lock, (mtx_t *object), object)
ACQUIRES(mtx_trylock, (mtx_t *object), object)
ACQUIRES(mtx_timedlock, (mtx_t *object, deadline_t until), object, until)
RELEASES(mtx_unlock, (mtx_t *object), object)
AWAITS_CONDITION(cnd_wait, (cnd_t *object, mtx_t *mutex), object, mutex)
AWAITS_CONDITION(cnd_timedwait, (cnd_t *object, mtx_t *mutex, deadline_t until),
                 object, mutex, until)
RELEASES(cnd_signal, (cnd_t *object), object)
RELEASES(cnd_broadcast, (cnd_t *object), object)
ACQUIRES(thrd_join, (thrd_t object, int *value), object, value)
SLEEPS(int, thrd_sleep, (const struct timespec *length, struct timespec *left), length, left)

SLEEPS(unsigned, sleep, (unsigned seconds), seconds)
SLEEPS(int, usleep, (useconds_t microseconds), microseconds)
SLEEPS(int, nanosleep, (const struct timespec *length, struct timespec *left), length, left)
SLEEPS(int, clock_nanosleep, (clockid_t clock, int flags, deadline_t until, struct timespec *left),
       clock, flags, until, left)
SLEEPS(int, fsync, (int file), file)
SLEEPS(int, fdatasync, (int file), file)

POLLS(poll, (struct pollfd *files, nfds_t count, int timeout), files, count, timeout)
POLLS(__poll_chk, (struct pollfd *files, nfds_t count, int timeout, size_t size),
      files, count, timeout, size)
POLLS(ppoll, (struct pollfd *files, nfds_t count, deadline_t timeout, const sigset_t *mask),
      files, count, timeout, mask)
POLLS(__ppoll_chk,
      (struct pollfd *files, nfds_t count, deadline_t timeout, const sigset_t *mask, size_t size),
      files, count, timeout, mask, size)
POLLS(select, (int count, fd_set *in, fd_set *out, fd_set *failed, struct timeval *timeout),
      count, in, out, failed, timeout)
POLLS(pselect,
      (int count, fd_set *in, fd_set *out, fd_set *failed, deadline_t timeout, const sigset_t *mask),
      count, in, out, failed, timeout, mask)
POLLS(epoll_wait, (int set, struct epoll_event *events, int count, int timeout),
      set, events, count, timeout)
POLLS(epoll_pwait,
      (int set, struct epoll_event *events, int count, int timeout, const sigset_t *mask),
      set, events, count, timeout, mask)
/* clang-format on */

PC_EXPORT int pthread_barrier_wait(pthread_barrier_t *barrier)
{
    causal_pacer_arrive(SITE);
    causal_pacer_hand_over((uintptr_t)barrier);
    int result = PC_NEXT(pthread_barrier_wait)(barrier);
    causal_pacer_acquire((uintptr_t)barrier, (uintptr_t)barrier);
    return result;
}

/* NOLINTEND(readability-inconsistent-declaration-parameter-name,bugprone-macro-parentheses) */
