/* Values of every type: what is accepted prints as text that reads back as the same value. */
#include "fuzz.h"

static void require_sorted_and_apart(settings_ranges_t ranges)
{
    for (size_t i = 0; i < ranges.count; i++) {
        const settings_interval_t interval = ranges.intervals[i];
        require(interval.first <= interval.last);
        require(!i || (interval.first > 0 && interval.first - 1 > ranges.intervals[i - 1].last));
    }
    require(!ranges.count || settings_ranges_contains(ranges, ranges.intervals[0].last));
}

static void require_read_back(const settings_registry_t *registry, settings_id_t id)
{
    enum { LONGEST_VALUE = 1 << 20 };
    char *const printed = settings_value_text(settings_current(registry), id);
    require(printed);
    if (strlen(printed) <= LONGEST_VALUE) {
        size_t errors = 0;
        settings_registry_t *const twin = fresh_registry(&errors);
        require(settings_set(twin, settings_name(twin, id), printed) == SETTINGS_OK);
        require_same_value(registry, twin, id);
        settings_free(twin);
    }
    free(printed);
}

/* The first byte picks the setting. */
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    if (!size)
        return 0;
    size_t errors = 0;
    settings_registry_t *const registry = fresh_registry(&errors);
    const settings_id_t id = (uint8_t)(data[0] - 'a') % settings_count(registry);
    char *const text = text_of(data + 1, size - 1);
    const settings_status_t status = settings_set(registry, settings_name(registry, id), text);
    require_all_or_nothing(registry, settings_defaults(registry), status, errors);
    if (status == SETTINGS_OK)
        require_read_back(registry, id);
    settings_ranges_t ranges;
    require(settings_get_ranges(registry, "r", &ranges) == SETTINGS_OK);
    require_sorted_and_apart(ranges);
    free(text);
    settings_free(registry);
    return 0;
}
