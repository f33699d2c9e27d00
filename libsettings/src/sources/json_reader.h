/* What the parts of the JSON source share. */
#ifndef STG_JSON_READER_H
#define STG_JSON_READER_H

#include "sources/config_file.h"
#include "sources/json_document.h"

typedef struct stg_json_reader {
    stg_file_t *file;
    stg_load_t *load;
    stg_document_t document;
    stg_buffer_t section; /* the keys of the enclosing objects, joined by _ */
    stg_buffer_t text;
    /* For each node, whether the translating function has taken it. NULL without such a
     * function. */
    bool *translated;
    const stg_json_value_t *recorded; /* the entry of a run's record that is being read, or NULL */
} stg_json_reader_t;

typedef struct stg_json_members {
    const stg_json_value_t *object;
    stg_map_t last; /* each key's last node, which is the one that counts */
    bool has_repeats;
} stg_json_members_t;

/* Prepares to go through the object's members, and reports repeated keys if they are errors. */
stg_json_members_t stg_json_members_of(stg_json_reader_t *reader, const stg_json_value_t *object);
/* Moves `member`, which starts zeroed, to the next one that the program's function has not taken.
 */
bool stg_json_next_member(stg_json_reader_t *reader, const stg_json_members_t *members,
                          stg_json_value_t *member);
/* Returns an assignment with the member's key and line, and no target yet. */
stg_assignment_t stg_json_assignment_of(const stg_json_reader_t *reader,
                                        const stg_json_value_t *member);

/* These note where things lie, in a file that is being edited. The first makes the object the
 * present scope, and returns the one to go back to with the second. */
size_t stg_json_enter(stg_json_reader_t *reader, const stg_json_value_t *object, stg_path_t target);
void stg_json_leave(stg_json_reader_t *reader, size_t outer);
void stg_json_mention(stg_json_reader_t *reader, const stg_assignment_t *assignment,
                      const stg_json_value_t *value);

/* Gives the assignment the value's text, and hands it to the resolver. */
void stg_json_assign(stg_json_reader_t *reader, stg_assignment_t *assignment,
                     const stg_json_value_t *value);

/* Returns the "settings" object if this outermost member holds the record of a run. Otherwise the
 * result's kind is STG_JSON_NONE. */
stg_json_value_t stg_json_recorded_settings(const stg_table_t *table, stg_document_t *document,
                                            const stg_json_value_t *member);

/* Offers the document's values to the schema's `translate_json` function. */
void stg_json_translate(stg_json_reader_t *reader, const stg_json_value_t *root);

#endif
