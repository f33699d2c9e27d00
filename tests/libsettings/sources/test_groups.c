/* How each source names the instances of a group, and their members. */
#include "harness.h"

#define SCHEMA(group_keys)                                                                         \
    "old_env_prefixes = OLD_\nignored = their_*\n"                                                 \
    "[setting wait]\ntype = int\n"                                                                 \
    "[setting log_level]\ntype = int\n"                                                            \
    "[setting labels]\ntype = map\n"                                                               \
    "[group site]\n" group_keys "\n"                                                               \
    "[setting site.max_size]\ntype = uint\ndefault = 5\naliases = limit\n"                         \
    "[setting site.fast]\ntype = bool\n"                                                           \
    "[setting site.wait]\ntype = int\n"                                                            \
    "[setting site.env]\ntype = map\n"                                                             \
    "[group user]\n"                                                                               \
    "[setting user.fast]\ntype = string"
#define BARE SCHEMA("bare_sections = true")
#define OPENED SCHEMA("opened_by = listen")
#define OPEN_QUOTE "a name that starts with a quote must end with the closing one"

static const scenario_t SCENARIOS[] = {
    {"no instance", .file = "[site]", .instances = {{"site", ""}, {"user", ""}}},
    {"sections",
     .file = "[site b]\nmax_size = 1\n[SITE  A ]\nMax-Size 2\nfast\n[site.a]\n[site b]\nwait = 3",
     .values = {{"site.b.max_size", "1"},
                {"site.A.max_size", "2"},
                {"site.a.max_size", "5"},
                {"site.A.fast", "true"},
                {"site.b.wait", "3"},
                {"wait", "0"}},
     .origins = {{"site.b.wait", "file a.ini:8 > default"},
                 {"site.a.wait", "default"},
                 {"site[A]", "file a.ini:3 > default"}},
     .instances = {{"site", "b|A|a"}}},
    {"names with signs",
     .file = "[site my site]\n[site \" a]\\\"#\"] # note\n[site '$x\\n']\n[site a.env]\n[site "
             "it's]\n[site.\"é.x\"]",
     .instances = {{"site", "my site| a]\"#|$x\\n|a.env|it's|é.x"}}},
    {"two groups with one name for an instance and a member",
     .file = "[user a]\nfast = very\n[site a]\nfast = yes",
     .values = {{"user.a.fast", "very"}, {"site.a.fast", "true"}}},
    {"dotted keys", .file = "site.a.b.wait = 1\n[log]\nsite.c.fast\n[user u]\nSite.D.Max-Size = 2",
     .values = {{"site.a.b.wait", "1"}, {"site.c.fast", "true"}, {"site.D.max_size", "2"}},
     .instances = {{"site", "a.b|c|D"}, {"user", "u"}}},
    {"a quoted name in a dotted key or a map's section",
     .file = "site.\"a\".wait = 1\nsite.\"b =c\".wait = 2\nsite.'d e'.env[k l] = "
             "3\n[site.\"f]\".env]\nk = 4",
     .values = {{"site.a.wait", "1"},
                {"site.b =c.wait", "2"},
                {"site.d e.env", "k l=3"},
                {"site.f].env", "k=4"}},
     .instances = {{"site", "a|b =c|d e|f]"}}},
    {"a quote that does not end the name", .file = "site.\"a.wait = 1\n[site \"a]\n[site \"a\" b]",
     .says = "a.ini:1: error: " OPEN_QUOTE "\na.ini:2: error: " OPEN_QUOTE
             "\na.ini:3: error: " OPEN_QUOTE},
    {"an empty name, whose keys draw no further error",
     .file = "site..wait = 1\n[site \"\"]\nwait = x",
     .says =
         "a.ini:1: error: site: the name of an instance is empty\na.ini:2: error: site: *is empty"},
    {"a bad value names its instance", .file = "site.a.wait = x\n[site b]\nwait = y",
     .says = "a.ini:1: error: site.a.wait: \"x\" is not*\na.ini:3: error: site \"b\": wait: \"y\" "
             "is not*"},
    {"a repeat in a second section",
     .file = "[site a]\nwait = 1\n[site b]\nwait = 1\n[site a]\nwait = 2",
     .values = {{"site.a.wait", "2"}},
     .says =
         "a.ini:6: warning: site \"a\": wait was already set on line 2; this later value is used"},
    {"an old name loses to the current one",
     .file = "[site a]\nmax_size = 1\nlimit = 2\nsite.b.limit = 3",
     .values = {{"site.a.max_size", "1"}, {"site.b.max_size", "3"}},
     .says = "a.ini:3: warning: site \"a\": limit is deprecated; use max_size\n"
             "a.ini:4: warning: site.b.limit is deprecated; use site.b.max_size"},
    {"mistyped members",
     .file = "site.a.wiat = 1\nstie.a.wait = 1\nsite.wait = 1\n[site a]\nmax_sise = 1",
     .says =
         "a.ini:1: *did you mean \"site.a.wait\"?\na.ini:2: *did you mean \"site.a.wait\"?\n"
         "a.ini:3: *did you mean \"site.NAME.wait\"?\n"
         "a.ini:5: error: unknown setting \"max_sise\" in site \"a\"; did you mean \"max_size\"?"},
    {"keys in the wrong place",
     .file = "max_size = 1\nsite = a\n[site a]\nlog_level = 1\nlabels[k] = 1",
     .says = "a.ini:1: *belongs in an instance of a group, as in site.NAME.max_size\n"
             "a.ini:2: *it is a group*\na.ini:4: *move it out of the instance\n"
             "a.ini:5: *move it out of the instance"},
    {"a mistyped group", .file = "[stie a]\nwait = 1\n[sitte.b]",
     .says =
         "a.ini:1: error: unknown group \"stie\"; did you mean \"site\"?\na.ini:3: *\"sitte\"*"},
    {"a colon after the group", BARE, .file = "[site:a]\nwait = 1",
     .says = "a.ini:1: error: an instance's section is written [[]site NAME]"},
    {"signs that may not be meant as a part of a name",
     .file = "[site \u201ca\u201d]\n[site b\u00a0]\n[site = c]\n[site ${D}]\n[site print$]\n[site "
             "'$E']",
     .says = "a.ini:1: warning: the curly quote in this name is kept as text*\n"
             "a.ini:2: warning: the non-breaking space in*\na.ini:3: warning: the = in*\n"
             "a.ini:4: warning: the $ in*"},
    {"a member's path under a map's section",
     .file = "[labels]\nsite.a.wait = 1\n\"site.b.wait\" = 2\nwait = 3",
     .values = {{"labels", "site.a.wait=1,site.b.wait=2,wait=3"}},
     .says = "a.ini:2: warning: labels[[]site.a.wait]: this is an entry of the map*"},
    {"an ignored key in an instance", .file = "[site a]\ntheir_key = 1",
     .instances = {{"site", "a"}}},
    {"an include neither enters an instance nor ends it",
     .file = "[site a]\nconfig_file = b.ini\nmax_size = 2",
     .files = {{"b.ini", "wait = 1\n[site b]"}},
     .values =
         {{"wait", "1"}, {"site.a.wait", "0"}, {"site.a.max_size", "2"}, {"site.b.max_size", "5"}},
     .instances = {{"site", "a|b"}}},

    {"bare sections", BARE,
     .file = "[www]\nwait = 1\n[a.example b]\n[\"log\"]\n[\"stie x\"]\n[site c]\n[user u]",
     .values = {{"site.www.wait", "1"}},
     .instances = {{"site", "www|a.example b|log|stie x|c"}, {"user", "u"}}},
    {"a section that means something else is not bare", BARE,
     .file = "[t]\nwait = 1\n[LOG]\nlevel = 2\n[labels]\nk = v\n[their]\nkey = 1\n[user]",
     .values = {{"wait", "1"}, {"log_level", "2"}, {"labels", "k=v"}}, .instances = {{"site", ""}}},
    {"a mistyped group is no bare section", BARE, .file = "[usre a]\nfast = 1",
     .says = "a.ini:1: error: unknown group \"usre\"; did you mean \"user\"?"},
    {"a mistyped group draws a warning where unknown keys do",
     BARE "\n[setting strict_config]\ntype = bool", .file = "[stie a]\nwait = 1\n[b]",
     .values = {{"wait", "0"}}, .instances = {{"site", "b"}},
     .says = "a.ini:1: warning: unknown group \"stie\"; did you mean \"site\"?*"},
    {"a mistyped map is taken for a bare section", BARE, .file = "[lables]\nzone = a",
     .says = "a.ini:2: error: unknown setting \"zone\" in site \"lables\"; did you mean the map "
             "\"labels\"?"},

    {"a key that opens an instance", OPENED,
     .file = "wait 1\nlisten 80 # note\nwait 2\nlog_level 3\nfast\nlabels[k] v\nLISTEN = \"a "
             "b\"\nwait 4\n[t]\nwait 1",
     .values = {{"wait", "1"},
                {"site.80.wait", "2"},
                {"log_level", "3"},
                {"site.80.fast", "true"},
                {"labels", "k=v"},
                {"site.a b.wait", "4"}},
     .instances = {{"site", "80|a b"}}},
    {"an opening key ends an instance's section", OPENED,
     .file = "[user u]\nlisten 80\nlog_level 3", .values = {{"log_level", "3"}}},
    {"the opened instance ends with its file", OPENED, .file = "config_file = b.ini\nwait = 1",
     .files = {{"b.ini", "$PORT = 80\nlisten $PORT"}},
     .values = {{"wait", "1"}, {"site.80.wait", "0"}}},
    {"the opening key is an entry in a map's section", OPENED, .file = "[labels]\nlisten = 80",
     .values = {{"labels", "listen=80"}}, .instances = {{"site", ""}}},
    {"an opening key without a name", OPENED, .file = "listen\nwait x",
     .says = "a.ini:1: error: site: *is empty"},
    {"a mistyped opening key", OPENED, .file = "lisen 80\nlisten 81\nlisetn 82",
     .says = "a.ini:1: *did you mean \"listen\"?\na.ini:3: *did you mean \"listen\"?"},

    {"JSON",
     .file = "{\"site\": {\"b\": {\"wait\": 1,\n\"env\": {\"k\": \"v\"}}, \"a.\\u00e9\": {}, "
             "\"wait\": {}},\n"
             "\"site.c.fast\": true, \"t\": {\"user\": {\"u\": {\"fast\": \"x\"}}}}",
     .values = {{"site.b.wait", "1"},
                {"site.b.env", "k=v"},
                {"site.c.fast", "true"},
                {"user.u.fast", "x"}},
     .origins = {{"site.b.env", "file a.ini:2 > default"}},
     .instances = {{"site", "b|a.é|wait|c"}}},
    {"null sets nothing",
     .file = "{\"user\": null, \"site\": {\"a\": null, \"b\": {\"max_size\": null}}}",
     .values = {{"site.b.max_size", "5"}}, .instances = {{"site", "b"}}},
    {"JSON of the wrong shape",
     .file = "{\"site\": {\"a\": 1,\n\"fast\": true,\n\"b\": {\"wait\": {}}},\n\"user\": [{}]}",
     .says = "a.ini:1: error: site \"a\": an instance is a JSON object of its members\n"
             "a.ini:2: *belongs in an instance*\na.ini:3: error: site \"b\": wait: this JSON "
             "object is not*\n"
             "a.ini:4: *it is a group*"},
    {"mistakes in JSON",
     .file = "{\"stie\": {\"a\": {}},\n\"site\": {\"a\": {},\n\"a\": {\"wiat\": 1}}}",
     .says = "a.ini:1: *did you mean \"site\"?\na.ini:3: error: a was already set on line 2*\n"
             "a.ini:3: *in site \"a\"; did you mean \"wait\"?"},

    {"a variable finds its instance in any layer", .file = "[site \"Zoë's.b\"]",
     .argv = "--site.Up.fast",
     .env = {{"T_SITE__ZO__S_B__MAX_SIZE", "1"},
             {"T_SITE__UP__WAIT", "2"},
             {"T_SITE__NEW_1__WAIT", "3"}},
     .values = {{"site.Zoë's.b.max_size", "1"}, {"site.Up.wait", "2"}, {"site.new_1.wait", "3"}},
     .origins = {{"site.Up.wait", "env T_SITE__UP__WAIT > default"}},
     .instances = {{"site", "Zoë's.b|Up|new_1"}}},
    {"a variable that fits two instances", .file = "[site a]\n[site A]",
     .env = {{"T_SITE__A__WAIT", "1"}},
     .says = "environment: error: T_SITE__A__WAIT: it fits two instances, \"a\" and \"A\"*"},
    {"an empty variable makes no instance",
     .env = {{"T_SITE__A__WAIT", ""}, {"T_SITE__B__ENV", ""}}, .instances = {{"site", ""}}},
    {"old names of a variable",
     .env = {{"T_SITE__A__MAX_SIZE", "1"}, {"T_SITE__A__LIMIT", "2"}, {"OLD_SITE__B__WAIT", "3"}},
     .values = {{"site.a.max_size", "1"}, {"site.b.wait", "3"}},
     .says = "environment: warning: T_SITE__A__LIMIT is deprecated; use T_SITE__A__MAX_SIZE\n"
             "environment: warning: OLD_SITE__B__WAIT is deprecated; use T_SITE__B__WAIT, and*"},
    {"mistyped variables", .env = {{"T_SITE__A__WIAT", "1"}, {"T_STIE__A__WAIT", "1"}},
     .instances = {{"site", ""}},
     .says = "environment: warning: *did you mean \"T_SITE__A__WAIT\"?\nenvironment: warning: *did "
             "you mean \"T_SITE__A__WAIT\"?"},

    {"options", .file = "[site a-b]\nfast",
     .argv = "--site.c_D.max-size 1 --no-site.a-b.fast --site.e.f.fast --site.c_D.env k=v "
             "--site.c_D.env[l]=w x",
     .values = {{"site.c_D.max_size", "1"},
                {"site.a-b.fast", "false"},
                {"site.e.f.fast", "true"},
                {"site.c_D.env", "k=v,l=w"}},
     .instances = {{"site", "a-b|c_D|e.f"}}, .left = "x"},
    {"a variable with single underscores", .env = {{"T_SITE_MY_A_MAX_SIZE", "1"}},
     .says = "environment: warning: *did you mean \"T_SITE__MY_A__MAX_SIZE\"?"},
    {"an option that nearly names an instance", .file = "[site \"my a\"]\n[site b]",
     .argv = "--site.My-a.fast --site.b.fast --site.c.fast",
     .instances = {{"site", "my a|b|My-a|c"}},
     .says = "command line: warning: this makes a new site \"My-a\"; did you mean \"my a\"?"},
    {"too few instances are not reported after a file that can't be read", SCHEMA("min = 1"),
     .argv = "--config gone", .says = "command line: error: can't read \"gone\"*"},
    {"a member inherits its unit",
     "[setting a]\ntype = duration\nunit = ms\n[group g]\n[setting g.a]\ntype = duration\ninherits "
     "= a",
     .file = "a = 500\n[g x]\n[g y]\na = 500", .values = {{"g.x.a", "0.5s"}, {"g.y.a", "0.5s"}}},
    {"mistyped options", .argv = "--site.a.max-sise=1 --site.wait=1",
     .says = "command line: *did you mean \"--site.a.max-size\"?\ncommand line: *did you mean "
             "\"--site.NAME.wait\"?"},

    {"layers merge member by member, and the lowest gives the order",
     .file = "[site z]\nwait = 1\nmax_size = 1\nfast",
     .env = {{"T_SITE__Y__WAIT", "2"}, {"T_SITE__Z__WAIT", "2"}, {"T_SITE__Z__MAX_SIZE", "2"}},
     .argv = "--site.x.wait=3 --site.y.fast --site.z.wait=3",
     .values = {{"site.z.wait", "3"}, {"site.z.max_size", "2"}, {"site.z.fast", "true"}},
     .origins = {{"site.z.wait",
                  "argv --site.z.wait > env T_SITE__Z__WAIT > file a.ini:2 > default"}},
     .instances = {{"site", "z|y|x"}}},
    {"a schema with nothing but a group", "[group g]\n[setting g.m]\ntype = int",
     .file = "[g a]\nm = 1", .values = {{"g.a.m", "1"}}},
};

static void use_sites(void)
{
    use_schema(SCHEMA(""));
}

void add_tests(TCase *tests)
{
    use_sample(tests);
    tcase_add_checked_fixture(tests, use_sites, NULL);
    add_scenarios(tests, SCENARIOS, COUNT(SCENARIOS));
}
