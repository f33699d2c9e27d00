/* How placeholders are found: one pass, families, the limit. */
#include "helpers.h"

#include <stdlib.h>

static env_expander_t *expander;

static void set_up(void)
{
    clearenv();
    setenv("A", "a/b c", 1);
    expander = env_expander_new(WORDS("app"));
    ck_assert_int_eq(env_expander_define(expander, "pid", "7"), ENV_OK);
}

static void tear_down(void)
{
    env_expander_free(expander);
}

START_TEST(the_longest_key_wins_from_left_to_right)
{
    static const char *const cases[][2] = {
        {"%tag%%tag%", "appapp"},
        {"%tag%run", "apprun"},
        {"%env{A}%run", "a/b crun"},
        {"%p_%r-%s.txt", "7_0-1.txt"},
        {"%p%r", "70"},
        {"%pid", "7id"},
        {"%rank%s", "0s"},
        {"%%tag%%", "%app%"},
        {"50%of%tag%", "50%ofapp"},
        {"%unknown%%tag%", "%unknown%app"},
        {"%x%env{A}%", "%xa/b c"},
        {"$env{A}|$ENV{A}|%ENV{A}%|%q{A}z", "a/b c|a/b c|a/b c|a/b cz"},
        {"[%env{UNSET}%$env{UNSET}%q{UNSET}]", "[]"},
        {"\xc3\xa9%tag%\xff", "\xc3\xa9"
                              "app\xff"},
    };
    for (int i = 0; i < COUNT(cases); i++)
        expect_expansion(expander, cases[i][0], cases[i][1]);
}
END_TEST

START_TEST(what_is_no_known_key_stays)
{
    static const char *const texts[] = {
        "",          "%",       "%%",           "$",        "100%", "%TAG%",
        "%hostnme%", "%path%",  "%unknown%run", "$A",       "${A}", "%env{A}",
        "%env{A",    "%env{}%", "$env{A=}",     "%cfg{A}%", "%q{",  "$env:A",
    };
    for (int i = 0; i < COUNT(texts); i++)
        expect_expansion(expander, texts[i], texts[i]);
}
END_TEST

START_TEST(a_value_is_never_expanded_again)
{
    setenv("SELF", "%env{SELF}%%p", 1);
    ck_assert_int_eq(env_expander_define(expander, "half", "%"), ENV_OK);
    expect_expansion(expander, "%env{SELF}%", "%env{SELF}%%p");
    expect_expansion(expander, "%half%tag%half%", "%tag%");
}
END_TEST

START_TEST(without_an_expander_only_variables_are_replaced)
{
    expect_expansion(NULL, "%env{A}%/%env{UNSET}%/%pid%%p$env{A}%q{A}",
                     "a/b c//%pid%%p$env{A}%q{A}");
}
END_TEST

START_TEST(a_definition_is_checked_copied_and_replaced)
{
    const char *const names[] = {NULL, "", "%key%", "a-b"};
    for (int i = 0; i < COUNT(names); i++) {
        ck_assert_int_eq(env_expander_define(expander, names[i], "x"), ENV_ERROR_NAME);
        ck_assert_int_eq(env_expander_define_family(expander, names[i], NULL, NULL),
                         ENV_ERROR_NAME);
    }
    char value[] = "two";
    ck_assert_int_eq(env_expander_define(expander, "MAIN", "one"), ENV_OK);
    ck_assert_int_eq(env_expander_define(expander, "MAIN", value), ENV_OK);
    ck_assert_int_eq(env_expander_define(expander, "MAIN", NULL), ENV_ERROR_SYNTAX);
    value[0] = 'x';
    expect_expansion(expander, "%MAIN%", "two");
    ck_assert_int_eq(env_expand(expander, NULL, &(char *){0}), ENV_ERROR_SYNTAX);
    env_expander_free(NULL);
}
END_TEST

static const char *name_unless_b(const char *name, void *calls)
{
    ++*(int *)calls;
    return strcmp(name, "B") == 0 ? NULL : name;
}

START_TEST(a_family_is_asked_once_a_placeholder)
{
    int calls = 0;
    ck_assert_int_eq(env_expander_define_family(expander, "cfg", name_unless_b, &calls), ENV_OK);
    expect_expansion(expander, "%cfg{x}% $CFG{y.z} %cfg{B}%run $cf{x} $cfgs{x}",
                     "x y.z %cfg{B}%run $cf{x} $cfgs{x}");
    ck_assert_int_eq(calls, 3);
}
END_TEST

