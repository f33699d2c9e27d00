/* What the parts of the text source share. */
#ifndef STG_TEXT_READER_H
#define STG_TEXT_READER_H

#include "sources/config_file.h"
#include "support/ini.h"
#include "support/ini_value.h"

/* The last line that began a value which later lines may have been meant to continue. */
typedef struct stg_first_line {
    uint32_t line; /* 0 if there is none */
    size_t indentation;
    bool has_separator;
} stg_first_line_t;

/* The lines that may belong to a secret. */
typedef struct stg_secret_lines {
    stg_secrecy_t secrecy; /* STG_PUBLIC while there are none */
    stg_first_line_t first;
    char open_quote; /* the quote that they have not closed, or 0 */
    bool ends_in_backslash;
} stg_secret_lines_t;

/* What the present section, or the line that opened an instance, makes of the keys that follow. */
typedef struct stg_scope {
    stg_node_t *instance; /* NULL outside any */
    bool is_opened_by_key;
    bool takes_plain_keys; /* no section of this file opened the instance, so a key may be no member
                            */
    stg_path_t map;        /* the map whose entries the lines are; else it has no match */
    bool is_refused;       /* the section has been reported, so its lines are passed over */
} stg_scope_t;

struct stg_text_reader {
    stg_file_t *file;
    stg_load_t *load;
    stg_syntax_t syntax;
    const char *section; /* "" outside any, and in a main one */
    stg_scope_t scope;
    const stg_ini_line_t *line; /* the one that is being read */
    bool in_secret;             /* the value is a secret, or may be one */
    bool has_entered_scope;     /* a section or a key has opened one */
    bool has_openers;           /* without one, a key is spared a look-up */
    stg_map_t variables;
    stg_arena_t arena; /* holds the variables */
    stg_secret_lines_t secret_lines;
    stg_first_line_t last_value;
    char last_value_end; /* its last character, or 0 if it is empty */
};

static inline stg_first_line_t stg_first_line(const stg_ini_line_t *line)
{
    return (stg_first_line_t){.line = line->place.line,
                              .indentation = line->indentation,
                              .has_separator = line->has_separator};
}

/* ---- text_variables.c ---- */

/* Returns the line's value with its $variables expanded, or NULL, with an error. */
const char *stg_read_value(stg_text_reader_t *reader, stg_ini_value_t *value);
void stg_define_variable(stg_text_reader_t *reader);
/* Exports an unknown key that has our prefix, for the programs that ours starts. That shows only
 * where an unknown key is no error. */
void stg_export_unknown(stg_text_reader_t *reader);

/* ---- text_scopes.c ---- */

void stg_enter_section(stg_text_reader_t *reader);
/* Starts an included file in the instance or the map whose section the include stands in. */
void stg_continue_scope(stg_text_reader_t *reader, const stg_text_reader_t *includer);
/* Lets the includer go on in the section in which the included file has ended. */
void stg_hand_back_scope(stg_text_reader_t *includer, const stg_text_reader_t *reader);
/* Opens an instance if the line's key is a group's `opened_by`, and returns whether it is. */
bool stg_open_by_key(stg_text_reader_t *reader);
/* Points the assignment at what the line's key means in the present scope, unless that is a plain
 * setting under the section. The key may turn out to be longer than its first word, so the line as
 * it then reads is put in `split`, which becomes the reader's line. Returns false if the key is
 * left to the plain settings. */
bool stg_look_up_in_scope(stg_text_reader_t *reader, stg_assignment_t *assignment,
                          stg_ini_line_t *split);

/* ---- text_mentions.c: these are called only for a file that is being edited ---- */

/* Adds a mention of the line. The others complete it once more is known. */
void stg_mention_line(stg_text_reader_t *reader);
void stg_mention_key(stg_text_reader_t *reader, const stg_assignment_t *assignment);
void stg_mention_value(stg_text_reader_t *reader, const stg_assignment_t *assignment,
                       const char *comment);
/* Makes the line's mention that of the scope which the reader has entered. */
void stg_mention_entered_scope(stg_text_reader_t *reader);

/* ---- text_secrets.c ---- */

/* Returns whether the line may be part of a secret that began on an earlier one, and notes whether
 * it begins one itself. `key` is the line's key, or NULL for a line that is no entry. */
stg_secrecy_t stg_track_secrets(stg_text_reader_t *reader, const stg_assignment_t *key);

/* ---- text_warnings.c ---- */

/* Warns if the line looks like the rest of the value before it. */
void stg_warn_if_continued(stg_text_reader_t *reader);
/* Warns of signs in the unquoted name of an instance, or key of an entry, that are kept as text. */
void stg_warn_of_bare_name(stg_text_reader_t *reader, stg_slice_t name);
/* Warns of a comment or a separator that may have been meant otherwise, and notes the value for
 * stg_warn_if_continued. */
void stg_warn_of_line_syntax(stg_text_reader_t *reader, const stg_assignment_t *assignment,
                             const char *comment);

#endif
