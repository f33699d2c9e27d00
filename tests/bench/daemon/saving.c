/* The time from a finished save to the new value. */
#include "daemon.h"

#include <poll.h>

enum { SAVES = 100, MOST_MS = 50 };

static void save(int number)
{
    const char *const name = number % 2 ? "daemon.conf" : "daemon.conf.new";
    FILE *const file = fopen(name, "w");
    require(file && fprintf(file, "number = %d\n", number) > 0 && fclose(file) == 0, "a save");
    require(rename(name, "daemon.conf") == 0, "a rename");
}

void measure_saving(void)
{
    settings_registry_t *const registry = daemon_settings();
    struct pollfd files = {.fd = settings_files_fd(registry), .events = POLLIN};
    const uint64_t generation = settings_generation(settings_current(registry));
    double times[SAVES];
    for (int number = 1; number <= SAVES; number++) {
        save(number);
        const double start = now_ns();
        while (daemon_get_number() != number)
            require(poll(&files, 1, 10000) == 1 && !settings_reload_changed(registry), "a reload");
        times[number - 1] = (now_ns() - start) / 1e6;
    }
    const uint64_t reloads = settings_generation(settings_current(registry)) - generation;
    const double median = percentile(times, SAVES, 50);
    print_row("From a finished save to the new value", "under 50 ms, with one reload",
              times[SAVES - 1] < MOST_MS && reloads == SAVES,
              "%.0f ms, and at worst %.0f ms; %d saves gave %d reloads", median, times[SAVES - 1],
              SAVES, (int)reloads);
}
