/* Times the count of this host's GPUs, beside a load of the settings, which includes it. */
#include "../settings/timing.h"

#include "profcore_settings.h"
#include "registry/gpus.h"

#include <stdlib.h>

enum { ROUNDS = 1001 };

int main(void)
{
    static double counts[ROUNDS], loads[ROUNDS];
    size_t gpus = 0;
    for (size_t round = 0; round < ROUNDS; round++) {
        const double start = now_ns();
        gpus = profcore_count_gpus("/sys");
        const double counted = now_ns();
        if (profcore_settings_load(NULL, NULL) != SETTINGS_OK)
            return EXIT_FAILURE;
        counts[round] = counted - start;
        loads[round] = now_ns() - counted;
        settings_collect(profcore_settings());
    }
    const double count = percentile(counts, ROUNDS, 50);
    const double load = percentile(loads, ROUNDS, 50);
    printf("| GPUs found | Counting them, µs | A load, µs | Share |\n"
           "| ---: | ---: | ---: | ---: |\n"
           "| %zu | %.1f | %.1f | %.0f%% |\n",
           gpus, count / 1e3, load / 1e3, 100 * count / load);
    return EXIT_SUCCESS;
}
