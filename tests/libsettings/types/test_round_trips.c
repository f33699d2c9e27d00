/* For seeded values of every type: the getter gives the value, and its text reads back as it. */
#include "harness.h"

#include <inttypes.h>
#include <math.h>

enum { ROUNDS = 1000, TEXT_SIZE = 400 };

static uint64_t seed = 1;

static uint64_t below(uint64_t limit)
{
    return next_random(&seed) % limit;
}

/* Sets the text; or, the second time, what the first printed as. */
static void set_or_read_back(int time, const char *name, const char *text)
{
    char *const printed =
        settings_value_text(settings_current(registry), settings_find(registry, name));
    assert_ok(settings_unset(registry, name));
    assert_ok(settings_set(registry, name, time ? printed : text));
    free(printed);
    settings_collect(registry);
}

START_TEST(whole_numbers)
{
    for (int round = 0; round < ROUNDS; round++) {
        const uint64_t bits = next_random(&seed);
        const uint64_t number = bits >> below(64);
        const int64_t negative = -(int64_t)(number / 2) - 1;
        char hex[TEXT_SIZE];
        char decimal[TEXT_SIZE];
        char kibibytes[TEXT_SIZE];
        snprintf(hex, sizeof hex, "0x%" PRIx64, number);
        snprintf(decimal, sizeof decimal, "%" PRId64, negative);
        snprintf(kibibytes, sizeof kibibytes, "%" PRIu64 "k", number / 1024);
        for (int time = 0; time < 2; time++) {
            set_or_read_back(time, "seed", hex);
            set_or_read_back(time, "offset", decimal);
            set_or_read_back(time, "cache_size", kibibytes);
            ck_assert(sample_get_seed() == number && sample_get_offset() == negative &&
                      sample_get_cache_size() == number / 1024 * 1024);
        }
    }
}
END_TEST

START_TEST(doubles_and_durations)
{
    for (int round = 0; round < ROUNDS; round++) {
        const uint64_t bits = next_random(&seed) >> (round % 8 ? 0 : 12);
        double number;
        memcpy(&number, &bits, sizeof number);
        char text[TEXT_SIZE];
        snprintf(text, sizeof text, "%+.17g", number);
        for (int time = 0; time < 2 && isfinite(number); time++) {
            set_or_read_back(time, "rate", text);
            set_or_read_back(time, "age", text + 1);
            ck_assert(sample_get_rate() == number &&
                      sample_get_age() == (number < 0 ? -number : number));
        }
    }
}
END_TEST

START_TEST(bools_and_choices)
{
    static const char *const modes[] = {"PLAIN", "quick", "Safe"};
    for (int i = 0; i < 2 * COUNT(modes); i++) {
        set_or_read_back(i % 2, "mode", modes[i / 2]);
        set_or_read_back(i % 2, "verbose", i / 2 == 1 ? "yes" : "0");
        ck_assert((int)sample_get_mode() == i / 2 && sample_get_verbose() == (i / 2 == 1));
    }
}
END_TEST

/* Makes up an awkward item, and adds it to `list` in quotes. */
static void add_item(char *item, char *list)
{
    static const char *const pieces[][2] = {
        {"a", "a"},     {"é", "é"},    {" ", " "},    {",", ","},   {";", ";"},   {":", ":"},
        {"#", "#"},     {"'", "'"},    {"\r", "\r"},  {"\v", "\v"}, {"$", "\\$"}, {"\"", "\\\""},
        {"\\", "\\\\"}, {"\n", "\\n"}, {"\t", "\\t"}, {"n", "n"},
    };
    *item = '\0';
    list = stpcpy(strchr(list, '\0'), "\"");
    for (uint64_t left = below(5); left; left--) {
        const char *const *const piece = pieces[below(COUNT(pieces))];
        item = stpcpy(item, piece[0]);
        list = stpcpy(list, piece[1]);
    }
    stpcpy(list, "\" ");
}

static void expect_items(settings_list_t list, char items[][TEXT_SIZE], size_t count)
{
    ck_assert_uint_eq(list.count, count);
    for (size_t i = 0; i < count; i++)
        ck_assert_str_eq(list.items[i], items[i]);
}

START_TEST(strings_paths_and_lists)
{
    for (int round = 0; round < ROUNDS; round++) {
        char items[4][TEXT_SIZE];
        char text[TEXT_SIZE] = "";
        const size_t count = below(COUNT(items) + 1);
        for (size_t i = 0; i < count; i++)
            add_item(items[i], text);
        for (int time = 0; time < 2; time++) {
            set_or_read_back(time, "tags", text);
            set_or_read_back(time, "search", text);
            set_or_read_back(time, round % 2 ? "title" : "folder", text);
            expect_items(sample_get_tags(), items, count);
            expect_items(sample_get_search(), items, count);
            ck_assert_str_eq(round % 2 ? sample_get_title() : sample_get_folder(), text);
        }
    }
}
END_TEST

static uint64_t members_of(settings_ranges_t ranges)
{
    uint64_t members = 0;
    for (unsigned n = 0; n < 64; n++)
        members |= (uint64_t)settings_ranges_contains(ranges, n) << n;
    return members;
}

START_TEST(ranges_are_sets)
{
    for (int round = 0; round < ROUNDS; round++) {
        char text[TEXT_SIZE];
        char *end = text;
        uint64_t members = 0;
        for (uint64_t left = 1 + below(6); left; left--) {
            const uint64_t first = below(48);
            const uint64_t last = first + below(16);
            const uint64_t step = 1 + below(3);
            end += sprintf(end, "%" PRIu64 "-%" PRIu64 ":%" PRIu64 " ", first, last, step);
            for (uint64_t n = first; n <= last; n += step)
                members |= UINT64_C(1) << n;
        }
        for (int time = 0; time < 2; time++) {
            set_or_read_back(time, "cpus", text);
            ck_assert_uint_eq(members_of(sample_get_cpus()), members);
            ck_assert_int_eq(sample_get_cpus().count,
                             __builtin_popcountll(members & ~(members << 1)));
        }
    }
}
END_TEST

void add_tests(TCase *tests)
{
    use_sample(tests);
    tcase_add_test(tests, whole_numbers);
    tcase_add_test(tests, doubles_and_durations);
    tcase_add_test(tests, bools_and_choices);
    tcase_add_test(tests, strings_paths_and_lists);
    tcase_add_test(tests, ranges_are_sets);
}
