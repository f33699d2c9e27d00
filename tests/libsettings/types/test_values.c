/* What each type accepts, how it prints, and why it refuses. */
#include "harness.h"

typedef struct reading {
    const char *name;
    const char *text;
    const char *outcome;
} reading_t;

static const reading_t ACCEPTED[] = {
    {"verbose", "TRUE", "true"},
    {"verbose", "On", "true"},
    {"verbose", "y", "true"},
    {"verbose", "12", "true"},
    {"cache_enabled", "No", "false"},
    {"cache_enabled", "f", "false"},
    {"cache_enabled", "000", "false"},
    {"offset", " 010 ", "10"},
    {"offset", "-0x10", "-16"},
    {"offset", "4.0", "4"},
    {"offset", "1e3", "1000"},
    {"offset", "4294967300", "4294967300"},
    {"offset", "-9223372036854775808", "-9223372036854775808"},
    {"jobs", "1", "1"},
    {"jobs", "512", "512"},
    {"seed", "18446744073709551615", "18446744073709551615"},
    {"rate", "0.1", "0.1"},
    {"rate", "3e2", "300"},
    {"rate", "-2.5e-3", "-0.0025"},
    {"title", " Zoë 東京 ", " Zoë 東京 "},
    {"title", "", ""},
    {"title", "~/x", "~/x"},
    {"folder", "~other/~/", "~other/~/"},
    {"mode", " SAFE ", "safe"},
    {"mode", "Quick", "fast"},
    {"tags", "a, b;c\td\ne,,", "a,b,c,d,e"},
    {"tags", "'a b' \"c\\\"\"", "\"a b\",c\""},
    {"tags", "it's", "it's"},
    {"tags", "\"\"", ""},
    {"tags", "\"\",", "\"\","},
    {"search", " a b : c,d ", "a b:c,d"},
    {"parts", "TORSO head", "body,head"},
    {"cpus", "8,0-2 3", "0-3,8"},
    {"cpus", "[1,[3-4]]", "1,3-4"},
    {"cpus", "0-25:10", "0,10,20"},
    {"cpus", "0-9 2-30:7 17", "0-9,16-17,23,30"},
    {"cpus", "1-4000000000", "1-4000000000"},
    {"cpus", "18446744073709551612-18446744073709551615:2",
     "18446744073709551612,18446744073709551614"},
    {"cpus", "None", "none"},
    {"cpus", "off", "none"},
    {"cpus", "[ ]", "none"},
    {"cpus", "ON", "all"},
    {"cpus", "", "all"},
    {"cache_size", "4k", "4096"},
    {"cache_size", "4KiB", "4096"},
    {"cache_size", "4kB", "4000"},
    {"cache_size", "1T", "1099511627776"},
    {"age", "1.5", "1.5"},
    {"age", "250ms", "0.25"},
    {"age", "2m", "120"},
    {"age", "1h", "3600"},
};

static const reading_t REFUSED[] = {
    {"verbose", "flase", "is not a boolean*"},
    {"offset", "12abc", "is not an integer"},
    {"offset", "", "is not an integer"},
    {"offset", "2.5", "*it has a fraction"},
    {"offset", "1.000", "is ambiguous*"},
    {"offset", "9223372036854775808", "is out of range*"},
    {"offset", "“3”", "*remove the curly quotes"},
    {"offset", "−3", "*type its dash as a plain -"},
    {"jobs", "0", "*it must be from 1 to 512"},
    {"jobs", "513", "*it must be from 1 to 512"},
    {"seed", "-1", "*an integer of 0 or more"},
    {"rate", "1,5", "is ambiguous*decimal comma*"},
    {"rate", "nan", "is not a finite number"},
    {"rate", "1e999", "is out of range*"},
    {"mode", "slow", "is not one of plain, fast, safe"},
    {"mode", "saef", "is not one of plain, fast, safe; did you mean \"safe\"?"},
    {"parts", "haed", "is not one of head, body; did you mean \"head\"?"},
    {"tags", "a 'b", "has no closing quote"},
    {"tags", "'a'b", "has text straight after*"},
    {"cpus", "9-5", "runs backwards*"},
    {"cpus", "1-", "is not a set of numbers*"},
    {"cpus", "-1", "is not a set*"},
    {"cpus", "1-5:0", "has a step of 0"},
    {"cpus", "1]", "has brackets that do not match"},
    {"cpus", "18446744073709551616", "is not a set*"},
    {"cache_size", "99999999999T", "is out of range*"},
    {"cache_size", "4x", "is not a size*"},
    {"age", "5 weeks", "is not a duration*"},
    {"age", "-1s", "*it must be at least 0"},
};

