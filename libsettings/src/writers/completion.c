#include "writers/completion.h"

#include "common/text.h"

#include <string.h>

void stg_escape_shell_name(stg_writer_t *writer, const char *name)
{
    for (; *name; name++)
        stg_buffer_putc(&writer->out,
                        (char)(stg_is_word(*name) || strchr("-.+", *name) ? *name : '_'));
}

const char *stg_short_help(stg_writer_t *writer, const stg_option_t *option)
{
    const char *const help = option->help;
    size_t length = 0;
    while (help[length] && !(help[length] == '.' && (!help[length + 1] || help[length + 1] == ' ')))
        length++;
    stg_put_printable(&writer->scratch, help, length);
    return stg_take_scratch(writer);
}

bool stg_runs_command(const stg_writer_t *writer)
{
    const char *const rest = strstr(writer->command.usage, "--");
    return rest && (strstr(rest, "COMMAND") || strstr(rest, "PROGRAM"));
}
