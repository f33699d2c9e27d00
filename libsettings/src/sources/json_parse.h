/* Calls jansson's parser so that neither the locale nor a lack of memory can make it misread. */
#ifndef STG_JSON_PARSE_H
#define STG_JSON_PARSE_H

#include "sources/json_outline.h"

#include <jansson.h>

typedef struct stg_json_verdict {
    bool is_valid;
    bool out_of_memory;
    json_error_t error; /* its position counts from the text's `start` */
} stg_json_verdict_t;

/* Lets jansson parse the object in the text, from the offset `start` on. If it is valid, the
 * outline says where its keys and values are. */
stg_json_verdict_t stg_check_json(const char *text, size_t start,
                                  const stg_json_outline_t *outline);

/* Decodes a valid JSON string, given with its quotes, into the arena. Returns NULL without memory.
 */
const char *stg_decode_json_string(const char *quoted, size_t length, stg_arena_t *arena);

#endif
