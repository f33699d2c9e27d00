/* Loading and changing: each call builds a whole snapshot, and publishes it or drops it. */
#include "registry/registry.h"

#include "support/file.h"
#include "types/value.h"

#include <errno.h>

typedef struct transaction {
    settings_registry_t *registry;
    stg_load_t load;
    int cancel_state;
} transaction_t;

/* Returns whether there is a snapshot to build. */
static bool begin(transaction_t *transaction, settings_registry_t *registry, bool rereads,
                  stg_carried_t carried)
{
    transaction->registry = registry;
    /* Reading a file is a cancellation point, which would leave the lock held. */
    pthread_setcancelstate(PTHREAD_CANCEL_DISABLE, &transaction->cancel_state);
    if (!stg_load_start(&transaction->load, registry->current, rereads))
        return false;
    stg_read_previous(&transaction->load, carried);
    return true;
}

static settings_change_t list_changes(transaction_t *transaction)
{
    stg_load_t *const load = &transaction->load;
    settings_id_t *const ids =
        stg_arena_alloc(&load->arena, load->table->setting_count * sizeof *ids);
    settings_change_t change = {transaction->registry, load->previous, load->snapshot, ids, 0};
    for (settings_id_t id = 0; ids && stg_has_setting(load->table, id); id++) {
        const settings_value_t before = stg_snapshot_value(load->previous, id);
        const settings_value_t after = stg_snapshot_value(load->snapshot, id);
        if (!stg_value_equal(stg_storage(stg_setting(load->table, id)), &before, &after))
            ids[change.count++] = id;
    }
    return change;
}

static void remove_taken(const stg_options_t *options, int *argc, char **argv)
{
    int kept = 0;
    for (int i = 0; i < options->count; i++)
        if (!options->taken[i])
            argv[kept++] = argv[i];
    if (kept < *argc)
        argv[kept] = NULL;
    *argc = kept;
}

/* Publishes the snapshot if all is well, and leaves the lock. */
static settings_status_t commit(transaction_t *transaction)
{
    settings_registry_t *const registry = transaction->registry;
    stg_load_t *const load = &transaction->load;
    settings_change_t change = {0};
    if (load->snapshot)
        stg_load_resolve(load);
    if (registry->watchers && load->snapshot && !stg_load_is_over(load))
        change = list_changes(transaction);
    const settings_status_t status = stg_load_settle(load);
    stg_settle_pipes(&registry->pipes, !status);
    if (status || stg_snapshots_equal(load->previous, load->snapshot)) {
        change.count = 0;
    } else {
        load->snapshot->older = registry->current;
        stg_publish(registry, load->snapshot);
        load->snapshot = NULL;
    }
    stg_leave_and_tell(registry, &load->report, &change);
    return status;
}

static settings_status_t end(transaction_t *transaction, settings_status_t status)
{
    stg_load_end(&transaction->load);
    pthread_setcancelstate(transaction->cancel_state, NULL);
    return status;
}

/* Help comes before any complaint: it is what someone with a bad configuration needs. */
static settings_status_t answer(transaction_t *transaction, stg_question_t question)
{
    settings_registry_t *const registry = transaction->registry;
    const settings_table_t *const table = registry->table;
    FILE *const stream = registry->answers ? registry->answers : stdout;
    stg_leave(registry);
    stg_report_free(&transaction->load.report);
    settings_status_t status = SETTINGS_OK;
    if (question == STG_ASKS_HELP)
        status = settings_write(&registry->defaults, SETTINGS_FORMAT_HELP, stream);
    else if (fprintf(stream, "%s %s\n", stg_text(table, table->program),
                     stg_text(table, table->program_version)) < 0 ||
             fflush(stream))
        status = SETTINGS_ERROR_IO;
    if (!status)
        return SETTINGS_ANSWERED;

    const int error = errno;
    stg_report_t report = {.out_of_memory = status == SETTINGS_ERROR_MEMORY};
    stg_buffer_t *const text = stg_report_open(
        &report,
        (stg_problem_t){STG_ERROR, SETTINGS_CODE_FILE, {SETTINGS_LAYER_ARGV, NULL, 0}, NULL});
    stg_buffer_puts(text, "can't write the answer: ");
    stg_put_errno(text, error);
    stg_report_settle(&report);
    stg_enter(registry);
    stg_leave_and_tell(registry, &report, &(settings_change_t){0});
    errno = error;
    return status;
}

settings_status_t settings_load(settings_registry_t *registry, int *argc, char **argv)
{
    if (!argc != !argv || (argc && *argc < 0) || !stg_enter(registry))
        return SETTINGS_ERROR_USAGE;
    transaction_t transaction;
    stg_load_t *const load = &transaction.load;
    stg_options_t options = {.count = argc ? *argc : 0, .words = argv};
    if (begin(&transaction, registry, true, (stg_carried_t){.argv = !argv})) {
        if (argv) {
            load->snapshot->folder = NULL;
            stg_read_options(load, &options);
        }
        if (options.question)
            return end(&transaction, answer(&transaction, options.question));
        stg_read_environment(load);
        stg_read_files(load, &registry->pipes, argv != NULL);
    }
    const settings_status_t status = commit(&transaction);
    if (!status && argv)
        remove_taken(&options, argc, argv);
    return end(&transaction, status);
}

settings_status_t settings_reload(settings_registry_t *registry)
{
    return settings_load(registry, NULL, NULL);
}

settings_status_t settings_load_buffer(settings_registry_t *registry, const char *name,
                                       const char *text, size_t length)
{
    if (!name || (!text && length) || !stg_enter(registry))
        return SETTINGS_ERROR_USAGE;
    transaction_t transaction;
    if (begin(&transaction, registry, false, (stg_carried_t){true, true, name}))
        stg_read_buffer(&transaction.load, &registry->pipes, name, text, length);
    return end(&transaction, commit(&transaction));
}

settings_status_t settings_set_many(settings_registry_t *registry, const settings_pair_t *pairs,
                                    size_t count)
{
    for (size_t i = 0; i < count; i++)
        if (!pairs || !pairs[i].key)
            return SETTINGS_ERROR_USAGE;
    if (!stg_enter(registry))
        return SETTINGS_ERROR_USAGE;
    transaction_t transaction;
    const bool all_known =
        !begin(&transaction, registry, false, (stg_carried_t){true, true, NULL}) ||
        stg_read_pairs(&transaction.load, pairs, count);
    const settings_status_t status = commit(&transaction);
    return end(&transaction,
               status == SETTINGS_ERROR_INVALID && !all_known ? SETTINGS_ERROR_UNKNOWN : status);
}

settings_status_t settings_set(settings_registry_t *registry, const char *name, const char *text)
{
    return text ? settings_set_many(registry, &(settings_pair_t){name, text}, 1)
                : SETTINGS_ERROR_USAGE;
}

settings_status_t settings_unset(settings_registry_t *registry, const char *name)
{
    return settings_set_many(registry, &(settings_pair_t){name, NULL}, 1);
}

void settings_answer_on(settings_registry_t *registry, FILE *stream)
{
    if (!stg_enter(registry))
        return;
    registry->answers = stream;
    stg_leave(registry);
}
