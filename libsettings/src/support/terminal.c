/* Diagnostics on a stream. */
#include "support/report.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

bool stg_wants_colour(FILE *stream)
{
    const char *const no_colour = secure_getenv("NO_COLOR");
    const char *const terminal = secure_getenv("TERM");
    return !(no_colour && *no_colour) && !(terminal && strcmp(terminal, "dumb") == 0) &&
           isatty(fileno(stream));
}

void settings_print_diagnostic(const settings_diagnostic_t *diagnostic, FILE *stream)
{
    static const char *const names[] = {"note", "warning", "error"};
    static const char *const colours[] = {"36", "35", "31"};
    if (stg_wants_colour(stream))
        fprintf(stream, "\033[1m%s: \033[%sm%s:\033[0m %s\n", diagnostic->place,
                colours[diagnostic->severity], names[diagnostic->severity], diagnostic->text);
    else
        fprintf(stream, "%s: %s: %s\n", diagnostic->place, names[diagnostic->severity],
                diagnostic->text);
}
