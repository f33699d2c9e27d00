/* What an edit makes of a file's text. */
#include "harness.h"

#define SETTINGS                                                                                   \
    "[setting threads]\ntype = int\nmax = 64\naliases = nthreads\ncategories = speed\n"            \
    "[setting name]\ntype = string\n[setting verbose]\ntype = bool\n"                              \
    "[setting cache_size]\ntype = size\n[setting cache_name]\ntype = string\n"                     \
    "[setting timeout]\ntype = duration\naliases = timeout_ms:ms\n"                                \
    "[setting tags]\ntype = list\n[setting more]\ntype = list\nappend = true\n"                    \
    "[setting ports]\ntype = list\nitems = uint\n[setting labels]\ntype = map\n"                   \
    "[setting data]\ntype = path\n[setting token]\ntype = string\nsecret = true\n"                 \
    "[setting cores]\ntype = int\nreadonly = true\n[setting force]\ntype = bool\nsources = argv\n" \
    "[rule unlucky]\nwhen = threads == 13\nerror = that is unlucky\n[retired]\nold = no more\n"    \
    "[setting pool.size]\ntype = int\n[setting pool.env]\ntype = map\n[group pool]\n"

typedef struct edit {
    const char *before;
    settings_pair_t pairs[3];
    const char *after; /* NULL if the edit is refused */
    const char *says;
    const char *header, *group; /* further keys of [schema] and of [group pool] */
    const char *included;       /* the file "inc" */
} edit_t;

