#include "record.h"

#include "lock.h"
#include "table.h"

#include <stdlib.h>
#include <string.h>

typedef struct thread_record {
    struct thread_record *earlier;
    size_t thread; /* from 0, in order of first use */
    envp_table_t reads;
} thread_record_t;

/* The list, not the threads, owns the records: they outlive their threads. The atomics order the
 * stores for a forked child (see lock.h), which only lists the tables of threads that it lacks. */
static struct {
    envp_lock_t lock;
    thread_record_t *_Atomic latest;
    atomic_size_t generation; /* counts the clearings, each of which frees every thread's record */
    bool incomplete;
} all;

static _Thread_local struct {
    thread_record_t *record;
    size_t generation;
    bool disabled;
} own;

/* The caller holds the lock, here and in the next two functions. */
static thread_record_t *own_record(void)
{
    return own.generation == all.generation ? own.record : NULL;
}

static thread_record_t *start_own_record(void)
{
    own.record = calloc(1, sizeof *own.record);
    own.generation = all.generation;
    if (own.record) {
        own.record->earlier = all.latest;
        own.record->thread = own.record->earlier ? own.record->earlier->thread + 1 : 0;
        all.latest = own.record;
    }
    return own.record;
}

static bool store(const char *name, const char *value)
{
    thread_record_t *const record = own_record() ? own_record() : start_own_record();
    if (!record)
        return false;
    const char *const earlier = envp_table_get(&record->reads, name, strlen(name));
    if (earlier && value && strcmp(earlier, value) == 0)
        return true;
    char *const copy = value ? strdup(value) : NULL;
    return (copy || !value) && envp_table_put(&record->reads, name, strlen(name), copy);
}

void envp_record_note(const char *name, const char *value)
{
    if (own.disabled)
        return;
    envp_lock(&all.lock);
    all.incomplete |= !store(name, value);
    envp_unlock(&all.lock);
}

bool env_record_enable(bool enabled)
{
    const bool was_enabled = !own.disabled;
    own.disabled = !enabled;
    return was_enabled;
}

env_status_t env_record_get(const char *name, const char *fallback, char **value)
{
    envp_lock(&all.lock);
    const thread_record_t *const record = name ? own_record() : NULL;
    const char *const recorded = record ? envp_table_get(&record->reads, name, strlen(name)) : NULL;
    const char *const text = recorded ? recorded : fallback;
    *value = text ? strdup(text) : NULL;
    envp_unlock(&all.lock);
    return text && !*value ? ENV_ERROR_MEMORY : ENV_OK;
}

bool envp_record_each_read(envp_read_fn *show, void *data)
{
    envp_lock(&all.lock);
    bool shown = !all.incomplete;
    for (const thread_record_t *record = all.latest; record; record = record->earlier) {
        for (size_t i = 0; shown && i < record->reads.count; i++) {
            const envp_entry_t *const read = &record->reads.entries[i];
            shown = show(read->name, read->value ? read->value : "", record->thread, data);
        }
    }
    envp_unlock(&all.lock);
    return shown;
}

void env_record_clear(void)
{
    envp_lock(&all.lock);
    all.generation++;
    all.incomplete = false;
    thread_record_t *record = atomic_exchange(&all.latest, NULL);
    envp_unlock(&all.lock);

    while (record) {
        thread_record_t *const earlier = record->earlier;
        envp_table_clear(&record->reads);
        free(record);
        record = earlier;
    }
}
