/* Settings with a notation of their own: a unit, octal digits, or repeats that add up. */
#include "harness.h"

#define SETTINGS                                                                                   \
    "[setting wait]\ntype = duration\nunit = ms\ndefault = 1500\nmax = 60000\n"                    \
    "[setting memory]\ntype = size\nunit = MiB\nmin = 1\ndefault = 64\n"                           \
    "[setting mask]\ntype = octal\ndefault = 022\nmax = 777\n"                                     \
    "[setting save]\ntype = list\nappend = true\naliases = keep\ndefault = never\n"

static const struct {
    const char *name, *text, *printed, *refusal;
} READINGS[] = {
    {"wait", "250", "0.25s", NULL},
    {"wait", " 1e3 ", "1s", NULL},
    {"wait", "2s", "2s", NULL},
    {"wait", "60001", NULL, "*it must be from 0s to 60s"},
    {"wait", "soon", NULL, "*is not a duration (in ms, or with a unit)"},
    {"memory", "2", "2097152B", NULL},
    {"memory", "0x10", "16777216B", NULL},
    {"memory", "1.5", "1572864B", NULL},
    {"memory", "1mb", NULL, "*at least 1048576B, and is 1000000 bytes"},
    {"mask", "644", "0644", NULL},
    {"mask", " 0o7 ", "07", NULL},
    {"mask", "0", "0", NULL},
    {"mask", "1000", NULL, "*it must be at most 0777"},
    {"mask", "8", NULL, "*is not an octal number*"},
    {"mask", "-1", NULL, "*is not an octal number*"},
    {"mask", "0x1", NULL, "*is not an octal number*"},
    {"mask", "2000000000000000000000", NULL, "*is out of range*"},
};

START_TEST(each_text_is_read_or_refused)
{
    use_schema(SETTINGS);
    const settings_status_t status = settings_set(registry, READINGS[_i].name, READINGS[_i].text);
    ck_assert_int_eq(status, READINGS[_i].printed ? SETTINGS_OK : SETTINGS_ERROR_INVALID);
    if (READINGS[_i].printed)
        expect_value(READINGS[_i].name, READINGS[_i].printed);
    else
        expect_said(READINGS[_i].refusal);
}
END_TEST

START_TEST(getters_give_seconds_bytes_and_bits)
{
    double seconds = 0;
    uint64_t bytes = 0;
    uint64_t bits = 0;
    use_schema(SETTINGS);
    assert_ok(settings_get_double(registry, "wait", &seconds));
    assert_ok(settings_get_uint(registry, "memory", &bytes));
    assert_ok(settings_get_uint(registry, "mask", &bits));
    ck_assert(seconds == 1.5 && bytes == 64 << 20 && bits == 18);
}
END_TEST

START_TEST(a_written_file_loads_back)
{
    use_schema(SETTINGS);
    assert_ok(load_text("{\"wait\": 20, \"memory\": 3, \"mask\": 640, \"save\": [1, 2]}"));
    assert_ok(settings_write_file(settings_current(registry),
                                  _i ? SETTINGS_FORMAT_CONFIG_JSON : SETTINGS_FORMAT_CONFIG_TEXT,
                                  "saved"));
    use_schema(SETTINGS);
    assert_ok(load_words("--config saved"));
    expect_value("wait", "0.02s");
    expect_value("memory", "3145728B");
    expect_value("mask", "0640");
    expect_value("save", "1,2");
}
END_TEST

START_TEST(repeats_add_up_within_one_source)
{
    use_schema(SETTINGS);
    write_file("a", "save 0\nsave \"\"\nsave 900 1\nkeep 300\nsave 1 2 3 4 5 6");
    assert_ok(load_words("--config a"));
    expect_said("a:4: warning: keep is deprecated*");
    expect_value("save", "900,1,300,1,2,3,4,5,6");
    assert_ok(load_words("--config a --save x --save y,z"));
    assert_ok(settings_reload(registry));
    expect_value("save", "x,y,z");
    assert_ok(settings_set(registry, "save", "p"));
    assert_ok(settings_set(registry, "save", "q"));
    expect_value("save", "q");
    ck_assert_int_eq(load_text("{\"save\": 1, \"save\": 2}"), SETTINGS_ERROR_INVALID);
}
END_TEST

/* Copying the list at each repeat would pass the limit on memory. */
START_TEST(many_repeats_take_little_memory)
{
    use_schema(SETTINGS);
    char *const text = repeated("", "save x\n", 100000, "save last");
    assert_ok(load_text(text));
    settings_list_t list = {0};
    assert_ok(settings_get_list(registry, "save", &list));
    ck_assert_uint_eq(list.count, 100001);
    ck_assert_str_eq(list.items[100000], "last");
    ck_assert_ptr_null(list.items[100001]);
    free(text);
}
END_TEST

void add_tests(TCase *tests)
{
    use_sample(tests);
    tcase_add_loop_test(tests, each_text_is_read_or_refused, 0, COUNT(READINGS));
    tcase_add_test(tests, getters_give_seconds_bytes_and_bits);
    tcase_add_loop_test(tests, a_written_file_loads_back, 0, 2);
    tcase_add_test(tests, repeats_add_up_within_one_source);
    tcase_add_test(tests, many_repeats_take_little_memory);
}