/* clang-format off */
static const edit_t EDITS[] = {
    /* A value that the file has. */
    {"# Mine.\r\n  THREADS\t=  2   # enough\r\nname = $env:HOME\r\n", {{"threads", "8"}},
     .after = "# Mine.\r\n  THREADS\t=  8   # enough\r\nname = $env:HOME\r\n"},
    {"\xef\xbb\xbfT_THREADS=2", {{"nthreads", "8"}}, .after = "\xef\xbb\xbfT_THREADS=8"},
    {"[cache]\nsize: 1k\n", {{"cache_size", "2MiB"}}, .after = "[cache]\nsize: 2MiB\n"},
    {"name = 'a'\ncache_name = \"a\"\n", {{"name", "b c"}, {"cache_name", "d"}},
     .after = "name = 'b c'\ncache_name = \"d\"\n"},
    {"name = a # why\n", {{"name", " b # $c\n"}}, .after = "name = \" b # \\$c\\n\" # why\n"},
    {"name = a # why\n", {{"name", ""}}, .after = "name = \"\" # why\n"},
    {"name =\n", {{"name", "a"}}, .after = "name = a\n"},
    {"T_NAME=a\n", {{"name", "b c"}}, .after = "T_NAME=\"b c\"\n"},
    {"verbose\n", {{"verbose", "on"}}, .after = "verbose\n"},
    {"verbose\n", {{"verbose", "off"}}, .after = "verbose = off\n"},
    {"threads = 1\nthreads = 2\n", {{"threads", "3"}}, .after = "threads = 1\nthreads = 3\n"},
    {"threads = 2\nthreads = 2\n", {{"threads", "3"}}, .after = "threads = 3\nthreads = 3\n"},
    {"threads = 1\nnthreads = 2\n", {{"threads", "3"}}, .after = "threads = 3\nnthreads = 2\n"},
    {"timeout_ms = 500\n", {{"timeout", "2"}}, .after = "timeout_ms = 2s\n"},
    {"timeout = 1\n", {{"timeout_ms", "250"}}, .after = "timeout = 250ms\n"},
    {"tags = a\ntags += b\n", {{"tags", "c, d"}}, .after = "tags = c, d\n"},
    {"more = a\nname = x\nmore = b\n", {{"more", "c"}}, .after = "name = x\nmore = c\n"},
    {"threads = bad\n", {{"threads", "1"}}, .after = "threads = 1\n"},

    /* A new key. */
    {"", {{"threads", "8"}, {"name", "a"}}, .after = "threads = 8\nname = a\n"},
    {"name = a", {{"threads", "8"}}, .after = "name = a\nthreads = 8\n"},
    {"  T_NAME=a\r\n", {{"cache_size", "8"}}, .after = "  T_NAME=a\r\n  T_CACHE_SIZE=8\r\n"},
    {"# threads = 4\n\n# name = x\n", {{"threads", "8"}}, .after = "# threads = 4\nthreads = 8\n\n# name = x\n"},
    {"[cache]\nname = a\n\n[speed]\n", {{"cache_size", "1k"}, {"threads", "2"}},
     .after = "[cache]\nname = a\nsize = 1k\n\n[speed]\nthreads = 2\n"},
    {"# Head.\n\n# The cache.\n[cache]\nsize = 1\n", {{"name", "a"}},
     .after = "# Head.\n\nname = a\n\n# The cache.\n[cache]\nsize = 1\n"},
    {"threads = 1\nconfig_file = inc\n", {{"threads", "3"}},
     .after = "threads = 3\nconfig_file = inc\nthreads = 3\n", .included = "threads = 2\n"},
    {"config_file = inc\n", {{"more", "b"}}, .after = "config_file = inc\nmore =\nmore = b\n",
     .included = "more = a\n"},

    /* Removals. */
    {"threads = 1\n# Kept.\nname = a\nnthreads = 2 # too\n", {{"threads", NULL}}, .after = "# Kept.\nname = a\n"},
    {"name = a\n", {{"threads", NULL}}, .after = "name = a\n"},
    {"old = 1\nname = a\n", {{"old", NULL}}, .after = "name = a\n"},
    {"config_file = inc\nthreads = 1\n", {{"threads", NULL}}, .after = "config_file = inc\n",
     .says = "a: warning: threads is still set by inc:1", .included = "threads = 2\n"},
    {"threads = 1\n", {{"threads", NULL}, {"threads", "2"}}, .after = "threads = 2\n"},
    {"[pool a]\nsize = 1\n", {{"pool[a]", NULL}, {"pool.a.size", "2"}}, .after = "[pool a]\nsize = 2\n"},
    {"labels[a] = 1\n", {{"labels", NULL}, {"labels[b]", "2"}}, .after = "labels[b] = 2\n"},
    {"treads = 1\nname = a\n", {{"treads", NULL}}, .after = "name = a\n"},
    {"threads = 1\n", {{"treads", NULL}}, .says = "a: error: *did you mean*threads*"},
    {"threads = x\nverbose = y?\n", {{"threads", "1"}, {"verbose", NULL}}, .after = "threads = 1\n"},

    /* Members and entries. */
    {"[pool a]\nsize = 1\n[pool b]\nsize = 1\n", {{"pool.a.size", "2"}},
     .after = "[pool a]\nsize = 2\n[pool b]\nsize = 1\n"},
    {"[pool a]\nsize = 1\n", {{"pool.b.size", "2"}, {"pool.a.env[K]", "v"}},
     .after = "[pool a]\nsize = 1\nenv[K] = v\n\n[pool b]\nsize = 2\n"},
    {"[pool a]\nsize = 1\n", {{"threads", "2"}}, .after = "threads = 2\n\n[pool a]\nsize = 1\n"},
    {"[pool a]\n# Why.\nsize = 1\n[pool b]\n", {{"pool[a]", NULL}}, .after = "# Why.\n[pool b]\n"},
    {"[a]\nsize = 1\n", {{"pool.b.size", "2"}}, .after = "[a]\nsize = 1\n\n[b]\nsize = 2\n",
     .group = "bare_sections = true"},
    {"Host a\n  size 1\n", {{"pool.b.size", "2"}}, .after = "Host a\n  size 1\n\nHost b\n  size 2\n",
     .group = "opened_by = Host"},
    {"labels = a=1, b=2, c=3\n", {{"labels[b]", "x"}, {"labels[a]", NULL}}, .after = "labels = b=x, c=3\n"},
    {"[labels]\na = 1 # one\nb = 2\n", {{"labels", "a=1,c=3"}}, .after = "[labels]\na = 1 # one\nc = 3\n"},

    /* Other syntaxes. */
    {"[global]\n   cache size = 1k\n", {{"cache_name", "a # b"}},
     .after = "[global]\n   cache size = 1k\n   cache name = a # b\n",
     .header = "syntax = spaced_keys, no_inline_comments\nmain_sections = global"},
    {"CacheSize 1k\n#Threads 4\n", {{"threads", "8"}, {"cache_name", "a"}},
     .after = "CacheSize 1k\n#Threads 4\nThreads 8\nCacheName a\n", .header = "syntax = joined_words"},
    {"tags = a, \\\n  b\nname = x\n", {{"tags", "c"}}, .after = "tags = c\nname = x\n",
     .header = "syntax = backslash_lines"},
    {"tags =\n  a\n  b\nname = x\n", {{"tags", NULL}}, .after = "name = x\n", .header = "syntax = indented_lines"},
    {"name = a\n", {{"name", "$b"}}, .after = "name = $b\n", .header = "syntax = no_variables"},
    {"tags =\n  a\n  b\n", {{"tags", "c,d"}, {"threads", "1"}}, .after = "tags = c,d\nthreads = 1\n",
     .header = "syntax = indented_lines"},
    {"labels =\n  a=1,\n  b=2,\n  c=3\n", {{"labels[a]", "5"}, {"labels[b]", NULL}}, .after = "labels =\n  a=5,\n  c=3\n",
     .header = "syntax = indented_lines"},
    {"tags =\n  a\n  # Why.\n  b\n", {{"tags", "c"}}, .says = "a: error: tags can't be set, since the comments*",
     .header = "syntax = indented_lines"},
    {"tags = a # Why.\n  b\n", {{"tags", "c"}}, .says = "a: error: tags can't be set, since the comments*",
     .header = "syntax = indented_lines"},
    {"tags = a, \\\n# Why.\n  b\n", {{"tags", "c"}}, .says = "a: error: tags can't be set, since the comments*",
     .header = "syntax = backslash_lines"},
    {"tags =\n  a\n  # Why.\n  b\n", {{"tags", NULL}, {"tags", "c"}}, .after = "tags = c\n",
     .header = "syntax = indented_lines"},
    {"name='a'\n", {{"name", "\"b\" # $c"}, {"data", "d e"}}, .after = "name=\"b\" # $c\ndata=d e\n",
     .header = "syntax = plain_values"},
    {"name = a\n", {{"name", "b\nthreads = 1"}}, .says = "a: error: *", .header = "syntax = plain_values"},
    {"", {{"pool.a.size", "1"}, {"threads", "2"}}, .after = "[main]\nthreads = 2\n\n[pool a]\nsize = 1\n",
     .header = "syntax = needs_main_section\nmain_sections = main"},
    {"include inc\n", {{"threads", "2"}}, .says = "a:1: error: this include opens a section*",
     .included = "[cache]\n", .header = "syntax = pasted_includes\ninclude_keys = include"},
    {"[pool a]\n[pool b]\ninclude d/*.conf\n", {{"pool[b]", NULL}}, .header = "include_keys = include",
     .says = "a: error: pool can't be unset, since its section has an include*"},
    {"Host a\nHost b\ninclude d/*.conf\n", {{"pool[b]", NULL}}, .after = "Host a\ninclude d/*.conf\n",
     .header = "include_keys = include", .group = "opened_by = Host"},

    /* Files that a shell reads too. */
    {"export T_NAME=a\n", {{"name", "p>w"}, {"tags", "a b"}}, .after = "export T_NAME=\"p>w\"\nexport T_TAGS=a,b\n"},
    {"export T_NAME=a\n", {{"name", "`b`"}, {"tags", "a&b,c"}},
     .after = "export T_NAME='`b`'\nexport T_TAGS=\"a&b\",\"c\"\n"},
    {"export T_NAME=a\n", {{"name", "it's `b`"}}, .says = "a: error: name can't be set, since a shell*"},
    {"export T_NAME=a\n", {{"tags", "`b`"}}, .says = "a: error: tags can't be set, since a shell*"},
    {"#!/usr/bin/t\n[cache]\n", {{"threads", "1"}}, .after = "#!/usr/bin/t\nthreads = 1\n\n[cache]\n"},

    /* JSON. */
    {"{ \"cache\":{\"size\":\"1k\"},\n\t\"threads\" : 2 }", {{"threads", "8"}, {"cache_name", "a\"b"}},
     .after = "{ \"cache\":{\"size\":\"1k\",\"name\":\"a\\\"b\"},\n\t\"threads\" : 8 }"},
    {"{}", {{"verbose", "yes"}, {"ports", "1 2"}}, .after = "{\n  \"verbose\": true,\n  \"ports\": [1, 2]\n}"},
    {"{\"name\": \"a\", \"threads\": 1, \"tags\": [\"b\"]}", {{"tags", NULL}, {"name", NULL}},
     .after = "{\"threads\": 1}"},
    {"{\n  \"threads\": 1\n}\n", {{"threads", NULL}}, .after = "{}\n"},
    {"{\"pool\": {\"a\": {\"size\": 1}}}", {{"pool.b.size", "2"}, {"pool.a.env[K]", "v"}},
     .after = "{\"pool\": {\"a\": {\"size\": 1, \"env\": {\"K\": \"v\"}}, \"b\": {\"size\": 2}}}"},
    {"{\"labels\": {\"a\": \"1\", \"b\": \"2\"}}", {{"labels[a]", NULL}, {"labels[c]", "3"}},
     .after = "{\"labels\": {\"b\": \"2\", \"c\": \"3\"}}"},
    {"{\"run\": {\"settings\": {\"T_THREADS\": {\"value\": 1}}}}", {{"threads", "2"}},
     .after = "{\"run\": {\"settings\": {\"T_THREADS\": {\"value\": 2}}}}", .header = "json_roots = run"},

    /* Refusals. */
    {"threads = 1\n", {{"name", "a"}, {"threads", "65"}}, .says = "a: error: threads: \"65\" is out of *"},
    {"threads = 1\n", {{"treads", "2"}}, .says = "a: error: *did you mean*threads*"},
    {"threads = 1\n", {{"threads", "13"}}, .says = "rule unlucky: error: that is unlucky*"},
    {"threads = x\n", {{"name", "a"}}, .says = "a:1: error: threads: *"},
    {"", {{"cores", "2"}}, .says = "a: error: *cores*"},
    {"", {{"force", "on"}}, .says = "a: error: *force*"},
    {"", {{"old", "1"}}, .says = "a: error: old is retired: no more"},
    {"", {{"config_file", "b"}}, .says = "a: error: config_file includes other files*"},
    {"{\"threads\": ", {{"threads", "1"}}, .says = "a:1: error: *"},
    {"{}", {{"data", "\xff"}}, .says = "a: error: data can't be set in this file*"},
};
/* clang-format on */

START_TEST(an_edit_changes_just_its_lines)
{
    const edit_t *const edit = &EDITS[_i];
    char schema[sizeof SETTINGS + 200];
    snprintf(schema, sizeof schema, "%s\n" SETTINGS "%s", edit->header ? edit->header : "",
             edit->group ? edit->group : "");
    use_schema(schema);
    write_file("a", edit->before);
    if (edit->included)
        write_file("inc", edit->included);
    size_t count = 0;
    while (edit->pairs[count].key)
        count++;
    const settings_status_t status = settings_edit_file(registry, "a", edit->pairs, count);
    char *const text = read_file("a");
    ck_assert_str_eq(text, edit->after ? edit->after : edit->before);
    free(text);
    expect_said(edit->says ? edit->says : "");
    ck_assert_int_eq(status == SETTINGS_OK, edit->after != NULL);
    ck_assert_ptr_eq(settings_current(registry), settings_defaults(registry));
}
END_TEST

void add_tests(TCase *tests)
{
    use_sample(tests);
    tcase_add_loop_test(tests, an_edit_changes_just_its_lines, 0, COUNT(EDITS));
}
