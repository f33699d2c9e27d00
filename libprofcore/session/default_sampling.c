#include "session/default_sampling.h"

#include "profcore_settings.h"

static bool user_set(const char *name)
{
    const settings_registry_t *registry = profcore_settings();
    return settings_is_set(settings_current(registry), settings_find(registry, name));
}

bool pc_sample_by_default(void)
{
    if (!profcore_get_enabled() || profcore_get_mode() != PROFCORE_MODE_TRACE || user_set("mode") ||
        user_set("use_sampling"))
        return true;
    return settings_set(profcore_settings(), "use_sampling", "true") == SETTINGS_OK;
}
