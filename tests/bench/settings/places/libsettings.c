/* libsettings with `standard_files`. The path is the root of the system's trees. */
#include "contenders/libsettings.h"
#include "places_settings.h"

static bool load(const char *path)
{
    return settings_use_root(places_settings(), path) == SETTINGS_OK &&
           load_registry(places_settings(), NULL);
}

const contender_t contender = {.load = load, .holds = registry_holds};
