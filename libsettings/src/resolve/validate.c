/* The program's judgement of a whole configuration, before that is published. */
#include "resolve/calls.h"

const settings_snapshot_t *settings_call_candidate(settings_call_t *call)
{
    if (!call || (call->role != STG_ROLE_COMPUTED && call->role != STG_ROLE_VALIDATE))
        return NULL;
    stg_load_t *const load = call->load;
    const settings_snapshot_t *const snapshot = load->snapshot;
    call->has_read_candidate = true;
    if (load->table->plugins && !snapshot->views)
        load->table->plugins->make_views(load);
    if (!call->plugin)
        return snapshot;
    for (size_t i = 0; snapshot->views && i < snapshot->view_count; i++)
        if (snapshot->views[i]->table == call->plugin->table)
            return snapshot->views[i];
    /* Memory has run out, so the load will fail whatever the function makes of this. */
    return call->plugin->defaults;
}

settings_status_t settings_call_blame(settings_call_t *call, const char *name)
{
    if (!call || !name || call->role != STG_ROLE_VALIDATE)
        return SETTINGS_ERROR_USAGE;
    stg_load_t *const load = call->load;
    stg_buffer_cut(&load->scratch, 0);
    stg_buffer_printf(&load->scratch, "%s%s", call->plugin ? call->plugin->prefix : "", name);
    const stg_path_t path =
        stg_find_path(load->table, stg_buffer_text(&load->scratch), load->scratch.length);
    const settings_id_t id = stg_id_of_path(load->snapshot, path);
    if (id < 0)
        return SETTINGS_ERROR_UNKNOWN;
    stg_buffer_add(&call->blamed, &id, sizeof id);
    return call->blamed.failed ? SETTINGS_ERROR_MEMORY : SETTINGS_OK;
}

/* The message stands where a user gave the first of the settings, since that is what to edit. */
stg_buffer_t *stg_open_verdict(settings_call_t *call, stg_severity_t severity, bool *is_withheld)
{
    stg_load_t *const load = call->load;
    const settings_id_t *const ids = (const void *)call->blamed.data;
    stg_problem_t problem = {
        .severity = severity,
        .code = severity == STG_ERROR ? SETTINGS_CODE_VALIDATION : SETTINGS_CODE_FUNCTION_WARNING,
        .place = {.layer = SETTINGS_LAYER_DEFAULT,
                  .name = stg_text(load->table, load->table->header.program)},
    };
    for (size_t i = call->blamed.length / sizeof *ids; i-- > 0;) {
        const stg_setting_t setting = stg_setting_in(load->snapshot, ids[i]);
        const settings_origin_t *const origin = stg_user_origin(load->snapshot, ids[i]);
        problem.setting = stg_path_for_report(load, setting, stg_instance_of(setting));
        problem.place = origin ? stg_place_of(origin) : problem.place;
        *is_withheld |= stg_is_secret(setting);
    }
    return stg_report_open(&load->report, problem);
}

void stg_close_verdict(settings_call_t *call, stg_buffer_t *text)
{
    stg_load_t *const load = call->load;
    const settings_id_t *const ids = (const void *)call->blamed.data;
    const size_t count = call->blamed.length / sizeof *ids;
    for (size_t i = 0; text && i < count; i++) {
        const stg_setting_t setting = stg_setting_in(load->snapshot, ids[i]);
        stg_buffer_puts(text, i ? "; " : " (");
        stg_put_value_and_origin(text, load, setting,
                                 stg_path_for_report(load, setting, stg_instance_of(setting)));
    }
    if (text && count)
        stg_buffer_putc(text, ')');
    stg_buffer_cut(&call->blamed, 0);
}

static void run(stg_load_t *load, stg_index_t index)
{
    settings_validate_fn *const validate =
        (settings_validate_fn *)load->table->function_code[index];
    if (!validate)
        return;
    settings_call_t call = stg_new_call(load, index, NULL, NULL);
    validate(&call);
    load->report.out_of_memory |= call.blamed.failed;
    stg_buffer_free(&call.blamed);
}

void stg_validate(stg_load_t *load)
{
    const stg_plugins_t *const plugins = load->table->plugins;
    if (!load->snapshot->loaded || load->is_draft || stg_report_errors(&load->report) ||
        stg_load_must_stop(load))
        return;
    if (load->table->header.validate)
        run(load, load->table->header.validate);
    for (size_t i = 1; plugins && i < plugins->count; i++) {
        const stg_layout_t *const layout = &plugins->layouts[i];
        if (layout->table && layout->table->header.validate)
            run(load, layout->functions.first + layout->table->header.validate);
    }
}
