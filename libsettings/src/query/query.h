/* One run of the query command. */
#ifndef STG_QUERY_H
#define STG_QUERY_H

#include "query/flags.h"

typedef enum stg_exit {
    STG_EXIT_OK,
    STG_EXIT_FAILED,
    STG_EXIT_USAGE,
    STG_EXIT_DIFFERENT
} stg_exit_t;

typedef struct stg_pattern stg_pattern_t;

struct stg_query {
    stg_writer_t writer; /* its arena holds all that the query allocates */
    const char *program;
    const char *host_version; /* NULL unless this is a subcommand of the registry's program */
    FILE *out, *err;
    stg_exit_t status;
    stg_request_t request;
    settings_registry_t *registry;
    env_expander_t *expander;
    stg_buffer_t looked_up; /* the expander's last %cfg{X}% */
    stg_slice_t entry;      /* the key in --get MAP[KEY], or none */
    stg_pattern_t *patterns;
    size_t pattern_count;
    bool has_advised; /* a warning has told of --upgrade */
    size_t hidden;    /* advanced settings that passed the filters */
};

/* A function here that returns false has printed the reason and set the exit status. */

/* Prints "PROGRAM: error: TEXT", or a note for STG_EXIT_OK, and returns false. */
bool stg_query_report(stg_query_t *query, stg_exit_t status, const char *format, ...)
    SETTINGS_PRINTF(3, 4);
/* Reports an unknown flag, category or setting. If `nearest` is NULL, the message names `lister`,
 * the flag that lists the known ones. */
bool stg_query_report_unknown(stg_query_t *query, const char *kind, const char *word,
                              const char *nearest, const char *lister);
/* Reports that the last word without a flag looks like a file to load. */
bool stg_query_report_stray(stg_query_t *query);
/* Reports a failure of the library that has had no diagnostic. */
bool stg_query_check(stg_query_t *query, settings_status_t status);
/* Returns whether the path names a file. NULL and "-" stand for the stream `out`. */
bool stg_names_file(const char *path);
/* Refuses a file that exists, unless `replace` is set and no secret would be lost with it. */
bool stg_may_write(stg_query_t *query, const char *path, bool replace);
/* Writes the writer's text to the file or stream that the path names. */
bool stg_deliver(stg_query_t *query, const char *path, bool replace);

/* Checks the categories and compiles the patterns. */
bool stg_prepare_filters(stg_query_t *query);
/* Leaves the writer with the settings that pass. */
bool stg_apply_filters(stg_query_t *query);
void stg_free_filters(stg_query_t *query);

bool stg_prepare_placeholders(stg_query_t *query);
void stg_list_placeholders(stg_query_t *query);

/* Checks that the schema has what --get, --explain or --list-instances names. That needs no load.
 */
bool stg_check_subject(stg_query_t *query);
/* Finds the id of that subject once the settings have been loaded. */
bool stg_find_subject(stg_query_t *query, settings_id_t *id);

/* Carries out the action, and returns whether there is a text to deliver. `subject` is the setting
 * that --get or --explain names. */
bool stg_answer(stg_query_t *query, settings_id_t subject);
/* Writes the files of --generate-config. */
bool stg_generate(stg_query_t *query);
/* Compares the files of --diff, and returns whether there is a text to deliver. */
bool stg_diff(stg_query_t *query);
/* Compares the schema with an older one, and returns whether there is a text to deliver. */
bool stg_compare_schema(stg_query_t *query);
/* Carries out --edit or --upgrade, and returns whether there is a text to deliver. */
bool stg_query_edit(stg_query_t *query);

/* Returns a registry for a schema's file, or NULL once its mistakes have been reported. */
settings_registry_t *stg_query_read_schema(stg_query_t *query, const char *path);
/* Returns the command line that a load is to get: each --config, and the words after "--". Returns
 * NULL without memory. */
char **stg_query_arguments(stg_query_t *query, int *argc);

#endif
