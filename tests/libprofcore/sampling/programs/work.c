/* Steps whose profiles are known. */
#include "subject.h"

#include <dlfcn.h>
#include <pthread.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <threads.h>
#include <unistd.h>

#define FRAME __attribute__((noinline))

FRAME void first(double seconds)
{
    BURN(seconds);
}

FRAME void second(double seconds)
{
    BURN(seconds);
}

FRAME static void third(double seconds)
{
    BURN(seconds);
}

FRAME void nap(double seconds)
{
    if (usleep((useconds_t)(seconds * 1e6)) != 0)
        puts("woken early");
}

/* Its name is one that each kind of result must escape. */
#ifdef __clang__
void awkward(double seconds) __asm__("a<b>&c;d]]>'e");
#else
void awkward(double seconds) __asm__("\"a<b>&c;d]]>'e\""); /* gcc leaves the quoting to us */
#endif
FRAME void awkward(double seconds)
{
    BURN(seconds);
}

__attribute__((always_inline)) static inline void inner(double seconds)
{
    BURN(seconds);
}

FRAME static void outer(double seconds)
{
    inner(seconds);
}

FRAME static void recurse(double depth)
{
    if (depth > 1)
        recurse(depth - 1);
    else
        first(0.1);
}

static void *run_second(void *seconds)
{
    pthread_setname_np(pthread_self(), "worker");
    second(*(double *)seconds);
    return NULL;
}

static int run_third(void *seconds)
{
    third(*(double *)seconds);
    return 7;
}

/* Thread 1 runs `second` with all signals blocked, as workers often do; thread 2 runs `third`. */
static void threads(double seconds)
{
    sigset_t all;
    sigset_t before;
    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, &before);
    pthread_t posix;
    pthread_create(&posix, NULL, run_second, &seconds);
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    thrd_t standard;
    thrd_create(&standard, run_third, &seconds);
    first(seconds);
    pthread_join(posix, NULL);
    int result = 0;
    thrd_join(standard, &result);
    printf("thread gave %d\n", result);
}

FRAME static void *idle_for_ever(void *unused)
{
    pause();
    return unused;
}

static void idler(double unused)
{
    (void)unused;
    pthread_t thread;
    pthread_create(&thread, NULL, idle_for_ever, NULL);
}

/* Opens the plug-in by a relative name, and leaves its folder before calling it. */
static void plugin(double seconds)
{
    void *library = chdir(PLUGIN_FOLDER) == 0 ? dlopen("./libplugin.so", RTLD_NOW) : NULL;
    if (!library || chdir("/") != 0)
        abort();
    __extension__((void (*)(double))dlsym(library, "plugin_work"))(seconds);
    dlclose(library);
}

FRAME static void touch(double megabytes)
{
    const size_t size = (size_t)(megabytes * 1e6);
    char *memory = mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    madvise(memory, size, MADV_NOHUGEPAGE);
    for (size_t i = 0; i < size; i += (size_t)getpagesize())
        memory[i] = 1;
}

/* Spends its time in one of the profiler's wrappers. */
static void mask(double seconds)
{
    sigset_t none;
    sigemptyset(&none);
    FOR_CPU_SECONDS(seconds)
    {
        for (int i = 0; i < 1000; i++)
            pthread_sigmask(SIG_BLOCK, &none, NULL);
    }
}

static void resident(double unused)
{
    (void)unused;
    char text[128] = "";
    FILE *stream = fopen("/proc/self/statm", "r");
    if (!stream || !fgets(text, sizeof text, stream))
        abort();
    fclose(stream);
    char *rest = NULL;
    strtol(text, &rest, 10);
    printf("%ld\n", strtol(rest, NULL, 10) * getpagesize());
}

static void say(double number)
{
    printf("%g\n", number);
}

const step_t work_steps[] = {
    {"first", first},     {"second", second},     {"third", third},
    {"nap", nap},         {"awkward", awkward},   {"outer", outer},
    {"recurse", recurse}, {"threads", threads},   {"idler", idler},
    {"plugin", plugin},   {"touch", touch},       {"mask", mask},
    {"say", say},         {"resident", resident}, {0},
};
