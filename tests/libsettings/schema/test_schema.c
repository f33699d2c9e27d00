/* What a schema may say, and how each mistake is reported. */
#include "support/suite.h"

#include <libsettings/settings.h>
#include <stdlib.h>

#define HEAD "[schema]\nname = s\n"
/* Three lines each. */
#define INT(name) "[setting " name "]\ntype = int\nhelp = H.\n"
#define TYPED(name, type) "[setting " name "]\ntype = " type "\nhelp = H.\n"
#define FLAG(name) "[flag " name "]\nhelp = H.\nset = a=1\n"
/* Two lines. */
#define COMMAND(name) "[command " name "]\nhelp = H.\n"
/* The rule's keys start on line 7. */
#define RULE HEAD INT("a") "[rule r]\n"
/* The keys of the group g start on line 5. */
#define GROUP(name) "[group " name "]\nhelp = H.\n"
/* What follows the member g.m starts on line 8. */
#define MEMBER HEAD GROUP("g") INT("g.m")

static char said[8192];

static void collect(const settings_diagnostic_t *diagnostic, void *data)
{
    (void)data;
    const size_t used = strlen(said);
    snprintf(said + used, sizeof said - used, "%s: %s\n", diagnostic->place, diagnostic->text);
}

static settings_registry_t *compile(const char *text)
{
    settings_schema_t *const schema = settings_schema_new();
    settings_schema_on_diagnostic(schema, collect, NULL);
    settings_schema_read_buffer(schema, "s.ini", text, strlen(text));
    settings_registry_t *const registry = settings_new(schema);
    settings_schema_free(schema);
    return registry;
}

