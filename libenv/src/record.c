#include "record.h"

#include <pthread.h>
#include <stdlib.h>
#include <string.h>

typedef struct thread_record {
    struct thread_record *next;
    envp_table_t reads;
} thread_record_t;

/* The list, not the threads, owns the records: they outlive their threads. */
static struct {
    pthread_mutex_t lock;
    thread_record_t *first;
    thread_record_t **end;
    uint64_t generation; /* counts the clearings, each of which frees every thread's record */
    bool incomplete;
} all = {.lock = PTHREAD_MUTEX_INITIALIZER, .end = &all.first};

static _Thread_local struct {
    thread_record_t *record;
    uint64_t generation;
    bool disabled;
} own;

static void lock(void)
{
    pthread_mutex_lock(&all.lock);
}

static void unlock(void)
{
    pthread_mutex_unlock(&all.lock);
}

/* A child must not inherit the lock from a thread that it lacks. Handlers that are registered
 * after these run while the lock is free, so they may read variables too. */
__attribute__((constructor(101))) static void guard_forks(void)
{
    pthread_atfork(lock, unlock, unlock);
}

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
        *all.end = own.record;
        all.end = &own.record->next;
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
    lock();
    all.incomplete |= !store(name, value);
    unlock();
}

bool env_record_enable(bool enabled)
{
    const bool was_enabled = !own.disabled;
    own.disabled = !enabled;
    return was_enabled;
}

const char *env_record_get(const char *name, const char *fallback)
{
    lock();
    const thread_record_t *const record = name ? own_record() : NULL;
    const char *const value = record ? envp_table_get(&record->reads, name, strlen(name)) : NULL;
    unlock();
    return value ? value : fallback;
}

bool envp_record_each_thread(envp_thread_fn *show, void *data)
{
    lock();
    bool shown = !all.incomplete;
    size_t thread = 0;
    for (const thread_record_t *record = all.first; record && shown; record = record->next)
        shown = show(&record->reads, thread++, data);
    unlock();
    return shown;
}

void env_record_clear(void)
{
    lock();
    while (all.first) {
        thread_record_t *const record = all.first;
        all.first = record->next;
        envp_table_clear(&record->reads);
        free(record);
    }
    all.end = &all.first;
    all.generation++;
    all.incomplete = false;
    unlock();
}
