/* Where files are looked for: the standard places, patterns, folders and a root. */
#include "harness.h"

#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

#define SETTINGS "[setting a]\ntype = int\n[setting b]\ntype = int\n[setting seen]\ntype = list\n"
#define PATHS                                                                                      \
    "[setting data]\ntype = path\nrelative = file\ndefault = d\n[setting other]\ntype = path\n"    \
    "[setting many]\ntype = list\nitems = path\nrelative = file\n"                                 \
    "[setting named]\ntype = map\nitems = path\nrelative = file\n"

static const scenario_t SCENARIOS[] = {
    {"matches are read in byte order", SETTINGS, .argv = "--config */[0-9B-a]*",
     .files = {{"d/a", "seen += a"},
               {"d/B", "seen += B"},
               {"d/10", "seen += 10"},
               {"d-/9", "seen += 9"}},
     .values = {{"seen", "9,10,B,a"}}},
    {"no match is fine", SETTINGS, .file = "config_file = none/*.conf:?.none"},
    {"a pattern skips hidden files and backups", SETTINGS, .argv = "--config d/*",
     .files = {{"d/.a", "x"}, {"d/a~", "x"}, {"d/#a#", "x"}, {"d/a.conf.dpkg-old", "x"}}},
    {"a pattern may ask for hidden files", SETTINGS, .argv = "--config .t*",
     .files = {{".t1", "a = 1"}}, .values = {{"a", "1"}}},
    {"a pattern skips folders", SETTINGS, .argv = "--config d/*", .files = {{"d/e/f.conf", "x"}}},
    {"a final slash asks for folders", SETTINGS, .argv = "--config d/*/",
     .files = {{"d/e/f.conf", "a = 1"}, {"d/g.conf", "x"}}, .values = {{"a", "1"}}},
    {"a pattern in the middle", SETTINGS, .argv = "--config */t.ini",
     .files = {{"1/t.ini", "a = 1"}, {"2/u.ini", "x"}, {"3", "x"}}, .values = {{"a", "1"}}},
    {"a file with that very name", SETTINGS, .argv = "--config a[1].ini",
     .files = {{"a[1].ini", "a = 1"}, {"a1.ini", "x"}}, .values = {{"a", "1"}}},
    {"a folder with that very name", SETTINGS, .argv = "--config [d]/top",
     .files = {{"[d]/top", "config_file = *.conf:gone"}, {"[d]/1.conf", "a = x"}},
     .says = "[[]d]/1.conf:1: error: a: *\n[[]d]/top:1: error: can't read \"[[]d]/gone\": *"},
    {"the schema's own pattern", "system_files = ~/d/*.conf\n" SETTINGS,
     .files = {{"d/1.conf", "a = 1"}}, .values = {{"a", "1"}}},
    {"a folder", SETTINGS, .env = {{"T_CONFIG_FILE", "d/"}},
     .files = {{"d/1.cfg", "seen += 1"},
               {"d/2.json", "{\"a\": 2}"},
               {"d/README", "x"},
               {"d/3.cnf/4.ini", "x"}},
     .origins = {{"a", "file d/2.json:1 > default"}, {"seen", "file d/1.cfg:1 > default"}}},
    {"an included folder may hold no config file", SETTINGS, .file = "config_file = d",
     .files = {{"d/README", "x"}}},
    {"an include that may be missing", SETTINGS, .file = "config_file = -gone:-b:-~/c:-%env{NO}%/d",
     .files = {{"b", "a = 1"}, {"c", "b = 2"}}, .values = {{"a", "1"}, {"b", "2"}}},
    {"a file whose name starts with a dash", SETTINGS, .file = "config_file = -b",
     .files = {{"-b", "a = 1"}, {"b", "x"}}, .values = {{"a", "1"}}},
    {"a policy can't use the environment", "policy_files = p\n" SETTINGS,
     .files = {{"p", "a = ${env:N:-2}"}}, .says = "p:1: error: a policy can't use $env:*"},
    {"a pattern that matches its own file", SETTINGS, .file = "config_file = *.ini",
     .says = "a.ini:1: warning: \"a.ini\" is already being read*"},
};

static void use_standard(const char *name)
{
    char text[400];
    snprintf(text, sizeof text, "standard_files = %s\n" SETTINGS, name);
    use_schema(text);
    assert_ok(settings_use_root(registry, "r/"));
}

static void make_link(const char *target, const char *name)
{
    write_file(name, "");
    ck_assert(unlink(name) == 0 && symlink(target, name) == 0);
}

