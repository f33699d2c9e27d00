/* Which rules concern a setting, in listings and in settings_is_active. */
#include "harness.h"

static const char SCHEMA[] = "[setting a]\ntype = bool\ncategories = x\n"
                             "[setting b]\ntype = bool\ncategories = x\n"
                             "[setting c]\ntype = int\ncategories = x, y\n"
                             "[setting d]\ntype = int\n"
                             "[rule first]\nwhen = a && a != false\ninactive = x\nforce = d=1\n"
                             "[rule second]\nwhen = b\ninactive = y, x\nprefer = d=2\n"
                             "[rule third]\nwhen = b\nforce = d=3\n";

/* Returns the markdown of one setting, to be released with free. */
static char *markdown_of(const char *name)
{
    const settings_id_t id = settings_find(registry, name);
    FILE *const stream = fopen("written", "w");
    assert_ok(
        settings_write_some(settings_current(registry), SETTINGS_FORMAT_MARKDOWN, &id, 1, stream));
    fclose(stream);
    return read_file("written");
}

static void expect_active(const char *words, const char *expected)
{
    assert_ok(load_words(words));
    char active[8] = "";
    for (const char *name = "abcd"; *name; name++)
        if (settings_is_active(settings_current(registry),
                               settings_find(registry, (char[]){*name, '\0'})))
            active[strlen(active)] = *name;
    ck_assert_str_eq(active, expected);
}

START_TEST(a_switch_stays_active_unless_another_rule_turns_it_off)
{
    use_schema(SCHEMA);
    expect_active("", "abcd");
    expect_active("--a", "acd");
    expect_active("--b", "bd");
    expect_active("--a --b", "d");
}
END_TEST

START_TEST(a_preference_goes_below_earlier_overrides_and_the_user)
{
    use_schema(SCHEMA);
    assert_ok(load_words("--a --b --d 9"));
    expect_said("*\"first\" overrides 9 with 1\n*\"third\" overrides 9 with 3");
    expect_origins("d", "rule third > rule first > argv --d > rule second > default");
}
END_TEST

START_TEST(a_listing_names_each_rule_that_concerns_a_setting_once)
{
    use_schema(SCHEMA);
    char *const text = markdown_of("a");
    assert_contains(text, "**Rules:** `first`, `second`\n");
    assert_contains(text, "### Rule `second`");
    assert_lacks(text, "third");
    free(text);
}
END_TEST

START_TEST(a_listing_names_only_the_first_rules_that_turn_a_category_off)
{
    char schema[2000];
    char *end =
        stpcpy(schema, "[setting a]\ntype = bool\n[setting b]\ntype = int\ncategories = x\n");
    for (int i = 1; i <= 21; i++)
        end += sprintf(end, "[rule r%d]\nwhen = a\ninactive = x\n", i);
    stpcpy(end, "[rule last]\nwhen = a\nforce = b=1\n");
    use_schema(schema);
    char *const text = markdown_of("b");
    assert_contains(text, "`r20`, `last`, and any other that makes");
    assert_contains(text, "### Rule `r21`");
    free(text);
}
END_TEST

void add_tests(TCase *tests)
{
    use_sample(tests);
    tcase_add_test(tests, a_switch_stays_active_unless_another_rule_turns_it_off);
    tcase_add_test(tests, a_preference_goes_below_earlier_overrides_and_the_user);
    tcase_add_test(tests, a_listing_names_each_rule_that_concerns_a_setting_once);
    tcase_add_test(tests, a_listing_names_only_the_first_rules_that_turn_a_category_off);
}
