/*
 * libenv: strict, recorded reads of the environment; a child's environment; %key% expansion.
 *
 * Nothing here exits or depends on the locale. A call that fails leaves its object as it was.
 * Any thread may call any function, but an env_child_t or env_expander_t belongs to one thread
 * at a time, and, as with getenv, no thread may change the environment while another reads it.
 * A signal handler may call none. A forked child may call any, but %launch_time% takes the C
 * library's lock on the time zone, which another thread of the parent may have held.
 *
 * To a setuid or otherwise privileged process (see secure_getenv) every variable is unset: in
 * typed reads, in placeholders and in env_child_new(NULL).
 */
#ifndef LIBENV_ENV_H
#define LIBENV_ENV_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>

#ifndef ENV_API
#define ENV_API __attribute__((visibility("default")))
#endif

#ifdef __cplusplus
extern "C" {
#endif

/* Later releases may add reasons; every failure is negative. */
typedef enum env_status {
    ENV_OK = 0,
    ENV_ERROR_SYNTAX = -1,    /* the text is not of the type */
    ENV_ERROR_RANGE = -2,     /* a number that the type can't hold */
    ENV_ERROR_FRACTION = -3,  /* a fraction where a whole number is needed */
    ENV_ERROR_AMBIGUOUS = -4, /* "1,5" or, for a whole number, "1.000" */
    ENV_ERROR_CHOICE = -5,    /* none of the choices */
    ENV_ERROR_NAME = -6,      /* not a possible name of a variable or key */
    ENV_ERROR_LIMIT = -7,     /* an expansion past ENV_EXPAND_LIMIT */
    ENV_ERROR_MEMORY = -8,
    ENV_ERROR_IO = -9
} env_status_t;

/* Returns a static phrase for the status, such as "out of range". */
ENV_API const char *env_status_text(env_status_t status);

/* ---- Scalars. The whole text must be the value, blanks around it aside. `*value` is written
 * only on success. These allocate nothing. ---- */

/* Accepts true/false, on/off, yes/no, y/n and t/f in any case, and digits, where zero is false. */
ENV_API env_status_t env_parse_bool(const char *text, bool *value);
/* Both accept decimal digits (010 is ten), hex after 0x, and whole numbers such as 4.0 or 1e3. They
 * never round. */
ENV_API env_status_t env_parse_int(const char *text, int64_t *value);
ENV_API env_status_t env_parse_uint(const char *text, uint64_t *value);
/* Accepts a finite decimal number. One that overflows, or underflows to zero, is out of range. */
ENV_API env_status_t env_parse_double(const char *text, double *value);
/* Accepts a count of bytes such as 4096, 4B or 1.5k, in any case. k, Ki and KiB are 1024 and kB is
 * 1000. M, G and T have the same four forms. A fraction of those units is rounded to a byte. */
ENV_API env_status_t env_parse_size(const char *text, uint64_t *bytes);
/* Accepts a number, which may be negative, then optionally ns, us, ms, s, sec, m, min, h, d or w.
 * The unit must be in lower case. Numbers with units add up, as in 1h30m. */
ENV_API env_status_t env_parse_duration(const char *text, double *seconds);

enum { ENV_DOUBLE_SIZE = 32 };
/* Writes the shortest text that reads back as `value` (0.1, 300, 1e+300) and returns `text`.
 * What is not finite gives inf or nan, which no parser here accepts. */
ENV_API char *env_format_double(double value, char text[ENV_DOUBLE_SIZE]);

/* ---- Typed reads. `*value` is always written: with `fallback` on a failure, and if the
 * variable is unset or, for any type but a string, blank. ---- */

/* `*value` points into the environment, or is `fallback`, which may be NULL. */
ENV_API env_status_t env_get_string(const char *name, const char *fallback, const char **value);
ENV_API env_status_t env_get_bool(const char *name, bool fallback, bool *value);
ENV_API env_status_t env_get_int(const char *name, int64_t fallback, int64_t *value);
ENV_API env_status_t env_get_uint(const char *name, uint64_t fallback, uint64_t *value);
ENV_API env_status_t env_get_double(const char *name, double fallback, double *value);
ENV_API env_status_t env_get_size(const char *name, uint64_t fallback, uint64_t *bytes);
ENV_API env_status_t env_get_duration(const char *name, double fallback, double *seconds);
/* `choices` ends with NULL and is matched in any case; `fallback` and `*index` index it. */
ENV_API env_status_t env_get_choice(const char *name, const char *const *choices, size_t fallback,
                                    size_t *index);

/* Returns why this thread's last failed env_get_* failed: the variable, its text and what is
 * accepted. The message is "" at first, and is valid until the thread's next failure or its end. */
ENV_API const char *env_last_error(void);

/* ---- The record: each env_get_* notes the name and the value that it returned, in a record of
 * the calling thread, which outlives the thread. A read without memory for its note succeeds;
 * visiting and printing then give ENV_ERROR_MEMORY until the record is cleared. ---- */

/* Turns recording on (the default) or off for this thread. Returns the earlier state. */
ENV_API bool env_record_enable(bool enabled);
/* Copies the value that this thread last recorded for `name`, or else `fallback`, so no thread's
 * env_record_clear can take it away. Release `*value` with free. It is NULL on failure, and for a
 * NULL fallback. */
ENV_API env_status_t env_record_get(const char *name, const char *fallback, char **value);

typedef void env_record_fn(const char *name, const char *value, void *data);
/* Visits a copy of all threads' records, merged and sorted by name. Where a later thread saw
 * another value, it comes as NAME[@N], N counting threads from 0 in order of first use. `visit`
 * may call any function here. */
ENV_API env_status_t env_record_visit(env_record_fn *visit, void *data);
/* Prints the merged record as an aligned block of '#' lines. */
ENV_API env_status_t env_record_print(FILE *stream);
/* Forgets what all threads recorded, and frees it. */
ENV_API void env_record_clear(void);

/* ---- A child's environment, built without touching this process's own. ---- */

typedef struct env_child env_child_t;

/* Starts from a copy of `base`, which ends with NULL, or of this process's environment if `base`
 * is NULL. A setuid process then starts from nothing, and passes `environ` to trust its caller.
 * Returns NULL without memory. Release it with env_child_free. */
ENV_API env_child_t *env_child_new(char *const *base);
ENV_API void env_child_free(env_child_t *child);
/* Returns the value, which is valid until the variable is changed, or NULL if it is unset. */
ENV_API const char *env_child_get(const env_child_t *child, const char *name);
ENV_API env_status_t env_child_set(env_child_t *child, const char *name, const char *value);
ENV_API env_status_t env_child_set_if_absent(env_child_t *child, const char *name,
                                             const char *value);
ENV_API env_status_t env_child_unset(env_child_t *child, const char *name);
/* Puts `item` first in a list such as PATH, and drops its other copies. An item that is empty
 * or holds the separator is ENV_ERROR_SYNTAX. */
ENV_API env_status_t env_child_prepend(env_child_t *child, const char *name, const char *item,
                                       char separator);
/* Gives `name`, or every variable if it is NULL, the state that it had at env_child_new. */
ENV_API env_status_t env_child_restore(env_child_t *child, const char *name);
/* Returns the array for execve or posix_spawn. It is never NULL, and is valid until the next call
 * that may change the child. */
ENV_API char *const *env_child_envp(env_child_t *child);

/* ---- Placeholders such as %tag%, %pid% and %env{X}%, replaced in one pass from left to right.
 * An unknown key stays, and what a key gives is never expanded again. ---- */

enum { ENV_EXPAND_LIMIT = 1 << 20 };

typedef struct env_expander env_expander_t;

/* Makes an expander that knows the standard keys (see env_key_name). `argv` ends with NULL, is
 * copied, and is the command that keys such as %tag% and %argv% describe; NULL means this process's
 * own. Returns NULL without memory. Release it with env_expander_free. */
ENV_API env_expander_t *env_expander_new(char *const *argv);
ENV_API void env_expander_free(env_expander_t *expander);
/* Adds a key, named without its percent signs, or overrides a standard one along with the keys
 * that derive from it. Both strings are copied. */
ENV_API env_status_t env_expander_define(env_expander_t *expander, const char *key,
                                         const char *value);

/* Returns the value of `name`, valid until the next call, or NULL to leave the placeholder. */
typedef const char *env_lookup_fn(const char *name, void *data);
/* Answers %family{NAME}% and $family{NAME}, with the family in any case; NAME holds none of {}%$.
 * A later definition replaces an earlier one, the built-in "env" too, which %q{NAME} follows.
 * A NULL `lookup` leaves all of the family's placeholders. */
ENV_API env_status_t env_expander_define_family(env_expander_t *expander, const char *family,
                                                env_lookup_fn *lookup, void *data);

/* With a NULL expander, only %env{X}% is replaced. Release `*expanded` with free; it is NULL
 * on failure. */
ENV_API env_status_t env_expand(const env_expander_t *expander, const char *text, char **expanded);

/* These return a standard key as it is written, and what it gives, or NULL past the last key. */
ENV_API const char *env_key_name(size_t index);
ENV_API const char *env_key_help(size_t index);

#ifdef __cplusplus
}
#endif

#endif
