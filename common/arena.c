#include "common/arena.h"

#include <stdatomic.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

enum { ALIGNMENT = 8, SMALLEST_BLOCK = 2048, LARGEST_BLOCK = 1 << 20 };

struct stg_block {
    stg_block_t *older;
    _Alignas(ALIGNMENT) char bytes[];
};

static void *mark_failed(stg_arena_t *arena)
{
    arena->failed = true;
    return NULL;
}

static char *add_block(stg_arena_t *arena, size_t size)
{
    stg_block_t *const block = size < SIZE_MAX / 2 ? malloc(sizeof *block + size) : NULL;
    if (!block)
        return mark_failed(arena);
    block->older = arena->blocks;
    /* The list of blocks stays whole wherever a fork stops this thread. */
    atomic_signal_fence(memory_order_seq_cst);
    arena->blocks = block;
    arena->total += size;
    return block->bytes;
}

/* Blocks grow with the arena, so that few are needed and at most a third of it lies unused. */
static size_t next_block_size(const stg_arena_t *arena)
{
    const size_t half = arena->total / 2;
    return half < SMALLEST_BLOCK ? SMALLEST_BLOCK : half > LARGEST_BLOCK ? LARGEST_BLOCK : half;
}

static void *alloc_in_new_block(stg_arena_t *arena, size_t size)
{
    const size_t block_size = next_block_size(arena);
    if (size > block_size / 2)
        return add_block(arena, size);
    char *const bytes = add_block(arena, block_size);
    if (bytes) {
        arena->next = bytes + size;
        arena->room = block_size - size;
    }
    return bytes;
}

void *stg_arena_alloc(stg_arena_t *arena, size_t size)
{
    if (size >= SIZE_MAX / 2)
        return mark_failed(arena);
    size = size ? (size + ALIGNMENT - 1) / ALIGNMENT * ALIGNMENT : ALIGNMENT;
    if (size > arena->room)
        return alloc_in_new_block(arena, size);
    void *const piece = arena->next;
    arena->next += size;
    arena->room -= size;
    return piece;
}

void *stg_arena_zeroed(stg_arena_t *arena, size_t count, size_t size)
{
    size_t bytes;
    if (__builtin_mul_overflow(count, size, &bytes))
        return mark_failed(arena);
    void *const piece = stg_arena_alloc(arena, bytes);
    return piece ? memset(piece, 0, bytes) : NULL;
}

void *stg_arena_copy(stg_arena_t *arena, const void *data, size_t size)
{
    void *const piece = stg_arena_alloc(arena, size);
    return piece && size ? memcpy(piece, data, size) : piece;
}

char *stg_arena_text(stg_arena_t *arena, const char *text, size_t length)
{
    char *const copy = stg_arena_alloc(arena, length + 1);
    if (copy) {
        memcpy(copy, text, length);
        copy[length] = '\0';
    }
    return copy;
}

char *stg_arena_string(stg_arena_t *arena, const char *text)
{
    return stg_arena_text(arena, text, strlen(text));
}

void stg_arena_free(stg_arena_t *arena)
{
    /* The arena itself may lie in one of its blocks. */
    stg_block_t *block = arena->blocks;
    *arena = (stg_arena_t){0};
    while (block) {
        stg_block_t *const older = block->older;
        free(block);
        block = older;
    }
}
