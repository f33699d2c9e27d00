/* The summary's table of metrics. */
#include "results/tables.h"

#include "base/array.h"
#include "base/escape.h"
#include "results/writers.h"

#include <sys/param.h>

enum { MOST_ROWS = 16 };

typedef struct metric {
    char name[PC_HEADING_SIZE];
    const char *unit;
    uint64_t count;
    double least, most, sum;
} metric_t;

typedef struct table {
    metric_t *rows;
    size_t count;
    size_t folded; /* how many of the devices below share their rows */
} table_t;

/* A host may have hundreds of these. If the table is too long, "CPU 7 load" joins "Any CPU load".
 */
static const char *const devices[] = {"CPU", "GPU"};

static metric_t metric_of(const table_t *table, const pc_fact_t *track, const pc_cell_t *cell)
{
    metric_t metric = {.unit = track->texts[PC_TEXT_UNIT],
                       .count = cell->weight,
                       .least = cell->track.least,
                       .most = cell->track.most,
                       .sum = cell->track.sum};
    const char *name = track->texts[PC_TEXT_TRACK];
    snprintf(metric.name, sizeof metric.name, "%s", name);
    for (size_t i = 0; i < MIN(table->folded, PC_COUNT(devices)); i++) {
        const size_t length = strlen(devices[i]);
        if (strncmp(name, devices[i], length) == 0)
            snprintf(metric.name, sizeof metric.name, "Any %s %s", devices[i],
                     name + length + strspn(name + length, " 0123456789"));
    }
    return metric;
}

static bool add_metric(table_t *table, metric_t metric)
{
    for (metric_t *row = table->rows; row && row < table->rows + table->count; row++) {
        if (strcmp(row->name, metric.name) == 0) {
            row->count += metric.count;
            row->sum += metric.sum;
            row->least = MIN(row->least, metric.least);
            row->most = MAX(row->most, metric.most);
            return true;
        }
    }
    if (!PC_MAKE_ROOM(table->rows, table->count))
        return false;
    table->rows[table->count++] = metric;
    return true;
}

static bool fill_table(table_t *table, const pc_profile_t *profile)
{
    bool listed = true;
    table->count = 0;
    for (size_t i = 0; i < profile->part_count; i++) {
        const pc_part_t *part = profile->parts[i];
        for (const pc_fact_t *fact = part->facts; fact < part->facts + part->fact_count; fact++) {
            const pc_cell_t *cell = pc_part_cell(part, fact->record.id, PC_CELL_TRACK);
            if (fact->record.kind == PC_RECORD_TRACK && cell && cell->weight > 0)
                listed &= add_metric(table, metric_of(table, fact, cell));
        }
    }
    return listed;
}

static void put_metric(FILE *stream, const metric_t *metric)
{
    const char *unit = metric->unit;
    const double scale = pc_shown_unit(&unit);
    const double values[] = {metric->least, metric->sum / (double)metric->count, metric->most};
    const int digits = metric->most > 0 && metric->most / scale < 1 ? 4 : 1;
    for (size_t i = 0; i < PC_COUNT(values); i++)
        fprintf(stream, " %11.*f", digits, values[i] / scale);
    fputs("  ", stream);
    pc_put_plain(stream, metric->name);
    fputs(*unit ? " (" : "", stream);
    pc_put_plain(stream, unit);
    fputs(*unit ? ")\n" : "\n", stream);
}

bool pc_put_metrics(FILE *stream, const void *profile)
{
    table_t table = {0};
    bool listed = fill_table(&table, profile);
    while (listed && table.count > MOST_ROWS && table.folded < PC_COUNT(devices)) {
        table.folded++;
        listed = fill_table(&table, profile);
    }
    if (table.count > 0)
        fputs("\n       least        mean    greatest  metric\n", stream);
    for (size_t i = 0; i < table.count; i++)
        put_metric(stream, &table.rows[i]);
    free(table.rows);
    return listed;
}
