/* Keys, items and variables that a later release of the program may know. */
#include "harness.h"

#include <stdio.h>

#define SETTINGS                                                                                   \
    "[setting sample_rate]\ntype = int\n"                                                          \
    "[setting metrics]\ntype = list\nchoices = busy, power\nunknown_items = warn\n"                \
    "[setting tool_depth]\ntype = int\nenv = TOOL_DEPTH\n"

static const struct {
    const char *policy;
    const char *text;
    const char *says;
} KEYS[] = {
    {"error", "T_WARP = 3", "text:1: error: unknown setting \"T_WARP\""},
    {"warn", "warp = 3", "text:1: warning: unknown setting \"warp\", which has no effect"},
    {"warn", "{\"warp\": 3}", "text:1: warning: unknown setting \"warp\", which has no effect"},
    {"warn", "sampel_rate = 3", "text:1: error: *did you mean \"sample_rate\"?"},
    {"warn", "[sample]\nrte = 3", "text:2: error: *did you mean \"sample_rate\"?"},
    {"warn", "[other]\nsample_rate = 3", "text:2: error: *move it out of that section*"},
    {"warn_if_prefixed", "T_WARP = 3", "text:1: warning: unknown setting \"T_WARP\"*"},
    {"warn_if_prefixed", "OLD_WARP = 3", "text:1: warning: unknown setting \"OLD_WARP\"*"},
    {"warn_if_prefixed", "TOOL_WARP = 3", "text:1: warning: unknown setting \"TOOL_WARP\"*"},
    {"warn_if_prefixed", "warp = 3", "text:1: error: unknown setting \"warp\""},
    {"warn_if_prefixed", "T_SAMPEL_RATE = 3", "text:1: error: *did you mean \"T_SAMPLE_RATE\"?"},
    {"warn_if_prefixed", "TOOL_DPETH = 3", "text:1: error: *did you mean*"},
};

START_TEST(an_unknown_key_passes_only_where_it_is_no_slip)
{
    char schema[512];
    snprintf(schema, sizeof schema,
             "unknown_keys = %s\nold_env_prefixes = OLD_\nextra_env_prefixes = TOOL_\n" SETTINGS,
             KEYS[_i].policy);
    use_schema(schema);
    ck_assert_int_eq(load_text(KEYS[_i].text) == SETTINGS_OK, !strstr(KEYS[_i].says, "error"));
    expect_said(KEYS[_i].says);
}
END_TEST

START_TEST(an_unknown_option_or_name_from_the_program_stays_an_error)
{
    use_schema("unknown_keys = warn\n" SETTINGS);
    ck_assert_int_eq(load_words("--warp=3"), SETTINGS_ERROR_INVALID);
    ck_assert_int_eq(settings_set(registry, "warp", "3"), SETTINGS_ERROR_UNKNOWN);
}
END_TEST

START_TEST(a_variable_with_an_extra_prefix_draws_a_warning)
{
    use_schema("extra_env_prefixes = TOOL_, X_\n" SETTINGS);
    setenv("TOOL_DPETH", "1", 1);
    setenv("X_WARP", "1", 1);
    setenv("X_SAMPLE_RATE", "1", 1);
    assert_ok(load_words(""));
    expect_said(
        "environment: warning: unknown variable \"TOOL_DPETH\"; did you mean \"TOOL_DEPTH\"?\n"
        "environment: warning: unknown variable \"X_WARP\"\n"
        "environment: warning: unknown variable \"X_SAMPLE_RATE\"*");
    expect_value("sample_rate", "0");
}
END_TEST

START_TEST(an_unknown_item_is_kept_unless_it_is_a_slip)
{
    use_schema(SETTINGS);
    assert_ok(load_text("metrics = BUSY, flux"));
    expect_said("text:1: warning: metrics: the item \"flux\" is unknown, so it has no effect");
    expect_value("metrics", "busy,flux");
    ck_assert_int_eq(load_words("--metrics=flux,powr"), SETTINGS_ERROR_INVALID);
    expect_said("command line: error: --metrics: \"powr\" is not one of *did you mean \"power\"?");
}
END_TEST

