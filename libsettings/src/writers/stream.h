/* Sending a finished text to a stream. */
#ifndef STG_STREAM_H
#define STG_STREAM_H

#include "writers/writer.h"

#include <signal.h>

/* Between these two calls, a closed pipe or a limit on a file's size fails the write instead of
 * killing the process. Only the calling thread is affected, and errno is kept. */
void stg_block_write_signals(sigset_t *before);
void stg_unblock_write_signals(const sigset_t *before);

/* Writes and flushes. Returns 0, or an errno. */
int stg_send(FILE *stream, const stg_buffer_t *text);

/* Sends the writer's text if it is whole, and closes the writer. */
settings_status_t stg_writer_send(stg_writer_t *writer, FILE *stream);

#endif
