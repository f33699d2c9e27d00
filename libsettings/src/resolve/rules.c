/* Rules and fallbacks. */
#include "resolve/load.h"

#include "types/value.h"

static bool falls_back(const stg_load_t *load, stg_setting_t setting, const settings_value_t *value)
{
    const stg_clause_t *const clause = &load->table->clauses[setting.record->fallback];
    return setting.record->fallback &&
           stg_value_test(stg_storage(setting), value, (stg_operator_t)clause->op,
                          &load->table->constants[clause->constant]);
}

static settings_id_t fallback_of(stg_setting_t setting)
{
    return (settings_id_t)setting.table->clauses[setting.record->fallback].setting;
}

static settings_value_t capped(stg_setting_t setting, settings_value_t value)
{
    const settings_value_t *const cap = &setting.table->constants[setting.record->fallback_max];
    return setting.record->fallback_max && stg_value_order(stg_storage(setting), &value, cap) > 0
               ? *cap
               : value;
}

/* Returns what the getter would give if nothing more changed. */
static settings_value_t current_value(const stg_load_t *load, settings_id_t id)
{
    const stg_setting_t setting = stg_setting(load->table, id);
    const settings_value_t value = stg_snapshot_value(load->snapshot, id);
    return falls_back(load, setting, &value)
               ? capped(setting, current_value(load, fallback_of(setting)))
               : value;
}

static void put_value(stg_buffer_t *out, stg_setting_t setting, const settings_value_t *value)
{
    if (stg_is_secret(setting)) {
        stg_buffer_puts(out, "a secret");
        return;
    }
    stg_buffer_t text = {0};
    stg_print_value(&text, setting, value);
    stg_buffer_printf(out, stg_storage_can_be_empty(stg_storage(setting)) ? "\"%s\"" : "%s",
                      stg_excerpt_of(stg_buffer_text(&text)).text);
    out->failed |= text.failed;
    stg_buffer_free(&text);
}

static void apply_fallback(stg_load_t *load, stg_setting_t setting, settings_id_t id)
{
    const settings_id_t other = fallback_of(setting);
    stg_resolve_fallback(load, other);
    const settings_origin_t origin = {
        .value = capped(setting, stg_snapshot_value(load->snapshot, other)),
        .name = stg_name(stg_setting(load->table, other)),
        .rank = STG_RANK_FALLBACK,
        .layer = SETTINGS_LAYER_FALLBACK,
    };
    stg_add_origin(load, id, &origin);
    stg_parse_t parse = {.setting = setting, .why = &load->why};
    if (stg_check_limits(&parse, &origin.value))
        return;
    stg_buffer_t *const text = stg_report_open(
        &load->report, (stg_problem_t){.severity = STG_ERROR,
                                       .code = SETTINGS_CODE_BAD_VALUE,
                                       .place = stg_place_of(stg_top_origin(load->snapshot, other)),
                                       .setting = stg_name(setting)});
    if (text) {
        stg_buffer_printf(text, "%s falls back on %s, and ", stg_name(setting), origin.name);
        put_value(text, setting, &origin.value);
        stg_buffer_printf(text, " %s", stg_buffer_text(&load->why));
    }
}

void stg_resolve_fallback(stg_load_t *load, settings_id_t id)
{
    const stg_setting_t setting = stg_setting(load->table, id);
    const settings_origin_t *const top = stg_top_origin(load->snapshot, id);
    if (top && top->rank >= STG_RANK_FALLBACK)
        return;
    const settings_value_t value = stg_snapshot_value(load->snapshot, id);
    if (falls_back(load, setting, &value))
        apply_fallback(load, setting, id);
    stg_keep_fixed_value(load, id);
}

static bool is_fixed(const stg_table_t *table, const stg_clause_t *clause)
{
    return stg_has_flag(stg_setting(table, (settings_id_t)clause->setting), SETTINGS_FLAG_FIXED);
}

/* Returns whether the tests hold. With `fixed` it judges only the tests of fixed settings, and
 * without it only the others. */
static bool tests_hold(const stg_load_t *load, stg_span_t tests, bool fixed)
{
    const stg_table_t *const table = load->table;
    for (size_t i = 0; i < tests.count; i++) {
        const stg_clause_t *const test = &table->clauses[tests.first + i];
        const stg_clause_t *const last = test + stg_has_operand(table, tests, i);
        i += last != test;
        if ((is_fixed(table, test) && is_fixed(table, last)) != fixed)
            continue;
        const settings_id_t id = (settings_id_t)test->setting;
        const settings_value_t value = current_value(load, id);
        const settings_value_t other = last == test
                                           ? table->constants[test->constant]
                                           : current_value(load, (settings_id_t)last->setting);
        if (!stg_value_test(stg_storage(stg_setting(table, id)), &value, (stg_operator_t)test->op,
                            &other))
            return false;
    }
    return true;
}

/* Returns the setting's lowest forced assignment, or NULL. Searches start below it, since any
 * number of rules may have piled theirs on top. */
static settings_origin_t *lowest_forced(const stg_load_t *load, settings_id_t id)
{
    return load->lowest_forced ? load->lowest_forced[id] : NULL;
}

static void note_forced(stg_load_t *load, settings_id_t id)
{
    if (!load->lowest_forced)
        load->lowest_forced =
            stg_arena_zeroed(&load->arena, load->table->setting_count, sizeof(settings_origin_t *));
    if (load->lowest_forced && !load->lowest_forced[id] && !stg_load_must_stop(load))
        load->lowest_forced[id] = load->snapshot->chains[id];
}

