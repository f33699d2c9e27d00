/* The list of sources. */
#include "sources/sources.h"

#include "types/command_line.h"

extern const stg_source_reader_t stg_options_reader, stg_environment_reader, stg_files_reader,
    stg_buffer_reader, stg_value_folders_reader, stg_api_reader, stg_policy_reader;

/* This is the order of reading, which is not that of precedence: the options and the environment
 * come before the files because they may name them. */
static const stg_source_reader_t *const READERS[] = {
    &stg_options_reader,       &stg_environment_reader, &stg_files_reader,  &stg_buffer_reader,
    &stg_value_folders_reader, &stg_api_reader,         &stg_policy_reader,
};

static bool renews(const stg_input_t *input, stg_lifetime_t lifetime)
{
    switch (lifetime) {
    case STG_UNTIL_RELOAD:
        return input->reloads;
    case STG_UNTIL_NEW_ARGV:
        return input->options.words != NULL;
    case STG_UNTIL_BUFFER_REPLACED:
        return input->buffer_name != NULL;
    case STG_UNTIL_UNSET:
        return input->pair_count > 0;
    case STG_UNTIL_NEXT_CHANGE:
        break;
    }
    return true;
}

static void run(stg_load_t *load, stg_input_t *input, const stg_source_t *source,
                stg_source_fn *step)
{
    if (!step || input->options.question || stg_load_must_stop(load) ||
        !renews(input, source->lifetime) || !stg_reads_layer(load->table, source->layer))
        return;
    load->report.position = source->rank;
    step(load, source, input);
}

void stg_read_sources(stg_load_t *load, stg_input_t *input)
{
    enum { COUNT = sizeof READERS / sizeof(const stg_source_reader_t *) };
    stg_carry_previous(load, input);
    for (size_t i = 0; i < COUNT; i++)
        run(load, input, &READERS[i]->source, READERS[i]->read);
    for (size_t i = 0; i < COUNT; i++)
        run(load, input, &READERS[i]->source, READERS[i]->finish);
}
