/* Writes the message that env_last_error returns. Nothing here allocates, so nothing fails. */
#ifndef LIBENV_ERROR_H
#define LIBENV_ERROR_H

#include <libenv/env.h>

/* Each of these returns the status that its message describes. */
env_status_t envp_report_bad_name(const char *name);
env_status_t envp_report_bad_value(env_status_t status, const char *name, const char *text,
                                   const char *expected);
env_status_t envp_report_bad_choice(const char *name, const char *text, const char *const *choices);

#endif
