/* The [rule] sections, and the categories that are inactive whatever the rules say. */
#include "schema/clauses.h"
#include "schema/identifiers.h"

#include "support/suggest.h"

#include <string.h>

typedef enum rule_key { WHEN, PREFER, FORCE, ERROR, WARNING, INACTIVE, HELP, KEY_COUNT } rule_key_t;

static const stg_key_spec_t KEYS[KEY_COUNT] = {
    [WHEN] = {"when", false},  [PREFER] = {"prefer", true},   [FORCE] = {"force", true},
    [ERROR] = {"error", true}, [WARNING] = {"warning", true}, [INACTIVE] = {"inactive", true},
    [HELP] = {"help", true},
};

static void report_unknown_category(stg_compiler_t *compiler, const stg_key_t *key,
                                    const char *name)
{
    stg_schema_error(compiler, key, "inactive: no setting is in the category \"%s\"",
                     stg_excerpt_of(name).text);
    if (stg_report_is_full(&compiler->report, STG_ERROR))
        return;
    stg_suggestion_t suggestion = stg_suggestion_for(name, strlen(name));
    for (size_t i = 0; i < compiler->categories.count; i++)
        stg_suggestion_offer(&suggestion, stg_map_key_at(&compiler->categories, i));
    stg_suggest_in_last_error(compiler, suggestion.best);
}

static stg_span_t read_inactive(stg_compiler_t *compiler, const stg_key_t *key)
{
    stg_span_t categories = {0};
    for (; key; key = stg_next_repeat(key)) {
        const settings_list_t list = stg_key_items(compiler, key);
        for (size_t i = 0; i < list.count; i++) {
            const stg_text_offset_t text = stg_category_text(compiler, list.items[i], false);
            if (!text)
                report_unknown_category(compiler, key, list.items[i]);
            stg_add_word(compiler, &categories, text);
        }
    }
    return categories;
}

/* A rule that names a member runs for each instance of its group. */
static void find_group(stg_compiler_t *compiler, const stg_key_t *key, stg_span_t clauses,
                       stg_rule_t *rule)
{
    const stg_table_t *const table = compiler->table;
    for (size_t i = 0; i < clauses.count; i++) {
        const uint32_t group = table->settings[table->clauses[clauses.first + i].setting].group;
        if (group && rule->group && group != rule->group)
            stg_schema_error(compiler, key, "a rule can name the members of only one group");
        rule->group = group ? group : rule->group;
    }
}

static void read_rule(stg_compiler_t *compiler, const stg_section_t *section, stg_map_t *names,
                      stg_rule_t *rule)
{
    const stg_key_t *const head = &section->head;
    const stg_key_t *keys[KEY_COUNT] = {0};
    stg_collect_keys(compiler, section, KEYS, KEY_COUNT, keys);
    if (!stg_is_key(head->name))
        stg_schema_error(compiler, head, "a rule's name " STG_KEY_RULE);
    if (stg_map_get(names, head->name, strlen(head->name)))
        stg_schema_error(compiler, head, "another rule has this name");
    stg_map_put(names, &compiler->arena, head->name, strlen(head->name), head);

    rule->name = stg_add_text(compiler, head->name);
    rule->help = stg_key_prose(compiler, keys[HELP]);
    rule->error = stg_key_prose(compiler, keys[ERROR]);
    rule->warning = stg_key_prose(compiler, keys[WARNING]);
    rule->when = stg_read_tests(compiler, keys[WHEN]);
    rule->prefer = stg_read_assignments(compiler, keys[PREFER]);
    rule->force = stg_read_assignments(compiler, keys[FORCE]);
    rule->inactive = read_inactive(compiler, keys[INACTIVE]);
    find_group(compiler, keys[WHEN], rule->when, rule);
    find_group(compiler, keys[PREFER], rule->prefer, rule);
    find_group(compiler, keys[FORCE], rule->force, rule);
    if (!keys[WHEN])
        stg_schema_error(compiler, head, "it needs a condition, as when");
    if (!keys[PREFER] && !keys[FORCE] && !rule->error && !rule->warning && !rule->inactive.count)
        stg_schema_error(compiler, head,
                         "it does nothing; give it prefer, force, error, warning or inactive");
}

void stg_compile_rules(stg_compiler_t *compiler)
{
    stg_table_t *const table = compiler->table;
    compiler->section = compiler->header;
    table->header.inactive = read_inactive(compiler, compiler->inactive);
    for (const stg_section_t *at = compiler->schema->sections; at; at = at->next)
        table->rule_count += at->kind == SETTINGS_SECTION_RULE;
    stg_rule_t *rule = stg_arena_zeroed(&compiler->table->arena, table->rule_count, sizeof *rule);
    table->rules = rule;
    stg_map_t names = {0};
    for (const stg_section_t *at = compiler->schema->sections; rule && at; at = at->next)
        if (at->kind == SETTINGS_SECTION_RULE)
            read_rule(compiler, at, &names, rule++);
}
