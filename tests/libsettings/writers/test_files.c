/* settings_write_file, and writes that fail. */
#include "fixture.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/xattr.h>
#include <unistd.h>

static const char SAVED[] = "{\n  \"whole\": 9\n}\n";

/* Keeps errno. */
static settings_status_t save(const char *path)
{
    settings_registry_t *const registry = new_registry();
    settings_set(registry, "whole", "9");
    const settings_status_t status =
        settings_write_file(settings_current(registry), SETTINGS_FORMAT_CONFIG_JSON, path);
    const int error = errno;
    settings_free(registry);
    errno = error;
    return status;
}

static void assert_refused(const char *path, int expected)
{
    const settings_status_t status = save(path);
    const int error = errno;
    ck_assert_int_eq(status, SETTINGS_ERROR_IO);
    ck_assert_int_eq(error, expected);
}

static void assert_holds(const char *path, const char *expected)
{
    char *const text = read_file(path);
    ck_assert_str_eq(text, expected);
    free(text);
}

static mode_t mode_of(const char *path)
{
    struct stat status;
    ck_assert_int_eq(lstat(path, &status), 0);
    return status.st_mode;
}

static int entries_here(void)
{
    DIR *const folder = opendir(".");
    ck_assert_ptr_nonnull(folder);
    int count = 0;
    while (readdir(folder))
        count++;
    closedir(folder);
    return count - 2;
}

START_TEST(a_new_file_obeys_the_umask_and_an_old_one_keeps_its_mode)
{
    umask(027);
    ck_assert_int_eq(save("a"), SETTINGS_OK);
    ck_assert_uint_eq(mode_of("a"), S_IFREG | 0640);
    write_file("a", "something longer than what replaces it\n");
    ck_assert_int_eq(chmod("a", 0604), 0);
    ck_assert_int_eq(save("a"), SETTINGS_OK);
    ck_assert_uint_eq(mode_of("a"), S_IFREG | 0604);
    assert_holds("a", SAVED);
    ck_assert_int_eq(entries_here(), 1);
}
END_TEST

START_TEST(a_reader_of_the_old_file_sees_all_of_it)
{
    write_file("a", "old");
    const int reader = open("a", O_RDONLY);
    ck_assert_int_eq(save("a"), SETTINGS_OK);
    char text[8] = "";
    ck_assert_int_eq(read(reader, text, sizeof text - 1), 3);
    ck_assert_str_eq(text, "old");
    close(reader);
}
END_TEST

START_TEST(links_stay_links_even_if_they_dangle)
{
    write_file("folder/other", "");
    ck_assert_int_eq(symlink("folder/1", "outer"), 0);
    ck_assert_int_eq(symlink("real", "folder/1"), 0);
    for (int round = 0; round < 2; round++) {
        ck_assert_int_eq(save("outer"), SETTINGS_OK);
        ck_assert(S_ISLNK(mode_of("outer")) && S_ISLNK(mode_of("folder/1")));
        assert_holds("folder/real", SAVED);
        write_file("folder/real", "old");
    }
}
END_TEST

START_TEST(a_descriptor_is_written_at_its_offset)
{
    const int descriptor = open("log", O_WRONLY | O_CREAT, 0600);
    char path[32];
    snprintf(path, sizeof path, "/dev/fd/%d", descriptor);
    ck_assert_int_eq(write(descriptor, "[", 1), 1);
    ck_assert_int_eq(save(path), SETTINGS_OK);
    ck_assert_int_eq(write(descriptor, "]", 1), 1);
    assert_holds("log", "[{\n  \"whole\": 9\n}\n]");
    close(descriptor);
}
END_TEST

START_TEST(a_named_pipe_stays_one)
{
    ck_assert_int_eq(mkfifo("pipe", 0600), 0);
    const int reader = open("pipe", O_RDONLY | O_NONBLOCK);
    ck_assert_int_eq(save("pipe"), SETTINGS_OK);
    char text[64] = "";
    ck_assert_int_gt(read(reader, text, sizeof text - 1), 0);
    ck_assert_str_eq(text, SAVED);
    ck_assert(S_ISFIFO(mode_of("pipe")));
    close(reader);
}
END_TEST

START_TEST(errno_says_why_a_path_is_refused)
{
    ck_assert_int_eq(symlink("loop", "loop"), 0);
    assert_refused("loop", ELOOP);
    assert_refused("gone/a", ENOENT);
    assert_refused("", ENOENT);
    assert_refused(".", EISDIR);
    ck_assert_int_eq(entries_here(), 1);
}
END_TEST

