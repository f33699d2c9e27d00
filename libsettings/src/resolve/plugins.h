/* What a load needs to know of a table that joins a host's declarations with its plug-ins'. The
 * folder mount makes such tables. */
#ifndef STG_PLUGINS_H
#define STG_PLUGINS_H

#include "resolve/source.h"

/* Where the declarations of one schema lie in a table. */
typedef struct stg_layout {
    const char *prefix;       /* what starts their names: "gzip_", or "" for the host's */
    const stg_table_t *table; /* the schema's own; NULL once its plug-in has been unmounted */
    const settings_snapshot_t *defaults; /* under that table */
    const void *generated; /* as in that table, until another mount has the same address */
    /* `settings` counts the one that is left out too. `values` is in bytes. */
    stg_span_t settings, members, items, groups, rules, functions, values;
    settings_id_t left_out; /* a plug-in's own config_file, or SETTINGS_NO_ID */
} stg_layout_t;

struct stg_plugins {
    stg_layout_t *layouts; /* the host's is the first */
    size_t count;
    settings_snapshot_t defaults;
    /* Gives the load's snapshot its views, as it is at this moment. */
    void (*make_views)(stg_load_t *load);
    /* Reads the variables that the plug-ins' own schemas name. */
    void (*read_variables)(stg_load_t *load, const stg_source_t *source, const stg_input_t *input);
};

/* Returns the id that a record of the schema's own table has in the layout, or SETTINGS_NO_ID. */
static inline settings_id_t stg_id_in_layout(const stg_layout_t *layout, settings_id_t own)
{
    uint32_t index = (uint32_t)own;
    if (own == layout->left_out)
        return SETTINGS_NO_ID;
    if (index < layout->settings.count)
        return (settings_id_t)(layout->settings.first + index) -
               (layout->left_out >= 0 && own > layout->left_out);
    index -= layout->settings.count;
    return (settings_id_t)(index < layout->members.count
                               ? layout->members.first + index
                               : layout->items.first + index - layout->members.count);
}

#endif
