/* What the resolver does for each instance: inheritance, rules, counts, and fixed values. */
#include "harness.h"

#define INHERITS                                                                                   \
    "[setting spare]\ntype = int\ndefault = 2\n"                                                   \
    "[setting wait]\ntype = int\ndefault = 3\nfallback = spare if == 0\n"                          \
    "[setting env]\ntype = map\nitems = int\ndefault = a=1\n"                                      \
    "[group g]\n"                                                                                  \
    "[setting g.wait]\ntype = int\ninherits = wait\nmax = 9\n"                                     \
    "[setting g.retry]\ntype = int\nfallback = g.wait if == 0\n"                                   \
    "[setting g.env]\ntype = map\nitems = int\ninherits = env\nmax = 9\n"
#define RULES                                                                                      \
    "[setting safe]\ntype = bool\n[setting used]\ntype = bool\n[setting most]\ntype = "            \
    "int\ndefault = 9\n"                                                                           \
    "[group g]\n[setting g.size]\ntype = int\n[setting g.fast]\ntype = bool\n"                     \
    "[setting g.boost]\ntype = int\ncategories = speed\n"                                          \
    "[rule slow]\nwhen = safe\nforce = g.fast=no\n"                                                \
    "[rule roomy]\nwhen = g.fast\nprefer = g.size=4, used=yes\n"                                   \
    "[rule idle]\nwhen = !g.fast\ninactive = speed\n"                                              \
    "[rule odd]\nwhen = g.size == 7\nwarning = it is odd\n"                                        \
    "[rule large]\nwhen = g.size > most\nerror = it is too large"
#define COUNTED "[group g]\nmin = 1\nmax = 2\n[setting g.m]\ntype = int"
#define REQUIRED                                                                                   \
    "[setting db_host]\ntype = string\nrequired = true\n[setting user]\ntype = string\n"           \
    "[group g]\n[setting g.port]\ntype = int\nmin = 1\nrequired = true\n"                          \
    "[setting g.user]\ntype = string\ninherits = user\nrequired = true\n"                          \
    "[rule guess]\nwhen = user == root\nprefer = db_host=localhost"

