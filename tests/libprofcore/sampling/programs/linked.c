/* Links libprofcore, and profiles two stretches of itself. */
#include "subject.h"

#include <libprofcore/profcore.h>
#include <profcore_settings.h>

#include <pthread.h>
#include <semaphore.h>
#include <stdio.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

static sem_t go;

/* NOLINTBEGIN(bugprone-macro-parentheses): it names a function */
#define WORK(name)                                                                                 \
    __attribute__((noinline)) static void *name(void *unused)                                      \
    {                                                                                              \
        BURN(0.15);                                                                                \
        return unused;                                                                             \
    }
/* NOLINTEND(bugprone-macro-parentheses) */

WORK(unprofiled)
WORK(in_older_thread)
WORK(in_newer_thread)
WORK(until_exit)

static void *wait_then_work(void *unused)
{
    while (sem_wait(&go) != 0)
        continue;
    return in_older_thread(unused);
}

static int profile_a_child(void)
{
    profcore_start();
    if (fork() == 0) {
        pthread_t thread;
        pthread_create(&thread, NULL, in_newer_thread, NULL);
        _exit(pthread_join(thread, NULL));
    }
    return wait(NULL) < 0;
}

int main(int argc, char **argv)
{
    if (argc > 1 && strcmp(argv[1], "fork") == 0)
        return profile_a_child();
    pthread_t older;
    pthread_t newer;
    sem_init(&go, 0, 0);
    pthread_create(&older, NULL, wait_then_work, NULL);
    settings_set(profcore_settings(), "sampling_delay", "0");
    printf("running %d\n", profcore_is_running());
    const profcore_status_t status = profcore_start();
    printf("start %d\n", status);
    printf("again %d\n", status == PROFCORE_OK ? profcore_start() : status);
    printf("running %d\n", profcore_is_running());
    sem_post(&go);
    pthread_create(&newer, NULL, in_newer_thread, NULL);
    pthread_join(older, NULL);
    pthread_join(newer, NULL);
    printf("stop %d\n", profcore_stop());
    printf("running %d\n", profcore_is_running());
    unprofiled(NULL);
    profcore_start();
    until_exit(NULL);
    return 0;
}
