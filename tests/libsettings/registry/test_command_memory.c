/* Failing each allocation in turn, with commands, operands and flags. */
#include "exhaustion.h"

static const char SCHEMA[] =
    "[command add]\nhelp = H.\nsynonyms = put\n[command drop]\nhelp = H.\n"
    "[setting title]\ntype = string\nsynonyms = name\n"
    "[setting verbose]\ntype = uint\nshort = v\ncount = true\n"
    "[setting color]\ntype = choice\nchoices = auto, always\nimplicit = always\nsources = argv\n"
    "[setting labels]\ntype = map\nshort = l\nwhole_items = true\ncommands = add\n"
    "[setting first]\ntype = uint\npositional = true\nvalue_name = N\ncommands = add\n"
    "[setting rest]\ntype = list\npositional = true\ncommands = add\n"
    "[flag loud]\nhelp = H.\nshort = 4\nset = verbose=9, color=always\n";

static void start_afresh(const char *padding)
{
    use_schema(SCHEMA);
    assert_ok(settings_set(registry, "title", padding));
}

static settings_status_t load_a_command(void)
{
    return load_words("-4vv put --color -l a=1,2 -lb=3 7 x,y -- -z");
}

START_TEST(a_load_changes_nothing)
{
    fail_each_allocation_of_change(start_afresh, load_a_command);
}
END_TEST

START_TEST(a_schema_gives_no_registry)
{
    char *const text = schema_text(SCHEMA);
    fail_each_allocation_of_schema(text, 512, _i ? fail_allocations_from : fail_allocation);
    free(text);
}
END_TEST

static settings_status_t scan_all(void)
{
    static const settings_pair_t options[] = {{"-x --extra WORD...", ""}};
    static const settings_command_t command = {
        .size = sizeof command, .options = options, .option_count = COUNT(options)};
    char words[][sizeof "--extar"] = {"t", "-vx", "a", "b", "-extra", "--extar"};
    char *argv[] = {words[0], words[1], words[2], words[3], words[4], words[5], NULL};
    settings_scanner_t *const scanner =
        settings_scanner_new(registry, &command, COUNT(words), argv);
    const settings_argument_t *argument = NULL;
    settings_status_t status = scanner ? SETTINGS_OK : SETTINGS_ERROR_MEMORY;
    while (status != SETTINGS_ERROR_MEMORY &&
           (!argument || argument->kind != SETTINGS_ARGUMENT_END))
        status = settings_scanner_next(scanner, &argument);
    settings_scanner_free(scanner);
    return status;
}

static settings_status_t write_all(void)
{
    static const settings_format_t formats[] = {SETTINGS_FORMAT_HELP, SETTINGS_FORMAT_MAN,
                                                SETTINGS_FORMAT_MARKDOWN, SETTINGS_FORMAT_ZSH,
                                                SETTINGS_FORMAT_FISH};
    FILE *const stream = fopen("/dev/null", "w");
    settings_status_t status = SETTINGS_OK;
    for (int i = 0; !status && i < COUNT(formats); i++)
        status = settings_write(settings_current(registry), formats[i], stream);
    fclose(stream);
    return status;
}

START_TEST(a_scanner_and_the_writers_say_so)
{
    use_schema(SCHEMA);
    bool failed = true;
    for (size_t nth = 1; failed; nth++) {
        const size_t live = live_allocations();
        fail_allocation(nth);
        const settings_status_t status = _i ? write_all() : scan_all();
        failed = stop_failing_allocations();
        const size_t left = live_allocations();
        ck_assert_int_eq(status, failed ? SETTINGS_ERROR_MEMORY : SETTINGS_OK);
        ck_assert_uint_eq(left, live);
    }
}
END_TEST

void add_tests(TCase *tests)
{
    use_sample(tests);
    tcase_add_test(tests, a_load_changes_nothing);
    tcase_add_loop_test(tests, a_schema_gives_no_registry, 0, 2);
    tcase_add_loop_test(tests, a_scanner_and_the_writers_say_so, 0, 2);
}
