/* The benchmark of programs that run for months. Each part prints rows of one table. */
#ifndef BENCH_DAEMON_H
#define BENCH_DAEMON_H

#include "daemon_settings.h"
#include "timing.h"

void print_row(const char *work, const char *target, bool holds, const char *format, ...)
    SETTINGS_PRINTF(4, 5);
/* Ends the benchmark if something that it needs has failed. */
void require(bool has_worked, const char *what);
/* Gives both settings a new value. */
void change(void);

void measure_reading(void);
void measure_memory(void);
void measure_saving(void);

#endif
