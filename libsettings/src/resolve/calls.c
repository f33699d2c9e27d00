#include "resolve/calls.h"

#include "support/c_locale.h"

#include <string.h>

static void put_formatted(stg_buffer_t *out, const char *format, va_list args)
    SETTINGS_PRINTF(2, 0);

static void put_formatted(stg_buffer_t *out, const char *format, va_list args)
{
    const locale_t own = stg_enter_c_locale();
    stg_buffer_vprintf(out, format, args);
    stg_leave_c_locale(own);
}

/* Returns the empty buffer for the function's answer, which replaces any earlier one. */
static stg_buffer_t *start_answer(settings_call_t *call)
{
    call->answered = true;
    stg_buffer_cut(call->answer, 0);
    return call->answer;
}

/* The program's message may quote the value, so it is withheld if the setting is a secret. */
static bool concerns_secret(const settings_call_t *call)
{
    const settings_id_t id = stg_name_id(call->assignment->match.name);
    return stg_is_secret_id(call->load->table, id);
}

/* Returns the buffer for the program's message, or NULL if the message is withheld. */
static stg_buffer_t *start_message(const settings_call_t *call, stg_severity_t severity,
                                   settings_code_t code)
{
    stg_buffer_t *const text = stg_open_key_problem(call->load, call->assignment, severity, code);
    if (!text || !concerns_secret(call))
        return text;
    stg_buffer_puts(text, "the program's message is withheld, since the value is a secret");
    return NULL;
}

static stg_buffer_t *start_refusal(settings_call_t *call)
{
    if (call->role == STG_ROLE_TRANSLATE)
        return start_message(call, STG_ERROR, SETTINGS_CODE_BAD_VALUE);
    if (call->refused)
        return NULL;
    call->refused = true;
    stg_buffer_t *const text = start_answer(call);
    stg_buffer_puts(text, call->role == STG_ROLE_COMPUTED ? "has no default" : "is not accepted");
    if (concerns_secret(call))
        return NULL;
    stg_buffer_puts(text, ": ");
    return text;
}

static void put_verdict(settings_call_t *call, stg_severity_t severity, const char *format,
                        va_list args) SETTINGS_PRINTF(3, 0);

static void put_verdict(settings_call_t *call, stg_severity_t severity, const char *format,
                        va_list args)
{
    bool is_withheld = false;
    stg_buffer_t *const text = stg_open_verdict(call, severity, &is_withheld);
    if (text && is_withheld)
        stg_buffer_puts(text, "the program's message is withheld, since it concerns a secret");
    else if (text)
        put_formatted(text, format, args);
    stg_close_verdict(call, text);
}

void settings_refuse(settings_call_t *call, const char *format, ...)
{
    const bool is_verdict = call && call->role == STG_ROLE_VALIDATE;
    stg_buffer_t *const text = call && !is_verdict ? start_refusal(call) : NULL;
    va_list args;
    va_start(args, format);
    if (is_verdict)
        put_verdict(call, STG_ERROR, format, args);
    else if (text)
        put_formatted(text, format, args);
    va_end(args);
}

void settings_call_warn(settings_call_t *call, const char *format, ...)
{
    const bool is_verdict = call && call->role == STG_ROLE_VALIDATE;
    stg_buffer_t *const text =
        call && !is_verdict ? start_message(call, STG_WARNING, SETTINGS_CODE_FUNCTION_WARNING)
                            : NULL;
    va_list args;
    va_start(args, format);
    if (is_verdict)
        put_verdict(call, STG_WARNING, format, args);
    else if (text)
        put_formatted(text, format, args);
    va_end(args);
}

void settings_provide(settings_call_t *call, const char *format, ...)
{
    va_list args;
    va_start(args, format);
    if (call && call->role == STG_ROLE_COMPUTED && !call->refused)
        put_formatted(start_answer(call), format, args);
    va_end(args);
}

static bool concerns_one_setting(const settings_call_t *call)
{
    return call && (call->role == STG_ROLE_CHECK || call->role == STG_ROLE_COMPUTED);
}

