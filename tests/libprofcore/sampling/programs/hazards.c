/* Steps that trouble profilers. Each prints the same whether it is profiled or not. */
#include "subject.h"

#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <pthread.h>
#include <sched.h>
#include <stddef.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/single_threaded.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

static void report_child(pid_t child)
{
    int status = 0;
    waitpid(child, &status, 0);
    printf("child ended with %d\n", status);
}

static void fork_child(double seconds)
{
    const pid_t child = fork();
    if (child == 0) {
        second(seconds);
        _exit(3);
    }
    report_child(child);
}

static void fork_many(double count)
{
    for (int i = 0; i < count; i++) {
        const pid_t child = fork();
        if (child == 0)
            exit(i);
        report_child(child);
    }
}

static void exec_rest(double unused)
{
    (void)unused;
    later_words[-1] = program_invocation_name;
    execv("/proc/self/exe", later_words - 1);
    abort();
}

static void *live_briefly(void *leaves_early)
{
    first(0.0001);
    if (leaves_early)
        pthread_exit(leaves_early);
    return NULL;
}

static void short_threads(double count)
{
    enum { AT_ONCE = 10 };
    int early = 0;
    for (int done = 0; done < count; done += AT_ONCE) {
        pthread_t threads[AT_ONCE];
        for (int i = 0; i < AT_ONCE; i++)
            pthread_create(&threads[i], NULL, live_briefly, i % 2 ? &early : NULL);
        for (int i = 0; i < AT_ONCE; i++) {
            void *result = NULL;
            pthread_join(threads[i], &result);
            early += result != NULL;
        }
    }
    printf("%d left early; next descriptor %d\n", early, dup(0));
}

static void *outlive_main(void *unused)
{
    second(0.1);
    printf("last thread, with no newline to flush it");
    return unused;
}

static void end_main_thread(double unused)
{
    (void)unused;
    pthread_t thread;
    pthread_create(&thread, NULL, outlive_main, NULL);
    pthread_exit(NULL);
}

static void *wait_for_cancellation(void *unused)
{
    for (;;)
        nap(0.001);
    return unused;
}

static void cancel(double count)
{
    int cancelled = 0;
    for (int i = 0; i < count; i++) {
        pthread_t thread;
        void *result = NULL;
        pthread_create(&thread, NULL, wait_for_cancellation, NULL);
        nap(0.002);
        pthread_cancel(thread);
        pthread_join(thread, &result);
        cancelled += result == PTHREAD_CANCELED; /* NOLINT(performance-no-int-to-ptr) */
    }
    printf("%d cancelled\n", cancelled);
}

static void *load_and_allocate(void *seconds)
{
    FOR_CPU_SECONDS(*(double *)seconds)
    {
        void *volatile memory = malloc(100000);
        dlclose(dlopen(PLUGIN_FOLDER "/libplugin.so", RTLD_NOW));
        free(memory);
    }
    return NULL;
}

static void loader(double seconds)
{
    pthread_t thread;
    pthread_create(&thread, NULL, load_and_allocate, &seconds);
    load_and_allocate(&seconds);
    pthread_join(thread, NULL);
    puts("loaded");
}

/* Closes every descriptor, gives all their numbers to one file, and sees that it stays empty. */
static void close_all(double seconds)
{
    closefrom(3);
    const int own = open("own-file", O_RDWR | O_CREAT | O_TRUNC, 0600);
    for (int i = 700; i < 800; i++)
        dup2(own, i);
    second(seconds);
    nap(0.3);
    struct stat status = {0};
    int still_open = 0;
    for (int i = 700; i < 800; i++)
        still_open += fstat(i, &status) == 0;
    printf("%d open, %lld bytes\n", still_open, (long long)status.st_size);
}

static void *run_on_little_stack(void *seconds)
{
    second(*(double *)seconds);
    return NULL;
}

static void small_stack(double seconds)
{
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, (size_t)PTHREAD_STACK_MIN + 8192);
    pthread_t thread;
    printf("created: %d\n", pthread_create(&thread, &attributes, run_on_little_stack, &seconds));
    pthread_join(thread, NULL);
}

/* The kernel refuses this to a process with a second thread. */
static void be_alone(double unused)
{
    (void)unused;
    printf("unshare: %d\n", unshare(CLONE_VM) == 0 ? 0 : errno);
}

/* Says what a program can see of another thread or an open file. */
static void look_around(double unused)
{
    (void)unused;
    printf("single-threaded: %d; open:", __libc_single_threaded);
    for (int descriptor = 3; descriptor < 1024; descriptor++) {
        if (fcntl(descriptor, F_GETFD) >= 0)
            printf(" %d", descriptor);
    }
    putchar('\n');
}

/* The child of this fork is left to take the later steps. */
static void go_on_in_child(double unused)
{
    (void)unused;
    const pid_t child = fork();
    if (child == 0)
        return;
    report_child(child);
    exit(0);
}

static void limit_descriptors(double count)
{
    setrlimit(RLIMIT_NOFILE, &(struct rlimit){(rlim_t)count, (rlim_t)count});
}

static void limit_files(double bytes)
{
    setrlimit(RLIMIT_FSIZE, &(struct rlimit){(rlim_t)bytes, (rlim_t)bytes});
}

static void become(double user)
{
    if (setuid((uid_t)user) != 0)
        exit(77);
}

/* Runs the remaining words as a command, to which perf_event_open is denied as in a container. */
static void deny_perf(double unused)
{
    (void)unused;
    struct sock_filter rules[] = {
        BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(struct seccomp_data, nr)),
        BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, SYS_perf_event_open, 0, 1),
        BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ERRNO | EPERM),
        BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ALLOW),
    };
    const struct sock_fprog filter = {sizeof rules / sizeof *rules, rules};
    if (prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) != 0 ||
        prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, &filter) != 0)
        exit(77);
    execv(later_words[0], later_words);
    abort();
}

static void leave(double status)
{
    exit((int)status);
}

const step_t hazard_steps[] = {
    {"fork", fork_child},
    {"forks", fork_many},
    {"exec", exec_rest},
    {"short_threads", short_threads},
    {"end_main_thread", end_main_thread},
    {"cancel", cancel},
    {"loader", loader},
    {"close_all", close_all},
    {"small_stack", small_stack},
    {"be_alone", be_alone},
    {"limit_files", limit_files},
    {"limit_descriptors", limit_descriptors},
    {"look_around", look_around},
    {"go_on_in_child", go_on_in_child},
    {"become", become},
    {"deny_perf", deny_perf},
    {"exit", leave},
    {0},
};
