/* A JSON layout that the program's own function reads. */
#include "harness.h"

#include <stdio.h>

static const char SCHEMA[] = "[schema]\nname = t\njson_roots = run\ntranslate_json = translate\n"
                             "[setting rate]\ntype = int\nhelp = .\n"
                             "[setting on]\ntype = bool\nhelp = .\n"
                             "[setting tags]\ntype = list\nhelp = .\n"
                             "[setting token]\ntype = string\nsecret = true\nhelp = .\n";

/* What the function was offered, as KEY=TEXT; and so on. */
static char offered[1024];

static void translate_entry(settings_call_t *call, size_t index, settings_pair_t entry)
{
    if (strcmp(entry.key, "old.hz") == 0) {
        settings_call_take(call, index, "on", "true");
        settings_call_take(call, index, "rate", NULL);
    } else if (strcmp(entry.key, "old.off") == 0) {
        settings_call_take(call, index, "on", "false");
    } else if (strcmp(entry.key, "old.labels") == 0) {
        settings_call_take(call, index, "tags", NULL);
    } else if (strcmp(entry.key, "old.note") == 0) {
        settings_call_take(call, index, NULL, NULL);
        settings_call_warn(call, "%s is dropped", entry.text);
    } else if (strcmp(entry.key, "old.bad") == 0) {
        settings_call_take(call, index, NULL, NULL);
        settings_refuse(call, "no %s", entry.text);
    } else if (strcmp(entry.key, "old.password") == 0) {
        settings_call_take(call, index, "token", NULL);
        settings_call_warn(call, "%s is short", entry.text);
    } else if (strcmp(entry.key, "old.lost") == 0) {
        settings_call_take(call, index, "nothing", NULL);
    }
}

static void translate(settings_call_t *call, const settings_pair_t *entries, size_t count)
{
    ck_assert_ptr_eq(settings_call_data(call), offered);
    ck_assert_ptr_null(settings_call_setting(call));
    settings_call_take(call, count, "rate", "99");
    for (size_t i = 0; i < count; i++) {
        const size_t used = strlen(offered);
        snprintf(offered + used, sizeof offered - used, "%s=%s;", entries[i].key, entries[i].text);
        translate_entry(call, i, entries[i]);
    }
}

static void use_translation(void)
{
    settings_schema_t *const schema = settings_schema_new();
    settings_schema_on_diagnostic(schema, note_diagnostic, NULL);
    settings_schema_read_buffer(schema, "schema", SCHEMA, strlen(SCHEMA));
    assert_ok(settings_schema_bind_translate(schema, "translate", translate, offered));
    settings_free(registry);
    registry = settings_new(schema);
    settings_schema_free(schema);
}

START_TEST(taken_entries_are_values_with_their_own_lines)
{
    use_translation();
    assert_ok(load_text(
        "{\"old\": {\n\"hz\": 25.0,\n\"labels\": [\"a b\", 2],\n\"off\": true, \"none\": null},\n"
        "\"token\": \"x\", \"rate\": null, \"run\": {\"settings\": {\"token\": null}}}"));
    expect_said("");
    ck_assert_str_eq(offered, "old.hz=25.0;old.labels=a b,2;old.off=true;token=x;");
    expect_value("rate", "25");
    expect_value("tags", "\"a b\",2");
    expect_value("on", "false");
    expect_value("token", "x");
    expect_origins("on", "file text:4 > default");
}
END_TEST

static const settings_pair_t MESSAGES[] = {
    {"{\"old\": {\n\"note\": 1}}", "text:2: warning: old.note: 1 is dropped"},
    {"{\"old\": {\n\"bad\": 1}}", "text:2: error: old.bad: no 1"},
    {"{\"old\": {\"hz\": \"fast\"}}", "text:1: error: old.hz: \"fast\" is not an integer"},
    {"{\"old\": {\"other\": 1}}", "text:1: error: unknown setting \"other\" under \"old\"*"},
    {"{\"old\": {\"hz\": 1},\n\"rate\": 2}", "text:2: error: rate was already set on line 1*"},
    {"{\"old\": {\"hz\": 1,\n\"hz\": 2}}", "text:2: error: hz was already set on line 1*"},
    {"{\"old\": {\"lost\": 1}}", "text:1: error: old.lost: *\"nothing\", which is no setting"},
    {"{\"old\": {\"password\": \"pw\"}}", "text:1: warning: old.password: the program's message is "
                                          "withheld, since the value is a secret"},
};

START_TEST(messages_name_the_entry)
{
    use_translation();
    ck_assert_int_eq(load_text(MESSAGES[_i].key) == SETTINGS_OK,
                     !strstr(MESSAGES[_i].text, "error"));
    expect_said(MESSAGES[_i].text);
}
END_TEST

START_TEST(without_the_function_a_file_is_read_as_usual)
{
    use_schema("translate_json = translate\n[setting rate]\ntype = int");
    assert_ok(load_text("{\"rate\": 2}"));
    expect_value("rate", "2");
}
END_TEST

void add_tests(TCase *tests)
{
    use_sample(tests);
    tcase_add_test(tests, taken_entries_are_values_with_their_own_lines);
    tcase_add_loop_test(tests, messages_name_the_entry, 0, COUNT(MESSAGES));
    tcase_add_test(tests, without_the_function_a_file_is_read_as_usual);
}
