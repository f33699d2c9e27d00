/* Compiles the keys that take another setting's value: `fallback = OTHER if TEST`, and `inherits`.
 */
#include "schema/clauses.h"

#include "common/text.h"
#include "support/limits.h"
#include "types/value.h"

#include <string.h>

/* A value must mean the same in both settings. A choice is stored as an index, so both must have
 * the same choices in the same order. */
static bool takes_values_of(stg_setting_t setting, stg_setting_t other)
{
    const stg_span_t ours = setting.record->choices;
    const stg_span_t theirs = other.record->choices;
    if (setting.record->type != other.record->type || (ours.count && ours.count != theirs.count))
        return false;
    for (size_t i = 0; i < ours.count; i++)
        if (strcmp(stg_word(setting.table, ours, i), stg_word(other.table, theirs, i)) != 0)
            return false;
    if (!setting.record->items || !other.record->items)
        return setting.record->items == other.record->items;
    return takes_values_of(stg_items_of(setting), stg_items_of(other));
}

/* Returns whether the setting may take the other's values, and reports why if not. */
static bool may_take(stg_compiler_t *compiler, const stg_key_t *key, stg_setting_t setting,
                     stg_setting_t other)
{
    if (!takes_values_of(setting, other))
        stg_schema_error(compiler, key, "%s: %s has another type, or other choices", key->name,
                         stg_name(other));
    else if (stg_is_secret(other) && !stg_is_secret(setting))
        stg_schema_error(compiler, key, "%s: %s is a secret, so this must be one too", key->name,
                         stg_name(other));
    else if (other.record->group && other.record->group != setting.record->group)
        stg_schema_error(compiler, key, "%s: %s is a member of a group that this is not in",
                         key->name, stg_name(other));
    else
        return true;
    return false;
}

/* A bare number must mean the same in the member as in the setting that it inherits. */
static void inherit_unit(stg_compiler_t *compiler, const stg_key_t *key, stg_setting_t member,
                         stg_setting_t other)
{
    const settings_id_t id = stg_declared_id(member);
    const uint32_t items = member.record->items;
    stg_setting_record_t *const record = &compiler->settings[items ? items : (uint32_t)id];
    const stg_text_offset_t unit = (items ? stg_items_of(other) : other).record->unit;
    if (record->unit || !unit)
        return;
    /* The member's limits have been read by now, in the unit that it had then. */
    if (compiler->declared[id].min || record->max)
        stg_schema_error(compiler, key,
                         "inherits: %s has a unit, so a member with min or max needs one too",
                         stg_name(other));
    record->unit = unit;
}

static void read_inherits(stg_compiler_t *compiler, const stg_key_t *key, settings_id_t id)
{
    const char *text = stg_clause_text(compiler, key);
    const settings_id_t other_id = stg_read_setting_name(compiler, key, &text);
    if (other_id < 0)
        return;
    const stg_setting_t setting = stg_setting(compiler->table, id);
    const stg_setting_t other = stg_setting(compiler->table, other_id);
    if (!setting.record->group || other.record->group || *text) {
        stg_schema_error(compiler, key,
                         "inherits is for a member of a group, and names one plain setting");
    } else if (may_take(compiler, key, setting, other)) {
        const settings_value_t initial = stg_value_load(other, compiler->defaults);
        stg_value_store(setting, compiler->defaults, &initial);
        compiler->settings[id].inherits = (uint32_t)other_id + 1;
        inherit_unit(compiler, key, setting, other);
        /* A duration that may be negative in the one may be so in the other. */
        if (setting.record->type == SETTINGS_TYPE_DURATION && !compiler->declared[id].min &&
            !other.record->min)
            compiler->settings[id].min = 0;
    }
}

static void read_fallback(stg_compiler_t *compiler, const stg_key_t *key, settings_id_t id)
{
    const char *text = stg_clause_text(compiler, key);
    const settings_id_t other_id = stg_read_setting_name(compiler, key, &text);
    if (other_id < 0)
        return;
    const stg_setting_t setting = stg_setting(compiler->table, id);
    const stg_setting_t other = stg_setting(compiler->table, other_id);
    const size_t word = stg_identifier_length(text);
    const char *const test = stg_skip_space(text + word);
    const bool if_empty = stg_is_spelt(test, stg_trimmed_length(test, strlen(test)), "empty");
    stg_clause_t clause = {.setting = (uint32_t)other_id, .op = STG_OP_EMPTY};
    stg_span_t added = {0};

    if (!stg_is_spelt(text, word, "if"))
        stg_schema_error(compiler, key,
                         "write fallback = OTHER if TEST, as in \"if <= 0\" or \"if empty\"");
    else if (!may_take(compiler, key, setting, other))
        return;
    else if (if_empty && !stg_storage_can_be_empty(stg_storage(setting)))
        stg_schema_error(compiler, key, "fallback: %s can't be empty; compare it with a value",
                         stg_type_of(setting)->accepts);
    else if (if_empty || stg_read_comparison(compiler, key, id, test, &clause))
        stg_add_clause(compiler, &added, clause);
    compiler->settings[id].fallback = added.first;
}

static void check_chain(stg_compiler_t *compiler, settings_id_t id)
{
    const stg_table_t *const table = compiler->table;
    const stg_key_t *const key = compiler->declared[id].fallback;
    uint32_t at = (uint32_t)id;
    for (int depth = 0; table->settings[at].fallback; depth++) {
        if (depth == STG_MAX_FALLBACK_DEPTH) {
            stg_schema_error(compiler, key,
                             "its fallbacks lead into a cycle, or past the limit of %d",
                             STG_MAX_FALLBACK_DEPTH);
            return;
        }
        at = table->clauses[table->settings[at].fallback].setting;
        if (at == (uint32_t)id) {
            stg_schema_error(compiler, key, "its fallbacks form a cycle");
            return;
        }
    }
}

void stg_compile_fallbacks(stg_compiler_t *compiler)
{
    for (settings_id_t id = 0; stg_is_declared(compiler->table, id); id++) {
        const stg_declared_t *const declared = &compiler->declared[id];
        compiler->section = declared->section;
        if (declared->fallback && compiler->settings[id].type)
            read_fallback(compiler, declared->fallback, id);
        if (declared->inherits && compiler->settings[id].type)
            read_inherits(compiler, declared->inherits, id);
        if (declared->fallback_max && !declared->fallback)
            stg_schema_error(compiler, declared->fallback_max, "fallback_max needs a fallback");
    }
    for (settings_id_t id = 0; stg_is_declared(compiler->table, id); id++) {
        compiler->section = compiler->declared[id].section;
        check_chain(compiler, id);
    }
}
