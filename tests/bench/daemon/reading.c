/* What a getter and a hold cost, beside a global and a read lock. */
#include "daemon.h"

#include <pthread.h>
#include <stdatomic.h>
#include <time.h>
#include <unistd.h>

enum { ROUNDS = 101, TURNS = 200000, MOST_THREADS = 256 };

static int64_t plain;
static pthread_rwlock_t lock = PTHREAD_RWLOCK_INITIALIZER;
static atomic_bool stop;

/* The clobber makes each turn read its memory again. */
#define KEEP(value) __asm__ volatile("" : : "r"(value) : "memory")

typedef void work_fn(void);

static void read_global(void)
{
    KEEP(&plain);
    for (int i = 0; i < TURNS; i++)
        KEEP(plain);
}

static void read_getter(void)
{
    for (int i = 0; i < TURNS; i++)
        KEEP(daemon_get_number());
}

static void take_holds(void)
{
    const settings_registry_t *const registry = daemon_settings();
    for (int i = 0; i < TURNS; i++)
        settings_release(settings_acquire(registry));
}

static void take_read_locks(void)
{
    for (int i = 0; i < TURNS; i++) {
        pthread_rwlock_rdlock(&lock);
        pthread_rwlock_unlock(&lock);
    }
}

/* A server's changes are far rarer than one in every 100 µs. */
static void change_and_pause(void)
{
    change();
    nanosleep(&(struct timespec){.tv_nsec = 100000}, NULL);
}

static void *repeat(void *work)
{
    while (!stop)
        (*(work_fn **)work)();
    return NULL;
}

/* Gives the median time of a turn of each work, while so many other threads do `beside`. */
static void time_works(work_fn *const *works, double *times, size_t count, work_fn *beside,
                       size_t others)
{
    pthread_t threads[MOST_THREADS];
    stop = false;
    for (size_t i = 0; i < others; i++)
        require(!pthread_create(&threads[i], NULL, repeat, (void *)&beside), "starting a thread");
    double rounds[2][ROUNDS];
    for (size_t round = 0; round < ROUNDS; round++) {
        for (size_t i = 0; i < count; i++) {
            const double start = now_ns();
            works[i]();
            rounds[i][round] = (now_ns() - start) / TURNS;
        }
    }
    stop = true;
    for (size_t i = 0; i < others; i++)
        pthread_join(threads[i], NULL);
    for (size_t i = 0; i < count; i++)
        times[i] = percentile(rounds[i], ROUNDS, 50);
}

static double time_in_threads(work_fn *work, size_t threads)
{
    double time;
    time_works(&work, &time, 1, work, threads - 1);
    return time;
}

void measure_reading(void)
{
    double times[2];
    time_works((work_fn *[]){read_getter, read_global}, times, 2, change_and_pause, 1);
    print_row("A getter, while another thread makes changes, against a global", "at most 2×",
              times[0] <= 2 * times[1], "%.2f ns / %.2f ns = %.2f×", times[0], times[1],
              times[0] / times[1]);

    const size_t online = (size_t)sysconf(_SC_NPROCESSORS_ONLN);
    const size_t cores = online < MOST_THREADS ? online : MOST_THREADS;
    const double alone = time_in_threads(take_holds, 1);
    const double together = time_in_threads(take_holds, cores);
    const double locked = time_in_threads(take_read_locks, cores);
    print_row("A hold and its release, in one thread", "under 10 ns, or a tenth of the read lock",
              alone < 10 || alone < locked / 10, "%.1f ns", alone);
    print_row("A hold and its release, on every core at once",
              "under 10 ns, or a tenth of the read lock", together < 10 || together < locked / 10,
              "%.1f ns on %zu cores; a read lock takes %.0f ns", together, cores, locked);
}
