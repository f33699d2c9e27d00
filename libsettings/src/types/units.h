/* Sizes and durations as people write them. */
#ifndef STG_UNITS_H
#define STG_UNITS_H

#include "types/types.h"

/* Adds the value as a whole number of the largest unit that gives it exactly, such as 512MiB or
 * 90s. Returns false, having added nothing, for zero, another type, or where no unit fits. */
bool stg_print_in_units(stg_buffer_t *out, stg_setting_t setting, const settings_value_t *value);

#endif
