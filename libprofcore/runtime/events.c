#include "runtime/events.h"

#include "profcore_settings.h"
#include "runtime/private_file.h"

#include <fcntl.h>
#include <inttypes.h>
#include <limits.h>
#include <string.h>
#include <unistd.h>

/* The limit is shared among this many files, so that a ring drops an eighth at a time. */
enum { PIECES = 8, BUFFER_SIZE = 1 << 16, LONGEST_TEXT = 1 << 14 };

static char buffer[BUFFER_SIZE];
static char path[PATH_MAX];
static struct {
    pc_private_file_t file;
    size_t buffered;
    uint64_t piece;
    uint64_t piece_size; /* with what is buffered */
    bool full;
} events;

static void name_piece(uint64_t piece)
{
    snprintf(path, sizeof path, "%s/" PC_EVENTS_PREFIX "%020" PRIu64, pc_journal_folder(), piece);
}

void pc_events_flush(void)
{
    if (events.buffered == 0)
        return;
    if (!events.file.path) {
        name_piece(events.piece);
        pc_private_file_open(&events.file, path, O_WRONLY | O_APPEND | O_CREAT);
    }
    if (!pc_private_file_append(&events.file, buffer, events.buffered))
        pc_journal_note_loss(PC_LOSS_TIMELINE_WRITE);
    events.buffered = 0;
}

static void start_next_piece(void)
{
    pc_events_flush();
    pc_private_file_close(&events.file);
    events.piece_size = 0;
    if (++events.piece < PIECES)
        return;
    events.full = profcore_get_perfetto_fill_policy() == PROFCORE_PERFETTO_FILL_POLICY_DISCARD;
    pc_journal_note_loss(events.full ? PC_LOSS_TIMELINE_END : PC_LOSS_TIMELINE_START);
    if (!events.full) {
        name_piece(events.piece - PIECES);
        unlink(path);
    }
}

static void put(const void *bytes, size_t size)
{
    memcpy(buffer + events.buffered, bytes, size);
    events.buffered += size;
    events.piece_size += size;
}

void pc_events_add(pc_record_t record, const char *name, const char *arguments)
{
    const size_t name_length = name ? strnlen(name, LONGEST_TEXT) : 0;
    /* Half of a JSON object is of no use. */
    const size_t arguments_length =
        arguments && strlen(arguments) < LONGEST_TEXT ? strlen(arguments) : 0;
    record.texts_size = name ? (uint32_t)(name_length + arguments_length + 2) : 0;
    const size_t size = sizeof record + record.texts_size;
    const uint64_t limit_kb = profcore_get_perfetto_buffer_size_kb();
    if (!events.full && events.piece_size > 0 &&
        (events.piece_size + size - 1) * PIECES / 1024 >= limit_kb)
        start_next_piece();
    if (events.full)
        return;
    if (events.buffered + size > BUFFER_SIZE)
        pc_events_flush();
    put(&record, sizeof record);
    if (name) {
        put(name, name_length);
        put("", 1);
        put(arguments ? arguments : "", arguments_length);
        put("", 1);
    }
}

void pc_events_close(void)
{
    pc_private_file_close(&events.file);
    memset(&events, 0, sizeof events);
}
