/*
 * The wrappers and the pacer, with real threads and locks but a simulated clock. A second thread
 * makes one call, and during it the first runs the selected code for 100 ms, sped up by half.
 */
#include "base/clock.h"
#include "program/causal/pacer.h"
#include "program/causal/selection.h"
#include "support/suite.h"

#include <errno.h>
#include <poll.h>
#include <pthread.h>
#include <semaphore.h>
#include <stdarg.h>
#include <stdatomic.h>
#include <sys/epoll.h>
#include <sys/resource.h>
#include <sys/select.h>
#include <threads.h>
#include <unistd.h>

enum { WORK = 100000000, SAVED = WORK / 2, CREATION = 0x1000, CODE = 0x5000 };

static _Atomic int64_t simulated = 1000000000;
static _Thread_local int64_t cpu_time, paused;
static _Thread_local long blockings, disk_reads;
static _Thread_local bool stops_on_arrival;
static atomic_bool arrived, worked;

int __wrap_clock_gettime(clockid_t clock, struct timespec *time);
int __wrap_getrusage(int who, struct rusage *usage);
long __wrap_syscall(long number, ...);
size_t __wrap_pc_stack_capture(const void *context, uintptr_t *frames, size_t capacity);

static void let_first_thread_work(void)
{
    arrived = true;
    while (!worked)
        sched_yield();
}

int __wrap_clock_gettime(clockid_t clock, struct timespec *time)
{
    *time = pc_timespec((uint64_t)(clock == CLOCK_THREAD_CPUTIME_ID ? cpu_time : simulated));
    return 0;
}

int __wrap_getrusage(int who, struct rusage *usage)
{
    (void)who;
    usage->ru_nvcsw = blockings;
    usage->ru_inblock = disk_reads;
    return 0;
}

size_t __wrap_pc_stack_capture(const void *context, uintptr_t *frames, size_t capacity)
{
    (void)context, (void)capacity;
    frames[0] = CODE;
    return 1;
}

/* The pacer's pause. */
long __wrap_syscall(long number, ...)
{
    va_list arguments;
    va_start(arguments, number);
    va_arg(arguments, int);
    va_arg(arguments, int);
    const struct timespec *length = va_arg(arguments, const struct timespec *);
    va_end(arguments);
    simulated += length->tv_nsec;
    paused += length->tv_nsec;
    errno = EINTR;
    return 0;
}

/* Runs once the pacer has seen the second thread arrive, just before the real call. */
void __real_causal_pacer_arrive(uintptr_t site);
void __wrap_causal_pacer_arrive(uintptr_t site);
void __wrap_causal_pacer_arrive(uintptr_t site)
{
    __real_causal_pacer_arrive(site);
    if (stops_on_arrival) {
        stops_on_arrival = false;
        let_first_thread_work();
    }
}

static void run_selected_code(void)
{
    simulated += WORK;
    cpu_time += WORK;
    causal_pacer_sample(NULL, 1, NULL);
}

static pthread_mutex_t mutex = PTHREAD_MUTEX_INITIALIZER, guard = PTHREAD_MUTEX_INITIALIZER;
static pthread_rwlock_t rwlock = PTHREAD_RWLOCK_INITIALIZER;
static pthread_cond_t condition = PTHREAD_COND_INITIALIZER;
static pthread_barrier_t barrier;
static sem_t semaphore;
static mtx_t c11_mutex, c11_guard;
static cnd_t c11_condition;
static int channel[2];
static const struct timespec past = {0, 1}, future = {INT32_MAX, 0};

