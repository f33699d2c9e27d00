/* A run of a file's bytes as they were read, counted from before any byte order mark. */
#ifndef STG_EXTENT_H
#define STG_EXTENT_H

#include <stdint.h>

typedef struct stg_extent {
    uint32_t start;
    uint32_t end; /* just past its last byte */
} stg_extent_t;

#endif
