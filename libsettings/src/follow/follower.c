/* Reloads a registry when its files have changed, and have come to rest. */
#include "follow/watches.h"
#include "registry/registry.h"
#include "support/file.h"

#include <errno.h>
#include <poll.h>
#include <stdlib.h>
#include <string.h>
#include <sys/epoll.h>
#include <sys/stat.h>
#include <sys/timerfd.h>
#include <time.h>
#include <unistd.h>

/* All times are in milliseconds. */
enum {
    QUIET_BEFORE_READING = 10,
    /* A writer's event comes a moment after its write, so what was read is held back for this long.
     */
    QUIET_AFTER_READING = 5,
    /* An editor may move a file away before it writes the new one. */
    QUIET_AFTER_REMOVAL = 100,
    /* Once a burst is this old, the shortest pause in it will do. */
    LONG_BURST = 1000,
    LONGEST_CALL = 150,
    RETRY_INTERVAL = 250,
    POLL_INTERVAL = 1000,
    LONG_WRITE = 10000
};

typedef enum purpose {
    FOR_OTHERS, /* the load is the program's own */
    FOR_TRIAL,  /* it only finds out whether the files have changed */
    FOR_RELOAD
} purpose_t;

typedef struct follower {
    stg_extension_t extension;
    stg_watches_t watches;
    int epoll, timer;
    int polled_inotify; /* the descriptor that `epoll` has, or -1 */
    pid_t process;
    purpose_t purpose;
    int64_t changed_since; /* when a change was first seen that has not been loaded; else 0 */
    int64_t changed_last;
    uint32_t places_hash; /* of the places' status, while they are polled */
    uint32_t report_hash; /* of the last load's messages */
    bool has_warned_of_polling, has_warned_of_writer;
} follower_t;

static follower_t *follower_of(const settings_registry_t *registry)
{
    return (follower_t *)registry->extensions[STG_FOLLOWER];
}

static int64_t now(void)
{
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (int64_t)time.tv_sec * 1000 + time.tv_nsec / 1000000 + 1;
}

static void note_change(follower_t *follower)
{
    follower->changed_last = now();
    if (!follower->changed_since)
        follower->changed_since = follower->changed_last;
}

/* Makes the descriptor readable after `delay` if a change is waiting, or else at the next poll. */
static void set_timer(const follower_t *follower, int delay)
{
    if (!follower->changed_since)
        delay = follower->watches.set.error ? POLL_INTERVAL : 0;
    const struct itimerspec time = {
        .it_value = {.tv_sec = delay / 1000, .tv_nsec = delay % 1000 * 1000000L}};
    timerfd_settime(follower->timer, 0, &time, NULL);
}

static bool add_to_epoll(const follower_t *follower, int descriptor)
{
    struct epoll_event event = {.events = EPOLLIN};
    return epoll_ctl(follower->epoll, EPOLL_CTL_ADD, descriptor, &event) == 0;
}

static bool renew(follower_t *follower, const settings_snapshot_t *snapshot)
{
    static const stg_file_record_t no_files = {0};
    stg_watches_t *const watches = &follower->watches;
    const stg_file_record_t *const files = !snapshot         ? NULL
                                           : snapshot->files ? snapshot->files
                                                             : &no_files;
    const bool has_new_folder =
        stg_renew_watches(watches, files, snapshot ? snapshot->file_count : 0);
    if (watches->inotify != follower->polled_inotify) {
        if (add_to_epoll(follower, watches->inotify))
            follower->polled_inotify = watches->inotify;
        else
            watches->set.error = errno;
    }
    return has_new_folder;
}

static uint32_t hash_places(const stg_watch_set_t *set)
{
    uint32_t hash = 0;
    for (size_t i = 0; i < set->place_count; i++) {
        struct stat status = {0};
        stat(set->places[i].path, &status);
        const int64_t facts[] = {hash, (int64_t)status.st_ino, status.st_size,
                                 status.st_ctim.tv_sec, status.st_ctim.tv_nsec};
        hash = stg_hash((const char *)facts, sizeof facts);
    }
    return hash;
}

/* Returns whether a place has changed since the last call. */
static bool has_news(follower_t *follower)
{
    bool has_changed = stg_read_events(&follower->watches);
    if (follower->watches.set.error) {
        const uint32_t before = follower->places_hash;
        follower->places_hash = hash_places(&follower->watches.set);
        has_changed |= follower->places_hash != before;
    }
    if (has_changed)
        note_change(follower);
    return has_changed;
}

static void wait_for_event(int inotify, int64_t until)
{
    const int64_t left = until - now();
    poll(&(struct pollfd){.fd = inotify, .events = POLLIN}, 1, left > 0 ? (int)left : 0);
}

static int quiet_time(const follower_t *follower, int usual)
{
    return follower->changed_since && now() - follower->changed_since > LONG_BURST ? 1 : usual;
}

static const char *find_unfinished(follower_t *follower, const settings_snapshot_t *current)
{
    const char *const path = stg_find_unfinished(&follower->watches);
    return path ? path : stg_find_emptied(current, (now() - follower->changed_last) / 1000);
}

