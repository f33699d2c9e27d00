/* Following the files. The edits are made by a shell, as people and their tools make them. */
#include "harness.h"

#include <fcntl.h>
#include <poll.h>
#include <spawn.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

enum { PATIENCE = 60000 };

static int files;
static char seen[256]; /* each value that has been published, with a space after it */

static pid_t start_shell(const char *script)
{
    char words[][sizeof "-ec"] = {"sh", "-ec"};
    char *const copy = strdup(script);
    char path[] = "PATH=/usr/bin:/bin";
    pid_t child = 0;
    ck_assert_int_eq(posix_spawn(&child, "/bin/sh", NULL, NULL,
                                 (char *[]){words[0], words[1], copy, NULL},
                                 (char *[]){path, NULL}),
                     0);
    free(copy);
    return child;
}

static void finish(pid_t child)
{
    int status = -1;
    ck_assert(waitpid(child, &status, 0) == child && status == 0);
}

static void shell(const char *script)
{
    finish(start_shell(script));
}

static void note_value(const settings_change_t *change, void *data)
{
    (void)data;
    char *const text = settings_value_text(change->after, settings_find(registry, "n"));
    snprintf(seen + strlen(seen), sizeof seen - strlen(seen), "%s ", text);
    free(text);
}

static void load(const char *header)
{
    char *const text =
        repeated(header, "", 0, "\n[setting n]\ntype = string\nsecret = true\ndefault = 0\n");
    use_schema(text);
    free(text);
    assert_ok(load_words(""));
    assert_ok(settings_watch(registry, note_value, NULL));
}

static void follow(const char *header)
{
    load(header);
    files = settings_files_fd(registry);
    ck_assert_int_ge(files, 0);
}

static bool is_readable(int milliseconds)
{
    return poll(&(struct pollfd){.fd = files, .events = POLLIN}, 1, milliseconds) == 1;
}

static void serve_until_quiet(void)
{
    /* Other programs may keep /tmp busy for ever. */
    for (int i = 0; i < 10 && is_readable(30); i++)
        settings_reload_changed(registry);
}

static void expect_seen(const char *values)
{
    while (strlen(seen) < strlen(values)) {
        ck_assert_msg(is_readable(PATIENCE), "only \"%s\" was seen: %s", seen, said);
        settings_reload_changed(registry);
    }
    serve_until_quiet();
    ck_assert_str_eq(seen, values);
}

#define VOLUME(number)                                                                             \
    "mkdir -p v/..g" number "; echo " number " > v/..g" number "/n; ln -s ..g" number              \
    " v/..tmp; mv -T v/..tmp v/..data"

/* Each step changes n once. */
static const struct {
    const char *header, *before, *steps[4], *seen;
} EDITS[] = {
    {"config_files = a",
     "echo n=1 > a",
     {"echo n=2 > a", "sed -i s/2/3/ a", "echo n=4 > b; mv b a", "mv a a~; echo n=5 > a; rm a~"},
     "2 3 4 5 "},
    {"config_files = a",
     "",
     {"echo n=1 > a", "rm a", "echo n=2 > b; ln b a", "echo n=3 > b"},
     "1 0 2 3 "},
    {"config_files = d/e/a",
     "",
     {"mkdir -p d/e; echo n=1 > d/e/a", "rm -r d", "mkdir -p x/e; echo n=2 > x/e/a; mv x d",
      "echo n=3 > d/e/a"},
     "1 0 2 3 "},
    {"config_files = d",
     "mkdir d",
     {"echo n=1 > d/1.conf", "echo n=2 > d/2.conf", "rm -r d; mkdir d; echo n=3 > d/3.conf",
      "echo n=4 > d/4.conf"},
     "1 2 3 4 "},
    {"config_files = */a.conf",
     "mkdir d",
     {"echo n=1 > d/a.conf", "mkdir e; echo n=2 > e/a.conf"},
     "1 2 "},
    {"config_files = a",
     "mkdir d e; echo n=1 > d/x; echo n=3 > e/x; ln -s d l; ln -s l/x a",
     {"echo n=2 > d/x", "ln -sfn e l", "echo n=4 > e/y; mv e/y e/x"},
     "2 3 4 "},
    {"config_files = a",
     "mkdir d; echo n=1 > d/b; : > a",
     {"echo config_file = d/b > a", "echo n=2 > d/b"},
     "1 2 "},
    {"standard_files = app/a.conf",
     "",
     {"mkdir -p .config/app; echo n=1 > .config/app/a.conf",
      "mkdir .config/app/a.conf.d; echo n=2 > .config/app/a.conf.d/x.conf"},
     "1 2 "},
    {"config_files = d/e/a",
     "mkdir -p d/e x/e; echo n=1 > d/e/a; echo n=2 > x/e/a",
     {"mv d old; mv x d"},
     "2 "},
    {"policy_files = p", "", {"echo n=1 > p"}, "1 "},
    {"value_folders = v", "mkdir v", {"echo 1 > v/n", "echo 2 > v/n"}, "1 2 "},
    {"value_folders = v",
     VOLUME("1") "; ln -s ..data/n v/n",
     {VOLUME("2") "; rm -r v/..g1", VOLUME("3") "; rm -r v/..g2"},
     "2 3 "},
    {"config_files = v/a",
     "mkdir -p v/..g1; echo n=1 > v/..g1/a; ln -s ..g1 v/..data; ln -s ..data/a v/a",
     {"mkdir v/..g2; echo n=2 > v/..g2/a; ln -s ..g2 v/..t; mv -T v/..t v/..data; rm -r v/..g1"},
     "2 "},
};

