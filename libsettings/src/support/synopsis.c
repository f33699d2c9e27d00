#include "support/synopsis.h"

#include "common/text.h"

#include <string.h>

const char *stg_after_word(const char *text)
{
    return stg_skip_space(strchrnul(text, ' '));
}

stg_synopsis_t stg_read_synopsis(const char *text)
{
    while (*text == '-')
        text = stg_after_word(text);
    stg_synopsis_t synopsis = {.argument = text};
    for (bool is_optional = false; *text; text = stg_after_word(text)) {
        is_optional |= *text == '[';
        synopsis.least += !is_optional;
        synopsis.most++;
    }
    if (strstr(synopsis.argument, "..."))
        synopsis.most = SIZE_MAX;
    return synopsis;
}

bool stg_is_valid_synopsis(const char *text)
{
    const char *const argument = stg_read_synopsis(text).argument;
    return (*text == '-' || !*text) && text + strcspn(text, ",=[") >= argument &&
           !strchr(argument, '<') && !strstr(argument, " |") && !strstr(argument, "| ");
}
