/* What release 1.1.0 added to the table must mean the same to this library. */
#include "server_settings.h"
#include "support/suite.h"

#include <stdlib.h>
#include <string.h>

static char said[2000];
static char *answer;

void server_translate(settings_call_t *call, const settings_pair_t *entries, size_t count)
{
    for (size_t i = 0; i < count; i++)
        if (strcmp(entries[i].key, "old.limit") == 0)
            settings_call_take(call, i, "max_clients", NULL);
}

void server_validate(settings_call_t *call)
{
    if (server_values_of(settings_call_candidate(call))->max_clients == 13)
        settings_refuse(call, "that is unlucky");
}

static void note(const settings_diagnostic_t *diagnostic, void *data)
{
    (void)data;
    snprintf(said + strlen(said), sizeof said - strlen(said), "%s\n", diagnostic->text);
}

static settings_status_t load(const char *line)
{
    static char words[200];
    char *argv[20];
    int argc = 0;
    snprintf(words, sizeof words, "server %s", line);
    for (char *rest = words; rest;)
        argv[argc++] = strsep(&rest, " ");
    argv[argc] = NULL;
    size_t length;
    free(answer);
    FILE *const stream = open_memstream(&answer, &length);
    settings_answer_on(server_settings(), stream);
    settings_on_diagnostic(server_settings(), note, NULL);
    settings_use_root(server_settings(), "root");
    const settings_status_t status = settings_load(server_settings(), &argc, argv);
    fclose(stream);
    return status;
}

START_TEST(the_command_line_is_read)
{
    ck_assert_int_eq(load("up -4vv -C 5 --capa 7 --metrics=memory --metrics=a,b web"), SETTINGS_OK);
    ck_assert(server_get_command() == SERVER_COMMAND_START &&
              server_get_family() == SERVER_FAMILY_IPV4);
    ck_assert(server_get_verbose() == 2 && server_get_context() == 5 &&
              server_get_max_clients() == 7);
    ck_assert_str_eq(server_get_metrics().items[1], "a,b");
    ck_assert_str_eq(server_get_name(), "web");
    ck_assert(server_get_ports().count == 2 && server_get_ports().items[1] == 443);
    ck_assert_uint_eq(server_quotas_find(server_get_quotas(), "root")->value, 1024);
    ck_assert_int_eq(load("stop --context --debug"), SETTINGS_OK);
    ck_assert_uint_eq(server_get_context(), 3);
    assert_contains(said, "that is loud");
}
END_TEST

START_TEST(every_place_is_read)
{
    write_file("root/etc/server/server.conf",
               "colour = red\ninclude = more\nmax clients = 5\ntry = gone\nTimeoutMs = 250\ntable "
               "= \"a\\\nb\n"
               "ports = 1\n  2\n[www]\nenv[k] = v\n[global]\nopen_pool api\nsize = 2\n");
    write_file("more", "[global]\n");
    write_file("root/run/secrets/password", "secret\n");
    write_file("root/etc/server/policy.conf", "verbose = 1\n");
    setenv("SERVER_MAX_CLIENTS", "6", 1);
    setenv("SRV_OTHER", "1", 1);
    ck_assert_msg(load("stop -vvv") == SETTINGS_OK, "%s", said);
    const server_values_t *const values = server_snapshot();
    ck_assert(values->max_clients == 5 && values->verbose == 1 && values->ports.count == 2);
    ck_assert_double_eq(values->timeout, 0.25);
    assert_contains(values->table, "/root/etc/server/\"a b");
    ck_assert_str_eq(values->password, "secret");
    ck_assert(server_pool_at(values, 0)->size == 5 && server_pool_at(values, 0)->env.count == 1);
    ck_assert_uint_eq(server_pool_find(values, "api")->size, 2);
    ck_assert(!settings_is_active(settings_current(server_settings()),
                                  settings_find(server_settings(), "metrics")));
    assert_contains(said, "colour");
    assert_contains(said, "SRV_OTHER");
    assert_contains(said, "server config --upgrade");
}
END_TEST

START_TEST(bad_configurations_are_refused)
{
    static const char *const bad[][2] = {
        {"start", "required"},
        {"stop --name x", "of the command start"},
        {"stop --ports 70000", "out of range"},
        {"stop --pool.a.least=11", "the least is above the size"},
        {"stop --pool.a.size=1 --pool.b.size=1 --pool.c.size=1", "at most 2"},
        {"stop --config old.json", "that is unlucky"},
        {"stop --config cut.conf", "[global] is missing"},
    };
    write_file("old.json", "{\"old\": {\"limit\": 13}}");
    write_file("cut.conf", "");
    for (int i = 0; i < COUNT(bad); i++) {
        ck_assert_int_eq(load(bad[i][0]), SETTINGS_ERROR_INVALID);
        assert_contains(said, bad[i][1]);
    }
}
END_TEST

START_TEST(the_help_describes_the_program)
{
    ck_assert_int_eq(load("-H"), SETTINGS_ANSWERED);
    assert_contains(answer, "Stop serving.");
    assert_contains(answer, "--context[=LINES]");
    assert_contains(answer, "Frozen for good.");
    ck_assert(!strstr(answer, "--debug") && !strstr(answer, "--password"));
    ck_assert_int_eq(load("-V"), SETTINGS_ANSWERED);
    ck_assert_str_eq(answer, "server 2\n");
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, the_command_line_is_read);
    tcase_add_test(tests, every_place_is_read);
    tcase_add_test(tests, bad_configurations_are_refused);
    tcase_add_test(tests, the_help_describes_the_program);
}
