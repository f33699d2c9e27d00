#include "error.h"

#include "escape.h"

#include <string.h>

/* Names and values are cut early, which leaves most of the message for what is accepted. */
enum { MESSAGE_SIZE = 2048, QUOTED_BYTES = 120 };

static const char ellipsis[] = "...";

static _Thread_local char message[MESSAGE_SIZE];

const char *env_last_error(void)
{
    return message;
}

/* Adds all of `text` or, where the message is full, an ellipsis. */
static bool add(const char *text)
{
    const size_t length = strlen(message);
    const bool fits = length + strlen(text) + sizeof ellipsis <= sizeof message;
    snprintf(message + length, sizeof message - length, "%s", fits ? text : ellipsis);
    return fits;
}

static bool continues_utf8_character(char byte)
{
    return ((unsigned char)byte & 0xc0) == 0x80;
}

static void add_escaped(const char *text)
{
    size_t length = strnlen(text, QUOTED_BYTES);
    while (length > 0 && continues_utf8_character(text[length]))
        length--;
    char room[ENVP_ESCAPE_SIZE];
    for (const char *at = text; at < text + length;)
        add(envp_escape_next(&at, room));
    if (text[length])
        add(ellipsis);
}

static void start(env_status_t status, const char *name, const char *text)
{
    message[0] = '\0';
    if (name) {
        add_escaped(name);
        add(": ");
    }
    add("\"");
    add_escaped(text);
    add("\" is ");
    add(env_status_text(status));
}

env_status_t envp_fail_name(const char *name)
{
    start(ENV_ERROR_NAME, NULL, name ? name : "");
    add(" for a variable");
    return ENV_ERROR_NAME;
}

env_status_t envp_fail_value(env_status_t status, const char *name, const char *text,
                             const char *expected)
{
    start(status, name, text);
    add("; expected ");
    add(expected);
    if (status == ENV_ERROR_AMBIGUOUS)
        add(", with no decimal comma or thousands separator");
    return status;
}

env_status_t envp_fail_choice(const char *name, const char *text, const char *const *choices)
{
    start(ENV_ERROR_CHOICE, name, text);
    for (size_t i = 0; choices[i]; i++) {
        if (!add(i == 0 ? ": " : ", ") || !add(choices[i]))
            break;
    }
    return ENV_ERROR_CHOICE;
}
