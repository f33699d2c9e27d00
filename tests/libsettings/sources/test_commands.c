/* Counts, implicit values, flags, operands, synonyms, sources and commands. */
#include "harness.h"

static const char DAEMON[] =
    "version = 3\n[flag version]\nshort = V\n"
    "[setting verbose]\ntype = uint\nshort = v\ncount = true\nmax = 3\n"
    "[setting color]\ntype = choice\nshort = c\nchoices = auto, always, never\n"
    "implicit = always\nsynonyms = colour\n"
    "[setting family]\ntype = choice\nchoices = any, v4, v6\n"
    "[setting offset]\ntype = int\nshort = o\n"
    "[setting port]\ntype = uint\nsources = file, argv\n"
    "[setting token]\ntype = string\nsources = env\n"
    "[setting rules]\ntype = list\nshort = r\nappend = true\nwhole_items = true\n"
    "[flag -4]\nset = family=v4\nhelp = H.\n"
    "[flag ipv6]\nshort = 6\nset = family=v6, port=6\nhelp = H.\n";

static const char COPY[] = "[setting from]\ntype = list\nitems = path\npositional = true\n"
                           "required = true\nvalue_name = SOURCE\n"
                           "[setting to]\ntype = path\npositional = true\nrequired = true\n"
                           "[setting force]\ntype = bool\nshort = f\n";

static const char SEARCH[] = "[setting pattern]\ntype = string\npositional = true\nshort = e\n"
                             "[setting limit]\ntype = uint\npositional = true\n";

static const char GREP[] = "like_getopt = true\n"
                           "[setting regexp]\ntype = list\npositional = one\nshort = e\nappend = "
                           "true\nwhole_items = true\n"
                           "[setting files]\ntype = list\nitems = path\npositional = true\n"
                           "[setting fixed]\ntype = bool\n[setting no_filename]\ntype = bool\n";

static const char TOOL[] =
    "[command add]\nhelp = H.\n[command remove]\nhelp = H.\nsynonyms = rm\n"
    "[setting quiet]\ntype = bool\nshort = q\n"
    "[setting file]\ntype = path\nshort = f\ncommands = add\n"
    "[setting force]\ntype = bool\nshort = f\ncommands = remove\n"
    "[setting name]\ntype = string\npositional = true\nrequired = true\ncommands = remove\n";

static const char LOGIN[] = "[setting user]\ntype = uint\npositional = true\n"
                            "[setting password]\ntype = string\nsecret = true\npositional = true\n";

