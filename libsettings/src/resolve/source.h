/* A descriptor is all that the resolver knows of a source. The resolver goes by its members, and
 * never asks which source it is serving. */
#ifndef STG_SOURCE_H
#define STG_SOURCE_H

#include "resolve/snapshot.h"

typedef struct stg_load stg_load_t;
typedef struct stg_input stg_input_t;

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
    stg_key_style_t key_style;
    stg_repeats_t repeats;
    bool is_shared;            /* it may hold the keys of others, which `ignored` lists */
    bool skips_refused;        /* it passes over a setting whose `sources` leave it out */
    bool appends;              /* the repeats of an `append` list add up */
    bool skips_empty;          /* empty text leaves a number, bool or choice unset */
    bool is_typed;             /* people type its values, so ambiguous text draws a warning */
    bool prefers_current_name; /* a current name beats a deprecated one, in any order */
    const char *name;          /* outlives the snapshot; with NULL, an origin is named by its key */
    const char *folder;        /* the file's, for `relative = file`; NULL if there is none */
    uint16_t file_number;      /* rises with each file that is opened */
    uint16_t appends_since;    /* a list adds up with those of the files from this number on */
} stg_source_t;

#endif
