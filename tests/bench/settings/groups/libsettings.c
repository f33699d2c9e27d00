/* libsettings with a group, read by name and through its generated code. */
#include "contenders/libsettings.h"
#include "instances.h"
#include "pools_settings.h"

#include <stdlib.h>

/* The stride is a prime, so it visits every instance, and far apart in memory. */
enum { SOME_NAMES = 128, STRIDE = 7919 };

static const pools_pool_t *held;
static uint64_t plain;

static bool load(const char *path)
{
    return load_registry(pools_settings(), path);
}

static bool holds(const sample_t *sample)
{
    const size_t count = pools_pool_count(pools_snapshot());
    bool right = count > 0 && count == pools_get_instances();
    for (size_t i = 0; right && i < count; i++) {
        sample_t member = *sample;
        right = snprintf(member.name, sizeof member.name, "pool.%s.%s", instance_name(i).text,
                         sample->name) < (int)sizeof member.name &&
                registry_holds(&member);
    }
    return right;
}

/* Names to look up in turn, and the place of the next. */
typedef struct names {
    instance_name_t *items;
    size_t count, next;
} names_t;

static names_t some_names, all_names;

static bool list_names(names_t *names, size_t count)
{
    *names = (names_t){.items = calloc(count, sizeof *names->items), .count = count};
    for (size_t i = 0; names->items && i < count; i++)
        names->items[i] = instance_name(i * STRIDE % pools_get_instances());
    return names->items != NULL;
}

static bool prepare_readers(void)
{
    held = pools_pool_at(pools_snapshot(), 0);
    plain = held->max_children;
    return list_names(&some_names, SOME_NAMES) && list_names(&all_names, pools_get_instances());
}

static bool find_in_turn(names_t *names, const sample_t *probe, size_t count)
{
    const pools_values_t *const values = pools_snapshot();
    for (size_t left = count; left; left--) {
        const pools_pool_t *const pool = pools_pool_find(values, names->items[names->next].text);
        if (!pool || (double)pool->max_children != probe->number)
            return false;
        if (++names->next == names->count)
            names->next = 0;
    }
    return true;
}

static bool find_some(const sample_t *probe, size_t count)
{
    return find_in_turn(&some_names, probe, count);
}

static bool find_all(const sample_t *probe, size_t count)
{
    return find_in_turn(&all_names, probe, count);
}

DEFINE_READ_NUMBER(read_member, uint64_t, pools_pool_get_max_children(held))
DEFINE_READ_NUMBER(read_plain, uint64_t, plain)

static const reader_t readers[] = {
    {"find-some", find_some, SAMPLE_UINT},
    {"find-all", find_all, SAMPLE_UINT},
    {"member", read_member, SAMPLE_UINT},
    {"plain", read_plain, SAMPLE_UINT},
    {0},
};

const contender_t contender = {
    .load = load, .holds = holds, .prepare_readers = prepare_readers, .readers = readers};
