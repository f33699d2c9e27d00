/* A load builds one snapshot. Sources hand in assignments; then the rules and fallbacks run. */
#ifndef STG_LOAD_H
#define STG_LOAD_H

#include "common/map.h"
#include "resolve/plugins.h"
#include "resolve/secrets.h"
#include "resolve/snapshot.h"
#include "resolve/source.h"
#include "support/report.h"
#include "types/ambiguity.h"
#include "types/names.h"

/* The nodes of one group or of one map, while a load gathers them. */
typedef struct stg_owner {
    settings_id_t id; /* of the group or the map */
    stg_map_t by_name;
    stg_node_t *first, *last;
    stg_nodes_t sorted; /* those that a user has given something, once the sources have been read */
    struct stg_owner *next;
} stg_owner_t;

typedef struct stg_node_store {
    stg_map_t owners_by_id;
    stg_owner_t *first_owner, *last_owner;
    size_t room;        /* for the snapshot's array of nodes */
    size_t next_number; /* the numbers below this one are taken */
    size_t instance_count, entry_count;
} stg_node_store_t;

struct stg_load {
    const stg_table_t *table;
    const settings_snapshot_t *previous;
    settings_snapshot_t *snapshot;
    void *values; /* the snapshot's values, which are still writable */
    bool reloads; /* a load or reload, as against a change through the API */
    bool stopped; /* a limit was passed, and reading on would only cost more */
    bool warned_of_prefix;
    bool has_additions;  /* one of the origins adds to a list */
    bool is_draft;       /* it may lack what the schema requires */
    bool is_one_file;    /* it reads one file by itself, so no rule's error or warning is due */
    bool lacks_operands; /* it may lack a command and what is required on the command line */
    bool awaits_plugins; /* an unknown key or option may be a plug-in's that is yet to come */
    const char *advised_file; /* the last whose warnings have told of --upgrade */
    uint32_t next_order;
    stg_node_store_t nodes;
    size_t unknown_allowed; /* how many more unknown keys and items may draw only a warning */
    bool *rejected;         /* by declaration; NULL until a value is refused */
    stg_report_t report;    /* its position is the rank of the source at hand */
    stg_arena_t arena;      /* holds what is freed when the load ends */
    stg_buffer_t why, scratch;
    stg_buffer_t exports;    /* stg_export_t */
    stg_map_t export_texts;  /* by name */
    stg_buffer_t files;      /* stg_file_record_t */
    stg_map_t earlier_files; /* the previous snapshot's that gave values; filled at its first use */
    size_t files_opened, names_seen; /* these count towards the limits */
    stg_map_t carried_names;
    settings_origin_t **lowest_forced; /* by id; NULL until a rule forces a value */
    const char *working_folder;        /* the snapshot's folder, if this load looked it up */
    stg_secret_names_t secret_names;
    stg_map_t variables_read; /* the variables of the environment that files have asked for */
};

/* ---- load.c ---- */

/* Starts from the defaults. Returns false without memory; stg_load_free is due either way. */
bool stg_load_start(stg_load_t *load, const settings_snapshot_t *previous, bool reloads);
/* Runs the computed defaults, the rules and the fallbacks, once the sources have been read. */
void stg_load_resolve(stg_load_t *load);
/* Completes the snapshot and returns the load's status. Nothing can fail after this call. */
settings_status_t stg_load_finish(stg_load_t *load);
/* Frees the load's own memory, and its snapshot unless that was taken by setting it to NULL. */
void stg_load_free(stg_load_t *load);

/* Returns whether a source should stop reading. */
static inline bool stg_load_must_stop(const stg_load_t *load)
{
    return load->stopped || load->snapshot->arena.failed || load->arena.failed;
}

typedef struct stg_assignment stg_assignment_t;

/* Stops the load, with an error at `place`, if its snapshot has grown past the limit. The error
 * names the key of `assignment`, which may be NULL. */
void stg_check_memory(stg_load_t *load, stg_place_t place, const stg_assignment_t *assignment);

/* Adds a copy of the variable's name and text, unless that name is exported already. */
void stg_add_export(stg_load_t *load, settings_pair_t pair, uint16_t buffer);
/* Adds a copy of the record and of its texts, and returns its index. */
size_t stg_add_file_record(stg_load_t *load, stg_file_record_t record);
/* Returns the record, which moves when another is added, or NULL if memory ran out. */
stg_file_record_t *stg_file_record_at(const stg_load_t *load, size_t index);
/* Returns the current value of one of the loader's own switches, or `otherwise` if the schema does
 * not declare it. */
bool stg_switch_value(const stg_load_t *load, const char *name, bool otherwise);

/* ---- chain.c: a setting's assignments ---- */

/* Adds a copy of the origin, above all others of its rank. Its value and name must last. */
void stg_add_origin(stg_load_t *load, settings_id_t id, const settings_origin_t *origin);
/* Works as stg_add_origin does, but looks for the place only below `above`, which outranks the
 * origin, or is NULL. */
