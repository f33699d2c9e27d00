/* Reads this program's own file, which the build makes with DWARF 4 and with DWARF 5. */
#include "symbols/symbols.h"
#include "program/unwind/stack.h"
#include "support/suite.h"

#include <limits.h>
#include <stdlib.h>

static pc_module_t *module;
static uintptr_t bias;
static volatile uintptr_t call_address;

__attribute__((noinline)) static void note_call(void)
{
    call_address = (uintptr_t)__builtin_return_address(0) - 1;
}

enum { INNER_LINE = __LINE__ + 3 };
__attribute__((always_inline)) static inline void inner(void)
{
    note_call();
}

enum { OUTER_LINE = __LINE__ + 3 };
__attribute__((noinline)) static void outer(void)
{
    inner();
    call_address = call_address - bias;
}

static void open_self(void)
{
    pc_object_t object;
    char path[PATH_MAX];
    ck_assert(pc_object_at((uintptr_t)outer, &object));
    ck_assert(pc_object_path(&object, path, sizeof path));
    bias = object.bias;
    module = pc_module_open(path);
    ck_assert_ptr_nonnull(module);
    outer();
}

static void close_self(void)
{
    pc_module_close(module);
}

START_TEST(finds_a_function_by_its_symbol_and_by_the_unwind_table)
{
    pc_function_t function;
    ck_assert(pc_module_function(module, call_address, &function));
    ck_assert_str_eq(function.name, "outer");
    ck_assert_uint_eq(function.start, (uintptr_t)outer - bias);
    ck_assert_uint_eq(pc_module_function_start(module, call_address), function.start);
    ck_assert(!pc_module_is_stub(module, call_address));
    ck_assert(!pc_module_function(module, 1, &function));
    ck_assert(!pc_module_function(module, (uintptr_t)&bias - bias, &function));
}
END_TEST

START_TEST(gives_the_inlined_calls_innermost_first)
{
    pc_place_t places[4];
    ck_assert_uint_eq(pc_module_places(module, call_address, places, 4), 2);
    ck_assert_str_eq(places[0].function, "inner");
    ck_assert_uint_eq(places[0].line, INNER_LINE);
    ck_assert_str_eq(places[1].function, "outer");
    ck_assert_uint_eq(places[1].line, OUTER_LINE);
    ck_assert_int_eq(places[1].file[0], '/');
    assert_contains(places[1].file, "/symbols.c");

    ck_assert_uint_eq(pc_module_places(module, call_address, places, 1), 1);
    ck_assert_str_eq(places[0].function, "outer");
    ck_assert_uint_eq(pc_module_places(module, 1, places, 4), 0);
}
END_TEST

static void note_line(uint64_t start, uint64_t end, const char *file, uint32_t line, void *found)
{
    if (start <= call_address && call_address < end && strstr(file, "/symbols.c"))
        *(uint32_t *)found += line;
}

START_TEST(lists_each_address_under_one_line)
{
    uint32_t found = 0;
    ck_assert(pc_module_lines(module, note_line, &found));
    ck_assert_uint_eq(found, INNER_LINE);
}
END_TEST

START_TEST(refuses_what_is_no_program)
{
    write_file("text", "\177ELF, and then nothing of the kind");
    ck_assert_ptr_null(pc_module_open("text"));
    ck_assert_ptr_null(pc_module_open("missing"));
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_checked_fixture(tests, open_self, close_self);
    tcase_add_test(tests, finds_a_function_by_its_symbol_and_by_the_unwind_table);
    tcase_add_test(tests, gives_the_inlined_calls_innermost_first);
    tcase_add_test(tests, lists_each_address_under_one_line);
    tcase_add_test(tests, refuses_what_is_no_program);
}
