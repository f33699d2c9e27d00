/* The tests that fail each allocation in turn prove nothing unless this works. */
#include "support/failing_alloc.h"
#include "support/suite.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

enum { WAYS_TO_ALLOCATE = 8 };

/* Volatile, or the compiler drops an allocation that is only freed. */
static void *volatile block;

static bool allocate(int way)
{
    char *text = NULL;
    block = way == 0   ? malloc(100)
            : way == 1 ? calloc(10, 10)
            : way == 2 ? realloc(NULL, 100)
            : way == 3 ? reallocarray(NULL, 10, 10)
            : way == 4 ? aligned_alloc(64, 128)
            : way == 5 ? strdup("text")
            : way == 6 ? strndup("text", 2)
                       : (asprintf(&text, "%d", way) < 0 ? NULL : text);
    return block != NULL;
}

START_TEST(only_the_nth_allocation_fails)
{
    fail_allocation(2);
    ck_assert(allocate(_i));
    free(block);
    ck_assert(!allocate(_i) && errno == ENOMEM);
    ck_assert(allocate(_i));
    free(block);
    ck_assert(stop_failing_allocations());
    ck_assert(!stop_failing_allocations());
}
END_TEST

START_TEST(all_fail_until_stopped)
{
    fail_allocations_from(1);
    ck_assert(!allocate(_i));
    ck_assert(!allocate(_i));
    ck_assert(stop_failing_allocations());
    ck_assert(allocate(_i));
    free(block);
}
END_TEST

START_TEST(live_blocks_are_counted)
{
    const size_t attempts = attempted_allocations();
    const size_t blocks = live_allocations();
    const size_t bytes = live_bytes();
    ck_assert(allocate(_i));
    block = realloc(block, 5000);
    free(getcwd(NULL, 0)); /* never seen, so never counted */
    ck_assert_uint_eq(attempted_allocations(), attempts + 2);
    ck_assert_uint_eq(live_allocations(), blocks + 1);
    ck_assert_uint_ge(live_bytes(), bytes + 5000);
    free(block);
    ck_assert_uint_eq(live_allocations(), blocks);
    ck_assert_uint_eq(live_bytes(), bytes);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, only_the_nth_allocation_fails, 0, WAYS_TO_ALLOCATE);
    tcase_add_loop_test(tests, all_fail_until_stopped, 0, WAYS_TO_ALLOCATE);
    tcase_add_loop_test(tests, live_blocks_are_counted, 0, WAYS_TO_ALLOCATE);
}
