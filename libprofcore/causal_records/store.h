/*
 * The files that hold a profile: BASE.coz and BASE.json, which any number of processes add to.
 *
 * A run appends each experiment to BASE.coz and to a journal of its own, BASE.json.XXXXXX.part.
 * Rewriting BASE.json takes too long for that, so journals are merged into it once their process
 * has ended, however it ended. The lock on BASE.coz guards all of this.
 *
 * A journal has one JSON object a line. Each adds an "experiment" to the run's record, or sets
 * other members of it. Every failure here has been explained to the user.
 */
#ifndef PROFCORE_CAUSAL_STORE_H
#define PROFCORE_CAUSAL_STORE_H

#include <jansson.h>
#include <stdbool.h>

/* A record's format_version. One of rocprofiler-systems has none, and is read as this. */
enum { CAUSAL_RECORD_FORMAT = 1 };

typedef struct causal_store causal_store_t;

/* Starts a run's journal. With `reset`, earlier results go, unless a run is still adding to them:
 * that one is taken for another rank of the same job. NULL on failure. */
causal_store_t *causal_store_open(const char *base, bool reset);
/* Adds whole lines to BASE.coz and an entry to the journal. Either may be NULL. */
bool causal_store_add(causal_store_t *store, const char *coz_lines, const json_t *entry);
/* Merges the journal, and releases the store. */
bool causal_store_close(causal_store_t *store);

/* Merges the journals that ended processes have left. */
bool causal_store_merge(const char *base);
/* An array of all records, those of journals too; it may be empty. NULL on failure. */
json_t *causal_store_read(const char *base);

/* The BASE of a path that names one of these files, else NULL. Release it with free. */
char *causal_store_base_of(const char *path);

#endif
