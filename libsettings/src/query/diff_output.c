/* Writes the answer of --diff. */
#include "query/diff.h"

#include "writers/json.h"
#include "writers/layout.h"

#include <string.h>

/* Text is for people, so it names only a few files of each value, and only so many values. */
enum { MAX_NAMED = 3, MAX_VARIANTS = 10, WIDEST_ALIGNED = 30, INDENT = 2 };

static void put_file(stg_writer_t *writer, const char *name, stg_place_t origin)
{
    static const char *const phrases[] = {[SETTINGS_LAYER_DEFAULT] = "the default",
                                          [SETTINGS_LAYER_COMPUTED] = "the computed default",
                                          [SETTINGS_LAYER_ENV] = "the environment",
                                          [SETTINGS_LAYER_ARGV] = "the command line",
                                          [SETTINGS_LAYER_API] = "the program itself",
                                          [SETTINGS_LAYER_RULE] = "a rule",
                                          [SETTINGS_LAYER_FALLBACK] = "another setting"};
    stg_put(writer, "%s", name);
    if (origin.layer != SETTINGS_LAYER_FILE) {
        stg_put(writer, ", from %s", phrases[origin.layer]);
        if (*origin.name && origin.layer >= SETTINGS_LAYER_RULE)
            stg_put(writer, " (%s)", origin.name);
        return;
    }
    if (strcmp(origin.name, name) != 0)
        stg_put(writer, ", from %s", origin.name);
    if (origin.line)
        stg_put(writer, ":%u", (unsigned)origin.line);
}

static const char *label_of(stg_writer_t *writer, const stg_row_t *row,
                            const stg_variant_t *variant)
{
    if (!variant->shown || row->is_instance)
        return variant->shown ? "(present)" : "(absent)";
    return *variant->shown ? stg_printable(writer, variant->shown) : "(empty)";
}

static size_t label_width(stg_writer_t *writer, const stg_row_t *row)
{
    size_t widest = 0;
    const stg_variant_t *variant = row->variants;
    for (size_t i = 0; variant && i < MAX_VARIANTS; i++, variant = variant->next) {
        const char *const label = label_of(writer, row, variant);
        const size_t width = stg_columns(label, strlen(label));
        widest = width > widest && width <= WIDEST_ALIGNED ? width : widest;
    }
    return widest;
}

static void put_variant(stg_writer_t *writer, const stg_variant_t *variant,
                        const char *const *names, size_t column)
{
    const bool is_many = variant->count > MAX_NAMED;
    for (const stg_holder_t *at = variant->first; at; at = is_many ? NULL : at->next) {
        stg_pad(writer, column);
        if (is_many)
            stg_put(writer, "%u files, such as ", (unsigned)variant->count);
        if (variant->shown)
            put_file(writer, names[at->file], at->origin);
        else
            stg_put(writer, "%s", names[at->file]);
        stg_put_raw(writer, "\n");
    }
}

static void put_text_row(stg_writer_t *writer, const stg_row_t *row, const char *const *names)
{
    const size_t column = INDENT + label_width(writer, row) + INDENT;
    stg_put(writer, "%s\n", row->path);
    const stg_variant_t *variant = row->variants;
    for (size_t i = 0; variant && i < MAX_VARIANTS; i++, variant = variant->next) {
        const char *const label = label_of(writer, row, variant);
        stg_pad(writer, INDENT);
        stg_put_raw(writer, label);
        stg_put_raw(writer, stg_columns(label, strlen(label)) > WIDEST_ALIGNED ? "\n" : "");
        put_variant(writer, variant, names, column);
    }
    if (variant)
        stg_put(writer, "  and %u more; --json lists all\n",
                (unsigned)(row->variant_count - MAX_VARIANTS));
}

static void put_json_variant(stg_writer_t *writer, const stg_variant_t *variant,
                             const char *const *names)
{
    stg_json_next(writer, 3);
    stg_put(writer, "{\"present\": %s, \"value\": ", variant->shown ? "true" : "false");
    stg_put_raw(writer, variant->shown ? variant->shown : "null");
    stg_put_raw(writer, ", \"files\": [");
    for (const stg_holder_t *at = variant->first; at; at = at->next) {
        stg_json_next(writer, 4);
        stg_put(writer, "{\"name\": \"%s\", \"source\": ", names[at->file]);
        if (variant->shown)
            stg_json_source(writer, at->origin);
        stg_put_raw(writer, variant->shown ? "}" : "null}");
    }
    stg_json_close(writer, 3, "]}");
}

static void put_json_row(stg_writer_t *writer, const stg_row_t *row, const char *const *names)
{
    stg_json_next(writer, 2);
    stg_put(writer, "{\"name\": \"%s\", \"values\": [", row->path);
    for (const stg_variant_t *variant = row->variants; variant; variant = variant->next)
        put_json_variant(writer, variant, names);
    stg_json_close(writer, 2, "]}");
}

void stg_write_differences(stg_writer_t *writer, const stg_row_t *rows, const char *const *names,
                           bool as_json)
{
    stg_put_raw(writer, as_json ? "{\n  \"differences\": [" : "");
    for (const stg_row_t *row = rows; row; row = row->next)
        (as_json ? put_json_row : put_text_row)(writer, row, names);
    if (as_json)
        stg_json_close(writer, 1, "]\n}\n");
}
