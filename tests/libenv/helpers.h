/* What several of libenv's suites share. */
#ifndef TESTS_LIBENV_HELPERS_H
#define TESTS_LIBENV_HELPERS_H

#include "support/suite.h"

#include <libenv/env.h>

/* A list for argv or envp, from string literals. */
#define WORDS(...) words_of((const char *const[]){__VA_ARGS__, NULL})
char *const *words_of(const char *const *words);

/* Sets the variable and reads it, which records it. */
void record_read(const char *name, const char *value);
/* Runs `work` on a new thread, to its end. */
void run_thread(void *work(void *), void *data);

/* The lists are written as "A=1 B=2 ". */
void expect_record(const char *expected);
void expect_envp(env_child_t *child, const char *expected);
/* `expected` is NULL for a name that this thread has no value for. */
void expect_recorded(const char *name, const char *expected);
void expect_expansion(const env_expander_t *expander, const char *text, const char *expected);

#endif
