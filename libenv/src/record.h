/* The record of what each thread read. */
#ifndef LIBENV_RECORD_H
#define LIBENV_RECORD_H

#include <libenv/env.h>

/* `value` is NULL for a read that gave none. Without memory the read still stands, and the
 * record is marked as incomplete. */
void envp_record_note(const char *name, const char *value);

/* Threads count from 0, in order of first use. A read that gave no value has "". */
typedef bool envp_read_fn(const char *name, const char *value, size_t thread, void *data);

/* Shows every thread's reads while no thread can change them. Returns false if a call did, or if
 * the record is incomplete. */
bool envp_record_each_read(envp_read_fn *show, void *data);

#endif
