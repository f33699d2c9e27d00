#include "follow/watches.h"

#include "sources/config_file.h"
#include "support/file.h"

#include <errno.h>
#include <string.h>
#include <sys/inotify.h>
#include <unistd.h>

enum {
    MAX_LINKS = 40, /* as many as the kernel follows */
    ENTRY_EVENTS = IN_CREATE | IN_DELETE | IN_MOVE,
    PATH_EVENTS = IN_MOVE_SELF | IN_DELETE_SELF | IN_ONLYDIR,
    PARENT_EVENTS = ENTRY_EVENTS | IN_ATTRIB | IN_ONLYDIR,
    FOLDER_EVENTS = PARENT_EVENTS | IN_CLOSE_WRITE,
    /* A file has a watch of its own, since it may be written through a bind mount or a hard link.
     */
    FILE_EVENTS = IN_MODIFY | IN_CLOSE_WRITE | IN_ATTRIB
};

typedef struct watch {
    int descriptor;
    uint32_t events;
} watch_t;

/* The state of one renewal. */
typedef struct renewal {
    stg_watches_t *watches;
    stg_watch_set_t set;
    bool has_new_folder;
} renewal_t;

stg_watch_key_t stg_watch_key(int watch, const char *name)
{
    stg_watch_key_t key;
    snprintf(key.text, sizeof key.text, "%d/%s", watch, name);
    return key;
}

const char *stg_watched_path(const stg_watches_t *watches, const stg_watch_key_t *key)
{
    return stg_map_get(&watches->set.names, key->text, strlen(key->text));
}

/* Returns the watch's descriptor, or -1. */
static int add_watch(renewal_t *renewal, const char *path, uint32_t events)
{
    stg_watch_set_t *const set = &renewal->set;
    const int descriptor = inotify_add_watch(renewal->watches->inotify, path, events | IN_MASK_ADD);
    /* What has just gone has left an event in its folder. A folder on the way that may only be
     * searched is not worth a warning. */
    if (descriptor < 0 && errno != ENOENT && errno != ENOTDIR &&
        (errno != EACCES || events == FOLDER_EVENTS))
        set->error = set->error ? set->error : errno;
    if (descriptor < 0)
        return -1;
    const stg_watch_key_t key = stg_watch_key(descriptor, "");
    const watch_t *const old =
        stg_map_get(&renewal->watches->set.watches, key.text, strlen(key.text));
    const char *const copy = stg_arena_string(&set->arena, key.text);
    watch_t *const watch =
        copy ? stg_map_get_or_add(&set->watches, &set->arena, copy, sizeof *watch) : NULL;
    if (watch)
        *watch = (watch_t){.descriptor = descriptor, .events = watch->events | events};
    renewal->has_new_folder |= events != FILE_EVENTS && (!old || (events & ~old->events));
    return descriptor;
}

static void add_name(renewal_t *renewal, int watch, const char *name, const char *path)
{
    stg_watch_set_t *const set = &renewal->set;
    const stg_watch_key_t key = stg_watch_key(watch, name);
    if (watch >= 0 && !stg_map_get(&set->names, key.text, strlen(key.text)))
        stg_map_put(&set->names, &set->arena, stg_arena_string(&set->arena, key.text),
                    strlen(key.text), stg_arena_string(&set->arena, path));
}

static void watch_end(renewal_t *renewal, const char *path, const struct stat *status,
                      bool is_listed)
{
    if (S_ISREG(status->st_mode))
        add_name(renewal, add_watch(renewal, path, FILE_EVENTS), "", path);
    else if (S_ISDIR(status->st_mode) && is_listed)
        add_name(renewal, add_watch(renewal, path, FOLDER_EVENTS), STG_ANY_ENTRY, path);
}

/* Puts a link's target in front of the names that are left. Returns false if that is too long. */
static bool follow_link(const char *link, const char *left, char rest[PATH_MAX])
{
    char target[PATH_MAX];
    const ssize_t length = readlink(link, target, sizeof target);
    if (length <= 0 || (size_t)length + strlen(left) >= sizeof target)
        return false;
    memcpy(target + length, left, strlen(left) + 1);
    memcpy(rest, target, strlen(target) + 1);
    return true;
}

/* Watches the path's last name in the folder before it. The path has no link before that name. */
static void watch_name(renewal_t *renewal, char *path, uint32_t events)
{
    char *const slash = strrchr(path, '/');
    if (!slash)
        return;
    *slash = '\0';
    const int watch = add_watch(renewal, slash > path ? path : "/", events);
    *slash = '/';
    add_name(renewal, watch, slash + 1, path);
}

/* Watches one step of a path, and returns whether the name exists. A folder on the way is watched
 * only for its own moves, since its parent may be as busy as /tmp. Any other name is watched before
 * it is looked at, so that a change either shows here or leaves an event. */
static bool watch_step(renewal_t *renewal, char *path, bool is_last, struct stat *status)
{
    if (!is_last && lstat(path, status) == 0 && S_ISDIR(status->st_mode)) {
        add_name(renewal, add_watch(renewal, path, PATH_EVENTS), "", path);
        return true;
    }
    watch_name(renewal, path, is_last ? FOLDER_EVENTS : PARENT_EVENTS);
    if (lstat(path, status) == 0)
        return true;
    /* The folder may be empty. If it is someone's working folder, only its parent hears of its
     * removal. */
    *strrchr(path, '/') = '\0';
    watch_name(renewal, path, PARENT_EVENTS);
    return false;
}

