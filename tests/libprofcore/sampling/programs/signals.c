/* Steps that use signals, or wait in ways that a signal would end. */
#include "subject.h"

#include <errno.h>
#include <poll.h>
#include <semaphore.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/epoll.h>
#include <sys/resource.h>
#include <sys/select.h>
#include <sys/sem.h>
#include <sys/time.h>
#include <unistd.h>

static volatile sig_atomic_t handled;

static void count(int signal)
{
    (void)signal;
    handled = handled + 1;
}

/* The program's handler gets the program's signals, and no others. */
static void handle(double signal)
{
    struct sigaction before;
    sigaction((int)signal, &(struct sigaction){.sa_handler = count}, &before);
    first(0.05);
    raise((int)signal);
    second(0.05);
    raise((int)signal);
    struct sigaction now;
    sigaction((int)signal, &before, &now);
    printf("was default: %d; is ours: %d; handled %d\n", before.sa_handler == SIG_DFL,
           now.sa_handler == count, handled);
}

/* As gprof does. */
static void own_timer(double unused)
{
    (void)unused;
    handled = 0;
    signal(SIGPROF, count);
    setitimer(ITIMER_PROF, &(struct itimerval){.it_value.tv_usec = 20000}, NULL);
    while (!handled)
        first(0.01);
    first(0.03);
    printf("own timer fired %d time\n", handled);
}

static void reset_all(double unused)
{
    (void)unused;
    for (int number = 1; number < NSIG; number++)
        signal(number, SIG_DFL);
}

static void work_in_handler(int signal)
{
    (void)signal;
    second(0.1); /* NOLINT(bugprone-signal-handler, cert-sig30-c): it only reads a clock */
}

static void in_handler(double unused)
{
    (void)unused;
    signal(SIGUSR1, work_in_handler);
    raise(SIGUSR1);
}

static void waits(double unused)
{
    (void)unused;
    const struct timespec moment = {.tv_nsec = 20000000};
    sigset_t none;
    sigset_t all;
    sigemptyset(&none);
    sigfillset(&all);
    struct epoll_event event;
    sem_t never;
    sem_init(&never, 0, 0);
    printf("nanosleep %d\n", nanosleep(&moment, NULL));
    printf("clock_nanosleep %d\n", clock_nanosleep(CLOCK_MONOTONIC, 0, &moment, NULL));
    printf("poll %d\n", poll(NULL, 0, 20));
    printf("ppoll %d\n", ppoll(NULL, 0, &moment, &none));
    printf("select %d\n", select(0, NULL, NULL, NULL, &(struct timeval){.tv_usec = 20000}));
    printf("pselect %d\n", pselect(0, NULL, NULL, NULL, &moment, &none));
    printf("epoll_wait %d\n", epoll_wait(epoll_create1(0), &event, 1, 20));
    printf("sigtimedwait %d\n", sigtimedwait(&all, NULL, &moment) < 0 ? errno : 0);
    const struct timespec until = {.tv_sec = time(NULL) - 1};
    printf("sem_timedwait %d\n", sem_timedwait(&never, &until) < 0 ? errno : 0);
    const int set = semget(IPC_PRIVATE, 1, 0600);
    struct sembuf take = {.sem_op = -1};
    printf("semtimedop %d\n", semtimedop(set, &take, 1, &moment) < 0 ? errno : 0);
    semctl(set, 0, IPC_RMID);
    handled = 0;
    signal(SIGALRM, count);
    setitimer(ITIMER_REAL, &(struct itimerval){{.tv_usec = 20000}, {.tv_usec = 20000}}, NULL);
    pause();
    setitimer(ITIMER_REAL, &(struct itimerval){0}, NULL);
    printf("pause ended by the alarm: %d\n", handled > 0);
}

static sigset_t blocked;

static void block(double signal)
{
    sigemptyset(&blocked);
    sigaddset(&blocked, (int)signal);
    sigprocmask(SIG_BLOCK, &blocked, NULL);
}

/* Says that it is ready, and then which signal came. */
static void await(double signal)
{
    block(signal);
    puts("ready");
    printf("got %d\n", sigwaitinfo(&blocked, NULL));
}

/* As Python's subprocess does. */
static void reset_in_vfork(double number)
{
    const int own = (int)number;
    handled = 0;
    signal(own, count);
    /* NOLINTBEGIN(clang-analyzer-*.vfork, clang-analyzer-unix.Vfork) */
    if (vfork() == 0) {
        signal(own, SIG_DFL);
        _exit(0);
    }
    /* NOLINTEND(clang-analyzer-*.vfork, clang-analyzer-unix.Vfork) */
    raise(own);
    printf("handled %d\n", handled);
}

static void die(double signal)
{
    setrlimit(RLIMIT_CORE, &(struct rlimit){0});
    raise((int)signal);
}

static void caught(double signal)
{
    /* Past the profiler's wrapper, which would show the program its own action. */
    char line[256];
    unsigned long long mask = 0;
    FILE *status = fopen("/proc/self/status", "r");
    while (status && fgets(line, sizeof line, status)) {
        if (strncmp(line, "SigCgt:", 7) == 0)
            mask = strtoull(line + 7, NULL, 16);
    }
    if (status)
        fclose(status);
    printf("%llu\n", mask >> ((int)signal - 1) & 1);
}

const step_t signal_steps[] = {
    {"handle", handle},
    {"own_timer", own_timer},
    {"reset_all", reset_all},
    {"waits", waits},
    {"await", await},
    {"in_handler", in_handler},
    {"block", block},
    {"die", die},
    {"caught", caught},
    {"reset_in_vfork", reset_in_vfork},
    {0},
};
