/* Writes the message that env_last_error returns. Nothing here allocates, so nothing fails. */
#ifndef LIBENV_ERROR_H
#define LIBENV_ERROR_H

#include <libenv/env.h>

/* Each returns the status that it describes. */
env_status_t envp_fail_name(const char *name);
env_status_t envp_fail_value(env_status_t status, const char *name, const char *text,
                             const char *expected);
env_status_t envp_fail_choice(const char *name, const char *text, const char *const *choices);

#endif
