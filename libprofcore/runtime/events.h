/* The timeline's records on their way into the journal, within perfetto_buffer_size_kb. Calls must
 * take turns, and the journal must be open. */
#ifndef PC_EVENTS_H
#define PC_EVENTS_H

#include "runtime/journal.h"

#define PC_EVENTS_PREFIX "events-"

/* `name` and `arguments` are both NULL but for a span. */
void pc_events_add(pc_record_t record, const char *name, const char *arguments);
void pc_events_flush(void);
/* Drops what was not flushed. */
void pc_events_close(void);

#endif
