/* libsettings by name, for a schema of any size. */
#ifndef BENCH_LIBSETTINGS_H
#define BENCH_LIBSETTINGS_H

#include "contender.h"

#include <libsettings/settings.h>

/* Loads as a program that was started with --config PATH. */
bool load_registry(settings_registry_t *registry, const char *path);
bool registry_holds(const sample_t *sample);

#endif
