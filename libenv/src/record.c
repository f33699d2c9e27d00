#include "record.h"

#include "common/lock.h"
#include "string_map.h"

#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

typedef struct thread_record {
    struct thread_record *earlier;
    size_t thread; /* Threads count from 0, in order of first use. */
    envp_map_t reads;
} thread_record_t;

/* The list, not the threads, owns the records: they outlive their threads. The atomics order the
 * stores for a forked child (see common/lock.h), which lists and frees the records of its parent's
 * other threads, but never searches them. */
static struct {
    stg_lock_t lock;
    thread_record_t *_Atomic latest;
    /* Each env_record_clear adds 1, which tells every thread that its record was freed. */
    atomic_size_t generation;
    bool incomplete;
} records;

static _Thread_local struct {
    thread_record_t *record;
    size_t generation;
    bool disabled;
} this_thread;

/* Returns this thread's record, or NULL if it has none since the last env_record_clear. Callers of
 * this function and the next two hold the lock. */
static thread_record_t *find_thread_record(void)
{
    return this_thread.generation == records.generation ? this_thread.record : NULL;
}

static thread_record_t *add_thread_record(void)
{
    this_thread.record = calloc(1, sizeof *this_thread.record);
    this_thread.generation = records.generation;
    if (this_thread.record) {
        this_thread.record->earlier = records.latest;
        this_thread.record->thread =
            this_thread.record->earlier ? this_thread.record->earlier->thread + 1 : 0;
        records.latest = this_thread.record;
    }
    return this_thread.record;
}

static bool store_read(const char *name, const char *value)
{
    thread_record_t *const record =
        find_thread_record() ? find_thread_record() : add_thread_record();
    if (!record)
        return false;
    const char *const recorded = envp_map_get(&record->reads, name, strlen(name));
    if (recorded && value && strcmp(recorded, value) == 0)
        return true;
    char *const copy = value ? strdup(value) : NULL;
    return (copy || !value) && envp_map_put(&record->reads, name, strlen(name), copy);
}

void envp_record_add(const char *name, const char *value)
{
    if (this_thread.disabled)
        return;
    stg_lock(&records.lock);
    records.incomplete |= !store_read(name, value);
    stg_unlock(&records.lock);
}

bool env_record_enable(bool enabled)
{
    const bool was_enabled = !this_thread.disabled;
    this_thread.disabled = !enabled;
    return was_enabled;
}

env_status_t env_record_get(const char *name, const char *fallback, char **value)
{
    stg_lock(&records.lock);
    const thread_record_t *const record = name ? find_thread_record() : NULL;
    const char *const recorded = record ? envp_map_get(&record->reads, name, strlen(name)) : NULL;
    const char *const text = recorded ? recorded : fallback;
    *value = text ? strdup(text) : NULL;
    stg_unlock(&records.lock);
    return text && !*value ? ENV_ERROR_MEMORY : ENV_OK;
}

bool envp_record_for_each(envp_read_fn *visit, void *data)
{
    stg_lock(&records.lock);
    bool complete = !records.incomplete;
    for (const thread_record_t *record = records.latest; record; record = record->earlier) {
        for (const envp_entry_t *read = record->reads.first; complete && read; read = read->next)
            complete = visit(read->name, read->value ? read->value : "", record->thread, data);
    }
    stg_unlock(&records.lock);
    return complete;
}

void env_record_clear(void)
{
    stg_lock(&records.lock);
    records.generation++;
    records.incomplete = false;
    thread_record_t *record = atomic_exchange(&records.latest, NULL);
    stg_unlock(&records.lock);

    while (record) {
        thread_record_t *const earlier = record->earlier;
        envp_map_clear(&record->reads);
        free(record);
        record = earlier;
    }
}
