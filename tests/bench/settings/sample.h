/* The settings that every contender is given, and the values that it must then hold. */
#ifndef BENCH_SAMPLE_H
#define BENCH_SAMPLE_H

#include <stdbool.h>
#include <stddef.h>

#ifdef __cplusplus
extern "C" {
#endif

/* The peers take the types from SAMPLE_STRING on as plain text. */
typedef enum sample_type {
    SAMPLE_BOOL,
    SAMPLE_INT,
    SAMPLE_UINT,
    SAMPLE_DOUBLE,
    SAMPLE_STRING,
    SAMPLE_PATH,
    SAMPLE_CHOICE,
    SAMPLE_LIST,
    SAMPLE_RANGES,
    SAMPLE_SIZE,
    SAMPLE_DURATION
} sample_type_t;

/* Arrays, not pointers, so that the table costs a starting process no relocations. */
typedef struct sample {
    char name[48];
    char variable[56];
    char text[44]; /* as the files give it */
    sample_type_t type;
    double number; /* of a bool, number, size or duration */
} sample_t;

enum { SAMPLE_MAX_COUNT = 20000 };

extern const sample_t samples[];
extern const size_t sample_count;

/* Returns the first sample of the type, searching from the middle round. Among invented settings,
 * that is probe_TYPE_setting. */
const sample_t *sample_probe(sample_type_t type);

/* Whether `text`, which may be NULL, spells the sample's value. */
bool sample_is_spelt(const sample_t *sample, const char *text);

#ifdef __cplusplus
}
#endif

#endif
