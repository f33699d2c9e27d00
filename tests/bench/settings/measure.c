/* One run of one contender: PROGRAM load|lookup|get|get-reloading FILE. */
#include "contender.h"
#include "timing.h"

#include <err.h>
#include <pthread.h>
#include <sched.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>

enum {
    BATCHES = 11,
    BATCH_NS = 200000,
    PATIENCE_NS = 2000000000,
    MAX_READERS = 32,
    LOOKUP_NAMES = 128,
};

static const sample_t *lookup_set[LOOKUP_NAMES];
static atomic_size_t reloads;
static atomic_bool finished;

/* Never inlined, so that a profiler can be told to look at this alone. */
__attribute__((noinline)) static void timed_load(const char *path)
{
    if (!contender.load(path))
        errx(EXIT_FAILURE, "%s did not load", path);
}

static struct rusage usage(void)
{
    struct rusage used;
    getrusage(RUSAGE_THREAD, &used);
    return used;
}

static void measure_load(const char *path)
{
    (void)now_ns(); /* the clock's own first use is not the contender's */
    const size_t heap = heap_bytes();
    const long faults = usage().ru_minflt;
    const double start = now_ns();
    timed_load(path);
    const double elapsed = now_ns() - start;
    const long faulted = usage().ru_minflt - faults;
    const size_t held = heap_bytes() - heap;
    printf("ns %.0f\nbytes %zu\nfaults %ld\n", elapsed, held, faulted);
}

static double time_batch(const reader_t *reader, size_t count)
{
    const sample_t *const probe = sample_probe(reader->type);
    const double start = now_ns();
    if (!reader->read(probe, count))
        errx(EXIT_FAILURE, "%s read a wrong value", reader->name);
    return now_ns() - start;
}

/* The least of three, so that an interruption does not leave the batches too short to time. */
static size_t batch_size(const reader_t *reader)
{
    for (size_t count = 1;; count *= 2) {
        int long_enough = 0;
        while (long_enough < 3 && time_batch(reader, count) >= BATCH_NS)
            long_enough++;
        if (long_enough == 3)
            return count;
    }
}

/* While reloading, a batch counts only if this thread ran throughout and a reload ended meanwhile:
 * then the two really ran side by side. */
static double time_read(const reader_t *reader, size_t count, bool reloading)
{
    for (const double start = now_ns(); now_ns() - start < PATIENCE_NS;) {
        const long switches = usage().ru_nivcsw;
        const size_t before = reloads;
        const double elapsed = time_batch(reader, count);
        if (!reloading || (reloads != before && usage().ru_nivcsw == switches))
            return elapsed / (double)count;
    }
    errx(EXIT_FAILURE, "no reload ran beside the reads; this needs two free processors");
}

/* The readers take turns, batch by batch. Prints each one's median time, over `steps`. */
static void race(const reader_t *readers, size_t steps, bool reloading)
{
    static double times[MAX_READERS][BATCHES];
    size_t sizes[MAX_READERS], count = 0;
    for (; count < MAX_READERS && readers[count].name; count++)
        sizes[count] = batch_size(&readers[count]);
    for (size_t batch = 0; batch < BATCHES; batch++)
        for (size_t i = 0; i < count; i++)
            times[i][batch] = time_read(&readers[i], sizes[i], reloading);
    for (size_t i = 0; i < count; i++)
        printf("%s %.4f\n", readers[i].name, percentile(times[i], BATCHES, 50) / (double)steps);
}

static bool read_by_name(const sample_t *probe, size_t count)
{
    bool right = true;
    for (size_t left = count; left; left--)
        right &= contender.holds(probe);
    return right;
}

static bool read_lookup_set(const sample_t *probe, size_t count)
{
    (void)probe;
    bool right = true;
    for (size_t left = count; left; left--)
        for (size_t i = 0; i < LOOKUP_NAMES; i++)
            right &= contender.holds(lookup_set[i]);
    return right;
}

/* As many names at every size, spread over the table, and of the types that all contenders have. */
static void measure_lookup(void)
{
    for (size_t i = 0; i < LOOKUP_NAMES; i++) {
        size_t index = i * sample_count / LOOKUP_NAMES;
        while (samples[index].type > SAMPLE_STRING)
            index = index + 1 < sample_count ? index + 1 : 0;
        lookup_set[i] = &samples[index];
    }
    race((const reader_t[]){{"ns", read_lookup_set, SAMPLE_BOOL}, {0}}, LOOKUP_NAMES, false);
}

static void measure_get(void)
{
    static const reader_t by_name[] = {
        {"bool", read_by_name, SAMPLE_BOOL},
        {"int", read_by_name, SAMPLE_INT},
        {"double", read_by_name, SAMPLE_DOUBLE},
        {"string", read_by_name, SAMPLE_STRING},
        {0},
    };
    if (contender.prepare_readers && !contender.prepare_readers())
        errx(EXIT_FAILURE, "can't prepare the readers");
    race(contender.readers ? contender.readers : by_name, 1, false);
}

static void *keep_reloading(void *unused)
{
    for (; !finished; reloads++)
        if (!contender.reload())
            errx(EXIT_FAILURE, "a reload failed, or changed nothing");
    return unused;
}

/* Gives `other` the first of our processors, and keeps the rest. */
static void part_from(pthread_t other)
{
    cpu_set_t ours, theirs;
    if (sched_getaffinity(0, sizeof ours, &ours) != 0 || CPU_COUNT(&ours) < 2)
        errx(EXIT_FAILURE, "this needs two processors");
    size_t first = 0;
    while (!CPU_ISSET(first, &ours))
        first++;
    CPU_CLR(first, &ours);
    CPU_ZERO(&theirs);
    CPU_SET(first, &theirs);
    if (pthread_setaffinity_np(other, sizeof theirs, &theirs) != 0 ||
        sched_setaffinity(0, sizeof ours, &ours) != 0)
        errx(EXIT_FAILURE, "can't give each thread a processor");
}

static void measure_get_reloading(void)
{
    pthread_t thread;
    if (!contender.reload || pthread_create(&thread, NULL, keep_reloading, NULL) != 0)
        errx(EXIT_FAILURE, "can't reload on another thread");
    part_from(thread);
    race(contender.readers, 1, true);
    finished = true;
    pthread_join(thread, NULL);
    printf("reloads %zu\n", (size_t)reloads);
}

int main(int argc, char **argv)
{
    if (argc != 3)
        errx(2, "usage: %s load|lookup|get|get-reloading FILE", argv[0]);
    const char *const work = argv[1];
    if (contender.prepare)
        contender.prepare();
    if (strcmp(work, "load") == 0)
        measure_load(argv[2]);
    else
        timed_load(argv[2]);

    for (size_t i = 0; i < sample_count; i++)
        if (!contender.holds(&samples[i]))
            errx(EXIT_FAILURE, "%s is not %s", samples[i].name, samples[i].text);

    if (strcmp(work, "lookup") == 0)
        measure_lookup();
    else if (strcmp(work, "get") == 0)
        measure_get();
    else if (strcmp(work, "get-reloading") == 0)
        measure_get_reloading();
    else if (strcmp(work, "load") != 0)
        errx(2, "unknown work \"%s\"", work);
    return EXIT_SUCCESS;
}
