/* Where the settings put the causal results, and which of them a launch has written to. */
#ifndef PROFCORE_CAUSAL_NAMING_H
#define PROFCORE_CAUSAL_NAMING_H

#include <stdbool.h>

/* Each gives an absolute path without an extension, or NULL with a message. Release it with free.
 * The profile is what one report covers; the base is that, with this process's id or rank if
 * use_pid asks for it. */
char *causal_profile_path(void);
char *causal_base_path(void);

/* Notes in the session that a process writes to `base`. Returns whether it is the first to. */
bool causal_note_base(const char *base);
void causal_visit_noted_bases(void (*visit)(const char *base, void *data), void *data);

/* What a process claims in its session once it has said why it recorded nothing. */
#define CAUSAL_EXPLAINED_CLAIM "explained the lack of experiments"

#endif
