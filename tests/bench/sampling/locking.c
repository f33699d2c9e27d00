/* The worst case for a profiler that adds a thread: nothing but calls in which glibc takes a lock
 * only once a process has a second thread. Prints the seconds that they took. */
#include "now.h"

#include <stdio.h>
#include <stdlib.h>

enum { CALLS = 10000000, PAST_THREAD_CACHE = 2000 };

int main(void)
{
    FILE *zeros = fopen("/dev/zero", "r");
    if (!zeros)
        return 1;
    const double start = now();
    for (int i = 0; i < CALLS; i++) {
        void *volatile memory = malloc(PAST_THREAD_CACHE + (size_t)getc(zeros));
        free(memory);
    }
    printf("%f\n", now() - start);
    return fclose(zeros) != 0;
}
