/* The warnings and losses of a run, from all its processes. They stay in the session, whatever the
 * log shows, so that the results can say what to doubt. */
#ifndef PC_DOUBTS_H
#define PC_DOUBTS_H

/* Adds the text, unless the run has it. It allocates nothing. */
void pc_doubts_add(const char *text);
/* For a new session, which takes over the texts that were added before there was one. */
void pc_doubts_save_early(void);

void pc_doubts_visit(void (*visit)(const char *text, void *data), void *data);

#endif
