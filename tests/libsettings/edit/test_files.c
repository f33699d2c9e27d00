/* An edit among the other layers, on the disk, and beside other editors. */
#include "harness.h"

#include <errno.h>
#include <pthread.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <sys/xattr.h>
#include <unistd.h>

#define SETTINGS                                                                                   \
    "[setting a]\ntype = int\n[setting b]\ntype = int\n[setting labels]\ntype = map\n"             \
    "[setting token]\ntype = string\nsecret = true\n"

static settings_status_t set(const char *path, const char *key, const char *text)
{
    return settings_edit_file(registry, path, &(settings_pair_t){key, text}, 1);
}

static void expect_file(const char *path, const char *expected)
{
    char *const text = read_file(path);
    ck_assert_str_eq(text, expected);
    free(text);
}

static struct stat status_of(const char *path)
{
    struct stat status;
    ck_assert_int_eq(lstat(path, &status), 0);
    return status;
}

START_TEST(a_higher_layer_is_named_and_stays_out)
{
    use_schema("config_files = user\npolicy_files = policy\n" SETTINGS);
    write_file("policy", "labels[k] = 1\n");
    setenv("T_A", "1", 1);
    setenv("T_TOKEN", "hush", 1);
    assert_ok(load_words("--b 2"));
    const settings_pair_t pairs[] = {{"a", "5"}, {"b", "5"}, {"labels", "j=5,k=5"}, {"token", "x"}};
    assert_ok(settings_edit_file(registry, "user", pairs, COUNT(pairs)));
    expect_said(
        "user: warning: the new value of a has no effect*since the variable T_A overrides it\n"
        "user: warning: the new value of b has no effect*since the option --b overrides it\n"
        "user: warning: the new value of labels[[]k] has no effect*since policy:1 overrides it\n"
        "user: warning: the new value of token has no effect*");
    expect_file("user", "a = 5\nb = 5\nlabels[j] = 5\nlabels[k] = 5\ntoken = x\n");
    expect_value("labels", "k=1");
    assert_ok(set("user", "a", "1"));
    expect_said("");
}
END_TEST

START_TEST(a_new_drop_in_is_judged_in_its_place)
{
    use_schema("standard_files = t.conf\n" SETTINGS);
    assert_ok(settings_use_root(registry, "r"));
    write_file("r/etc/t.conf.d/50.conf", "a = 1\n");
    assert_ok(set("r/etc/t.conf.d/90.conf", "a", "2"));
    expect_said("");
    assert_ok(set("r/etc/t.conf.d/10.conf", "a", "3"));
    expect_said("*: warning: the new value of a has no effect*since r/etc/t.conf.d/90.conf:1 *");
    assert_ok(set("r/usr/lib/t.conf.d/50.conf", "b", "3"));
    expect_said(
        "*: warning: the file has no effect at present, since one of the same name masks it");
}
END_TEST

START_TEST(what_another_layer_lacks_or_spoils_is_no_reason_to_refuse)
{
    use_schema(SETTINGS "[setting owner]\ntype = string\nrequired = true");
    setenv("T_B", "bad", 1);
    assert_ok(set("f", "a", "1"));
    expect_said("f: warning: *still does not load: environment: T_B: *\n"
                "f: warning: *still does not load: *owner*required*");
    unsetenv("T_B");
    assert_ok(set("f", "owner", "me"));
    expect_said("");
    ck_assert_int_eq(set("f", "owner", NULL), SETTINGS_ERROR_INVALID);
    expect_said("*error: *owner*required*");
    setenv("T_OWNER", "you", 1);
    assert_ok(set("f", "owner", NULL));
    expect_file("f", "a = 1\n");
}
END_TEST

START_TEST(a_missing_file_is_made_with_its_folders)
{
    use_schema(SETTINGS);
    umask(022);
    char path[4096];
    snprintf(path, sizeof path, "%s/.config/t/t.json", getenv("HOME"));
    assert_ok(set(path, "a", "1"));
    expect_file(path, "{\n  \"a\": 1\n}\n");
    ck_assert_uint_eq(status_of(".config/t").st_mode & 0777, 0700);
    ck_assert_uint_eq(status_of(path).st_mode & 0777, 0644);
    assert_ok(set("etc/secret", "token", "hush"));
    ck_assert_uint_eq(status_of("etc").st_mode & 0777, 0755);
    ck_assert_uint_eq(status_of("etc/secret").st_mode & 0777, 0600);
    assert_ok(set("none/none.json", "a", NULL));
    ck_assert_int_ne(access("none", F_OK), 0);
}
END_TEST

START_TEST(the_mode_owner_attributes_and_links_stay)
{
    use_schema(SETTINGS);
    write_file("real", "a = 1\n");
    ck_assert(chmod("real", 0640) == 0 && symlink("real", "soft") == 0);
    ck_assert(!_i || link("real", "hard") == 0);
    const bool has_attribute = setxattr("real", "user.note", "x", 1, 0) == 0;
    const uid_t owner = chown("real", 1234, 1234) == 0 ? 1234 : geteuid();
    assert_ok(set("soft", "a", "22"));
    expect_file(_i ? "hard" : "real", "a = 22\n");
    ck_assert(S_ISLNK(status_of("soft").st_mode));
    ck_assert_uint_eq(status_of("real").st_mode & 0777, 0640);
    ck_assert_uint_eq(status_of("real").st_uid, owner);
    ck_assert(!has_attribute || getxattr("real", "user.note", NULL, 0) == 1);
}
END_TEST

