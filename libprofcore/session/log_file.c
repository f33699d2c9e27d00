#include "session/log_file.h"

#include "base/clock.h"
#include "base/escape.h"
#include "base/raw_file.h"
#include "profcore_settings.h"
#include "session/log.h"
#include "session/output.h"
#include "session/session.h"

#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

typedef struct entry {
    const char *speaker;
    const char *label;
    char *text; /* split into its lines as it is written */
} entry_t;

/* The time is not a date, since the child of a fork may find the time zone's lock taken. */
static bool write_entry(FILE *stream, const void *data)
{
    const entry_t *entry = data;
    const uint64_t now = pc_read_clock(CLOCK_REALTIME);
    fprintf(stream, "%" PRIu64 ".%03" PRIu64 " %d ", now / PC_SECOND,
            now % PC_SECOND / (PC_SECOND / 1000), getpid());
    pc_put_plain(stream, entry->speaker);
    fputs(": ", stream);
    if (entry->label)
        fprintf(stream, "%s: ", entry->label);
    char *rest = entry->text;
    for (const char *line; (line = strsep(&rest, "\n"));) {
        pc_put_plain(stream, line);
        putc('\n', stream);
    }
    return true;
}

static void append(const char *path, const entry_t *entry)
{
    char *lines = pc_render(write_entry, entry);
    if (!lines || !pc_append_bytes(path, lines, strlen(lines)))
        pc_warning("can't add to the log file %s: %s", path, strerror(errno));
    free(lines);
}

void pc_log_file_add(const char *speaker, const char *label, const char *text)
{
    /* A message about the file itself goes to standard error alone. */
    static _Thread_local bool adding;
    if (adding || !*profcore_get_log_file())
        return;
    /* Outside a session, %tag% and its like would stand for the launcher and not the program. */
    if (!pc_session()->folder && strchr(profcore_get_log_file(), '%'))
        return;
    adding = true;
    const entry_t entry = {.speaker = speaker, .label = label, .text = strdup(text)};
    char *name = pc_output_expand(profcore_get_log_file());
    char *path = name ? pc_output_absolute(name) : NULL;
    if (path && entry.text && pc_make_folders(path))
        append(path, &entry);
    free(path);
    free(name);
    free(entry.text);
    adding = false;
}
