/* Text config files, as people write and save them. */
#include "harness.h"

static const scenario_t SCENARIOS[] = {
    {"an empty file", .file = "", .origins = {{"jobs", "default"}}},
    {"saved on Windows", .file = "\ufeffjobs = 3\r\n\r\ntags = 'a b'\r\ntitle = Zoë 東京",
     .values = {{"jobs", "3"}, {"tags", "\"a b\""}, {"title", "Zoë 東京"}},
     .origins = {{"title", "file a.ini:4 > default"}}},
    {"carriage returns alone", .file = "# top\rjobs = 3\rtitle = x\r",
     .values = {{"jobs", "3"}, {"title", "x"}}},
    {"line ends of mixed kinds",
     .file = "# it's\rjobs = 3\r\ntitle = x # 'a\rseed = '5'\r\r\nrate = 2\n",
     .values = {{"jobs", "3"}, {"title", "x"}, {"seed", "5"}},
     .origins = {{"rate", "file a.ini:5 > default"}}},
    {"a carriage return in quotes, as generated files have it",
     .file = "title = \"a\rb\"\rjobs = 3\ntags = x,\"c\rd\"\n",
     .values = {{"title", "a\rb"}, {"jobs", "3"}, {"tags", "x,\"c\rd\""}}},
    {"a path that is not UTF-8", .file = "folder = caf\xe9", .values = {{"folder", "caf\xe9"}}},
    {"two files joined with cat", .file = "jobs = 3\n\ufefftitle = x\n",
     .values = {{"title", "x"}}},
    {"spellings of keys",
     .file = "SAMPLE_JOBS=3\nCache-Size = 1k\ndisk.rate: 7\nhost_of_sample = h",
     .values = {{"jobs", "3"}, {"cache_size", "1024"}, {"disk_rate", "7"}, {"host", "h"}}},
    {"indentation joins no lines", .file = "title = x\n    jobs\t=\t3\n\tseed = 5",
     .values = {{"title", "x"}, {"jobs", "3"}, {"seed", "5"}}},
    {"no equals sign", .file = "jobs 3\ntitle a=b c\nverbose\nchecks # why",
     .values = {{"jobs", "3"}, {"title", "a=b c"}, {"verbose", "true"}, {"checks", "true"}}},
    {"a value that starts with a colon", .file = "title ::1\ntags :: a\nhost :8\njobs : 3\nseed:4",
     .values = {{"title", "::1"}, {"tags", "::,a"}, {"host", ":8"}, {"jobs", "3"}, {"seed", "4"}},
     .says = "a.ini:3: warning: host: its colon is kept*"},
    {"other programs' words", .file = "include b\nexport SAMPLE_JOBS",
     .says = "a.ini:1: error: *write config_file = FILE\na.ini:2: error: *only before KEY=value"},
    {"only a bool stands alone", .file = "title", .says = "a.ini:1: error: title: *needs a value*"},
    {"a key with a space", .file = "title text = x",
     .says = "a.ini:1: error: title: a second word*"},
    {"unknown keys with spaces",
     .file = "cache size = 1\ndisk  rate=2\nno such key = 3\nzzz a=b\ncache\u2013age = 1",
     .says = "a.ini:1: error: unknown setting \"cache size\"; did you mean \"cache_size\"?\n"
             "a.ini:2: error: unknown setting \"disk  rate\"; did you mean \"disk_rate\"?\n"
             "a.ini:3: error: unknown setting \"no such key\"\na.ini:4: error: unknown setting "
             "\"zzz\"\n"
             "a.ini:5: *did you mean \"cache_age\"?"},
    {"a key with a space, before a colon", .file = "cache size: 1",
     .says = "a.ini:1: error: unknown setting \"cache size\"; did you mean \"cache_size\"?"},
    {"a variable that a file reads is not unknown",
     .file = "title = $env:SAMPLE_WHO\nconfig_file = %env{SAMPLE_WHERE}%/b.ini",
     .files = {{"d/b.ini", ""}},
     .env = {{"SAMPLE_WHO", "me"}, {"SAMPLE_WHERE", "d"}, {"SAMPLE_WHY", "x"}},
     .values = {{"title", "me"}}, .says = "environment: warning: unknown variable \"SAMPLE_WHY\""},
    {"blank values", .file = "config_file =\ntitle =\njobs = 6\nrate =\nmode = \"\"",
     .values = {{"title", ""}, {"jobs", "6"}},
     .origins = {{"rate", "default"}, {"mode", "default"}}},
    {"comments", .file = "; top\n  # in\njobs = 8 # was 9\ntitle = job#4;5\nrate = 2 ; why",
     .values = {{"jobs", "8"}, {"title", "job#4;5"}, {"rate", "2"}}},
    {"a colour is a comment", .file = "title = #fff", .values = {{"title", ""}},
     .says = "a.ini:1: warning: title: the value is empty*"},
    {"a semicolon in a list",
     .file = "tags = a ; b\nsearch = a ; b\ncpus = 1 ;2\nparts = head;body",
     .values = {{"tags", "a"}, {"search", "a"}, {"cpus", "1"}, {"parts", "head,body"}},
     .says = "a.ini:1: warning: tags: \" ;\" starts a comment*\na.ini:3: warning: cpus: *"},
    {"double quotes", .file = "title = \" # \\n\\t\\\"\\\\\\$A\\d \" # c\njobs = \"3\"",
     .values = {{"title", " # \n\t\"\\$A\\d "}, {"jobs", "3"}}},
    {"a semicolon after quotes", .file = "title = \"a\" ; b", .values = {{"title", "a"}}},
    {"single quotes", .file = "title = 'C:\\new $A \" ;'",
     .values = {{"title", "C:\\new $A \" ;"}}},
    {"no quotes", .file = "title = it's \"a # b\"\nfolder = C:\\new\\",
     .values = {{"title", "it's \"a # b\""}, {"folder", "C:\\new\\"}}},
    {"quoted items", .file = "tags = \"a # b\",'$c' d # e",
     .values = {{"tags", "\"a # b\",\"\\$c\",d"}}},
    {"broken quotes", .file = "title = \"a\nfolder = 'a' b",
     .says = "a.ini:1: error: title: *no closing quote\na.ini:2: error: folder: text follows*"},
    {"curly quotes", .file = "title = “a”", .values = {{"title", "“a”"}},
     .says = "a.ini:1: warning: title: its curly quotes are kept*"},
    {"curly quotes in a list, and as punctuation", .file = "tags = a, “b c”\ntitle = say “a”",
     .says = "a.ini:1: warning: tags: its curly quotes are kept*"},
    {"non-breaking spaces", .file = "title =\u00a0a\ntags = a,\u00a0b\nfolder = \"\u00a0\"",
     .values = {{"title", "\u00a0a"}, {"tags", "a,\"\u00a0b\""}},
     .says = "a.ini:1: warning: title: its non-breaking space*\na.ini:2: warning: tags: its non-*"},
    {"a list in brackets", .file = "tags = [a, b]\nsearch = [a-z]:[0-9]",
     .values = {{"tags", "\"[a\",b]"}}, .says = "a.ini:1: warning: tags: its brackets are kept*"},
    {"other languages' operators", .file = "host +=a\ntitle := b\nfolder = =c",
     .says = "a.ini:1: warning: host: *+=*kept as text*\na.ini:2: warning: title: *kept as text*"},
    {"malformed lines", .file = "= 3\n[cache\n[cache] x\n$1 = 2\n// note",
     .says = "a.ini:1: error: a value without a key\na.ini:2: error: *no closing ]\n"
             "a.ini:3: error: text after*\na.ini:4: error: a variable's name*\n"
             "a.ini:5: error: *a comment starts with #*"},
    {"a repeated key", .file = "jobs = 2\nJOBS = 0x2\njobs = 3", .values = {{"jobs", "3"}},
     .origins = {{"jobs", "file a.ini:3 > default"}},
     .says = "a.ini:3: warning: jobs was already set on line 2*"},

    {"sections",
     .file = "[ Cache ] # c\nsize = 4k\ncache_enabled = no\n[speed]\njobs = 9\n[sample]\ntitle = x",
     .values = {{"cache_size", "4096"}, {"cache_enabled", "false"}, {"jobs", "9"}, {"title", "x"}}},
    {"a key under a foreign section", .file = "[cache]\njobs = 2",
     .says = "a.ini:2: error: unknown setting \"jobs\" under \"cache\"; move it*"},
    {"a key with two meanings", .file = "[cache]\nage = 2",
     .says = "a.ini:2: error: age: *could be cache_age or age*"},
    {"near misses", .file = "jbos = 2\nSAMPLE_TITEL = x\nzzz = 1\n[cache]\nszie = 1",
     .says = "a.ini:1: error: unknown setting \"jbos\"; did you mean \"jobs\"?\n"
             "a.ini:2: *did you mean \"SAMPLE_TITLE\"?\na.ini:3: error: unknown setting \"zzz\"\n"
             "a.ini:5: *did you mean \"cache_size\"?"},
    {"a lenient load", .file = "jbos = 2\nstrict_config = off\ntitle = x",
     .values = {{"title", "x"}}, .says = "a.ini:1: warning: unknown setting*"},
    {"leniency is not for values", .file = "jobs = x", .argv = "--no-strict-config",
     .says = "a.ini:1: error: jobs*"},
    {"someone else's keys", .file = "SAMPLE_PLUGIN_A = \"\nforeign = 1\n[plugin]\nb = 2"},

    {"variables", .file = "$N = 6\n$M = ${N}0\njobs = $M\n$N = \"a b\"\ntitle = \"$N$env:WHO\"",
     .env = {{"WHO", "$N # me"}}, .values = {{"jobs", "60"}, {"title", "a b$N # me"}}},
    {"a variable in a list", .file = "$L = 'a \\\"b'\ntags = \"$L\" $L",
     .values = {{"tags", "\"a \\\\\\\"b\",a,\\\"b"}}},
    {"undefined variables", .file = "$A = 1\ntitle = ${A}x $AB$env:SAMPLE_NONE",
     .values = {{"title", "1x $AB"}},
     .says =
         "a.ini:2: warning: $AB is not defined*\na.ini:2: warning: $env:SAMPLE_NONE is not set*"},
    {"plain dollars", .file = "title = $ 5$ $1 $ENV{X} $(x) ${",
     .values = {{"title", "$ 5$ $1 $ENV{X} $(x) ${"}}},
    {"an export sets no setting", .file = "$env:SAMPLE_JOBS = 7\nseed = $env:SAMPLE_JOBS",
     .values = {{"jobs", "4"}, {"seed", "7"}}},
    {"an export is a variable too, with the value that holds",
     .file = "$env:WHO = inner\ntitle = $WHO", .env = {{"WHO", "outer"}},
     .values = {{"title", "outer"}}},
    {"a lenient load exports unknown keys that have the prefix",
     .file = "SAMPLE_ZZZ = 7\nseed = $env:SAMPLE_ZZZ", .argv = "--no-strict-config",
     .values = {{"seed", "7"}}, .says = "a.ini:1: warning: unknown setting \"SAMPLE_ZZZ\""},
};