static const scenario_t SCENARIOS[] = {
    {"a member inherits a default", INHERITS, .file = "[g a]",
     .values = {{"g.a.wait", "3"}, {"g.a.retry", "3"}, {"g.a.env", "a=1"}},
     .origins = {{"g.a.wait", "fallback wait > default"}}},
    {"its own value beats a higher layer's plain one", INHERITS,
     .file = "[g a]\nwait = 0\n[g b]\n[g c]\nwait = 5", .argv = "--wait=8",
     .values = {{"g.a.wait", "0"}, {"g.b.wait", "8"}, {"g.b.retry", "8"}, {"g.c.retry", "5"}}},
    {"it inherits the result of a fallback", INHERITS, .file = "wait = 0\n[g a]",
     .values = {{"g.a.wait", "2"}, {"g.a.retry", "2"}}},
    {"it inherits the result of a later rule",
     INHERITS "[rule r]\nwhen = g.wait == 3\nforce = wait=4", .file = "[g a]\n[g b]",
     .values = {{"g.a.wait", "4"}, {"g.b.wait", "4"}}},
    {"a rule's preference beats what it inherits",
     INHERITS "[rule r]\nwhen = g.retry == 1\nprefer = g.wait=4",
     .file = "wait = 8\n[g a]\nretry = 1", .values = {{"g.a.wait", "4"}}},
    {"its limits hold for what it inherits", INHERITS, .file = "wait = 10\n[g a]\nwait = 1\n[g b]",
     .says = "a.ini:1: error: g.b.wait inherits wait, and 10 is out of range*"},
    {"a map merges over the one that it inherits", INHERITS, .file = "[g x]\nenv = c=3, a=4\n[g y]",
     .argv = "--env b=2",
     .values = {{"g.x.env", "a=4,b=2,c=3"}, {"g.y.env", "a=1,b=2"}, {"env", "a=1,b=2"}}},
    {"its limits hold for the entries that it inherits", INHERITS,
     .file = "env[b] = 10\n[g replaces]\nenv[b] = 1\n[g adds]\nenv[c] = 1\n[g keeps]",
     .says = "a.ini:1: error: g.adds.env inherits env, and one value of *is out of range*\n"
             "a.ini:1: error: g.keeps.env inherits env, and one value of *is out of range*"},

    {"a rule acts on each instance by itself", RULES,
     .file = "[g a]\nfast\n[g b]\n[g c]\nfast\nsize = 1",
     .values = {{"g.a.size", "4"}, {"g.b.size", "0"}, {"g.c.size", "1"}, {"used", "true"}},
     .origins = {{"g.c.size", "file a.ini:6 > rule roomy > default"},
                 {"used", "rule roomy > default"}}},
    {"without an instance it never runs", RULES, .argv = "--safe --most=-1",
     .values = {{"used", "false"}}},
    {"a plain test forces a member", RULES, .file = "safe\n[g a]\nfast\n[g b]",
     .values = {{"g.a.fast", "false"}, {"g.a.size", "0"}},
     .says = "a.ini:3: note: g.a.fast: the rule \"slow\" overrides true with false"},
    {"its message names the instance", RULES,
     .file = "[g a]\nsize = 10\n[g b]\nsize = 9\n[g c]\nsize = 11",
     .says = "*: error: g \"a\": it is too large (size is 10, from a.ini:2; most is 9)\n*: error: "
             "g \"c\": it is too large*"},

    {"too few instances", COUNTED,
     .says = "t: error: there must be at least 1 of [[]g NAME], and there are 0"},
    {"as many as there may be", COUNTED, .file = "[g a]\n[g b]", .argv = "--g.a.m=1",
     .instances = {{"g", "a|b"}}},
    {"too many instances", COUNTED, .file = "[g a]\n[g b]", .env = {{"T_G__C__M", "1"}},
     .argv = "--g.d.m=1",
     .says =
         "environment: error: g \"c\" is one too many: there are 4, and there may be at most 2"},
    {"a bad value is not also a missing instance", COUNTED, .argv = "--g.a.m=x",
     .says = "command line: error: --g.a.m: *"},

    {"a required setting is missing", REQUIRED,
     .says = "t: error: db_host is required; set it in a config file, as the variable T_DB_HOST or "
             "as the option --db-host"},
    {"a rule is no user", REQUIRED, .argv = "--user=root",
     .says = "t: error: db_host is required*"},
    {"an empty text is a value", REQUIRED,
     .argv = "--db-host=", .origins = {{"db_host", "argv --db-host > default"}}},
    {"a required member is missing", REQUIRED,
     .file = "db_host = h\nuser = u\n[g a]\nport = 1\n[g My-b]",
     .says = "a.ini:5: error: g.My-b.port is required; *variable T_G__MY_B__PORT or as the option "
             "--g.My-b.port"},
    {"a default is not inherited in its place", REQUIRED, .argv = "--db-host=h --g.a.port=1",
     .says = "command line: error: g.a.user is required*"},
    {"a bad value is not also missing", REQUIRED, .argv = "--db-host=h --user=u --g.a.port=0",
     .says = "command line: error: --g.a.port: *out of range*"},
};

static void reload_with(const char *text)
{
    write_file("a.ini", text);
    assert_ok(load_words("--config a.ini"));
}

static bool is_active(const char *name)
{
    return settings_is_active(settings_current(registry), settings_find(registry, name));
}

START_TEST(a_rule_turns_a_category_off_in_its_instance_alone)
{
    use_schema(RULES);
    reload_with("[g a]\nfast\n[g b]\n");
    ck_assert(is_active("g.a.boost") && !is_active("g.b.boost") && is_active("g.b.size"));
}
END_TEST

START_TEST(a_change_warns_only_of_the_instance_that_it_made_odd)
{
    use_schema(RULES);
    reload_with("[g a]\nsize = 7\n[g b]\n");
    expect_said("*: warning: g \"a\": it is odd*");
    assert_ok(settings_set(registry, "g.b.size", "7"));
    expect_said("*: warning: g \"b\": it is odd*");
    assert_ok(settings_set(registry, "g.c.size", "7"));
    expect_said("*: warning: g \"c\": it is odd*");
}
END_TEST

