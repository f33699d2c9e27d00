#include "base/json.h"
#include "base/text.h"
#include "support/suite.h"

#include <locale.h>
#include <stdlib.h>
#include <string.h>

/* This replaces libc's, and answers as if another thread had just asked in its own locale. */
__attribute__((visibility("default"))) struct lconv *localeconv(void)
{
    static char comma[] = ",";
    static struct lconv of_another_thread = {.decimal_point = comma};
    return &of_another_thread;
}

static json_t *parse(const char *text)
{
    return pc_json_parse(text, strlen(text), JSON_DECODE_ANY, NULL);
}

static bool write_on_one_line(FILE *stream, const void *value)
{
    return pc_json_write(stream, value, (pc_json_style_t){.digits = 17});
}

static bool write_indented(FILE *stream, const void *value)
{
    return pc_json_write(stream, value, (pc_json_style_t){.indent = 1, .digits = 6});
}

START_TEST(any_real_is_written_and_read_back_exactly)
{
    uint64_t seed = 1;
    for (int round = 0; round < 5000; round++) {
        const uint64_t bits = next_random(&seed) << 32 ^ next_random(&seed);
        double number = (double)(bits % 100000) / 1024;
        if (round % 2)
            memcpy(&number, &bits, sizeof number);
        json_t *real = json_real(number);
        char *text = real ? pc_render(write_on_one_line, real) : NULL;
        json_t *parsed = text ? parse(text) : NULL;
        if (real && !json_equal(parsed, real))
            ck_abort_msg("round %d wrote %s", round, text);
        json_decref(parsed);
        free(text);
        json_decref(real);
    }
}
END_TEST

START_TEST(a_document_keeps_its_strings_and_its_kinds_of_number)
{
    json_t *value = parse("{\"1.5\\\"2.5\": [0.050, -0.0, 3.0E+2, 7, \"\\\\\", 1.5e-9], \"b\": {},"
                          " \"c\": [true, null, []]}");
    char *text = pc_render(write_indented, value);
    ck_assert_str_eq(text, "{\n \"1.5\\\"2.5\": [\n  0.05,\n  -0.0,\n  300.0,\n  7,\n  \"\\\\\",\n"
                           "  1.5e-09\n ],\n \"b\": {},\n \"c\": [\n  true,\n  null,\n  []\n ]\n}");
    free(text);
    json_decref(value);
}
END_TEST

START_TEST(an_invalid_number_stays_invalid)
{
    static const char *const texts[] = {"01.5", "1.",    ".5",    "1.5.5",
                                        "1.5e", "1e2.5", "1-2.5", "1.5e999"};
    for (size_t i = 0; i < sizeof texts / sizeof *texts; i++)
        ck_assert_msg(!parse(texts[i]), "%s was read", texts[i]);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, any_real_is_written_and_read_back_exactly);
    tcase_add_test(tests, a_document_keeps_its_strings_and_its_kinds_of_number);
    tcase_add_test(tests, an_invalid_number_stays_invalid);
}
