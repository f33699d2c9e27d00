#include "profcore_settings.h"
#include "registry/gpus.h"
#include "support/suite.h"

#include <errno.h>
#include <sched.h>
#include <signal.h>
#include <stdlib.h>

static char message[512];
static size_t usable_cpus = 1;

/* Stands in for the C library's, so that the test may have any number of CPUs. */
int sched_getaffinity(pid_t pid, size_t cpusetsize, cpu_set_t *cpuset)
{
    (void)pid;
    if (usable_cpus > 8 * cpusetsize) {
        errno = EINVAL;
        return -1;
    }
    CPU_ZERO_S(cpusetsize, cpuset);
    for (size_t cpu = 0; cpu < usable_cpus; cpu++)
        CPU_SET_S(cpu, cpusetsize, cpuset);
    return 0;
}

static void keep_message(const settings_diagnostic_t *diagnostic, void *data)
{
    (void)data;
    snprintf(message, sizeof message, "%s", diagnostic->text);
}

/* Loads with one variable, or with none if `name` is NULL. */
static int load_with(const char *name, const char *text)
{
    clearenv();
    if (name)
        setenv(name, text, 1);
    settings_on_diagnostic(profcore_settings(), keep_message, NULL);
    return profcore_settings_load(NULL, NULL);
}

static const struct {
    size_t cpus;
    uint64_t threads;
} pools[] = {{1, 1}, {2, 1}, {3, 1}, {4, 2}, {7, 3}, {8, 4}, {256, 4}, {4096, 4}};

START_TEST(the_pool_is_half_the_cpus_from_one_to_four)
{
    usable_cpus = pools[_i].cpus;
    ck_assert_int_eq(load_with(NULL, NULL), 0);
    ck_assert_uint_eq(profcore_get_thread_pool_size(), pools[_i].threads);
}
END_TEST

static const struct {
    const char *variable, *text, *setting, *value;
} followers[] = {
    {NULL, NULL, "num_threads_hint", "1"},
    {"ROCPROFSYS_NUM_THREADS", "", "num_threads_hint", "1"},
    {"ROCPROFSYS_NUM_THREADS", "12", "num_threads_hint", "12"},
    {"OMNITRACE_NUM_THREADS", "0x10", "num_threads_hint", "16"},
    {NULL, NULL, "tmpdir", "/tmp"},
    {"TMPDIR", "", "tmpdir", "/tmp"},
    {"TMPDIR", "/scratch/50%s #1", "tmpdir", "/scratch/50%s #1"},
    {NULL, NULL, "perfetto_backend", "inprocess"},
    {"ROCPROFSYS_PERFETTO_BACKEND_SYSTEM", "off", "perfetto_backend", "inprocess"},
    {"ROCPROFSYS_PERFETTO_BACKEND_SYSTEM", "ON", "perfetto_backend", "system"},
    {"OMNITRACE_PERFETTO_BACKEND_SYSTEM", "1", "perfetto_backend", "system"},
};

START_TEST(a_default_follows_its_variable_without_counting_as_set)
{
    ck_assert_int_eq(load_with(followers[_i].variable, followers[_i].text), 0);
    ck_assert_str_eq(message, "");
    const settings_snapshot_t *const now = settings_current(profcore_settings());
    const settings_id_t id = settings_find(profcore_settings(), followers[_i].setting);
    char *const text = settings_value_text(now, id);
    ck_assert_str_eq(text, followers[_i].value);
    ck_assert(!settings_is_set(now, id));
    free(text);
}
END_TEST

static const char *const typed_variables[] = {"ROCPROFSYS_NUM_THREADS", "OMNITRACE_NUM_THREADS",
                                              "ROCPROFSYS_PERFETTO_BACKEND_SYSTEM"};

START_TEST(a_bad_variable_is_named)
{
    ck_assert_int_lt(load_with(typed_variables[_i], "many"), 0);
    assert_contains(message, typed_variables[_i]);
}
END_TEST

START_TEST(a_user_beats_a_computed_default)
{
    ck_assert_int_eq(load_with("TMPDIR", "/scratch"), 0);
    ck_assert_int_eq(settings_set(profcore_settings(), "tmpdir", "/mine"), 0);
    ck_assert_str_eq(profcore_get_tmpdir(), "/mine");
}
END_TEST

START_TEST(the_signals_are_the_hosts)
{
    ck_assert_int_eq(load_with(NULL, NULL), 0);
    ck_assert_int_eq(profcore_get_sampling_cputime_signal(), SIGPROF);
    ck_assert_int_eq(profcore_get_sampling_realtime_signal(), SIGRTMIN);
    ck_assert_int_eq(profcore_get_sampling_overflow_signal(), SIGRTMIN + 1);
}
END_TEST

START_TEST(gpus_are_counted_under_the_sysfs_root_and_by_no_user)
{
    write_file("sys/" PROFCORE_AMDGPU_FOLDER "/0000:03:00.0/vendor", "");
    write_file("sys/" PROFCORE_AMDGPU_FOLDER "/0000:04:00.0/vendor", "");
    ck_assert_int_eq(load_with("ROCPROFSYS_SYSFS_ROOT", "sys"), 0);
    ck_assert_uint_eq(profcore_get_num_gpus(), 2);
    ck_assert_int_eq(settings_set(profcore_settings(), "num_gpus", "8"), SETTINGS_ERROR_INVALID);
    ck_assert_uint_eq(profcore_get_num_gpus(), 2);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, the_pool_is_half_the_cpus_from_one_to_four, 0, COUNT(pools));
    tcase_add_loop_test(tests, a_default_follows_its_variable_without_counting_as_set, 0,
                        COUNT(followers));
    tcase_add_loop_test(tests, a_bad_variable_is_named, 0, COUNT(typed_variables));
    tcase_add_test(tests, a_user_beats_a_computed_default);
    tcase_add_test(tests, the_signals_are_the_hosts);
    tcase_add_test(tests, gpus_are_counted_under_the_sysfs_root_and_by_no_user);
}
