/* Rules and fallbacks. The input's lines are a rule's `when`, `prefer` and `force`, and the
 * `fallback` of n. */
#include "fuzz.h"

static const char SETTINGS[] = "[schema]\nname = f\n"
                               "[setting b]\ntype = bool\nhelp = .\n"
                               "[setting i]\ntype = int\nmax = 99\nhelp = .\n"
                               "[setting j]\ntype = int\ndefault = 3\nhelp = .\n"
                               "[setting d]\ntype = double\nhelp = .\n"
                               "[setting s]\ntype = string\nhelp = .\n"
                               "[setting c]\ntype = choice\nchoices = x, y\nhelp = .\n"
                               "[setting l]\ntype = list\nhelp = .\n"
                               "[setting r]\ntype = ranges\nhelp = .\n";

static settings_registry_t *build(char *lines, size_t *errors)
{
    static const char *const keys[] = {"when", "prefer", "force"};
    char *text;
    size_t length;
    FILE *const stream = open_memstream(&text, &length);
    fprintf(stream, "%s[rule fuzzed]\nwarning = w\n", SETTINGS);
    for (size_t i = 0; lines && i < sizeof keys / sizeof *keys; i++)
        fprintf(stream, "%s = %s\n", keys[i], strsep(&lines, "\n"));
    if (lines)
        fprintf(stream, "[setting n]\ntype = int\nhelp = .\nfallback = %s", strsep(&lines, "\n"));
    require(fclose(stream) == 0);

    settings_schema_t *const schema = settings_schema_new();
    settings_schema_on_diagnostic(schema, judge_diagnostic, errors);
    settings_schema_read_buffer(schema, "input", text, length);
    settings_registry_t *const registry = settings_new(schema);
    settings_schema_free(schema);
    free(text);
    return registry;
}

/* What a rule did depends on the present layers alone, and not on earlier snapshots. */
static void require_no_trace(settings_registry_t *registry)
{
    settings_pair_t pairs[] = {{"b", "on"}, {"i", "5"}, {"s", "x"}, {"c", "y"}, {"l", "a"}};
    const size_t count = sizeof pairs / sizeof *pairs;
    require(settings_reload(registry) == SETTINGS_OK);
    char *const before = written(registry, SETTINGS_FORMAT_RECORD);
    require(settings_set_many(registry, pairs, count) == SETTINGS_OK);
    for (size_t i = 0; i < count; i++)
        pairs[i].text = NULL;
    require(settings_set_many(registry, pairs, count) == SETTINGS_OK);
    char *const after = written(registry, SETTINGS_FORMAT_RECORD);
    require(strcmp(before, after) == 0);
    free(before);
    free(after);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    size_t errors = 0;
    char *const lines = text_of(data, size);
    settings_registry_t *const registry = build(lines, &errors);
    require(!registry == (errors > 0));
    if (registry)
        require_no_trace(registry);
    settings_free(registry);
    free(lines);
    return 0;
}
