#include "session/log.h"

#include "base/escape.h"
#include "base/raw_file.h"
#include "profcore_settings.h"
#include "session/doubts.h"
#include "session/job.h"
#include "session/journal.h"
#include "session/log_file.h"
#include "session/session.h"

#include <errno.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

typedef struct style {
    const char *label;
    const char *colour;
} style_t;

static const style_t styles[PC_LOG_DETAIL + 1] = {
    [PC_LOG_ERROR] = {.label = "error", .colour = "31"},
    [PC_LOG_WARNING] = {.label = "warning", .colour = "35"},
};

static const char *speaker = "profcore";

void pc_log_as(const char *name)
{
    speaker = name;
}

static bool may_colour(void)
{
    const char *refused = NULL;
    const char *terminal = NULL;
    env_get_string("NO_COLOR", "", &refused);
    env_get_string("TERM", "dumb", &terminal);
    return !profcore_get_monochrome() && !*refused && strcmp(terminal, "dumb") != 0 &&
           isatty(STDERR_FILENO);
}

/* Dumps of rocprofiler-systems hold log_level at its default, so that leaves the say to verbose. */
static pc_log_level_t chosen_level(void)
{
    switch (profcore_get_log_level()) {
    case PROFCORE_LOG_LEVEL_TRACE:
    case PROFCORE_LOG_LEVEL_DEBUG:
        return PC_LOG_DETAIL;
    case PROFCORE_LOG_LEVEL_WARNING:
        return PC_LOG_WARNING;
    case PROFCORE_LOG_LEVEL_ERROR:
    case PROFCORE_LOG_LEVEL_CRITICAL:
        return PC_LOG_ERROR;
    case PROFCORE_LOG_LEVEL_OFF:
        return PC_LOG_NOTHING;
    case PROFCORE_LOG_LEVEL_INFO:
        break;
    }
    if (profcore_get_debug() || profcore_get_verbose() > 0)
        return PC_LOG_DETAIL;
    return profcore_get_verbose() < 0 ? PC_LOG_ERROR : PC_LOG_INFO;
}

bool pc_log_shows(pc_log_level_t level)
{
    const int saved_errno = errno;
    const bool shows = level <= chosen_level() &&
                       (level == PC_LOG_ERROR || pc_rank_passes(profcore_get_rank_filter_logs()));
    errno = saved_errno;
    return shows;
}

/* The ranks that rank_filter_logs names each speak, since the job's first may not be among them. */
static bool is_first_to_say(const char *text)
{
    return pc_session_claim(text) &&
           (!settings_ranges_is_all(profcore_get_rank_filter_logs()) || pc_job_claim(text));
}

/* It passes by the program's stderr stream, whose lock, buffer and orientation are its own. */
static void write_line(const style_t *style, char *text)
{
    char *line = NULL;
    size_t size = 0;
    FILE *stream = open_memstream(&line, &size);
    if (!stream)
        return;
    fprintf(stream, "%s: ", speaker);
    if (style->label && may_colour())
        fprintf(stream, "\033[1;%sm%s:\033[0m ", style->colour, style->label);
    else if (style->label)
        fprintf(stream, "%s: ", style->label);
    for (const char *part; (part = strsep(&text, "\n"));) {
        pc_put_plain(stream, part);
        putc('\n', stream);
    }
    if (fclose(stream) == 0)
        pc_write_to_stderr(line, size);
    free(line);
}

void pc_log(pc_log_level_t level, const char *text)
{
    if (!pc_log_shows(level) || (level == PC_LOG_WARNING && !is_first_to_say(text)))
        return;
    pc_log_file_add(speaker, styles[level].label, text);
    char *copy = strdup(text);
    if (copy)
        write_line(&styles[level], copy);
    free(copy);
}

SETTINGS_PRINTF(3, 0)
static void say(pc_log_level_t level, bool is_doubt, const char *format, va_list arguments)
{
    const int saved_errno = errno;
    char *text = NULL;
    if ((is_doubt || pc_log_shows(level)) && vasprintf(&text, format, arguments) >= 0) {
        if (is_doubt)
            pc_doubts_add(text);
        pc_log(level, text);
        free(text);
    }
    errno = saved_errno;
}

void pc_error(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    say(PC_LOG_ERROR, false, format, arguments);
    va_end(arguments);
}

void pc_loss(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    say(PC_LOG_ERROR, true, format, arguments);
    va_end(arguments);
}

void pc_warning(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    say(PC_LOG_WARNING, true, format, arguments);
    va_end(arguments);
}

void pc_report_unprofiled(const char *text, int error)
{
    if (!pc_journal_note_unsampled())
        pc_session_claim(PC_UNPROFILED_CLAIM);
    char line[256];
    snprintf(line, sizeof line, "%s: warning: %s: %s\n", speaker, text, strerrordesc_np(error));
    if (chosen_level() >= PC_LOG_WARNING && pc_session_claim(line))
        pc_write_to_stderr(line, strlen(line));
}

void pc_inform(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    say(PC_LOG_INFO, false, format, arguments);
    va_end(arguments);
}

void pc_detail(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    say(PC_LOG_DETAIL, false, format, arguments);
    va_end(arguments);
}

void pc_log_diagnostic(const settings_diagnostic_t *diagnostic, void *unused)
{
    (void)unused;
    char key[1024];
    snprintf(key, sizeof key, "%s %s", diagnostic->place, diagnostic->text);
    const bool is_error = diagnostic->severity == SETTINGS_SEVERITY_ERROR;
    if (is_error || (diagnostic->severity == SETTINGS_SEVERITY_WARNING &&
                     pc_log_shows(PC_LOG_WARNING) && is_first_to_say(key))) {
        pc_log_file_add(diagnostic->place, is_error ? "error" : "warning", diagnostic->text);
        settings_print_diagnostic(diagnostic, stderr);
    }
}

void pc_log_errors_only(const settings_diagnostic_t *diagnostic, void *unused)
{
    if (diagnostic->severity == SETTINGS_SEVERITY_ERROR)
        pc_log_diagnostic(diagnostic, unused);
}
