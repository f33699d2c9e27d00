/* The sources of assignments. A source finds keys and texts, and the resolver judges them. */
#ifndef STG_SOURCES_H
#define STG_SOURCES_H

#include "resolve/load.h"
#include "sources/mentions.h"
#include "sources/pipes.h"

typedef enum stg_question { STG_ASKS_NOTHING, STG_ASKS_HELP, STG_ASKS_VERSION } stg_question_t;

typedef struct stg_options {
    int count;
    char *const *words; /* NULL if the call gives no new argv */
    bool *taken;        /* by word; lies in the load's arena */
    int *ends;          /* by word, likewise: the index after the word and its value */
    bool is_repeat;     /* the words were read before, so the files that they name are the same */
    /* The `ends` of a load that accepted these words, or NULL. An option that is unknown now is
     * then that of a plug-in which has been unmounted. */
    const int *accepted_ends;
    stg_question_t question;
    bool has_put_off_help; /* --help waits for the plug-ins, unless the load fails */
    int command;           /* the index of the one that was named, or STG_NO_COMMAND */
} stg_options_t;

/* The text that a file would have after an edit, which a load reads in that file's place. If no
 * source comes upon the file, it is read after all the others. */
typedef struct stg_stand_in {
    const char *name;
    bool is_rooted; /* the name starts with the input's root */
    bool exists;    /* one that does is known by its inode, and any other by its path */
    dev_t device;
    ino_t inode;
    stg_slice_t text;
    stg_mentions_t *mentions; /* to be filled, or NULL */
    bool was_read, was_masked;
    bool was_passed_over; /* a source has listed its folder, and has not taken it */
    const char *masks;    /* the name of the highest file that it masks, or NULL */
    const char *folder;   /* for `relative = file`, once it has been read */
} stg_stand_in_t;

/* What one call of the public API hands to the sources, and what they hand back. */
struct stg_input {
    bool reloads;
    stg_options_t options;
    const char *buffer_name; /* NULL if the call gives no buffer */
    const char *buffer_text;
    size_t buffer_length;
    const settings_pair_t *pairs;
    size_t pair_count;
    bool has_unknown_name;    /* one of the pairs names no setting */
    bool has_variables_left;  /* some that may be ours name no plain setting */
    stg_pipe_t **pipes;       /* the registry's list */
    stg_stand_in_t *stand_in; /* NULL outside an edit */
    bool shows_records;       /* the record of a run keeps its origins, and all of its values */
    const char *root;         /* the folder that stands for / in the schema's paths, or NULL */
};

typedef void stg_source_fn(stg_load_t *load, const stg_source_t *source, stg_input_t *input);

/* A source's descriptor and the function that reads it. The function is called only when the input
 * renews sources of that lifetime. */
typedef struct stg_source_reader {
    stg_source_t source;
    stg_source_fn *read;
    /* This one, which may be NULL, is called once all sources have been read. */
    stg_source_fn *finish;
} stg_source_reader_t;

/* Carries over what the previous snapshot was given, and reads the sources that the input renews.
 * It stops once the options ask a question. */
void stg_read_sources(stg_load_t *load, stg_input_t *input);

/* Reads the config file that a user has named, with what it includes, and no other source. The name
 * is no pattern, and must lead to a file. With NULL for the name, the file is the input's stand-in.
 */
void stg_read_one_file(stg_load_t *load, const stg_input_t *input, const char *name);

/* Gives the stand-in its name, which starts with the input's root if the file lies under that.
 * Returns the path that a load would open for it, or NULL, with errno set. Both texts lie in the
 * load's arena. */
const char *stg_name_stand_in(stg_load_t *load, const stg_input_t *input, const char *name);

/* Copies the assignments of the previous snapshot whose lifetimes the input does not end. */
void stg_carry_previous(stg_load_t *load, const stg_input_t *input);

/* Notes that a file has asked for this variable of the environment, so that it is not unknown. */
void stg_note_variable_read(stg_load_t *load, const char *name, size_t length);

#endif
