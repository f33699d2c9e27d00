/* Messages on standard error, each in one write. Not for signal handlers. */
#ifndef PC_LOG_H
#define PC_LOG_H

#include <libsettings/settings.h>

/* What messages start with: "profcore" unless a tool gives its own name, which is not copied. */
void pc_log_as(const char *name);

void pc_error(const char *format, ...) SETTINGS_PRINTF(1, 2);
/* Shown once a run, however many threads, processes and MPI ranks say the same. */
void pc_warning(const char *format, ...) SETTINGS_PRINTF(1, 2);
/* A sink for settings_on_diagnostic that shows errors, and warnings as pc_warning does. */
void pc_log_diagnostic(const settings_diagnostic_t *diagnostic, void *unused);
void pc_log_errors_only(const settings_diagnostic_t *diagnostic, void *unused);
/* Progress and where results are; hidden when `verbose` is negative. */
void pc_inform(const char *format, ...) SETTINGS_PRINTF(1, 2);
/* Shown when `verbose` is positive, or with `debug`. */
void pc_detail(const char *format, ...) SETTINGS_PRINTF(1, 2);

#endif
