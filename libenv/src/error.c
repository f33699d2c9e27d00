#include "error.h"

#include "common/text.h"

#include <string.h>

/* Names and values are cut early, which leaves most of the message for what is accepted. */
enum { MESSAGE_SIZE = 2048, MAX_QUOTED_BYTES = 120 };

static const char ellipsis[] = "...";

/* The message is a fixed array, so that a failed read needs no memory and a thread's end frees
 * nothing. */
static _Thread_local char message[MESSAGE_SIZE];

const char *env_last_error(void)
{
    return message;
}

/* Appends all of `text`. If that does not fit, it appends an ellipsis and returns false. */
static bool append(const char *text)
{
    const size_t length = strlen(message);
    const bool fits = length + strlen(text) + sizeof ellipsis <= sizeof message;
    snprintf(message + length, sizeof message - length, "%s", fits ? text : ellipsis);
    return fits;
}

static void append_escaped(const char *text)
{
    const size_t length = stg_utf8_cut_length(text, strnlen(text, MAX_QUOTED_BYTES));
    for (size_t at = 0; at < length;) {
        char printable[STG_PRINTABLE_SIZE];
        at += stg_next_printable(text + at, length - at, printable);
        append(printable);
    }
    if (text[length])
        append(ellipsis);
}

static void start_message(env_status_t status, const char *name, const char *text)
{
    message[0] = '\0';
    if (name) {
        append_escaped(name);
        append(": ");
    }
    append("\"");
    append_escaped(text);
    append("\" is ");
    append(env_status_text(status));
}

env_status_t envp_report_bad_name(const char *name)
{
    start_message(ENV_ERROR_NAME, NULL, name ? name : "");
    append(" for a variable");
    return ENV_ERROR_NAME;
}

env_status_t envp_report_bad_value(env_status_t status, const char *name, const char *text,
                                   const char *expected)
{
    start_message(status, name, text);
    append("; expected ");
    append(expected);
    if (status == ENV_ERROR_AMBIGUOUS)
        append(", with no decimal comma or thousands separator");
    return status;
}

env_status_t envp_report_bad_choice(const char *name, const char *text, const char *const *choices)
{
    start_message(ENV_ERROR_CHOICE, name, text);
    for (size_t i = 0; choices[i]; i++) {
        if (!append(i == 0 ? ": " : ", ") || !append(choices[i]))
            break;
    }
    return ENV_ERROR_CHOICE;
}
