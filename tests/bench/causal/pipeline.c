/* Two stages with a short queue between them. The slower stage sets the pace. */
#include "subject.h"

#include <pthread.h>

DEFINE_WORK(produce, 0, 700)
DEFINE_WORK(consume, 1, 1000)

enum { CAPACITY = 4 };

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static pthread_cond_t changed = PTHREAD_COND_INITIALIZER;
static int queued;
static bool closed;

void subject_prepare(void)
{
}

void *subject_first_thread(void *unused)
{
    for (bool open = true; open;) {
        produce();
        pthread_mutex_lock(&lock);
        while (queued == CAPACITY && !closed)
            pthread_cond_wait(&changed, &lock);
        queued++;
        open = !closed;
        pthread_mutex_unlock(&lock);
        pthread_cond_signal(&changed);
    }
    return unused;
}

void *subject_second_thread(void *unused)
{
    for (bool open = true; open;) {
        open = subject_progress();
        pthread_mutex_lock(&lock);
        while (queued == 0)
            pthread_cond_wait(&changed, &lock);
        queued--;
        closed = !open;
        pthread_mutex_unlock(&lock);
        pthread_cond_signal(&changed);
        consume();
    }
    return unused;
}
