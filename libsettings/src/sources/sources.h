/* Where assignments come from. Each source finds keys and texts, and leaves them to the resolver.
 */
#ifndef STG_SOURCES_H
#define STG_SOURCES_H

#include "resolve/load.h"
#include "sources/pipes.h"

/* ---- previous.c: what the last snapshot was given ---- */

typedef struct stg_carried {
    bool argv;
    bool rest;            /* files, the environment, and defaults that came from the host */
    const char *replaced; /* the name of a buffer to leave out, or NULL */
} stg_carried_t;

/* The API's assignments and the buffers always go on. It comes before any other source. */
void stg_read_previous(stg_load_t *load, stg_carried_t carried);

/* ---- api.c ---- */

/* Returns false if a name is unknown. */
bool stg_read_pairs(stg_load_t *load, const settings_pair_t *pairs, size_t count);

/* ---- environment.c ---- */

void stg_read_environment(stg_load_t *load);

/* ---- options.c ---- */

typedef enum stg_question { STG_ASKS_NOTHING, STG_ASKS_HELP, STG_ASKS_VERSION } stg_question_t;

typedef struct stg_options {
    int count;
    char *const *words;
    bool *taken; /* by word; lies in the load's arena */
    stg_question_t question;
} stg_options_t;

void stg_read_options(stg_load_t *load, stg_options_t *options);

/* ---- files.c ---- */

/* Comes after argv and the environment, which may name the files. */
void stg_read_files(stg_load_t *load, stg_pipe_t **pipes, bool argv_is_new);
void stg_read_buffer(stg_load_t *load, stg_pipe_t **pipes, const char *name, const char *text,
                     size_t length);

#endif