static const struct {
    const char *schema;
    int line;
    const char *cause;
} MISTAKES[] = {
    {"# nothing\n", 1, "needs a name"},
    {"name = s\n", 1, "before any section"},
    {"[schema]\nname = My-Tool\n", 2, "C can take"},
    {"[schema]\nname = settings\n", 2, "library's own"},
    {HEAD "[schema]\n", 3, "twice"},
    {HEAD "[settings a]\n", 3, "unknown section"},
    {HEAD "[setting]\n", 3, "unknown section"},
    {HEAD "standard_files = /etc/s.conf\n", 3, "below /etc"},
    {HEAD "standard_files = ../s.conf\n", 3, "below /etc"},
    {HEAD "standard_files = s/*.conf\n", 3, "below /etc"},
    {HEAD "standard_files = a.conf, b.conf\n", 3, "one file's path"},
    {HEAD "standard_files =\n", 3, "one file's path"},
    {HEAD "value_folders = $CREDENTIALS_DIRECTORY\n", 3, "%env{NAME}%"},
    {HEAD "policy_files = \"\",\n", 3, "empty item"},
    {HEAD "syntax = no_variables\nsyntax = spaced_key\n", 4, "did you mean \"spaced_keys\""},
    {HEAD "include_keys = \"#include\"\n", 3, "can't be the key"},
    {HEAD "include_keys = $include\n", 3, "can't be the key"},
    {HEAD "include_keys = a?b\n", 3, "can't be the key"},
    {HEAD "include_keys = A?\n" INT("a"), 3, "has a key of that name"},
    {HEAD "include_keys = m\n" GROUP("g") INT("g.m"), 3, "has a key of that name"},
    {HEAD "main_sections = [global]\n", 3, "without its brackets"},
    {HEAD "main_sections = m\n" TYPED("m", "map"), 3, "section of a map"},
    {HEAD "syntax = joined_words\n" INT("a_b") INT("ab"), 7, "already the name of the setting a_b"},
    {HEAD INT("a") "relative = file\n", 6, "relative is for a path"},
    {HEAD TYPED("a", "list") "relative = file\n", 6, "relative is for a path"},
    {HEAD TYPED("a", "path") "relative = yes\n", 6, "must be none or file"},
    {HEAD "format = 2\n", 3, "format 1 only"},
    {HEAD "env_prefx = X\n", 3, "did you mean \"env_prefix\""},
    {HEAD "env_prefix = A-\n", 3, "letters, digits and _"},
    {HEAD "unknown_options = drop\n", 3, "error or keep"},
    {HEAD "options_first = maybe\n", 3, "true or false"},
    {HEAD "program = a;b\n", 3, "program takes only"},
    {HEAD "$X = 1\n", 3, "no $variables"},
    {HEAD INT("a") "  and more help\n", 6, "repeat the key"},
    {HEAD "[setting a]\nhelp = H.\n", 3, "needs a type"},
    {HEAD "[setting a]\ntype = int\n", 3, "needs help"},
    {HEAD TYPED("a", "strng"), 4, "did you mean \"string\""},
    {HEAD INT("9a"), 3, "C can take"},
    {HEAD INT("my-name"), 3, "C can take"},
    {HEAD INT("help"), 3, "reserved"},
    {HEAD INT("config"), 3, "reserved"},
    {HEAD "version = 1\n" INT("version"), 4, "reserved"},
    {HEAD TYPED("x", "bool") INT("no_x"), 6, "turns x off"},
    {HEAD INT("a") "aliases = help\n", 6, "reserved"},
    {HEAD INT("a") "aliases = b:ms\n", 6, "only for a size or a duration"},
    {HEAD "[setting a]\ntype = size\nhelp = H.\naliases = b:ms\n", 6, "unit"},
    {HEAD "[setting a]\ntype = duration\nhelp = H.\naliases = b:\n", 6, "unit"},
    {HEAD "[setting a]\ntype = duration\nhelp = H.\nsynonyms = b:ms\n", 6, "a name"},
    {HEAD INT("a") INT("a"), 6, "already the name of the setting a"},
    {HEAD INT("a") INT("b") "aliases = A\n", 9, "already the name of"},
    {HEAD INT("a") "aliases = x\n" INT("b") "aliases = x\n", 10, "already an alias of"},
    {HEAD INT("a") "env = X\n" INT("b") "env = X\n", 10, "already the variable of"},
    {HEAD INT("a") INT("b") "env = S_A\n", 9, "without its prefix"},
    {HEAD INT("a") INT("s_a"), 6, "without its prefix"},
    {HEAD INT("a") "[retired]\na = gone\n", 7, "already the name of"},
    {HEAD "[retired]\na =\n", 4, "say why"},
    {HEAD INT("a") "short = t\n" INT("b") "short = t\n", 10, "-t is the option of a"},
    {HEAD INT("a") "short = +\n", 6, "one letter or digit"},
    {HEAD "option_prefix = p-\n" INT("a") "short = a\n", 7, "no short options"},
    {HEAD INT("a") "unit = ms\n", 6, "takes no unit"},
    {HEAD TYPED("a", "size") "unit = ms\n", 6, "is no unit of a size"},
    {HEAD TYPED("a", "duration") "unit = e3\n", 6, "is no unit of a duration"},
    {HEAD INT("a") "append = true\n", 6, "takes no append"},
    {RULE "when = a < nothing\nerror = E\n", 7, "no setting is named"},
    {RULE "when = a < a + 1\nerror = E\n", 7, "one setting of its type"},
    {RULE "when = a < b\nerror = E\n" TYPED("b", "uint"), 7, "one setting of its type"},
    {HEAD INT("a") "env = A B\n", 6, "env takes"},
    {HEAD INT("a") "default = 1\ndefault = 2\n", 7, "twice"},
    {HEAD INT("a") "default = x\n", 6, "not an integer"},
    {HEAD INT("a") "min = 1\n", 3, "needs a default"},
    {HEAD INT("a") "min = -1\nmax = -2\ndefault = -1\n", 7, "at least -1"},
    {HEAD TYPED("a", "string") "min = 1\n", 6, "takes no min"},
    {HEAD TYPED("a", "string") "default = #fff\n", 6, "starts a comment"},
    {HEAD TYPED("a", "string") "default = \"x\n", 6, "no closing quote"},
    {HEAD TYPED("a", "string") "default = caf\xe9\n", 6, "UTF-8"},
    {HEAD INT("a") "choices = 1, 2\n", 6, "takes no choices"},
    {HEAD TYPED("a", "choice"), 3, "needs choices"},
    {HEAD TYPED("a", "choice") "choices = x, y|X\n", 6, "twice"},
    {HEAD TYPED("a", "choice") "choices = x | y\n", 6, "a|b"},
    {HEAD TYPED("a", "choice") "choices = x-y, x_y\n", 6, "S_A_X_Y in C"},
    {HEAD TYPED("a", "choice") "choices = x, y\ndefault = z\n", 7, "not one of x, y"},
    {HEAD TYPED("values", "choice") "choices = x\n", 3, "struct"},
    {HEAD TYPED("a", "list") "separators = '\n", 6, "quote"},
    {HEAD INT("config_file"), 4, "must be a list"},
    {HEAD INT("strict_config"), 4, "must be a bool"},
    {HEAD INT("a") "check = f()\n", 6, "C function"},
    {HEAD INT("a") "check = f\n" INT("b") "computed = f\n", 10, "both"},
    {HEAD INT("a") "fallback = b if < 0\n", 6, "no setting is named \"b\""},
    {HEAD INT("a") "fallback = a if < 0\n", 6, "cycle"},
    {HEAD INT("a") "fallback = b if < 0\n" INT("b") "fallback = a if < 0\n", 6, "cycle"},
    {HEAD INT("a") INT("b") "fallback = a\n", 9, "OTHER if TEST"},
    {HEAD INT("a") INT("b") "fallback = a if empty\n", 9, "can't be empty"},
    {HEAD TYPED("a", "double") INT("b") "fallback = a if < 0\n", 9, "another type"},
    {HEAD INT("a") "secret = 1\n" INT("b") "fallback = a if < 0\n", 10, "secret"},
    {HEAD INT("a") "fallback_max = 1\n", 6, "needs a fallback"},
    {RULE "force = a=1\n", 6, "needs a condition"},
    {RULE "when = a\n", 6, "does nothing"},
    {RULE "when = b\nerror = E\n", 7, "no setting is named \"b\""},
    {RULE "when = a &&\nerror = E\n", 7, "name is missing"},
    {RULE "when = a || !a\nerror = E\n", 7, "no ||"},
    {RULE "when = a = 1\nerror = E\n", 7, "is no test"},
    {RULE "when = a ==\nerror = E\n", 7, "value is missing"},
    {RULE "when = !a == 1\nerror = E\n", 7, "name alone"},
    {RULE "when = a > 1x\nerror = E\n", 7, "not an integer"},
    {RULE "when = a > x\nerror = E\n", 7, "no setting is named \"x\""},
    {HEAD "validate = a b\n", 3, "validate must be the name of a C function"},
    {HEAD "validate = f\n" INT("a") "check = f\n", 7, "can't serve both check and validate"},
    {HEAD INT("a") "short = ab\n", 6, "one letter or digit"},
    {HEAD INT("a") "short = 4\n" FLAG("f") "short = 4\n", 10, "-4 is the option of a already"},
    {HEAD TYPED("a", "string") "count = true\n", 6, "count is for an int or a uint"},
    {HEAD INT("a") "implicit = x\n", 6, "\"x\" is not an integer"},
    {HEAD INT("a") "count = true\nimplicit = 1\n", 7, "has its meaning"},
    {HEAD INT("a") "count = true\n" INT("no_a"), 7, "the option that turns a off"},
    {HEAD INT("a") "value_name = A B\n", 6, "one word"},
    {HEAD INT("a") "whole_items = true\n", 6, "for a list or a map"},
    {HEAD INT("a") "synonyms = b\n" INT("b"), 6, "\"b\""},
    {HEAD INT("a") "sources = api\n", 6, "some of file, env and argv"},
    {HEAD INT("a") "sources = file\nshort = a\n", 7, "which sources leaves out"},
    {HEAD "sources = argv\n" INT("a") "sources = env\n", 7, "those of [schema] leave out"},
    {HEAD "sources = file\n", 3, "must have argv"},
    {HEAD "sources = argv\nconfig_files = a.ini\n", 4, "which sources leaves out"},
    {HEAD "sources = argv\n" TYPED("config_file", "list"), 4, "must have file and argv"},
    {HEAD "like_getopt = true\nunknown_options = keep\n", 3, "all options to be the schema's"},
    {HEAD "option_prefix = s-\n" INT("a") "positional = true\n", 7, "can't read operands"},
    {HEAD TYPED("a", "list") "positional = true\n" TYPED("b", "list") "positional = true\n", 10,
     "a takes all the operands that are left"},
    {HEAD COMMAND("run") INT("a") "commands = rnu\n", 8, "did you mean \"run\""},
    {HEAD COMMAND("run") COMMAND("run"), 5, "run"},
    {HEAD COMMAND("2x"), 3, "starts with a letter"},
    {HEAD "[command run]\n", 3, "needs help"},
    {HEAD COMMAND("run") INT("a") "short = a\n" INT("b") "short = a\ncommands = run\n", 12,
     "-a is the option of a already"},
    {HEAD INT("a") FLAG("a"), 6, "a setting has this name"},
    {HEAD INT("a") FLAG("f") FLAG("f"), 9, "another flag"},
    {HEAD INT("a") FLAG("-ab"), 6, "one letter or digit"},
    {HEAD INT("a") FLAG("-a") "short = b\n", 9, "its letter already"},
    {HEAD INT("a") "sources = env\n" FLAG("f"), 9, "which has no option"},
    {HEAD "[flag f]\nhelp = H.\n", 3, "it does nothing"},
    {HEAD INT("a") "max = 0\n" FLAG("f"), 9, "out of range"},
    {HEAD "[flag help]\nshort = x\nhelp = H.\n", 3, "short and no other key"},
    {RULE "when = a\nforce = a\n", 8, "NAME=VALUE"},
    {RULE "when = a\nprefer = a=1, b=2\n", 8, "no setting is named \"b\""},
    {RULE "when = a\nforce = config_file=x\n", 8, "a rule can't name config files"},
    {RULE "when = a\ninactive = confg\n", 8, "did you mean \"config\""},
    {RULE "when = a\nerror = E\n[rule r]\nwhen = a\nerror = E\n", 9, "another rule"},
    {HEAD TYPED("a", "string") "[rule r]\nwhen = a < x\nerror = E\n", 7, "only == and !="},
    {HEAD "[group g]\n" INT("g.m"), 3, "needs help"},
    {HEAD "[group]\n", 3, "unknown section"},
    {HEAD GROUP("g"), 3, "needs a member"},
    {HEAD GROUP("G") INT("G.m"), 3, "C can take"},
    {HEAD GROUP("a__b") INT("a__b.m"), 3, "no __"},
    {HEAD GROUP("g") "mxa = 1\n" INT("g.m"), 5, "did you mean \"max\""},
    {HEAD GROUP("g") "min = -1\n" INT("g.m"), 5, "from 0 to 250,000"},
    {HEAD GROUP("g") "max = 0\n" INT("g.m"), 5, "from 1 to 250,000"},
    {HEAD GROUP("g") "max = 250001\n" INT("g.m"), 5, "to 250,000"},
    {HEAD GROUP("g") "min = 3\nmax = 2\n" INT("g.m"), 6, "from 3 to"},
    {HEAD GROUP("g") "opened_by = a b\n" INT("g.m"), 5, "opened_by"},
    {HEAD GROUP("g") "opened_by = a\n" INT("g.m") INT("a"), 5, "already the name of"},
    {HEAD GROUP("g") "opened_by = m\n" INT("g.m"), 6, "the key that opens a g"},
    {HEAD GROUP("g") "opened_by = config_file\n" INT("g.m"), 5, "config_file"},
    {HEAD GROUP("g") "opened_by = k\n" INT("g.m") GROUP("h") "opened_by = k\n" INT("h.m"), 11,
     "already"},
    {HEAD GROUP("g") "bare_sections = 1\n" INT("g.m") GROUP("h") "bare_sections = 1\n" INT("h.m"),
     11, "another group"},
    {MEMBER GROUP("g"), 8, "already"},
    {MEMBER INT("g"), 3, "already the name of"},
    {MEMBER INT("g.m"), 8, "already"},
    {MEMBER INT("g.n") "aliases = m\n", 11, "already"},
    {MEMBER INT("g.m.n"), 8, "don't nest"},
    {MEMBER INT("g."), 8, "C can take"},
    {MEMBER INT(".m"), 8, "no group is named"},
    {MEMBER INT("g.a__b"), 8, "no __"},
    {MEMBER INT("g.config_file"), 8, "reserved"},
    {HEAD GROUP("pool") INT("pool.m") INT("pol.n"), 8, "did you mean \"pool\""},
    {MEMBER "env = M\n", 8, "takes no env"},
    {MEMBER "short = m\n", 8, "takes no short"},
    {MEMBER "inherits = a\n", 8, "no setting is named \"a\""},
    {MEMBER TYPED("g.s", "size") "inherits = a\nmax = 1\n" TYPED("a", "size") "unit = KiB\n", 11,
     "needs one too"},
    {MEMBER "inherits = g\n", 8, "inherits"},
    {MEMBER "inherits = g.n\n" INT("g.n"), 8, "one plain setting"},
    {MEMBER "inherits = a, b\n" INT("a") INT("b"), 8, "one plain setting"},
    {MEMBER "inherits = a\n" TYPED("a", "uint"), 8, "another type"},
    {MEMBER "inherits = a\n" INT("a") "secret = true\n", 8, "is a secret"},
    {MEMBER "inherits = a\ndefault = 1\n" INT("a"), 9, "takes no default"},
    {MEMBER TYPED("g.l", "map") "inherits = a\n" TYPED("a", "map") "items = int\n", 11,
     "another type"},
    {MEMBER TYPED("g.l", "list") "inherits = a\n" TYPED("a", "list") "items = path\n", 11,
     "another type"},
    {HEAD INT("a") INT("b") "inherits = a\n", 9, "for a member"},
    {MEMBER INT("a") "fallback = g.m if < 0\n", 11, "a group that this is not in"},
    {MEMBER "fallback = g.m if < 0\n", 8, "cycle"},
    {MEMBER GROUP("h") INT("h.m") "[rule r]\nwhen = g.m > h.m\nerror = E\n", 14, "only one group"},
    {MEMBER GROUP("h") INT("h.m") "[rule r]\nwhen = g.m\nforce = h.m=1\n", 15, "only one group"},
    {MEMBER "[rule r]\nwhen = g.www.m\nerror = E\n", 9, "no setting is named"},
    {MEMBER "[rule r]\nwhen = g\nerror = E\n", 9, "no setting is named"},
    {MEMBER TYPED("g.c", "choice") "choices = x\n" TYPED("g_c", "choice") "choices = y\n", 8,
     "s_g_c_t in C is taken"},
    {HEAD GROUP("get") INT("get.m") INT("count"), 3, "s_get_count in C is taken"},
    {HEAD GROUP("values") INT("values.m"), 3, "s_values_t in C is taken"},
    {HEAD TYPED("a", "map") TYPED("a_entry", "map"), 6, "s_a_entry_t in C is taken"},
    {HEAD TYPED("a", "group"), 4, "is not one of"},
    {HEAD INT("a") "items = int\n", 6, "takes no items"},
    {HEAD TYPED("a", "list") "items = list\n", 6, "is not one of"},
    {HEAD TYPED("a", "map") "items = map\n", 6, "is not one of"},
    {HEAD TYPED("a", "map") "items = ranges\n", 6, "is not one of"},
    {HEAD TYPED("a", "list") "items = unit\n", 6, "did you mean"},
    {HEAD TYPED("a", "list") "items = choice\n", 3, "needs choices"},
    {HEAD TYPED("a", "list") "items = bool\nmax = 1\n", 7, "takes no max"},
    {HEAD TYPED("a", "list") "items = int\nunit = ms\n", 7, "takes no unit"},
    {HEAD TYPED("a", "list") "items = int\nmax = 1\ndefault = 1, 2\n", 8, "at most 1"},
    {HEAD TYPED("a", "list") "items = int\nunknown_items = warn\n", 7, "unknown_items"},
    {HEAD TYPED("a", "list") "items = choice\nchoices = x\nunknown_items = warn\n", 8,
     "unknown_items"},
    {HEAD TYPED("config_file", "list") "items = path\n", 6, "takes no items"},
    {HEAD TYPED("a", "map") "default = x\n", 6, "is no entry"},
    {HEAD TYPED("a", "map") "items = int\ndefault = x=y\n", 7, "not an integer"},
    {HEAD TYPED("a", "map") "min = 1\n", 6, "takes no min"},
    {HEAD TYPED("a", "map") "append = true\n", 6, "takes no append"},
    {HEAD TYPED("a", "map") "separators = =\n", 6, "can't separate"},
    {HEAD TYPED("a", "map") "fallback = b if empty\n" TYPED("b", "map"), 6, "takes no fallback"},
    {RULE "when = a\nforce = m=x=1\n" TYPED("m", "map"), 8, "can't set a map"},
    {HEAD INT("a") "required = true\ndefault = 1\n", 7, "takes no default"},
    {HEAD INT("a") "required = true\ncomputed = f\n", 7, "takes no computed"},
    {HEAD INT("a") "required = true\nreadonly = true\n", 6, "no user could set it"},
};

