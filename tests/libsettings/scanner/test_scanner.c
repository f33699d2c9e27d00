/* Scanning a command line whose options are no settings. */
#include "harness.h"

static const settings_pair_t OPTIONS[] = {
    {NULL, "A heading"},
    {"-a --all", ""},
    {"-o --output PATH [PREFIX]", ""},
    {"-c --categories [NAME...]", ""},
    {"--size WIDTH HEIGHT", ""},
    {"-FE --exclude PATTERN...", ""},
    {"-F PATTERN", ""},
    {"-4", ""},
};

static const settings_command_t COMMAND = {
    .size = sizeof COMMAND, .options = OPTIONS, .option_count = COUNT(OPTIONS)};

static void put_argument(FILE *out, const settings_argument_t *argument)
{
    if (argument->error)
        fprintf(out, "<%s>", argument->error);
    else if (argument->kind == SETTINGS_ARGUMENT_OPTION)
        fprintf(out, "%zu:%s", argument->option, argument->name);
    else if (argument->kind == SETTINGS_ARGUMENT_SETTING)
        fprintf(out, "%s:%s",
                argument->setting < 0 ? "" : settings_name(registry, argument->setting),
                argument->name);
    else
        fputs(argument->kind == SETTINGS_ARGUMENT_END_OF_OPTIONS ? "(divider)" : argument->name,
              out);
    for (size_t i = 0; !argument->error && argument->words.items[i]; i++)
        fprintf(out, "[%s]", argument->words.items[i]);
}

static void expect_scan(const settings_registry_t *settings, settings_doubtful_word_fn *takes,
                        const char *line, const char *expected)
{
    char program[] = "program";
    char *argv[16] = {program};
    int argc = 1;
    char *const words = strdup(line);
    for (char *rest = words; rest;)
        argv[argc++] = strsep(&rest, " ");
    settings_scanner_t *const scanner = settings_scanner_new(settings, &COMMAND, argc, argv);
    settings_scanner_on_doubtful_word(scanner, takes, NULL);
    char found[1024] = "";
    FILE *const out = fmemopen(found, sizeof found, "w");
    const settings_argument_t *argument = NULL;
    for (int end = 1;; end = argument->end) {
        const settings_status_t status = settings_scanner_next(scanner, &argument);
        ck_assert_int_eq(status, argument->error ? SETTINGS_ERROR_INVALID : SETTINGS_OK);
        ck_assert(argument->start == end || (argument->start == end - 1 && end > 1));
        if (argument->kind == SETTINGS_ARGUMENT_END)
            break;
        fputs(ftell(out) ? " " : "", out);
        put_argument(out, argument);
    }
    ck_assert_int_eq(argument->end, argc);
    fclose(out);
    ck_assert_str_eq(found, expected);
    settings_scanner_free(scanner);
    free(words);
}

static const settings_pair_t CASES[] = {
    {"x --all - -5 -4 -- -a --", "x 1:--all - -5 7:-4 (divider) -a --"},
    {"-o p q r --output=p q -op -o=p", "2:-o[p][q] r 2:--output[p] q 2:-o[p] 2:-o[p]"},
    {"-a4o p -ac x y -cx y -c -a", "1:-a 7:-4 2:-o[p] 1:-a 3:-c[x][y] 3:-c[x] y 3:-c 1:-a"},
    {"--size 1 -2 --size=1 2 3", "4:--size[1][-2] 4:--size[1][2] 3"},
    {"-FE a b -F -x -Fa", "5:-FE[a][b] 6:-F[-x] 6:-F[a]"},
    {"-o --all -o -- x", "<-o needs PATH [PREFIX]> 1:--all <-o needs PATH [PREFIX]> (divider) x"},
    {"--size 1", "<--size needs WIDTH HEIGHT>"},
    {"--all=1 -a=1 x", "<--all takes no value> <-a takes no value> x"},
    {"-azo x", "1:-a <unknown option \"-z\"> x"},
    {"--outptu=secret --categ", "<unknown option \"--outptu\"; did you mean \"--output\"?> "
                                "<unknown option \"--categ\"; did you mean \"--categories\"?>"},
    {"-output", "<unknown option \"-output\"; did you mean \"--output\"?>"},
    {"-FEx", "<\"-FEx\" could mean -F or -FE; give the option a word of its own>"},
    {"--\x1b[2J", "<unknown option \"--\\x1b[2J\">"},
};

