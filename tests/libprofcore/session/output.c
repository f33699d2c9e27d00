#include "session/output.h"
#include "profcore_settings.h"
#include "session/session.h"
#include "support/suite.h"

#include <glob.h>
#include <stdlib.h>
#include <unistd.h>

static void set(const char *name, const char *value)
{
    ck_assert_int_eq(settings_set(profcore_settings(), name, value), SETTINGS_OK);
}

static const struct {
    const char *prefix, *subfolder, *expected;
} names[] = {
    {"", NULL, "/out/n.x"},         {"a", NULL, "/out/a-n.x"},
    {"a_", NULL, "/out/a_n.x"},     {"a/", NULL, "/out/a/n.x"},
    {"", "sub", "/out/sub/n.x"},    {"a-", "sub", "/out/sub/a-n.x"},
    {"a", "sub", "/out/a/sub/n.x"}, {"a/", "sub", "/out/a/sub/n.x"},
};

START_TEST(joins_the_parts_of_a_name)
{
    set("output_path", "/out/");
    set("time_output", "false");
    set("use_pid", "false");
    set("output_prefix", names[_i].prefix);
    char suffix[PC_SUFFIX_SIZE];
    char *stem = pc_output_stem(names[_i].subfolder);
    char *name = pc_format("%sn%s.x", stem, pc_output_suffix(suffix));
    ck_assert_str_eq(name, names[_i].expected);
    free(stem);
    free(name);
}
END_TEST

START_TEST(a_session_outlasts_chdir_and_grants_each_claim_once)
{
    static char program[] = "/bin/app.exe";
    static char empty[] = "";
    set("tmpdir", "tmp");
    ck_assert(pc_session_create((char *[]){program, empty, program, NULL}));
    ck_assert_str_eq(pc_session()->command[1], "");
    char *start = getcwd(NULL, 0);
    ck_assert_int_eq(chdir("/"), 0);
    char *expanded = pc_output_expand("%tag%");
    char *absolute = pc_output_absolute(expanded);
    ck_assert_int_eq(chdir(start), 0);
    ck_assert_int_eq(strncmp(absolute, start, strlen(start)), 0);
    ck_assert_str_eq(absolute + strlen(start), "/app");
    ck_assert(pc_session_claim("one") && pc_session_claim("two") && !pc_session_claim("one"));
    pc_session_end();
    ck_assert_int_eq(rmdir("tmp"), 0);
    free(start);
    free(expanded);
    free(absolute);
}
END_TEST

static bool put(FILE *stream, const void *text)
{
    fputs(text, stream);
    return strcmp(text, "half") != 0;
}

START_TEST(a_failed_write_leaves_the_earlier_file_and_nothing_else)
{
    ck_assert(pc_write_file("a/b/file", put, "whole"));
    ck_assert(!pc_write_file("a/b/file", put, "half"));
    char *text = read_file("a/b/file");
    ck_assert_str_eq(text, "whole");
    free(text);
    glob_t found;
    ck_assert_int_eq(glob("a/b/*", 0, NULL, &found), 0);
    ck_assert_uint_eq(found.gl_pathc, 1);
    globfree(&found);
}
END_TEST

/* Plays another run, which takes the name while this one is still writing. */
static bool put_during_another_run(FILE *stream, const void *text)
{
    return pc_write_file("result", put, "other") && put(stream, text);
}

START_TEST(a_result_backs_up_a_file_that_appears_while_it_is_written)
{
    int backup = 3;
    ck_assert(pc_write_result("result", put_during_another_run, "ours", &backup));
    ck_assert_int_eq(backup, 3);
    char *ours = read_file("result");
    char *other = read_file("result.~3~");
    ck_assert_str_eq(ours, "ours");
    ck_assert_str_eq(other, "other");
    free(ours);
    free(other);
    glob_t found;
    ck_assert_int_eq(glob("result*", 0, NULL, &found), 0);
    ck_assert_uint_eq(found.gl_pathc, 2);
    globfree(&found);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, joins_the_parts_of_a_name, 0, COUNT(names));
    tcase_add_test(tests, a_session_outlasts_chdir_and_grants_each_claim_once);
    tcase_add_test(tests, a_failed_write_leaves_the_earlier_file_and_nothing_else);
    tcase_add_test(tests, a_result_backs_up_a_file_that_appears_while_it_is_written);
}
