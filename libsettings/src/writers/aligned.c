/* Writes the table with aligned columns. */
#include "writers/formats.h"

#include "common/text.h"
#include "writers/layout.h"

#include <string.h>

enum { GAP = 2, INDENT = 4, NARROWEST_CELL = 10 };

static const char ELLIPSIS[] = "...";

typedef struct row {
    const char *cells[STG_COLUMNS];
} row_t;

/* The widths of the columns. A column of width 0 is hidden, or is written below its row. */
typedef struct shape {
    size_t widths[STG_COLUMNS];
    size_t below; /* the width of the columns that are written below their row */
} shape_t;

/* The part of a cell that is still to be written, and which of its bytes are highlighted. */
typedef struct rest {
    const char *text;
    const bool *marks;
} rest_t;

const char *stg_column_title(stg_column_t column)
{
    static const char *const titles[STG_COLUMNS] = {
        "ENVIRONMENT VARIABLE", "VALUE", "DATA TYPE", "DESCRIPTION", "CATEGORIES", "NOTE"};
    return titles[column];
}

const char *stg_cell(stg_writer_t *writer, stg_setting_t setting, stg_column_t column)
{
    switch (column) {
    case STG_COLUMN_VALUE: {
        const settings_value_t value = stg_value_of(writer, setting);
        return stg_value_text(writer, setting, &value);
    }
    case STG_COLUMN_TYPE:
        return stg_type_of(setting)->name;
    case STG_COLUMN_DESCRIPTION:
        return stg_prose(writer, stg_help_of(setting));
    case STG_COLUMN_CATEGORIES:
        return stg_joined(writer, setting.record->categories);
    case STG_COLUMN_NOTE:
        return stg_inactive_category(setting) ? "no effect" : "";
    default:
        return stg_variable_of(writer, setting);
    }
}

static size_t total_width(const shape_t *shape)
{
    size_t total = 0;
    for (size_t i = 0; i < STG_COLUMNS; i++)
        total += shape->widths[i] ? shape->widths[i] + GAP : 0;
    return total - GAP;
}

/* Narrows the widest of the columns from `first` to `last` by turns, down to `least`. */
static void shrink(shape_t *shape, size_t limit, stg_column_t first, stg_column_t last,
                   size_t least)
{
    while (total_width(shape) > limit) {
        size_t *widest = &shape->widths[first];
        for (size_t i = first; i <= last; i++)
            widest = shape->widths[i] > *widest ? &shape->widths[i] : widest;
        if (*widest <= least)
            return;
        *widest = *widest > limit ? limit : *widest - 1;
    }
}

/* A variable is what a user has to type, so it is the last to be cut. */
static void fit(shape_t *shape, size_t limit)
{
    shrink(shape, limit, STG_COLUMN_VALUE, STG_COLUMN_CATEGORIES, STG_NARROWEST);
    if (total_width(shape) > limit &&
        (shape->widths[STG_COLUMN_DESCRIPTION] || shape->widths[STG_COLUMN_CATEGORIES])) {
        shape->widths[STG_COLUMN_DESCRIPTION] = shape->widths[STG_COLUMN_CATEGORIES] = 0;
        shape->below = limit - INDENT;
    }
    shrink(shape, limit, STG_COLUMN_VALUE, STG_COLUMN_CATEGORIES, NARROWEST_CELL);
    if (total_width(shape) > limit && shape->widths[STG_COLUMN_NOTE]) {
        shape->widths[STG_COLUMN_NOTE] = 0;
        shape->below = limit - INDENT;
    }
    shrink(shape, limit, STG_COLUMN_VARIABLE, STG_COLUMN_VARIABLE, NARROWEST_CELL);
}

static shape_t measure(const stg_style_t *style, const row_t *rows, size_t count)
{
    const size_t cap = !style->column_width                    ? SIZE_MAX
                       : style->column_width < sizeof ELLIPSIS ? sizeof ELLIPSIS
                                                               : style->column_width;
    shape_t natural = {0};
    for (size_t row = 0; row < count; row++) {
        for (size_t i = 0; i < STG_COLUMNS; i++) {
            const size_t width = stg_columns(rows[row].cells[i], strlen(rows[row].cells[i]));
            if (width > natural.widths[i])
                natural.widths[i] = width < cap ? width : cap;
        }
    }
    if (!style->width || !natural.widths[STG_COLUMN_VARIABLE])
        return natural;
    const size_t limit = style->width < STG_NARROWEST ? STG_NARROWEST : style->width;
    shape_t shape = natural;
    fit(&shape, limit);
    if (!shape.below)
        return shape;
    /* The value's column may take back the room that it gave to the columns that are now below. */
    natural.widths[STG_COLUMN_DESCRIPTION] = natural.widths[STG_COLUMN_CATEGORIES] = 0;
    natural.below = shape.below < cap ? shape.below : cap;
    fit(&natural, limit);
    return natural;
}

