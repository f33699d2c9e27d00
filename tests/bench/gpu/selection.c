/* Times profcore_gpu_select for known kernels, through the shared library as a tool would. */
#include "../settings/timing.h"

#include <libprofcore/gpu.h>

#include <pthread.h>
#include <stdlib.h>
#include <time.h>

enum { KERNELS = 1000, CALLS = 1000000, ROUNDS = 7, THREADS = 2, LONGEST = 256, TARGET_NS = 100 };

typedef struct scenario {
    const char *label;
    int symbol_length;
    bool range, period, groups; /* none of which skips a dispatch */
    bool by_handle;
} scenario_t;

static const scenario_t scenarios[] = {
    {"patterns, 24-byte symbols", .symbol_length = 24},
    {"patterns, 256-byte symbols", .symbol_length = LONGEST},
    {"patterns and a range", 24, .range = true},
    {"patterns and a period", 24, .period = true},
    {"patterns and counter groups", 24, .groups = true},
    {"all four", 24, .range = true, .period = true, .groups = true},
    {"all four, by kernel handle", 24, true, true, true, .by_handle = true},
};

static const scenario_t *scenario;
static profcore_gpu_selection_t *selection;
static char symbols[KERNELS][LONGEST + 1];
static profcore_gpu_kernel_t *kernels[KERNELS];

static double thread_time_ns(void)
{
    struct timespec time;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
    return (double)time.tv_sec * 1e9 + (double)time.tv_nsec;
}

static void require(bool condition, const char *what)
{
    if (condition)
        return;
    fprintf(stderr, "can't %s\n", what);
    exit(EXIT_FAILURE);
}

/* All threads dispatch the same kernels on one device, so they contend for every count. */
static void *dispatch(void *data)
{
    size_t collected = 0;
    const double start = thread_time_ns();
    for (size_t i = 0; i < CALLS; i++) {
        const size_t kernel = i * 7 % KERNELS;
        collected += scenario->by_handle
                         ? profcore_gpu_select_kernel(kernels[kernel], 0)->collected
                         : profcore_gpu_select(selection, symbols[kernel], 0)->collected;
    }
    *(double *)data = (thread_time_ns() - start) / CALLS;
    require(collected == CALLS, "collect every dispatch");
    return NULL;
}

static double median_ns(size_t thread_count)
{
    double times[ROUNDS * THREADS];
    for (size_t round = 0; round < ROUNDS; round++) {
        pthread_t threads[THREADS];
        for (size_t i = 0; i < thread_count; i++)
            require(!pthread_create(&threads[i], NULL, dispatch, &times[round * thread_count + i]),
                    "start a thread");
        for (size_t i = 0; i < thread_count; i++)
            pthread_join(threads[i], NULL);
    }
    return percentile(times, ROUNDS * thread_count, 50);
}

static void prepare(void)
{
    const settings_pair_t pairs[] = {
        {"gpu_kernel_filter_include_regex", "gemm"},
        {"gpu_kernel_filter_exclude_regex", "_f16$"},
        {"gpu_kernel_filter_range", scenario->range ? "1-1000000000" : NULL},
        {"gpu_collection_period", scenario->period ? "0:3600000000000:0" : NULL},
        {"gpu_counter_groups", scenario->groups ? "pmc: A B\npmc: C" : NULL},
    };
    require(!settings_set_many(profcore_settings(), pairs, sizeof pairs / sizeof *pairs), "set up");
    selection = profcore_gpu_selection_new();
    for (int i = 0; i < KERNELS; i++) {
        snprintf(symbols[i], sizeof symbols[i], "gemm%0*d", scenario->symbol_length - 4, i);
        kernels[i] = profcore_gpu_kernel_of(selection, symbols[i]);
        require(kernels[i] != NULL, "add a kernel");
    }
}

int main(void)
{
    printf("| Selection among %d kernels, ns a call | 1 thread | %d threads | Under %d |\n"
           "| --- | ---: | ---: | --- |\n",
           KERNELS, THREADS, TARGET_NS);
    for (size_t i = 0; i < sizeof scenarios / sizeof *scenarios; i++) {
        scenario = &scenarios[i];
        prepare();
        const double alone = median_ns(1);
        const double together = median_ns(THREADS);
        printf("| %s | %.0f | %.0f | %s |\n", scenario->label, alone, together,
               alone < TARGET_NS && together < TARGET_NS ? "met" : "MISSED");
        profcore_gpu_selection_free(selection);
    }
    return EXIT_SUCCESS;
}
