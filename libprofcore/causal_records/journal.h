/* The journals of store.h, one for each run that BASE.json does not hold yet. */
#ifndef PROFCORE_CAUSAL_JOURNAL_H
#define PROFCORE_CAUSAL_JOURNAL_H

#include "base/file_lock.h"

#include <glob.h>
#include <jansson.h>
#include <stdbool.h>

#define CAUSAL_JOURNAL_ENDING ".json.XXXXXX.part"

typedef struct causal_journal {
    char *path;
    pc_file_lock_t *lock;
} causal_journal_t;

/* False, with errno, on failure. */
bool causal_journal_create(causal_journal_t *journal, const char *base);
/* Lets it be merged. */
void causal_journal_release(causal_journal_t *journal);

/* Release `found` with globfree. */
void causal_journals_find(const char *base, glob_t *found);
/* The run's record, as far as whole lines tell of it. NULL if the journal can't be read. */
json_t *causal_journal_read(const char *path);

#endif