static rest_t start_cell(stg_writer_t *writer, const char *cell, bool highlight)
{
    bool *const marks =
        highlight ? stg_arena_zeroed(&writer->arena, strlen(cell) + 1, sizeof *marks) : NULL;
    if (marks)
        writer->style.mark(cell, marks, writer->style.mark_data);
    return (rest_t){.text = cell, .marks = marks};
}

/* Adds the next line of the cell, and returns its width. A cell that does not wrap is cut short. */
static size_t put_piece(stg_writer_t *writer, rest_t *rest, size_t width, bool wraps)
{
    const char *const text = rest->text;
    const bool cut = !wraps && text[stg_fitting_length(text, width)];
    const size_t length = wraps ? stg_line_length(text, width)
                                : stg_fitting_length(text, width - (cut ? strlen(ELLIPSIS) : 0));
    for (size_t at = 0, end = 0; at < length; at = end) {
        const bool marked = rest->marks && rest->marks[at];
        while (end < length && (!rest->marks || rest->marks[end] == marked))
            end++;
        if (marked)
            stg_put_raw(writer, "\033[01;04;36;40m");
        stg_buffer_add(&writer->out, text + at, end - at);
        if (marked)
            stg_put_raw(writer, "\033[0m");
    }
    if (cut)
        stg_put_raw(writer, ELLIPSIS);
    rest->text = wraps ? stg_skip_space(text + length) : strchr(text, '\0');
    if (rest->marks)
        rest->marks += rest->text - text;
    return stg_columns(text, length) + (cut ? strlen(ELLIPSIS) : 0);
}

static void put_row(stg_writer_t *writer, const shape_t *shape, const row_t *row, bool highlight)
{
    rest_t rests[STG_COLUMNS];
    for (size_t i = 0; i < STG_COLUMNS; i++)
        rests[i] = start_cell(writer, row->cells[i], highlight);
    do {
        size_t padding = 0; /* held back, so that no line ends in spaces */
        for (size_t i = 0; i < STG_COLUMNS; i++) {
            const size_t width = shape->widths[i];
            size_t used = 0;
            if (width && *rests[i].text) {
                stg_buffer_repeat(&writer->out, ' ', padding);
                padding = 0;
                used = put_piece(writer, &rests[i], width, i == STG_COLUMN_DESCRIPTION);
            }
            padding += width ? width + GAP - used : 0;
        }
        stg_put_raw(writer, "\n");
    } while (shape->widths[STG_COLUMN_DESCRIPTION] && *rests[STG_COLUMN_DESCRIPTION].text);

    for (size_t i = STG_COLUMN_DESCRIPTION; shape->below && i < STG_COLUMNS; i++) {
        while (*rests[i].text) {
            stg_buffer_repeat(&writer->out, ' ', INDENT);
            put_piece(writer, &rests[i], shape->below, true);
            stg_put_raw(writer, "\n");
        }
    }
}

void stg_write_aligned(stg_writer_t *writer)
{
    stg_choose_instances(writer, false);
    stg_sort_chosen(writer);
    for (size_t i = 0; i < writer->count; i++)
        writer->style.columns[STG_COLUMN_NOTE] |=
            stg_inactive_category(stg_chosen(writer, i)) != NULL;
    const size_t count = writer->count + 1;
    row_t *const rows = stg_arena_zeroed(&writer->arena, count, sizeof *rows);
    if (!rows)
        return;
    for (size_t row = 0; row < count; row++)
        for (stg_column_t i = 0; i < STG_COLUMNS; i++)
            rows[row].cells[i] =
                !writer->style.columns[i] ? ""
                : !row                    ? stg_column_title(i)
                       : stg_printable(writer, stg_cell(writer, stg_chosen(writer, row - 1), i));

    const shape_t shape = measure(&writer->style, rows, count);
    for (size_t row = 0; row < count; row++) {
        if (row && shape.below)
            stg_put_raw(writer, "\n");
        put_row(writer, &shape, &rows[row], row && writer->style.mark);
    }
}
