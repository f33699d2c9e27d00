/* Memory that is handed out in pieces and freed at once. */
#ifndef STG_ARENA_H
#define STG_ARENA_H

#include <stdbool.h>
#include <stddef.h>

typedef struct stg_block stg_block_t;

/* Starts zeroed. `failed` stays set, so that a long job may check once, before it commits. */
typedef struct stg_arena {
    stg_block_t *blocks;
    char *next;
    size_t room;
    size_t total;
    bool failed;
} stg_arena_t;

/* Each returns NULL, and sets `failed`, without memory. */
void *stg_arena_alloc(stg_arena_t *arena, size_t size);
void *stg_arena_zeroed(stg_arena_t *arena, size_t count, size_t size);
void *stg_arena_copy(stg_arena_t *arena, const void *data, size_t size);
char *stg_arena_text(stg_arena_t *arena, const char *text, size_t length);
char *stg_arena_string(stg_arena_t *arena, const char *text);

void stg_arena_free(stg_arena_t *arena);

#endif
