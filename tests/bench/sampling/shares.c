/* Does a fixed amount of work, split 60, 30 and 10, and prints the seconds that each part took. */
#include "now.h"

#include <stdio.h>
#include <stdlib.h>

enum { STEPS_PER_POINT = 500000 };

static volatile unsigned long long result = 1;

#define PART(name, points)                                                                         \
    __attribute__((noinline)) static double name(void)                                             \
    {                                                                                              \
        const double start = now();                                                                \
        unsigned long long state = result;                                                         \
        for (long step = 0; step < (long)(points)*STEPS_PER_POINT; step++)                         \
            state = (state ^ state >> 29) * 0xbf58476d1ce4e5b9ULL;                                 \
        result = state;                                                                            \
        return now() - start;                                                                      \
    }

PART(sixty, 60)
PART(thirty, 30)
PART(ten, 10)

int main(int argc, char **argv)
{
    double seconds[3] = {0};
    for (long rounds = argc > 1 ? strtol(argv[1], NULL, 10) : 0; rounds > 0; rounds--) {
        seconds[0] += sixty();
        seconds[1] += thirty();
        seconds[2] += ten();
    }
    printf("%f %f %f\n", seconds[0], seconds[1], seconds[2]);
    return 0;
}