static const settings_origin_t *user_origin(const stg_load_t *load, settings_id_t id)
{
    const settings_origin_t *const forced = lowest_forced(load, id);
    const settings_origin_t *const origin =
        forced ? forced->shadowed : stg_top_origin(load->snapshot, id);
    return origin && stg_rank_is_user(origin->rank) ? origin : NULL;
}

static void note_override(stg_load_t *load, settings_id_t id, const settings_origin_t *forced)
{
    const stg_setting_t setting = stg_setting(load->table, id);
    const settings_origin_t *const user = user_origin(load, id);
    if (!user || stg_value_equal(stg_storage(setting), &user->value, &forced->value))
        return;
    stg_buffer_t *const text =
        stg_report_open(&load->report, (stg_problem_t){.severity = STG_NOTE,
                                                       .code = SETTINGS_CODE_RULE_OVERRIDE,
                                                       .place = stg_place_of(user),
                                                       .setting = stg_name(setting)});
    if (!text)
        return;
    stg_put_name_like(text, setting, user->key_style, "", 0);
    stg_buffer_printf(text, ": the rule \"%s\" overrides ", forced->name);
    put_value(text, setting, &user->value);
    stg_buffer_puts(text, " with ");
    put_value(text, setting, &forced->value);
}

static void apply_assignments(stg_load_t *load, const stg_rule_t *rule, stg_span_t assignments,
                              stg_rank_t rank)
{
    const stg_table_t *const table = load->table;
    for (size_t i = 0; i < assignments.count; i++) {
        const stg_clause_t *const clause = &table->clauses[assignments.first + i];
        const settings_id_t id = (settings_id_t)clause->setting;
        settings_origin_t origin = {
            .value = table->constants[clause->constant],
            .name = stg_text(table, rule->name),
            .rank = rank,
            .layer = SETTINGS_LAYER_RULE,
        };
        if (table->settings[id].type == SETTINGS_TYPE_PATH) {
            const char *const path =
                stg_expand_home(origin.value.as_string, &load->snapshot->arena);
            origin.value.as_string = path ? path : origin.value.as_string;
        }
        if (rank == STG_RANK_FORCE) {
            note_override(load, id, &origin);
            stg_add_origin(load, id, &origin);
            note_forced(load, id);
        } else {
            stg_add_origin_below(load, id, lowest_forced(load, id), &origin);
        }
    }
}

/* Returns whether a rule's error or warning is reported. It is not if a refused value may have
 * caused it, or if the defaults alone caused it before the first load. */
static bool is_message_due(const stg_load_t *load, stg_span_t tests)
{
    bool due = load->snapshot->loaded;
    for (size_t i = 0; i < tests.count; i++) {
        const settings_id_t id = (settings_id_t)load->table->clauses[tests.first + i].setting;
        if (load->rejected && load->rejected[id])
            return false;
        due |= user_origin(load, id) != NULL;
    }
    return due;
}

static void report_rule(stg_load_t *load, const stg_rule_t *rule, bool fails)
{
    const stg_table_t *const table = load->table;
    stg_buffer_t *const text = stg_report_open(
        &load->report,
        (stg_problem_t){
            .severity = fails ? STG_ERROR : STG_WARNING,
            .code = fails ? SETTINGS_CODE_RULE_ERROR : SETTINGS_CODE_RULE_WARNING,
            .place = {.layer = SETTINGS_LAYER_RULE, .name = stg_text(table, rule->name)}});
    if (!text)
        return;
    stg_buffer_puts(text, stg_text(table, fails ? rule->error : rule->warning));
    for (size_t i = 0; i < rule->when.count; i++) {
        const settings_id_t id = (settings_id_t)table->clauses[rule->when.first + i].setting;
        const settings_origin_t *const origin = stg_top_origin(load->snapshot, id);
        const settings_value_t value = current_value(load, id);
        stg_buffer_printf(text, "%s%s is ", i ? "; " : " (", stg_name(stg_setting(table, id)));
        put_value(text, stg_setting(table, id), &value);
        if (origin && origin->rank > STG_RANK_COMPUTED)
            stg_buffer_printf(text, ", from %s%s",
                              origin->layer == SETTINGS_LAYER_RULE ? "the rule " : "",
                              origin->layer == SETTINGS_LAYER_API ? "the API" : origin->name);
        if (origin && origin->line)
            stg_buffer_printf(text, ":%u", (unsigned)origin->line);
    }
    stg_buffer_putc(text, ')');
}

void stg_run_rules(stg_load_t *load)
{
    const stg_table_t *const table = load->table;
    const settings_snapshot_t *const previous = load->previous;
    bool *const fired =
        stg_arena_zeroed(&load->snapshot->arena, table->rule_count, 2 * sizeof *fired);
    if (!fired)
        return;
    bool *const fixed_tests_hold = fired + table->rule_count;
    load->snapshot->fired = fired;
    load->snapshot->fixed_tests_hold = fixed_tests_hold;
    for (size_t i = 0; i < table->rule_count; i++) {
        const stg_rule_t *const rule = &table->rules[i];
        /* An earlier rule may have changed a fixed setting, which is put back only later. */
        fixed_tests_hold[i] =
            previous->loaded ? previous->fixed_tests_hold[i] : tests_hold(load, rule->when, true);
        fired[i] = fixed_tests_hold[i] && tests_hold(load, rule->when, false);
        stg_note_inactive_categories(load, rule, fired[i]);
        if (!fired[i])
            continue;
        const bool is_new = load->reloads || !previous->fired || !previous->fired[i];
        if ((rule->error || (rule->warning && is_new)) && is_message_due(load, rule->when))
            report_rule(load, rule, rule->error != 0);
        apply_assignments(load, rule, rule->prefer, STG_RANK_PREFER);
        apply_assignments(load, rule, rule->force, STG_RANK_FORCE);
    }
}
