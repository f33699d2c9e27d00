/* A valid JSON text, whose values know their lines and their own spelling. */
#ifndef STG_JSON_DOCUMENT_H
#define STG_JSON_DOCUMENT_H

#include "sources/json_outline.h"

#include <jansson.h>

typedef struct stg_document {
    const char *text;
    size_t start; /* the offset after any byte order mark, which jansson would refuse */
    stg_json_outline_t outline;
    json_t *root;
    stg_arena_t arena; /* holds the decoded keys that had escapes */
} stg_document_t;

typedef struct stg_json_value {
    json_t *json; /* NULL if there is no such value */
    const stg_json_node_t *node;
    const char *key; /* may lack a NUL at its end; NULL outside an object */
    size_t key_length;
    size_t index;   /* the value's position in its container */
    void *iterator; /* jansson's iterator, at the container's next key */
} stg_json_value_t;

/* Returns the outermost object, whose `json` is NULL after an error. Call stg_document_close in
 * either case. */
stg_json_value_t stg_document_open(stg_document_t *document, const char *text, const char *name,
                                   stg_report_t *report);
void stg_document_close(stg_document_t *document, stg_report_t *report);

/* Moves `member`, which starts zeroed, to the container's next one. A repeated key comes as often
 * as it is written, each time with the last value. */
bool stg_document_next(stg_document_t *document, const stg_json_value_t *container,
                       stg_json_value_t *member);
/* Returns the object's last member of this name. Its `json` is NULL if there is none. */
stg_json_value_t stg_document_member(stg_document_t *document, const stg_json_value_t *object,
                                     const char *key);
/* Returns the value's position among all values of the document, in the order of the text. */
size_t stg_document_index(const stg_document_t *document, const stg_json_value_t *value);
/* Returns a number, true or false as the text spells it. Any other value gives a length of 0. */
const char *stg_document_spelling(const stg_document_t *document, const stg_json_value_t *value,
                                  size_t *length);

#endif
