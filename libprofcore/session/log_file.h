/* The copy of the profiler's messages that log_file asks for. */
#ifndef PC_LOG_FILE_H
#define PC_LOG_FILE_H

/* Adds "TIME PID SPEAKER: LABEL: TEXT" in one write, so that the processes of a run can share the
 * file. TIME is in seconds since 1970, and `label` may be NULL. It says so if it can't. */
void pc_log_file_add(const char *speaker, const char *label, const char *text);

#endif
