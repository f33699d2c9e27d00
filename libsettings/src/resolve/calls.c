#include "resolve/load.h"

#include "support/c_locale.h"

#include <string.h>

struct settings_call {
    stg_setting_t setting;
    void *data;
    stg_buffer_t *text; /* the reason for a refusal, or a computed default */
    bool computing;
    bool answered;
    bool refused;
};

static void answer(settings_call_t *call, const char *lead, const char *format, va_list args)
    SETTINGS_PRINTF(3, 0);

static void answer(settings_call_t *call, const char *lead, const char *format, va_list args)
{
    const locale_t own = stg_enter_c_locale();
    call->answered = true;
    stg_buffer_cut(call->text, 0);
    stg_buffer_puts(call->text, lead);
    stg_buffer_vprintf(call->text, format, args);
    stg_leave_c_locale(own);
}

void settings_refuse(settings_call_t *call, const char *format, ...)
{
    va_list args;
    va_start(args, format);
    if (call && !call->refused) {
        call->refused = true;
        answer(call, call->computing ? "has no default: " : "is not accepted: ", format, args);
    }
    va_end(args);
}

void settings_provide(settings_call_t *call, const char *format, ...)
{
    va_list args;
    va_start(args, format);
    if (call && call->computing && !call->refused)
        answer(call, "", format, args);
    va_end(args);
}

const char *settings_call_setting(const settings_call_t *call)
{
    return call ? stg_name(call->setting) : NULL;
}

void *settings_call_data(const settings_call_t *call)
{
    return call ? call->data : NULL;
}

bool stg_run_check(stg_load_t *load, stg_setting_t setting, const settings_value_t *value)
{
    const settings_table_function_t *const function = &load->table->functions[setting.entry->check];
    settings_call_t call = {setting, function->data, &load->why, false, false, false};
    if (function->check && !load->snapshot->arena.failed)
        function->check(&call, value);
    /* The reason may quote the value. */
    if (call.answered && stg_is_secret(setting)) {
        stg_buffer_cut(&load->why, 0);
        stg_buffer_puts(&load->why, "is not accepted");
    }
    return !call.answered;
}

void stg_run_computed(stg_load_t *load, settings_id_t id)
{
    const stg_setting_t setting = stg_setting(load->table, id);
    const settings_table_function_t *const function =
        &load->table->functions[setting.entry->computed];
    settings_call_t call = {setting, function->data, &load->scratch, true, false, false};
    if (function->computed)
        function->computed(&call);
    if (!call.answered)
        return;

    const char *const name = stg_text(load->table, function->name);
    const settings_table_name_t own_name = {setting.entry->name, (uint32_t)id * 4};
    const stg_assignment_t assignment = {
        .source = &(stg_source_t){.layer = SETTINGS_LAYER_COMPUTED, .file = name},
        .match.name = &own_name,
        .key = stg_name(setting),
        .key_length = strlen(stg_name(setting)),
        .text = stg_buffer_text(&load->scratch),
    };
    if (call.refused) {
        stg_buffer_t *const text =
            stg_object(load, &assignment, STG_ERROR, SETTINGS_CODE_BAD_VALUE);
        if (text)
            stg_buffer_printf(text, "it %s",
                              stg_is_secret(setting) ? "has no default" : assignment.text);
        return;
    }
    settings_origin_t origin = {
        .name = name, .rank = STG_RANK_COMPUTED, .layer = SETTINGS_LAYER_COMPUTED};
    if (stg_judge(load, &assignment, &origin.value))
        stg_push(load, id, &origin);
}