START_TEST(a_mistake_names_its_line_and_cause)
{
    ck_assert_ptr_null(compile(MISTAKES[_i].schema));
    char place[32];
    snprintf(place, sizeof place, "s.ini:%d: ", MISTAKES[_i].line);
    const char *const message = strstr(said, place);
    ck_assert_msg(message != NULL, "no %s in: %s", place, said);
    *strchr(strstr(said, place), '\n') = '\0';
    assert_contains(message, MISTAKES[_i].cause);
}
END_TEST

START_TEST(all_mistakes_come_in_the_order_of_the_file)
{
    ck_assert_ptr_null(compile(HEAD "[rule r]\nwhen = x\nerror = E\n" INT("a") "default = y\n"));
    ck_assert_str_eq(said, "s.ini:4: rule r: when: no setting is named \"x\"\n"
                           "s.ini:9: a: default: \"y\" is not an integer\n");
}
END_TEST

static const struct {
    const char *schema;
    const char *value_of_a;
} MEANINGS[] = {
    {HEAD TYPED("a", "choice") "choices = x, y\n", "x"},
    {HEAD TYPED("a", "choice") "choices = x\nchoices = y|z\ndefault = Z # why\n", "y"},
    {HEAD TYPED("a", "ranges"), "all"},
    {HEAD TYPED("a", "string") "default = \" # $x\\t\"\n", " # $x\t"},
    {HEAD TYPED("a", "list") "default = x \"y z\"\n", "x,\"y z\""},
    {HEAD TYPED("a", "list") "separators = ;\\t\ndefault = x y\tz\n", "x y;z"},
    {HEAD TYPED("a", "duration") "default = -1\n", "-1"},
    {HEAD TYPED("a", "list") INT("b") "[rule r]\nwhen = !b\nforce = a=x,y, b = 1\n", "x,y"},
    {HEAD TYPED("a", "string") "[rule r]\nwhen = a != \"&&\"\nforce = a=\"p, a=#\"\n", "p, a=#"},
    {HEAD INT("a") "fallback = b if <= 0\nfallback_max = 5\n" INT("b") "default = 9\n", "5"},
    {"\xef\xbb\xbf[Schema]\r\n Name = s\r\n[SETTING a]\r\n\tType: INT\r\nHelp=H\r\ndefault=3", "3"},
};

