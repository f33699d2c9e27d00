/* Schema files. None is loaded from, since it could name any file of the host. */
#include "fuzz.h"

static void require_names_lead_back(const settings_registry_t *registry, settings_id_t id)
{
    require(settings_find(registry, settings_name(registry, id)) == id);
    require(settings_find(registry, settings_variable(registry, id)) == id);
    for (size_t i = 0; settings_alias(registry, id, i); i++)
        require(settings_find(registry, settings_alias(registry, id, i)) == id);
}

static void use(settings_registry_t *registry, size_t *errors, settings_format_t format)
{
    for (settings_id_t id = 0; id < settings_count(registry); id++) {
        require_names_lead_back(registry, id);
        char *const text = settings_value_text(settings_defaults(registry), id);
        const settings_snapshot_t *const before = settings_current(registry);
        *errors = 0;
        const settings_status_t status = settings_set(registry, settings_name(registry, id), text);
        require_all_or_nothing(registry, before, status, *errors);
        free(text);
    }
    free(written(registry, format));
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    size_t errors = 0;
    settings_schema_t *const schema = settings_schema_new();
    settings_schema_on_diagnostic(schema, judge_diagnostic, &errors);
    settings_schema_read_buffer(schema, "input", (const char *)data, size);
    settings_registry_t *const registry = settings_new(schema);
    settings_schema_free(schema);
    require(!registry == (errors > 0));
    if (registry)
        use(registry, &errors, (settings_format_t)(size % (SETTINGS_FORMAT_FISH + 1)));
    settings_free(registry);
    return 0;
}
