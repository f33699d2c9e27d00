/* Results for a run whose launcher could not write them. */
#ifndef RUN_RECOVER_H
#define RUN_RECOVER_H

#include <stdbool.h>

/* Takes the place of the session's owner, which has gone. */
bool recover_this_session(void);

/* For --recover: the session in `folder`, or if that is NULL every abandoned one in tmpdir. */
bool recover_sessions(const char *folder);

#endif
