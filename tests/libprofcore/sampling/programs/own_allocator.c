/* Forks with an allocator that guards fork from its first call on, as jemalloc does. The
 * child must not allocate, as it must not after a fork in a signal handler. */
#include <pthread.h>
#include <stdbool.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

void *__libc_malloc(size_t size); /* NOLINT(bugprone-reserved-identifier,cert-dcl*) */

static pthread_mutex_t mutex = PTHREAD_MUTEX_INITIALIZER;

static bool is_child;

static void lock(void)
{
    pthread_mutex_lock(&mutex);
}

static void unlock(void)
{
    pthread_mutex_unlock(&mutex);
}

static void unlock_in_child(void)
{
    is_child = true;
    unlock();
}

void *malloc(size_t size)
{
    static bool guarded;
    if (!guarded) {
        guarded = true;
        pthread_atfork(lock, unlock, unlock_in_child);
    }
    if (is_child)
        _exit(1);
    lock();
    void *memory = __libc_malloc(size);
    unlock();
    return memory;
}

int main(void)
{
    alarm(20);
    if (fork() == 0)
        _exit(0);
    int status = 0;
    return wait(&status) < 0 || status != 0;
}
