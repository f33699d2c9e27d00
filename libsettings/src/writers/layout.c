#include "writers/layout.h"

#include "common/text.h"

#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>

enum { WIDEST_PROSE = 100, LONGEST_CHARACTER = 4 };

static size_t preferred_width(size_t otherwise)
{
    const char *const columns = secure_getenv("COLUMNS");
    uint64_t width = 0;
    return columns && env_parse_uint(columns, &width) == ENV_OK && width && width <= UINT16_MAX
               ? (size_t)width
               : otherwise;
}

size_t stg_terminal_width(FILE *stream)
{
    struct winsize size;
    if (!stream || ioctl(fileno(stream), TIOCGWINSZ, &size) != 0)
        return 0;
    return preferred_width(size.ws_col ? size.ws_col : STG_USUAL_WIDTH);
}

/* Returns the character's width. wcwidth would need a UTF-8 locale, which is the program's to
 * choose. The table has the large blocks of combining marks and wide characters; a character that
 * it misses only shifts a column. */
static size_t columns_of(uint32_t c)
{
    static const struct {
        uint32_t first, last, columns;
    } blocks[] = {
        {0x0300, 0x036f, 0}, {0x0591, 0x05bd, 0}, {0x064b, 0x065f, 0},   {0x1100, 0x115f, 2},
        {0x1160, 0x11ff, 0}, {0x1ab0, 0x1aff, 0}, {0x1dc0, 0x1dff, 0},   {0x200c, 0x200f, 0},
        {0x20d0, 0x20ff, 0}, {0x2e80, 0x3098, 2}, {0x3099, 0x309a, 0},   {0x309b, 0xa4cf, 2},
        {0xac00, 0xd7a3, 2}, {0xf900, 0xfaff, 2}, {0xfe00, 0xfe0f, 0},   {0xfe30, 0xfe6f, 2},
        {0xff01, 0xff60, 2}, {0xffe0, 0xffe6, 2}, {0x1f300, 0x1faff, 2}, {0x20000, 0x3fffd, 2},
    };
    for (size_t i = 0; i < sizeof blocks / sizeof *blocks && c >= blocks[i].first; i++)
        if (c <= blocks[i].last)
            return blocks[i].columns;
    return 1;
}

/* Moves past one character, and returns its columns. */
static size_t skip_character(const char *text, size_t *at)
{
    uint32_t c = 0;
    const size_t size = stg_utf8_decode(text + *at, LONGEST_CHARACTER, &c);
    *at += size ? size : 1;
    return columns_of(c);
}

size_t stg_columns(const char *text, size_t length)
{
    size_t columns = 0;
    for (size_t at = 0; at < length;)
        columns += skip_character(text, &at);
    return columns;
}

size_t stg_fitting_length(const char *text, size_t width)
{
    size_t length = 0;
    for (size_t at = 0, columns = 0; text[at] && (columns += skip_character(text, &at)) <= width;)
        length = at;
    return length;
}

size_t stg_line_length(const char *text, size_t width)
{
    size_t length = stg_fitting_length(text, width);
    if (!text[length])
        return length;
    const char *const space = memrchr(text, ' ', length + 1);
    if (space && space > text)
        return (size_t)(space - text);
    if (!length)
        skip_character(text, &length);
    return length;
}

size_t stg_prose_width(const stg_writer_t *writer)
{
    const size_t width =
        writer->style.width ? writer->style.width : preferred_width(STG_USUAL_WIDTH);
    return width < STG_NARROWEST ? STG_NARROWEST : width > WIDEST_PROSE ? WIDEST_PROSE : width;
}

static size_t current_column(const stg_writer_t *writer)
{
    const char *const text = stg_buffer_text(&writer->out);
    const char *const end = memrchr(text, '\n', writer->out.length);
    const char *const line = end ? end + 1 : text;
    return stg_columns(line, strlen(line));
}

void stg_pad(stg_writer_t *writer, size_t column)
{
    const size_t used = current_column(writer);
    stg_buffer_repeat(&writer->out, ' ', used < column ? column - used : 0);
}

void stg_wrap(stg_writer_t *writer, size_t start, const char *prefix, size_t indent)
{
    const char *text = stg_format(writer, "%s", stg_buffer_text(&writer->out) + start);
    stg_buffer_cut(&writer->out, start);
    const size_t width = stg_prose_width(writer);
    while (!writer->out.failed) {
        const size_t used = current_column(writer);
        const size_t length = stg_line_length(text, used < width ? width - used : 0);
        stg_buffer_add(&writer->out, text, length);
        stg_buffer_putc(&writer->out, '\n');
        text = stg_skip_space(text + length);
        if (!*text)
            break;
        stg_put_raw(writer, prefix);
        stg_pad(writer, indent);
    }
}

void stg_put_paragraph(stg_writer_t *writer, const char *text, const char *prefix, size_t indent)
{
    text = stg_prose(writer, text);
    if (!*text)
        return;
    stg_put_raw(writer, prefix);
    stg_pad(writer, indent);
    const size_t start = writer->out.length;
    stg_put_plain(writer, text);
    stg_wrap(writer, start, prefix, indent);
}
