/* The start of a text that may be long, for quoting in a message. */
#ifndef STG_EXCERPT_H
#define STG_EXCERPT_H

#include <stddef.h>

typedef struct stg_excerpt {
    char text[96];
} stg_excerpt_t;

stg_excerpt_t stg_excerpt(const char *text, size_t length);
stg_excerpt_t stg_excerpt_of(const char *text);

#endif
