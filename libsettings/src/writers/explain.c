/* Explains why a setting has its value. */
#include "writers/formats.h"

#include "types/value.h"
#include "writers/describe.h"
#include "writers/layout.h"
#include "writers/rule_index.h"

enum { TEXT_COLUMN = 12 };

static void put_rule(stg_writer_t *writer, const stg_rule_t *rule)
{
    stg_put(writer, "the rule %s", stg_text(writer->table, rule->name));
    if (rule->when.count)
        stg_put_raw(writer, ", since ");
    stg_put_condition(writer, rule);
    if (rule->help)
        stg_put(writer, ". %s", stg_prose(writer, stg_text(writer->table, rule->help)));
}

static void put_place(stg_writer_t *writer, stg_setting_t setting, const settings_origin_t *origin)
{
    switch (origin->layer) {
    case SETTINGS_LAYER_DEFAULT:
        stg_put_raw(writer, "the default");
        break;
    case SETTINGS_LAYER_COMPUTED:
        stg_put_raw(writer, "the default computed for this host");
        break;
    case SETTINGS_LAYER_FILE:
        stg_put(writer, "the %sfile %s", origin->rank == STG_RANK_POLICY ? "policy " : "",
                origin->name);
        if (origin->line)
            stg_put(writer, ":%u", origin->line);
        break;
    case SETTINGS_LAYER_ENV:
        stg_put(writer, "the environment variable %s", origin->name);
        break;
    case SETTINGS_LAYER_ARGV:
        stg_put(writer, "the %s %s", *origin->name == '-' ? "option" : "operand", origin->name);
        break;
    case SETTINGS_LAYER_API:
        stg_put_raw(writer, "the program itself");
        break;
    case SETTINGS_LAYER_RULE: {
        const stg_rule_t *const rule = stg_rule_named(writer, origin->name);
        if (rule)
            put_rule(writer, rule);
        break;
    }
    case SETTINGS_LAYER_FALLBACK:
        if (setting.record->inherits) {
            const stg_setting_t other = stg_inherited_by(setting);
            const settings_origin_t *const top = stg_top_origin(writer->snapshot, stg_id(other));
            stg_put(writer, "the setting %s, which it inherits, from ", origin->name);
            put_place(writer, other, top ? top : &(settings_origin_t){.name = ""});
            break;
        }
        stg_put_raw(writer, "the fallback on ");
        stg_put_fallback(writer, setting);
        break;
    }
}

static size_t start_line(stg_writer_t *writer, const char *label)
{
    stg_put(writer, "  %s", label);
    stg_pad(writer, TEXT_COLUMN);
    return writer->out.length;
}

static void put_origin(stg_writer_t *writer, stg_setting_t setting, const settings_origin_t *origin,
                       size_t depth)
{
    const size_t start = start_line(writer, !depth ? "From:" : depth == 1 ? "Shadows:" : "");
    if (depth) {
        stg_put_value(writer, setting, &origin->value);
        stg_put_raw(writer, ", from ");
    }
    stg_put_raw(writer, origin->adds ? "an addition in " : "");
    stg_put_raw(writer, origin->rank == STG_RANK_PREFER   ? "a preference of "
                        : origin->rank == STG_RANK_FORCE  ? "an override by "
                        : origin->rank == STG_RANK_PINNED ? "the first load (it is fixed), by "
                                                          : "");
    put_place(writer, setting, origin);
    stg_wrap(writer, start, "", TEXT_COLUMN + 2);
}

static bool deactivates(const stg_rule_t *rule, stg_setting_t setting)
{
    const stg_table_t *const table = setting.table;
    for (size_t i = 0; i < rule->inactive.count; i++)
        if (stg_has_word(table, setting.record->categories, stg_word(table, rule->inactive, i)))
            return true;
    return false;
}

static void put_why_inactive(stg_writer_t *writer, stg_setting_t setting)
{
    const stg_table_t *const table = writer->table;
    const bool *const fired = writer->snapshot->fired;
    const char *const category = stg_inactive_category(setting);
    if (category) {
        const size_t start = start_line(writer, "Inactive:");
        stg_put(writer, "it has no effect in this program, being in the category %s", category);
        stg_wrap(writer, start, "", TEXT_COLUMN + 2);
        return;
    }
    if (!fired || settings_is_active(writer->snapshot, stg_id(setting)))
        return;
    for (size_t i = 0; i < table->rule_count; i++) {
        const bool has_fired =
            fired[i] || (setting.node && setting.node->fired && setting.node->fired[i]);
        if (has_fired && deactivates(&table->rules[i], setting)) {
            const size_t start = start_line(writer, "Inactive:");
            stg_put_raw(writer, "by ");
            put_rule(writer, &table->rules[i]);
            stg_wrap(writer, start, "", TEXT_COLUMN + 2);
        }
    }
}

static void put_chain(stg_writer_t *writer, stg_setting_t setting)
{
    size_t depth = 0;
    bool has_default = false;
    for (const settings_origin_t *origin = stg_top_origin(writer->snapshot, stg_id(setting));
         origin && !has_default; origin = origin->shadowed) {
        put_origin(writer, setting, origin, depth++);
        has_default = origin->rank == STG_RANK_DEFAULT;
    }
    if (!has_default && !(depth && setting.record->inherits))
        put_origin(writer, setting, &(settings_origin_t){.value = stg_default_of(setting)}, depth);
}

/* Layers merge a map entry by entry, so each entry has origins of its own. */
void stg_explain_entry(stg_writer_t *writer, stg_setting_t setting, const settings_entry_t *entry)
{
    const stg_setting_t items = stg_items_of(setting);
    stg_put(writer, "%s[%s] = ", stg_path_of(writer, setting), entry->key);
    stg_put_value(writer, items, &entry->value);
    stg_put_raw(writer, "\n");
    size_t depth = 0;
    for (const settings_origin_t *origin = entry->origin; origin; origin = origin->shadowed)
        put_origin(writer, items, origin, depth++);
    if (!depth)
        put_origin(writer, items, &(settings_origin_t){.name = ""}, depth);
}

void stg_write_explanation(stg_writer_t *writer, settings_id_t id)
{
    const stg_setting_t setting = stg_setting_in(writer->snapshot, id);
    const settings_value_t value = stg_value_of(writer, setting);
    stg_put(writer, "%s = ", stg_path_of(writer, setting));
    stg_put_value(writer, setting, &value);
    stg_put_raw(writer, "\n");
    stg_put_paragraph(writer, stg_help_of(setting), "", 2);
    const settings_origin_t *const top = stg_top_origin(writer->snapshot, id);
    const bool has_entries = stg_storage(setting) == STG_STORAGE_MAP && !stg_is_secret(setting) &&
                             top && stg_rank_is_user(top->rank);
    if (!has_entries)
        put_chain(writer, setting);
    put_why_inactive(writer, setting);
    for (size_t i = 0; has_entries && i < value.as_map.count; i++)
        stg_explain_entry(writer, setting, &value.as_map.entries[i]);
}
