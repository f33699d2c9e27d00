/* Loading and changing: each call builds a whole snapshot, and publishes it or drops it. */
#include "registry/registry.h"

#include "support/file.h"
#include "types/command_line.h"
#include "writers/formats.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

static void remove_used_arguments(const stg_options_t *options, int *argc, char **argv)
{
    int kept = 0;
    for (int i = 0; i < options->count; i++)
        if (!options->taken[i])
            argv[kept++] = argv[i];
    if (kept < *argc)
        argv[kept] = NULL;
    *argc = kept;
}

/* Publishes the snapshot if the load has no error, and releases the lock. */
static settings_status_t commit(settings_registry_t *registry, stg_load_t *load)
{
    settings_change_t change = {0};
    if (load->snapshot)
        stg_load_resolve(load);
    settings_id_t *spare_ids = NULL;
    if (registry->watchers && load->snapshot && !stg_load_must_stop(load)) {
        const size_t size = load->table->declaration_count * sizeof(settings_id_t);
        settings_id_t *const ids = stg_arena_alloc(&load->arena, size);
        spare_ids = stg_arena_alloc(&load->arena, size);
        if (ids)
            change = stg_list_changes(registry, load->previous, load->snapshot, ids);
    }
    const settings_status_t status = stg_load_finish(load);
    stg_finish_pipes(&registry->pipes, !status);
    if (status || stg_snapshots_equal(load->previous, load->snapshot)) {
        change.count = 0;
    } else {
        load->snapshot->older = registry->current;
        stg_publish(registry, load->snapshot);
        load->snapshot = NULL;
    }
    stg_unlock_and_notify(registry, &load->report, &change, spare_ids);
    return status;
}

/* Prints the help or the version and drops the load's errors, since someone with a bad
 * configuration needs the help most. */
static settings_status_t print_answer(settings_registry_t *registry, stg_load_t *load,
                                      const stg_options_t *options)
{
    const stg_table_t *const table = registry->table;
    FILE *const stream = registry->answers ? registry->answers : stdout;
    stg_registry_unlock(registry);
    stg_report_free(&load->report);
    settings_status_t status = SETTINGS_OK;
    if (options->question == STG_ASKS_HELP)
        status = stg_print_help(&registry->defaults, options->command, stream);
    else if (fprintf(stream, "%s %s\n", stg_text(table, table->header.program),
                     stg_text(table, table->header.program_version)) < 0 ||
             fflush(stream))
        status = SETTINGS_ERROR_IO;
    if (!status)
        return SETTINGS_ANSWERED;

    const int error = errno;
    stg_report_t report = {.out_of_memory = status == SETTINGS_ERROR_MEMORY};
    stg_buffer_t *const text =
        stg_report_open(&report, (stg_problem_t){.severity = STG_ERROR,
                                                 .code = SETTINGS_CODE_FILE,
                                                 .place = {.layer = SETTINGS_LAYER_ARGV}});
    stg_buffer_puts(text, "can't write the answer: ");
    stg_put_errno(text, error);
    stg_report_finish(&report);
    stg_registry_lock(registry);
    stg_unlock_and_notify(registry, &report, &(settings_change_t){0}, NULL);
    errno = error;
    return status;
}

/* Makes one change, all or nothing. On success it removes from argv what the options source took.
 */
static settings_status_t make_change(settings_registry_t *registry, stg_input_t *input, int *argc,
                                     char **argv)
{
    if (!stg_registry_lock(registry))
        return SETTINGS_ERROR_USAGE;
    /* Reading a file is a cancellation point, which would leave the lock held. */
    int cancel_state;
    pthread_setcancelstate(PTHREAD_CANCEL_DISABLE, &cancel_state);
    stg_load_t load;
    input->pipes = &registry->pipes;
    input->root = registry->root;
    if (stg_load_start(&load, registry->current, input->reloads))
        stg_read_sources(&load, input);
    load.is_draft = registry->takes_drafts;
    load.lacks_operands |= registry->lacks_operands;
    const settings_status_t status = input->options.question
                                         ? print_answer(registry, &load, &input->options)
                                         : commit(registry, &load);
    if (status == SETTINGS_OK && argv)
        remove_used_arguments(&input->options, argc, argv);
    stg_load_free(&load);
    pthread_setcancelstate(cancel_state, NULL);
    return status;
}

settings_status_t settings_load(settings_registry_t *registry, int *argc, char **argv)
{
    if (!argc != !argv || (argc && *argc < 0))
        return SETTINGS_ERROR_USAGE;
    stg_input_t input = {.reloads = true, .options = {.count = argc ? *argc : 0, .words = argv}};
    return make_change(registry, &input, argc, argv);
}

settings_status_t settings_reload(settings_registry_t *registry)
{
    return settings_load(registry, NULL, NULL);
}

settings_status_t settings_load_buffer(settings_registry_t *registry, const char *name,
                                       const char *text, size_t length)
{
    if (!registry || !name || (!text && length) ||
        !stg_reads_layer(registry->table, SETTINGS_LAYER_FILE))
        return SETTINGS_ERROR_USAGE;
    stg_input_t input = {.buffer_name = name, .buffer_text = text, .buffer_length = length};
    return make_change(registry, &input, NULL, NULL);
}

settings_status_t settings_set_many(settings_registry_t *registry, const settings_pair_t *pairs,
                                    size_t count)
{
    for (size_t i = 0; i < count; i++)
        if (!pairs || !pairs[i].key)
            return SETTINGS_ERROR_USAGE;
    stg_input_t input = {.pairs = pairs, .pair_count = count};
    const settings_status_t status = make_change(registry, &input, NULL, NULL);
    return status == SETTINGS_ERROR_INVALID && input.has_unknown_name ? SETTINGS_ERROR_UNKNOWN
                                                                      : status;
}

settings_status_t settings_set(settings_registry_t *registry, const char *name, const char *text)
{
    return text ? settings_set_many(registry, &(settings_pair_t){.key = name, .text = text}, 1)
                : SETTINGS_ERROR_USAGE;
}

settings_status_t settings_unset(settings_registry_t *registry, const char *name)
{
    return settings_set_many(registry, &(settings_pair_t){.key = name, .text = NULL}, 1);
}

settings_status_t settings_use_root(settings_registry_t *registry, const char *folder)
{
    size_t length = folder ? strlen(folder) : 0;
    while (length && folder[length - 1] == '/')
        length--;
    if (!stg_registry_lock(registry))
        return SETTINGS_ERROR_USAGE;
    char *const root = length ? strndup(folder, length) : NULL;
    const bool failed = length && !root;
    if (!failed)
        free(__atomic_exchange_n(&registry->root, root, __ATOMIC_ACQ_REL));
    stg_registry_unlock(registry);
    return failed ? SETTINGS_ERROR_MEMORY : SETTINGS_OK;
}

void settings_answer_on(settings_registry_t *registry, FILE *stream)
{
    if (!stg_registry_lock(registry))
        return;
    registry->answers = stream;
    stg_registry_unlock(registry);
}
