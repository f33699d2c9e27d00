/* Each limit admits what is at it, and refuses what is past it with a message that states it. */
#include "harness.h"

#include <pthread.h>

enum { MIB = 1 << 20 };

static void expect_refusal(settings_status_t status, const char *says)
{
    expect_said(says);
    ck_assert_int_eq(status, SETTINGS_ERROR_INVALID);
}

static settings_status_t load_repeated(const char *head, const char *unit, size_t count,
                                       const char *tail)
{
    char *const text = repeated(head, unit, count, tail);
    const settings_status_t status = load_text(text);
    free(text);
    return status;
}

START_TEST(a_file)
{
    char *const text = repeated("", "# 32 bytes with the end of line\n", MIB / 2, "\n");
    write_bytes("a.ini", text, (size_t)16 * MIB);
    assert_ok(load_words("--config a.ini"));
    write_file("a.ini", text);
    expect_refusal(settings_reload(registry), "a.ini: error: *limit of 16 MiB");
    expect_refusal(load_text(text), "text: error: *limit of 16 MiB");
    expect_refusal(load_words("--config /dev/zero"), "/dev/zero: error: *limit of 16 MiB");
    free(text);
}
END_TEST

START_TEST(a_line_or_value)
{
    assert_ok(load_repeated("title = ", "x", MIB - 8, "\r\n"));
    ck_assert_uint_eq(strlen(sample_get_title()), MIB - 8);
    expect_refusal(load_repeated("title = ", "x", MIB - 7, "\njobs = x"),
                   "text:1: error: *limit of 1 MiB\ntext:2: error: jobs*");
    assert_ok(load_repeated("{\"title\": \"", "x", MIB, "\"}"));
    expect_refusal(load_repeated("{\"title\": \"", "x", MIB + 1, "\"}"),
                   "text:1: error: title: *limit of 1 MiB");
}
END_TEST

START_TEST(expansion)
{
    assert_ok(load_repeated("$V = x\n", "$V = $V$V\n", 20, "title = $V"));
    expect_refusal(load_repeated("$V = x\n", "$V = $V$V\n", 40, "title = $V"),
                   "text:22: error: $V: *limit of 1 MiB");
    char *const head = repeated("$V = ", "x", MIB / 2, "\n");
    expect_refusal(load_repeated(head, "$W = $V\n", 1000, ""),
                   "text:130: error: *limit of 64 MiB*");
    free(head);
    expect_refusal(load_repeated("", "$V=\n", 500002, ""),
                   "text:500001: error: *limit of 500,000*");
}
END_TEST

/* Each of the files 0 to 16 includes the next, and the file 17 holds `last`. */
static void write_chain_of_includes(const char *last)
{
    for (int depth = 0; depth <= 17; depth++) {
        char name[20];
        char text[40];
        snprintf(name, sizeof name, "%d", depth);
        snprintf(text, sizeof text, "config_file = %d", depth + 1);
        write_file(name, depth < 17 ? text : last);
    }
}

START_TEST(includes)
{
    write_chain_of_includes("jobs = 2");
    assert_ok(load_words("--config 1"));
    expect_value("jobs", "2");
    expect_refusal(load_words("--config 0"), "16:1: error: *limit of 16");
    assert_ok(load_repeated("", "config_file = 17\n", 999, ""));
    expect_refusal(load_repeated("", "config_file = 17\n", 2000, ""),
                   "text:1000: error: *limit of 1,000*");
}
END_TEST

START_TEST(buffers)
{
    settings_status_t status = SETTINGS_OK;
    for (int count = 0; status == SETTINGS_OK && count < 2000; count++) {
        char name[20];
        snprintf(name, sizeof name, "%d", count);
        status = settings_load_buffer(registry, name, "", 0);
        settings_collect(registry);
    }
    expect_refusal(status, "1000: error: *limit of 1,000*");
    assert_ok(settings_load_buffer(registry, "0", "jobs = 2", 8));
}
END_TEST

START_TEST(json)
{
    char *const ends = repeated("", "]", 63, "}");
    assert_ok(load_repeated("{\"foreign\":", "[", 63, ends));
    expect_refusal(load_repeated("{\"foreign\":", "[", 64, ends), "text:1: error: *limit of 64");
    expect_refusal(load_repeated("{\"foreign\":[", "0,", 500000, "0]}"),
                   "text:1: error: *limit of 500,000");
    free(ends);
}
END_TEST

static void *load_chain_of_includes(void *unused)
{
    assert_ok(load_words("--config 1"));
    return unused;
}

/* musl gives a thread a stack of 128 KiB, where glibc gives it megabytes. */
START_TEST(the_deepest_input_fits_the_stack_of_a_thread)
{
    char *const ends = repeated("", "]", 63, "}");
    char *const deepest = repeated("{\"jobs\": 3, \"foreign\":", "[", 63, ends);
    write_chain_of_includes(deepest);
    pthread_t thread;
    ck_assert_int_eq(pthread_create(&thread, NULL, load_chain_of_includes, NULL), 0);
    ck_assert_int_eq(pthread_join(thread, NULL), 0);
    expect_value("jobs", "3");
    free(deepest);
    free(ends);
}
END_TEST

START_TEST(intervals)
{
    assert_ok(settings_set(registry, "cpus", "0-131070:2"));
    ck_assert_uint_eq(sample_get_cpus().count, 65536);
    static const char *const past[] = {"0-131072:2", "0-131070:2 131072",
                                       "0-18446744073709551615:2",
                                       "0-18446744073709551615 0-18446744073709551615:2"};
    for (int i = 0; i < COUNT(past); i++)
        expect_refusal(settings_set(registry, "cpus", past[i]),
                       "API: error: cpus: *limit of 65,536");
    expect_refusal(load_repeated("", "cpus = 0-131070:2\n", 1000, ""),
                   "text:*: error: cpus: *limit of 128 MiB");
}
END_TEST

START_TEST(settings)
{
    char *const text = repeated("[schema]\nname = t\n", "[setting a]\n", 100001, "");
    settings_schema_t *const schema = settings_schema_new();
    settings_schema_on_diagnostic(schema, note_diagnostic, NULL);
    settings_schema_read_buffer(schema, "s", text, strlen(text));
    ck_assert_ptr_null(settings_new(schema));
    expect_said("s:100003: error: *limit of 100,000");
    settings_schema_free(schema);
    free(text);
}
END_TEST

START_TEST(a_key)
{
    expect_refusal(load_repeated("", "z", 196, "=1"), "text:1: error: unknown setting*");
    expect_refusal(load_repeated("", "z", 197, "=1"), "text:1: error: this is too long for a key*");
}
END_TEST

void add_tests(TCase *tests)
{
    use_sample(tests);
    tcase_add_test(tests, a_file);
    tcase_add_test(tests, a_line_or_value);
    tcase_add_test(tests, expansion);
    tcase_add_test(tests, includes);
    tcase_add_test(tests, buffers);
    tcase_add_test(tests, json);
    tcase_add_test(tests, the_deepest_input_fits_the_stack_of_a_thread);
    tcase_add_test(tests, intervals);
    tcase_add_test(tests, settings);
    tcase_add_test(tests, a_key);
}
