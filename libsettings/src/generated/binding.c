#include "generated/binding.h"

#include "registry/registry.h"
#include "resolve/plugins.h"

#include <stdlib.h>

static void report_later_table(void)
{
    settings_print_diagnostic(
        &(settings_diagnostic_t){
            .severity = SETTINGS_SEVERITY_ERROR,
            .code = SETTINGS_CODE_SCHEMA,
            .place = "settings",
            .text = "this program needs a later libsettings than " PROJECT_VERSION},
        stderr);
}

settings_status_t stg_bind(settings_binding_t *binding, const void *generated,
                           stg_read_generated_fn *read, settings_registry_t **bound)
{
    *bound = __atomic_load_n(&binding->registry, __ATOMIC_ACQUIRE);
    if (*bound)
        return SETTINGS_OK;
    stg_table_t *const table = calloc(1, sizeof *table);
    if (table && !read(table, generated)) {
        stg_table_free(table);
        report_later_table();
        return SETTINGS_ERROR_VERSION;
    }
    settings_registry_t *const registry = stg_registry_new(table, (stg_sink_t){0});
    if (!registry)
        return SETTINGS_ERROR_MEMORY;
    registry->own_table->generated = generated;
    registry->binding = binding;
    if (__atomic_compare_exchange_n(&binding->registry, bound, registry, false, __ATOMIC_ACQ_REL,
                                    __ATOMIC_ACQUIRE)) {
        *bound = registry;
        return SETTINGS_OK;
    }
    /* Another thread bound its registry first, so this one is not needed. */
    registry->binding = NULL;
    settings_free(registry);
    return SETTINGS_OK;
}

const void *stg_bound_values(const void *generated, const settings_snapshot_t *snapshot)
{
    if (!snapshot || !generated)
        return NULL;
    if (snapshot->table->generated == generated)
        return snapshot->values;
    const stg_plugins_t *const plugins = snapshot->table->plugins;
    for (size_t i = 1; plugins && i < plugins->count; i++)
        if (__atomic_load_n(&plugins->layouts[i].generated, __ATOMIC_RELAXED) == generated)
            return (const char *)snapshot->values + plugins->layouts[i].values.first;
    return NULL;
}
