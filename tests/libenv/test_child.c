/* A child's environment. */
#include "helpers.h"

#include <spawn.h>
#include <stdlib.h>
#include <sys/wait.h>

START_TEST(it_copies_this_environment_and_never_changes_it)
{
    clearenv();
    env_child_t *child = env_child_new(NULL);
    expect_envp(child, "");
    env_child_free(child);

    setenv("A", "1", 1);
    setenv("B", "2", 1);
    child = env_child_new(NULL);
    setenv("A", "later", 1);
    ck_assert_int_eq(env_child_unset(child, "B"), ENV_OK);
    ck_assert_int_eq(env_child_set(child, "C", "3"), ENV_OK);
    expect_envp(child, "A=1 C=3 ");
    ck_assert_pstr_eq(getenv("B"), "2");
    ck_assert_ptr_null(getenv("C"));
    env_child_free(child);
    env_child_free(NULL);
}
END_TEST

START_TEST(a_base_keeps_what_getenv_would_find)
{
    env_child_t *const child = env_child_new(WORDS("A=1", "bare", "=x", "A=2", "B=", "C=x=y", ""));
    expect_envp(child, "A=1 B= C=x=y ");
    ck_assert_pstr_eq(env_child_get(child, "B"), "");
    ck_assert_pstr_eq(env_child_get(child, "C"), "x=y");
    ck_assert_ptr_null(env_child_get(child, "C=x"));
    ck_assert_ptr_null(env_child_get(child, NULL));
    env_child_free(child);
}
END_TEST

START_TEST(changes_keep_their_place_and_can_be_undone)
{
    env_child_t *const child = env_child_new(WORDS("A=1", "B=", "C=3"));
    ck_assert_int_eq(env_child_set(child, "NEW", "4"), ENV_OK);
    ck_assert_int_eq(env_child_set(child, "NEW", env_child_get(child, "NEW")), ENV_OK);
    ck_assert_int_eq(env_child_set(child, "A", "5"), ENV_OK);
    ck_assert_int_eq(env_child_set_if_absent(child, "B", "6"), ENV_OK);
    ck_assert_int_eq(env_child_unset(child, "C"), ENV_OK);
    expect_envp(child, "A=5 B= NEW=4 ");
    ck_assert_int_eq(env_child_set_if_absent(child, "C", "7"), ENV_OK);
    ck_assert_int_eq(env_child_restore(child, "A"), ENV_OK);
    ck_assert_int_eq(env_child_restore(child, "NEW"), ENV_OK);
    ck_assert_int_eq(env_child_restore(child, "NEVER_SET"), ENV_OK);
    expect_envp(child, "A=1 B= C=7 ");
    ck_assert_int_eq(env_child_restore(child, NULL), ENV_OK);
    expect_envp(child, "A=1 B= C=3 ");
    env_child_free(child);
}
END_TEST

START_TEST(prepending_moves_an_item_to_the_front)
{
    static const char *const cases[][2] = {
        {"OTHER=", "x"},
        {"L=", "x"},
        {"L=x", "x"},
        {"L=a:b", "x:a:b"},
        {"L=x:a:x:b:x", "x:a:b"},
        {"L=xx:ax:x ", "x:xx:ax:x "},
        {"L=:a::b:", "x::a::b:"},
    };
    for (int i = 0; i < COUNT(cases); i++) {
        env_child_t *const child = env_child_new(WORDS(cases[i][0]));
        for (int again = 0; again < 2; again++) {
            ck_assert_int_eq(env_child_prepend(child, "L", "x", ':'), ENV_OK);
            ck_assert_pstr_eq(env_child_get(child, "L"), cases[i][1]);
        }
        env_child_free(child);
    }
}
END_TEST

