/* Compares rules by what they test and do, since their names mean nothing to a user. */
#include "query/compare.h"

#include "types/value.h"
#include "writers/describe.h"

#include <string.h>

const char *stg_clauses_text(stg_comparison_t *comparison, const stg_table_t *table,
                             stg_span_t clauses)
{
    stg_buffer_t *const out = &comparison->writer->scratch;
    for (size_t i = 0; i < clauses.count; i++) {
        const stg_clause_t *const clause = &table->clauses[clauses.first + i];
        const stg_setting_t setting = stg_setting(table, (settings_id_t)clause->setting);
        const stg_storage_t storage = stg_storage(setting);
        const stg_setting_t now =
            table == comparison->old ? stg_successor(comparison, setting) : setting;
        stg_buffer_printf(out, "%s %u %u ", now.record ? stg_name(now) : "", (unsigned)clause->op,
                          (unsigned)storage);
        if (clause->constant)
            stg_print_value(out, setting, &table->constants[clause->constant]);
        stg_buffer_putc(out, '\n');
    }
    return stg_take_scratch(comparison->writer);
}

static bool mark(stg_comparison_t *comparison, size_t id)
{
    const bool is_new = !comparison->can_fail_load[id];
    comparison->can_fail_load[id] = true;
    return is_new;
}

static bool sets_marked(const stg_comparison_t *comparison, stg_span_t assignments)
{
    for (size_t i = 0; i < assignments.count; i++)
        if (comparison->can_fail_load[comparison->new->clauses[assignments.first + i].setting])
            return true;
    return false;
}

static bool can_fail_load(const stg_comparison_t *comparison, const stg_rule_t *rule)
{
    return rule->error || sets_marked(comparison, rule->prefer) ||
           sets_marked(comparison, rule->force);
}

/* Marks the setting, and those whose value it may take. */
static void mark_with_sources(stg_comparison_t *comparison, size_t id)
{
    const stg_table_t *const table = comparison->new;
    while (mark(comparison, id)) {
        const stg_setting_record_t *const record = &table->settings[id];
        if (record->fallback || record->inherits)
            id = record->fallback ? table->clauses[record->fallback].setting : record->inherits - 1;
    }
}

/* A rule sees what the earlier ones did, so one pass from the last finds all. */
void stg_mark_what_rules_test(stg_comparison_t *comparison)
{
    const stg_table_t *const table = comparison->new;
    for (size_t i = table->rule_count; i--;) {
        const stg_rule_t *const rule = &table->rules[i];
        for (size_t test = 0; test < rule->when.count && can_fail_load(comparison, rule); test++)
            mark_with_sources(comparison, table->clauses[rule->when.first + test].setting);
    }
}

static bool is_assigned(const stg_table_t *table, uint32_t id)
{
    for (size_t i = 1; i < table->clause_count; i++)
        if (table->clauses[i].op == STG_OP_ASSIGN && table->clauses[i].setting == id)
            return true;
    return false;
}

/* No configuration of the old schema makes a rule hold that needs a new setting to be set. */
static bool needs_new_setting(const stg_comparison_t *comparison, const stg_rule_t *rule)
{
    const stg_table_t *const table = comparison->new;
    if (rule->group && !comparison->has_forerunner[table->groups[rule->group - 1].id] &&
        !table->groups[rule->group - 1].min)
        return true;
    for (size_t i = 0; i < rule->when.count; i++) {
        const stg_clause_t *const test = &table->clauses[rule->when.first + i];
        const stg_setting_t setting = stg_setting(table, (settings_id_t)test->setting);
        const settings_value_t value = stg_default_of(setting);
        if (!comparison->has_forerunner[test->setting] && test->op != STG_OP_OPERAND &&
            !stg_has_operand(table, rule->when, i) && stg_has_default(setting) &&
            !setting.record->computed && !setting.record->fallback &&
            !stg_value_test(setting, &value, test->op, &table->constants[test->constant]) &&
            !is_assigned(table, test->setting))
            return true;
    }
    return false;
}

static const char *rule_text(stg_comparison_t *comparison, const stg_table_t *table,
                             const stg_rule_t *rule)
{
    const char *const when = stg_clauses_text(comparison, table, rule->when);
    const char *const prefer = stg_clauses_text(comparison, table, rule->prefer);
    const char *const force = stg_clauses_text(comparison, table, rule->force);
    if (rule->error)
        return stg_format(comparison->writer, "%s!", when);
    return stg_format(comparison->writer, "%s:%s:%s:%d", when, prefer, force, rule->warning != 0);
}

static stg_map_t index_rules(stg_comparison_t *comparison, const stg_table_t *table)
{
    stg_map_t texts = {0};
    for (size_t i = 0; i < table->rule_count; i++) {
        const char *const text = rule_text(comparison, table, &table->rules[i]);
        stg_map_put(&texts, &comparison->writer->arena, text, strlen(text), &table->rules[i]);
    }
    return texts;
}

static bool has_twin(stg_comparison_t *comparison, const stg_map_t *others,
                     const stg_table_t *table, const stg_rule_t *rule)
{
    const char *const text = rule_text(comparison, table, rule);
    return stg_map_get(others, text, strlen(text)) != NULL;
}

static const char *subject_of(stg_writer_t *writer, const stg_table_t *table,
                              const stg_rule_t *rule)
{
    return stg_format(writer, "[rule %s]", stg_text(table, rule->name));
}

static bool did_set_marked(const stg_comparison_t *comparison, stg_span_t assignments)
{
    const stg_table_t *const table = comparison->old;
    for (size_t i = 0; i < assignments.count; i++) {
        const stg_setting_t now = stg_successor(
            comparison,
            stg_setting(table, (settings_id_t)table->clauses[assignments.first + i].setting));
        if (now.record && comparison->can_fail_load[stg_declared_id(now)])
            return true;
    }
    return false;
}

void stg_compare_rules(stg_comparison_t *comparison)
{
    stg_writer_t *const writer = comparison->writer;
    const stg_table_t *const old = comparison->old;
    const stg_table_t *const new = comparison->new;
    const stg_map_t old_rules = index_rules(comparison, old);
    const stg_map_t new_rules = index_rules(comparison, new);
    for (size_t i = 0; i < new->rule_count; i++) {
        const stg_rule_t *const rule = &new->rules[i];
        if (has_twin(comparison, &old_rules, new, rule) || needs_new_setting(comparison, rule))
            continue;
        const bool breaks = can_fail_load(comparison, rule);
        stg_add_finding(comparison, breaks ? STG_BREAKS : STG_CHANGES,
                        subject_of(writer, new, rule), "it is new or has changed%s",
                        breaks ? ", and can fail the load" : "");
    }
    for (size_t i = 0; i < old->rule_count; i++) {
        const stg_rule_t *const rule = &old->rules[i];
        const bool breaks =
            did_set_marked(comparison, rule->prefer) || did_set_marked(comparison, rule->force);
        if ((rule->prefer.count || rule->force.count) &&
            !has_twin(comparison, &new_rules, old, rule))
            stg_add_finding(comparison, breaks ? STG_BREAKS : STG_CHANGES,
                            subject_of(writer, old, rule), "it no longer sets what it did%s",
                            breaks ? ", so another rule can fail the load" : "");
    }
}