typedef enum call {
    MUTEX,
    TIMED_MUTEX,
    C11_MUTEX,
    READ_LOCK,
    WRITE_LOCK,
    CONDITION,
    TIMED_CONDITION,
    BARRIER,
    SEMAPHORE,
    TIMED_SEMAPHORE,
    READY_POLL,
    UNSEEN_WAIT,
    /* From here on no other thread ends the call. */
    SLEEP,
    MICROSLEEP,
    NANOSLEEP,
    CLOCK_SLEEP,
    C11_SLEEP,
    EXPIRED_MUTEX,
    BUSY_MUTEX,
    EXPIRED_CONDITION,
    EXPIRED_C11_CONDITION,
    EXPIRED_SEMAPHORE,
    EXPIRED_POLL,
    EXPIRED_SELECT,
    EXPIRED_EPOLL,
    EXPIRED_PPOLL,
    EXPIRED_PSELECT,
    EXPIRED_EPOLL_PWAIT,
    FILE_SYNC,
    DISK_WAIT,
    COMPUTING,
    CALLS
} call_t;

static call_t call;

/* Returns whether the call gave what it should. */
static bool make_call(void)
{
    struct pollfd readable = {channel[0], POLLIN, 0};
    switch (call) {
    case MUTEX:
        return pthread_mutex_lock(&mutex) == 0;
    case TIMED_MUTEX:
        return pthread_mutex_timedlock(&mutex, &future) == 0;
    case C11_MUTEX:
        return mtx_lock(&c11_mutex) == thrd_success;
    case READ_LOCK:
        return pthread_rwlock_rdlock(&rwlock) == 0;
    case WRITE_LOCK:
        return pthread_rwlock_wrlock(&rwlock) == 0;
    case CONDITION:
        return pthread_cond_wait(&condition, &guard) == 0; /* NOLINT(*-wake-up-functions,cert-*) */
    case TIMED_CONDITION:
        return pthread_cond_clockwait(&condition, &guard, CLOCK_REALTIME, &future) == 0;
    case BARRIER:
        return pthread_barrier_wait(&barrier) != EINVAL;
    case SEMAPHORE:
        return sem_wait(&semaphore) == 0;
    case TIMED_SEMAPHORE:
        return sem_timedwait(&semaphore, &future) == 0;
    case READY_POLL:
        return poll(&readable, 1, -1) == 1;
    case SLEEP:
        return sleep(0) == 0;
    case MICROSLEEP:
        return usleep(1) == 0;
    case NANOSLEEP:
        return nanosleep(&past, NULL) == 0;
    case CLOCK_SLEEP:
        return clock_nanosleep(CLOCK_MONOTONIC, 0, &past, NULL) == 0;
    case C11_SLEEP:
        return thrd_sleep(&past, NULL) == 0;
    case EXPIRED_MUTEX:
        return pthread_mutex_timedlock(&mutex, &past) == ETIMEDOUT;
    case BUSY_MUTEX:
        return pthread_mutex_trylock(&mutex) == EBUSY;
    case EXPIRED_CONDITION:
        return pthread_cond_timedwait(&condition, &guard, &past) == ETIMEDOUT;
    case EXPIRED_C11_CONDITION: /* NOLINTNEXTLINE(*-wake-up-functions,cert-*) */
        return cnd_timedwait(&c11_condition, &c11_guard, &past) == thrd_timedout;
    case EXPIRED_SEMAPHORE:
        return sem_timedwait(&semaphore, &past) == -1 && errno == ETIMEDOUT;
    case EXPIRED_POLL:
        return poll(&readable, 1, 0) == 0;
    case EXPIRED_SELECT:
        return select(0, NULL, NULL, NULL, &(struct timeval){0}) == 0;
    case EXPIRED_EPOLL:
        return epoll_wait(epoll_create1(0), &(struct epoll_event){0}, 1, 0) == 0;
    case EXPIRED_PPOLL:
        return ppoll(&readable, 1, &past, NULL) == 0;
    case EXPIRED_PSELECT:
        return pselect(0, NULL, NULL, NULL, &past, NULL) == 0;
    case EXPIRED_EPOLL_PWAIT:
        return epoll_pwait(epoll_create1(0), &(struct epoll_event){0}, 1, 0, NULL) == 0;
    case FILE_SYNC:
        return fsync(-1) == -1 && errno == EBADF;
    default:
        stops_on_arrival = false;
        let_first_thread_work();
        cpu_time += call == COMPUTING ? WORK : 0;
        blockings += call != COMPUTING;
        disk_reads += call == DISK_WAIT;
        return true;
    }
}

