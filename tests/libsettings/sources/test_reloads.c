/* Reloads that find a file in the middle of a save, or another kind of file under its name. */
#include "harness.h"

#include <fcntl.h>
#include <pthread.h>
#include <sys/stat.h>
#include <unistd.h>

static const char LIVE[] = ".sample.ini";
static const char *const BLANKS[] = {"", " \r\n\t\n", "\ufeff", "\ufeff\n"};

static void reload_with(const char *text)
{
    write_file(LIVE, text);
    assert_ok(settings_reload(registry));
}

START_TEST(emptied_json_fails_each_reload_until_it_is_whole)
{
    reload_with("{\"jobs\": 9}");
    write_file(LIVE, BLANKS[_i]);
    for (int round = 0; round < 2; round++) {
        ck_assert_int_eq(settings_reload(registry), SETTINGS_ERROR_INVALID);
        expect_said("*/.sample.ini: error: the JSON file has become empty*");
        assert_ok(settings_set(registry, "seed", "1"));
        expect_value("jobs", "9");
    }
    reload_with("{}");
    expect_value("jobs", "4");
    reload_with("");
    expect_said("");
}
END_TEST

START_TEST(emptied_text_draws_one_warning)
{
    reload_with("jobs = 9\n");
    reload_with(BLANKS[_i]);
    expect_said("*/.sample.ini: warning: the file has become empty*");
    expect_value("jobs", "4");
    reload_with(BLANKS[_i]);
    expect_said("");
}
END_TEST

START_TEST(an_include_and_its_includer_are_both_watched)
{
    write_file("inner", "{\"jobs\": 9}");
    reload_with("config_file = inner\n");
    write_file("inner", "");
    ck_assert_int_eq(settings_reload(registry), SETTINGS_ERROR_INVALID);
    expect_said("*/inner: error: the JSON file has become empty*");
    reload_with("");
    expect_said("*/.sample.ini: warning: the file has become empty*");
}
END_TEST

START_TEST(a_vanished_default_file_draws_one_warning)
{
    reload_with("jobs = 9\n");
    ck_assert_int_eq(unlink(LIVE), 0);
    assert_ok(settings_reload(registry));
    assert_ok(settings_reload(registry));
    expect_said("*/.sample.ini: warning: the file is gone*");
}
END_TEST

START_TEST(a_file_that_is_cut_within_a_line_draws_a_warning)
{
    reload_with("seed = 1\njobs = 16\n");
    reload_with("seed = 1\njobs = 1");
    expect_said("*/.sample.ini: warning: the file has become shorter*");
}
END_TEST

START_TEST(ordinary_edits_draw_no_warning)
{
    static const char *const versions[] = {"",
                                           "# note\n",
                                           "",
                                           "seed = 1\njobs = 16\n",
                                           "jobs = 16\n",
                                           "jobs = 16",
                                           "jobs = 1",
                                           "# jobs = 1\n",
                                           "{\"jobs\": 100}\n",
                                           "{\"jobs\": 1}",
                                           "jobs 2"};
    for (int i = 0; i < COUNT(versions); i++)
        reload_with(versions[i]);
    expect_said("");
}
END_TEST

START_TEST(one_name_in_another_folder_is_another_file)
{
    write_file("a.ini", "{\"jobs\": 9}");
    write_file("d/a.ini", "");
    assert_ok(load_words("--config a.ini"));
    ck_assert_int_eq(chdir("d"), 0);
    assert_ok(load_words("--config a.ini"));
    expect_said("");
}
END_TEST

START_TEST(a_masked_file_is_read_once_it_is_unmasked)
{
    for (int round = 0; round < 2; round++) {
        ck_assert_int_eq(symlink("/dev/null", LIVE), 0);
        assert_ok(settings_reload(registry));
        expect_value("jobs", "4");
        ck_assert_int_eq(unlink(LIVE), 0);
        reload_with("{\"jobs\": 9}");
        expect_value("jobs", "9");
        ck_assert_int_eq(unlink(LIVE), 0);
    }
}
END_TEST

static void *feed_fifo(void *unused)
{
    write_file(LIVE, "jobs = 2");
    return unused;
}

static void reload_from_fifo(void)
{
    ck_assert_int_eq(mkfifo(LIVE, 0600), 0);
    pthread_t thread;
    ck_assert_int_eq(pthread_create(&thread, NULL, feed_fifo, NULL), 0);
    assert_ok(settings_reload(registry));
    expect_value("jobs", "2");
    pthread_join(thread, NULL);
}

START_TEST(a_fifo_counts_until_a_file_takes_its_name)
{
    ck_assert_int_eq(symlink("/dev/null", LIVE), 0);
    assert_ok(settings_reload(registry));
    ck_assert_int_eq(unlink(LIVE), 0);
    reload_from_fifo();
    assert_ok(settings_reload(registry));
    ck_assert_int_eq(unlink(LIVE), 0);
    assert_ok(settings_reload(registry));
    expect_value("jobs", "2");
    reload_with("jobs = 9");
    expect_value("jobs", "9");
    ck_assert_int_eq(unlink(LIVE), 0);
    assert_ok(settings_reload(registry));
    expect_value("jobs", "4");
}
END_TEST

START_TEST(a_file_that_gets_a_pipes_descriptor_is_not_read)
{
    int ends[2];
    ck_assert_int_eq(pipe(ends), 0);
    ck_assert_int_eq(write(ends[1], "jobs = 2", 8), 8);
    close(ends[1]);
    ck_assert_int_eq(dup2(ends[0], 77), 77);
    assert_ok(load_words("--config /dev/fd/77"));
    write_file("log", "jobs = 9");
    ck_assert_int_eq(dup2(open("log", O_RDONLY), 77), 77);
    assert_ok(settings_reload(registry));
    expect_value("jobs", "2");
}
END_TEST

void add_tests(TCase *tests)
{
    use_sample(tests);
    tcase_add_loop_test(tests, emptied_json_fails_each_reload_until_it_is_whole, 0, COUNT(BLANKS));
    tcase_add_loop_test(tests, emptied_text_draws_one_warning, 0, COUNT(BLANKS));
    tcase_add_test(tests, an_include_and_its_includer_are_both_watched);
    tcase_add_test(tests, a_vanished_default_file_draws_one_warning);
    tcase_add_test(tests, a_file_that_is_cut_within_a_line_draws_a_warning);
    tcase_add_test(tests, ordinary_edits_draw_no_warning);
    tcase_add_test(tests, one_name_in_another_folder_is_another_file);
    tcase_add_test(tests, a_masked_file_is_read_once_it_is_unmasked);
    tcase_add_test(tests, a_fifo_counts_until_a_file_takes_its_name);
    tcase_add_test(tests, a_file_that_gets_a_pipes_descriptor_is_not_read);
}
