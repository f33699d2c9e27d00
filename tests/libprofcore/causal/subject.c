/*
 * A program to profile: subject WORD...
 *
 *     until=N   work until results.coz holds N experiments, however busy the machine is
 *     cpu=S     work for S seconds of CPU time
 *     silent    pass no progress point
 *     unruly    between units, fork and cancel a waiting thread
 *     plugin=P  also call plugin_work in the library P
 *     die       end by SIGKILL
 */
#ifdef USE_COZ
#include <coz.h>
#define PROFCORE_PROGRESS_NAMED COZ_PROGRESS_NAMED
#define PROFCORE_LATENCY_BEGIN COZ_BEGIN
#define PROFCORE_LATENCY_END COZ_END
#else
#include <libprofcore/progress.h>
#endif

#include <pthread.h>
#include <semaphore.h>
#include <signal.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/time.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

#define SPIN()                                                                                     \
    for (unsigned long left = 1000000, x = 1; left > 0; left--) {                                  \
        x = x * x + left;                                                                          \
        __asm__ volatile("" : "+r"(x));                                                            \
    }

void plugin_work(void);
void plugin_work(void)
{
    SPIN() /* plugin line */
}

__attribute__((noinline)) static void alpha(void)
{
    SPIN() /* alpha line */
}

__attribute__((always_inline)) static inline void inlined(void)
{
    SPIN() /* inlined line */
}

__attribute__((noinline)) static void _internal(void)
{
    SPIN() /* internal line */
}

__attribute__((noinline)) static void *beta(void *unused)
{
    inlined(); /* call line */
    _internal();
    __asm__ volatile("");
    return unused;
}

static void *wait_for_ever(void *unused)
{
    sem_t never;
    sem_init(&never, 0, 0);
    sem_wait(&never);
    return unused;
}

static void be_unruly(void)
{
    pthread_t waiter;
    void *result = NULL;
    int status = -1;
    pthread_create(&waiter, NULL, wait_for_ever, NULL);
    pid_t child = fork();
    if (child == 0)
        exit(usleep(1));
    pthread_cancel(waiter);
    pthread_join(waiter, &result);
    if (result != PTHREAD_CANCELED || waitpid(child, &status, 0) != child || status != 0)
        abort();
}

static int experiments(void)
{
    FILE *results = fopen("results.coz", "r");
    int count = 0;
    for (char line[4096]; results && fgets(line, sizeof line, results);)
        count += strncmp(line, "experiment\t", 11) == 0;
    if (results)
        fclose(results);
    return count;
}

static volatile unsigned spins;

__attribute__((noinline)) static void *spin(void *unused)
{
    for (;;)
        spins++;
    return unused;
}

/* Sleeps between progress points, beside a thread that never does. */
static void be_restless(void)
{
    pthread_t spinner;
    pthread_create(&spinner, NULL, spin, NULL);
    for (;;) {
        for (int i = 0; i < 5; i++)
            usleep(2000);
        PROFCORE_PROGRESS_NAMED("nap");
    }
}

/* glibc's own, also under a sanitizer, whose allocator no handler may interrupt and then use. */
void *__libc_malloc(size_t size); /* NOLINT(bugprone-reserved-identifier,cert-dcl*) */
void __libc_free(void *memory);   /* NOLINT(bugprone-reserved-identifier,cert-dcl*) */

static void leave(int signal)
{
    (void)signal;
    exit(0); /* NOLINT(bugprone-signal-handler, cert-sig30-c): unsafe, but common */
}

__attribute__((noinline)) static void churn(void)
{
    static void *volatile blocks[64];
    signal(SIGVTALRM, leave);
    setitimer(ITIMER_VIRTUAL, &(struct itimerval){.it_value.tv_usec = 50000}, NULL);
    for (size_t i = 0;; i++) {
        __libc_free(blocks[i % 64]);
        blocks[i % 64] = __libc_malloc(2000 + i % 5000);
    }
}

static void call_plugin(const char *path)
{
    void *library = dlopen(path, RTLD_NOW);
    void (*work)(void);
    *(void **)&work = dlsym(library, "plugin_work");
    for (int i = 0; i < 20; i++)
        work();
}

/* What follows the prefix in the word that has it, or NULL. */
static const char *option(char **words, const char *prefix)
{
    for (; *words; words++)
        if (strncmp(*words, prefix, strlen(prefix)) == 0)
            return *words + strlen(prefix);
    return NULL;
}

int main(int argc, char **argv)
{
    (void)argc;
    const char *until = option(argv, "until="), *cpu = option(argv, "cpu=");
    const char *plugin = option(argv, "plugin=");
    bool silent = option(argv, "silent");
    alarm(100);
    if (option(argv, "churn"))
        churn();
    if (option(argv, "restless"))
        be_restless();
    while ((until && experiments() < strtol(until, NULL, 10)) ||
           (cpu && (double)clock() < strtod(cpu, NULL) * CLOCKS_PER_SEC)) {
        if (!silent) {
            PROFCORE_LATENCY_BEGIN("request");
        }
        pthread_t helper;
        pthread_create(&helper, NULL, beta, NULL);
        alpha();
        pthread_join(helper, NULL);
        if (plugin)
            call_plugin(plugin);
        if (option(argv, "unruly"))
            be_unruly();
        if (!silent) {
            PROFCORE_LATENCY_END("request");
            PROFCORE_PROGRESS_NAMED("unit\t<1>");
        }
    }
    if (option(argv, "in_main"))
        for (clock_t end = 3 * clock(); clock() < end;)
            for (int i = 0; i < 100000; i++)
                spins++;
    puts("done");
    if (option(argv, "die"))
        raise(SIGKILL);
    return option(argv, "fail") ? 3 : 0;
}
