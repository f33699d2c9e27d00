#include "runtime/log.h"

#include "profcore_settings.h"
#include "runtime/escape.h"
#include "runtime/job.h"
#include "runtime/session.h"

#include <errno.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>
#include <sys/syscall.h>
#include <unistd.h>

typedef struct level {
    const char *label;
    const char *colour;
    bool once;
} level_t;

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

static bool is_first_to_say(const char *text)
{
    return pc_session_claim(text) && pc_job_claim(text);
}

/* It passes by the program's stderr stream, whose lock, buffer and orientation are its own. */
static void write_line(const level_t *level, char *text)
{
    char *line = NULL;
    size_t size = 0;
    FILE *stream = open_memstream(&line, &size);
    if (!stream)
        return;
    fprintf(stream, "%s: ", speaker);
    if (level->label && may_colour())
        fprintf(stream, "\033[1;%sm%s:\033[0m ", level->colour, level->label);
    else if (level->label)
        fprintf(stream, "%s: ", level->label);
    for (const char *part; (part = strsep(&text, "\n"));) {
        pc_put_plain(stream, part);
        putc('\n', stream);
    }
    if (fclose(stream) == 0)
        syscall(SYS_write, STDERR_FILENO, line, size);
    free(line);
}

SETTINGS_PRINTF(2, 0) static void say(level_t level, const char *format, va_list arguments)
{
    const int saved_errno = errno;
    char *text = NULL;
    if (vasprintf(&text, format, arguments) >= 0) {
        if (!level.once || is_first_to_say(text))
            write_line(&level, text);
        free(text);
    }
    errno = saved_errno;
}

static bool says(int64_t verbosity)
{
    return profcore_get_verbose() >= verbosity || profcore_get_debug();
}

void pc_error(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    say((level_t){.label = "error", .colour = "31"}, format, arguments);
    va_end(arguments);
}

void pc_warning(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    if (says(0))
        say((level_t){.label = "warning", .colour = "35", .once = true}, format, arguments);
    va_end(arguments);
}

void pc_inform(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    if (says(0))
        say((level_t){0}, format, arguments);
    va_end(arguments);
}

void pc_detail(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    if (says(1))
        say((level_t){0}, format, arguments);
    va_end(arguments);
}

void pc_log_diagnostic(const settings_diagnostic_t *diagnostic, void *unused)
{
    (void)unused;
    char key[1024];
    snprintf(key, sizeof key, "%s %s", diagnostic->place, diagnostic->text);
    if (diagnostic->severity == SETTINGS_SEVERITY_ERROR ||
        (diagnostic->severity == SETTINGS_SEVERITY_WARNING && is_first_to_say(key)))
        settings_print_diagnostic(diagnostic, stderr);
}

void pc_log_errors_only(const settings_diagnostic_t *diagnostic, void *unused)
{
    if (diagnostic->severity == SETTINGS_SEVERITY_ERROR)
        pc_log_diagnostic(diagnostic, unused);
}
