/* A program written for the causal macros of rocprofiler-systems. Each round passes every point a
 * known number of times. */
#include <rocprofiler-systems/causal.h>

#include <stdio.h>
#include <time.h>

__attribute__((noinline)) static void work(void)
{
    for (volatile int i = 0; i < 100000; i = i + 1)
        continue;
}

int main(void)
{
    while (clock() < CLOCKS_PER_SEC / 2) {
        ROCPROFSYS_CAUSAL_BEGIN("request")
        work();
        ROCPROFSYS_CAUSAL_END("request");
        /* One place and one buffer give two labels: "lane 0" twice a round, and "lane 1" once. */
        for (int i = 0; i < 3; i++) {
            char label[sizeof "lane 0"];
            snprintf(label, sizeof label, "lane %c", i == 1 ? '1' : '0');
            ROCPROFSYS_CAUSAL_PROGRESS_NAMED(label)
        }
        ROCPROFSYS_CAUSAL_PROGRESS
    }
    return 0;
}
