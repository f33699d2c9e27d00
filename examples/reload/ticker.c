/* Reloads on SIGHUP. The signal is taken in the main loop, since a handler may only read. */
#include "ticker_settings.h"

#include <signal.h>
#include <time.h>

static void announce(const settings_change_t *change, void *data)
{
    (void)data;
    for (size_t i = 0; i < change->count; i++)
        fprintf(stderr, "ticker: %s changed\n", settings_name(change->registry, change->ids[i]));
}

static int wait_for_signal(const sigset_t *signals, double seconds)
{
    const time_t whole = (time_t)seconds;
    const struct timespec timeout = {whole, (long)((seconds - (double)whole) * 1e9)};
    return sigtimedwait(signals, NULL, &timeout);
}

static int tick(FILE *out, const sigset_t *signals)
{
    for (;;) {
        /* Values that must agree come from one snapshot. */
        const ticker_values_t *const now = ticker_snapshot();
        if (fprintf(out, "%s\n", now->message) < 0 || fflush(out))
            return 1;
        const int received = wait_for_signal(signals, now->interval);
        if (received == SIGINT || received == SIGTERM)
            return 0;
        if (received != SIGHUP)
            continue;
        if (ticker_settings_reload() != SETTINGS_OK)
            fputs("ticker: going on with the old settings\n", stderr);
        /* Nothing holds the old values any more, so memory stays flat over any number of reloads.
         */
        settings_collect(ticker_settings());
    }
}

int main(int argc, char **argv)
{
    sigset_t signals;
    sigemptyset(&signals);
    sigaddset(&signals, SIGHUP);
    sigaddset(&signals, SIGINT);
    sigaddset(&signals, SIGTERM);
    sigprocmask(SIG_BLOCK, &signals, NULL);

    const int status = ticker_settings_load(&argc, argv);
    if (status)
        return status < 0;
    FILE *const out = *ticker_get_output() ? fopen(ticker_get_output(), "a") : stdout;
    if (!out || settings_watch(ticker_settings(), announce, NULL) != SETTINGS_OK) {
        perror(ticker_get_output());
        return 1;
    }
    const int failed = tick(out, &signals);
    return fclose(out) || failed;
}
