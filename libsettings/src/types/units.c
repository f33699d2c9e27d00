#include "types/units.h"

#include <inttypes.h>
#include <libenv/env.h>

static bool print_size(stg_buffer_t *out, uint64_t bytes)
{
    static const char *const units[] = {"1TiB", "1TB",  "1GiB", "1GB", "1MiB",
                                        "1MB",  "1KiB", "1kB",  "1B"};
    const char *const *unit = units;
    uint64_t scale = 1;
    while (env_parse_size(*unit, &scale) == ENV_OK && bytes % scale)
        unit++;
    stg_buffer_printf(out, "%" PRIu64 "%s", bytes / scale, *unit + 1);
    return true;
}

/* A count is exact if the parser makes the same double of it. */
static bool print_duration(stg_buffer_t *out, double seconds)
{
    static const char *const units[] = {"1h", "1min", "1s", "1ms", "1us", "1ns"};
    for (size_t i = 0; i < sizeof units / sizeof *units; i++) {
        double parsed = 1;
        env_parse_duration(units[i], &parsed);
        char text[sizeof "-1234567890min"];
        if (snprintf(text, sizeof text, "%.0f%s", seconds / parsed, units[i] + 1) <
                (int)sizeof text &&
            env_parse_duration(text, &parsed) == ENV_OK && parsed == seconds) {
            stg_buffer_puts(out, text);
            return true;
        }
    }
    return false;
}

bool stg_print_in_units(stg_buffer_t *out, stg_setting_t setting, const settings_value_t *value)
{
    if (setting.record->type == SETTINGS_TYPE_SIZE)
        return value->as_uint && print_size(out, value->as_uint);
    return setting.record->type == SETTINGS_TYPE_DURATION && value->as_double != 0 &&
           print_duration(out, value->as_double);
}
