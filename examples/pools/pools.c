#include "pools_settings.h"

#include <inttypes.h>

static void show(const pools_pool_t *pool)
{
    printf("%s: %" PRIu64 " workers as %s, timeout %g s\n", pools_pool_name(pool),
           pool->max_children, pool->user, pool->timeout);
    for (size_t i = 0; i < pool->ports.count; i++)
        printf("  port %" PRIu64 "\n", pool->ports.items[i]);
    for (size_t i = 0; i < pool->env.count; i++)
        printf("  %s=%s\n", pool->env.entries[i].key, pool->env.entries[i].value);
}

int main(int argc, char **argv)
{
    const int status = pools_settings_load(&argc, argv);
    if (status)
        return status < 0;
    const pools_values_t *const values = pools_snapshot();
    for (size_t i = 0; i < pools_pool_count(values); i++)
        show(pools_pool_at(values, i));
    return 0;
}
