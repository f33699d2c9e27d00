/*
 * The timeline of a journal: its tracks, and their events, within perfetto_buffer_size_kb. Times
 * are pc_now's. Calls for one journal must take turns. Events wait in a buffer until a flush.
 */
#ifndef PC_TIMELINE_H
#define PC_TIMELINE_H

#include "session/journal.h"

/* 0 is no track: its events are dropped. */
typedef uint32_t pc_track_t;

/* Reads the trace periods from the settings. False without memory. */
bool pc_timeline_prepare(void);

/* Whether the settings put events of this category, one of enable_categories' choices, in the
 * timeline. Naming its `family`, such as "sampling", counts as naming it. */
bool pc_timeline_shows(const char *category, const char *family);
/* Whether a time that has just passed lies in a trace period. Safe in a signal handler. */
bool pc_timeline_covers(const pc_journal_t *journal, uint64_t time);

/* A track of spans or, with a `unit`, of values, whose least, mean and greatest the summary gives.
 * The unit "B" is shown in memory_units. */
pc_track_t pc_timeline_track(pc_journal_t *journal, const char *category, const char *name,
                             const char *unit);

/* `arguments` is the text of a JSON object. */
void pc_timeline_span(pc_journal_t *journal, pc_track_t track, const char *name, uint64_t start,
                      uint64_t end, const char *arguments);
void pc_timeline_value(pc_journal_t *journal, pc_track_t track, uint64_t time, double value);
void pc_timeline_sample(pc_journal_t *journal, const pc_sample_t *sample);
void pc_timeline_flush(pc_journal_t *journal);

#endif