/* The lock stays taken, since the load is waiting to be published. */
static bool stays_quiet(follower_t *follower, const settings_snapshot_t *current)
{
    const int64_t until = now() + quiet_time(follower, QUIET_AFTER_READING);
    do {
        wait_for_event(follower->watches.inotify, until);
        if (has_news(follower))
            return false;
    } while (now() < until);
    /* A writer that has finished by the time that it is asked for has sent its events. */
    return !find_unfinished(follower, current) && !has_news(follower);
}

/* A load that fails has its places watched too, since mending any of them may be the cure. */
static void review(settings_registry_t *registry, stg_change_t *change)
{
    follower_t *const follower = follower_of(registry);
    stg_load_t *const load = &change->load;
    const purpose_t purpose = follower->purpose;
    follower->purpose = FOR_OTHERS;
    const bool has_lost_argv =
        change->status && change->input.options.words && registry->current->loaded;
    if (!change->input.reloads || change->status == SETTINGS_ERROR_MEMORY ||
        change->status == SETTINGS_ANSWERED || has_lost_argv) {
        change->is_dropped = purpose == FOR_TRIAL;
        return;
    }
    /* The child of a fork shares the watches with its parent, and must leave them alone. If it
     * polls the descriptor, the timer makes it take them over and renew them. */
    if (follower->process != getpid()) {
        note_change(follower);
        set_timer(follower, 1);
        return;
    }
    const bool has_new_folder = renew(follower, load->snapshot);
    const uint32_t hash = stg_report_hash(&load->report);
    const bool differs = change->status || !stg_snapshots_equal(load->previous, load->snapshot);
    if (has_new_folder || (purpose == FOR_TRIAL && differs))
        note_change(follower);
    change->is_dropped =
        purpose == FOR_TRIAL ||
        (purpose == FOR_RELOAD && (has_new_folder || !stays_quiet(follower, registry->current)));
    if (purpose == FOR_RELOAD && !change->is_dropped) {
        follower->changed_since = 0;
        follower->watches.has_missed_writes = follower->has_warned_of_writer = false;
        if (hash == follower->report_hash)
            stg_report_free(&load->report);
    }
    if (!change->is_dropped || (purpose == FOR_TRIAL && !differs))
        follower->report_hash = hash;
    set_timer(follower, 1);
}

static settings_status_t load_and_unlock(settings_registry_t *registry, purpose_t purpose,
                                         bool *is_dropped)
{
    stg_change_t change = {.input.reloads = true};
    follower_of(registry)->purpose = purpose;
    const settings_status_t status = stg_change_and_unlock(registry, &change);
    *is_dropped = change.is_dropped;
    return change.is_dropped ? SETTINGS_OK : status;
}

static void close_descriptors(follower_t *follower)
{
    stg_close_watches(&follower->watches);
    if (follower->epoll >= 0)
        close(follower->epoll);
    if (follower->timer >= 0)
        close(follower->timer);
    follower->epoll = follower->timer = follower->polled_inotify = -1;
}

static void free_follower(settings_registry_t *registry)
{
    follower_t *const follower = follower_of(registry);
    close_descriptors(follower);
    stg_arena_free(&follower->watches.set.arena);
    free(follower);
}

static follower_t *install(settings_registry_t *registry)
{
    follower_t *const follower = malloc(sizeof *follower);
    if (!follower)
        return NULL;
    *follower = (follower_t){.extension = {.review = review, .free = free_follower},
                             .watches.inotify = -1,
                             .epoll = -1,
                             .timer = -1};
    __atomic_store_n(&registry->extensions[STG_FOLLOWER], &follower->extension, __ATOMIC_RELEASE);
    return follower;
}

static bool open_descriptors(follower_t *follower)
{
    close_descriptors(follower);
    follower->process = 0;
    if ((follower->epoll = epoll_create1(EPOLL_CLOEXEC)) < 0 ||
        (follower->timer = timerfd_create(CLOCK_MONOTONIC, TFD_CLOEXEC | TFD_NONBLOCK)) < 0 ||
        !add_to_epoll(follower, follower->timer))
        return false;
    follower->process = getpid();
    return true;
}

static const stg_problem_t WARNING = {
    .severity = STG_WARNING,
    .code = SETTINGS_CODE_RELOAD_DELAYED,
    .place = {.layer = SETTINGS_LAYER_DEFAULT, .name = "settings"}};

static void warn_of_polling_and_unlock(settings_registry_t *registry, follower_t *follower)
{
    const int error = follower->watches.set.error;
    const bool is_new = error && !follower->has_warned_of_polling;
    follower->has_warned_of_polling = error;
    if (!is_new) {
        stg_registry_unlock(registry);
        return;
    }
    stg_buffer_t why = {0};
    if (error == ENOSPC || error == EMFILE)
        stg_buffer_puts(&why, error == ENOSPC ? "fs.inotify.max_user_watches has been reached"
                                              : "there are too many descriptors, or "
                                                "fs.inotify.max_user_instances has been reached");
    else
        stg_put_errno(&why, error);
    stg_unlock_and_report(registry, WARNING,
                          "the config files can't be watched, so they are polled every second: %s",
                          stg_buffer_text(&why));
    stg_buffer_free(&why);
}

