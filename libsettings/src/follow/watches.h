/* The inotify watches that tell when one of a load's files or folders may have changed. */
#ifndef STG_WATCHES_H
#define STG_WATCHES_H

#include "resolve/snapshot.h"

#include <limits.h>

/* A place is watched through every name on its path, links' targets included. So it is seen to
 * change when an editor renames a file over it, when a folder on the way comes or goes, and when a
 * link on the way is turned. */
typedef struct stg_watch_set {
    stg_arena_t arena;
    const settings_file_t *places;
    size_t place_count;
    stg_map_t names;   /* from the key of each name that matters to the path that it leads to */
    stg_map_t watches; /* from the key of each watch to its events */
    int error;         /* why some place has no watch, or 0 */
} stg_watch_set_t;

typedef struct stg_watches {
    int inotify; /* -1 if there is none */
    stg_watch_set_t set;
    stg_buffer_t writes;    /* the files that may be open for writing */
    bool has_missed_writes; /* a file may have been opened with no event to show it */
} stg_watches_t;

/* A reload keeps what a pipe gave, and what a buffer included. */
static inline bool stg_is_read_again(const stg_file_record_t *record)
{
    return !record->is_pipe && !record->buffer;
}

/* Watches these places in place of the earlier ones; NULL for `files` means the same places again.
 * Returns whether a folder has a new watch, in which case earlier changes in it went unseen. */
bool stg_renew_watches(stg_watches_t *watches, const stg_file_record_t *files, size_t count);
/* Reads the events that have come, and returns whether any concerns a place. */
bool stg_read_events(stg_watches_t *watches);
void stg_close_watches(stg_watches_t *watches);

/* A key names an entry of a watched folder. The name "" is the watched file or folder itself, and
 * STG_ANY_ENTRY stands for all entries of a folder that a load has listed. */
#define STG_ANY_ENTRY "/"
typedef struct stg_watch_key {
    char text[sizeof "2147483647/" + NAME_MAX];
} stg_watch_key_t;

stg_watch_key_t stg_watch_key(int watch, const char *name);
/* Returns the path of a name that matters, or NULL. */
const char *stg_watched_path(const stg_watches_t *watches, const stg_watch_key_t *key);

/* ---- writes.c ---- */

/* Notes what an event says about a writer of the file with that key. */
void stg_note_write(stg_watches_t *watches, const stg_watch_key_t *key, uint32_t event);
/* Returns the path of a watched file that someone is in the middle of writing, or NULL. */
const char *stg_find_unfinished(stg_watches_t *watches);
/* Returns the path of a file of the snapshot's whose contents a writer has taken away and has yet
 * to replace, or NULL. No event has come for `quiet_seconds`. */
const char *stg_find_emptied(const settings_snapshot_t *snapshot, int64_t quiet_seconds);

#endif
