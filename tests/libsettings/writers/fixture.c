#include "fixture.h"

static const char SCHEMA[] =
    "[schema]\nname = t\njson_roots = t\nold_env_prefixes = OLD_\n"
    "[setting flag]\ntype = bool\nshort = f\ncategories = one\nhelp = A bool.\n"
    "[setting whole]\ntype = int\ndefault = 7\naliases = integer\ncategories = two\nhelp = An "
    "int.\n"
    "[setting count]\ntype = uint\ncategories = one\nhelp = A uint.\n"
    "[setting real]\ntype = double\ndefault = 0.1\nhelp = A double.\n"
    "[setting other_real]\ntype = double\nfallback = real if <= 0\nhelp = Falls back.\n"
    "[setting text]\ntype = string\ndefault = abc\nhelp = A string.\n"
    "[setting place]\ntype = path\nhelp = A path.\n"
    "[setting pick]\ntype = choice\nchoices = a, b|bee, \"c #d\", $e\nhelp = A choice.\n"
    "[setting items]\ntype = list\ndefault = x\nhelp = A list.\n"
    "[setting patterns]\ntype = list\nseparators = \";\\t\"\nhelp = Keeps commas.\n"
    "[setting lines]\ntype = list\nseparators = \"\\n\"\nhelp = An item a line.\n"
    "[setting words]\ntype = list\nseparators = \" \"\nhelp = Split at spaces.\n"
    "[setting numbers]\ntype = ranges\ndefault = 1-3\nhelp = Ranges.\n"
    "[setting other_numbers]\ntype = ranges\ndefault = 9\nfallback = numbers if empty\nhelp = "
    "More.\n"
    "[setting bytes]\ntype = size\nhelp = A size.\n"
    "[setting wait]\ntype = duration\nhelp = A duration.\n"
    "[setting key]\ntype = string\nsecret = true\nhelp = A secret.\n"
    "[setting cores]\ntype = uint\ndefault = 2\nreadonly = true\nhelp = A fact.\n"
    "[rule strict]\nwhen = flag\nprefer = count=5\nforce = whole=1\ninactive = two\n"
    "[retired]\nold = it is gone\n";

settings_registry_t *new_registry(void)
{
    settings_schema_t *const schema = settings_schema_new();
    settings_schema_read_buffer(schema, "t.ini", SCHEMA, strlen(SCHEMA));
    settings_registry_t *const registry = settings_new(schema);
    settings_schema_free(schema);
    ck_assert_ptr_nonnull(registry);
    return registry;
}

char *written(const settings_snapshot_t *snapshot, settings_format_t format)
{
    FILE *const stream = fopen("written", "w");
    ck_assert_int_eq(settings_write(snapshot, format, stream), SETTINGS_OK);
    char *const text = read_file("written");
    fclose(stream);
    return text;
}