static void end_call(void)
{
    if (call == MUTEX || call == TIMED_MUTEX)
        pthread_mutex_unlock(&mutex);
    if (call == C11_MUTEX)
        mtx_unlock(&c11_mutex);
    if (call == READ_LOCK || call == WRITE_LOCK)
        pthread_rwlock_unlock(&rwlock);
    if (call == BARRIER)
        pthread_barrier_wait(&barrier);
    if (call == SEMAPHORE || call == TIMED_SEMAPHORE)
        sem_post(&semaphore);
    if (call == READY_POLL && write(channel[1], "", 1) != 1)
        ck_abort();
    if (call == CONDITION || call == TIMED_CONDITION) {
        pthread_mutex_lock(&guard);
        pthread_mutex_unlock(&guard);
        (call == CONDITION ? pthread_cond_signal : pthread_cond_broadcast)(&condition);
    }
}

static void *second_thread(void *result)
{
    causal_pacer_enter(CREATION);
    pthread_mutex_lock(&guard);
    mtx_lock(&c11_guard);
    stops_on_arrival = true;
    bool as_expected = make_call();
    pthread_mutex_unlock(&guard);
    *(int64_t *)result = as_expected ? paused : -1;
    return NULL;
}

static void begin_experiment(void)
{
    causal_selection_set(&(causal_range_t){CODE, CODE + 1}, 1);
    causal_pacer_begin(50);
    causal_pacer_enter(0);
}

START_TEST(a_thread_is_excused_only_if_another_ends_its_wait)
{
    call = (call_t)_i;
    ck_assert(pthread_barrier_init(&barrier, NULL, 2) == 0 && sem_init(&semaphore, 0, 0) == 0 &&
              pipe(channel) == 0);
    ck_assert(mtx_init(&c11_mutex, mtx_plain) == thrd_success &&
              mtx_init(&c11_guard, mtx_plain) == thrd_success &&
              cnd_init(&c11_condition) == thrd_success);
    begin_experiment();
    pthread_mutex_lock(&mutex);
    mtx_lock(&c11_mutex);
    pthread_rwlock_wrlock(&rwlock);
    int64_t second_paused;
    pthread_t second;
    pthread_create(&second, NULL, second_thread, &second_paused);
    while (!arrived)
        sched_yield();
    run_selected_code();
    worked = true;
    end_call();
    causal_totals_t totals = causal_pacer_totals();
    int64_t first_paused = paused;
    pthread_join(second, NULL);

    ck_assert_int_eq(totals.inserted, SAVED);
    ck_assert_uint_eq(totals.hits, 1);
    ck_assert_int_eq(first_paused, 0);
    ck_assert_int_eq(second_paused, call < SLEEP ? 0 : SAVED);
}
END_TEST

static void *new_thread(void *result)
{
    causal_pacer_enter(CREATION);
    pthread_mutex_lock(&mutex);
    *(int64_t *)result = paused;
    return NULL;
}

static int rounds_of_work = 1;

static void *working_thread(void *unused)
{
    causal_pacer_enter(CREATION);
    while (!arrived)
        sched_yield();
    for (int round = 0; round < rounds_of_work; round++)
        run_selected_code();
    causal_pacer_hand_over((uintptr_t)pthread_self());
    worked = true;
    return unused;
}

static int64_t pause_of_a_new_thread(void)
{
    int64_t result;
    pthread_t thread;
    causal_pacer_hand_over(CREATION);
    stops_on_arrival = false;
    pthread_create(&thread, NULL, new_thread, &result);
    while (pthread_tryjoin_np(thread, NULL) != 0)
        sched_yield();
    return result;
}