START_TEST(an_unknown_item_of_a_secret_is_not_shown)
{
    use_schema("[setting keys]\ntype = list\nchoices = none\nunknown_items = warn\nsecret = true");
    assert_ok(load_text("keys = hunter2"));
    expect_said("text:1: warning: keys: an item is unknown, so it has no effect");
}
END_TEST

START_TEST(past_the_limit_unknown_keys_and_items_are_errors)
{
    use_schema("unknown_keys = warn\n" SETTINGS);
    for (size_t count = 1000; count <= 1001; count++) {
        char *const text =
            _i ? repeated("metrics = ", "flux,", count, "") : repeated("", "warp = 1\n", count, "");
        ck_assert_int_eq(load_text(text), count > 1000 ? SETTINGS_ERROR_INVALID : SETTINGS_OK);
        free(text);
    }
}
END_TEST

START_TEST(a_category_may_never_have_an_effect)
{
    use_schema("inactive = foreign\n[setting ours]\ntype = int\n"
               "[setting theirs]\ntype = int\ncategories = other, Foreign");
    assert_ok(load_words("--theirs=3"));
    expect_value("theirs", "3");
    const settings_snapshot_t *const snapshot = settings_current(registry);
    ck_assert(settings_is_active(snapshot, settings_find(registry, "ours")));
    ck_assert(!settings_is_active(snapshot, settings_find(registry, "theirs")));

    char text[4096] = "";
    FILE *const stream = fmemopen(text, sizeof text, "w");
    assert_ok(settings_write(snapshot, SETTINGS_FORMAT_TABLE, stream));
    assert_contains(text, "T_OURS                0\nT_THEIRS              3      no effect\n");
    assert_ok(settings_explain(snapshot, settings_find(registry, "theirs"), stream));
    assert_contains(text, "Inactive: it has no effect in this program, being in the category");
    assert_ok(settings_write(snapshot, SETTINGS_FORMAT_MARKDOWN, stream));
    assert_contains(text, "**Inactive:** it is accepted, but has no effect in this program");
    fclose(stream);
}
END_TEST

static const settings_pair_t MISTAKES[] = {
    {"unknown_keys = maybe", "s:3: error: unknown_keys must be error, warn_if_prefixed or warn"},
    {"extra_env_prefixes = A-", "s:3: error: \"A-\" can't start a variable's name*"},
    {"inactive = confg", "s:3: error: inactive: no setting is in *did you mean \"config\"?"},
    {"translate_json = 1st", "s:3: error: translate_json must be the name of a C function"},
    {"[setting a]\nhelp = .\ntype = list\nunknown_items = warn", "s:6: *needs choices"},
    {"[setting a]\nhelp = .\ntype = int\nunknown_items = warn", "s:6: *takes no unknown_items"},
    {"[setting a]\nhelp = .\ntype = list\nchoices = x\nunknown_items = warn\ndefault = flux",
     "s:8: error: a: default: \"flux\" is not one of x"},
};

START_TEST(a_mistake_in_these_keys_names_its_line)
{
    char text[512];
    snprintf(text, sizeof text, "[schema]\nname = t\n%s\n", MISTAKES[_i].key);
    settings_schema_t *const schema = settings_schema_new();
    settings_schema_on_diagnostic(schema, note_diagnostic, NULL);
    settings_schema_read_buffer(schema, "s", text, strlen(text));
    ck_assert_ptr_null(settings_new(schema));
    expect_said(MISTAKES[_i].text);
    settings_schema_free(schema);
}
END_TEST

void add_tests(TCase *tests)
{
    use_sample(tests);
    tcase_add_loop_test(tests, an_unknown_key_passes_only_where_it_is_no_slip, 0, COUNT(KEYS));
    tcase_add_test(tests, an_unknown_option_or_name_from_the_program_stays_an_error);
    tcase_add_test(tests, a_variable_with_an_extra_prefix_draws_a_warning);
    tcase_add_test(tests, an_unknown_item_is_kept_unless_it_is_a_slip);
    tcase_add_test(tests, an_unknown_item_of_a_secret_is_not_shown);
    tcase_add_loop_test(tests, past_the_limit_unknown_keys_and_items_are_errors, 0, 2);
    tcase_add_test(tests, a_category_may_never_have_an_effect);
    tcase_add_loop_test(tests, a_mistake_in_these_keys_names_its_line, 0, COUNT(MISTAKES));
}
