/* Stacks are compared with those of glibc's backtrace, which has an unwinder of its own. */
#include "program/unwind/stack.h"
#include "program/signals/sampler.h"
#include "support/suite.h"

#include <execinfo.h>
#include <limits.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <ucontext.h>
#include <unistd.h>

enum { DEEPEST = 128, ENOUGH = 2000 };

static atomic_int compared;
static atomic_int differed;

static void compare(void *unused, uint32_t weight, void *context)
{
    (void)unused;
    (void)weight;
    uintptr_t ours[DEEPEST];
    void *theirs[DEEPEST];
    const size_t depth = pc_stack_capture(context, ours, DEEPEST);
    const size_t their_depth = (size_t)backtrace(theirs, DEEPEST);
    bool same = depth < their_depth && (uintptr_t)theirs[their_depth - depth] == ours[0];
    for (size_t i = 1; same && i < depth; i++)
        same = (uintptr_t)theirs[their_depth - depth + i] - 1 == ours[i];
    differed += !same;
    compared++;
}

static int by_text(const void *left, const void *right)
{
    /* A stack that is realigned, and whose size varies, takes the rules' expressions. */
    _Alignas(64) char first[64];
    char *second = __builtin_alloca((size_t) * (const int *)right % 64 + 32);
    snprintf(first, sizeof first, "%g", *(const int *)left / 3.0);
    snprintf(second, 32, "%d", *(const int *)right);
    return strcmp(first, second);
}

START_TEST(agrees_with_backtrace_wherever_the_signal_lands)
{
    void *frame = NULL;
    backtrace(&frame, 1);
    const pc_sampler_plan_t plan = {.trigger = PC_TRIGGER_REALTIME,
                                    .signal = SIGRTMIN,
                                    .period_ns = 200000,
                                    .on_sample = compare};
    ck_assert_int_eq(pc_sampler_prepare(&plan), 0);
    pc_sampler_t *sampler = pc_sampler_start(&plan, gettid(), NULL);
    ck_assert_ptr_nonnull(sampler);
    uint64_t seed = 1;
    while (compared < ENOUGH) {
        int numbers[100];
        for (int i = 0; i < COUNT(numbers); i++)
            numbers[i] = (int)(next_random(&seed) % 100000);
        qsort(numbers, (size_t)COUNT(numbers), sizeof *numbers, by_text);
    }
    pc_sampler_stop(sampler);
    ck_assert_int_eq(differed, 0);
    const int at_stop = compared;
    usleep(5000);
    ck_assert_int_eq(compared, at_stop);
}
END_TEST

START_TEST(keeps_to_its_capacity)
{
    pc_stack_prepare();
    ucontext_t context;
    getcontext(&context);
    uintptr_t frames[3] = {0};
    ck_assert_uint_eq(pc_stack_capture(&context, frames, 1), 1);
    ck_assert_uint_eq(frames[0], pc_stack_leaf(&context));
    ck_assert_uint_eq(frames[1], 0);
}
END_TEST

#ifdef __x86_64__
START_TEST(survives_any_registers)
{
    uint64_t seed = 2;
    pc_object_t code;
    ck_assert(pc_object_at((uintptr_t)__builtin_return_address(0), &code));
    uint64_t junk[256];
    size_t deepest = 0;
    for (int round = 0; round < 20000; round++) {
        ucontext_t context = {0};
        for (int i = 0; i < COUNT(junk); i++) {
            const uint64_t random = next_random(&seed);
            const uint64_t choices[] = {random & ~UINT64_C(7), random >> 17 & ~UINT64_C(7),
                                        code.start + (random >> 8) % (code.end - code.start),
                                        (uintptr_t)&junk[(random >> 8) % 256]};
            junk[i] = choices[random % 4];
        }
        memcpy(context.uc_mcontext.gregs, junk, sizeof context.uc_mcontext.gregs);
        uintptr_t frames[DEEPEST];
        const size_t depth = pc_stack_capture(&context, frames, DEEPEST);
        deepest = depth > deepest ? depth : deepest;
    }
    ck_assert_uint_gt(deepest, 2);
}
END_TEST

START_TEST(follows_frame_pointers_through_code_without_rules)
{
    uint64_t stack[4] = {0, 0x20001, 0, 0x30001};
    stack[0] = (uintptr_t)&stack[2];
    ucontext_t context = {0};
    context.uc_mcontext.gregs[REG_RIP] = 0x10000;
    context.uc_mcontext.gregs[REG_RSP] = context.uc_mcontext.gregs[REG_RBP] = (greg_t)stack;
    uintptr_t frames[DEEPEST];
    ck_assert_uint_eq(pc_stack_capture(&context, frames, DEEPEST), 3);
    ck_assert_uint_eq(frames[1], 0x20000);
    ck_assert_uint_eq(frames[2], 0x30000);
}
END_TEST
#endif

START_TEST(finds_the_programs_file)
{
    pc_object_t object;
    char path[PATH_MAX];
    char expected[PATH_MAX];
    ck_assert(pc_object_at((uintptr_t)by_text, &object));
    ck_assert(pc_object_path(&object, path, sizeof path));
    ck_assert_str_eq(path, realpath("/proc/self/exe", expected));
    ck_assert(!pc_object_at((uintptr_t)path, &object));
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_set_timeout(tests, 120);
    tcase_add_test(tests, agrees_with_backtrace_wherever_the_signal_lands);
    tcase_add_test(tests, keeps_to_its_capacity);
#ifdef __x86_64__
    tcase_add_test(tests, survives_any_registers);
    tcase_add_test(tests, follows_frame_pointers_through_code_without_rules);
#endif
    tcase_add_test(tests, finds_the_programs_file);
}
