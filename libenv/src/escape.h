/* Users' text in a message or a listing: it stays on its line and can't steer a terminal. */
#ifndef LIBENV_ESCAPE_H
#define LIBENV_ESCAPE_H

enum { ENVP_ESCAPE_SIZE = sizeof "\\x00" };

/* The byte itself as a string, or a C escape for a control character; `room` may hold it. */
const char *envp_escape(char byte, char room[ENVP_ESCAPE_SIZE]);

#endif
