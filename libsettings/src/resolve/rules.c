/* Runs the rules. One that names a member of a group runs once for each instance. */
#include "resolve/load.h"

#include "types/home.h"
#include "types/value.h"

/* One run of a rule. */
typedef struct run {
    stg_load_t *load;
    const stg_rule_t *rule;
    const stg_node_t *instance; /* NULL unless the rule names a member */
    bool has_fired; /* for an earlier instance, so the plain settings have been assigned */
} run_t;

static stg_setting_t setting_of(const run_t *run, const stg_clause_t *clause)
{
    return stg_setting_in(run->load->snapshot,
                          stg_id_in(run->instance, (settings_id_t)clause->setting));
}

static bool is_fixed_and_plain(const stg_table_t *table, const stg_clause_t *clause)
{
    const stg_setting_t setting = stg_setting(table, (settings_id_t)clause->setting);
    return stg_has_flag(setting, SETTINGS_FLAG_FIXED) && !setting.record->group;
}

/* Returns whether the tests hold. With `fixed` it judges only the tests of fixed plain settings,
 * and without it only the others. */
static bool tests_hold(const run_t *run, bool fixed)
{
    const stg_table_t *const table = run->load->table;
    const stg_span_t tests = run->rule->when;
    for (size_t i = 0; i < tests.count; i++) {
        const stg_clause_t *const test = &table->clauses[tests.first + i];
        const stg_clause_t *const last = test + stg_has_operand(table, tests, i);
        i += last != test;
        if ((is_fixed_and_plain(table, test) && is_fixed_and_plain(table, last)) != fixed)
            continue;
        const stg_setting_t setting = setting_of(run, test);
        const settings_value_t value = stg_present_value(run->load, stg_id(setting));
        const settings_value_t other =
            last == test ? table->constants[test->constant]
                         : stg_present_value(run->load, stg_id(setting_of(run, last)));
        if (!stg_value_test(setting, &value, (stg_operator_t)test->op, &other))
            return false;
    }
    return true;
}

/* Returns a plain setting's lowest forced assignment, or NULL. Searches start below it, since any
 * number of rules may have piled theirs on top. */
static settings_origin_t *lowest_forced(const stg_load_t *load, settings_id_t id)
{
    return load->lowest_forced && stg_has_setting(load->table, id) ? load->lowest_forced[id] : NULL;
}

static void note_forced(stg_load_t *load, settings_id_t id)
{
    if (!stg_has_setting(load->table, id))
        return;
    if (!load->lowest_forced)
        load->lowest_forced =
            stg_arena_zeroed(&load->arena, load->table->setting_count, sizeof(settings_origin_t *));
    if (load->lowest_forced && !load->lowest_forced[id] && !stg_load_must_stop(load))
        load->lowest_forced[id] = load->snapshot->chains[id];
}

static const settings_origin_t *user_origin(const stg_load_t *load, settings_id_t id)
{
    const settings_origin_t *const forced = lowest_forced(load, id);
    if (!forced)
        return stg_user_origin(load->snapshot, id);
    return forced->shadowed && stg_rank_is_user(forced->shadowed->rank) ? forced->shadowed : NULL;
}

static void note_override(stg_load_t *load, stg_setting_t setting, const settings_origin_t *forced)
{
    const settings_origin_t *const user = user_origin(load, stg_id(setting));
    if (!user || stg_value_equal(setting, &user->value, &forced->value))
        return;
    const stg_slice_t instance = stg_instance_of(setting);
    const stg_problem_t problem = {.severity = STG_NOTE,
                                   .code = SETTINGS_CODE_RULE_OVERRIDE,
                                   .place = stg_place_of(user),
                                   .setting = stg_path_for_report(load, setting, instance)};
    stg_buffer_t *const text = stg_report_open(&load->report, problem);
    if (!text)
        return;
    stg_put_path(text, setting, instance, user->key_style);
    stg_buffer_printf(text, ": the rule \"%s\" overrides ", forced->name);
    stg_put_short_value(text, setting, &user->value);
    stg_buffer_puts(text, " with ");
    stg_put_short_value(text, setting, &forced->value);
}

static void apply_assignments(const run_t *run, stg_span_t assignments, stg_rank_t rank)
{
    stg_load_t *const load = run->load;
    const stg_table_t *const table = load->table;
    for (size_t i = 0; i < assignments.count; i++) {
        const stg_clause_t *const clause = &table->clauses[assignments.first + i];
        const stg_setting_t setting = setting_of(run, clause);
        const settings_id_t id = stg_id(setting);
        if (run->has_fired && !setting.node)
            continue;
        settings_origin_t origin = {
            .value = table->constants[clause->constant],
            .name = stg_text(table, run->rule->name),
            .rank = rank,
            .layer = SETTINGS_LAYER_RULE,
        };
        stg_expand_home_paths(setting, &origin.value, &load->snapshot->arena);
        if (rank == STG_RANK_FORCE) {
            note_override(load, setting, &origin);
            stg_add_origin(load, id, &origin);
            note_forced(load, id);
        } else {
            stg_add_origin_below(load, id, lowest_forced(load, id), &origin);
        }
    }
}

