/* A registry: one table, its snapshots, and those who want to hear of changes. */
#ifndef STG_REGISTRY_H
#define STG_REGISTRY_H

#include "resolve/snapshot.h"

/* A new registry with the same declarations and only the defaults. It borrows the table, so it
 * must be freed before `registry` is. NULL without memory. */
settings_registry_t *stg_registry_clone(const settings_registry_t *registry);

#endif
