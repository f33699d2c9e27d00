/* A descriptor is all that the resolver knows of a source. The resolver goes by its members, and
 * never asks which source it is serving. */
#ifndef STG_SOURCE_H
#define STG_SOURCE_H

#include "resolve/snapshot.h"

/* What happens when a source gives a setting twice, in the same spelling. */
typedef enum stg_repeats {
    STG_REPEATS_LAST_WINS,
    STG_REPEATS_FIRST_WINS,
    STG_REPEATS_WARN, /* the last wins, with a warning if it differs */
    STG_REPEATS_FAIL
} stg_repeats_t;

/* Each file has a copy of its source's descriptor, with a name and a number of its own. */
typedef struct stg_source {
    stg_rank_t rank;
    settings_layer_t layer;
    stg_lifetime_t lifetime;
    stg_repeats_t repeats;
    bool appends;              /* the repeats of an `append` list add up */
    bool skips_empty;          /* empty text leaves a number, bool or choice unset */
    bool prefers_current_name; /* a current name beats a deprecated one, in any order */
    const char *name;          /* outlives the snapshot; with NULL, an origin is named by its key */
    uint16_t file_number;      /* rises with each file that is opened */
} stg_source_t;

#endif
