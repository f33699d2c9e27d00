/* Two unequal threads meet at a barrier. Only the slower matters, until it is the faster. */
#include "subject.h"

#include <pthread.h>

DEFINE_WORK(heavy, 0, 2000)
DEFINE_WORK(light, 1, 1200)

static pthread_barrier_t barrier;
/* By the round's parity, so that one thread never writes what the other has yet to read. */
static bool goes_on[2];

void subject_prepare(void)
{
    pthread_barrier_init(&barrier, NULL, 2);
}

void *subject_first_thread(void *unused)
{
    for (unsigned round = 0;; round++) {
        heavy();
        goes_on[round % 2] = subject_progress();
        pthread_barrier_wait(&barrier);
        if (!goes_on[round % 2])
            return unused;
    }
}

void *subject_second_thread(void *unused)
{
    for (unsigned round = 0;; round++) {
        light();
        pthread_barrier_wait(&barrier);
        if (!goes_on[round % 2])
            return unused;
    }
}
