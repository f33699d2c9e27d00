/* An administrator's files beat every user's layer. */
#include "harness.h"

static const char SCHEMA[] =
    "policy_files = p, p.d\n[setting a]\ntype = int\n[setting b]\ntype = int\n"
    "[setting tags]\ntype = list\n[setting labels]\ntype = map\n"
    "[setting token]\ntype = string\nsecret = true\n"
    "[setting suppress_config]\ntype = bool\n[setting suppress_parsing]\ntype = bool\n"
    "[group pool]\n[setting pool.size]\ntype = int\n[rule r]\nwhen = b == 9\nforce = a=9";

static const scenario_t SCENARIOS[] = {
    {"the highest user is told", SCHEMA, .file = "a = 2\nb = 2",
     .files = {{"p", "a = 0\nb = 1"}, {"p.d/1.json", "{\"a\": 1}"}}, .env = {{"T_A", "3"}},
     .argv = "--a=4", .values = {{"a", "1"}, {"b", "1"}},
     .says = "command line: warning: --a: the policy in p.d/1.json:1 overrides 4 with 1\n"
             "a.ini:2: warning: b: the policy in p:2 overrides 2 with 1"},
    {"a user who agrees is not", SCHEMA, .files = {{"p", "a = 1"}}, .argv = "--a=1"},
    {"no switch turns it off", SCHEMA, .files = {{"p", "a = 1"}},
     .argv = "--suppress-config --suppress-parsing", .values = {{"a", "1"}}},
    {"a rule may force all the same", SCHEMA, .files = {{"p", "a = 1"}}, .argv = "--b=9",
     .values = {{"a", "9"}}, .says = "p:1: note: a: the rule \"r\" overrides 1 with 9"},
    {"an addition overrides no one", SCHEMA, .files = {{"p", "tags += must"}}, .argv = "--tags=a",
     .values = {{"tags", "a,must"}}},
    {"members, entries and secrets", SCHEMA,
     .files = {{"p", "token = a\nlabels[k] = 1\n[pool Www]\nsize = 1"}},
     .env = {{"T_POOL__WWW__SIZE", "2"}}, .argv = "--labels k=2,l=3 --token b",
     .values = {{"labels", "k=1,l=3"}, {"pool.Www.size", "1"}},
     .says = "command line: warning: --token: the policy in p:1 overrides a secret with a secret\n"
             "command line: warning: --labels[[]k]: the policy in p:2 overrides \"2\" with \"1\"\n"
             "environment: warning: T_POOL__WWW__SIZE: the policy in p:4 overrides 2 with 1"},
    {"a bad policy fails the load", SCHEMA, .files = {{"p", "a = x"}}, .says = "p:1: error: a: *"},
};

START_TEST(a_set_is_overridden_and_told_once)
{
    use_schema(SCHEMA);
    write_file("p", "a = 1\n");
    assert_ok(load_words(""));
    assert_ok(settings_set(registry, "a", "2"));
    expect_said("API: warning: a: the policy in p:1 overrides 2 with 1");
    assert_ok(settings_set(registry, "b", "2"));
    expect_said("");
    expect_value("a", "1");
    write_file("p", "# Nothing.\n");
    assert_ok(settings_reload(registry));
    expect_value("a", "2");
}
END_TEST

void add_tests(TCase *tests)
{
    use_sample(tests);
    add_scenarios(tests, SCENARIOS, COUNT(SCENARIOS));
    tcase_add_test(tests, a_set_is_overridden_and_told_once);
}
