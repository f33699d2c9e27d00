#include "helpers.h"

#include <pthread.h>
#include <stdlib.h>

enum { LIST_SIZE = 1000 };

char *const *words_of(const char *const *words)
{
    const union {
        const char *const *constant;
        char *const *as_exec_takes_them;
    } list = {words};
    return list.as_exec_takes_them;
}

void record_read(const char *name, const char *value)
{
    ck_assert_int_eq(setenv(name, value, 1), 0);
    ck_assert_int_eq(env_get_string(name, NULL, &value), ENV_OK);
}

void run_thread(void *work(void *), void *data)
{
    pthread_t thread;
    ck_assert_int_eq(pthread_create(&thread, NULL, work, data), 0);
    ck_assert_int_eq(pthread_join(thread, NULL), 0);
}

static void list_read(const char *name, const char *value, void *list)
{
    snprintf(strchr(list, '\0'), LIST_SIZE - strlen(list), "%s=%s ", name, value);
}

void expect_record(const char *expected)
{
    char list[LIST_SIZE] = "";
    ck_assert_int_eq(env_record_visit(list_read, list), ENV_OK);
    ck_assert_str_eq(list, expected);
}

void expect_envp(env_child_t *child, const char *expected)
{
    char list[LIST_SIZE] = "";
    for (char *const *entry = env_child_envp(child); *entry; entry++)
        snprintf(strchr(list, '\0'), LIST_SIZE - strlen(list), "%s ", *entry);
    ck_assert_str_eq(list, expected);
}

void expect_recorded(const char *name, const char *expected)
{
    char *value;
    ck_assert_int_eq(env_record_get(name, NULL, &value), ENV_OK);
    ck_assert_pstr_eq(value, expected);
    free(value);
}

void expect_expansion(const env_expander_t *expander, const char *text, const char *expected)
{
    char *expanded;
    ck_assert_int_eq(env_expand(expander, text, &expanded), ENV_OK);
    ck_assert_msg(strcmp(expanded, expected) == 0, "\"%.200s\" gave \"%.200s\", not \"%.200s\"",
                  text, expanded, expected);
    free(expanded);
}