START_TEST(each_kind_of_place_is_followed)
{
    shell(EDITS[_i].before);
    follow(EDITS[_i].header);
    for (size_t i = 0; i < 4 && EDITS[_i].steps[i]; i++) {
        char expected[sizeof seen];
        snprintf(expected, 2 * (i + 1) + 1, "%s", EDITS[_i].seen);
        shell(EDITS[_i].steps[i]);
        expect_seen(expected);
    }
}
END_TEST

START_TEST(the_file_of_a_secret_is_followed)
{
    write_file("secret", "1\n");
    setenv("T_N_FILE", "secret", 1);
    follow("");
    write_file("secret", "2\n");
    expect_seen("2 ");
}
END_TEST

START_TEST(one_call_reloads_once_for_a_burst)
{
    write_file("a", "n = 0\n");
    follow("config_files = a");
    ck_assert(!is_readable(20));
    shell("for n in 1 2 3 4 5 6 7; do echo n=$n > a; done");
    ck_assert(is_readable(0));
    assert_ok(settings_reload_changed(registry));
    ck_assert_str_eq(seen, "7 ");
    ck_assert_int_eq(settings_files_fd(registry), files);
}
END_TEST

/* The file is there already, is new, or is in a folder that is new. */
START_TEST(a_file_is_not_read_while_it_is_written)
{
    shell(_i == 0 ? "mkdir d; echo n=0 > d/a.conf" : _i == 1 ? "mkdir d" : "");
    follow("config_files = d");
    shell("mkdir -p d");
    const int file = open("d/a.conf", O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0600);
    serve_until_quiet();
    ck_assert_int_eq(write(file, "n = 1", 5), 5);
    serve_until_quiet();
    ck_assert_str_eq(seen, "");
    ck_assert_int_eq(write(file, "2\n", 2), 2);
    close(file);
    expect_seen("12 ");
    expect_said("");
}
END_TEST

/* This is how a truncation looks while it waits for a busy disk: the file is empty and open, and no
 * event says so yet. Here the second descriptor's close has cancelled the event. */
START_TEST(a_file_that_a_writer_has_emptied_is_not_read)
{
    write_file("a", "n = 1\n");
    follow("config_files = a");
    const int file = open("a", O_WRONLY | O_CLOEXEC);
    write_file("a", "");
    serve_until_quiet();
    ck_assert_str_eq(seen, "");
    ck_assert(write(file, "n = 2\n", 6) == 6 && close(file) == 0);
    expect_seen("2 ");
    write_file("a", "");
    expect_seen("2 0 ");
}
END_TEST

START_TEST(a_log_beside_the_files_holds_nothing_up)
{
    shell("mkdir d");
    follow("config_files = d");
    const int log = open("d/log", O_WRONLY | O_CREAT | O_CLOEXEC, 0600);
    serve_until_quiet();
    ck_assert(write(log, "x", 1) == 1 && !is_readable(0));
    write_file("d/a.conf", "n = 1\n");
    expect_seen("1 ");
    close(log);
}
END_TEST

START_TEST(a_bad_file_is_reported_once_and_read_when_it_is_mended)
{
    write_file("a", "n = 1\n");
    follow("config_files = a");
    write_file("a", "n = 2\nconfig_file = d/b\n");
    ck_assert_int_eq(settings_reload_changed(registry), SETTINGS_ERROR_INVALID);
    shell("touch a");
    serve_until_quiet();
    expect_said("a:2: error: can't read \"d/b\"*");
    expect_value("n", "1");
    write_file("d/b", "");
    expect_seen("2 ");
}
END_TEST

START_TEST(a_change_before_the_first_watch_is_not_missed)
{
    write_file("a", "n = 1\n");
    load("config_files = a");
    write_file("a", "n = 2\n");
    files = settings_files_fd(registry);
    expect_value("n", "1");
    expect_seen("2 ");
}
END_TEST