/* The files may have changed between the last load and the first watch, so they are tried once. */
static int start_following(settings_registry_t *registry, follower_t *follower)
{
    if (!open_descriptors(follower)) {
        const int error = errno;
        stg_registry_unlock(registry);
        errno = error;
        return SETTINGS_ERROR_IO;
    }
    const int descriptor = follower->epoll;
    renew(follower, registry->current);
    follower->places_hash = hash_places(&follower->watches.set);
    if (registry->current->loaded) {
        load_and_unlock(registry, FOR_TRIAL, &(bool){false});
        stg_registry_lock(registry);
    }
    set_timer(follower, 1);
    warn_of_polling_and_unlock(registry, follower);
    return descriptor;
}

int settings_files_fd(settings_registry_t *registry)
{
    if (!stg_registry_lock(registry))
        return SETTINGS_ERROR_USAGE;
    const bool is_mounted = registry->extensions[STG_MOUNTED];
    follower_t *const follower = is_mounted              ? NULL
                                 : follower_of(registry) ? follower_of(registry)
                                                         : install(registry);
    if (!follower || follower->process == getpid()) {
        const int result = follower     ? follower->epoll
                           : is_mounted ? SETTINGS_ERROR_USAGE
                                        : SETTINGS_ERROR_MEMORY;
        stg_registry_unlock(registry);
        return result;
    }
    int cancel_state;
    pthread_setcancelstate(PTHREAD_CANCEL_DISABLE, &cancel_state);
    const int result = start_following(registry, follower);
    pthread_setcancelstate(cancel_state, NULL);
    return result;
}

static bool has_lost_file(const settings_snapshot_t *snapshot)
{
    for (const stg_file_record_t *record = snapshot->files;
         record && record < snapshot->files + snapshot->file_count; record++)
        if (record->file.state == SETTINGS_FILE_READ && stg_is_read_again(record) &&
            access(record->file.path, F_OK) != 0)
            return true;
    return false;
}

/* Returns false if the files are still changing at the deadline. Other threads may change the
 * registry meanwhile. */
static bool wait_for_quiet(settings_registry_t *registry, follower_t *follower, int64_t deadline)
{
    for (int64_t until = 0; !until || now() < until;) {
        if (has_news(follower) || !until) {
            if (now() >= deadline)
                return false;
            renew(follower, NULL);
            until = now() + (has_lost_file(registry->current)
                                 ? QUIET_AFTER_REMOVAL
                                 : quiet_time(follower, QUIET_BEFORE_READING));
        }
        const int inotify = follower->watches.inotify;
        stg_registry_unlock(registry);
        wait_for_event(inotify, until);
        stg_registry_lock(registry);
        until = has_news(follower) ? 0 : until;
    }
    return true;
}

/* The writer's close makes the descriptor readable again, and the timer does if that goes unseen.
 */
static void put_off_and_unlock(settings_registry_t *registry, follower_t *follower,
                               const char *path)
{
    set_timer(follower, RETRY_INTERVAL);
    if (follower->has_warned_of_writer || now() - follower->changed_since < LONG_WRITE) {
        stg_registry_unlock(registry);
        return;
    }
    follower->has_warned_of_writer = true;
    stg_unlock_and_report(registry, WARNING,
                          "\"%s\" seems to be open for writing, so the files are not read yet",
                          path);
}

static settings_status_t reload_and_unlock(settings_registry_t *registry, follower_t *follower)
{
    const int64_t deadline = now() + LONGEST_CALL;
    settings_status_t status = SETTINGS_OK;
    if (follower->watches.set.error && renew(follower, NULL))
        note_change(follower);
    has_news(follower);
    for (bool is_dropped = true;
         is_dropped && follower->changed_since && wait_for_quiet(registry, follower, deadline);) {
        const char *const unfinished = find_unfinished(follower, registry->current);
        if (unfinished) {
            put_off_and_unlock(registry, follower, unfinished);
            return SETTINGS_OK;
        }
        status = load_and_unlock(registry, FOR_RELOAD, &is_dropped);
        stg_registry_lock(registry);
    }
    set_timer(follower, status == SETTINGS_ERROR_MEMORY ? POLL_INTERVAL : 1);
    warn_of_polling_and_unlock(registry, follower);
    return status;
}

settings_status_t settings_reload_changed(settings_registry_t *registry)
{
    if (!stg_registry_lock(registry))
        return SETTINGS_ERROR_USAGE;
    follower_t *const follower = follower_of(registry);
    if (!follower || !follower->process || registry->extensions[STG_MOUNTED]) {
        stg_registry_unlock(registry);
        return SETTINGS_ERROR_USAGE;
    }
    /* A daemon that has forked to detach goes on with its parent's descriptor. */
    follower->process = getpid();
    int cancel_state;
    pthread_setcancelstate(PTHREAD_CANCEL_DISABLE, &cancel_state);
    const settings_status_t status = reload_and_unlock(registry, follower);
    pthread_setcancelstate(cancel_state, NULL);
    return status;
}
