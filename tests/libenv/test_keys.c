/* What each standard key gives. */
#include "helpers.h"

#include <stdlib.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

static env_expander_t *expander;

static void set_up(void)
{
    clearenv();
    expander = env_expander_new(WORDS("./bin/app.py", "-n", "../in/a.txt", "__x"));
}

static void tear_down(void)
{
    env_expander_free(expander);
}

static void expect_number(const char *text, int number)
{
    char expected[32];
    snprintf(expected, sizeof expected, "%d", number);
    expect_expansion(expander, text, expected);
}

static void define(const char *key, const char *value)
{
    ck_assert_int_eq(env_expander_define(expander, key, value), ENV_OK);
}

START_TEST(the_command)
{
    expect_expansion(expander, "%tag%", "app");
    expect_expansion(expander, "%arg0% %arg1% %arg2% %arg3%", "bin_app.py -n in_a.txt x");
    expect_expansion(expander, "%argv%", "bin_app.py_-n_in_a.txt_x");
    expect_expansion(expander, "%args%", "-n_in_a.txt_x");
    expect_expansion(expander, "%argt%", "app_-n_in_a.txt_x");
    expect_expansion(expander, "a/%arg4%-/_b-%arg99999999999999999999_hash%/c", "a/b-c");
    expect_expansion(expander, "%arg% %arg01% %argN%", "%arg% %arg01% %argN%");
}
END_TEST

START_TEST(short_commands)
{
    static const char *const cases[][2] = {
        {"app.exe", "app|app.exe||app"},
        {"/a/b.py.exe", "b.py|a_b.py.exe||b.py"},
        {".py", ".py|py||.py"},
        {"bin/", "|bin_||"},
        {"", "|||"},
        {NULL, "|||"},
    };
    for (int i = 0; i < COUNT(cases); i++) {
        env_expander_t *const other = env_expander_new(WORDS(cases[i][0]));
        expect_expansion(other, "%tag%|%argv%|%args%|%argt%", cases[i][1]);
        env_expander_free(other);
    }
}
END_TEST

START_TEST(the_command_of_this_process)
{
    env_expander_t *const own = env_expander_new(NULL);
    expect_expansion(own, "%tag%[%args%]", "test-env-keys[]");
    env_expander_free(own);
}
END_TEST

START_TEST(hashes_are_md5)
{
    /* From RFC 1321. */
    static const char *const vectors[][2] = {
        {"", "d41d8cd98f00b204e9800998ecf8427e"},
        {"abc", "900150983cd24fb0d6963f7d28e17f72"},
        {"message digest", "f96b697d7cb7938d525a2f31aaf161d0"},
        {"12345678901234567890123456789012345678901234567890123456789012345678901234567890",
         "57edf4a22be3c955ac49da2e2107b67a"},
    };
    for (int i = 0; i < COUNT(vectors); i++) {
        define("text", vectors[i][0]);
        expect_expansion(expander, "%text_hash%", vectors[i][1]);
    }
    /* From md5sum, for runs of the byte 0xe9 on both sides of where the padding changes. */
    static const struct {
        size_t length;
        const char *digest;
    } runs[] = {
        {55, "30abf1207e5a04797210e373fb6172f4"}, {56, "5cafc859052b4ab6cfd36829c3f5433f"},
        {63, "ca7e8e54765f12da3ed00aa2e36aee87"}, {64, "231d36e96e93f3d5b002c95012ec74c4"},
        {65, "485c936456f306fb7fa21f857a683bba"}, {128, "ed0480cc9b131569f6ad50570deed720"},
    };
    for (int i = 0; i < COUNT(runs); i++) {
        char text[200] = "";
        define("text", memset(text, 0xe9, runs[i].length));
        expect_expansion(expander, "%text_hash%", runs[i].digest);
    }
    expect_expansion(expander, "%tag_hash%", "d2a57dc1d883fd21fb9951699df71cc7");
    expect_expansion(expander, "%argt_hash%", "e78f9e8dd18f2770372fa96fe10ca514");
    expect_expansion(expander, "%m", "e78f9e8dd18f2770372fa96fe10ca514");
    expect_expansion(expander, "%none_hash% %tag_hash_hash%", "%none_hash% %tag_hash_hash%");
}
END_TEST

START_TEST(the_process)
{
    expect_number("%pid%", getpid());
    expect_number("%p", getpid());
    expect_number("%ppid%", getppid());
    expect_number("%pgid%", getpgrp());
    expect_number("%psid%", getsid(0));

    char text[4096];
    ck_assert_int_eq(gethostname(text, sizeof text), 0);
    expect_expansion(expander, "%hostname%", text);
    expect_expansion(expander, "%h", text);
    expect_expansion(expander, "%cwd%", getcwd(text, sizeof text));
    ck_assert(mkdir("gone", 0700) == 0 && chdir("gone") == 0 && rmdir("../gone") == 0);
    expect_expansion(expander, "%cwd%/out", "./out");
}
END_TEST