/* Walks the path as the kernel would. */
static void watch_place(renewal_t *renewal, const settings_file_t *place)
{
    char rest[PATH_MAX], walked[PATH_MAX] = "";
    struct stat status = {.st_mode = S_IFDIR};
    if (snprintf(rest, sizeof rest, "%s", place->path) >= PATH_MAX)
        return;
    const char *left = rest;
    for (int links = 0; *(left += strspn(left, "/"));) {
        const size_t length = strcspn(left, "/");
        const size_t end = strlen(walked);
        if (end + 1 + length >= sizeof walked || length > NAME_MAX)
            return;
        snprintf(walked + end, sizeof walked - end, "/%.*s", (int)length, left);
        left += length;
        if (!watch_step(renewal, walked, !left[strspn(left, "/")], &status))
            return;
        if (!S_ISLNK(status.st_mode))
            continue;
        if (++links > MAX_LINKS || !follow_link(walked, left, rest))
            return;
        left = rest;
        walked[*rest == '/' ? 0 : end] = '\0';
    }
    watch_end(renewal, *walked ? walked : "/", &status, place->is_folder);
}

static void copy_places(stg_watch_set_t *set, const stg_watch_set_t *old,
                        const stg_file_record_t *files, size_t count)
{
    count = files ? count : old->place_count;
    settings_file_t *const places = stg_arena_zeroed(&set->arena, count, sizeof *places);
    for (size_t i = 0; places && i < count; i++) {
        settings_file_t place = files ? files[i].file : old->places[i];
        place.name = place.path = stg_arena_string(&set->arena, place.path);
        if (place.path && (!files || stg_is_read_again(&files[i])))
            places[set->place_count++] = place;
    }
    set->places = places;
}

static void remove_old_watches(const stg_watches_t *watches, const stg_watch_set_t *now)
{
    const stg_map_t *const old = &watches->set.watches;
    for (size_t i = 0; i < old->count; i++) {
        const char *const key = stg_map_key_at(old, i);
        const watch_t *const watch = stg_map_get(old, key, strlen(key));
        if (watch && !stg_map_get(&now->watches, key, strlen(key)))
            inotify_rm_watch(watches->inotify, watch->descriptor);
    }
}

bool stg_renew_watches(stg_watches_t *watches, const stg_file_record_t *files, size_t count)
{
    renewal_t renewal = {.watches = watches};
    stg_watch_set_t *const set = &renewal.set;
    if (watches->inotify < 0 && (watches->inotify = inotify_init1(IN_CLOEXEC | IN_NONBLOCK)) < 0)
        set->error = errno;
    copy_places(set, &watches->set, files, count);
    for (size_t i = 0; watches->inotify >= 0 && i < set->place_count; i++)
        watch_place(&renewal, &set->places[i]);
    if (set->arena.failed) {
        stg_arena_free(&set->arena);
        watches->set.error = ENOMEM;
        return false;
    }
    remove_old_watches(watches, set);
    stg_arena_t old = watches->set.arena;
    watches->set = *set;
    stg_arena_free(&old);
    watches->has_missed_writes |= renewal.has_new_folder || set->error;
    return renewal.has_new_folder;
}

/* Editors keep their swap files and backups beside the file, and no load reads those. */
static bool may_be_read(const char *name)
{
    return (*name != '.' || strcmp(name, STG_GENERATION_LINK) == 0) && !stg_is_backup(name);
}

static bool concerns_a_place(stg_watches_t *watches, const struct inotify_event *event)
{
    if (event->mask & IN_Q_OVERFLOW) {
        stg_buffer_cut(&watches->writes, 0);
        watches->has_missed_writes = true;
        return true;
    }
    const char *const name = event->len ? event->name : "";
    const stg_watch_key_t key = stg_watch_key(event->wd, name);
    const stg_watch_key_t any = stg_watch_key(event->wd, STG_ANY_ENTRY);
    stg_note_write(watches, &key, event->mask);
    return stg_watched_path(watches, &key) ||
           (stg_watched_path(watches, &any) &&
            (!*name || ((event->mask & ENTRY_EVENTS) && may_be_read(name))));
}

bool stg_read_events(stg_watches_t *watches)
{
    /* A busy folder could feed this loop for ever, so it reads no more than a full queue has. */
    enum { BUFFER_SIZE = 8192, MAX_READS = 1024 };
    _Alignas(struct inotify_event) char buffer[BUFFER_SIZE];
    bool has_news = false;
    ssize_t length = 0;
    for (int i = 0; i < MAX_READS && (length = read(watches->inotify, buffer, sizeof buffer)) > 0;
         i++) {
        for (size_t at = 0; at < (size_t)length;) {
            const struct inotify_event *const event = (const void *)(buffer + at);
            has_news |= concerns_a_place(watches, event);
            at += sizeof *event + event->len;
        }
    }
    return has_news;
}

void stg_close_watches(stg_watches_t *watches)
{
    if (watches->inotify >= 0)
        close(watches->inotify);
    watches->inotify = -1;
    watches->set.names = watches->set.watches = (stg_map_t){0};
    stg_buffer_free(&watches->writes);
}