START_TEST(a_schema_means_what_it_says)
{
    settings_registry_t *const registry = compile(MEANINGS[_i].schema);
    ck_assert_str_eq(said, "");
    ck_assert_int_eq(settings_load(registry, NULL, NULL), SETTINGS_OK);
    char *const text =
        settings_value_text(settings_current(registry), settings_find(registry, "a"));
    ck_assert_str_eq(text, MEANINGS[_i].value_of_a);
    free(text);
    settings_free(registry);
}
END_TEST

START_TEST(help_keeps_its_signs_and_joins_its_lines)
{
    settings_registry_t *const registry =
        compile(HEAD "[setting a]\ntype = int\nhelp = \"Use\" C# ; or # not,\nhelp = it's $X.\n");
    ck_assert_str_eq(settings_help(registry, 0), "\"Use\" C# ; or # not, it's $X.");
    ck_assert_str_eq(settings_variable(registry, 0), "S_A");
    ck_assert_str_eq(settings_name(registry, 1), "config_file");
    settings_free(registry);
}
END_TEST

START_TEST(a_missing_file_fails_the_registry_too)
{
    settings_schema_t *const schema = settings_schema_new();
    settings_schema_on_diagnostic(schema, collect, NULL);
    ck_assert_int_eq(settings_schema_read_file(schema, "gone.ini"), SETTINGS_ERROR_INVALID);
    ck_assert_ptr_null(settings_new(schema));
    ck_assert_str_eq(said, "gone.ini: can't read the schema: No such file or directory\n");
    settings_schema_free(schema);
}
END_TEST

