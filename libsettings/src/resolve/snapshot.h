/* A snapshot: all values at one moment, and for each the assignments that competed for it. */
#ifndef STG_SNAPSHOT_H
#define STG_SNAPSHOT_H

#include "common/map.h"
#include "types/paths.h"

/* The order of precedence, lowest first. This is the one place that states it. */
typedef enum stg_rank {
    STG_RANK_DEFAULT,
    STG_RANK_COMPUTED,
    STG_RANK_PREFER,
    STG_RANK_FILE,
    STG_RANK_BUFFER,
    STG_RANK_VALUE_FOLDER,
    STG_RANK_ENV,
    STG_RANK_FILE_OVER_ENV, /* under suppress_parsing */
    STG_RANK_BUFFER_OVER_ENV,
    STG_RANK_ARGV,
    STG_RANK_API,
    STG_RANK_POLICY,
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
    uint32_t order;            /* rises with each assignment, and so orders instances and entries */
    uint32_t items_from_below; /* so many of the list's first items are those of lower origins */
    bool adds;                 /* it stems from `KEY += items` */
    uint16_t file_number;      /* tells apart the files of one load */
    bool is_overridden;        /* a policy file overrides it, and a warning has said so */
};

/*
 * A node is something that a user has named: an instance of a group, or an entry of a map. Each of
 * its values has an id and a chain, so the resolver treats them as it treats a plain setting. An
 * instance's first id is that of its name, whose chain holds the sections that declare it, and its
 * members follow. An entry has one id.
 */
struct stg_node {
    const char *name;
    settings_id_t id;   /* the first of its ids */
    settings_id_t head; /* the record that describes that id; the other ids' records follow it */
    settings_id_t map;  /* the id of an entry's map; SETTINGS_NO_ID for an instance */
    uint32_t id_count;
    uint64_t position; /* orders the nodes of one group or map */
    void *values;      /* an instance's struct of values; NULL for an entry */
    bool *fired;       /* by rule; NULL if none has fired for this instance */
    stg_node_t *next;  /* the next node of the same group or map, while the load lasts */
    bool is_new;       /* the previous snapshot lacks this instance */
    settings_origin_t *chains[];
};

/* The id of a node's value is made of the node's number, and of the value's index in the node. */
enum { STG_FIRST_NODE_ID = 1 << 20, STG_NODE_INDEX_BITS = 10 };

typedef struct stg_nodes {
    stg_node_t *const *items;
    size_t count;
} stg_nodes_t;

/* A `$env:NAME = value` line. */
typedef struct stg_export {
    settings_pair_t pair;
    uint16_t buffer; /* the number of the buffer that holds the line; 0 for a file */
} stg_export_t;

/* A file or folder that a load looked for. A load that fails also has those that it could not
 * read, as if they were missing. */
typedef struct stg_file_record {
    settings_file_t file;
    stg_rank_t rank; /* of the source that looked for it */
    uint16_t buffer; /* the number of the buffer that included the file, or 0 */
    bool is_json;
    bool is_pipe;
    bool gave_value;  /* it set something, itself or through an include */
    bool gave_secret; /* it set a secret, itself or through an include */
    bool ends_line;   /* its last byte is a line end */
    size_t length;
} stg_file_record_t;

typedef struct stg_slot stg_slot_t;

struct settings_snapshot {
    const stg_table_t *table;
    const void *values;
    settings_origin_t **chains; /* by id; a chain or the whole array is NULL for defaults alone */
    stg_node_t **nodes;         /* by number; NULL for a number that is not in use */
    size_t node_count;
    const stg_nodes_t *instances; /* by group, in their order; NULL if there are none at all */
    const bool *fired;            /* by rule; NULL if the rules have not run */
    const bool *fixed_tests_hold; /* by rule, as at the first load */
    stg_map_t categories;         /* the categories that rules can turn off; see activity.c */
    const stg_export_t *exports;
    size_t export_count;
    const char *const *buffers; /* the buffers' names, oldest first; they are numbered from 1 */
    size_t buffer_count;
    const char *folder;             /* the folder of relative file names; NULL if there were none */
    const stg_file_record_t *files; /* by rank, and then in the order of reading */
    size_t file_count;
    bool *follows_others;    /* by declaration: its computed default read the candidate; or NULL */
    const bool *is_newcomer; /* by declaration, for the start of a plug-in's first load; or NULL */
    stg_slot_t *slot;        /* counts the holds on it; NULL if it is not reclaimed */
    settings_snapshot_t *const *views; /* each mounted plug-in's part, under its own table */
    size_t view_count;
    settings_snapshot_t *start; /* the older one under this one's table, if a mount changed that */
    uint64_t generation;
    bool loaded;                /* settings_load has run, so fixed settings can't change */
    settings_snapshot_t *older; /* the snapshot that this one replaced, until that is collected */
    stg_arena_t arena;          /* holds the snapshot itself and all that it owns */
};

