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

void settings_refuse(settings_call_t *call, const char *format, ...)
{
    stg_buffer_t *const text = call ? start_refusal(call) : NULL;
    va_list args;
    va_start(args, format);
    if (text)
        put_formatted(text, format, args);
    va_end(args);
}

void settings_warn(settings_call_t *call, const char *format, ...)
{
    stg_buffer_t *const text =
        call ? start_message(call, STG_WARNING, SETTINGS_CODE_FUNCTION_WARNING) : NULL;
    va_list args;
    va_start(args, format);
    if (text)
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

const char *settings_call_setting(const settings_call_t *call)
{
    if (!call || call->role == STG_ROLE_TRANSLATE)
        return NULL;
    return stg_name(stg_setting(call->load->table, stg_name_id(call->assignment->match.name)));
}

const char *settings_call_instance(const settings_call_t *call)
{
    const stg_slice_t name =
        call && call->role != STG_ROLE_TRANSLATE ? call->assignment->instance : (stg_slice_t){0};
    return name.text ? stg_arena_text(&call->load->arena, name.text, name.length) : NULL;
}

void *settings_call_data(const settings_call_t *call)
{
    return call ? call->data : NULL;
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
    if (computed)
        computed(&call);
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