START_TEST(exports_yield_to_the_environment_and_never_change_it)
{
    setenv("SAMPLE_TAKEN", "outer", 1);
    assert_ok(load_text("$env:SAMPLE_TAKEN = inner\n$env:SAMPLE_FREE = \"a b\"\n"
                        "title = $env:SAMPLE_TAKEN"));
    assert_ok(settings_set(registry, "jobs", "2"));
    expect_value("title", "outer");
    const settings_pair_t *const exported =
        settings_exported_variable(settings_current(registry), 0);
    ck_assert_str_eq(exported->key, "SAMPLE_FREE");
    ck_assert_str_eq(exported->text, "a b");
    ck_assert_ptr_null(settings_exported_variable(settings_current(registry), 1));
    ck_assert_ptr_null(getenv("SAMPLE_FREE"));
    assert_ok(load_text(""));
    ck_assert_ptr_null(settings_exported_variable(settings_current(registry), 0));
}
END_TEST

START_TEST(a_key_with_a_space_may_start_with_a_setting)
{
    use_schema("[setting log]\ntype = string\n[setting log_file]\ntype = path");
    ck_assert_int_eq(load_text("log file = x"), SETTINGS_ERROR_INVALID);
    expect_said("text:1: error: log: *before the = in \"log file\"; did you mean \"log_file\"?");
    assert_ok(load_text("log file=x"));
    expect_said("text:1: warning: log: *did you mean \"log_file\"?");
    expect_value("log", "file=x");
}
END_TEST

