/* Which settings the rules have made inactive. A snapshot counts the rules by category, so that
 * asking about one setting takes no look at the rules. */
#include "resolve/load.h"

#include <string.h>

typedef struct category {
    size_t off_count; /* the number of fired rules that turn the category off */
    stg_map_t tested; /* a counter_t by name, for each setting that some of those rules test */
    const stg_rule_t *last_rule;
} category_t;

typedef struct counter {
    size_t count;
    const stg_rule_t *last_rule; /* a rule may test a setting twice, and counts once */
} counter_t;

static void count_rule(const stg_table_t *table, stg_arena_t *arena, category_t *category,
                       const stg_rule_t *rule)
{
    category->last_rule = rule;
    category->off_count++;
    for (size_t i = 0; i < rule->when.count; i++) {
        const settings_id_t id = (settings_id_t)table->clauses[rule->when.first + i].setting;
        counter_t *const counter = stg_map_get_or_add(
            &category->tested, arena, stg_name(stg_setting(table, id)), sizeof *counter);
        if (counter && counter->last_rule != rule)
            *counter = (counter_t){.count = counter->count + 1, .last_rule = rule};
    }
}

void stg_note_inactive_categories(settings_snapshot_t *snapshot, stg_arena_t *arena,
                                  const stg_rule_t *rule, bool fired)
{
    for (size_t i = 0; i < rule->inactive.count; i++) {
        category_t *const category =
            stg_map_get_or_add(&snapshot->categories, arena,
                               stg_word(snapshot->table, rule->inactive, i), sizeof *category);
        if (category && fired && category->last_rule != rule)
            count_rule(snapshot->table, arena, category, rule);
    }
}

static bool tests(const stg_rule_t *rule, stg_setting_t setting)
{
    for (size_t i = 0; i < rule->when.count; i++)
        if (setting.table->clauses[rule->when.first + i].setting ==
            (uint32_t)stg_declared_id(setting))
            return true;
    return false;
}

/* A rule that runs for each instance turns a category off in that instance alone. */
static bool is_off_in_instance(stg_setting_t setting, const char *category)
{
    const stg_table_t *const table = setting.table;
    const bool *const fired = setting.node ? setting.node->fired : NULL;
    for (size_t i = 0; fired && i < table->rule_count; i++)
        if (fired[i] && stg_has_word(table, table->rules[i].inactive, category) &&
            !tests(&table->rules[i], setting))
            return true;
    return false;
}

/* A setting is active if any of its categories that a rule names is on. A rule does not count
 * against the settings that it tests, since they can turn the category on again. */
bool settings_is_active(const settings_snapshot_t *snapshot, settings_id_t id)
{
    if (!stg_has_id(snapshot, id))
        return false;
    const stg_setting_t setting = stg_setting_in(snapshot, id);
    if (stg_inactive_category(setting))
        return false;
    bool any_off = false;
    for (size_t i = 0; i < setting.record->categories.count; i++) {
        const char *const word = stg_word(setting.table, setting.record->categories, i);
        const category_t *const category = stg_map_get(&snapshot->categories, word, strlen(word));
        if (!category)
            continue;
        const counter_t *const own =
            stg_map_get(&category->tested, stg_name(setting), strlen(stg_name(setting)));
        if (category->off_count == (own ? own->count : 0) && !is_off_in_instance(setting, word))
            return true;
        any_off = true;
    }
    return !any_off;
}