static void make_pipe(const char *name)
{
    write_file(name, "");
    ck_assert(unlink(name) == 0 && mkfifo(name, 0600) == 0);
}

static void set_in_home(const char *variable, const char *format)
{
    char text[1000] = "";
    for (; *format; format++)
        snprintf(text + strlen(text), sizeof text - strlen(text), "%.*s", *format == '~' ? 200 : 1,
                 *format == '~' ? getenv("HOME") : format);
    setenv(variable, text, 1);
}

START_TEST(every_place_is_listed_in_order)
{
    use_standard("t/t.conf");
    write_file("r/usr/lib/t/t.conf", "a = 1\n");
    write_file("r/run/t/t.conf", "b = 2\nconfig_file = -more\n");
    write_file("r/usr/lib/t/t.conf.d/20.conf", "seen += vendor\n");
    write_file("r/usr/local/lib/t/t.conf.d/10.conf", "seen += masked\n");
    write_file("r/etc/t/t.conf.d/10.conf", "seen += admin\n");
    write_file("r/etc/t/t.conf.d/30.json", "{\"a\": 3}");
    write_file(".config/t/t.conf.d/0.conf", "seen += user\n");
    assert_ok(load_words(""));
    expect_files(true, "masked r/usr/lib/t/t.conf\nmissing r/usr/local/lib/t/t.conf\n"
                       "read r/run/t/t.conf\nmissing r/run/t/more\nmissing r/etc/t/t.conf\n"
                       "read r/usr/lib/t/t.conf.d/\nread r/usr/local/lib/t/t.conf.d/\n"
                       "missing r/run/t/t.conf.d/\nread r/etc/t/t.conf.d/\n"
                       "masked r/usr/local/lib/t/t.conf.d/10.conf\nread r/etc/t/t.conf.d/10.conf\n"
                       "read r/usr/lib/t/t.conf.d/20.conf\n"
                       "missing r/etc/xdg/t/t.conf\nmissing r/etc/xdg/t/t.conf.d/\n"
                       "missing /*/.config/t/t.conf\nread /*/.config/t/t.conf.d/\n"
                       "read /*/.config/t/t.conf.d/0.conf");
    expect_value("a", "0");
    expect_value("seen", "admin,vendor,user");
    expect_said("");
}
END_TEST

START_TEST(the_list_outlasts_a_set_and_follows_a_reload)
{
    use_schema("system_files = s.ini\n" SETTINGS);
    write_file("b.ini", "");
    assert_ok(load_text("config_file = b.ini"));
    assert_ok(load_words(""));
    assert_ok(settings_set(registry, "a", "1"));
    expect_files(true, "missing s.ini\nread b.ini");
    const settings_snapshot_t *const before = settings_current(registry);
    assert_ok(settings_reload(registry));
    ck_assert_ptr_eq(settings_current(registry), before);
    write_file("s.ini", "");
    assert_ok(settings_reload(registry));
    expect_files(true, "read s.ini\nread b.ini");
    ck_assert_ptr_null(settings_file_at(NULL, 0));
}
END_TEST

START_TEST(a_mask_hides_one_name_and_no_drop_ins)
{
    use_standard("t.ini");
    write_file("r/usr/lib/t.ini", "a = 1");
    make_link("/dev/null", "r/etc/t.ini");
    write_file("r/usr/lib/t.ini.d/1.ini", "seen += 1");
    write_file("r/usr/lib/t.ini.d/2.conf", "seen += 2");
    write_file("r/usr/lib/t.ini.d/3.ini", "seen += 3");
    write_file("r/usr/lib/t.ini.d/4.ini", "seen += 4");
    write_file("r/usr/lib/t.ini.d/5.ini", "seen += 5");
    write_file("r/run/t.ini.d/1.ini", "");
    make_link("../../dev/null", "r/etc/t.ini.d/3.ini");
    write_file("r/etc/t.ini.d/4.ini/folder.ini", "x");
    make_link("gone", "r/etc/t.ini.d/5.ini");
    assert_ok(load_words(""));
    expect_said("default: warning: \"r/etc/t.ini.d/5.ini\" is a link that leads nowhere*");
    expect_value("a", "0");
    expect_value("seen", "2,4,5");
}
END_TEST

START_TEST(a_name_that_ends_in_d_has_drop_ins_alone)
{
    use_standard("t.d");
    write_file("r/usr/lib/t.d/b.conf", "seen += b");
    write_file("r/etc/t.d/a.conf", "seen += a");
    assert_ok(load_words(""));
    expect_value("seen", "a,b");
}
END_TEST

