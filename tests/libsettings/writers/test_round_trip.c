/* A generated config loads back to the same values, whatever they are. */
#include "fixture.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>

enum { ROUNDS = 600 };

static const char *const PIECES[] = {
    "a",      "b c",         " ",   "\t", "\n",     "\r",     "\"",         "'",  "\\",   "\\n",
    "#",      " #",          ";",   " ;", ",",      "=",      ":",          "$",  "$A",   "${A}",
    "$env:",  "%env{HOME}%", "[",   "{",  "\x1b",   "\u00e9", "\U0001f600", "\v", "\x7f", "\u00a0",
    "\ufeff", "null",        "x/~", "]",  "\u201c", "\u201d", "+=",
};

static uint64_t below(uint64_t *seed, uint64_t bound)
{
    return next_random(seed) % bound;
}

/* Small and large alike. */
static uint64_t any_number(uint64_t *seed)
{
    const uint64_t shift = below(seed, 4) ? below(seed, 64) : 0;
    return next_random(seed) >> shift;
}

static void put_text(FILE *out, uint64_t *seed, bool as_item)
{
    fputs(as_item ? "\"" : "", out);
    for (uint64_t left = below(seed, 5); left; left--) {
        for (const char *at = PIECES[below(seed, COUNT(PIECES))]; *at; at++)
            fprintf(out, "%s%c", as_item && strchr("\"\\", *at) ? "\\" : "", *at);
    }
    fputs(as_item ? "\" " : "", out);
}

static void put_double(FILE *out, uint64_t *seed, bool is_signed)
{
    const uint64_t bits = next_random(seed) >> !is_signed;
    double number;
    memcpy(&number, &bits, sizeof number);
    fprintf(out, "%.17e", isfinite(number) && below(seed, 2) ? number : (double)any_number(seed));
}

static void put_ranges(FILE *out, uint64_t *seed)
{
    static const char *const words[] = {"", "all", "none"};
    const uint64_t count = below(seed, 4);
    fputs(count ? "" : words[below(seed, COUNT(words))], out);
    for (uint64_t i = 0; i < count; i++) {
        const uint64_t first = any_number(seed) / 2;
        fprintf(out, "%" PRIu64 "-%" PRIu64 " ", first, first + below(seed, 3));
    }
}

static void set_at_random(settings_registry_t *registry, settings_id_t id, uint64_t *seed)
{
    char *text;
    size_t length;
    FILE *const out = open_memstream(&text, &length);
    const settings_type_t type = settings_type(registry, id);
    if (type == SETTINGS_TYPE_BOOL)
        fputs(below(seed, 2) ? "on" : "off", out);
    else if (type == SETTINGS_TYPE_INT)
        fprintf(out, "%" PRId64, (int64_t)any_number(seed));
    else if (type == SETTINGS_TYPE_UINT || type == SETTINGS_TYPE_SIZE)
        fprintf(out, "%" PRIu64, any_number(seed));
    else if (type == SETTINGS_TYPE_DOUBLE || type == SETTINGS_TYPE_DURATION)
        put_double(out, seed, type == SETTINGS_TYPE_DOUBLE);
    else if (type == SETTINGS_TYPE_CHOICE)
        fputs(settings_choice(registry, id, below(seed, 4)), out);
    else if (type == SETTINGS_TYPE_RANGES)
        put_ranges(out, seed);
    else if (type != SETTINGS_TYPE_LIST)
        put_text(out, seed, false);
    for (uint64_t left = type == SETTINGS_TYPE_LIST ? below(seed, 4) : 0; left; left--)
        put_text(out, seed, true);
    fclose(out);
    ck_assert_msg(settings_set(registry, settings_name(registry, id), text) == SETTINGS_OK,
                  "%s refuses: %s", settings_name(registry, id), text);
    free(text);
}

static bool is_saved(const settings_registry_t *registry, settings_id_t id)
{
    return !settings_has_flag(registry, id, SETTINGS_FLAG_SECRET) &&
           !settings_has_flag(registry, id, SETTINGS_FLAG_READONLY) &&
           id != settings_find(registry, "config_file");
}

static void refuse_warnings(const settings_diagnostic_t *diagnostic, void *text)
{
    ck_assert_msg(diagnostic->severity == SETTINGS_SEVERITY_NOTE, "%s: %s, in:\n%s",
                  diagnostic->place, diagnostic->text, (const char *)text);
}

