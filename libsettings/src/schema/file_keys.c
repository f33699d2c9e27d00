/* The keys of [schema] that say where config files are, and how they are written. */
#include "schema/compiler.h"

#include "common/text.h"
#include "support/suggest.h"
#include "support/syntax.h"
#include "types/paths.h"

#include <string.h>

static bool is_plain_relative_path(const char *path)
{
    for (const char *part = path;; part++) {
        const size_t length = strcspn(part, "/");
        if (strspn(part, ".") >= length)
            return false;
        part += length;
        if (!*part)
            return !strchr("~$", *path) && !strpbrk(path, "*?[%, ");
    }
}

stg_text_offset_t stg_key_standard_file(stg_compiler_t *compiler, const stg_key_t *key)
{
    const char *const name = stg_key_text(compiler, key, NULL);
    if (key && !is_plain_relative_path(name))
        stg_schema_error(compiler, key,
                         "standard_files is one file's path below /etc, such as app/app.conf; name "
                         "other files in system_files or config_files");
    return stg_add_text(compiler, name);
}

stg_span_t stg_key_paths(stg_compiler_t *compiler, const stg_key_t *key)
{
    const stg_span_t paths = stg_key_words(compiler, key);
    for (size_t i = 0; i < paths.count; i++)
        if (*stg_word(compiler->table, paths, i) == '$')
            stg_schema_error(compiler, key, "%s: write a variable as %%env{NAME}%%", key->name);
    return paths;
}

static stg_syntax_t find_switch(stg_compiler_t *compiler, const stg_key_t *key, const char *name)
{
    static const struct {
        char name[sizeof "no_inline_comments"];
        stg_syntax_t bit;
    } switches[] = {
        {"spaced_keys", STG_SYNTAX_SPACED_KEYS},
        {"joined_words", STG_SYNTAX_JOINED_WORDS},
        {"no_variables", STG_SYNTAX_NO_VARIABLES},
        {"no_inline_comments", STG_SYNTAX_NO_INLINE_COMMENTS},
        {"backslash_lines", STG_SYNTAX_BACKSLASH_LINES},
        {"indented_lines", STG_SYNTAX_INDENTED_LINES},
        {"plain_values",
         STG_SYNTAX_PLAIN_VALUES | STG_SYNTAX_NO_VARIABLES | STG_SYNTAX_NO_INLINE_COMMENTS},
        {"includes_from_cwd", STG_SYNTAX_INCLUDES_FROM_CWD},
        {"pasted_includes", STG_SYNTAX_PASTED_INCLUDES},
        {"needs_main_section", STG_SYNTAX_NEEDS_MAIN_SECTION},
    };
    stg_suggestion_t suggestion = stg_suggestion_for(name, strlen(name));
    stg_buffer_t *const names = &compiler->scratch;
    stg_buffer_cut(names, 0);
    for (size_t i = 0; i < sizeof switches / sizeof *switches; i++) {
        if (stg_is_same_name(name, switches[i].name))
            return switches[i].bit;
        stg_suggestion_offer(&suggestion, switches[i].name);
        stg_buffer_printf(names, "%s%s", i ? ", " : "", switches[i].name);
    }
    stg_schema_error(compiler, key, "the syntax \"%s\" is not one of %s", stg_excerpt_of(name).text,
                     stg_buffer_text(names));
    stg_suggest_in_last_error(compiler, suggestion.best);
    return 0;
}

uint32_t stg_key_syntax(stg_compiler_t *compiler, const stg_key_t *key)
{
    stg_syntax_t syntax = 0;
    for (; key; key = stg_next_repeat(key)) {
        const settings_list_t names = stg_key_items(compiler, key);
        for (size_t i = 0; i < names.count; i++)
            syntax |= find_switch(compiler, key, names.items[i]);
    }
    return syntax;
}

static bool is_taken(const stg_table_t *table, const char *key, size_t length)
{
    for (size_t i = 0; i < table->group_count; i++)
        if (stg_find_member(table, &table->groups[i], key, length))
            return true;
    return stg_match_key(table, key, length).name ||
           stg_find_in_scope(table, STG_SCOPE_OPENERS, key, length);
}

static void check_include_key(stg_compiler_t *compiler, const char *key)
{
    const stg_table_t *const table = compiler->table;
    const size_t length = strcspn(key, "?=:[\"' \t\n");
    const bool starts_variable = *key == '$' && !(table->header.syntax & STG_SYNTAX_NO_VARIABLES);
    if (!length || key[length + (key[length] == '?')] || strchr("#;{<", *key) || starts_variable)
        stg_schema_error(compiler, compiler->include_keys, "\"%s\" can't be the key of a line",
                         stg_excerpt_of(key).text);
    else if (is_taken(table, key, length))
        stg_schema_error(compiler, compiler->include_keys,
                         "\"%s\" can't be an include, since the schema has a key of that name",
                         stg_excerpt(key, length).text);
}

static void check_main_section(stg_compiler_t *compiler, const char *name)
{
    const stg_table_t *const table = compiler->table;
    if (strpbrk(name, "[]\n"))
        stg_schema_error(compiler, compiler->main_sections,
                         "write a main section's name without its brackets");
    else if (stg_names_map(table, stg_match_key(table, name, strlen(name)).name))
        stg_schema_error(compiler, compiler->main_sections,
                         "\"%s\" can't be a main section, since it is the section of a map",
                         stg_excerpt_of(name).text);
}

void stg_check_file_words(stg_compiler_t *compiler)
{
    const stg_table_t *const table = compiler->table;
    compiler->section = compiler->header;
    if (table->header.syntax & STG_SYNTAX_NEEDS_MAIN_SECTION && !table->header.main_sections.count)
        stg_schema_error(compiler, &compiler->header->head,
                         "needs_main_section needs main_sections");
    for (size_t i = 0; i < table->header.include_keys.count; i++)
        check_include_key(compiler, stg_word(table, table->header.include_keys, i));
    for (size_t i = 0; i < table->header.main_sections.count; i++)
        check_main_section(compiler, stg_word(table, table->header.main_sections, i));
}