START_TEST(a_new_thread_owes_nothing_that_its_creator_earned)
{
    begin_experiment();
    run_selected_code();
    ck_assert_int_eq(pause_of_a_new_thread(), 0);
}
END_TEST

START_TEST(a_new_thread_owes_what_its_creator_does)
{
    begin_experiment();
    pthread_t worker;
    pthread_create(&worker, NULL, working_thread, NULL);
    cpu_time += WORK;
    let_first_thread_work();
    ck_assert_int_eq(pause_of_a_new_thread(), SAVED);
    pthread_join(worker, NULL);
}
END_TEST

START_TEST(joining_excuses_what_the_joined_thread_earned)
{
    begin_experiment();
    pthread_t worker;
    pthread_create(&worker, NULL, working_thread, NULL);
    stops_on_arrival = true;
    ck_assert_int_eq(pthread_join(worker, NULL), 0);
    pthread_mutex_lock(&mutex);
    ck_assert_int_eq(causal_pacer_totals().inserted, SAVED);
    ck_assert_int_eq(paused, 0);
}
END_TEST

START_TEST(a_new_experiment_or_a_halt_ends_all_pausing)
{
    begin_experiment();
    pthread_t worker;
    pthread_create(&worker, NULL, working_thread, NULL);
    cpu_time += WORK;
    let_first_thread_work();
    if (_i == 0)
        causal_pacer_begin(0);
    else
        causal_pacer_halt();
    pthread_mutex_lock(&mutex);
    ck_assert_int_eq(paused, 0);
    pthread_join(worker, NULL);
}
END_TEST

START_TEST(a_pause_that_is_too_long_is_cut_and_counted)
{
    begin_experiment();
    pthread_t worker;
    rounds_of_work = 6;
    pthread_create(&worker, NULL, working_thread, NULL);
    cpu_time += (int64_t)rounds_of_work * WORK;
    let_first_thread_work();
    pthread_mutex_lock(&mutex);
    causal_pacer_halt(); /* or Check's own locks would pay the rest */
    ck_assert_int_eq(paused, 250000000);
    ck_assert_uint_eq(causal_pacer_totals().cut_pauses, 1);
    pthread_join(worker, NULL);
}
END_TEST

START_TEST(code_outside_the_selection_earns_nothing)
{
    begin_experiment();
    causal_selection_set(&(causal_range_t){16, 32}, 1);
    run_selected_code();
    ck_assert_int_eq(causal_pacer_totals().inserted, 0);
    ck_assert_uint_eq(causal_pacer_totals().hits, 0);
}
END_TEST

START_TEST(a_selection_holds_its_ranges_and_nothing_else)
{
    causal_range_t ranges[] = {{50, 60}, {10, 20}, {20, 25}, {12, 14}, {55, 70}};
    causal_selection_set(ranges, COUNT(ranges));
    for (uintptr_t address = 0; address < 80; address++)
        ck_assert_int_eq(causal_selection_holds_any((uintptr_t[]){1, address}, 2),
                         (address >= 10 && address < 25) || (address >= 50 && address < 70));
    causal_selection_set(NULL, 0);
    ck_assert(!causal_selection_holds_any((uintptr_t[]){10}, 1));
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, a_thread_is_excused_only_if_another_ends_its_wait, 0, CALLS);
    tcase_add_test(tests, a_new_thread_owes_nothing_that_its_creator_earned);
    tcase_add_test(tests, a_new_thread_owes_what_its_creator_does);
    tcase_add_test(tests, joining_excuses_what_the_joined_thread_earned);
    tcase_add_loop_test(tests, a_new_experiment_or_a_halt_ends_all_pausing, 0, 2);
    tcase_add_test(tests, a_pause_that_is_too_long_is_cut_and_counted);
    tcase_add_test(tests, code_outside_the_selection_earns_nothing);
    tcase_add_test(tests, a_selection_holds_its_ranges_and_nothing_else);
}
