/* libsettings with the schema whose generated NAME_settings function the build names. */
#include "libsettings.h"

settings_registry_t *SCHEMA_SETTINGS(void);

static bool load(const char *path)
{
    return load_registry(SCHEMA_SETTINGS(), path);
}

const contender_t contender = {.load = load, .holds = registry_holds};
