/* Where the readers say that each part of a file lies. */
#include "support/suite.h"

#include "sources/json_outline.h"
#include "support/ini.h"
#include "support/ini_value.h"

#include <stdio.h>
#include <stdlib.h>

#define MARK "\xef\xbb\xbf"

typedef struct visit {
    const char *original;
    uint32_t covered; /* the end of the last line */
    stg_buffer_t parts;
} visit_t;

static void put_extent(stg_buffer_t *out, const char *text, stg_extent_t extent)
{
    ck_assert_uint_le(extent.start, extent.end);
    stg_buffer_printf(out, "<%.*s>", (int)(extent.end - extent.start), text + extent.start);
}

static bool note_line(const stg_ini_line_t *line, void *data)
{
    visit_t *const visit = data;
    stg_ini_extents_t extents = line->extents;
    if (line->kind != STG_INI_BLANK && line->kind != STG_INI_SECTION) {
        stg_buffer_t scratch = {0};
        stg_ini_value_t value = {.scratch = &scratch};
        stg_ini_value(&value, line->value);
        extents = stg_ini_split_comment(line, value.comment);
        stg_buffer_free(&scratch);
    }
    ck_assert_uint_eq(extents.line.start, visit->covered);
    visit->covered = extents.line.end;
    put_extent(&visit->parts, visit->original, extents.key);
    put_extent(&visit->parts, visit->original, extents.value);
    put_extent(&visit->parts, visit->original, extents.comment);
    stg_buffer_putc(&visit->parts, '\n');
    return true;
}

/* The lines must also cover the text, with no gap. */
static void expect_parts(const char *text, const char *parts)
{
    char *const copy = strdup(text);
    visit_t visit = {.original = text};
    stg_report_t report = {0};
    stg_ini_read(copy, "a.ini",
                 STG_SYNTAX_QUOTED_LINES | STG_SYNTAX_EXPORT_WORD | STG_SYNTAX_BACKSLASH_LINES,
                 &report, note_line, &visit);
    ck_assert_uint_eq(stg_report_errors(&report), 0);
    ck_assert_str_eq(stg_buffer_text(&visit.parts), parts);
    ck_assert_uint_eq(visit.covered, strlen(text));
    stg_buffer_free(&visit.parts);
    stg_report_free(&report);
    free(copy);
}

static const settings_pair_t TEXTS[] = {
    {"a = 1\n", "<a><1><>\n"},
    {MARK "  a=1  # why \r\n\r\n; note\r\nb: x y",
     "<a><1><# why>\n<><><>\n<><><; note>\n<b><x y><>\n"},
    {"a = \"x ; y\" ; z\rb\r", "<a><\"x ; y\"><; z>\n<b><><>\n"},
    {"[ one ] # first\n[two]\n", "<one><><# first>\n<two><><>\n"},
    {"url http://host:80/?a=b\nbind ::1\n", "<url><http://host:80/?a=b><>\n<bind><::1><>\n"},
    {"$BASE = /x\n$env:NAME=1 # kept\n", "<BASE></x><>\n<NAME><1><# kept>\n"},
    {"export a=\"x\r\n y\"  # z\r\nb = 1 \\\n# no\n   2 ; c\nd = \\\n 3\n",
     "<a><\"x\r\n y\"><# z>\n<b><1 \\\n# no\n   2><; c>\n<d><\\\n 3><>\n"},
    {"a =   # none\n", "<a><><# none>\n"},
};

START_TEST(the_parts_of_each_line_are_found_in_the_original_bytes)
{
    expect_parts(TEXTS[_i].key, TEXTS[_i].text);
}
END_TEST

START_TEST(a_line_of_any_length_around_inihs_buffer_is_whole)
{
    char text[1024];
    char parts[1024];
    for (int width = 150; width < 260; width++) {
        snprintf(text, sizeof text, "[%0*d]\nk = %0*d b=1\nm%*s= 2\n", width, 7, width, 8, width,
                 "");
        snprintf(parts, sizeof parts, "<%0*d><><>\n<k><%0*d b=1><>\n<m><2><>\n", width, 7, width,
                 8);
        expect_parts(text, parts);
    }
}
END_TEST

START_TEST(the_keys_and_values_of_json_are_found_in_the_original_bytes)
{
    static const char text[] = MARK "{\"a\" : [1.50, \"x\\\"]\"],\r\n \"b\": {\"c\":null} }\n";
    stg_json_outline_t outline = {0};
    stg_report_t report = {0};
    ck_assert(stg_outline_json(&outline, text, "a.json", &report));
    const stg_json_node_t *const nodes = (const void *)outline.nodes.data;
    stg_buffer_t parts = {0};
    for (size_t i = 1; i < outline.nodes.length / sizeof *nodes; i++) {
        put_extent(&parts, text, nodes[i].key);
        put_extent(&parts, text, nodes[i].value);
    }
    ck_assert_str_eq(stg_buffer_text(&parts), "<\"a\"><[1.50, \"x\\\"]\"]><><1.50><><\"x\\\"]\">"
                                              "<\"b\"><{\"c\":null}><\"c\"><null>");
    ck_assert_uint_eq(nodes[0].value.start, strlen(MARK));
    ck_assert_uint_eq(nodes[0].value.end, strlen(text) - 1);
    stg_buffer_free(&parts);
    stg_buffer_free(&outline.nodes);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, the_parts_of_each_line_are_found_in_the_original_bytes, 0,
                        COUNT(TEXTS));
    tcase_add_test(tests, a_line_of_any_length_around_inihs_buffer_is_whole);
    tcase_add_test(tests, the_keys_and_values_of_json_are_found_in_the_original_bytes);
}