static const scenario_t SCENARIOS[] = {
    {"uses are counted", DAEMON, .argv = "-vv --verbose a", .values = {{"verbose", "3"}},
     .left = "a"},
    {"a count starts afresh above a file", DAEMON, .file = "verbose = 2", .argv = "-v",
     .values = {{"verbose", "1"}}},
    {"a count may be set, and goes on", DAEMON, .argv = "-vvv --no-verbose --verbose=1 -v",
     .values = {{"verbose", "2"}}},
    {"a count has limits", DAEMON, .argv = "-vvvv", .says = "*error: -v: \"4\" is out of range*"},
    {"an implicit value", DAEMON, .argv = "--color a", .values = {{"color", "always"}},
     .left = "a"},
    {"a joined value beats it", DAEMON, .argv = "-vcnever", .values = {{"color", "never"}}},
    {"the next word is not taken", DAEMON, .argv = "--color never", .values = {{"color", "always"}},
     .left = "never", .says = "*warning: --color: *write --color=never"},
    {"a synonym works everywhere in silence", DAEMON, .file = "colour = never",
     .env = {{"T_COLOUR", "auto"}}, .argv = "--colour",
     .origins = {{"color", "argv --colour > env T_COLOUR > file a.ini:1 > default"}}},
    {"flags act in their place", DAEMON, .argv = "--port=1 -6v4",
     .values = {{"family", "v4"}, {"port", "6"}, {"verbose", "1"}},
     .origins = {{"port", "argv -6 > default"}}},
    {"a flag takes no value", DAEMON, .argv = "--ipv6=1", .says = "*error: --ipv6 takes no value"},
    {"a letter has no long form", DAEMON,
     .argv = "--4 --=", .says = "*unknown option \"--4\"*\n*unknown option \"--\"*"},
    {"flags are suggested", DAEMON, .argv = "--ipv5", .says = "*did you mean \"--ipv6\"?"},
    {"a digit after a number's option is a number", DAEMON, .argv = "-o -4 -5",
     .values = {{"offset", "-4"}, {"family", "any"}}, .left = "-5"},
    {"whole items are not split", DAEMON, .argv = "-r a,b --rules=c;d",
     .values = {{"rules", "\"a,b\",\"c;d\""}}},
    {"a variable that is no source is passed over", DAEMON, .env = {{"T_PORT", "tcp://x"}},
     .origins = {{"port", "default"}}},
    {"a key or an option in the wrong place", DAEMON, .file = "token = a", .argv = "--token=b",
     .says = "a.ini:1: error: *set it as the variable T_TOKEN\n"
             "command line: error: *set it as the variable T_TOKEN"},
    {"a list leaves an operand for what follows", COPY, .argv = "a,b -f - -- -f d",
     .values = {{"from", "\"a,b\",-,-f"}, {"to", "d"}, {"force", "true"}}, .left = ""},
    {"a missing operand", COPY, .argv = "a",
     .says = "t: error: from is required; *as the operand SOURCE"},
    {"an option stands in for an operand", SEARCH, .argv = "7 -e x",
     .values = {{"pattern", "x"}, {"limit", "7"}}},
    {"an operand is judged", SEARCH, .argv = "a b", .says = "*error: LIMIT: \"b\" is not*"},
    {"too many operands", SEARCH, .argv = "a 1 b c",
     .says = "*error: the operand \"b\" is one too many, and there is 1 more"},
    {"a bad option's value is no operand", SEARCH, .argv = "--bad a b c",
     .says = "*error: unknown option \"--bad\""},
    {"a secret in the wrong place is not shown", LOGIN, .argv = "hunter2",
     .says = "command line: error: [!\"]*"},
    {"nor is one that looks like an option", LOGIN, .argv = "1 -hunter2 --hunter2",
     .says = "command line: error: unknown option; *not shown*\ncommand line: error: unknown "
             "option; *not shown*"},
    {"nor one that has a space", LOGIN, .argv = "1 hunter 2", .says = "*too many operands; put*"},
    {"a list may take one operand", GREP, .argv = "a ~/f g",
     .values = {{"regexp", "a"}, {"files", "~/f,g"}}},
    {"it takes none after its option", GREP, .argv = "-e a --reg=b,c f --no-f",
     .values = {{"regexp", "a,\"b,c\""}, {"files", "f"}, {"no_filename", "true"}}},
    {"files may be operands",
     "[setting config_file]\ntype = list\npositional = true\n"
     "[setting n]\ntype = int\n",
     .files = {{"a:b.ini", "n = 2"}}, .argv = "a:b.ini", .values = {{"n", "2"}}},
    {"a letter follows the command", TOOL, .argv = "-q add -f x",
     .values = {{"command", "add"}, {"file", "x"}, {"force", "false"}, {"quiet", "true"}}},
    {"another command has it for another setting", TOOL, .argv = "rm -fq x",
     .values = {{"command", "remove"}, {"force", "true"}, {"name", "x"}}},
    {"no command", TOOL, .argv = "-q", .says = "*a command is required: one of add, remove"},
    {"a mistyped command", TOOL, .argv = "remvoe -f x",
     .says = "*unknown command \"remvoe\"; did you mean \"remove\"?"},
    {"an option of another command", TOOL, .argv = "add --force",
     .says = "*--force is an option of the command remove, and not of add"},
    {"an option before its command", TOOL, .argv = "--force remove x",
     .says = "*give it after the command"},
    {"only its command requires an operand", TOOL, .argv = "remove", .says = "*name is required*"},
    {"a file sets any command's setting, but not the command", TOOL,
     .file = "force = on\ncommand = add", .argv = "add",
     .says = "a.ini:2: error: *operand COMMAND"},
    {"a program may read options alone", "sources = argv\n[setting config]\ntype = int\n",
     .env = {{"T_CONFIG", "x"}, {"T_OTHER", "1"}}, .argv = "--config 2",
     .origins = {{"config", "argv --config > default"}}},
    {"it then has no --config", "sources = argv, env\n", .argv = "--config-file=a --config=a",
     .says = "*unknown option \"--config-file\"\n*unknown option \"--config\""},
    {"a letter needs the value that its long option may lack",
     "[setting context]\ntype = int\nshort = C\nimplicit = 3\nshort_needs_value = true\n"
     "[setting unified]\ntype = int\nshort = U\nimplicit = 3\nshort_needs_value = true\n"
     "[setting on]\ntype = bool\nshort = o\nhidden = true\n",
     .argv = "-C 4 -oC 5 -U7 --unified",
     .values = {{"context", "5"}, {"unified", "3"}, {"on", "true"}}},
    {"like getopt, a word is passed on as it is", GREP, .argv = "x \xe2\x80\x93\x65",
     .values = {{"files", "\xe2\x80\x93\x65"}}},
    {"like getopt, a tilde stays", "like_getopt = true\n[setting label]\ntype = path\n",
     .argv = "--label ~", .values = {{"label", "~"}}},
    {"like getopt, POSIXLY_CORRECT ends the options at an operand", GREP,
     .env = {{"POSIXLY_CORRECT", "1"}}, .argv = "x --fixed",
     .values = {{"fixed", "false"}, {"files", "--fixed"}}},
    {"like getopt, --help takes no value", GREP, .argv = "--help=x", .says = "*takes no value"},
    {"an ambiguous abbreviation",
     "like_getopt = true\n[setting size]\ntype = int\n"
     "[setting silent]\ntype = bool\n",
     .argv = "--siz 1 --si", .says = "*\"--si\"; write it in full: --size or --silent"},
};

