/* The writer that every format uses. It builds the whole text in memory before any of it goes out.
 */
#ifndef STG_WRITER_H
#define STG_WRITER_H

#include "common/map.h"
#include "resolve/snapshot.h"

#include <libenv/env.h>

typedef enum stg_column {
    STG_COLUMN_VARIABLE,
    STG_COLUMN_VALUE,
    STG_COLUMN_TYPE, /* in a config file, the choices */
    STG_COLUMN_DESCRIPTION,
    STG_COLUMN_CATEGORIES,
    STG_COLUMN_NOTE, /* the aligned table adds it where a setting never has an effect */
    STG_COLUMNS
} stg_column_t;

/* Sets marks[i] for each byte of the cell that is to be highlighted. */
typedef void stg_mark_fn(const char *cell, bool *marks, const void *data);

/* What the query command's flags and the destination change about a format. */
typedef struct stg_style {
    bool columns[STG_COLUMNS];
    bool on_terminal;
    bool alphabetical;
    bool plain_keys;     /* settings go by their names, not their variables */
    bool is_query;       /* the command can list its own categories and settings */
    size_t width;        /* the widest line; 0 is no limit */
    size_t column_width; /* the widest column; 0 is no limit */
    const char *separator;
    const env_expander_t *expander; /* for placeholders in values; may be NULL */
    stg_mark_fn *mark;              /* may be NULL */
    const void *mark_data;
} stg_style_t;

typedef struct stg_writer stg_writer_t;
typedef void stg_escape_fn(stg_writer_t *writer, const char *text);

/* The functions with which a format escapes text, so that it is never taken for markup. */
typedef struct stg_markup {
    stg_escape_fn *text;
    stg_escape_fn *code;  /* escapes text that a user would type, such as a name or a value */
    stg_escape_fn *label; /* starts an item in a list of facts */
} stg_markup_t;

/* What a config format adds from the file that it replaces. */
typedef struct stg_foreign {
    const char *text;         /* lines, or the members of a JSON object; NULL if there are none */
    size_t sectionless;       /* the length of the lines before the first section */
    stg_map_t outer_keys;     /* the keys of those members */
    stg_map_t in_instances;   /* for each GROUP.INSTANCE of a JSON file, such members inside it */
    size_t instances_written; /* how many of those the new file has */
} stg_foreign_t;

typedef struct stg_rule_index stg_rule_index_t;

struct stg_writer {
    stg_buffer_t out;
    stg_buffer_t scratch;                /* for stg_take_scratch */
    const settings_snapshot_t *snapshot; /* NULL, as is the table, for a command without settings */
    const stg_table_t *table;
    const settings_id_t *ids;
    size_t count;
    stg_arena_t arena;
    settings_status_t status;
    const char *why_invalid; /* what SETTINGS_ERROR_INVALID stands for, if that is no limit */
    bool has_lost_bytes;     /* text that is not UTF-8 has been written as JSON */
    bool has_instances;      /* stg_choose_instances has run */
    stg_style_t style;
    stg_markup_t markup;
    settings_command_t command; /* none of its texts is NULL */
    stg_buffer_t code;          /* what stg_put has found between backticks */
    stg_foreign_t foreign;
    stg_rule_index_t *rule_index; /* NULL until it is needed */
};

/* Starts with no settings, in a style fit for the stream, which may be NULL. */
void stg_writer_open(stg_writer_t *writer, FILE *stream);
/* Takes all of the snapshot's plain settings and its members' declarations, and the texts of its
 * schema. */
void stg_writer_set_snapshot(stg_writer_t *writer, const settings_snapshot_t *snapshot);
/* Takes the texts that the command has, and its options and settings. */
void stg_writer_set_command(stg_writer_t *writer, const settings_command_t *command);
/* Returns SETTINGS_OK if `out` is complete. No other function of the writer reports a failure. */
settings_status_t stg_writer_status(const stg_writer_t *writer);
/* Frees the writer's memory, and leaves errno as it is. */
void stg_writer_close(stg_writer_t *writer);

/* Returns the setting at `index` among the chosen ones, which are those to write. */
stg_setting_t stg_chosen(const stg_writer_t *writer, size_t index);
/* The formats that show values call this. For each member's declaration that is chosen, it chooses
 * that member of every instance. The declaration stays if its group has no instance. A config file
 * always keeps the declaration, and leaves out the instances that only a policy names. */
void stg_choose_instances(stg_writer_t *writer, bool for_config_file);
/* Returns a plain setting's variable, or its name if the style asks for plain keys. */
const char *stg_key_of(const stg_writer_t *writer, stg_setting_t setting);
/* Sorts the chosen plain settings by their keys. The members follow, instance by instance. */
void stg_sort_chosen(stg_writer_t *writer);

const char *stg_help_of(stg_setting_t setting);
const char *stg_group_name(const stg_writer_t *writer, const stg_group_t *group);
/* Returns the plain setting that a member inherits. Its `inherits` must not be 0. */
stg_setting_t stg_inherited_by(stg_setting_t member);
settings_value_t stg_default_of(stg_setting_t setting);
settings_value_t stg_value_of(const stg_writer_t *writer, stg_setting_t setting);
/* These return the setting's name, its variable, its long option and the option that turns it off.
 * Those of a member hold the name of its instance, or NAME if it is the declaration. */
const char *stg_path_of(stg_writer_t *writer, stg_setting_t setting);
const char *stg_variable_of(stg_writer_t *writer, stg_setting_t setting);
const char *stg_option_of(stg_writer_t *writer, stg_setting_t setting);
const char *stg_negation_of(stg_writer_t *writer, stg_setting_t setting);

/* Adds a template, which knows only %s and %u. Each %s is escaped as the markup's text, and what
 * stands between backticks as its code, so that nothing from a schema or a user can be markup. */
void stg_put(stg_writer_t *writer, const char *format, ...) SETTINGS_PRINTF(2, 3);
/* Adds our own text as it is. */
void stg_put_raw(stg_writer_t *writer, const char *text);
/* Escapes text for a terminal. A new writer uses this as its markup. */
void stg_put_plain(stg_writer_t *writer, const char *text);

/* The functions below never return a NULL text, and their results last until the writer is closed.
 */

/* Returns a copy of `scratch`, and empties that buffer. */
const char *stg_take_scratch(stg_writer_t *writer);
const char *stg_format(stg_writer_t *writer, const char *format, ...) SETTINGS_PRINTF(2, 3);
const char *stg_printable(stg_writer_t *writer, const char *text);
/* Returns the text as one paragraph: each run of white space becomes a space. */
const char *stg_prose(stg_writer_t *writer, const char *text);
settings_list_t stg_words(stg_writer_t *writer, stg_span_t words);
const char *stg_joined(stg_writer_t *writer, stg_span_t words);
const char *stg_option_name(stg_writer_t *writer, const char *name);
/* Returns the option that turns a bool off. */
const char *stg_negated_option(stg_writer_t *writer, const char *name);
/* Returns the text with its placeholders expanded, if the style asks for that. */
const char *stg_expanded(stg_writer_t *writer, const char *text);
settings_value_t stg_expanded_value(stg_writer_t *writer, stg_setting_t setting,
                                    settings_value_t value);
/* Returns the value as text, or "(secret)" for a secret. */
const char *stg_value_text(stg_writer_t *writer, stg_setting_t setting,
                           const settings_value_t *value);
/* Works as stg_value_text does, but gives a size or a duration its unit. */
const char *stg_readable_text(stg_writer_t *writer, stg_setting_t setting,
                              const settings_value_t *value);

#endif
