/* Schema files. None is loaded from, since it could name any file of the host. */
#include "fuzz.h"

static void require_names_lead_back(const settings_registry_t *registry, settings_id_t id)
{
    require(settings_find(registry, settings_name(registry, id)) == id);
    require(settings_find(registry, settings_variable(registry, id)) == id);
    for (size_t i = 0; settings_alias(registry, id, i); i++)
        require(settings_find(registry, settings_alias(registry, id, i)) == id);
}

/* Gives the default of a setting or of a member's declaration to the API, under this name. */
static void set_default(settings_registry_t *registry, size_t *errors, settings_id_t id,
                        const char *name)
{
    char *const text = settings_value_text(settings_defaults(registry), id);
    require(text);
    const settings_snapshot_t *const before = settings_current(registry);
    *errors = 0;
    const settings_status_t status = settings_set(registry, name, text);
    require_all_or_nothing(registry, before, status, *errors);
    free(text);
}

static void make_instance(settings_registry_t *registry, size_t *errors, settings_id_t group)
{
    const char *const prefix = settings_name(registry, group);
    require(settings_find(registry, prefix) == group);
    settings_id_t member;
    for (size_t i = 0; (member = settings_member(registry, group, i)) != SETTINGS_NO_ID; i++) {
        const char *const declared = settings_name(registry, member);
        require(settings_find(registry, declared) == member);
        char *name;
        require(asprintf(&name, "%s.One.1%s", prefix, declared + strlen(prefix)) > 0);
        set_default(registry, errors, member, name);
        require(settings_find(registry, name) ==
                settings_find_in_instance(settings_current(registry), member, "One.1"));
        free(name);
    }
}

static void use(settings_registry_t *registry, size_t *errors, settings_format_t format)
{
    for (settings_id_t id = 0; id < settings_count(registry); id++) {
        require_names_lead_back(registry, id);
        set_default(registry, errors, id, settings_name(registry, id));
    }
    for (size_t i = 0; settings_group(registry, i) != SETTINGS_NO_ID; i++)
        make_instance(registry, errors, settings_group(registry, i));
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