START_TEST(a_family_may_replace_env)
{
    static const char text[] = "%env{A}% $ENV{A} %q{A} %env{B}%";
    int calls = 0;
    setenv("B", "unseen", 1);
    ck_assert_int_eq(env_expander_define_family(expander, "env", name_unless_b, &calls), ENV_OK);
    expect_expansion(expander, text, "A A A %env{B}%");
    ck_assert_int_eq(env_expander_define_family(expander, "ENV", NULL, NULL), ENV_OK);
    expect_expansion(expander, text, text);
}
END_TEST

/* As many whole copies of `piece` as fit in `size` bytes. */
static char *repeat(const char *piece, size_t size)
{
    char *const text = calloc(size + 1, 1);
    for (char *end = text; end + strlen(piece) <= text + size;)
        end = stpcpy(end, piece);
    return text;
}

static void expect_past_limit(const char *text)
{
    char *expanded = (char[]){"stale"};
    ck_assert_int_eq(env_expand(expander, text, &expanded), ENV_ERROR_LIMIT);
    ck_assert_ptr_null(expanded);
}

START_TEST(the_limit_is_exact)
{
    char *const longest = repeat("x", ENV_EXPAND_LIMIT);
    ck_assert_int_eq(env_expander_define(expander, "big", longest), ENV_OK);
    expect_expansion(expander, longest, longest);
    expect_expansion(expander, "%big%%env{UNSET}%", longest);
    expect_past_limit("%big%x");
    free(longest);

    char *const terabyte = repeat("%big%", strlen("%big%") << 20);
    expect_past_limit(terabyte);
    free(terabyte);
}
END_TEST

/* Were a scan or a hash repeated for each piece, each of these would take some 10^11 steps. */
START_TEST(awkward_texts_take_linear_time)
{
    static const char *const pieces[] = {"%", "$", "%env{", "$a{", "%a", "%a{b}", "%q{"};
    for (int i = 0; i < COUNT(pieces); i++) {
        char *const text = repeat(pieces[i], ENV_EXPAND_LIMIT);
        expect_expansion(expander, text, text);
        free(text);
    }
    char *const big = repeat("x", ENV_EXPAND_LIMIT * (size_t)4);
    char *const hashes = repeat("%big_hash%", strlen("%big_hash%") * ENV_EXPAND_LIMIT / 32);
    char *const digests = repeat("44981362d3ba9b5bacaf017c2f29d355", ENV_EXPAND_LIMIT);
    ck_assert_int_eq(env_expander_define(expander, "big", big), ENV_OK);
    expect_expansion(expander, hashes, digests);
    free(digests);
    free(hashes);
    free(big);
}
END_TEST

START_TEST(random_joins_of_whole_pieces_expand_piece_by_piece)
{
    static const char *const pieces[][2] = {
        {"%tag%", "app"},
        {"%pid%", "7"},
        {"%p.", "7."},
        {"%r/", "0/"},
        {"%env{A}%", "a/b c"},
        {"$ENV{A}", "a/b c"},
        {"%q{UNSET}", ""},
        {"%cfg{A}%", "%cfg{A}%"},
        {"run", "run"},
        {"%nokey% ", "%nokey% "},
        {"% ", "% "},
        {"$ ", "$ "},
        {"}", "}"},
    };
    uint64_t seed = 1;
    for (int round = 0; round < 3000; round++) {
        char text[128];
        char expected[128];
        char *text_end = text;
        char *expected_end = expected;
        for (int i = 0; i < 8; i++) {
            const char *const *const piece = pieces[next_random(&seed) % COUNT(pieces)];
            text_end = stpcpy(text_end, piece[0]);
            expected_end = stpcpy(expected_end, piece[1]);
        }
        expect_expansion(expander, text, expected);
    }
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_checked_fixture(tests, set_up, tear_down);
    tcase_add_test(tests, the_longest_key_wins_from_left_to_right);
    tcase_add_test(tests, what_is_no_known_key_stays);
    tcase_add_test(tests, a_value_is_never_expanded_again);
    tcase_add_test(tests, without_an_expander_only_variables_are_replaced);
    tcase_add_test(tests, a_definition_is_checked_copied_and_replaced);
    tcase_add_test(tests, a_family_is_asked_once_a_placeholder);
    tcase_add_test(tests, a_family_may_replace_env);
    tcase_add_test(tests, the_limit_is_exact);
    tcase_add_test(tests, awkward_texts_take_linear_time);
    tcase_add_test(tests, random_joins_of_whole_pieces_expand_piece_by_piece);
}
