/* Writes the table's cells uncut, and quoted as RFC 4180 says. */
#include "writers/formats.h"

#include "common/text.h"

#include <string.h>

/* Returns whether a spreadsheet would run the cell as a formula, quoted or not. A negative number
 * is harmless. */
static bool is_formula(const char *cell)
{
    const char first = *stg_skip_space(cell);
    double number;
    return first && strchr("=+-@", first) && env_parse_double(cell, &number) != ENV_OK;
}

static void put_cell(stg_writer_t *writer, const char *cell)
{
    const char *const separator = writer->style.separator;
    /* A spreadsheet may split at a comma, a semicolon or a tab, whatever our separator is. */
    const bool quoted =
        strpbrk(cell, "\",;\t\n") || strpbrk(stg_printable(writer, cell), separator);
    if (quoted)
        stg_put_raw(writer, "\"");
    if (is_formula(cell))
        stg_put_raw(writer, "'");
    while (*cell) {
        const size_t plain = strcspn(cell, "\"\t\n");
        stg_put_printable(&writer->out, cell, plain);
        cell += plain;
        if (*cell) {
            stg_buffer_repeat(&writer->out, *cell, *cell == '"' ? 2 : 1);
            cell++;
        }
    }
    if (quoted)
        stg_put_raw(writer, "\"");
    stg_put_raw(writer, separator);
}

void stg_write_csv(stg_writer_t *writer)
{
    stg_choose_instances(writer, false);
    stg_sort_chosen(writer);
    for (size_t row = 0; row <= writer->count; row++) {
        for (stg_column_t i = 0; i < STG_COLUMNS; i++)
            if (writer->style.columns[i])
                put_cell(writer, row ? stg_cell(writer, stg_chosen(writer, row - 1), i)
                                     : stg_column_title(i));
        stg_put_raw(writer, "\n");
    }
}