START_TEST(a_schema_without_files_takes_no_buffer)
{
    use_schema("sources = argv\n[setting n]\ntype = int\n");
    ck_assert_int_eq(load_text("n = 1"), SETTINGS_ERROR_USAGE);
    assert_ok(settings_set(registry, "n", "2"));
    ck_assert_int_eq(settings_count(registry), 1);
}
END_TEST

START_TEST(a_letter_may_ask_for_the_version)
{
    use_schema(DAEMON);
    FILE *const stream = fopen("answer", "w");
    settings_answer_on(registry, stream);
    ck_assert_int_eq(load_words("-4V"), SETTINGS_ANSWERED);
    fclose(stream);
    char *const answer = read_file("answer");
    ck_assert_str_eq(answer, "t 3\n");
    free(answer);
}
END_TEST

START_TEST(a_long_command_line_is_read_whole)
{
    enum { WORDS = 100000 };
    static char word[] = "a-name-of-some-length.txt";
    static char *argv[WORDS + 1];
    for (int i = 0; i < WORDS; i++)
        argv[i] = word;
    use_schema(COPY);
    assert_ok(settings_load(registry, &(int){WORDS}, argv));
    settings_list_t from;
    assert_ok(settings_get_list(registry, "from", &from));
    ck_assert_uint_eq(from.count, WORDS - 2);
}
END_TEST

void add_tests(TCase *tests)
{
    use_sample(tests);
    add_scenarios(tests, SCENARIOS, COUNT(SCENARIOS));
    tcase_add_test(tests, a_schema_without_files_takes_no_buffer);
    tcase_add_test(tests, a_letter_may_ask_for_the_version);
    tcase_add_test(tests, a_long_command_line_is_read_whole);
}
