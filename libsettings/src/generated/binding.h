/* Binding generated code to a registry, for both versions of the generated table. */
#ifndef STG_BINDING_H
#define STG_BINDING_H

#include "types/table.h"

#include <libsettings/table2.h>

/* Fills the table from the public one. Returns false if that needs a later library. Running out of
 * memory shows in the table's arena. */
typedef bool stg_read_generated_fn(stg_table_t *table, const void *generated);

/* Gives the binding's registry, which the first call makes. A failure gives NULL, with a message.
 */
settings_status_t stg_bind(settings_binding_t *binding, const void *generated,
                           stg_read_generated_fn *read, settings_registry_t **bound);

/* Returns the snapshot's values if it stems from this public table, or those of the
 * mounted plug-in that does, and else NULL. */
const void *stg_bound_values(const void *generated, const settings_snapshot_t *snapshot);

#endif