static void check_loads_back(const settings_registry_t *first, settings_registry_t *second,
                             settings_format_t format)
{
    char *saved;
    size_t length;
    FILE *const out = open_memstream(&saved, &length);
    const bool is_record = format == SETTINGS_FORMAT_RECORD;
    fputs(is_record ? "{\"t\": {\"settings\": " : "", out);
    ck_assert_int_eq(settings_write(settings_current(first), format, out), SETTINGS_OK);
    fputs(is_record ? "}}" : "", out);
    fclose(out);

    settings_on_diagnostic(second, refuse_warnings, saved);
    ck_assert_int_eq(settings_load_buffer(second, "saved", saved, length), SETTINGS_OK);
    for (settings_id_t id = 0; id < settings_count(first); id++) {
        char *const expected = settings_value_text(settings_current(first), id);
        char *const found = settings_value_text(settings_current(second), id);
        if (strcmp(expected, found) != 0)
            ck_abort_msg("%s is %s, not %s, after:\n%s", settings_name(first, id), found, expected,
                         saved);
        if (!is_record && settings_is_set(settings_current(first), id) !=
                              settings_is_set(settings_current(second), id))
            ck_abort_msg("%s is set in only one, after:\n%s", settings_name(first, id), saved);
        free(expected);
        free(found);
    }
    free(saved);
}

static const settings_format_t FORMATS[] = {SETTINGS_FORMAT_CONFIG_TEXT,
                                            SETTINGS_FORMAT_CONFIG_JSON, SETTINGS_FORMAT_RECORD};

START_TEST(random_values_load_back)
{
    uint64_t seed = 20240607;
    settings_registry_t *const first = new_registry();
    settings_registry_t *const second = new_registry();
    for (int round = 0; round < ROUNDS; round++) {
        for (settings_id_t id = 0; id < settings_count(first); id++) {
            if (is_saved(first, id) && below(&seed, 4))
                set_at_random(first, id, &seed);
            else if (is_saved(first, id))
                ck_assert_int_eq(settings_unset(first, settings_name(first, id)), SETTINGS_OK);
        }
        check_loads_back(first, second, FORMATS[_i]);
        settings_collect(first);
        settings_collect(second);
    }
    settings_free(first);
    settings_free(second);
}
END_TEST

START_TEST(the_ends_of_each_range_of_numbers_load_back)
{
    static const settings_pair_t ends[] = {
        {"whole", "-9223372036854775808"},
        {"whole", "9223372036854775807"},
        {"count", "9223372036854775808"},
        {"bytes", "18446744073709551615"},
        {"real", "5e-324"},
        {"real", "-1.7976931348623157e308"},
        {"real", "9223372036854775808"},
        {"real", "-1e20"},
        {"wait", "1ns"},
        {"numbers", "1-18446744073709551615"},
    };
    settings_registry_t *const first = new_registry();
    settings_registry_t *const second = new_registry();
    for (int i = 0; i < COUNT(ends); i++) {
        ck_assert_int_eq(settings_set_many(first, &ends[i], 1), SETTINGS_OK);
        check_loads_back(first, second, FORMATS[_i]);
    }
    settings_free(first);
    settings_free(second);
}
END_TEST

START_TEST(what_fell_back_does_so_again)
{
    settings_registry_t *const first = new_registry();
    settings_registry_t *const second = new_registry();
    /* Its default would not fall back. */
    ck_assert_int_eq(settings_set(first, "other_numbers", ""), SETTINGS_OK);
    check_loads_back(first, second, FORMATS[_i]);
    ck_assert_int_eq(settings_set(second, "numbers", "5"), SETTINGS_OK);
    char *const followed =
        settings_value_text(settings_current(second), settings_find(second, "other_numbers"));
    ck_assert_str_eq(followed, "5");
    free(followed);
    settings_free(first);
    settings_free(second);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, what_fell_back_does_so_again, 0, COUNT(FORMATS));
    tcase_add_loop_test(tests, random_values_load_back, 0, COUNT(FORMATS));
    tcase_add_loop_test(tests, the_ends_of_each_range_of_numbers_load_back, 0, COUNT(FORMATS));
}
