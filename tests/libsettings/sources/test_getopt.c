/* Random command lines mean to a schema what they mean to the C library's getopt_long. */
#include "harness.h"

#include <getopt.h>

enum { MOST_WORDS = 7, ROUNDS = 20000, WORD_SIZE = 32, TEXT_SIZE = 512 };

#define SETTINGS                                                                                   \
    "sources = argv\n"                                                                             \
    "[setting all]\ntype = bool\nshort = a\n"                                                      \
    "[setting ipv4]\ntype = bool\nshort = 4\n"                                                     \
    "[setting verbose]\ntype = uint\nshort = v\ncount = true\n"                                    \
    "[setting output]\ntype = string\nshort = o\n"                                                 \
    "[setting outline]\ntype = string\nshort = l\nimplicit = bare\n"                               \
    "[setting define]\ntype = list\nshort = D\nappend = true\nwhole_items = true\n"                \
    "[setting files]\ntype = list\npositional = true\n"

static const struct option OPTIONS[] = {
    {"all", no_argument, NULL, 'a'},
    {"ipv4", no_argument, NULL, '4'},
    {"verbose", no_argument, NULL, 'v'},
    {"output", required_argument, NULL, 'o'},
    {"outline", optional_argument, NULL, 'l'},
    {"define", required_argument, NULL, 'D'},
    {0},
};

/* What a command line comes to. Each item of a list ends with a |. */
typedef struct result {
    bool all, ipv4;
    uint64_t verbose;
    char output[WORD_SIZE], outline[WORD_SIZE], defines[TEXT_SIZE], files[TEXT_SIZE];
} result_t;

typedef struct line {
    char texts[MOST_WORDS + 1][WORD_SIZE];
    int count;
    char shown[TEXT_SIZE];
    bool has_letter_and_equals;
} line_t;

static void append(char *text, size_t size, const char *more, const char *end)
{
    const size_t length = strlen(text);
    snprintf(text + length, size - length, "%s%s", more, end);
}

#define PICK(seed, array) (array)[next_random(seed) % (uint64_t)COUNT(array)]

static void make_word(uint64_t *seed, char word[WORD_SIZE])
{
    static const char *const values[] = {"x",  "a b", "k=v",   "1,2", "-",
                                         "-7", "",    "\"q\"", "=",   "é"};
    static const char *const letters[] = {"a", "4", "v", "v", "o", "l", "D", "z"};
    static const char *const names[] = {"--all",     "--ipv4",   "--verbose", "--output",
                                        "--outline", "--define", "--al",      "--out",
                                        "--outp",    "--d",      "--nothing", "--"};
    const uint64_t kind = next_random(seed) % 3;
    const bool has_value = kind == 0 || next_random(seed) % 3 == 0;
    if (kind == 1)
        append(word, WORD_SIZE, PICK(seed, names), has_value ? "=" : "");
    for (uint64_t left = kind == 2 ? 1 + next_random(seed) % 3 : 0; left > 0; left--)
        append(word, WORD_SIZE, *word ? "" : "-", PICK(seed, letters));
    if (has_value)
        append(word, WORD_SIZE, PICK(seed, values), "");
}

static line_t make_line(uint64_t *seed)
{
    line_t line = {.texts = {"program"}, .count = 1 + (int)(next_random(seed) % MOST_WORDS)};
    for (int i = 1; i < line.count; i++) {
        char *const word = line.texts[i];
        make_word(seed, word);
        append(line.shown, TEXT_SIZE, word, "|");
        line.has_letter_and_equals |= word[0] == '-' && word[1] && word[1] != '-' && word[2] == '=';
    }
    return line;
}

static void point_at(line_t *line, char **argv)
{
    for (int i = 0; i < line->count; i++)
        argv[i] = line->texts[i];
}