START_TEST(a_file_that_needs_no_change_is_not_written)
{
    use_schema(SETTINGS);
    write_file("f", "a = 1\n");
    const ino_t inode = status_of("f").st_ino;
    assert_ok(set("f", "a", "1"));
    ck_assert_uint_eq(status_of("f").st_ino, inode);
}
END_TEST

START_TEST(only_a_regular_file_is_edited)
{
    use_schema(SETTINGS);
    ck_assert(mkdir("folder", 0700) == 0 && mkfifo("pipe", 0600) == 0);
    ck_assert_int_eq(set("folder", "a", "1"), SETTINGS_ERROR_IO);
    ck_assert_int_eq(errno, EISDIR);
    ck_assert_int_eq(set("pipe", "a", "1"), SETTINGS_ERROR_IO);
    expect_said("folder: error: can't edit the file: *\n"
                "pipe: error: can't edit the file: it is no regular file");
    ck_assert_int_eq(set("f", "z", "1"), SETTINGS_ERROR_UNKNOWN);
    ck_assert_int_eq(set("", "a", "1"), SETTINGS_ERROR_USAGE);
    ck_assert_int_eq(set(NULL, "a", "1"), SETTINGS_ERROR_USAGE);
    ck_assert_int_eq(set("f", NULL, "1"), SETTINGS_ERROR_USAGE);
    ck_assert_int_eq(settings_edit_file(NULL, "f", NULL, 0), SETTINGS_ERROR_USAGE);
    use_schema("sources = argv\n[setting a]\ntype = int");
    ck_assert_int_eq(set("f", "a", "1"), SETTINGS_ERROR_USAGE);
}
END_TEST

START_TEST(the_settings_of_a_plug_in_are_edited_through_its_host)
{
    use_schema("[setting wait]\ntype = duration\naliases = wait_ms:ms");
    settings_registry_t *const plugin = registry;
    registry = NULL;
    use_schema(SETTINGS);
    assert_ok(settings_mount(registry, "zip", plugin));
    write_file("f", "[zip]\n");
    assert_ok(set("f", "zip_wait_ms", "250"));
    expect_file("f", "[zip]\nwait = 250ms\n");
    ck_assert_int_eq(settings_edit_file(plugin, "f", NULL, 0), SETTINGS_ERROR_USAGE);
    settings_free(plugin);
}
END_TEST

enum { EDITORS = 6, EDITS_EACH = 15 };

static void *add_entries(void *data)
{
    for (int i = 0; i < EDITS_EACH; i++) {
        char key[64];
        snprintf(key, sizeof key, "labels[%p-%d]", data, i);
        if (settings_edit_file(*(settings_registry_t **)data, "new/f", &(settings_pair_t){key, "v"},
                               1))
            abort();
    }
    return NULL;
}

/* Half of the editors are threads with registries of their own, and half are processes. */
START_TEST(editors_at_once_lose_nothing)
{
    settings_registry_t *registries[EDITORS];
    pthread_t threads[EDITORS / 2];
    if (_i) {
        write_file("new/f", "");
        ck_assert_int_eq(link("new/f", "hard"), 0);
    }
    for (int i = 0; i < EDITORS; i++) {
        use_schema(SETTINGS);
        registries[i] = registry;
        registry = NULL;
    }
    for (int i = EDITORS / 2; i < EDITORS; i++)
        if (fork() == 0)
            _exit(add_entries(&registries[i]) != NULL);
    for (int i = 0; i < EDITORS / 2; i++)
        ck_assert_int_eq(pthread_create(&threads[i], NULL, add_entries, &registries[i]), 0);
    for (int i = 0; i < EDITORS / 2; i++) {
        int status;
        ck_assert(pthread_join(threads[i], NULL) == 0 && wait(&status) > 0 && status == 0);
    }
    for (int i = 0; i < EDITORS; i++)
        settings_free(registries[i]);
    use_schema(SETTINGS);
    assert_ok(load_words("--config new/f"));
    settings_value_t labels;
    settings_value_of(settings_current(registry), settings_find(registry, "labels"), &labels);
    ck_assert_uint_eq(labels.as_map.count, (size_t)EDITORS * EDITS_EACH);
}
END_TEST

void add_tests(TCase *tests)
{
    use_sample(tests);
    tcase_add_test(tests, a_higher_layer_is_named_and_stays_out);
    tcase_add_test(tests, a_new_drop_in_is_judged_in_its_place);
    tcase_add_test(tests, what_another_layer_lacks_or_spoils_is_no_reason_to_refuse);
    tcase_add_test(tests, a_missing_file_is_made_with_its_folders);
    tcase_add_loop_test(tests, the_mode_owner_attributes_and_links_stay, 0, 2);
    tcase_add_test(tests, a_file_that_needs_no_change_is_not_written);
    tcase_add_test(tests, only_a_regular_file_is_edited);
    tcase_add_test(tests, the_settings_of_a_plug_in_are_edited_through_its_host);
    tcase_add_loop_test(tests, editors_at_once_lose_nothing, 0, 2);
}
