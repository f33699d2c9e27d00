/* A valid JSON text, whose values know their lines and their own spelling. */
#ifndef STG_JSON_DOCUMENT_H
#define STG_JSON_DOCUMENT_H

#include "sources/json_outline.h"

typedef struct stg_document {
    const char *text;
    size_t start; /* the offset after any byte order mark, which jansson would refuse */
    stg_json_outline_t outline;
    stg_arena_t arena; /* holds the decoded keys and strings */
} stg_document_t;

typedef enum stg_json_kind {
    STG_JSON_NONE, /* there is no such value */
    STG_JSON_NULL,
    STG_JSON_BARE, /* a number, true or false */
    STG_JSON_STRING,
    STG_JSON_ARRAY,
    STG_JSON_OBJECT
} stg_json_kind_t;

typedef struct stg_json_value {
    stg_json_kind_t kind;
    const stg_json_node_t *node;
    const char *key; /* may lack a NUL at its end; NULL outside an object */
    size_t key_length;
    size_t index; /* the value's position in its container */
} stg_json_value_t;

/* Returns the outermost object, or STG_JSON_NONE after an error. Call stg_document_close in
 * either case. */
stg_json_value_t stg_document_open(stg_document_t *document, const char *text, const char *name,
                                   stg_report_t *report);
void stg_document_close(stg_document_t *document, stg_report_t *report);

/* Moves `member`, which starts zeroed, to the container's next one. A repeated key comes as often
 * as it is written. */
bool stg_document_next(stg_document_t *document, const stg_json_value_t *container,
                       stg_json_value_t *member);
/* Returns the object's last member of this name, or STG_JSON_NONE. */
stg_json_value_t stg_document_member(stg_document_t *document, const stg_json_value_t *object,
                                     const char *key);
/* Returns the value's position among all values of the document, in the order of the text. */
size_t stg_document_index(const stg_document_t *document, const stg_json_value_t *value);
/* Returns whether an array or object has any members. */
bool stg_document_has_members(const stg_document_t *document, const stg_json_value_t *container);
/* Returns the text of a string, which lasts until the document is closed. Without memory it is "".
 */
const char *stg_document_string(stg_document_t *document, const stg_json_value_t *value);
/* Returns a number, true or false as the text spells it. Any other value gives a length of 0. */
const char *stg_document_spelling(const stg_document_t *document, const stg_json_value_t *value,
                                  size_t *length);

#endif