START_TEST(the_programs_own_load_moves_the_watches)
{
    write_file("d/a", "n = 1\n");
    follow("");
    assert_ok(load_words("--config d/a"));
    ck_assert_int_eq(load_words("--config gone"), SETTINGS_ERROR_INVALID);
    serve_until_quiet();
    write_file("d/a", "n = 2\n");
    expect_seen("1 2 ");
}
END_TEST

START_TEST(a_queue_that_overflows_loses_no_change)
{
    write_file("a", "n = 1\n");
    follow("config_files = a");
    char *const limit = read_file("/proc/sys/fs/inotify/max_queued_events");
    const long events = strtol(limit, NULL, 10);
    free(limit);
    write_file("x", "");
    for (long i = 0; i < events && i < 100000; i += 4)
        ck_assert(rename("x", "y") == 0 && rename("y", "x") == 0);
    write_file("a", "n = 2\n");
    expect_seen("2 ");
}
END_TEST

/* There is room for the two descriptors that polling needs, and none for inotify's. */
START_TEST(without_inotify_the_files_are_polled)
{
    write_file("a", "n = 1\n");
    load("config_files = a");
    struct rlimit usual;
    getrlimit(RLIMIT_NOFILE, &usual);
    const int spare[] = {dup(0), dup(0)};
    close(spare[0]);
    close(spare[1]);
    setrlimit(RLIMIT_NOFILE, &(struct rlimit){(rlim_t)spare[1] + 1, usual.rlim_max});
    files = settings_files_fd(registry);
    setrlimit(RLIMIT_NOFILE, &usual);
    expect_said("settings: warning: the config files can't be watched, so they are polled*");
    write_file("a", "n = 2\n");
    expect_seen("2 ");
    write_file("a", "n = 3\n");
    ck_assert(is_readable(0));
    expect_seen("2 3 ");
}
END_TEST

START_TEST(the_child_of_a_fork_gets_a_descriptor_of_its_own)
{
    write_file("a", "n = 1\n");
    follow("config_files = a");
    const pid_t child = fork();
    if (!child) {
        files = settings_files_fd(registry);
        const int file = open("a", O_WRONLY);
        if (write(file, "n = 2\n", 6) != 6 || close(file) != 0)
            _exit(2);
        while (!*seen && is_readable(PATIENCE))
            settings_reload_changed(registry);
        _exit(strcmp(seen, "2 ") != 0);
    }
    finish(child);
    expect_seen("2 ");
}
END_TEST

START_TEST(a_daemon_that_has_detached_follows_the_files_that_it_loads)
{
    write_file("d/a", "n = 1\n");
    follow("");
    serve_until_quiet();
    const pid_t child = fork();
    if (!child) {
        const int file = settings_set(registry, "config_file", "d/a") || settings_reload(registry)
                             ? -1
                             : open("d/a", O_WRONLY);
        if (write(file, "n = 2\n", 6) != 6 || close(file) != 0)
            _exit(2);
        while (!strchr(seen, '2') && is_readable(PATIENCE))
            settings_reload_changed(registry);
        _exit(strcmp(seen, "0 1 2 ") != 0);
    }
    finish(child);
}
END_TEST

START_TEST(nothing_is_reloaded_without_a_descriptor)
{
    ck_assert_int_eq(settings_reload_changed(registry), SETTINGS_ERROR_USAGE);
    ck_assert_int_eq(settings_files_fd(NULL), SETTINGS_ERROR_USAGE);
}
END_TEST

void add_tests(TCase *tests)
{
    use_sample(tests);
    tcase_add_loop_test(tests, each_kind_of_place_is_followed, 0, COUNT(EDITS));
    tcase_add_test(tests, the_file_of_a_secret_is_followed);
    tcase_add_test(tests, one_call_reloads_once_for_a_burst);
    tcase_add_loop_test(tests, a_file_is_not_read_while_it_is_written, 0, 3);
    tcase_add_test(tests, a_file_that_a_writer_has_emptied_is_not_read);
    tcase_add_test(tests, a_log_beside_the_files_holds_nothing_up);
    tcase_add_test(tests, a_bad_file_is_reported_once_and_read_when_it_is_mended);
    tcase_add_test(tests, a_change_before_the_first_watch_is_not_missed);
    tcase_add_test(tests, the_programs_own_load_moves_the_watches);
    tcase_add_test(tests, a_queue_that_overflows_loses_no_change);
    tcase_add_test(tests, without_inotify_the_files_are_polled);
    tcase_add_test(tests, the_child_of_a_fork_gets_a_descriptor_of_its_own);
    tcase_add_test(tests, a_daemon_that_has_detached_follows_the_files_that_it_loads);
    tcase_add_test(tests, nothing_is_reloaded_without_a_descriptor);
}
