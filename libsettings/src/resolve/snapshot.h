/* A snapshot: all values at one moment, and for each the assignments that competed for it. */
#ifndef STG_SNAPSHOT_H
#define STG_SNAPSHOT_H

#include "common/map.h"
#include "types/names.h"

/* The order of precedence, lowest first. This is the one place that states it. */
typedef enum stg_rank {
    STG_RANK_DEFAULT,
    STG_RANK_COMPUTED,
    STG_RANK_PREFER,
    STG_RANK_FILE,
    STG_RANK_BUFFER,
    STG_RANK_ENV,
    STG_RANK_FILE_OVER_ENV, /* under suppress_parsing */
    STG_RANK_BUFFER_OVER_ENV,
    STG_RANK_ARGV,
    STG_RANK_API,
    STG_RANK_FORCE,
    STG_RANK_FALLBACK,
    STG_RANK_PINNED /* the value that a fixed setting keeps, with the layer that it came from */
} stg_rank_t;

/* Every rank between what rules prefer and what they force is that of a user. */
#define STG_FIRST_USER_RANK ((stg_rank_t)(STG_RANK_PREFER + 1))
#define STG_LAST_USER_RANK ((stg_rank_t)(STG_RANK_FORCE - 1))

/* How long an assignment is carried over from one snapshot to the next. */
typedef enum stg_lifetime {
    STG_UNTIL_NEXT_CHANGE, /* rules and fallbacks run again for each change */
    STG_UNTIL_RELOAD,
    STG_UNTIL_NEW_ARGV,
    STG_UNTIL_BUFFER_REPLACED,
    STG_UNTIL_UNSET
} stg_lifetime_t;

/* How a source spells a setting's name. A message that suggests a name spells it in the same way.
 */
typedef enum stg_key_style { STG_KEY_NAME, STG_KEY_VARIABLE, STG_KEY_OPTION } stg_key_style_t;

/* One assignment. A setting's assignments form a chain from the highest rank down. */
struct settings_origin {
    settings_value_t value;
    const char *name; /* what settings_origin_name returns */
    settings_origin_t *shadowed;
    stg_rank_t rank;
    settings_layer_t layer;
    stg_lifetime_t lifetime;
    stg_key_style_t key_style;
    stg_spelling_t spelling;
    uint32_t line;
    uint16_t file_number; /* tells apart the files of one load */
};

/* A `$env:NAME = value` line. */
typedef struct stg_export {
    settings_pair_t pair;
    uint16_t buffer; /* the number of the buffer that holds the line; 0 for a file */
} stg_export_t;

/* A config file that was read. */
typedef struct stg_file_record {
    struct stg_file_record *next;
    const char *name;
    uint16_t buffer; /* the number of the buffer that included the file, or 0 */
    bool is_json;
    bool gave_value;  /* it set something, itself or through an include */
    bool gave_secret; /* it set a secret, itself or through an include */
    bool ends_line;   /* its last byte is a line end */
    size_t length;
} stg_file_record_t;

struct settings_snapshot {
    const stg_table_t *table;
    const void *values;
    settings_origin_t **chains;   /* by id; a chain or the whole array is NULL for defaults alone */
    const bool *fired;            /* by rule; NULL if the rules have not run */
    const bool *fixed_tests_hold; /* by rule, as at the first load */
    stg_map_t categories;         /* the categories that rules can turn off; see activity.c */
    const stg_export_t *exports;
    size_t export_count;
    const char *const *buffers; /* the buffers' names, oldest first; they are numbered from 1 */
    size_t buffer_count;
    const char *folder;       /* the folder of relative file names; NULL if there were none */
    stg_file_record_t *files; /* sorted by name */
    uint64_t generation;
    bool loaded;                /* settings_load has run, so fixed settings can't change */
    settings_snapshot_t *older; /* the snapshot that this one replaced, until that is collected */
    stg_arena_t arena;          /* holds the snapshot itself and all that it owns */
};

static inline bool stg_rank_is_user(stg_rank_t rank)
{
    return rank >= STG_FIRST_USER_RANK && rank <= STG_LAST_USER_RANK;
}

/* Returns the setting's highest assignment, or NULL if it has only the table's default. */
static inline const settings_origin_t *stg_top_origin(const settings_snapshot_t *snapshot,
                                                      settings_id_t id)
{
    return snapshot->chains ? snapshot->chains[id] : NULL;
}

/* Returns the highest assignment that a user made, whether or not it won, or NULL. */
const settings_origin_t *stg_user_origin(const settings_snapshot_t *snapshot, settings_id_t id);
/* Returns the value that a getter gives. */
settings_value_t stg_snapshot_value(const settings_snapshot_t *snapshot, settings_id_t id);
/* Returns the value of the highest assignment at or below `rank`, or else the table's default. */
settings_value_t stg_value_up_to(const settings_snapshot_t *snapshot, settings_id_t id,
                                 stg_rank_t rank);

/* Returns whether the two snapshots have the same values and origins. */
bool stg_snapshots_equal(const settings_snapshot_t *a, const settings_snapshot_t *b);

#endif
