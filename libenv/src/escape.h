/* Users' text in a message or a listing: it stays on its line and can't steer a terminal. */
#ifndef LIBENV_ESCAPE_H
#define LIBENV_ESCAPE_H

enum { ENVP_ESCAPE_SIZE = sizeof "\\u0000" };

/* Takes a control character or one byte from `*text`, and returns it as a string that is safe to
 * show; `room` may hold it. */
const char *envp_escape_next(const char **text, char room[ENVP_ESCAPE_SIZE]);

#endif
