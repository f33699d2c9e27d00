#include "program/threads/threads.h"

#include "base/interpose.h"
#include "base/lock.h"
#include "program/signals/signal_stack.h"
#include "program/signals/signals.h"
#include "program/threads/backend.h"
#include "program/threads/tasks.h"

#include <errno.h>
#include <stdlib.h>
#include <sys/prctl.h>
#include <sys/queue.h>
#include <unistd.h>

typedef enum kind {
    SEEN,   /* it tells of its own end */
    FOUND,  /* only a scan notices its end */
    IGNORED /* the profiler's own, or ending: listed so that no scan takes it for a new one */
} kind_t;

typedef struct entry {
    pc_thread_t thread;
    kind_t kind;
    atomic_bool is_reported;
    const char *own_name; /* NULL for a thread of the program */
    void *(*run)(void *);
    void *argument;
    size_t stack_size; /* 0 unless we saw the thread's creation */
    TAILQ_ENTRY(entry) links;
} entry_t;

static pc_lock_t lock;
static TAILQ_HEAD(, entry) entries = TAILQ_HEAD_INITIALIZER(entries);
static const pc_backend_t *const *followers; /* NULL outside a run */
static sigset_t holder_mask;
static entry_t main_entry; /* the child of a fork may not allocate */
static bool is_scanned;
static uint32_t next_index = 1;
static size_t starting_count; /* threads that were created and have yet to list themselves */
static atomic_bool program_ended;

static pthread_key_t ending_key;
static PC_THREAD_LOCAL entry_t *self;
static PC_THREAD_LOCAL bool spawning;

/* NOLINTBEGIN(readability-identifier-naming): a program that has ThreadSanitizer defines these */
__attribute__((weak)) void AnnotateIgnoreWritesBegin(const char *file, int line);
__attribute__((weak)) void AnnotateIgnoreWritesEnd(const char *file, int line);
/* NOLINTEND(readability-identifier-naming) */

/* Signals are blocked meanwhile, since a handler may fork or exit, and both need the list. */
static void lock_list(void)
{
    sigset_t mask;
    pc_signals_block_all(&mask);
    pc_lock(&lock);
    holder_mask = mask;
}

static void unlock_list(void)
{
    const sigset_t mask = holder_mask;
    pc_unlock(&lock);
    pc_signals_set_mask(&mask);
}

static void report_start(entry_t *entry)
{
    if (!followers || entry->is_reported || entry->kind == IGNORED)
        return;
    entry->is_reported = true;
    for (const pc_backend_t *const *backend = followers; *backend; backend++) {
        if ((*backend)->thread_started)
            (*backend)->thread_started(&entry->thread);
    }
}

static void report_end(entry_t *entry)
{
    if (!followers || !entry->is_reported)
        return;
    for (const pc_backend_t *const *backend = followers; *backend; backend++) {
        if ((*backend)->thread_ending)
            (*backend)->thread_ending(&entry->thread);
    }
    entry->is_reported = false;
    entry->thread.data = NULL;
}

static void drop(entry_t *entry)
{
    TAILQ_REMOVE(&entries, entry, links);
    if (entry != &main_entry)
        free(entry);
}

static void on_thread_end(void *unused)
{
    (void)unused;
    entry_t *entry = self;
    if (!entry)
        return;
    lock_list();
    report_end(entry);
    self = NULL;
    entry->kind = IGNORED;
    if (!is_scanned)
        drop(entry);
    unlock_list();
    pc_signal_stack_close();
}

/* With the lock held, in the entry's own thread. */
static void set_own_entry(entry_t *entry)
{
    /* A sanitizer's pthread_once would crash in a thread that it has yet to set up. */
    static bool has_key;
    if (!has_key)
        has_key = pthread_key_create(&ending_key, on_thread_end) == 0;
    if (has_key)
        pthread_setspecific(ending_key, entry);
    self = entry;
    pc_signal_stack_open(entry->stack_size);
}

/* ThreadSanitizer sees this thread's calls of libc but not our locks, and would report races. */
static void *run_own_thread(const char *name, void *(*run)(void *), void *argument)
{
    prctl(PR_SET_NAME, name);
    if (AnnotateIgnoreWritesBegin)
        AnnotateIgnoreWritesBegin(__FILE__, __LINE__);
    void *result = run(argument);
    if (AnnotateIgnoreWritesEnd)
        AnnotateIgnoreWritesEnd(__FILE__, __LINE__);
    return result;
}

static void *begin(void *data)
{
    entry_t *entry = data;
    void *(*run)(void *) = entry->run;
    void *argument = entry->argument;
    entry->thread.tid = gettid();
    const char *own_name = entry->own_name;
    lock_list();
    starting_count--;
    TAILQ_INSERT_TAIL(&entries, entry, links);
    if (!own_name) {
        set_own_entry(entry);
        report_start(entry);
    }
    unlock_list();
    if (own_name)
        return run_own_thread(own_name, run, argument);
    pc_signals_unblock();
    return run(argument);
}