static bool read_with_getopt(line_t *line, bool options_first, result_t *result)
{
    char *argv[MOST_WORDS + 2] = {0};
    point_at(line, argv);
    optind = opterr = 0;
    const char *const letters = options_first ? "+a4vo:l::D:" : "a4vo:l::D:";
    for (int option; (option = getopt_long(line->count, argv, letters, OPTIONS, NULL)) != -1;) {
        result->all |= option == 'a';
        result->ipv4 |= option == '4';
        result->verbose += option == 'v';
        if (option == 'o' || option == 'l')
            snprintf(option == 'o' ? result->output : result->outline, WORD_SIZE, "%s",
                     optarg ? optarg : "bare");
        if (option == 'D')
            append(result->defines, TEXT_SIZE, optarg, "|");
        if (option == '?')
            return false;
    }
    for (int i = optind; i < line->count; i++)
        append(result->files, TEXT_SIZE, argv[i], "|");
    return true;
}

static void copy_text(const char *name, char text[WORD_SIZE])
{
    const char *value = "";
    settings_get_string(registry, name, &value);
    snprintf(text, WORD_SIZE, "%s", value);
}

static void copy_list(const char *name, char text[TEXT_SIZE])
{
    settings_list_t list = {0};
    settings_get_list(registry, name, &list);
    for (size_t i = 0; i < list.count; i++)
        append(text, TEXT_SIZE, list.items[i], "|");
}

static bool read_with_schema(line_t *line, result_t *result)
{
    char *argv[MOST_WORDS + 2] = {0};
    point_at(line, argv);
    *said = '\0';
    settings_collect(registry);
    if (settings_load(registry, &(int){line->count}, argv) != SETTINGS_OK)
        return false;
    settings_get_bool(registry, "all", &result->all);
    settings_get_bool(registry, "ipv4", &result->ipv4);
    settings_get_uint(registry, "verbose", &result->verbose);
    copy_text("output", result->output);
    copy_text("outline", result->outline);
    copy_list("define", result->defines);
    copy_list("files", result->files);
    return true;
}

static bool are_equal(const result_t *a, const result_t *b)
{
    return a->all == b->all && a->ipv4 == b->ipv4 && a->verbose == b->verbose &&
           strcmp(a->output, b->output) == 0 && strcmp(a->outline, b->outline) == 0 &&
           strcmp(a->defines, b->defines) == 0 && strcmp(a->files, b->files) == 0;
}

static const struct {
    const char *schema;
    bool is_like_getopt, options_first;
} MODES[] = {
    {.schema = SETTINGS},
    {.schema = "options_first = true\n" SETTINGS, .options_first = true},
    {.schema = "like_getopt = true\n" SETTINGS, .is_like_getopt = true},
    {.schema = "like_getopt = true\noptions_first = true\n" SETTINGS,
     .is_like_getopt = true,
     .options_first = true},
};

/* Without like_getopt, the = in -o=x is no part of the value, as in release 1.0. That is the one
 * line that both accept and read differently. With the key, no line of getopt's is refused. */
START_TEST(a_line_that_both_accept_means_the_same)
{
    use_schema(MODES[_i].schema);
    uint64_t seed = 2027 + (uint64_t)_i;
    int compared = 0;
    for (int round = 0; round < ROUNDS; round++) {
        line_t line = make_line(&seed);
        result_t theirs = {0};
        result_t ours = {0};
        if (!read_with_getopt(&line, MODES[_i].options_first, &theirs) ||
            (line.has_letter_and_equals && !MODES[_i].is_like_getopt))
            continue;
        const bool is_accepted = read_with_schema(&line, &ours);
        if (is_accepted ? !are_equal(&ours, &theirs) : MODES[_i].is_like_getopt)
            ck_abort_msg("%s gives %s|%s|%s|%s, and not %s|%s|%s|%s: %s", line.shown, ours.output,
                         ours.outline, ours.defines, ours.files, theirs.output, theirs.outline,
                         theirs.defines, theirs.files, said);
        compared += is_accepted;
    }
    ck_assert_int_gt(compared, ROUNDS / 4);
}
END_TEST

void add_tests(TCase *tests)
{
    use_sample(tests);
    tcase_add_loop_test(tests, a_line_that_both_accept_means_the_same, 0, COUNT(MODES));
}