START_TEST(a_synopsis_says_what_an_option_takes)
{
    expect_scan(NULL, NULL, CASES[_i].key, CASES[_i].text);
}
END_TEST

START_TEST(the_settings_have_options_too)
{
    expect_scan(registry, NULL, "--jobs 2 -avj3 --verbose no --no-verbose --config a --plugin-a=1",
                "jobs:--jobs[2] 1:-a verbose:-v jobs:-j[3] verbose:--verbose no "
                "verbose:--no-verbose :--config[a] :--plugin-a[1]");
    expect_scan(registry, NULL, "--jbos -o -j",
                "<unknown option \"--jbos\"; did you mean \"--jobs\"?> <-o needs PATH [PREFIX]> "
                "<-j needs a value>");
}
END_TEST

static bool takes_no(const settings_argument_t *so_far, const char *word, void *data)
{
    (void)so_far;
    (void)data;
    return strcmp(word, "no") == 0;
}

START_TEST(the_program_may_judge_the_doubtful_words)
{
    expect_scan(registry, takes_no, "-c no no x -ca -cno --verbose no -o x x",
                "3:-c[no][no] x 3:-c 1:-a 3:-c[no] verbose:--verbose[no] 2:-o[x] x");
}
END_TEST

static const char *const MALFORMED[] = {"-o, --output FILE", "--level=N",          "--level[=N]",
                                        "--mode a | b",      "--user <user name>", "output"};

START_TEST(a_malformed_synopsis_is_refused)
{
    const settings_pair_t option = {.key = MALFORMED[_i]};
    const settings_command_t command = {
        .size = sizeof command, .options = &option, .option_count = 1};
    settings_scanner_t *const scanner = settings_scanner_new(NULL, &command, 0, (char *[]){NULL});
    const settings_argument_t *argument = NULL;
    ck_assert_int_eq(settings_scanner_next(scanner, &argument), SETTINGS_ERROR_USAGE);
    assert_contains(argument->error, MALFORMED[_i]);
    settings_scanner_free(scanner);
}
END_TEST

START_TEST(a_letter_follows_the_command)
{
    use_schema("[command x]\nhelp = H.\n[command y]\nhelp = H.\n"
               "[setting one]\ntype = bool\nshort = m\ncommands = x\n"
               "[setting two]\ntype = int\nshort = m\ncommands = y\n");
    expect_scan(registry, NULL, "y -m 1", "y two:-m[1]");
}
END_TEST

START_TEST(a_missing_scanner_fails)
{
    ck_assert_ptr_null(settings_scanner_new(NULL, NULL, 0, (char *[]){NULL}));
    settings_scanner_on_doubtful_word(NULL, takes_no, NULL);
    ck_assert_int_eq(settings_scanner_next(NULL, &(const settings_argument_t *){NULL}),
                     SETTINGS_ERROR_USAGE);
    settings_scanner_free(NULL);
}
END_TEST

void add_tests(TCase *tests)
{
    use_sample(tests);
    tcase_add_loop_test(tests, a_synopsis_says_what_an_option_takes, 0, COUNT(CASES));
    tcase_add_test(tests, the_settings_have_options_too);
    tcase_add_test(tests, the_program_may_judge_the_doubtful_words);
    tcase_add_loop_test(tests, a_malformed_synopsis_is_refused, 0, COUNT(MALFORMED));
    tcase_add_test(tests, a_letter_follows_the_command);
    tcase_add_test(tests, a_missing_scanner_fails);
}
