#include "edit/trial.h"

bool stg_open_lone_loader(stg_lone_loader_t *loader, const settings_snapshot_t *defaults)
{
    loader->pipes = NULL;
    if (stg_load_start(&loader->defaults, defaults, false))
        stg_load_resolve(&loader->defaults);
    return stg_load_finish(&loader->defaults) != SETTINGS_ERROR_MEMORY;
}

void stg_close_lone_loader(stg_lone_loader_t *loader)
{
    stg_end_trial(&loader->defaults);
    stg_free_pipes(loader->pipes);
}

settings_status_t stg_load_alone(stg_lone_loader_t *loader, stg_load_t *load, stg_input_t input,
                                 const char *name)
{
    input.pipes = &loader->pipes;
    if (stg_load_start(load, loader->defaults.snapshot, false)) {
        load->is_draft = load->is_one_file = load->lacks_operands = true;
        stg_carry_previous(load, &input);
        stg_read_one_file(load, &input, name);
        stg_load_resolve(load);
    }
    stg_finish_pipes(&loader->pipes, true);
    return stg_load_finish(load);
}

void stg_end_trial(stg_load_t *load)
{
    stg_report_free(&load->report);
    stg_load_free(load);
}
