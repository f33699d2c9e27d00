/* The grammar of a JSON number. */
#ifndef STG_JSON_NUMBER_H
#define STG_JSON_NUMBER_H

#include <stddef.h>

/* Returns the length of the JSON number that the text starts with, or 0 if it starts with none. */
size_t stg_json_number_length(const char *text);

#endif
