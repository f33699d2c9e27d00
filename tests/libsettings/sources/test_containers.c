/* What containers hand over: folders of values, a secret's file, and .env files. */
#include "harness.h"

#include <pthread.h>
#include <stdatomic.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

#define CANARY "Zq7Canary"

static const char SCHEMA[] =
    "value_folders = v, %env{CREDENTIALS_DIRECTORY}%, more/*\nignored = titel\n"
    "[setting a]\ntype = int\naliases = old\n[setting b]\ntype = int\n"
    "[setting title]\ntype = string\n[setting tags]\ntype = list\n"
    "[setting labels]\ntype = map\n[setting suppress_config]\ntype = bool\n"
    "[setting password]\ntype = string\nsecret = true\naliases = pass\n"
    "[setting pin]\ntype = int\nsecret = true\nenv = THE_PIN\n"
    "[setting key]\ntype = string\nsecret = true\n[setting key_file]\ntype = path\n"
    "[setting local]\ntype = string\nsecret = true\nsources = file\n"
    "[group db]\n[setting db.password]\ntype = string\nsecret = true\n[setting db.port]\ntype = "
    "int";

static const scenario_t SCENARIOS[] = {
    {"a folder ranks between the files and the environment", SCHEMA, .file = "a = 1\nb = 1",
     .files = {{"v/a", "2\n"}, {"v/T_B", "2"}}, .env = {{"T_B", "3"}},
     .origins = {{"a", "file v/a > file a.ini:1 > default"},
                 {"b", "env T_B > file v/T_B > file a.ini:2 > default"}}},
    {"only final line ends are dropped", SCHEMA,
     .files = {{"v/title", "\ufeff \"$x\" # y\n z \r\n\n"}, {"v/tags", "a\nb\n"}, {"v/a", "\n"}},
     .values = {{"title", " \"$x\" # y\n z "}, {"tags", "a,b"}}, .origins = {{"a", "default"}}},
    {"later folders win", SCHEMA, .env = {{"CREDENTIALS_DIRECTORY", "c"}},
     .files = {{"v/a", "1"}, {"c/a", "2"}, {"more/1/a", "3"}, {"more/file", "4"}},
     .origins = {{"a", "file more/1/a > file c/a > file v/a > default"}}},
    {"members and entries", SCHEMA, .file = "[db Main]",
     .files = {{"v/T_DB__MAIN__PASSWORD", "x"}, {"v/db.other.port", "1"}, {"v/labels[A]", "b"}},
     .values = {{"db.Main.password", "x"}, {"db.other.port", "1"}, {"labels", "A=b"}}},
    {"other programs' files", SCHEMA,
     .files = {{"v/ca.crt", "x"}, {"v/titel", "x"}, {"v/config_file", "x"}, {"v/a/b", "x"}}},
    {"names that nearly fit", SCHEMA,
     .files = {{"v/pasword", CANARY}, {"v/title.txt", "x"}, {"v/db.x.prot", "1"}},
     .says = "v/db.x.prot: warning: *did you mean \"db.x.port\"?\n"
             "v/pasword: warning: *did you mean \"password\"?\nv/title.txt: warning: *\"title\"?"},
    {"two files for one setting", SCHEMA, .files = {{"v/T_A", "1"}, {"v/a", "2"}, {"v/old", "3"}},
     .values = {{"a", "2"}},
     .says = "v/a: warning: a was already set by v/T_A*\nv/old: warning: old is deprecated*"},
    {"bad values", SCHEMA, .files = {{"v/a", "x"}, {"v/pin", CANARY}},
     .says = "v/a: error: a: \"x\" is not an integer\nv/pin: error: pin: the value is not*"},
    {"suppress_config", SCHEMA, .files = {{"v/a", "1"}}, .argv = "--suppress-config",
     .values = {{"a", "0"}}},

    {"a secret's file", SCHEMA, .files = {{"p", " a #b\r\n"}, {"n", "7\n"}},
     .env = {{"T_PASSWORD_FILE", "p"}, {"THE_PIN_FILE", "n"}, {"T_DB__X__PASSWORD_FILE", "n"}},
     .values = {{"password", " a #b"}, {"pin", "7"}, {"db.x.password", "7"}},
     .origins = {{"password", "env T_PASSWORD_FILE > default"}}},
    {"a variable of its own, and no other", SCHEMA, .files = {{"n", "7"}},
     .env = {{"THE_PIN_FILE", "n"}}, .values = {{"pin", "7"}}},
    {"an empty variable is unset", SCHEMA, .files = {{"p", "x"}},
     .env = {{"T_PASSWORD", ""}, {"T_PASSWORD_FILE", "p"}, {"THE_PIN", "1"}, {"THE_PIN_FILE", ""}},
     .values = {{"password", "x"}, {"pin", "1"}}},
    {"both are an error", SCHEMA, .files = {{"p", "x"}},
     .env = {{"T_PASSWORD_FILE", "p"}, {"T_PASSWORD", CANARY}},
     .says = "environment: error: T_PASSWORD_FILE: T_PASSWORD is set too; keep one of the two"},
    {"an old name", SCHEMA, .files = {{"p", "x"}}, .env = {{"T_PASS_FILE", "p"}},
     .values = {{"password", "x"}}, .says = "environment: warning: T_PASS_FILE is deprecated*"},
    {"another setting's variable", SCHEMA, .env = {{"T_KEY_FILE", "gone"}},
     .values = {{"key_file", "gone"}, {"key", ""}}},
    {"no secret, or none for the environment", SCHEMA,
     .env = {{"T_TITLE_FILE", "gone"}, {"T_LOCAL_FILE", "gone"}},
     .says = "environment: warning: unknown variable \"T_TITLE_FILE\"*"},
    {"a secret's file must be readable", SCHEMA, .files = {{"d/x", ""}, {"n", CANARY}},
     .env = {{"T_PASSWORD_FILE", CANARY}, {"T_DB__X__PASSWORD_FILE", "d"}, {"THE_PIN_FILE", "n"}},
     .says = "environment: error: T_PASSWORD_FILE: no file has this name, which is not shown*\n"
             "environment: error: can't read \"d\": *\n"
             "environment: error: THE_PIN_FILE: the value is not*"},

    {"a .env file", SCHEMA,
     .file = "export T_A=1\r\n  export\tT_B = 2 # two\r\nT_TITLE=\"x \r\n\r\n# y\" # z\r\n"
             "export T_TAGS+=a\r\nT_PASSWORD='$a\r\\n'\r\nT_DB__X__PORT=5",
     .values = {{"a", "1"}, {"b", "2"}, {"title", "x \n\n# y"}, {"tags", "a"}, {"db.x.port", "5"}},
     .origins = {{"tags", "file a.ini:6 > default"}}},
    {"a member's variable in a file finds its instance", SCHEMA,
     .file = "T_DB__A__PORT=1\n[db \"My DB\"]\n[t]\nT_DB__MY_DB__PORT=2\nT_DB__A__PASSWORD=x",
     .instances = {{"db", "a|My DB"}}, .values = {{"db.My DB.port", "2"}}},
    {"a member's variable in a file may fit two", SCHEMA, .file = "[db a]\n[db A]\nT_DB__A__PORT=1",
     .says = "a.ini:3: error: T_DB__A__PORT: it fits two instances*"},
    {"defaults", SCHEMA, .env = {{"SET", "3"}, {"EMPTY", ""}},
     .file = "$V = v\na = ${env:SET:-1}\nb = ${env:EMPTY:-${env:NO:-2}}\n"
             "title = \"<${env:NO:-it's $V {x}}${env:NO:-}>\"\ntags = '${env:NO:-x}'",
     .values = {{"a", "3"}, {"b", "2"}, {"title", "<it's v {x}>"}, {"tags", "\"\\${env:NO:-x}\""}}},
    {"a default that is never closed", SCHEMA, .file = "title = ${env:NO:-x",
     .values = {{"title", "${env:NO:-x"}}, .says = "a.ini:1: warning: title: its ${...} is kept*"},
    {"a forgotten quote swallows no entry", SCHEMA, .file = "title = \"x\nkey_file = \"y\"\nb = z",
     .says = "a.ini:1: error: title: *no closing quote\na.ini:3: error: b: *"},
    {"a forgotten quote swallows no secret", SCHEMA, .file = "title = \"x\npassword = " CANARY "\"",
     .says = "a.ini:1: error: a secret seems to stand in the later lines*"},
    {"a setting that is called export", "[setting export]\ntype = string", .file = "export a=b",
     .values = {{"export", "a=b"}}},
};