START_TEST(a_write_that_runs_out_of_room_leaves_the_old_file)
{
    write_file("a", "old");
    settings_registry_t *const registry = new_registry();
    struct rlimit before;
    getrlimit(RLIMIT_FSIZE, &before);
    /* No assertion until the limit is lifted: Check writes to a file. */
    setrlimit(RLIMIT_FSIZE, &(struct rlimit){100, before.rlim_max});
    const settings_status_t status =
        settings_write_file(settings_current(registry), SETTINGS_FORMAT_CONFIG_TEXT, "a");
    const int error = errno;
    setrlimit(RLIMIT_FSIZE, &before);
    ck_assert_int_eq(status, SETTINGS_ERROR_IO);
    ck_assert_int_eq(error, EFBIG);
    assert_holds("a", "old");
    ck_assert_int_eq(entries_here(), 1);
    settings_free(registry);
}
END_TEST

static settings_status_t save_over(const settings_registry_t *registry, const char *path)
{
    return settings_write_file(settings_current(registry), SETTINGS_FORMAT_CONFIG_TEXT, path);
}

START_TEST(a_file_that_gave_a_secret_is_not_replaced)
{
    write_file("outer", "config_file = inner\n");
    write_file("inner", "key = hush\n");
    write_file("folder/inner", "");
    settings_registry_t *const registry = new_registry();
    setenv("T_CONFIG_FILE", "outer", 1);
    ck_assert_int_eq(settings_reload(registry), SETTINGS_OK);
    ck_assert_int_eq(settings_set(registry, "key", "other"), SETTINGS_OK);
    ck_assert_int_eq(chdir("folder"), 0);
    ck_assert_int_eq(save_over(registry, "../inner"), SETTINGS_ERROR_SECRET);
    ck_assert_int_eq(save_over(registry, "../outer"), SETTINGS_ERROR_SECRET);
    ck_assert_int_eq(save_over(registry, "inner"), SETTINGS_OK);
    ck_assert_int_eq(chdir(".."), 0);
    assert_holds("inner", "key = hush\n");
    assert_contains(settings_status_text(SETTINGS_ERROR_SECRET), "secret");

    write_file("inner", "");
    ck_assert_int_eq(settings_reload(registry), SETTINGS_OK);
    ck_assert_int_eq(save_over(registry, "outer"), SETTINGS_OK);
    unsetenv("T_CONFIG_FILE");
    settings_free(registry);
}
END_TEST

START_TEST(what_a_buffer_included_is_guarded_until_that_is_replaced)
{
    static const char text[] = "config_file = inner\n";
    write_file("inner", "key = hush\n");
    settings_registry_t *const registry = new_registry();
    ck_assert_int_eq(settings_load_buffer(registry, "b", text, strlen(text)), SETTINGS_OK);
    ck_assert_int_eq(settings_reload(registry), SETTINGS_OK);
    ck_assert_int_eq(save_over(registry, "inner"), SETTINGS_ERROR_SECRET);
    ck_assert_int_eq(settings_load_buffer(registry, "b", "", 0), SETTINGS_OK);
    ck_assert_int_eq(save_over(registry, "inner"), SETTINGS_OK);
    settings_free(registry);
}
END_TEST

START_TEST(a_reload_that_only_moves_an_include_is_noticed)
{
    write_file("outer", "");
    write_file("inner", "key = hush\n");
    write_file("top", "config_file = outer:inner\n");
    settings_registry_t *const registry = new_registry();
    setenv("T_CONFIG_FILE", "top", 1);
    ck_assert_int_eq(settings_reload(registry), SETTINGS_OK);
    write_file("top", "config_file = outer\n");
    write_file("outer", "config_file = inner\n");
    ck_assert_int_eq(settings_reload(registry), SETTINGS_OK);
    ck_assert_int_eq(save_over(registry, "outer"), SETTINGS_ERROR_SECRET);
    unsetenv("T_CONFIG_FILE");
    settings_free(registry);
}
END_TEST

static void assert_stream_fails(FILE *stream, settings_format_t format, int expected)
{
    settings_registry_t *const registry = new_registry();
    const settings_status_t status = settings_write(settings_current(registry), format, stream);
    const int error = errno;
    ck_assert_int_eq(status, SETTINGS_ERROR_IO);
    ck_assert_int_eq(error, expected);
    settings_free(registry);
    fclose(stream);
}

START_TEST(a_full_disk_or_a_closed_pipe_fails_every_format)
{
    assert_stream_fails(fopen("/dev/full", "w"), (settings_format_t)_i, ENOSPC);

    int ends[2];
    ck_assert_int_eq(pipe(ends), 0);
    close(ends[0]);
    signal(SIGPIPE, SIG_DFL);
    assert_stream_fails(fdopen(ends[1], "w"), (settings_format_t)_i, EPIPE);
    sigset_t blocked;
    sigprocmask(SIG_BLOCK, NULL, &blocked);
    ck_assert(!sigismember(&blocked, SIGPIPE));
}
END_TEST

static const char ACCESS_ACL[] = "system.posix_acl_access";
/* In the kernel's form: the owner and the user 1234 may read and write, and no one else. */
static const char ACL[] = "\2\0\0\0"
                          "\1\0\6\0\377\377\377\377"
                          "\2\0\6\0\322\4\0\0"
                          "\4\0\0\0\377\377\377\377"
                          "\20\0\6\0\377\377\377\377"
                          "\40\0\0\0\377\377\377\377";