void stg_add_origin_below(stg_load_t *load, settings_id_t id, settings_origin_t *above,
                          const settings_origin_t *origin);
/* Copies the value of the highest origin to where getters read it. */
void stg_store_top_value(stg_load_t *load, settings_id_t id);
/* Removes the origin that `link` points to. */
void stg_remove_origin(stg_load_t *load, settings_id_t id, settings_origin_t **link);

/* Moves the assignments of one rank to another, in their order. */
void stg_change_rank(stg_load_t *load, settings_id_t id, stg_rank_t from, stg_rank_t to);

/* Returns whether an assignment of the previous snapshot is carried over. It may renumber the copy.
 */
typedef bool stg_carry_fn(settings_origin_t *copy, const void *data);
/* Makes those assignments of the previous snapshot's setting `from` that `keep` accepts the only
 * ones of `id`. */
void stg_carry_origins(stg_load_t *load, settings_id_t from, settings_id_t id, stg_carry_fn *keep,
                       const void *data);

stg_place_t stg_place_of(const settings_origin_t *origin);

/* ---- nodes.c: instances and entries ---- */

/* Returns the nodes of a group or a map so far, or NULL if it has none. */
stg_owner_t *stg_find_owner(const stg_load_t *load, settings_id_t owner);
stg_node_t *stg_find_node(const stg_load_t *load, settings_id_t owner, stg_slice_t name);
/* Finds or adds an instance of the group, or an entry of the map, that `owner` is. Returns NULL if
 * the name is refused, which is reported at `place`. A node that gets no assignment is dropped. */
stg_node_t *stg_open_node(stg_load_t *load, settings_id_t owner, stg_slice_t name,
                          stg_place_t place);
/* Carries over the previous snapshot's nodes, with the assignments that `keep` accepts. */
void stg_carry_nodes(stg_load_t *load, stg_carry_fn *keep, const void *data);

/* ---- assemble.c: what the nodes add up to, once the sources have been read ---- */

/* Sorts the nodes of each group and map, and publishes each group's instances in the values. */
void stg_assemble_groups(stg_load_t *load);
/* Gives each map the entries of its default, or of the map that it inherits, and then its own. */
void stg_assemble_maps(stg_load_t *load);

/* ---- additions.c: lists that add up ---- */

/* Puts the earlier items before those of the list. `earlier` must be empty, or have been made by
 * this function, which leaves room to spare so that many additions take linear time. */
void stg_append(stg_load_t *load, stg_setting_t setting, settings_array_t earlier,
                settings_array_t *list);
/* Returns the origin's value without the items that it has taken from the origins below it. */
settings_value_t stg_own_value(stg_setting_t setting, const settings_origin_t *origin);
/* Puts the items from below into each of the setting's origins that adds to a list. That waits
 * until all sources have been read, since a reload may change what lies below a buffer. */
void stg_add_up(stg_load_t *load, settings_id_t id);

/* ---- policy.c ---- */

/* Warns of each user's value that a policy file overrides. */
void stg_warn_of_policy(stg_load_t *load);

/* ---- required.c ---- */

void stg_check_required(stg_load_t *load, settings_id_t id);
void stg_check_instance_counts(stg_load_t *load);

/* ---- assign.c, messages.c: parsing what a source says, and reporting on it ---- */

struct stg_assignment {
    const stg_source_t *source;
    stg_match_t match; /* not an unknown one */
    const char *key;   /* as the user wrote it; needs no NUL */
    size_t key_length;
    stg_slice_t instance; /* the name of a member's instance, or none */
    stg_node_t *node;  /* that instance if a section has opened it, and the key doesn't name it */
    stg_slice_t entry; /* the key of a map's entry, or none; `key` is then that of the map */
    const char *text;
    stg_written_t written;
    bool is_exact;         /* the library has made the text, so it can mean only one thing */
    bool holds_many_words; /* the text joins operands, so the limit on a value is not for it */
    bool keeps_tilde; /* the shell would have expanded a ~ that was meant for the home folder */
    uint32_t line;
    /* This is where a run got the value, if its record is read to be shown and not to be used. Such
     * a value may be one that no file can set. Otherwise it is NULL. */
    const stg_place_t *recorded;
    bool adds;    /* the items go after those that the lines and layers below have given */
    bool negated; /* the key is an option such as --no-x */
};

static inline stg_place_t stg_place_of_assignment(const stg_assignment_t *assignment)
{
    const stg_source_t *const source = assignment->source;
    return (stg_place_t){.layer = source->layer, .name = source->name, .line = assignment->line};
}

