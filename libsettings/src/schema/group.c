/* Compiles the [group] sections, and finds each one's members. */
#include "schema/compiler.h"
#include "schema/identifiers.h"

#include "common/text.h"
#include "support/limits.h"
#include "support/suggest.h"
#include "types/value.h"

#include <libenv/env.h>
#include <string.h>

typedef enum group_key {
    HELP,
    CATEGORIES,
    MIN,
    MAX,
    BARE_SECTIONS,
    OPENED_BY,
    KEY_COUNT
} group_key_t;

static const stg_key_spec_t KEYS[KEY_COUNT] = {
    [HELP] = {"help", true},
    [CATEGORIES] = {"categories", true},
    [MIN] = {"min", false},
    [MAX] = {"max", false},
    [BARE_SECTIONS] = {"bare_sections", false},
    [OPENED_BY] = {"opened_by", false},
};

typedef struct member {
    const stg_section_t *section;
    struct member *next;
} member_t;

/* The members of one group, in the schema's order. They may be declared before the group. */
typedef struct members {
    member_t *first, *last;
    bool are_taken; /* a second group of this name is an error, and gets none of them */
} members_t;

static uint32_t read_count(stg_compiler_t *compiler, const stg_key_t *key, uint64_t least)
{
    uint64_t count = 0;
    if (key && (env_parse_uint(stg_key_text(compiler, key, NULL), &count) || count < least ||
                count > STG_MAX_INSTANCES))
        stg_schema_error(compiler, key, "%s must be a number from %u to 250,000", key->name,
                         (unsigned)least);
    return (uint32_t)count;
}

static void read_group(stg_compiler_t *compiler, const stg_section_t *section, stg_group_t *group)
{
    const stg_key_t *keys[KEY_COUNT] = {0};
    const char *const name = section->head.name;
    stg_collect_keys(compiler, section, KEYS, KEY_COUNT, keys);
    if (!stg_is_plain_name(name) || strstr(name, "__"))
        stg_schema_error(compiler, &section->head,
                         "the name " STG_PLAIN_NAME_RULE ", and have no __");
    group->min = read_count(compiler, keys[MIN], 0);
    group->max = read_count(compiler, keys[MAX], group->min ? group->min : 1);
    group->bare_sections = stg_key_flag(compiler, keys[BARE_SECTIONS]);
    if (group->bare_sections && compiler->has_bare_sections)
        stg_schema_error(compiler, keys[BARE_SECTIONS], "another group has the bare sections");
    compiler->has_bare_sections |= group->bare_sections != 0;
    const char *const opener = stg_key_text(compiler, keys[OPENED_BY], NULL);
    if (keys[OPENED_BY] && !stg_is_key(opener))
        stg_schema_error(compiler, keys[OPENED_BY], "opened_by " STG_KEY_RULE);
    group->opened_by = stg_add_text(compiler, opener);
    group->instances_offset = stg_add_field(compiler, sizeof(settings_map_t));

    compiler->declared[group->id] =
        (stg_declared_t){.section = section, .help = keys[HELP], .opened_by = keys[OPENED_BY]};
    compiler->settings[group->id] = (stg_setting_record_t){
        .offset = stg_add_field(compiler, sizeof(const char *)),
        .type = SETTINGS_TYPE_GROUP,
        .name = stg_add_text(compiler, name),
        .categories = stg_key_categories(compiler, keys[CATEGORIES]),
        .group = (uint32_t)(group - compiler->groups) + 1,
    };
    stg_value_store(stg_group_setting(compiler->table, group), compiler->defaults,
                    &(settings_value_t){.as_string = ""});
}

static void read_members(stg_compiler_t *compiler, stg_group_t *group, members_t *members)
{
    const stg_setting_record_t *const own = &compiler->settings[group->id];
    const stg_section_t *const section = compiler->section;
    if (!members->first && !members->are_taken)
        stg_schema_error(compiler, &section->head, "it needs a member, as [setting %s.NAME]",
                         stg_excerpt_of(section->head.name).text);
    for (const member_t *member = members->first; member; member = member->next) {
        const settings_id_t id = (settings_id_t)(group->id + ++group->member_count);
        compiler->settings[id].group = own->group;
        stg_compile_setting(compiler, member->section, id);
        if (!compiler->settings[id].categories.count)
            compiler->settings[id].categories = own->categories;
        if (group->member_count == STG_MAX_MEMBERS + 1)
            stg_schema_error(compiler, &member->section->head,
                             "more members than the limit of 1,000");
    }
    *members = (members_t){.are_taken = true};
    group->size = compiler->table->values_size - own->offset;
}

static void report_no_group(stg_compiler_t *compiler, const stg_section_t *section, size_t length)
{
    compiler->section = section;
    stg_schema_error(compiler, &section->head, "no group is named \"%s\"",
                     stg_excerpt(section->head.name, length).text);
    if (stg_report_is_full(&compiler->report, STG_ERROR))
        return;
    stg_suggestion_t suggestion = stg_suggestion_for(section->head.name, length);
    for (const stg_section_t *at = compiler->schema->sections; at; at = at->next)
        if (at->kind == SETTINGS_SECTION_GROUP)
            stg_suggestion_offer(&suggestion, at->head.name);
    stg_suggest_in_last_error(compiler, suggestion.best);
}

static members_t *members_of(stg_compiler_t *compiler, stg_map_t *groups, const char *name)
{
    return stg_map_get_or_add(groups, &compiler->arena, name, sizeof(members_t));
}

static void add_member(stg_compiler_t *compiler, stg_map_t *groups, const stg_section_t *section)
{
    const size_t length = strcspn(section->head.name, ".");
    if (!stg_map_get(groups, section->head.name, length)) {
        report_no_group(compiler, section, length);
        compiler->table->declaration_count--;
        return;
    }
    const char *const name = stg_arena_text(&compiler->arena, section->head.name, length);
    members_t *const members = name ? members_of(compiler, groups, name) : NULL;
    member_t *const member =
        stg_arena_copy(&compiler->arena, &(member_t){.section = section}, sizeof *member);
    if (!members || !member)
        return;
    *(members->last ? &members->last->next : &members->first) = member;
    members->last = member;
}

void stg_compile_groups(stg_compiler_t *compiler)
{
    const stg_section_t *const sections = compiler->schema->sections;
    stg_map_t groups = {0};
    for (const stg_section_t *at = sections; at; at = at->next)
        if (at->kind == SETTINGS_SECTION_GROUP)
            members_of(compiler, &groups, at->head.name);
    for (const stg_section_t *at = sections; at; at = at->next)
        if (at->kind == SETTINGS_SECTION_SETTING && strchr(at->head.name, '.'))
            add_member(compiler, &groups, at);

    stg_group_t *group = compiler->groups;
    uint32_t id = compiler->table->setting_count;
    for (const stg_section_t *at = sections; at && !stg_lacks_memory(compiler); at = at->next) {
        if (at->kind != SETTINGS_SECTION_GROUP)
            continue;
        group->id = id;
        read_group(compiler, at, group);
        read_members(compiler, group, members_of(compiler, &groups, at->head.name));
        id += 1 + group++->member_count;
    }
}
