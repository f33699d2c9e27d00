/* One run of the query command. */
#ifndef STG_QUERY_H
#define STG_QUERY_H

#include "query/flags.h"

typedef enum stg_exit { STG_EXIT_OK, STG_EXIT_FAILED, STG_EXIT_USAGE } stg_exit_t;

typedef struct stg_pattern stg_pattern_t;

struct stg_query {
    stg_writer_t writer; /* whose arena holds all that the query keeps */
    const char *program;
    const char *host_version; /* NULL unless this is a subcommand of the registry's program */
    FILE *out, *err;
    stg_exit_t status;
    stg_request_t request;
    settings_registry_t *registry;
    env_expander_t *expander;
    stg_buffer_t looked_up; /* the expander's last %cfg{X}% */
    stg_pattern_t *patterns;
    size_t pattern_count;
    size_t hidden; /* advanced settings that passed the filters */
};

/* The functions that return false have said why, and set the status. */

/* Prints "PROGRAM: error: TEXT", or a note for STG_EXIT_FINE, and returns false. */
bool stg_query_report(stg_query_t *query, stg_exit_t status, const char *format, ...)
    SETTINGS_PRINTF(3, 4);
/* Bad usage: an unknown flag, category or setting. `nearest` may be NULL; then the message names
 * the flag that lists them. */
bool stg_query_report_unknown(stg_query_t *query, const char *kind, const char *word,
                              const char *nearest, const char *lister);
/* Bad usage: the last word without a flag looks like a file to load. */
bool stg_query_report_stray(stg_query_t *query);
/* Reports a failure of the library that has had no diagnostic. */
bool stg_query_check(stg_query_t *query, settings_status_t status);
/* Whether it is neither NULL nor "-", which stand for `out`. */
bool stg_names_file(const char *path);
/* Refuses a file that exists, unless `replace` is set and no secret would be lost with it. */
bool stg_may_write(stg_query_t *query, const char *path, bool replace);
/* Sends the writer's text there. */
bool stg_deliver(stg_query_t *query, const char *path, bool replace);

/* Checks the categories and compiles the patterns. */
bool stg_prepare_filters(stg_query_t *query);
/* Leaves the writer with the settings that pass. */
bool stg_apply_filters(stg_query_t *query);
void stg_free_filters(stg_query_t *query);

bool stg_prepare_placeholders(stg_query_t *query);
void stg_list_placeholders(stg_query_t *query);

/* `subject` is the setting of --get or --explain. Returns whether there is a text to deliver. */
bool stg_answer(stg_query_t *query, settings_id_t subject);
/* Writes the files of --generate-config. */
bool stg_generate(stg_query_t *query);

#endif
