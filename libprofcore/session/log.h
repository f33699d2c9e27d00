/* Messages on standard error and in log_file, each in one write. Not for signal handlers. */
#ifndef PC_LOG_H
#define PC_LOG_H

#include <libsettings/settings.h>

/* What messages start with: "profcore" unless a tool gives its own name, which is not copied. */
void pc_log_as(const char *name);

typedef enum pc_log_level {
    PC_LOG_NOTHING,
    PC_LOG_ERROR,
    PC_LOG_WARNING,
    PC_LOG_INFO,
    PC_LOG_DETAIL
} pc_log_level_t;

/* Whether log_level, verbose, debug and rank_filter_logs let such a message through. */
bool pc_log_shows(pc_log_level_t level);

void pc_error(const char *format, ...) SETTINGS_PRINTF(1, 2);
/* An error that says what the results lack. They keep it among their doubts. */
void pc_loss(const char *format, ...) SETTINGS_PRINTF(1, 2);
/* Shown once a run, however many threads, processes and MPI ranks say the same. The results keep it
 * among their doubts. */
void pc_warning(const char *format, ...) SETTINGS_PRINTF(1, 2);
/* Shows a warning or an error that the caller itself puts among the doubts of some results. */
void pc_log(pc_log_level_t level, const char *text);
/* Warns, with the text of an errno value, that a process or a thread gets no samples, and has the
 * launcher fail. It allocates nothing, so the child of any fork may call it, and skips log_file. */
void pc_report_unprofiled(const char *text, int error);
/* A sink for settings_on_diagnostic that shows errors, and warnings as pc_warning does. */
void pc_log_diagnostic(const settings_diagnostic_t *diagnostic, void *unused);
void pc_log_errors_only(const settings_diagnostic_t *diagnostic, void *unused);
/* Progress and where results are. */
void pc_inform(const char *format, ...) SETTINGS_PRINTF(1, 2);
/* The steps of a run, which are shown only on request. */
void pc_detail(const char *format, ...) SETTINGS_PRINTF(1, 2);

#endif
