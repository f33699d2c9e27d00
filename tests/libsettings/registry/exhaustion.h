/* What the suites that run out of memory share: ways to fail each allocation of a call in turn. */
#ifndef TESTS_EXHAUSTION_H
#define TESTS_EXHAUSTION_H

#include "../harness.h"
#include "support/failing_alloc.h"

/* Replaces the registry, and gives `padding` to one of its settings. Padding moves the ends of an
 * arena's blocks, so that other requests meet the failure. */
typedef void start_fn(const char *padding);
typedef settings_status_t change_fn(void);
/* This is fail_allocation or fail_allocations_from. */
typedef void plan_fn(size_t nth);

/* The current values and their origins. Release the text with free. */
char *all_values(void);

/* A change that runs out of memory must say so, change nothing, tell no watcher and leak nothing.
 * A second try must then do all that the first would have done. */
void fail_each_allocation_of_change(start_fn *start, change_fn *change);
/* A schema that runs out of memory must say so, give no registry and leak nothing. The schema may
 * name the check `c`. Each round pads it by `step` bytes more. */
void fail_each_allocation_of_schema(const char *text, size_t step, plan_fn *plan_failure);

#endif