/* Returns false if the file system has no attributes of that kind. */
static bool set_attribute(const char *path, const char *name, const char *value, size_t size)
{
    const bool is_set = setxattr(path, name, value, size, 0) == 0;
    ck_assert(is_set || errno == ENOTSUP);
    return is_set;
}

START_TEST(an_old_file_keeps_its_acl_and_extended_attributes)
{
    const char *const name = _i ? "user.note" : ACCESS_ACL;
    write_file("a", "old");
    const int reader = open("a", O_RDONLY);
    if (!set_attribute("a", name, ACL, sizeof ACL - 1))
        return;
    const mode_t mode = mode_of("a");
    ck_assert_int_eq(save("a"), SETTINGS_OK);
    char value[sizeof ACL];
    ck_assert_int_eq(getxattr("a", name, value, sizeof value), sizeof ACL - 1);
    ck_assert_mem_eq(value, ACL, sizeof ACL - 1);
    ck_assert_uint_eq(mode_of("a"), mode);
    assert_holds("a", SAVED);
    ck_assert_int_eq(read(reader, value, sizeof value), strlen("old"));
    close(reader);
}
END_TEST

START_TEST(an_old_file_gains_no_acl_from_its_folder)
{
    write_file("a", "old");
    if (!set_attribute(".", "system.posix_acl_default", ACL, sizeof ACL - 1))
        return;
    ck_assert_int_eq(save("a"), SETTINGS_OK);
    ck_assert_int_eq(getxattr("a", ACCESS_ACL, NULL, 0), -1);
}
END_TEST

START_TEST(an_old_file_keeps_its_owner_and_every_bit_of_its_mode)
{
    write_file("a", "old");
    const uid_t owner = chown("a", 1234, (gid_t)-1) == 0 ? 1234 : geteuid();
    ck_assert_int_eq(chmod("a", 03750), 0);
    const mode_t mode = mode_of("a");
    ck_assert_int_eq(save("a"), SETTINGS_OK);
    struct stat status;
    ck_assert_int_eq(stat("a", &status), 0);
    ck_assert_uint_eq(status.st_uid, owner);
    ck_assert_uint_eq(status.st_mode, mode);
}
END_TEST

START_TEST(someone_elses_file_stays_theirs)
{
    write_file("a", "old");
    ck_assert(chmod("a", 0666) == 0 && chmod(".", 0777) == 0);
    /* Only root can act as a second user. */
    const uid_t owner = geteuid();
    if (owner != 0 || seteuid(1234) != 0)
        return;
    const settings_status_t status = save("a");
    ck_assert_int_eq(seteuid(owner), 0);
    ck_assert_int_eq(status, SETTINGS_OK);
    struct stat saved;
    ck_assert(stat("a", &saved) == 0 && saved.st_uid == owner);
    assert_holds("a", SAVED);
    ck_assert_int_eq(entries_here(), 1);
}
END_TEST

START_TEST(every_hard_link_gets_the_new_text)
{
    write_file("a", _i ? "short" : "something longer than what replaces it\n");
    ck_assert_int_eq(link("a", "b"), 0);
    ck_assert_int_eq(save("a"), SETTINGS_OK);
    assert_holds("a", SAVED);
    assert_holds("b", SAVED);
    ck_assert_int_eq(entries_here(), 2);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, a_new_file_obeys_the_umask_and_an_old_one_keeps_its_mode);
    tcase_add_test(tests, a_reader_of_the_old_file_sees_all_of_it);
    tcase_add_test(tests, links_stay_links_even_if_they_dangle);
    tcase_add_test(tests, a_descriptor_is_written_at_its_offset);
    tcase_add_test(tests, a_named_pipe_stays_one);
    tcase_add_test(tests, errno_says_why_a_path_is_refused);
    tcase_add_test(tests, a_write_that_runs_out_of_room_leaves_the_old_file);
    tcase_add_test(tests, a_file_that_gave_a_secret_is_not_replaced);
    tcase_add_test(tests, what_a_buffer_included_is_guarded_until_that_is_replaced);
    tcase_add_test(tests, a_reload_that_only_moves_an_include_is_noticed);
    tcase_add_loop_test(tests, a_full_disk_or_a_closed_pipe_fails_every_format, 0, FORMAT_COUNT);
    tcase_add_loop_test(tests, an_old_file_keeps_its_acl_and_extended_attributes, 0, 2);
    tcase_add_test(tests, an_old_file_gains_no_acl_from_its_folder);
    tcase_add_test(tests, an_old_file_keeps_its_owner_and_every_bit_of_its_mode);
    tcase_add_test(tests, someone_elses_file_stays_theirs);
    tcase_add_loop_test(tests, every_hard_link_gets_the_new_text, 0, 2);
}