static int create_listed(pc_create_fn *create, pthread_t *handle, const pthread_attr_t *attributes,
                         entry_t *entry)
{
    lock_list();
    starting_count++;
    if (!entry->own_name) {
        entry->thread.index = next_index++;
        for (const pc_backend_t *const *backend = followers; backend && *backend; backend++) {
            if ((*backend)->thread_creating)
                (*backend)->thread_creating(&entry->thread);
        }
    }
    unlock_list();
    const int error = create(handle, attributes, begin, entry);
    if (error) {
        lock_list();
        starting_count--;
        entry->is_reported = !entry->own_name;
        report_end(entry);
        unlock_list();
        free(entry);
    }
    return error;
}

static size_t stack_size_of(const pthread_attr_t *attributes)
{
    pthread_attr_t defaults;
    pthread_attr_init(&defaults);
    size_t size = 0;
    pthread_attr_getstacksize(attributes ? attributes : &defaults, &size);
    pthread_attr_destroy(&defaults);
    return size;
}

int pc_thread_create(pc_create_fn *create, pthread_t *handle, const pthread_attr_t *attributes,
                     void *(*run)(void *), void *data)
{
    entry_t *entry = spawning ? NULL : malloc(sizeof *entry);
    if (!entry)
        return create(handle, attributes, run, data);
    *entry = (entry_t){
        .kind = SEEN, .run = run, .argument = data, .stack_size = stack_size_of(attributes)};
    return create_listed(create, handle, attributes, entry);
}

bool pc_thread_spawn(pthread_t *handle, const char *name, void *(*run)(void *), void *data)
{
    entry_t *entry = malloc(sizeof *entry);
    if (!entry)
        return false;
    *entry = (entry_t){.kind = IGNORED, .own_name = name, .run = run, .argument = data};
    sigset_t before;
    pc_signals_block_all(&before);
    spawning = true;
    const int error = create_listed(pthread_create, handle, NULL, entry);
    spawning = false;
    pc_signals_set_mask(&before);
    errno = error;
    return !error;
}

void pc_threads_visit(void (*visit)(pc_thread_t *thread, void *data), void *data)
{
    lock_list();
    for (entry_t *entry = TAILQ_FIRST(&entries); entry; entry = TAILQ_NEXT(entry, links)) {
        if (entry->is_reported)
            visit(&entry->thread, data);
    }
    unlock_list();
}

static void add_found_thread(pid_t tid)
{
    entry_t *entry = tid == getpid() ? &main_entry : malloc(sizeof *entry);
    if (!entry)
        return;
    *entry = (entry_t){.thread = {.index = tid == getpid() ? 0 : next_index++, .tid = tid},
                       .kind = FOUND};
    TAILQ_INSERT_TAIL(&entries, entry, links);
    if (tid == gettid()) {
        entry->kind = SEEN;
        set_own_entry(entry);
    }
    report_start(entry);
}

static void reconcile(pc_tasks_t *tasks)
{
    bool any_left = starting_count > 0;
    for (entry_t *entry = TAILQ_FIRST(&entries), *next; entry; entry = next) {
        next = TAILQ_NEXT(entry, links);
        /* A listing can miss a thread while others end, so its word alone is not enough. */
        if (pc_tasks_mark(tasks, entry->thread.tid) || entry->kind == SEEN ||
            pc_task_exists(entry->thread.tid)) {
            const bool is_main = entry->thread.tid == getpid();
            any_left |=
                entry->kind == SEEN || (entry->kind == FOUND && !(is_main && pc_main_task_ended()));
            continue;
        }
        report_end(entry);
        drop(entry);
    }
    for (size_t i = 0; i < tasks->count; i++) {
        if (tasks->items[i].marked)
            continue;
        any_left = true;
        if (starting_count == 0) /* or else it may be about to list itself */
            add_found_thread(tasks->items[i].tid);
    }
    program_ended = !any_left;
}

void pc_threads_scan(void)
{
    lock_list();
    is_scanned = true;
    pc_tasks_t tasks = pc_tasks_list();
    reconcile(&tasks);
    unlock_list();
    free(tasks.items);
}

bool pc_threads_program_ended(void)
{
    return program_ended;
}

void pc_threads_follow(const pc_backend_t *const *backends)
{
    lock_list();
    followers = backends;
    bool listed = false;
    for (entry_t *entry = TAILQ_FIRST(&entries); entry; entry = TAILQ_NEXT(entry, links)) {
        listed |= entry->thread.tid == gettid();
        report_start(entry);
    }
    /* Any other caller waits for the scan, which numbers the threads in order. */
    if (!listed && gettid() == getpid())
        add_found_thread(gettid());
    unlock_list();
}

void pc_threads_unfollow(void)
{
    lock_list();
    for (entry_t *entry = TAILQ_FIRST(&entries); entry; entry = TAILQ_NEXT(entry, links))
        report_end(entry);
    followers = NULL;
    unlock_list();
}

void pc_threads_forget(void)
{
    /* Another thread may have been changing the list, so it is left as it is. */
    static entry_t *volatile inherited;
    if (!inherited)
        inherited = TAILQ_FIRST(&entries);
    TAILQ_INIT(&entries);
    lock = (pc_lock_t){0};
    followers = NULL;
    next_index = 1;
    starting_count = 0;
    is_scanned = false;
    self = NULL;
}
