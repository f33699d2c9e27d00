/* Memory that is handed out in pieces and freed at once. */
#ifndef STG_ARENA_H
#define STG_ARENA_H

#include <stdbool.h>
#include <stddef.h>

typedef struct stg_block stg_block_t;

/* A zeroed arena is empty. `failed` stays set, so a long job may check once, before it commits. */
typedef struct stg_arena {
    stg_block_t *blocks; /* the newest block, which links to the older ones */
    char *next;          /* where the next piece starts */
    size_t room;         /* the free bytes at `next` */
    size_t total;        /* the bytes in all blocks */
    bool failed;
} stg_arena_t;

/* When memory runs out, each of these returns NULL and sets `failed`. Pieces are aligned to 8. */
void *stg_arena_alloc(stg_arena_t *arena, size_t size);
void *stg_arena_zeroed(stg_arena_t *arena, size_t count, size_t size);
void *stg_arena_copy(stg_arena_t *arena, const void *data, size_t size);
/* Copies `length` bytes and adds a NUL. */
char *stg_arena_text(stg_arena_t *arena, const char *text, size_t length);
char *stg_arena_string(stg_arena_t *arena, const char *text);

/* Frees every piece and leaves the arena empty. The child of a fork may call this even if the fork
 * stopped another thread in the middle of an allocation. */
void stg_arena_free(stg_arena_t *arena);

#endif
