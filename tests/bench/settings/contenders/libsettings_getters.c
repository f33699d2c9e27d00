/* The generated getters, each beside a plain global of its type. */
#include "bench200_settings.h"
#include "libsettings.h"

#include <stdlib.h>
#include <string.h>

static bench200_values_t plain;

static bool is_choice(const sample_t *probe, int index)
{
    const settings_registry_t *const registry = bench200_settings();
    return sample_is_spelt(
        probe, settings_choice(registry, settings_find(registry, probe->name), (size_t)index));
}

static bool is_list(const sample_t *probe, settings_list_t list)
{
    return list.count > 0 && strcmp(list.items[list.count - 1], strrchr(probe->text, ',') + 1) == 0;
}

static bool is_ranges(const sample_t *probe, settings_ranges_t ranges)
{
    const uint64_t last = strtoull(strrchr(probe->text, '-') + 1, NULL, 10);
    return ranges.count > 0 && ranges.intervals[ranges.count - 1].last == last;
}

#define DEFINE_PAIR(name, type, keep, is_right)                                                    \
    DEFINE_READ(get_##name, type, bench200_get_probe_##name##_setting(), keep, is_right)           \
    DEFINE_READ(plain_##name, type, plain.probe_##name##_setting, keep, is_right)
#define DEFINE_NUMBER_PAIR(name, type)                                                             \
    DEFINE_PAIR(name, type, KEEP(value), (double)value == probe->number)

/* Spelt out, since `bool` is a macro that DEFINE_NUMBER_PAIR would expand. */
DEFINE_PAIR(bool, bool, KEEP(value), value == probe->number)
DEFINE_NUMBER_PAIR(int, int64_t)
DEFINE_NUMBER_PAIR(uint, uint64_t)
DEFINE_NUMBER_PAIR(double, double)
DEFINE_NUMBER_PAIR(size, uint64_t)
DEFINE_NUMBER_PAIR(duration, double)
DEFINE_PAIR(string, const char *, KEEP(value), sample_is_spelt(probe, value))
DEFINE_PAIR(path, const char *, KEEP(value), sample_is_spelt(probe, value))
DEFINE_PAIR(choice, bench200_probe_choice_setting_t, KEEP(value), is_choice(probe, (int)value))
DEFINE_PAIR(list, settings_list_t, KEEP_BOTH(value.items, value.count), is_list(probe, value))
DEFINE_PAIR(ranges, settings_ranges_t, KEEP_BOTH(value.intervals, value.count),
            is_ranges(probe, value))

/* One read a turn leaves load ports idle, which hides the getter's second load. This does not. */
#define EIGHT_TIMES(get)                                                                           \
    KEEP(value);                                                                                   \
    KEEP(get);                                                                                     \
    KEEP(get);                                                                                     \
    KEEP(get);                                                                                     \
    KEEP(get);                                                                                     \
    KEEP(get);                                                                                     \
    KEEP(get);                                                                                     \
    KEEP(get)
#define DEFINE_BURST(function, get)                                                                \
    DEFINE_READ(function, int64_t, get, EIGHT_TIMES(get), (double)value == probe->number)

DEFINE_BURST(get_burst, bench200_get_probe_int_setting())
DEFINE_BURST(plain_burst, plain.probe_int_setting)

/* clang-format off */
#define PAIR(name, type) {#name, get_##name, type}, {"plain-" #name, plain_##name, type}
/* clang-format on */

static const reader_t readers[] = {
    PAIR(bool, SAMPLE_BOOL),
    PAIR(int, SAMPLE_INT),
    PAIR(uint, SAMPLE_UINT),
    PAIR(double, SAMPLE_DOUBLE),
    PAIR(string, SAMPLE_STRING),
    PAIR(path, SAMPLE_PATH),
    PAIR(choice, SAMPLE_CHOICE),
    PAIR(list, SAMPLE_LIST),
    PAIR(ranges, SAMPLE_RANGES),
    PAIR(size, SAMPLE_SIZE),
    PAIR(duration, SAMPLE_DURATION),
    PAIR(burst, SAMPLE_INT),
    {0},
};

static bool load(const char *path)
{
    if (!load_registry(bench200_settings(), path))
        return false;
    plain = *bench200_snapshot();
    KEEP(&plain);
    return true;
}

/* A reload that changes nothing publishes nothing, so each one finds a variable flipped. */
static bool reload(void)
{
    const sample_t *flipped = samples;
    while (flipped->type != SAMPLE_BOOL)
        flipped++;
    const bench200_values_t *const before = bench200_snapshot();
    bool value;
    return !settings_get_bool(bench200_settings(), flipped->name, &value) &&
           !setenv(flipped->variable, value ? "false" : "true", 1) && !bench200_settings_reload() &&
           bench200_snapshot() != before;
}

const contender_t contender = {
    .load = load, .holds = registry_holds, .readers = readers, .reload = reload};
