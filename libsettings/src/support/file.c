#include "support/file.h"

#include "common/text.h"
#include "support/limits.h"

#include <errno.h>
#include <string.h>
#include <unistd.h>

enum { PIPE_CHUNK = 4096 };

int stg_read_all(int descriptor, const struct stat *status, stg_buffer_t *contents)
{
    const bool sized = S_ISREG(status->st_mode) && status->st_size > 0;
    size_t wanted = !sized                           ? PIPE_CHUNK
                    : status->st_size > STG_MAX_FILE ? STG_MAX_FILE + 1
                                                     : (size_t)status->st_size + 1;
    while (contents->length <= STG_MAX_FILE) {
        char *const room = stg_buffer_reserve(contents, wanted);
        if (!room)
            return ENOMEM;
        const ssize_t got = read(descriptor, room, wanted);
        if (got < 0 && errno == EINTR)
            continue;
        if (got < 0)
            return errno;
        room[got] = '\0';
        contents->length += (size_t)got;
        if (!got || (sized && contents->length == (size_t)status->st_size))
            break;
        wanted = PIPE_CHUNK;
    }
    return 0;
}

void stg_copy_contents(stg_buffer_t *contents, const char *bytes, size_t length)
{
    stg_buffer_add(contents, bytes, length > STG_MAX_FILE ? STG_MAX_FILE + 1 : length);
}

static bool looks_like_utf16(const char *text, size_t length)
{
    return stg_starts_with(text, "\xff\xfe") || stg_starts_with(text, "\xfe\xff") ||
           (length >= 2 && (!text[0] != !text[1]));
}

static uint32_t line_at(const char *text, const char *at)
{
    uint32_t line = 1;
    for (; text < at; text++)
        line += *text == '\n' || (*text == '\r' && text[1] != '\n');
    return line;
}

const char *stg_skip_byte_order_marks(const char *text)
{
    while (stg_starts_with(text, STG_BYTE_ORDER_MARK))
        text += strlen(STG_BYTE_ORDER_MARK);
    return text;
}

char *stg_accept_text(stg_report_t *report, const char *name, stg_buffer_t *contents)
{
    stg_place_t place = {.layer = SETTINGS_LAYER_FILE, .name = name};
    if (!stg_buffer_reserve(contents, 0)) {
        report->out_of_memory = true;
        return NULL;
    }
    char *const text = contents->data;
    const size_t before_nul = strlen(text);
    if (contents->length > STG_MAX_FILE) {
        stg_report_error(report, SETTINGS_CODE_LIMIT, place,
                         "the file is larger than the limit of %d MiB", STG_MAX_FILE / STG_MIB);
    } else if (looks_like_utf16(text, contents->length)) {
        stg_report_error(report, SETTINGS_CODE_ENCODING, place,
                         "the file is UTF-16 or UTF-32; save it as UTF-8");
    } else if (before_nul < contents->length) {
        place.line = line_at(text, text + before_nul);
        stg_report_error(report, SETTINGS_CODE_ENCODING, place,
                         "a NUL byte: this is not a UTF-8 text file");
    } else {
        if (*stg_skip_space(stg_skip_byte_order_marks(text)) != '<')
            return text;
        stg_report_error(report, SETTINGS_CODE_ENCODING, place,
                         "XML is not supported; write KEY = value lines, or JSON");
    }
    return NULL;
}

const char *stg_join_path(stg_arena_t *arena, const char *folder, const char *name)
{
    const size_t length = strlen(folder);
    const bool needs_slash = length && *name && folder[length - 1] != '/';
    char *const path = stg_arena_alloc(arena, length + sizeof "/" + strlen(name));
    if (path)
        stpcpy(stpcpy(stpcpy(path, folder), needs_slash ? "/" : ""), name);
    return path ? path : "";
}

void stg_put_errno(stg_buffer_t *out, int error)
{
    errno = error;
    /* Unlike strerror, %m is safe in any thread; unlike strerror_r, it has one signature. */
    __extension__ stg_buffer_printf(out, "%m");
}