START_TEST(a_refused_change_changes_nothing)
{
    env_child_t *const child = env_child_new(WORDS("A=1"));
    const char *const names[] = {"", "A=", NULL};
    for (int i = 0; i < COUNT(names); i++) {
        ck_assert_int_eq(env_child_set(child, names[i], "x"), ENV_ERROR_NAME);
        ck_assert_int_eq(env_child_set_if_absent(child, names[i], "x"), ENV_ERROR_NAME);
        ck_assert_int_eq(env_child_unset(child, names[i]), ENV_ERROR_NAME);
        ck_assert_int_eq(env_child_prepend(child, names[i], "x", ':'), ENV_ERROR_NAME);
    }
    ck_assert_int_eq(env_child_restore(child, ""), ENV_ERROR_NAME);
    ck_assert_int_eq(env_child_set(child, "A", NULL), ENV_ERROR_SYNTAX);
    ck_assert_int_eq(env_child_prepend(child, "A", NULL, ':'), ENV_ERROR_SYNTAX);
    ck_assert_int_eq(env_child_prepend(child, "A", "", ':'), ENV_ERROR_SYNTAX);
    ck_assert_int_eq(env_child_prepend(child, "A", "x y", ' '), ENV_ERROR_SYNTAX);
    ck_assert_int_eq(env_child_prepend(child, "A", "x", '\0'), ENV_ERROR_SYNTAX);
    expect_envp(child, "A=1 ");
    env_child_free(child);
}
END_TEST

START_TEST(a_program_receives_it)
{
    env_child_t *const child = env_child_new(WORDS("GONE=1", "LIST=b"));
    ck_assert_int_eq(env_child_unset(child, "GONE"), ENV_OK);
    ck_assert_int_eq(env_child_prepend(child, "LIST", "a $x", ';'), ENV_OK);
    pid_t pid;
    int status = -1;
    ck_assert_int_eq(posix_spawn(&pid, "/bin/sh", NULL, NULL,
                                 WORDS("sh", "-c", "test \"$LIST ${GONE-no}\" = 'a $x;b no'"),
                                 env_child_envp(child)),
                     0);
    ck_assert_int_eq(waitpid(pid, &status, 0), pid);
    ck_assert_int_eq(status, 0);
    env_child_free(child);
}
END_TEST

/* The model holds one letter for each of the variables A to Z, or 0 while it is unset. */
static void expect_model(env_child_t *child, const char model[26])
{
    char seen[26] = "";
    for (char *const *entry = env_child_envp(child); *entry; entry++) {
        if (seen[**entry - 'A'])
            ck_abort_msg("%s comes twice", *entry);
        seen[**entry - 'A'] = (*entry)[2];
    }
    ck_assert_mem_eq(seen, model, sizeof seen);
}

START_TEST(random_changes_match_a_model)
{
    const char base[26] = "abc";
    char model[26] = "abc";
    env_child_t *const child = env_child_new(WORDS("A=a", "B=b", "C=c"));
    uint64_t seed = 1;
    for (int round = 0; round < 3000; round++) {
        const size_t index = next_random(&seed) % sizeof model;
        const char name[] = {(char)('A' + index), '\0'};
        const char value[] = {(char)('a' + next_random(&seed) % 26), '\0'};
        switch (next_random(&seed) % 4) {
        case 0:
            env_child_set(child, name, value);
            model[index] = *value;
            break;
        case 1:
            env_child_set_if_absent(child, name, value);
            if (!model[index])
                model[index] = *value;
            break;
        case 2:
            env_child_unset(child, name);
            model[index] = '\0';
            break;
        default:
            env_child_restore(child, name);
            model[index] = base[index];
        }
        expect_model(child, model);
    }
    env_child_free(child);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, it_copies_this_environment_and_never_changes_it);
    tcase_add_test(tests, a_base_keeps_what_getenv_would_find);
    tcase_add_test(tests, changes_keep_their_place_and_can_be_undone);
    tcase_add_test(tests, prepending_moves_an_item_to_the_front);
    tcase_add_test(tests, a_refused_change_changes_nothing);
    tcase_add_test(tests, a_program_receives_it);
    tcase_add_test(tests, random_changes_match_a_model);
}
