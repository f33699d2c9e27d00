/* Goes through all that a snapshot holds, in the pieces that can be set and compared one by one. */
#ifndef STG_LEAVES_H
#define STG_LEAVES_H

#include "resolve/snapshot.h"

/* A plain setting, an instance, a member or an entry. A map is no leaf unless it is a secret, whose
 * keys must not be shown, and config_file is none. */
typedef struct stg_leaf {
    const char *path;      /* as settings_set takes it; lasts only for the call */
    stg_setting_t setting; /* for an instance, its group; for an entry, its map */
    stg_setting_t type;    /* describes the value */
    const char *entry;     /* the key, or NULL */
    settings_value_t value;
    const settings_origin_t *origin; /* the highest, or NULL for the default */
    bool is_inherited;               /* it is an entry of the map that this one inherits */
} stg_leaf_t;

typedef void stg_leaf_fn(const stg_leaf_t *leaf, void *data);

/* Visits the plain settings, and then each instance before its members. With `opens_secrets`, a
 * secret map is taken apart like any other. Returns false without memory. */
bool stg_visit_leaves(const settings_snapshot_t *snapshot, bool opens_secrets, stg_leaf_fn *visit,
                      void *data);

#endif
