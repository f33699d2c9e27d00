/* Running out of memory among the standard places, patterns, value folders and policy files. */
#include "exhaustion.h"

#include <unistd.h>

static const char SCHEMA[] =
    "standard_files = t.conf\nvalue_folders = /v*\npolicy_files = /policy.d\n"
    "include_keys = include\nmain_sections = global\n"
    "syntax = spaced_keys, joined_words, backslash_lines\n"
    "[setting padding]\ntype = string\n[setting max_size]\ntype = size\n"
    "[setting tags]\ntype = list\ndefault = d\n"
    "[setting data]\ntype = list\nitems = path\nrelative = file\n"
    "[setting token]\ntype = string\nsecret = true\n"
    "[group pool]\n[setting pool.user]\ntype = string";

static void write_files(void)
{
    write_file("r/usr/lib/t.conf", "masked");
    write_file("r/share/t.conf", "[global]\nmax size = \\\n ${env:NO:-1Ki}\ninclude /e/*/?.ini\n");
    write_file("r/etc/t.conf.d/1.conf", "tags += a\nconfig_file = -gone\ndata = x, y\n");
    write_file("r/run/t.conf.d/1.conf", "masked");
    write_file("r/e/f/g.ini", "T_POOL__A__USER = 'one\ntwo'\n");
    write_file(".config/t.conf", "tags += b\n");
    write_file("r/v/..1/T_POOL__A__USER", "three\n");
    write_file("r/v/..1/tgas", "near\n");
    write_file("r/policy.d/1.conf", "maxsize = 2\ntags += c\n");
    write_file("token", "secret\n");
    ck_assert(symlink("/share/t.conf", "r/etc/t.conf") == 0 && symlink("..1", "r/v/..data") == 0);
    setenv("T_TOKEN_FILE", "token", 1);
}

static void start_unloaded(const char *padding)
{
    use_schema(SCHEMA);
    assert_ok(settings_use_root(registry, "r"));
    assert_ok(settings_set(registry, "padding", padding));
    *said = '\0';
}

static void start_loaded(const char *padding)
{
    start_unloaded(padding);
    assert_ok(load_words(""));
    *said = '\0';
}

static settings_status_t load(void)
{
    return load_words("");
}

static settings_status_t add_in_a_buffer(void)
{
    return load_text("tags += e");
}

START_TEST(a_change_without_memory_changes_nothing)
{
    write_files();
    start_loaded("");
    expect_value("tags", "d,a,b,c");
    expect_origins("pool.a.user", "file r/v/T_POOL__A__USER > file r/e/f/g.ini:1 > default");
    fail_each_allocation_of_change(_i ? start_loaded : start_unloaded,
                                   _i == 2 ? add_in_a_buffer : load);
}
END_TEST

START_TEST(a_schema_without_memory_gives_no_registry)
{
    char *const text = schema_text(SCHEMA);
    fail_each_allocation_of_schema(text, 72, _i ? fail_allocation : fail_allocations_from);
    free(text);
}
END_TEST

void add_tests(TCase *tests)
{
    use_sample(tests);
    tcase_add_loop_test(tests, a_change_without_memory_changes_nothing, 0, 3);
    tcase_add_loop_test(tests, a_schema_without_memory_gives_no_registry, 0, 2);
}