static void refuse_all(settings_call_t *call, const settings_value_t *value)
{
    (void)value;
    settings_refuse(call, "is refused");
}

START_TEST(a_function_bound_in_vain_is_warned_of)
{
    static const char text[] = HEAD INT("a") "check = check_a\n";
    settings_schema_t *const schema = settings_schema_new();
    settings_schema_on_diagnostic(schema, collect, NULL);
    settings_schema_read_buffer(schema, "s.ini", text, strlen(text));
    settings_schema_bind_check(schema, "a", refuse_all, NULL);
    settings_schema_bind_check(schema, "check_a", refuse_all, NULL);
    settings_free(settings_new(schema));
    settings_schema_free(schema);
    ck_assert_str_eq(said, "API: the function \"a\" is bound, but no check or computed names it\n");
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, a_function_bound_in_vain_is_warned_of);
    tcase_add_loop_test(tests, a_mistake_names_its_line_and_cause, 0, COUNT(MISTAKES));
    tcase_add_test(tests, all_mistakes_come_in_the_order_of_the_file);
    tcase_add_loop_test(tests, a_schema_means_what_it_says, 0, COUNT(MEANINGS));
    tcase_add_test(tests, help_keeps_its_signs_and_joins_its_lines);
    tcase_add_test(tests, a_missing_file_fails_the_registry_too);
}
