/* The record of what each thread read. */
#ifndef LIBENV_RECORD_H
#define LIBENV_RECORD_H

#include <libenv/env.h>

/* Records a read by this thread. `value` is NULL for a read that gave none. When memory runs out,
 * the record is marked as incomplete, and the read still succeeds. */
void envp_record_add(const char *name, const char *value);

/* Threads count from 0, in order of first use. A read that gave no value has "". */
typedef bool envp_read_fn(const char *name, const char *value, size_t thread, void *data);

/* Calls `visit` for each read of each thread, with the record locked. Returns false if `visit`
 * returned false, or if the record is incomplete. */
bool envp_record_for_each(envp_read_fn *visit, void *data);

#endif
