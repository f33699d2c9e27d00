/* A plug-in with settings of its own. */
#include "footer_settings.h"
#include "plugin.h"

static void answer(int client, const settings_snapshot_t *snapshot)
{
    dprintf(client, "%s\n", footer_values_of(snapshot)->text);
}

__attribute__((visibility("default")))
const plugin_t plugin = {.name = "footer", .settings = footer_settings, .answer = answer};