START_TEST(what_is_required_may_come_piece_by_piece_until_the_first_load)
{
    use_schema(REQUIRED);
    assert_ok(settings_set(registry, "g.a.port", "1"));
    assert_ok(load_text("user = u"));
    assert_ok(settings_set(registry, "db_host", "h"));
    assert_ok(settings_reload(registry));
    ck_assert_int_eq(settings_unset(registry, "db_host"), SETTINGS_ERROR_INVALID);
    ck_assert_int_eq(settings_set(registry, "g[b]", ""), SETTINGS_ERROR_INVALID);
    expect_said("*db_host is required*\n*g.b.port is required*");
    expect_instances("g", "a");
}
END_TEST

static const char FIXED[] = "[setting wait]\ntype = int\n[setting env]\ntype = map\nfixed = true\n"
                            "[group g]\n[setting g.port]\ntype = int\nfixed = true\n"
                            "[setting g.size]\ntype = int\n"
                            "[setting g.wait]\ntype = int\ninherits = wait\nfixed = true\n"
                            "[setting g.env]\ntype = map\ninherits = env\n"
                            "[setting g.tags]\ntype = map\nfixed = true\n"
                            "[rule by_port]\nwhen = g.port == 2\nprefer = g.size=1\n"
                            "[rule by_wait]\nwhen = g.wait == 2\nprefer = g.size=2\n"
                            "[rule by_tags]\nwhen = g.tags == k=2\nprefer = g.size=3";

START_TEST(a_fixed_member_keeps_its_value_while_its_instance_lasts)
{
    use_schema(FIXED);
    reload_with("[g a]\nport = 1\n");
    reload_with("[g a]\nport = 2\n[g b]\nport = 2\n");
    expect_said(
        "a.ini:2: warning: g.a.port is fixed: it keeps its value until the program starts again");
    expect_value("g.a.port", "1");
    expect_value("g.a.size", "0");
    expect_value("g.b.size", "1");
    ck_assert_int_eq(settings_set(registry, "g.b.port", "3"), SETTINGS_ERROR_INVALID);
    expect_said("*error: g.b.port is fixed*");
    reload_with("[g b]\nport = 2\n");
    reload_with("[g a]\nport = 4\n[g b]\nport = 2\n");
    expect_said("");
    expect_value("g.a.port", "4");
}
END_TEST

START_TEST(no_rule_acts_on_a_change_that_is_held_back)
{
    use_schema(FIXED);
    reload_with("wait = 1\n[g a]\ntags[k] = 1\n");
    reload_with("wait = 2\n[g a]\ntags[k] = 2\n");
    expect_said("*warning: g.a.wait is fixed*\n*warning: g.a.tags is fixed*");
    assert_ok(settings_set(registry, "g[b]", ""));
    settings_collect(registry);
    expect_value("g.a.wait", "1");
    expect_value("g.a.tags", "k=1");
    expect_value("g.a.size", "0");
    expect_value("g.b.size", "2");
}
END_TEST

START_TEST(a_member_inherits_the_first_value_of_a_fixed_map)
{
    use_schema(FIXED);
    reload_with("env[k] = 1\n[g a]\nenv[own] = 1\n[g b]\n");
    reload_with("env[k] = 2\n[g a]\nenv[own] = 2\n[g b]\n");
    expect_said("a.ini:1: warning: env is fixed*");
    expect_value("g.a.env", "k=1,own=2");
    expect_value("g.b.env", "k=1");
}
END_TEST

START_TEST(a_change_that_is_held_back_does_not_move_its_instance)
{
    use_schema(FIXED);
    reload_with("[g a]\nport = 1\n");
    reload_with("[g b]\n[g c]\n[g d]\n[g e]\n[g a]\nport = 3\n");
    assert_ok(settings_set(registry, "g.b.size", "1"));
    expect_instances("g", "b|c|d|e|a");
}
END_TEST

static void name_socket(settings_call_t *call)
{
    ++*(int *)settings_call_data(call);
    settings_provide(call, "%s of %s", settings_call_setting(call), settings_call_instance(call));
}

static void refuse_odd(settings_call_t *call, const settings_value_t *value)
{
    if (value->as_int % 2)
        settings_refuse(call, "odd in %s", settings_call_instance(call));
}

static void refuse_three_entries(settings_call_t *call, const settings_value_t *value)
{
    if (value->as_map.count == 3)
        settings_refuse(call, "three entries");
}

static int computed_count;

