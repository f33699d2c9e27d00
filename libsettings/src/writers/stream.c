#include "writers/stream.h"

#include <errno.h>
#include <time.h>

static sigset_t write_signals(const sigset_t *except)
{
    sigset_t signals;
    sigemptyset(&signals);
    if (!except || !sigismember(except, SIGPIPE))
        sigaddset(&signals, SIGPIPE);
    if (!except || !sigismember(except, SIGXFSZ))
        sigaddset(&signals, SIGXFSZ);
    return signals;
}

void stg_block_write_signals(sigset_t *before)
{
    const sigset_t signals = write_signals(NULL);
    pthread_sigmask(SIG_BLOCK, &signals, before);
}

void stg_unblock_write_signals(const sigset_t *before)
{
    const int error = errno;
    const sigset_t ours = write_signals(before);
    while (sigtimedwait(&ours, NULL, &(struct timespec){0}) > 0)
        continue;
    pthread_sigmask(SIG_SETMASK, before, NULL);
    errno = error;
}

int stg_send(FILE *stream, const stg_buffer_t *text)
{
    const int before = errno;
    errno = EIO; /* for a stream that fails without saying why */
    if (fwrite(stg_buffer_text(text), 1, text->length, stream) < text->length ||
        fflush(stream) != 0)
        return errno;
    errno = before;
    return 0;
}

settings_status_t stg_writer_send(stg_writer_t *writer, FILE *stream)
{
    settings_status_t status = stg_writer_status(writer);
    if (status == SETTINGS_OK) {
        sigset_t before;
        stg_block_write_signals(&before);
        const int error = stg_send(stream, &writer->out);
        stg_unblock_write_signals(&before);
        if (error) {
            errno = error;
            status = SETTINGS_ERROR_IO;
        }
    }
    stg_writer_close(writer);
    return status;
}