START_TEST(accepted_text_prints_in_one_way)
{
    for (const reading_t *at = ACCEPTED; at < ACCEPTED + COUNT(ACCEPTED); at++) {
        assert_ok(settings_set(registry, at->name, at->text));
        expect_value(at->name, at->outcome);
    }
}
END_TEST

START_TEST(a_refusal_quotes_the_text_and_says_why)
{
    for (const reading_t *at = REFUSED; at < REFUSED + COUNT(REFUSED); at++) {
        char pattern[200];
        snprintf(pattern, sizeof pattern, "API: error: %s: \"%s\" %s", at->name, at->text,
                 at->outcome);
        const settings_status_t status = settings_set(registry, at->name, at->text);
        expect_said(pattern);
        ck_assert_int_eq(status, SETTINGS_ERROR_INVALID);
    }
}
END_TEST

START_TEST(text_must_be_utf8)
{
    static const char *const broken[] = {"Zo\xeb", "\xc0\xaf", "\xed\xa0\x80", "\xf4\x90\x80\x80"};
    for (int i = 0; i < COUNT(broken); i++) {
        ck_assert_int_eq(settings_set(registry, i % 2 ? "title" : "tags", broken[i]),
                         SETTINGS_ERROR_INVALID);
        expect_said("API: error: *\\x* is not UTF-8*");
    }
}
END_TEST

START_TEST(a_path_expands_the_home_folder)
{
    setenv("HOME", "/home/me/", 1);
    ck_assert_str_eq(sample_get_folder(), "~/out");
    assert_ok(settings_reload(registry));
    ck_assert_str_eq(sample_get_folder(), "/home/me/out");
    assert_ok(settings_set(registry, "folder", "~/a/~"));
    ck_assert_str_eq(sample_get_folder(), "/home/me/a/~");

    unsetenv("HOME");
    ck_assert_int_eq(settings_set(registry, "folder", "~/b"), SETTINGS_ERROR_INVALID);
    expect_said("API: error: folder: \"~/b\" starts with ~, but HOME is not set");
    assert_ok(settings_unset(registry, "folder"));
    assert_ok(settings_reload(registry));
    expect_said("default: warning: folder: ~ stays as it is*");
}
END_TEST

START_TEST(lists_and_ranges_answer_membership)
{
    ck_assert(settings_ranges_is_all(sample_get_cpus()) && sample_get_cpus().blank);
    ck_assert(settings_ranges_contains(sample_get_cpus(), UINT64_MAX));
    ck_assert_ptr_null(sample_get_tags().items[0]);
    assert_ok(load_text("cpus = all\ntags = a b"));
    ck_assert(settings_ranges_is_all(sample_get_cpus()) && !sample_get_cpus().blank);
    ck_assert_ptr_null(sample_get_tags().items[2]);
    ck_assert(settings_list_contains(sample_get_tags(), "b"));
    ck_assert(!settings_list_contains(sample_get_tags(), "B"));
    ck_assert(!settings_list_contains(sample_get_tags(), NULL));
    assert_ok(load_text("cpus = none"));
    ck_assert(!settings_ranges_is_all(sample_get_cpus()));
    ck_assert(!settings_ranges_contains(sample_get_cpus(), 0));
}
END_TEST

START_TEST(nothing_depends_on_the_locale)
{
    speak_turkish();
    assert_ok(load_text("DISK_RATE = 1.5\nMODE = QUICK\nage = 0.5min"));
    ck_assert(sample_get_disk_rate() == 1.5 && sample_get_age() == 30);
    expect_value("disk_rate", "1.5");
    assert_ok(load_text("{\"DISK_RATE\": 2.25}"));
    ck_assert(sample_get_disk_rate() == 2.25);
    ck_assert_int_eq(load_text("rate = 1,5"), SETTINGS_ERROR_INVALID);
}
END_TEST

void add_tests(TCase *tests)
{
    use_sample(tests);
    tcase_add_test(tests, accepted_text_prints_in_one_way);
    tcase_add_test(tests, a_refusal_quotes_the_text_and_says_why);
    tcase_add_test(tests, text_must_be_utf8);
    tcase_add_test(tests, a_path_expands_the_home_folder);
    tcase_add_test(tests, lists_and_ranges_answer_membership);
    tcase_add_test(tests, nothing_depends_on_the_locale);
}
