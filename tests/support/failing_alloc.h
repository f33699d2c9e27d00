/*
 * Fails a chosen allocation, and counts the live ones, in the code that is linked statically into
 * a test: depend on failing_alloc_dep and on libenv_static_dep or libsettings_static_dep.
 *
 *     bool failed = true;
 *     for (size_t nth = 1; failed; nth++) {
 *         fail_allocation(nth);
 *         const int status = attempt();
 *         failed = stop_failing_allocations();
 *         ck_assert_int_eq(status, failed ? -1 : 0);
 *     }
 *
 * It sees malloc and its kin, strdup, strndup, asprintf, vasprintf and getdelim, on every thread,
 * but for those of a passing ck_assert. It doesn't see what a shared library allocates within
 * itself; jansson joins in after json_set_alloc_funcs(malloc, free).
 */
#ifndef TESTS_FAILING_ALLOC_H
#define TESTS_FAILING_ALLOC_H

#include <stdbool.h>
#include <stddef.h>

/* Fails the `nth` allocation from now, counting from 1, and no other. */
void fail_allocation(size_t nth);
/* Fails that one and all after it. */
void fail_allocations_from(size_t nth);
/* Returns whether an allocation was failed since the last of these three calls. */
bool stop_failing_allocations(void);

/* While this is on, an allocation that succeeds leaves ENOMEM in errno, as glibc's does when it
 * falls back from brk to mmap. */
void leave_enomem_after_allocations(bool on);

/* Compare these before and after: Check has allocations of its own. */
size_t attempted_allocations(void);
size_t live_allocations(void);
size_t live_bytes(void); /* as malloc_usable_size has them */

#endif