static const settings_pair_t INCLUDING[] = {
    {"deny = a\nconfig_file = b.ini\ndeny = c", "a,b,c"},
    {"deny = a\nconfig_file = b.ini", "a,b"},
    {"config_file = b.ini:nested.ini\ndeny = c", "b,n,b,c"},
    {"deny = a\nconfig_file = j.json\ndeny = c\ndeny = d", "a,j,c,d"},
    {"deny = a\nconfig_file = b.ini\ndeny =\ndeny = c", "c"},
    {"{\"deny\": [\"a\"], \"config_file\": \"b.ini\"}", "b"},
};

START_TEST(a_list_adds_up_across_includes_but_not_across_files)
{
    use_schema("[setting deny]\ntype = list\nappend = true");
    write_file("first.ini", "deny = replaced");
    write_file("a.ini", INCLUDING[_i].key);
    write_file("b.ini", "deny = b");
    write_file("nested.ini", "deny = n\nconfig_file = b.ini");
    write_file("j.json", "{\"deny\": [\"j\"]}");
    assert_ok(load_words("--config first.ini --config a.ini"));
    expect_value("deny", INCLUDING[_i].text);
    assert_ok(load_text(INCLUDING[_i].key));
    assert_ok(settings_reload(registry));
    expect_value("deny", INCLUDING[_i].text);
    expect_said("");
}
END_TEST

