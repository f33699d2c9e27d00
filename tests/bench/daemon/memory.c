/* How memory grows over many changes, with readers at work. */
#include "daemon.h"

#include <pthread.h>
#include <stdatomic.h>
#include <stdlib.h>

enum { READERS = 4, CHANGES = 1000000, CHANGES_A_SAMPLE = 1000, MIB = 1 << 20 };

static atomic_bool stop;

static void *keep_reading(void *unused)
{
    while (!stop) {
        const settings_snapshot_t *const snapshot = settings_acquire(daemon_settings());
        const daemon_values_t *const values = daemon_values_of(snapshot);
        require(strtoll(values->text, NULL, 10) == values->number, "a reading");
        settings_release(snapshot);
    }
    return unused;
}

static void measure_growth(const char *work)
{
    const size_t before = heap_bytes();
    size_t most = before;
    for (int i = 1; i <= CHANGES; i++) {
        change();
        const size_t bytes = i % CHANGES_A_SAMPLE ? 0 : heap_bytes();
        most = bytes > most ? bytes : most;
    }
    print_row(work, "under 1 MiB", most - before < MIB, "The heap grows by at most %.1f KiB",
              (double)(most - before) / 1024);
}

void measure_memory(void)
{
    pthread_t threads[READERS];
    change();
    for (size_t i = 0; i < READERS; i++)
        require(!pthread_create(&threads[i], NULL, keep_reading, NULL), "starting a thread");
    measure_growth("A million changes under four readers");
    const settings_snapshot_t *const stalled = settings_acquire(daemon_settings());
    measure_growth("A million changes under four readers, with one hold stalled");
    settings_release(stalled);
    stop = true;
    for (size_t i = 0; i < READERS; i++)
        pthread_join(threads[i], NULL);
}
