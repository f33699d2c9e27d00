/* The record of what each thread read. */
#ifndef LIBENV_RECORD_H
#define LIBENV_RECORD_H

#include "table.h"

#include <libenv/env.h>

/* `value` is NULL for a read that gave none. Without memory the read still stands, and the
 * record is marked as incomplete. */
void envp_record_note(const char *name, const char *value);

typedef bool envp_thread_fn(const envp_table_t *reads, size_t thread, void *data);

/* Shows each thread's reads, in order of first use, while no thread can change them. Returns false
 * if a call did, or if the record is incomplete. */
bool envp_record_each_thread(envp_thread_fn *show, void *data);

#endif