START_TEST(a_file_that_is_no_text_is_refused)
{
    use_schema(SCHEMA);
    char *const large = repeated("", "x", (1 << 20) + 1, "\n");
    write_file("v/title", large);
    write_bytes("v/password", "a\0b", 3);
    write_bytes("v/other.der", "a\0b", 3);
    ck_assert(mkfifo("v/a", 0600) == 0 && mkfifo("v/other", 0600) == 0);
    ck_assert_int_eq(load_words(""), SETTINGS_ERROR_INVALID);
    expect_said("default: error: can't read \"v/a\": it is a pipe*\n"
                "v/password: error: password: the file has a NUL byte*\n"
                "v/title: error: title: *limit of 1 MiB");
    free(large);
}
END_TEST

START_TEST(a_secrets_file_is_listed_read_again_and_never_replaced)
{
    use_schema(SCHEMA);
    write_file("p", "one\n");
    write_file("v/pin", "1\n");
    setenv("T_PASSWORD_FILE", "p", 1);
    assert_ok(load_words(""));
    expect_files(true, "read v/\nread v/pin\nmissing more/\nread p");
    for (int i = 0; i < 2; i++)
        ck_assert_int_eq(settings_write_file(settings_current(registry),
                                             SETTINGS_FORMAT_CONFIG_TEXT, i ? "p" : "v/pin"),
                         SETTINGS_ERROR_SECRET);
    write_file("p", "two\n");
    write_file("v/pin", "");
    assert_ok(settings_reload(registry));
    expect_said("v/pin: warning: the file has become empty*");
    expect_value("password", "two");
}
END_TEST

