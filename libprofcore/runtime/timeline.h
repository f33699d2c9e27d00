/*
 * Tracks of the run's timeline, beside the threads' samples. Times are pc_now's. Any thread may
 * call these, but no signal handler. Events wait in a small buffer for the next tick at most, and
 * outlive a crash from then on. Outside a run they are dropped.
 */
#ifndef PC_TIMELINE_H
#define PC_TIMELINE_H

#include <stdbool.h>
#include <stdint.h>

/* 0 is no track: its events are dropped. */
typedef uint32_t pc_track_t;

/* `category` is one of enable_categories' choices, such as "device_busy". Gives 0 if the settings
 * turn it off. A track lasts until the run stops or the process forks. */
pc_track_t pc_timeline_track(const char *category, const char *name);
/* As pc_timeline_track, for a quantity; the summary gives its least, mean and greatest value.
 * The unit "B" is shown in memory_units. */
pc_track_t pc_timeline_counter(const char *category, const char *name, const char *unit);

/* `arguments` is the text of a JSON object, or NULL. */
void pc_timeline_span(pc_track_t track, const char *name, uint64_t start, uint64_t end,
                      const char *arguments);
void pc_timeline_value(pc_track_t counter, uint64_t time, double value);

/* Names a file that a backend writes itself, so that the launcher lists it among the results. */
void pc_timeline_mention(const char *path);

/* Whether the settings put events of this category in the timeline. Naming its `family`, such
 * as "sampling", counts as naming it. */
bool pc_timeline_shows(const char *category, const char *family);
/* Whether a time that has just passed lies in a trace period. Safe in a signal handler. */
bool pc_timeline_covers(uint64_t time);
/* A sample of the stack that ends at the cell `frame`, for the cell `thread` (see journal.h). */
void pc_timeline_sample(uint32_t thread, uint32_t frame, uint64_t time, uint64_t weight);

/* For the life cycle. Forgetting, in the child of a fork, keeps the periods. */
bool pc_timeline_start(void);
void pc_timeline_stop(void);
void pc_timeline_flush(void);
void pc_timeline_forget(void);

#endif