/* Makes the assignment one for a member of the instance, which may be NULL. */
void stg_set_instance(stg_assignment_t *assignment, stg_node_t *instance);
/* Points the assignment at what its key names. */
void stg_set_target(stg_assignment_t *assignment, stg_path_t path);
/* Adds an instance as a message names it, such as: pool "www". */
void stg_put_instance(stg_buffer_t *out, const stg_table_t *table, const stg_node_t *instance);
/* Returns the record that describes the assignment's value, which for an entry is the items'. */
static inline stg_setting_t stg_value_setting(const stg_table_t *table,
                                              const stg_assignment_t *assignment)
{
    const stg_setting_t setting = stg_setting(table, stg_name_id(assignment->match.name));
    return assignment->entry.text ? stg_items_of(setting) : setting;
}
/* Returns an assignment that stands for the setting in messages and calls. It uses `name`. */
stg_assignment_t stg_own_assignment(stg_load_t *load, stg_setting_t setting,
                                    const stg_source_t *source, stg_name_record_t *name);
/* Returns the setting's name with that of its instance. It lasts as long as the report. */
const char *stg_path_for_report(stg_load_t *load, stg_setting_t setting, stg_slice_t instance);
static inline bool stg_is_rejected(const stg_load_t *load, stg_setting_t setting)
{
    return load->rejected && load->rejected[stg_declared_id(setting)];
}

/* Ends the first warning about old names in a file. It takes the name of the query command. */
#define STG_UPGRADE_ADVICE "; \"%s --upgrade FILE\" mends the file"

/* Warns of an old or retired name. Returns whether the key stands for a setting. */
bool stg_accept_key(stg_load_t *load, const stg_assignment_t *assignment);
/* Accepts the key, parses the text, and adds the value to the setting's chain. */
void stg_assign(stg_load_t *load, const stg_assignment_t *assignment);
/* Opens a problem at the assignment's place, whose text starts with its key. */
stg_buffer_t *stg_open_problem(stg_load_t *load, const stg_assignment_t *assignment,
                               stg_severity_t severity, settings_code_t code);
/* Opens a problem at the assignment's place, whose text starts with "KEY: ". */
stg_buffer_t *stg_open_key_problem(stg_load_t *load, const stg_assignment_t *assignment,
                                   stg_severity_t severity, settings_code_t code);
/* Reports a problem at the assignment's place, as "KEY: TEXT". */
void stg_report_key(stg_load_t *load, const stg_assignment_t *assignment, stg_severity_t severity,
                    settings_code_t code, const char *format, ...) SETTINGS_PRINTF(5, 6);
/* Reads the text as a value of the setting, with its ~/ and its check. After a refusal it has
 * reported why. */
bool stg_parse_assignment(stg_load_t *load, const stg_assignment_t *assignment,
                          settings_value_t *value);
/* Runs the setting's check on a value that was not parsed from one text, and reports a refusal. */
void stg_check_whole_value(stg_load_t *load, stg_setting_t setting,
                           const settings_origin_t *origin);
/* Adds the setting's name in the style of the assignment's key: as an option, a variable or a name.
 */
void stg_put_name_like(stg_buffer_t *out, stg_setting_t setting,
                       const stg_assignment_t *assignment);

/* ---- rules.c, fallbacks.c, activity.c, fixed.c ---- */

void stg_run_rules(stg_load_t *load);
/* Adds a rule that has been judged to the snapshot's record of inactive categories. */
void stg_note_inactive_categories(settings_snapshot_t *snapshot, stg_arena_t *arena,
                                  const stg_rule_t *rule, bool fired);
/* Returns what the setting's getter would give if nothing more changed. */
settings_value_t stg_present_value(const stg_load_t *load, settings_id_t id);
/* Adds "NAME is VALUE, from ORIGIN". */
void stg_put_value_and_origin(stg_buffer_t *text, const stg_load_t *load, stg_setting_t setting,
                              const char *name);
/* Adds a value as a message shows it: cut short if it is long, and not at all if it is a secret. */
void stg_put_short_value(stg_buffer_t *out, stg_setting_t setting, const settings_value_t *value);
/* Applies the setting's fallback or its inheritance, and then holds it to its value if it is fixed.
 */
void stg_resolve_fallback(stg_load_t *load, settings_id_t id);
/* Reports a value, taken from the other setting in whole or in part, that is past this one's
 * limits. */
void stg_check_taken_value(stg_load_t *load, stg_setting_t setting, settings_id_t other,
                           const settings_value_t *value);
/* Returns whether the setting must keep the value that it has in the previous snapshot. */
bool stg_is_fixed_by_now(const stg_load_t *load, stg_setting_t setting);
/* Takes back a change to a fixed setting before the rules run, so that no rule acts on it. */
void stg_keep_fixed_inputs(stg_load_t *load, settings_id_t id);
/* Gives a fixed setting its first value again if a rule or a fallback has changed it. */
void stg_keep_fixed_value(stg_load_t *load, settings_id_t id);

#endif
