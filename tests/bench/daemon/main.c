#include "daemon.h"

#include <inttypes.h>
#include <stdarg.h>
#include <stdlib.h>
#include <unistd.h>

static bool all_hold = true;

void print_row(const char *work, const char *target, bool holds, const char *format, ...)
{
    va_list args;
    va_start(args, format);
    printf("| %s | ", work);
    vprintf(format, args);
    printf(" | %s | %s |\n", target, holds ? "yes" : "**no**");
    fflush(stdout);
    va_end(args);
    all_hold &= holds;
}

void require(bool has_worked, const char *what)
{
    if (has_worked)
        return;
    fprintf(stderr, "bench-daemon: %s failed\n", what);
    exit(2);
}

void change(void)
{
    char text[sizeof "-9223372036854775808"];
    snprintf(text, sizeof text, "%" PRId64, daemon_get_number() + 1);
    const settings_pair_t pairs[] = {{"number", text}, {"text", text}};
    require(!settings_set_many(daemon_settings(), pairs, 2), "a change");
}

int main(void)
{
    char folder[] = "/tmp/bench-daemon-XXXXXX";
    require(mkdtemp(folder) && chdir(folder) == 0, "making a folder");
    require(!daemon_settings_load(NULL, NULL) && !settings_reclaim(daemon_settings()), "the load");
    puts("| Work | Measured | Target | Holds |\n| --- | --- | --- | --- |");
    measure_saving();
    measure_reading();
    measure_memory();
    require(unlink("daemon.conf") == 0 && rmdir(folder) == 0, "removing the folder");
    return !all_hold;
}
