/* Reads DWARF's numbers from memory. Past its end, a cursor gives zeros. */
#ifndef PC_UNWIND_CURSOR_H
#define PC_UNWIND_CURSOR_H

#include <stddef.h>
#include <stdint.h>

typedef struct pc_cursor {
    const unsigned char *at;
    const unsigned char *end;
} pc_cursor_t;

/* Little-endian, as on every machine that this unwinder serves. */
static inline uint64_t pc_take_unsigned(pc_cursor_t *cursor, unsigned size)
{
    uint64_t value = 0;
    for (unsigned i = 0; i < size && cursor->at < cursor->end; i++)
        value |= (uint64_t)*cursor->at++ << 8 * i;
    return value;
}

static inline int64_t pc_extend_sign(uint64_t value, unsigned bits)
{
    const uint64_t sign = bits - 1 < 63 ? UINT64_C(1) << (bits - 1) : 0;
    return (int64_t)((value ^ sign) - sign);
}

static inline int64_t pc_take_signed(pc_cursor_t *cursor, unsigned size)
{
    return pc_extend_sign(pc_take_unsigned(cursor, size), 8 * size);
}

static inline uint64_t pc_take_uleb(pc_cursor_t *cursor)
{
    uint64_t value = 0;
    for (unsigned shift = 0; shift < 64; shift += 7) {
        const uint64_t byte = pc_take_unsigned(cursor, 1);
        value |= (byte & 0x7f) << shift;
        if (byte < 0x80)
            break;
    }
    return value;
}

static inline int64_t pc_take_sleb(pc_cursor_t *cursor)
{
    const unsigned char *start = cursor->at;
    const uint64_t value = pc_take_uleb(cursor);
    return pc_extend_sign(value, 7 * (unsigned)(cursor->at - start));
}

/* Steps over `size` bytes, and gives a cursor for them. */
static inline pc_cursor_t pc_take_block(pc_cursor_t *cursor, uint64_t size)
{
    const unsigned char *start = cursor->at;
    cursor->at = size < (uint64_t)(cursor->end - start) ? start + size : cursor->end;
    return (pc_cursor_t){start, cursor->at};
}

#endif
