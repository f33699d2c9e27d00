/* Two threads take turns at one lock. Work outside it matters only until the lock is never free. */
#include "subject.h"

#include <pthread.h>

DEFINE_WORK(outside, 0, 1200)
DEFINE_WORK(inside, 1, 800)

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;

void subject_prepare(void)
{
}

void *subject_first_thread(void *unused)
{
    do {
        outside();
        pthread_mutex_lock(&lock);
        inside();
        pthread_mutex_unlock(&lock);
    } while (subject_progress());
    return unused;
}

void *subject_second_thread(void *unused)
{
    return subject_first_thread(unused);
}
