#include "md5.h"

#include <stdint.h>
#include <stdio.h>
#include <string.h>

enum { BLOCK_SIZE = 64, LENGTH_SIZE = 8, DIGEST_SIZE = 16, STEPS = 64, STEPS_PER_ROUND = 16 };

/* Each constant is the whole part of 2^32 * |sin(step + 1)|. */
static const uint32_t sines[STEPS] = {
    0xd76aa478, 0xe8c7b756, 0x242070db, 0xc1bdceee, 0xf57c0faf, 0x4787c62a, 0xa8304613, 0xfd469501,
    0x698098d8, 0x8b44f7af, 0xffff5bb1, 0x895cd7be, 0x6b901122, 0xfd987193, 0xa679438e, 0x49b40821,
    0xf61e2562, 0xc040b340, 0x265e5a51, 0xe9b6c7aa, 0xd62f105d, 0x02441453, 0xd8a1e681, 0xe7d3fbc8,
    0x21e1cde6, 0xc33707d6, 0xf4d50d87, 0x455a14ed, 0xa9e3e905, 0xfcefa3f8, 0x676f02d9, 0x8d2a4c8a,
    0xfffa3942, 0x8771f681, 0x6d9d6122, 0xfde5380c, 0xa4beea44, 0x4bdecfa9, 0xf6bb4b60, 0xbebfbc70,
    0x289b7ec6, 0xeaa127fa, 0xd4ef3085, 0x04881d05, 0xd9d4d039, 0xe6db99e5, 0x1fa27cf8, 0xc4ac5665,
    0xf4292244, 0x432aff97, 0xab9423a7, 0xfc93a039, 0x655b59c3, 0x8f0ccc92, 0xffeff47d, 0x85845dd1,
    0x6fa87e4f, 0xfe2ce6e0, 0xa3014314, 0x4e0811a1, 0xf7537e82, 0xbd3af235, 0x2ad7d2bb, 0xeb86d391,
};

static const unsigned char rotations[4][4] = {
    {7, 12, 17, 22}, {5, 9, 14, 20}, {4, 11, 16, 23}, {6, 10, 15, 21}};

static uint32_t word_at(const unsigned char *block, size_t index)
{
    const unsigned char *const bytes = block + 4 * (index % (BLOCK_SIZE / 4));
    return bytes[0] | (uint32_t)bytes[1] << 8 | (uint32_t)bytes[2] << 16 | (uint32_t)bytes[3] << 24;
}

static uint32_t mix(size_t step, uint32_t b, uint32_t c, uint32_t d, const unsigned char *block)
{
    switch (step / STEPS_PER_ROUND) {
    case 0:
        return ((b & c) | (~b & d)) + word_at(block, step);
    case 1:
        return ((b & d) | (c & ~d)) + word_at(block, 5 * step + 1);
    case 2:
        return (b ^ c ^ d) + word_at(block, 3 * step + 5);
    default:
        return (c ^ (b | ~d)) + word_at(block, 7 * step);
    }
}

static void add_block(uint32_t state[4], const unsigned char *block)
{
    uint32_t a = state[0], b = state[1], c = state[2], d = state[3];
    for (size_t step = 0; step < STEPS; step++) {
        const uint32_t sum = a + mix(step, b, c, d, block) + sines[step];
        const unsigned rotation = rotations[step / STEPS_PER_ROUND][step % 4];
        a = d;
        d = c;
        c = b;
        b += sum << rotation | sum >> (32 - rotation);
    }
    state[0] += a;
    state[1] += b;
    state[2] += c;
    state[3] += d;
}

void envp_md5_hex(const char *text, char hex[ENVP_MD5_HEX_SIZE])
{
    uint32_t state[4] = {0x67452301, 0xefcdab89, 0x98badcfe, 0x10325476};
    const size_t length = strlen(text);
    const size_t rest = length % BLOCK_SIZE;
    for (size_t at = 0; at < length - rest; at += BLOCK_SIZE)
        add_block(state, (const unsigned char *)text + at);

    unsigned char tail[2 * BLOCK_SIZE] = {0};
    const size_t tail_size = rest + LENGTH_SIZE < BLOCK_SIZE ? BLOCK_SIZE : sizeof tail;
    memcpy(tail, text + length - rest, rest);
    tail[rest] = 0x80;
    for (size_t i = 0; i < LENGTH_SIZE; i++)
        tail[tail_size - LENGTH_SIZE + i] = (unsigned char)((uint64_t)length * 8 >> 8 * i);
    for (size_t at = 0; at < tail_size; at += BLOCK_SIZE)
        add_block(state, tail + at);

    for (size_t i = 0; i < DIGEST_SIZE; i++)
        snprintf(hex + 2 * i, 3, "%02x", (unsigned)(state[i / 4] >> 8 * (i % 4) & 0xff));
}