static inline bool stg_rank_is_user(stg_rank_t rank)
{
    return rank >= STG_FIRST_USER_RANK && rank <= STG_LAST_USER_RANK;
}

static inline size_t stg_node_number(settings_id_t id)
{
    return (size_t)(id - STG_FIRST_NODE_ID) >> STG_NODE_INDEX_BITS;
}

/* Returns the node that the id belongs to, or NULL for a plain setting or a declaration. */
static inline stg_node_t *stg_node_of(const settings_snapshot_t *snapshot, settings_id_t id)
{
    return id < STG_FIRST_NODE_ID ? NULL : snapshot->nodes[stg_node_number(id)];
}

/* Works as stg_setting does, for the ids of nodes too. */
static inline stg_setting_t stg_setting_in(const settings_snapshot_t *snapshot, settings_id_t id)
{
    const stg_node_t *const node = stg_node_of(snapshot, id);
    const settings_id_t declared = node ? node->head + (id - node->id) : id;
    return (stg_setting_t){
        .table = snapshot->table, .record = &snapshot->table->settings[declared], .node = node};
}

/* Returns the id that a declaration has in an instance. A plain setting keeps its own. */
static inline settings_id_t stg_id_in(const stg_node_t *instance, settings_id_t declared)
{
    return instance && declared >= instance->head ? instance->id + (declared - instance->head)
                                                  : declared;
}

static inline settings_id_t stg_id(stg_setting_t setting)
{
    return stg_id_in(setting.node, stg_declared_id(setting));
}

/* Returns where the setting's chain starts. The snapshot must not be that of the defaults. */
static inline settings_origin_t **stg_chain_of(const settings_snapshot_t *snapshot,
                                               settings_id_t id)
{
    stg_node_t *const node = stg_node_of(snapshot, id);
    return node ? &node->chains[id - node->id] : &snapshot->chains[id];
}

/* Returns the setting's highest assignment, or NULL if it has only the table's default. */
static inline const settings_origin_t *stg_top_origin(const settings_snapshot_t *snapshot,
                                                      settings_id_t id)
{
    return snapshot->chains ? *stg_chain_of(snapshot, id) : NULL;
}

static inline stg_nodes_t stg_instances(const settings_snapshot_t *snapshot,
                                        const stg_group_t *group)
{
    return snapshot->instances ? snapshot->instances[group - snapshot->table->groups]
                               : (stg_nodes_t){0};
}

static inline bool stg_is_newcomer(const settings_snapshot_t *previous, uint32_t declared)
{
    return previous->is_newcomer && previous->is_newcomer[declared];
}

/* Returns whether the public functions take the id: it is declared, or belongs to an instance. */
bool stg_has_id(const settings_snapshot_t *snapshot, settings_id_t id);
/* Returns the next id that has a chain of its own, or SETTINGS_NO_ID. The first is 0. */
settings_id_t stg_next_id(const settings_snapshot_t *snapshot, settings_id_t id);
/* Returns the group's instance of that name in a finished snapshot, or NULL. */
const stg_node_t *stg_find_instance(const settings_snapshot_t *snapshot, const stg_group_t *group,
                                    stg_slice_t name);
/* Returns the id of the path's setting, in its instance if it names one, or SETTINGS_NO_ID. */
settings_id_t stg_id_of_path(const settings_snapshot_t *snapshot, stg_path_t path);
/* Returns the name of the instance that the setting is in, or none. */
stg_slice_t stg_instance_of(stg_setting_t setting);
/* Returns a member's offset in its instance's struct of values. */
size_t stg_offset_in_instance(stg_setting_t member);

/* Returns the highest assignment that a user made, whether or not it won, or NULL. */
const settings_origin_t *stg_user_origin(const settings_snapshot_t *snapshot, settings_id_t id);
/* Returns the highest assignment of that rank, or NULL. */
const settings_origin_t *stg_origin_at_rank(const settings_snapshot_t *snapshot, settings_id_t id,
                                            stg_rank_t rank);
/* Returns the value that a getter gives. */
settings_value_t stg_snapshot_value(const settings_snapshot_t *snapshot, settings_id_t id);
/* Returns the value of the highest assignment at or below `rank`, or else the table's default. */
settings_value_t stg_value_up_to(const settings_snapshot_t *snapshot, settings_id_t id,
                                 stg_rank_t rank);

/* Returns whether the two snapshots have the same values and origins. */
bool stg_snapshots_equal(const settings_snapshot_t *a, const settings_snapshot_t *b);
/* Returns whether a plain setting's value differs between two snapshots, or a group's instances do.
 */
bool stg_values_differ(const settings_snapshot_t *a, const settings_snapshot_t *b,
                       settings_id_t id);

#endif
