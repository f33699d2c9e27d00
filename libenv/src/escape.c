#include "escape.h"

#include <stdio.h>

const char *envp_escape(char byte, char room[ENVP_ESCAPE_SIZE])
{
    if (byte == '\n')
        return "\\n";
    if (byte == '\t')
        return "\\t";
    if ((unsigned char)byte < ' ' || byte == '\x7f')
        snprintf(room, ENVP_ESCAPE_SIZE, "\\x%02x", (unsigned char)byte);
    else
        snprintf(room, ENVP_ESCAPE_SIZE, "%c", byte);
    return room;
}
