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

/* Takes a step of each extension that has it. */
#define FOR_EACH_EXTENSION(registry, step, argument)                                               \
    for (size_t kind = 0; kind < STG_EXTENSION_KINDS; kind++)                                      \
        if ((registry)->extensions[kind] && (registry)->extensions[kind]->step)                    \
    (registry)->extensions[kind]->step(registry, argument)

static void publish(settings_registry_t *registry, stg_change_t *change)
{
    settings_snapshot_t *const snapshot = change->load.snapshot;
    snapshot->older = registry->current->generation ? registry->current : NULL;
    snapshot->start = change->start;
    change->load.snapshot = change->start = NULL;
    stg_publish(registry, snapshot);
    FOR_EACH_EXTENSION(registry, publish, snapshot);
}

/* Publishes the snapshot if the load has no error, and releases the lock. */
static void commit(settings_registry_t *registry, stg_change_t *change)
{
    stg_load_t *const load = &change->load;
    if (load->snapshot && !stg_load_must_stop(load) && !stg_report_errors(&load->report)) {
        if (registry->watchers)
            change->notice =
                stg_make_notice(registry, load->previous, load->snapshot, &load->arena);
        FOR_EACH_EXTENSION(registry, prepare, change);
    }
    change->status = stg_load_finish(load);
    FOR_EACH_EXTENSION(registry, review, change);
    const bool succeeds = !change->status && !change->is_dropped;
    stg_finish_pipes(&registry->pipes, succeeds);
    if (succeeds && (change->start || !stg_snapshots_equal(load->previous, load->snapshot)))
        publish(registry, change);
    else
        change->notice = (stg_notice_t){0};
    if (change->is_dropped)
        stg_report_free(&load->report);
    stg_unlock_and_notify(registry, &load->report, &change->notice);
}

static settings_status_t write_answer(const stg_table_t *table, const stg_options_t *options,
                                      FILE *stream)
{
    if (options->question == STG_ASKS_HELP)
        return stg_print_help(&(settings_snapshot_t){.table = table, .values = table->defaults},
                              options->command, stream);
    return fprintf(stream, "%s %s\n", stg_text(table, table->header.program),
                   stg_text(table, table->header.program_version)) < 0 ||
                   fflush(stream)
               ? SETTINGS_ERROR_IO
               : SETTINGS_OK;
}

/* Prints the help or the version and drops the load's errors, since someone with a bad
 * configuration needs the help most. */
static void answer(settings_registry_t *registry, stg_change_t *change)
{
    FILE *const stream = registry->answers ? registry->answers : stdout;
    change->status = SETTINGS_ANSWERED;
    FOR_EACH_EXTENSION(registry, review, change);
    stg_registry_unlock(registry);
    stg_report_free(&change->load.report);
    const settings_status_t status =
        write_answer(change->load.table, &change->input.options, stream);
    if (!status)
        return;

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
    stg_unlock_and_notify(registry, &report, &(stg_notice_t){0});
    change->status = status;
    errno = error;
}

static void run_load(settings_registry_t *registry, stg_change_t *change)
{
    stg_load_t *const load = &change->load;
    stg_input_t *const input = &change->input;
    input->pipes = &registry->pipes;
    input->root = registry->root;
    if (!stg_load_start(load, change->start ? change->start : registry->current, input->reloads))
        return;
    FOR_EACH_EXTENSION(registry, start, change);
    stg_read_sources(load, input);
    load->is_draft = registry->takes_drafts || input->options.has_put_off_help;
    load->lacks_operands |= registry->lacks_operands;
    if (!input->options.question)
        stg_load_resolve(load);
    if (input->options.has_put_off_help && stg_report_errors(&load->report))
        input->options.question = STG_ASKS_HELP;
}

settings_status_t stg_change_and_unlock(settings_registry_t *registry, stg_change_t *change)
{
    if (registry->extensions[STG_MOUNTED])
        return registry->extensions[STG_MOUNTED]->forward(registry, change);
    /* Reading a file is a cancellation point, which would leave the lock held. */
    int cancel_state;
    pthread_setcancelstate(PTHREAD_CANCEL_DISABLE, &cancel_state);
    run_load(registry, change);
    (change->input.options.question ? answer : commit)(registry, change);
    if (change->status == SETTINGS_OK && change->argv)
        remove_used_arguments(&change->input.options, change->argc, change->argv);
    stg_load_free(&change->load);
    if (change->start)
        stg_free_snapshot(change->start);
    pthread_setcancelstate(cancel_state, NULL);
    return change->status;
}

static settings_status_t make_change(settings_registry_t *registry, stg_change_t *change)
{
    return stg_registry_lock(registry) ? stg_change_and_unlock(registry, change)
                                       : SETTINGS_ERROR_USAGE;
}

settings_status_t settings_load(settings_registry_t *registry, int *argc, char **argv)
{
    if (!argc != !argv || (argc && *argc < 0))
        return SETTINGS_ERROR_USAGE;
    stg_change_t change = {
        .input = {.reloads = true, .options = {.count = argc ? *argc : 0, .words = argv}}};
    change.argc = argc;
    change.argv = argv;
    return make_change(registry, &change);
}

settings_status_t settings_reload(settings_registry_t *registry)
{
    return settings_load(registry, NULL, NULL);
}

settings_status_t settings_load_buffer(settings_registry_t *registry, const char *name,
                                       const char *text, size_t length)
{
    if (!registry || !name || (!text && length) ||
        !stg_reads_layer(registry->defaults.table, SETTINGS_LAYER_FILE))
        return SETTINGS_ERROR_USAGE;
    stg_change_t change = {
        .input = {.buffer_name = name, .buffer_text = text, .buffer_length = length}};
    return make_change(registry, &change);
}

settings_status_t settings_set_many(settings_registry_t *registry, const settings_pair_t *pairs,
                                    size_t count)
{
    for (size_t i = 0; i < count; i++)
        if (!pairs || !pairs[i].key)
            return SETTINGS_ERROR_USAGE;
    stg_change_t change = {.input = {.pairs = pairs, .pair_count = count}};
    const settings_status_t status = make_change(registry, &change);
    return status == SETTINGS_ERROR_INVALID && change.input.has_unknown_name
               ? SETTINGS_ERROR_UNKNOWN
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