/* Returns whether a rule's error or warning is reported. It is not if a refused value may have
 * caused it, or if the defaults alone caused it before the first load. */
static bool is_message_due(const run_t *run)
{
    const stg_load_t *const load = run->load;
    if (load->is_one_file)
        return false;
    bool due = load->snapshot->loaded;
    for (size_t i = 0; i < run->rule->when.count; i++) {
        const stg_setting_t setting =
            setting_of(run, &load->table->clauses[run->rule->when.first + i]);
        if (stg_is_rejected(load, setting))
            return false;
        due |= user_origin(load, stg_id(setting)) != NULL;
    }
    return due;
}

void stg_put_value_and_origin(stg_buffer_t *text, const stg_load_t *load, stg_setting_t setting,
                              const char *name)
{
    const settings_origin_t *const origin = stg_top_origin(load->snapshot, stg_id(setting));
    const settings_value_t value = stg_present_value(load, stg_id(setting));
    stg_buffer_printf(text, "%s is ", name);
    stg_put_short_value(text, setting, &value);
    if (origin && origin->rank > STG_RANK_COMPUTED)
        stg_buffer_printf(text, ", from %s%s",
                          origin->layer == SETTINGS_LAYER_RULE ? "the rule " : "",
                          origin->layer == SETTINGS_LAYER_API ? "the API" : origin->name);
    if (origin && origin->line)
        stg_buffer_printf(text, ":%u", (unsigned)origin->line);
}

static void report_rule(const run_t *run)
{
    const stg_table_t *const table = run->load->table;
    const stg_rule_t *const rule = run->rule;
    const stg_problem_t problem = {
        .severity = rule->error ? STG_ERROR : STG_WARNING,
        .code = rule->error ? SETTINGS_CODE_RULE_ERROR : SETTINGS_CODE_RULE_WARNING,
        .place = {.layer = SETTINGS_LAYER_RULE, .name = stg_text(table, rule->name)},
    };
    stg_buffer_t *const text = stg_report_open(&run->load->report, problem);
    if (!text)
        return;
    if (run->instance)
        stg_put_instance(text, table, run->instance);
    stg_buffer_printf(text, "%s%s", run->instance ? ": " : "",
                      stg_text(table, rule->error ? rule->error : rule->warning));
    for (size_t i = 0; i < rule->when.count; i++) {
        stg_buffer_puts(text, i ? "; " : " (");
        const stg_setting_t tested = setting_of(run, &table->clauses[rule->when.first + i]);
        stg_put_value_and_origin(text, run->load, tested, stg_member_name(tested));
    }
    stg_buffer_putc(text, ')');
}

/* `fired_before` is the previous snapshot's array for the same instance, or NULL. */
static void fire(const run_t *run, const bool *fired_before)
{
    const stg_rule_t *const rule = run->rule;
    const bool is_new =
        run->load->reloads || !fired_before || !fired_before[rule - run->load->table->rules];
    if ((rule->error || (rule->warning && is_new)) && is_message_due(run))
        report_rule(run);
    apply_assignments(run, rule->prefer, STG_RANK_PREFER);
    apply_assignments(run, rule->force, STG_RANK_FORCE);
}

static void run_for_instances(stg_load_t *load, const stg_rule_t *rule)
{
    const stg_table_t *const table = load->table;
    const stg_nodes_t instances = stg_instances(load->snapshot, &table->groups[rule->group - 1]);
    run_t run = {.load = load, .rule = rule};
    for (size_t i = 0; i < instances.count && !stg_load_must_stop(load); i++) {
        stg_node_t *const instance = instances.items[i];
        run.instance = instance;
        if (!tests_hold(&run, false))
            continue;
        if (!instance->fired)
            instance->fired =
                stg_arena_zeroed(&load->snapshot->arena, table->rule_count, sizeof(bool));
        if (instance->fired)
            instance->fired[rule - table->rules] = true;
        fire(&run, instance->is_new ? NULL : stg_node_of(load->previous, instance->id)->fired);
        run.has_fired = true;
        stg_check_memory(load, stg_place_of(instance->chains[0]), NULL);
    }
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
        const run_t run = {.load = load, .rule = &table->rules[i]};
        /* An earlier rule may have changed a fixed setting, which is put back only later. */
        const bool was_judged =
            previous->loaded &&
            !stg_is_newcomer(previous, table->clauses[run.rule->when.first].setting);
        fixed_tests_hold[i] = was_judged ? previous->fixed_tests_hold[i] : tests_hold(&run, true);
        fired[i] = fixed_tests_hold[i] && !run.rule->group && tests_hold(&run, false);
        stg_note_inactive_categories(load->snapshot, &load->snapshot->arena, run.rule, fired[i]);
        if (fired[i])
            fire(&run, previous->fired);
        else if (fixed_tests_hold[i] && run.rule->group)
            run_for_instances(load, run.rule);
    }
}
