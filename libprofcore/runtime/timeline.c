#include "runtime/timeline.h"

#include "profcore_settings.h"
#include "registry/periods.h"
#include "runtime/clock.h"
#include "runtime/events.h"
#include "runtime/lock.h"
#include "runtime/log.h"
#include "runtime/session.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static pc_lock_t lock;
static bool running;
static uint32_t last_track;
static profcore_periods_t periods;
static bool counts_cpu_time; /* the other clocks all run at one pace */
static uint64_t origin;

bool pc_timeline_start(void)
{
    free(periods.items);
    periods = (profcore_periods_t){0};
    if (!profcore_trace_periods(&periods))
        return false;
    size_t on_cpu_time = 0;
    for (size_t i = 0; i < periods.count; i++)
        on_cpu_time += periods.items[i].clock == CLOCK_PROCESS_CPUTIME_ID;
    counts_cpu_time = on_cpu_time > 0 && on_cpu_time == periods.count;
    if (on_cpu_time > 0 && !counts_cpu_time)
        pc_warning("the trace periods mix CPU time with other clocks; all follow the wall clock");
    origin = counts_cpu_time ? pc_read_clock(CLOCK_PROCESS_CPUTIME_ID) : pc_session()->start_time;
    pc_lock(&lock);
    running = true;
    pc_unlock(&lock);
    return true;
}

void pc_timeline_stop(void)
{
    pc_timeline_flush();
    pc_lock(&lock);
    running = false;
    last_track = 0;
    pc_events_close();
    pc_journal_close();
    pc_unlock(&lock);
}

void pc_timeline_forget(void)
{
    lock = (pc_lock_t){0};
    last_track = 0;
    if (counts_cpu_time)
        origin = 0;
    pc_events_close();
    pc_journal_close();
}

void pc_timeline_flush(void)
{
    pc_lock(&lock);
    if (pc_journal_folder()) {
        pc_events_flush();
        pc_journal_cell(0)->weight = pc_now();
    }
    pc_unlock(&lock);
}

bool pc_timeline_covers(uint64_t time)
{
    if (!profcore_get_trace())
        return false;
    if (counts_cpu_time)
        time = pc_read_clock(CLOCK_PROCESS_CPUTIME_ID);
    return profcore_periods_cover(periods, time > origin ? time - origin : 0);
}

bool pc_timeline_shows(const char *category, const char *family)
{
    const bool only_these = profcore_get_enable_categories().count > 0;
    const settings_list_t named =
        only_these ? profcore_get_enable_categories() : profcore_get_disable_categories();
    return only_these ==
           (settings_list_contains(named, category) || settings_list_contains(named, family));
}

static pc_track_t make_track(const char *category, const char *name, const char *unit)
{
    if (!pc_timeline_shows(category, unit ? "process_sampling" : category))
        return 0;
    pc_lock(&lock);
    const pc_track_t track = running && pc_journal_open() ? pc_journal_new_cell() : 0;
    if (track) {
        last_track = track;
        pc_journal_cell(track)->kind = PC_CELL_TRACK;
        pc_journal_note((pc_record_t){.kind = PC_RECORD_TRACK, .id = track, .extra = unit != NULL},
                        (const char *[]){category, name, unit ? unit : "", NULL});
    }
    pc_unlock(&lock);
    return track;
}

pc_track_t pc_timeline_track(const char *category, const char *name)
{
    return make_track(category, name, NULL);
}

pc_track_t pc_timeline_counter(const char *category, const char *name, const char *unit)
{
    return make_track(category, name, unit ? unit : "");
}

/* A caller may hold a track from before a fork or a restart. */
static bool is_track(pc_track_t track)
{
    return track && track <= last_track && pc_journal_cell(track)->kind == PC_CELL_TRACK;
}

void pc_timeline_span(pc_track_t track, const char *name, uint64_t start, uint64_t end,
                      const char *arguments)
{
    if (!track || !pc_timeline_covers(start))
        return;
    const pc_record_t span = {.kind = PC_RECORD_SPAN, .id = track, .first = start, .second = end};
    pc_lock(&lock);
    if (is_track(track))
        pc_events_add(span, name, arguments);
    pc_unlock(&lock);
}

static void tally(pc_cell_t *cell, double value)
{
    if (cell->weight == 0 || value < cell->track.least)
        cell->track.least = value;
    if (cell->weight == 0 || value > cell->track.most)
        cell->track.most = value;
    cell->track.sum += value;
    cell->weight++;
}

void pc_timeline_value(pc_track_t counter, uint64_t time, double value)
{
    pc_record_t record = {.kind = PC_RECORD_VALUE, .id = counter, .first = time};
    memcpy(&record.second, &value, sizeof value);
    pc_lock(&lock);
    if (is_track(counter) && isfinite(value)) {
        tally(pc_journal_cell(counter), value);
        if (pc_timeline_covers(time))
            pc_events_add(record, NULL, NULL);
    }
    pc_unlock(&lock);
}

void pc_timeline_sample(uint32_t thread, uint32_t frame, uint64_t time, uint64_t weight)
{
    const pc_record_t sample = {
        .kind = PC_RECORD_SAMPLE, .id = thread, .extra = frame, .first = time, .second = weight};
    pc_lock(&lock);
    pc_events_add(sample, NULL, NULL);
    pc_unlock(&lock);
}

void pc_timeline_mention(const char *path)
{
    pc_lock(&lock);
    if (running && pc_journal_open())
        pc_journal_note((pc_record_t){.kind = PC_RECORD_MENTION}, (const char *[]){path, NULL});
    pc_unlock(&lock);
}