static void use_functions(void)
{
    static const char text[] =
        "[schema]\nname = t\n[setting size]\ntype = int\ndefault = 1\nhelp = .\n"
        "[group g]\nhelp = .\n"
        "[setting g.socket]\ntype = string\ncomputed = name_socket\nhelp = .\n"
        "[setting g.size]\ntype = int\ninherits = size\ncheck = refuse_odd\nhelp = .\n"
        "[setting g.env]\ntype = map\ndefault = a=1\ncheck = refuse_three_entries\nhelp = .\n";
    settings_schema_t *const schema = settings_schema_new();
    settings_schema_on_diagnostic(schema, note_diagnostic, NULL);
    settings_schema_read_buffer(schema, "schema", text, strlen(text));
    settings_schema_bind_computed(schema, "name_socket", name_socket, &computed_count);
    settings_schema_bind_check(schema, "refuse_odd", refuse_odd, NULL);
    settings_schema_bind_check(schema, "refuse_three_entries", refuse_three_entries, NULL);
    settings_free(registry);
    registry = settings_new(schema);
    settings_schema_free(schema);
    ck_assert_msg(registry != NULL, "%s", said);
}

START_TEST(a_default_is_computed_once_for_each_instance)
{
    use_functions();
    reload_with("[g a]\n");
    assert_ok(settings_set(registry, "g[b]", ""));
    ck_assert_int_eq(computed_count, 2);
    expect_value("g.a.socket", "g.socket of a");
    expect_value("g.b.socket", "g.socket of b");
    assert_ok(settings_unset(registry, "g[b]"));
    expect_instances("g", "a");
}
END_TEST

START_TEST(a_check_judges_a_members_own_value_and_one_that_it_inherits)
{
    use_functions();
    assert_ok(load_text("[g a]"));
    ck_assert_int_eq(load_text("[g a]\nsize = 3"), SETTINGS_ERROR_INVALID);
    expect_said("text:2: error: g \"a\": size: \"3\" is not accepted: odd in a");
    ck_assert_int_eq(load_text("size = 3\n[g a]\nsize = 2\n[g b]"), SETTINGS_ERROR_INVALID);
    expect_said("text:1: error: g.b.size: it is not accepted: odd in b");
}
END_TEST

START_TEST(a_check_judges_the_merged_map)
{
    use_functions();
    assert_ok(load_text("[g a]\nenv = b=1, c=1, d=1\n[g b]\nenv[b] = 1"));
    ck_assert_int_eq(load_words("--g.b.env=c=1"), SETTINGS_ERROR_INVALID);
    expect_said("command line: error: g.b.env: it is not accepted: three entries");
}
END_TEST

START_TEST(an_entry_that_equals_the_inherited_one_is_still_the_instances_own)
{
    use_schema("[setting env]\ntype = map\n[group g]\n[setting g.env]\ntype = map\ninherits = env");
    assert_ok(settings_set(registry, "g.a.env[own]", "1"));
    assert_ok(settings_set(registry, "env[k]", "2"));
    assert_ok(settings_set(registry, "g.a.env[k]", "2"));
    assert_ok(settings_unset(registry, "env"));
    expect_value("g.a.env", "own=1,k=2");
}
END_TEST

void add_tests(TCase *tests)
{
    use_sample(tests);
    tcase_add_test(tests, an_entry_that_equals_the_inherited_one_is_still_the_instances_own);
    add_scenarios(tests, SCENARIOS, COUNT(SCENARIOS));
    tcase_add_test(tests, a_rule_turns_a_category_off_in_its_instance_alone);
    tcase_add_test(tests, a_change_warns_only_of_the_instance_that_it_made_odd);
    tcase_add_test(tests, what_is_required_may_come_piece_by_piece_until_the_first_load);
    tcase_add_test(tests, a_fixed_member_keeps_its_value_while_its_instance_lasts);
    tcase_add_test(tests, no_rule_acts_on_a_change_that_is_held_back);
    tcase_add_test(tests, a_member_inherits_the_first_value_of_a_fixed_map);
    tcase_add_test(tests, a_change_that_is_held_back_does_not_move_its_instance);
    tcase_add_test(tests, a_default_is_computed_once_for_each_instance);
    tcase_add_test(tests, a_check_judges_a_members_own_value_and_one_that_it_inherits);
    tcase_add_test(tests, a_check_judges_the_merged_map);
}
