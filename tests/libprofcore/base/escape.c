#include "base/escape.h"
#include "support/suite.h"
#include "symbols/demangle.h"

#include <jansson.h>
#include <stdlib.h>

#define BAD "\xef\xbf\xbd"

static char *written(void (*put)(FILE *, const char *), const char *text)
{
    char *result = NULL;
    size_t size = 0;
    FILE *stream = open_memstream(&result, &size);
    put(stream, text);
    fclose(stream);
    return result;
}

static const struct {
    void (*put)(FILE *, const char *);
    const char *text, *expected;
} cases[] = {
    {pc_put_xml, "a<b>&\"'", "a&#60;b&#62;&#38;&#34;&#39;"},
    {pc_put_xml, "\x01\xef\xbf\xbe\xef\xbf\xbf", BAD BAD BAD},
    {pc_put_json, "\"\\\n\xc3\xa9", "\"\\\"\\\\\\u000a\xc3\xa9\""},
    {pc_put_csv, "=1,\"a\"\xff", "\"'=1,\"\"a\"\"" BAD "\""},
    {pc_put_csv, "", "\"\""},
    {pc_put_plain, "\x1b[2J\n\xc2\x9b\x7f", BAD "[2J" BAD BAD BAD},
    {pc_put_plain, "\xf0\x9f\x94\xa5", "\xf0\x9f\x94\xa5"},
    {pc_put_plain, "\xc0\xaf", BAD BAD},                 /* overlong */
    {pc_put_plain, "\xed\xa0\x80", BAD BAD BAD},         /* a surrogate */
    {pc_put_plain, "\xf4\x90\x80\x80", BAD BAD BAD BAD}, /* past U+10FFFF */
    {pc_put_plain, "a\xe2\x82", "a" BAD BAD},            /* cut short */
};

START_TEST(text_stays_text)
{
    char *result = written(cases[_i].put, cases[_i].text);
    ck_assert_str_eq(result, cases[_i].expected);
    free(result);
}
END_TEST

START_TEST(a_json_parser_reads_any_bytes_back_as_the_valid_text)
{
    uint64_t seed = 1;
    for (int round = 0; round < 5000; round++) {
        char bytes[12] = "";
        for (size_t i = 0; i + 1 < sizeof bytes; i++)
            bytes[i] = (char)next_random(&seed);
        char *quoted = written(pc_put_json, bytes);
        json_t *valid = pc_json_text(bytes);
        json_t *parsed = json_loads(quoted, JSON_DECODE_ANY, NULL);
        if (!json_equal(parsed, valid))
            ck_abort_msg("round %d gave %s", round, quoted);
        json_decref(parsed);
        free(quoted);
        json_decref(valid);
    }
}
END_TEST

static const char *const symbols[][2] = {
    {"_ZN2ns3addIfEEvPT_", "void ns::add<float>(float*)"}, {"f", "f"}, {"_Zx!", "_Zx!"}};

START_TEST(only_mangled_names_change)
{
    char *name = pc_demangle(symbols[_i][0]);
    ck_assert_str_eq(name, symbols[_i][1]);
    free(name);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, text_stays_text, 0, COUNT(cases));
    tcase_add_test(tests, a_json_parser_reads_any_bytes_back_as_the_valid_text);
    tcase_add_loop_test(tests, only_mangled_names_change, 0, COUNT(symbols));
}
