/* What a library provides to be measured. Each file in contenders/ makes a program of its own. */
#ifndef BENCH_CONTENDER_H
#define BENCH_CONTENDER_H

#include "sample.h"

#ifdef __cplusplus
extern "C" {
#endif

/* A loop that reads one probe `count` times, and tells whether the value was the right one. */
typedef struct reader {
    const char *name;
    bool (*read)(const sample_t *probe, size_t count);
    sample_type_t type;
} reader_t;

typedef struct contender {
    /* Optional and not timed: builds what a real program would have as static data. */
    void (*prepare)(void);
    /* `path` is NULL for a start with no config file. */
    bool (*load)(const char *path);
    /* Looks the setting up by name, gets its typed value, and compares it. */
    bool (*holds)(const sample_t *sample);
    /* Optional and not timed: builds what the readers need from the loaded values. */
    bool (*prepare_readers)(void);
    /* Ends with a NULL name. NULL for a library that reads by name alone. */
    const reader_t *readers;
    /* Optional: publishes a change of a setting that is no probe. */
    bool (*reload)(void);
} contender_t;

extern const contender_t contender;

/* The compiler must produce the value, and must assume that any memory has changed since. */
#define KEEP(value) __asm__ volatile("" : : "r"(value) : "memory")
#define KEEP_BOTH(first, second) __asm__ volatile("" : : "r"(first), "r"(second) : "memory")

/* Defines a reader's loop. `keep` and `is_right` see the result of `get` as `value`. */
#define DEFINE_READ(function, type, get, keep, is_right)                                           \
    static bool function(const sample_t *probe, size_t count)                                      \
    {                                                                                              \
        for (size_t left = count; left; left--) {                                                  \
            type const value = (get);                                                              \
            keep;                                                                                  \
        }                                                                                          \
        type const value = (get);                                                                  \
        return (is_right);                                                                         \
    }

#define DEFINE_READ_NUMBER(function, type, get)                                                    \
    DEFINE_READ(function, type, get, KEEP(value), (double)value == probe->number)

#ifdef __cplusplus
}
#endif

#endif
