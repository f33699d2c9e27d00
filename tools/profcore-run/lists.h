/* The options whose words pick from a list: each has an `apply`, and most have an `accepts`. */
#ifndef RUN_LISTS_H
#define RUN_LISTS_H

#include "launcher.h"

bool is_backend(const char *word, int index);
bool include_backends(launcher_t *launcher, const launcher_use_t *use);
bool exclude_backends(launcher_t *launcher, const launcher_use_t *use);

bool is_output_format(const char *word, int index);
bool choose_output_formats(launcher_t *launcher, const launcher_use_t *use);

bool is_profile_format(const char *word, int index);
bool choose_profile_formats(launcher_t *launcher, const launcher_use_t *use);

bool choose_gpu_metrics(launcher_t *launcher, const launcher_use_t *use);

#endif
