/* What the writers' suites share. */
#ifndef TESTS_WRITERS_FIXTURE_H
#define TESTS_WRITERS_FIXTURE_H

#include "support/suite.h"

#include <libsettings/settings.h>

enum { FORMAT_COUNT = SETTINGS_FORMAT_FISH + 1 };

/* A registry with a setting of every type, a rule, fallbacks and a secret. */
settings_registry_t *new_registry(void);
/* The text, to be released with free. */
char *written(const settings_snapshot_t *snapshot, settings_format_t format);

#endif
