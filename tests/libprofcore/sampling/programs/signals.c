/* Steps that use signals, or wait in ways that a signal would end. */
#include "subject.h"

#include <errno.h>
#include <poll.h>
#include <pthread.h>
#include <semaphore.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/epoll.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/select.h>
#include <sys/sem.h>
#include <sys/signalfd.h>
#include <sys/socket.h>
#include <sys/time.h>
#include <sys/uio.h>
#include <sys/wait.h>
#include <ucontext.h>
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

#pragma GCC diagnostic ignored "-Wdeprecated-declarations"

/* Each of libc's older calls sets the action by a path of its own. */
static void old_calls(double number)
{
    const int own = (int)number;
    handled = 0;
    printf("was default: %d\n", sigset(own, SIG_DFL) == SIG_DFL);
    first(0.02);
    sigignore(own);
    raise(own);
    sysv_signal(own, SIG_DFL);
    first(0.02);
    ssignal(own, count);
    siginterrupt(own, 1);
    second(0.03);
    raise(own);
    printf("handled %d\n", handled);
}

static void *read_for_ever(void *error)
{
    int ends[2];
    char byte = 0;
    *(int *)error = pipe(ends) == 0 && read(ends[0], &byte, 1) < 0 ? errno : 0;
    return NULL;
}

static void *pause_for_ever(void *error)
{
    pause();
    *(int *)error = errno;
    return NULL;
}

/* Wakes threads that were waiting before the handler was there, and not before it means to. */
static void interrupt(double number)
{
    int errors[2] = {0, 0};
    pthread_t threads[2];
    pthread_create(&threads[0], NULL, read_for_ever, &errors[0]);
    pthread_create(&threads[1], NULL, pause_for_ever, &errors[1]);
    nap(0.05);
    sigaction((int)number, &(struct sigaction){.sa_handler = count}, NULL);
    nap(0.05);
    for (int i = 0; i < 2; i++) {
        const int early = pthread_tryjoin_np(threads[i], NULL) == 0;
        while (!early && pthread_tryjoin_np(threads[i], NULL) != 0) {
            pthread_kill(threads[i], (int)number);
            nap(0.01);
        }
        printf("early: %d; error %d\n", early, errors[i]);
    }
}

static void *read_late(void *file)
{
    nap(0.03);
    for (char bytes[4096]; read(*(int *)file, bytes, sizeof bytes) > 0;)
        continue;
    return NULL;
}

static void long_writes(double unused)
{
    (void)unused;
    static char bytes[1 << 21];
    int ends[2];
    socketpair(AF_UNIX, SOCK_STREAM, 0, ends);
    pthread_t reader;
    pthread_create(&reader, NULL, read_late, &ends[0]);
    printf("write %zd\n", write(ends[1], bytes, sizeof bytes));
    printf("send %zd\n", send(ends[1], bytes, sizeof bytes, 0));
    printf("writev %zd\n", writev(ends[1], &(struct iovec){bytes, sizeof bytes}, 1));
    close(ends[1]);
    pthread_join(reader, NULL);
}

static void read_signal(double number)
{
    block(number);
    first(0.05);
    kill(getpid(), (int)number);
    struct signalfd_siginfo info = {0};
    const ssize_t size = read(signalfd(-1, &blocked, 0), &info, sizeof info);
    printf("read %zd bytes: signal %u, code %d\n", size, info.ssi_signo, info.ssi_code);
}

static volatile sig_atomic_t failed_children;

static void fork_and_wait(int signal)
{
    const pid_t child = fork();
    if (child == 0)
        _exit(0);
    int status = 0;
    waitpid(child, &status, 0);
    failed_children = failed_children + (status != 0);
    count(signal);
    ualarm(500, 0); /* NOLINT(bugprone-signal-handler, cert-sig30-c): it is a system call */
}

static void fork_in_handler(double forks)
{
    handled = 0;
    signal(SIGALRM, fork_and_wait);
    ualarm(500, 0);
    while (handled < forks) {
        void *volatile memory = malloc(5000);
        free(memory);
    }
    signal(SIGALRM, SIG_IGN);
    printf("%d children failed\n", failed_children);
}

/* A page that can't be touched lies below it. */
static stack_t guarded_stack(size_t size)
{
    const size_t page = (size_t)getpagesize();
    char *memory =
        mmap(NULL, page + size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    mprotect(memory, page, PROT_NONE);
    return (stack_t){.ss_sp = memory + page, .ss_size = size};
}

static void signal_stack(double size)
{
    const stack_t own = guarded_stack((size_t)size);
    stack_t before;
    stack_t after;
    printf("set: %d\n", sigaltstack(&own, &before));
    second(0.05);
    sigaltstack(&(stack_t){.ss_flags = SS_DISABLE}, &after);
    printf("flags %d and %d; ours: %d\n", before.ss_flags, after.ss_flags,
           after.ss_sp == own.ss_sp && after.ss_size == own.ss_size);
}

static void work_in_coroutine(void)
{
    second(0.05);
    nap(0.01);
}

static void coroutine(double size)
{
    static ucontext_t caller;
    static ucontext_t callee;
    /* The loader needs a large stack to bind a function at its first call. */
    work_in_coroutine();
    getcontext(&callee);
    callee.uc_stack = guarded_stack((size_t)size);
    callee.uc_link = &caller;
    makecontext(&callee, work_in_coroutine, 0);
    printf("switched: %d\n", swapcontext(&caller, &callee));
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
    {"old_calls", old_calls},
    {"interrupt", interrupt},
    {"long_writes", long_writes},
    {"read_signal", read_signal},
    {"fork_in_handler", fork_in_handler},
    {"signal_stack", signal_stack},
    {"coroutine", coroutine},
    {0},
};
