/* What the parts that read a command line into a load share. */
#ifndef STG_OPTION_READER_H
#define STG_OPTION_READER_H

#include "sources/option_words.h"
#include "sources/sources.h"

typedef struct stg_option_reader {
    stg_load_t *load;
    const stg_source_t *source;
    stg_options_t *options;
    stg_tokenizer_t tokenizer;
    stg_vocabulary_t vocabulary;
    stg_buffer_t files;    /* those named so far, as the text of a list */
    stg_buffer_t operands; /* pointers to those that wait for their settings */
    bool follows_secret;   /* no option of ours has come since one that may give a secret */
    bool operands_may_be_secret;
    bool has_lost_track; /* after a bad option, an operand may really be that option's value */
} stg_option_reader_t;

/* ---- option_values.c ---- */

/* Reads the option of a setting, with its value. */
void stg_read_setting_option(stg_option_reader_t *reader, const stg_word_t *option);
void stg_read_flag(stg_option_reader_t *reader, const stg_word_t *option);
/* Reads --config, or the option of config_file. The files add up until stg_assign_files. */
void stg_read_file_option(stg_option_reader_t *reader, const stg_word_t *option);
void stg_add_named_file(stg_option_reader_t *reader, const char *name);
void stg_assign_files(const stg_option_reader_t *reader);
/* Assigns the words to a list or a map, each as one item. The assignment lacks only its text. */
void stg_assign_whole_items(stg_load_t *load, stg_assignment_t assignment, settings_list_t words);

/* ---- operands.c ---- */

/* Takes the operand as the command, or keeps it for a positional setting. Returns false if it is
 * left to the program. */
bool stg_read_operand(stg_option_reader_t *reader, const char *word);
/* Returns whether one of the operands is to be a secret. */
bool stg_awaits_secret_operand(const stg_option_reader_t *reader);
/* Gives the operands that were kept to the positional settings. */
void stg_assign_operands(stg_option_reader_t *reader);

/* ---- option_messages.c ---- */

/* Reports "OPTION WHAT". */
void stg_report_misuse(const stg_option_reader_t *reader, const stg_word_t *option,
                       stg_severity_t severity, const char *what);
/* Adds "did you mean" and an option that is near to an unknown one, if there is such an option. */
void stg_suggest_option(stg_buffer_t *text, const stg_table_t *table, const stg_word_t *option);
void stg_report_unknown_option(const stg_option_reader_t *reader, const stg_word_t *option);
void stg_report_wrong_command(const stg_option_reader_t *reader, const stg_word_t *option);

/* ---- option_secrets.c ---- */

/* Returns whether a word that is not plainly ours holds a secret, as -pVALUE and --pasword=VALUE
 * do. */
bool stg_word_holds_secret(stg_option_reader_t *reader, const char *word);
/* Notes that the word was taken as a value, though it may have been meant to give a secret. */
void stg_track_value(stg_option_reader_t *reader, const stg_word_t *value);
/* Notes the next word, and returns the secrecy of its messages. */
stg_secrecy_t stg_track_word(stg_option_reader_t *reader, const stg_word_t *option);

#endif
