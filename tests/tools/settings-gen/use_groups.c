/* Prints what the getters of odd.ini give. It is built both as C and as C++. */
#include <sys/stat.h>

#include "odd_settings.h"

#include <inttypes.h>

static void show_plain_settings(void)
{
    const odd_entries_t entries = odd_get_entries();
    for (uint32_t i = 0; i < entries.count; i++)
        printf("%s:%s ", entries.entries[i].key, entries.entries[i].value);
    const odd_key_entry_t *const key = odd_key_find(odd_get_key(), "k");
    printf("%" PRIu64 " %d %" PRId64 " %d %d %zu %s\n", key ? key->value : 0,
           odd_value_find(odd_get_value(), "a")->value == ODD_VALUE_ON, odd_get_items().items[1],
           odd_get_class().items[0] == ODD_CLASS_C, odd_get_flags().items[1], odd_get_waits().count,
           odd_get_folders().items[1]);
}

static void show_pool(const odd_pool_t *pool)
{
    const odd_pool_st_mtime_t times = odd_pool_get_st_mtime(pool);
    printf("%s %s %d %g %d %g %" PRIu32 " %s %" PRIu64 " %d\n", odd_pool_name(pool),
           odd_pool_get_name(pool), odd_pool_get_linux(pool), odd_pool_get_count(pool),
           odd_pool_get_template(pool) == ODD_POOL_TEMPLATE_STATIC,
           odd_pool_st_mtime_find(times, "half")->value, times.count,
           odd_entries_find(odd_get_entries(), "b")->origin ? "set" : "default",
           odd_pool_get_size_t(pool).items[0], odd_pool_get_last(pool));
}

int main(int argc, char **argv)
{
    const odd_values_t *const defaults = odd_snapshot();
    if (odd_pool_count(defaults) || odd_pool_at(defaults, 0) || odd_pool_find(defaults, "www"))
        return 1;
    show_plain_settings();
    if (odd_settings_load(&argc, argv))
        return 2;
    show_plain_settings();
    const odd_values_t *const values = odd_snapshot();
    for (size_t i = 0; i < odd_pool_count(values); i++)
        show_pool(odd_pool_at(values, i));
    if (odd_pool_find(values, "www") != odd_pool_at(values, 1) || odd_pool_find(values, "WWW") ||
        odd_pool_at(values, 2) || odd_values_of(settings_current(odd_settings())) != values)
        return 3;
    printf("%" PRIo64 "\n", odd_table_get_defaults(odd_table_find(values, "t")));
    settings_free(odd_settings());
    return 0;
}
