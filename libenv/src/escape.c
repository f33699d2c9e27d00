#include "escape.h"

#include <stdio.h>

const char *envp_escape_next(const char **text, char room[ENVP_ESCAPE_SIZE])
{
    const unsigned char byte = (unsigned char)*(*text)++;
    const unsigned char next = (unsigned char)**text;
    if (byte == '\n')
        return "\\n";
    if (byte == '\t')
        return "\\t";
    if (byte == 0xc2 && next >= 0x80 && next <= 0x9f) { /* the C1 controls, in UTF-8 */
        snprintf(room, ENVP_ESCAPE_SIZE, "\\u%04x", next);
        ++*text;
    } else if (byte < ' ' || byte == 0x7f) {
        snprintf(room, ENVP_ESCAPE_SIZE, "\\x%02x", byte);
    } else {
        room[0] = (char)byte;
        room[1] = '\0';
    }
    return room;
}
