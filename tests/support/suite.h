/* What every Check suite shares. Each test runs in a process and an empty folder of its own. */
#ifndef TESTS_SUITE_H
#define TESTS_SUITE_H

#include <check.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

#define COUNT(array) ((int)(sizeof(array) / sizeof((array)[0])))

#define assert_contains(text, part)                                                                \
    ck_assert_msg(strstr((text), (part)) != NULL, "no \"%s\" in: %.2000s", (part), (text))
#define assert_lacks(text, part)                                                                   \
    ck_assert_msg(strstr((text), (part)) == NULL, "\"%s\" is in: %.2000s", (part), (text))

/* Each suite's file defines this, and adds its tests to `tests`. */
void add_tests(TCase *tests);

/* Writes a file in the test's folder, making the folders that its path names. */
void write_bytes(const char *path, const void *bytes, size_t size);
void write_file(const char *path, const char *text);
/* The file's contents, to be released with free. */
char *read_file(const char *path);

/* For property tests: the same numbers from the same seed on every machine. */
uint64_t next_random(uint64_t *seed);

/* Sets a locale with a decimal comma, and an I whose lower case is not i, where libc has one. */
void speak_turkish(void);
/* For add_tests: starts the suite again as a setgid process would be, or skips it. */
void become_privileged(void);

/* The fixture that makes the folder, which is also HOME, and removes it. */
void enter_scratch_folder(void);
void leave_scratch_folder(void);

#endif
