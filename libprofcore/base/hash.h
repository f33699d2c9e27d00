/* These quick hashes are safe in a signal handler. Unlike stg_hash they can be chained and have 64
 * bits, so that a hash can stand for its text in maps and in stored results. */
#ifndef PC_HASH_H
#define PC_HASH_H

#include <stdint.h>

static inline uint64_t pc_hash_number(uint64_t hash, uint64_t number)
{
    hash = (hash ^ number) * UINT64_C(0x9e3779b97f4a7c15) + 1;
    return hash ^ hash >> 32;
}

static inline uint64_t pc_hash_text(uint64_t hash, const char *text)
{
    while (*text)
        hash = pc_hash_number(hash, (unsigned char)*text++);
    return hash;
}

#endif