START_TEST(the_users_folders_follow_xdg)
{
    use_standard("t.conf");
    static const char *const folders[] = {"r/etc", "r/etc/xdg", ".config", "mine", "one", "two"};
    for (int i = 0; i < COUNT(folders); i++) {
        char name[40], text[40];
        snprintf(name, sizeof name, "%s/t.conf", folders[i]);
        snprintf(text, sizeof text, "seen += %s\n", folders[i]);
        write_file(name, text);
    }
    static const char *const cases[][3] = {
        {"", "", "r/etc,r/etc/xdg,.config"},
        {"~/mine", "~/one:~/two", "r/etc,two,one,mine"},
        {"mine", "one::~/two/:~/.config:~/two", "r/etc,two,.config"},
    };
    set_in_home("XDG_CONFIG_HOME", cases[_i][0]);
    set_in_home("XDG_CONFIG_DIRS", cases[_i][1]);
    assert_ok(load_words(""));
    expect_value("seen", cases[_i][2]);
    assert_ok(load_words("--config one/t.conf"));
    expect_value("seen", "r/etc,one");
}
END_TEST

START_TEST(nothing_under_a_root_leads_out_of_it)
{
    use_schema("system_files = /etc/t.conf\nconfig_files = ~/mine\n" SETTINGS);
    make_link("/usr/share/t/real", "r/etc/t.conf");
    make_link("../../../../opt", "r/etc/t.d");
    write_file("r/usr/share/t/real", "config_file = beside:/etc/t.d/*.conf:~/also");
    write_file("r/usr/share/t/beside", "seen += beside");
    write_file("r/opt/1.conf", "seen += opt");
    write_file("also", "seen += also");
    write_file("mine", "config_file = /dev/null\nseen += mine");
    assert_ok(settings_use_root(registry, "r"));
    assert_ok(load_words(""));
    expect_value("seen", "beside,opt,also,mine");
    ck_assert_int_eq(chdir("r"), 0);
    assert_ok(settings_reload(registry));
    expect_value("seen", "beside,opt,also,mine");
    expect_said("");
}
END_TEST

START_TEST(what_is_there_and_cannot_be_read_is_an_error)
{
    use_standard("t.conf");
    write_file("r/usr/lib/t.conf", "a = 1");
    make_pipe("r/etc/t.conf");
    make_link("loop.conf", "r/etc/t.conf.d/loop.conf");
    make_link("t.conf.d", "r/run/t.conf.d");
    make_pipe("d/1.conf");
    make_link("/dev/zero", "d/2.conf");
    make_link("3.conf", "d/3.conf");
    ck_assert_int_eq(load_words(_i ? "--config d" : "--config d/*"), SETTINGS_ERROR_INVALID);
    expect_said("default: error: can't read \"r/etc/t.conf\": it is a pipe*\n"
                "default: error: can't read \"r/run/t.conf.d\": *ink*\n"
                "default: error: can't read \"r/etc/t.conf.d/loop.conf\": *ink*\n"
                "command line: error: can't read \"d/1.conf\": it is a pipe*\n"
                "command line: error: can't read \"d/2.conf\": *device*\n"
                "command line: error: can't read \"d/3.conf\": *ink*");
}
END_TEST

START_TEST(a_standard_file_is_read_once)
{
    use_standard("t.conf");
    write_file("r/etc/t.conf", "seen += main\na = 1\nconfig_file = t.conf.d/*.conf");
    write_file("r/etc/t.conf.d/1.conf", "seen += drop-in\na = 2");
    assert_ok(load_words("--config r/etc/t.conf"));
    expect_value("seen", "main,drop-in");
    expect_value("a", "2");
    expect_said("");
}
END_TEST

/* root may search any folder, so the test gives that right up. */
START_TEST(the_administrators_files_are_not_lost_in_silence)
{
    use_schema("standard_files = t/t.conf\npolicy_files = /p/t.conf, /link\n" SETTINGS);
    assert_ok(settings_use_root(registry, "r"));
    write_file("r/etc/t/t.conf", "a = 1");
    write_file("r/run/t/t.pid", "1");
    write_file("r/p/t.conf", "a = 2");
    make_link("gone", "r/link");
    const char *const closed[] = {"r/etc/t", "r/run/t", "r/p"};
    for (int i = 0; i < COUNT(closed); i++)
        ck_assert_int_eq(chmod(closed[i], 0), 0);
    const uid_t own = geteuid();
    const char *const open[] = {".", "r", "r/etc", "r/run"};
    for (int i = 0; i < COUNT(open); i++)
        ck_assert_int_eq(chmod(open[i], 0755), 0);
    ck_assert(own || seteuid(65534) == 0);
    const settings_status_t status = load_words("");
    ck_assert_int_eq(seteuid(own), 0);
    for (int i = 0; i < COUNT(closed); i++)
        chmod(closed[i], 0700);
    ck_assert_int_eq(status, SETTINGS_ERROR_INVALID);
    expect_said("*can't read \"r/etc/t/t.conf\": Permission denied\n"
                "*can't read \"r/etc/t/t.conf.d\": Permission denied\n"
                "*can't read \"r/p/t.conf\": Permission denied\n"
                "*\"r/link\" is a link that leads nowhere*");
}
END_TEST