/* Updates a volume in the steps that Kubernetes takes. Returns false if one of them fails. */
static bool publish(int generation)
{
    char name[40];
    snprintf(name, sizeof name, "v/..%d", generation);
    bool done = mkdir(name, 0700) == 0;
    for (const char *key = "ab"; *key; key++) {
        snprintf(name, sizeof name, "v/..%d/%c", generation, *key);
        FILE *const file = fopen(name, "w");
        done &= file && fprintf(file, "%d", generation) > 0 && fclose(file) == 0;
    }
    snprintf(name, sizeof name, "..%d", generation);
    done &= symlink(name, "v/..data_tmp") == 0 && rename("v/..data_tmp", "v/..data") == 0;
    for (const char *key = "ab."; *key && generation > 1; key++) {
        snprintf(name, sizeof name, "v/..%d/%.*s", generation - 1, *key != '.', key);
        done &= remove(name) == 0;
    }
    return done;
}

static atomic_int reloads;
static atomic_bool has_ended;

/* One update for each reload leaves every reload room to finish. */
static void *keep_publishing(void *failed)
{
    for (int generation = 2, seen = 0; !has_ended; sched_yield()) {
        if (seen == reloads)
            continue;
        seen = reloads;
        *(bool *)failed |= !publish(generation++);
    }
    return NULL;
}

START_TEST(a_volume_is_read_from_one_generation)
{
    use_schema(SCHEMA);
    ck_assert(mkdir("v", 0700) == 0 && publish(1));
    ck_assert(symlink("..data/a", "v/a") == 0 && symlink("..data/dropped", "v/title") == 0);
    pthread_t thread;
    bool failed = false;
    ck_assert_int_eq(pthread_create(&thread, NULL, keep_publishing, &failed), 0);
    int64_t a = 0, b = 0;
    while (a < 300 && a == b && !*said) {
        reloads++;
        assert_ok(settings_reload(registry));
        assert_ok(settings_get_int(registry, "a", &a));
        assert_ok(settings_get_int(registry, "b", &b));
        ck_assert_int_gt(a, 0);
        settings_collect(registry);
    }
    has_ended = true;
    ck_assert(pthread_join(thread, NULL) == 0 && !failed);
    expect_said("");
    ck_assert_int_eq(a, b);
    expect_origins("b", "file v/b > default");
}
END_TEST

void add_tests(TCase *tests)
{
    use_sample(tests);
    add_scenarios(tests, SCENARIOS, COUNT(SCENARIOS));
    tcase_add_test(tests, a_file_that_is_no_text_is_refused);
    tcase_add_test(tests, a_secrets_file_is_listed_read_again_and_never_replaced);
    tcase_add_test(tests, a_volume_is_read_from_one_generation);
}
