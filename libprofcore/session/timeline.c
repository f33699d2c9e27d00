#include "session/timeline.h"

#include "base/clock.h"
#include "base/raw_file.h"
#include "profcore_settings.h"
#include "registry/periods.h"
#include "session/log.h"
#include "session/session.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <sys/param.h>
#include <unistd.h>

/* The limit is shared among this many files, so that a ring drops an eighth at a time. */
enum { PIECES = 8, LONGEST_TEXT = 1 << 14, PIECE_PATH_SIZE = PATH_MAX + 32 };

static profcore_periods_t periods;
static bool counts_cpu_time; /* the other clocks all run at one pace */

bool pc_timeline_prepare(void)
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
    return true;
}

bool pc_timeline_covers(const pc_journal_t *journal, uint64_t time)
{
    if (!profcore_get_trace())
        return false;
    const uint64_t origin =
        counts_cpu_time ? journal->queue->cpu_time_at_start : pc_session()->start_time;
    if (counts_cpu_time)
        time = pc_read_clock(journal->cpu_clock);
    return time > 0 && profcore_periods_cover(periods, time > origin ? time - origin : 0);
}

bool pc_timeline_shows(const char *category, const char *family)
{
    const bool only_these = profcore_get_enable_categories().count > 0;
    const settings_list_t named =
        only_these ? profcore_get_enable_categories() : profcore_get_disable_categories();
    return only_these ==
           (settings_list_contains(named, category) || settings_list_contains(named, family));
}

pc_track_t pc_timeline_track(pc_journal_t *journal, const char *category, const char *name,
                             const char *unit)
{
    const pc_track_t track = pc_journal_new_cell(journal, PC_CELL_TRACK, 0);
    const pc_record_t record = {.kind = PC_RECORD_TRACK, .id = track, .extra = unit != NULL};
    if (track)
        pc_journal_note(journal, record, (const char *[]){category, name, unit, NULL});
    return track;
}

static const char *piece_path(const pc_journal_t *journal, uint64_t piece,
                              char path[PIECE_PATH_SIZE])
{
    snprintf(path, PIECE_PATH_SIZE, "%s/" PC_EVENTS_PREFIX "%020" PRIu64, journal->folder, piece);
    return path;
}

void pc_timeline_flush(pc_journal_t *journal)
{
    char path[PIECE_PATH_SIZE];
    if (journal->buffered > 0 && !pc_append_bytes(piece_path(journal, journal->piece, path),
                                                  journal->buffer, journal->buffered))
        pc_journal_note_loss(journal, PC_LOSS_TIMELINE_WRITE);
    journal->buffered = 0;
}

/* Makes room in the buffer, for the piece that the record belongs to. False if the timeline is
 * full. A process that traces a GPU writes pieces too, so the count of bytes is in the queue. */
static bool make_room(pc_journal_t *journal, size_t size)
{
    const uint64_t limit_kb = MIN(profcore_get_perfetto_buffer_size_kb(), UINT64_MAX / 1024);
    const uint64_t piece_size = MAX(limit_kb * (1024 / PIECES), 1);
    const uint64_t piece = atomic_fetch_add(&journal->queue->events_size, size) / piece_size;
    const bool discards =
        profcore_get_perfetto_fill_policy() == PROFCORE_PERFETTO_FILL_POLICY_DISCARD;
    if (piece >= PIECES)
        pc_journal_note_loss(journal, discards ? PC_LOSS_TIMELINE_END : PC_LOSS_TIMELINE_START);
    if (piece >= PIECES && discards)
        return false;
    if (piece != journal->piece || journal->buffered + size > sizeof journal->buffer)
        pc_timeline_flush(journal);
    for (char path[PIECE_PATH_SIZE]; journal->piece < piece;) {
        if (++journal->piece >= PIECES)
            unlink(piece_path(journal, journal->piece - PIECES, path));
    }
    return true;
}

static void put(pc_journal_t *journal, const void *bytes, size_t size)
{
    memcpy(journal->buffer + journal->buffered, bytes, size);
    journal->buffered += size;
}

void pc_timeline_span(pc_journal_t *journal, pc_track_t track, const char *name, uint64_t start,
                      uint64_t end, const char *arguments)
{
    /* Half of a JSON object is of no use. */
    if (strlen(arguments) >= LONGEST_TEXT)
        arguments = "";
    const size_t name_length = strnlen(name, LONGEST_TEXT);
    const pc_record_t span = {.texts_size = (uint32_t)(name_length + strlen(arguments) + 2),
                              .kind = PC_RECORD_SPAN,
                              .id = track,
                              .first = start,
                              .second = end};
    if (!track || !pc_timeline_covers(journal, start) ||
        !make_room(journal, sizeof span + span.texts_size))
        return;
    put(journal, &span, sizeof span);
    put(journal, name, name_length);
    put(journal, "", 1);
    put(journal, arguments, strlen(arguments) + 1);
}

void pc_timeline_value(pc_journal_t *journal, pc_track_t track, uint64_t time, double value)
{
    pc_cell_t *cell = pc_journal_cell(journal, track);
    if (cell->kind != PC_CELL_TRACK || !isfinite(value))
        return;
    if (cell->weight == 0 || value < cell->track.least)
        cell->track.least = value;
    if (cell->weight == 0 || value > cell->track.most)
        cell->track.most = value;
    cell->track.sum += value;
    cell->weight++;
    pc_record_t record = {.kind = PC_RECORD_VALUE, .id = track, .first = time};
    memcpy(&record.second, &value, sizeof value);
    if (pc_timeline_covers(journal, time) && make_room(journal, sizeof record))
        put(journal, &record, sizeof record);
}

void pc_timeline_sample(pc_journal_t *journal, const pc_sample_t *sample)
{
    const pc_record_t record = {.kind = PC_RECORD_SAMPLE,
                                .id = sample->thread,
                                .extra = sample->frame,
                                .first = sample->time,
                                .second = sample->weight};
    if (make_room(journal, sizeof record))
        put(journal, &record, sizeof record);
}