START_TEST(a_forked_child_has_its_own_pid_and_siblings)
{
    enum { CHILDREN = 3 };
    expect_number("%pid%", getpid());
    const bool kernel_lists_children = access("/proc/thread-self/children", R_OK) == 0;
    for (int i = 1; i <= CHILDREN; i++) {
        const pid_t child = fork();
        if (child == 0) {
            expect_number("%pid%", getpid());
            expect_number("%psize%", kernel_lists_children ? i : 1);
            _exit(EXIT_SUCCESS);
        }
        siginfo_t end; /* WNOWAIT leaves the child for the next ones to count */
        ck_assert_int_eq(waitid(P_PID, (id_t)child, &end, WEXITED | WNOWAIT), 0);
        ck_assert(end.si_code == CLD_EXITED && end.si_status == 0);
    }
    while (wait(NULL) > 0)
        continue;
}
END_TEST

static time_t launch_time_in(const char *zone)
{
    setenv("TZ", zone, 1);
    char *text;
    ck_assert_int_eq(env_expand(expander, "%launch_time%", &text), ENV_OK);
    struct tm fields = {0};
    ck_assert_pstr_eq(strptime(text, "%Y-%m-%d_%H.%M", &fields), "");
    free(text);
    return timegm(&fields);
}

static time_t suite_start;

START_TEST(the_launch_time_is_local)
{
    const time_t launch = launch_time_in("UTC0");
    ck_assert_int_ge(launch, suite_start - 61); /* it has no seconds */
    ck_assert_int_le(launch, time(NULL) + 1);
    ck_assert_int_eq(launch_time_in("EAST-2") - launch, 7200);
}
END_TEST

START_TEST(keys_have_fallbacks_where_proc_cannot_be_read)
{
    struct rlimit files;
    ck_assert_int_eq(getrlimit(RLIMIT_NOFILE, &files), 0);
    ck_assert_int_eq(setrlimit(RLIMIT_NOFILE, &(struct rlimit){0, files.rlim_max}), 0);
    env_expander_t *const own = env_expander_new(NULL);
    expect_expansion(own, "%tag% %psize%", "test-env-keys 1");
    ck_assert_int_ge(launch_time_in("UTC0"), suite_start - 61);
    env_expander_free(own);
    ck_assert_int_eq(setrlimit(RLIMIT_NOFILE, &files), 0);
}
END_TEST

START_TEST(the_job)
{
    static const char keys[] = "%job% %rank% %size% %j %r %s";
    expect_expansion(expander, keys, "0 0 1 0 0 1");
    expect_number("%nid%", getpid());

    setenv("SLURM_JOB_ID", "900", 1);
    setenv("SLURM_PROCID", "0", 1);
    setenv("SLURM_NTASKS", "4", 1);
    expect_expansion(expander, keys, "900 0 4 900 0 4");
    expect_number("%nid%", 0);

    setenv("OMPI_COMM_WORLD_RANK", "5", 1);
    setenv("OMPI_COMM_WORLD_SIZE", "8", 1);
    expect_expansion(expander, keys, "900 5 8 900 5 8");
    expect_number("%nid%", 5);

    setenv("OMPI_COMM_WORLD_RANK", "../x", 1);
    setenv("PMI_RANK", "6", 1);
    expect_number("%rank%", 6);
    unsetenv("PMI_RANK");
    setenv("PMI_ID", "7", 1);
    expect_number("%rank%", 7);
    expect_record("");
}
END_TEST

START_TEST(an_override_reaches_the_keys_that_derive_from_it)
{
    define("pid", "P");
    expect_expansion(expander, "%pid% %p %nid%", "P P P");
    define("rank", "R");
    expect_expansion(expander, "%rank% %r %nid%", "R R R");
    define("arg0", "x/y.exe");
    define("arg2", "Z");
    expect_expansion(expander, "%tag% %argt%", "y y_-n_Z_x");
    define("tag", "abc");
    define("args", "");
    expect_expansion(expander, "%argt% %m", "abc 900150983cd24fb0d6963f7d28e17f72");
}
END_TEST

START_TEST(every_listed_key_expands)
{
    size_t index = 0;
    for (const char *key; (key = env_key_name(index)); index++) {
        ck_assert_ptr_nonnull(env_key_help(index));
        const bool is_pattern = strcmp(key, "%argN%") == 0 || strcmp(key, "%KEY_hash%") == 0;
        char *text;
        ck_assert_int_eq(env_expand(expander, key, &text), ENV_OK);
        ck_assert_msg(is_pattern == (strpbrk(text, "%${") != NULL), "%s gave %s", key, text);
        free(text);
    }
    ck_assert_uint_gt(index, 20);
    ck_assert_ptr_null(env_key_help(index));
}
END_TEST

void add_tests(TCase *tests)
{
    suite_start = time(NULL);
    tcase_add_checked_fixture(tests, set_up, tear_down);
    tcase_add_test(tests, the_command);
    tcase_add_test(tests, short_commands);
    tcase_add_test(tests, the_command_of_this_process);
    tcase_add_test(tests, hashes_are_md5);
    tcase_add_test(tests, the_process);
    tcase_add_test(tests, a_forked_child_has_its_own_pid_and_siblings);
    tcase_add_test(tests, the_launch_time_is_local);
    tcase_add_test(tests, keys_have_fallbacks_where_proc_cannot_be_read);
    tcase_add_test(tests, the_job);
    tcase_add_test(tests, an_override_reaches_the_keys_that_derive_from_it);
    tcase_add_test(tests, every_listed_key_expands);
}