START_TEST(a_long_line_is_read_whole)
{
    char *const text = repeated("title = ", "jobs=9 ", 3000, "end\nseed = 2");
    assert_ok(load_text(text));
    ck_assert_uint_eq(strlen(sample_get_title()), 7 * 3000 + 3);
    ck_assert(sample_get_jobs() == 4 && sample_get_seed() == 2);
    free(text);
}
END_TEST

START_TEST(other_encodings_and_formats_are_refused_by_name)
{
#define BYTES(text) text, sizeof(text) - 1
    static const struct {
        const char *bytes;
        size_t size;
        const char *says;
    } files[] = {
        {BYTES("\xff\xfej\0=\0"), "f: error: *UTF-16*"},
        {BYTES("\0j\0="), "f: error: *UTF-16*"},
        {BYTES("jobs = 2\nseed = 1\0 2"), "f:2: error: a NUL byte*"},
        {BYTES("\ufeff <?xml?>"), "f: error: XML is not supported*"},
        {BYTES("title = Zo\xeb"), "f:1: error: title: *Latin-1*"},
    };
    for (int i = 0; i < COUNT(files); i++) {
        ck_assert_int_eq(settings_load_buffer(registry, "f", files[i].bytes, files[i].size),
                         SETTINGS_ERROR_INVALID);
        expect_said(files[i].says);
    }
}
END_TEST

START_TEST(a_retired_name_is_no_second_meaning)
{
    use_schema("[setting size]\ntype = int\ncategories = cache\n[retired]\ncache_size = gone");
    assert_ok(load_text("[cache]\nsize = 2"));
    expect_said("");
    expect_value("size", "2");
}
END_TEST

void add_tests(TCase *tests)
{
    use_sample(tests);
    add_scenarios(tests, SCENARIOS, COUNT(SCENARIOS));
    tcase_add_test(tests, exports_yield_to_the_environment_and_never_change_it);
    tcase_add_test(tests, a_key_with_a_space_may_start_with_a_setting);
    tcase_add_loop_test(tests, a_list_adds_up_across_includes_but_not_across_files, 0,
                        COUNT(INCLUDING));
    tcase_add_test(tests, a_long_line_is_read_whole);
    tcase_add_test(tests, other_encodings_and_formats_are_refused_by_name);
    tcase_add_test(tests, a_retired_name_is_no_second_meaning);
}
