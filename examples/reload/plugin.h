/* What the server expects of a plug-in, under the symbol "plugin". */
#ifndef PLUGIN_H
#define PLUGIN_H

#include <libsettings/settings.h>

typedef struct plugin {
    const char *name;
    settings_registry_t *(*settings)(void);
    /* The snapshot is the server's, and has the plug-in's values too. */
    void (*answer)(int client, const settings_snapshot_t *snapshot);
} plugin_t;

#endif