START_TEST(too_many_drop_ins_are_refused)
{
    use_standard("t.conf");
    for (int i = 0; i <= 1000; i++) {
        if (i == 1000) {
            assert_ok(load_words(""));
            expect_value("a", "999");
        }
        char name[40], text[40];
        snprintf(name, sizeof name, "r/etc/t.conf.d/%04d.conf", i);
        snprintf(text, sizeof text, "a = %d\nseen += %d\n", i, i);
        write_file(name, text);
    }
    ck_assert_int_eq(load_words(""), SETTINGS_ERROR_INVALID);
    expect_said("default: error: more files than the limit of 1,000 in one load");
}
END_TEST

START_TEST(a_pattern_that_matches_too_much_is_refused)
{
    use_schema(SETTINGS);
    for (char name[] = "d/0"; name[2] <= '9'; name[2]++)
        make_link(".", name);
    ck_assert_int_eq(load_words("--config d/*/*/*/*/*/*/*/*/*/*/*/*.conf"), SETTINGS_ERROR_INVALID);
    expect_said("command line: error: more names to look at* 100,000 in one load");
}
END_TEST

static void expect_in_home(const char *name, const char *format)
{
    set_in_home("EXPECTED", format);
    expect_value(name, getenv("EXPECTED"));
}

START_TEST(a_path_may_be_relative_to_its_file)
{
    use_schema(PATHS);
    write_file("etc/t.ini", "data = ./x\nother = y\nmany = a, /b, ~/c, ../d, .\nnamed[k] = e");
    write_file("etc/more/u.json", "{\"named\": {\"l\": \"f\"}, \"data\": \"\"}");
    assert_ok(load_words(""));
    expect_value("data", "d");
    make_link("etc/t.ini", "link");
    assert_ok(load_words(_i ? "--config link" : "--config etc/t.ini"));
    expect_in_home("data", "~/etc/x");
    expect_value("other", "y");
    expect_in_home("many", "~/etc/a,/b,~/c,~/etc/../d,~/etc");
    assert_ok(load_words("--config etc/t.ini --config etc/more --many=g"));
    expect_in_home("named", "k=~/etc/e,l=~/etc/more/f");
    expect_value("data", "");
    expect_value("many", "g");
    assert_ok(load_text("data = h"));
    expect_value("data", "h");
}
END_TEST

START_TEST(a_path_outlasts_the_generation_of_its_volume)
{
    use_schema(PATHS);
    write_file("v/..1/t.ini", "data = x");
    make_link("..1", "v/..data");
    make_link("..data/t.ini", "v/t.ini");
    assert_ok(load_words("--config v"));
    expect_in_home("data", "~/v/x");
}
END_TEST

void add_tests(TCase *tests)
{
    use_sample(tests);
    add_scenarios(tests, SCENARIOS, COUNT(SCENARIOS));
    tcase_add_test(tests, every_place_is_listed_in_order);
    tcase_add_test(tests, the_list_outlasts_a_set_and_follows_a_reload);
    tcase_add_test(tests, a_mask_hides_one_name_and_no_drop_ins);
    tcase_add_test(tests, a_name_that_ends_in_d_has_drop_ins_alone);
    tcase_add_loop_test(tests, the_users_folders_follow_xdg, 0, 3);
    tcase_add_test(tests, nothing_under_a_root_leads_out_of_it);
    tcase_add_loop_test(tests, what_is_there_and_cannot_be_read_is_an_error, 0, 2);
    tcase_add_test(tests, a_standard_file_is_read_once);
    tcase_add_test(tests, the_administrators_files_are_not_lost_in_silence);
    tcase_add_test(tests, too_many_drop_ins_are_refused);
    tcase_add_test(tests, a_pattern_that_matches_too_much_is_refused);
    tcase_add_loop_test(tests, a_path_may_be_relative_to_its_file, 0, 2);
    tcase_add_test(tests, a_path_outlasts_the_generation_of_its_volume);
}
