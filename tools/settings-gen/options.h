/* The command line of settings-gen. */
#ifndef OPTIONS_H
#define OPTIONS_H

#include <libsettings/settings.h>

enum { GO_ON = -1 };

typedef struct job {
    settings_registry_t *options; /* owns the texts; release it with settings_free */
    const char *schema;
    const char *folder;
    bool exported;
} job_t;

/* Fills the job and returns GO_ON, or answers or complains and returns the exit status. */
int read_options(int argc, char **argv, job_t *job);

#endif