/* A plug-in knows its settings by their own names. */
const char *settings_call_setting(const settings_call_t *call)
{
    if (!concerns_one_setting(call))
        return NULL;
    return stg_name(stg_setting(call->load->table, stg_name_id(call->assignment->match.name))) +
           (call->plugin ? strlen(call->plugin->prefix) : 0);
}

const char *settings_call_instance(const settings_call_t *call)
{
    const stg_slice_t name =
        concerns_one_setting(call) ? call->assignment->instance : (stg_slice_t){0};
    return name.text ? stg_arena_text(&call->load->arena, name.text, name.length) : NULL;
}

void *settings_call_data(const settings_call_t *call)
{
    return call ? call->data : NULL;
}

static const stg_layout_t *find_plugin(const stg_plugins_t *plugins, stg_index_t function)
{
    for (size_t i = 1; plugins && i < plugins->count; i++)
        if (function - plugins->layouts[i].functions.first < plugins->layouts[i].functions.count)
            return &plugins->layouts[i];
    return NULL;
}

settings_call_t stg_new_call(stg_load_t *load, stg_index_t index,
                             const stg_assignment_t *assignment, stg_buffer_t *answer)
{
    const stg_table_t *const table = load->table;
    return (settings_call_t){
        .role = table->functions[index].role,
        .data = table->function_data ? table->function_data[index] : NULL,
        .load = load,
        .assignment = assignment,
        .answer = answer,
        .plugin = find_plugin(table->plugins, index),
    };
}

bool stg_run_check(stg_load_t *load, const stg_assignment_t *assignment,
                   const settings_value_t *value)
{
    const stg_index_t index = load->table->settings[stg_name_id(assignment->match.name)].check;
    settings_check_fn *const check = (settings_check_fn *)load->table->function_code[index];
    settings_call_t call = stg_new_call(load, index, assignment, &load->why);
    if (check && !load->snapshot->arena.failed)
        check(&call, value);
    return !call.refused;
}

/* A default that follows from other settings is computed again at every change. */
static void note_that_it_follows(stg_load_t *load, stg_setting_t setting)
{
    settings_snapshot_t *const snapshot = load->snapshot;
    if (!snapshot->follows_others)
        snapshot->follows_others =
            stg_arena_zeroed(&snapshot->arena, load->table->declaration_count, sizeof(bool));
    if (snapshot->follows_others)
        snapshot->follows_others[stg_declared_id(setting)] = true;
}

static void remove_earlier_result(stg_load_t *load, settings_id_t id)
{
    settings_origin_t **link = stg_chain_of(load->snapshot, id);
    while (*link && (*link)->rank != STG_RANK_COMPUTED)
        link = &(*link)->shadowed;
    if (*link)
        stg_remove_origin(load, id, link);
}

void stg_run_computed(stg_load_t *load, settings_id_t id)
{
    const stg_table_t *const table = load->table;
    const stg_setting_t setting = stg_setting_in(load->snapshot, id);
    const stg_index_t index = setting.record->computed;
    const stg_source_t source = {
        .rank = STG_RANK_COMPUTED,
        .layer = SETTINGS_LAYER_COMPUTED,
        .lifetime = STG_UNTIL_RELOAD,
        .name = stg_text(table, table->functions[index].name),
    };
    stg_name_record_t name;
    stg_assignment_t assignment = stg_own_assignment(load, setting, &source, &name);
    settings_computed_fn *const computed = (settings_computed_fn *)table->function_code[index];
    settings_call_t call = stg_new_call(load, index, &assignment, &load->scratch);
    remove_earlier_result(load, id);
    if (computed)
        computed(&call);
    if (call.has_read_candidate)
        note_that_it_follows(load, setting);
    if (!call.answered)
        return;

    assignment.text = stg_buffer_text(call.answer);
    if (call.refused) {
        stg_report_key(load, &assignment, STG_ERROR, SETTINGS_CODE_BAD_VALUE, "it %s",
                       assignment.text);
        return;
    }
    settings_origin_t origin = {.name = source.name,
                                .rank = source.rank,
                                .layer = source.layer,
                                .lifetime = source.lifetime};
    if (stg_parse_assignment(load, &assignment, &origin.value))
        stg_add_origin(load, id, &origin);
}
