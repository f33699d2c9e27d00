/* Command lines, one word a line, for three schemas and for a scanner. */
#include "fuzz.h"

enum { MOST_WORDS = 64 };

/* These schemas have no --config, so no input opens a file. */
#define COMMANDS                                                                                   \
    "name = t\nsources = argv\nversion = 1\n"                                                      \
    "[command a]\nhelp = .\nsynonyms = add\n[command r]\nhelp = .\n"                               \
    "[setting v]\ntype = int\nshort = v\ncount = true\nmax = 9\nhelp = .\n"                        \
    "[setting color]\ntype = choice\nchoices = x, y\nshort = c\nimplicit = y\nhelp = .\n"          \
    "synonyms = colour\n"                                                                          \
    "[setting pass]\ntype = string\nshort = p\nsecret = true\nhelp = .\n"                          \
    "[setting file]\ntype = path\nshort = f\ncommands = a\nhelp = .\n"                             \
    "[setting force]\ntype = bool\nshort = f\ncommands = r\nhelp = .\n"                            \
    "[setting m]\ntype = map\nshort = m\nwhole_items = true\nhelp = .\n"                           \
    "[setting from]\ntype = list\npositional = true\ncommands = a\nhelp = .\n"                     \
    "[setting to]\ntype = uint\npositional = true\nshort = t\nhelp = .\n"                          \
    "[flag -4]\nset = v=4\nhelp = .\n[flag loud]\nshort = l\nset = v=1, color=x\nhelp = .\n"

static const char *const SCHEMAS[] = {"[schema]\n" COMMANDS,
                                      "[schema]\nlike_getopt = true\n" COMMANDS};

static bool is_subsequence(char *const *part, char *const *whole)
{
    for (; *part && *whole; whole++)
        part += *part == *whole;
    return !*part;
}

static void load(settings_registry_t *registry, const size_t *errors, int count, char *const *given)
{
    char *argv[MOST_WORDS + 1];
    memcpy(argv, given, sizeof argv);
    int argc = count;
    char *answer;
    size_t length;
    FILE *const answers = open_memstream(&answer, &length);
    settings_answer_on(registry, answers);
    const settings_status_t status = settings_load(registry, &argc, argv);
    require(fclose(answers) == 0 && (status == SETTINGS_ANSWERED) == (length > 0));
    require_all_or_nothing(registry, settings_defaults(registry), status, *errors);
    require(argv[0] == given[0] && !argv[argc] && is_subsequence(argv, given));
    if (status == SETTINGS_OK) {
        const settings_snapshot_t *const loaded = settings_current(registry);
        require(settings_reload(registry) == SETTINGS_OK && settings_current(registry) == loaded);
    } else {
        require(argc == count);
    }
    free(answer);
}

/* Every word belongs to one argument, or to several that are letters of it. */
static void scan(const settings_registry_t *registry, int count, char *const *given)
{
    static const settings_pair_t options[] = {
        {"-x --extra", ""}, {"-o --out A [B]", ""}, {"-oo [A...]", ""}, {"-2 --two A B", ""}};
    static const settings_command_t command = {.size = sizeof command,
                                               .options = options,
                                               .option_count = sizeof options / sizeof *options};
    settings_scanner_t *const scanner = settings_scanner_new(registry, &command, count, given);
    const settings_argument_t *argument = NULL;
    for (int end = 1; !argument || argument->kind != SETTINGS_ARGUMENT_END; end = argument->end) {
        const settings_status_t status = settings_scanner_next(scanner, &argument);
        require(status == (argument->error ? SETTINGS_ERROR_INVALID : SETTINGS_OK));
        require(argument->start == end || argument->start == end - 1);
        require(argument->end >= end && argument->end <= count);
        require(!argument->words.items[argument->words.count]);
    }
    require(argument->end == count);
    settings_scanner_free(scanner);
}

static settings_registry_t *compile(const char *text, size_t *errors)
{
    settings_schema_t *const schema = settings_schema_new();
    settings_schema_on_diagnostic(schema, judge_diagnostic, errors);
    settings_schema_read_buffer(schema, "schema", text, strlen(text));
    settings_registry_t *const registry = settings_new(schema);
    require(registry);
    settings_schema_free(schema);
    return registry;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    char *const text = text_of(data, size);
    char program[] = "program";
    char *given[MOST_WORDS + 1] = {program};
    int count = 1;
    for (char *rest = text; rest && count < MOST_WORDS;)
        given[count++] = strsep(&rest, "\n");
    for (size_t i = 0; i <= sizeof SCHEMAS / sizeof *SCHEMAS; i++) {
        size_t errors = 0;
        settings_registry_t *const registry =
            i ? compile(SCHEMAS[i - 1], &errors) : fresh_registry(&errors);
        load(registry, &errors, count, given);
        scan(registry, count, given);
        settings_free(registry);
    }
    free(text);
    return 0;
}
