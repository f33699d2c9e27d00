/* The views of an analysis that are text: the ranked table and the CSV file. */
#include "views.h"

#include "base/escape.h"

#include <math.h>
#include <stdint.h>
#include <sys/param.h>

enum { SHORT_TABLE_ROWS = 12, CSV_STEP = 5 };

const char *causal_section_kind(const causal_section_t *section)
{
    return section->latency ? "Latency" : "Throughput";
}

const char *causal_section_advice(const causal_section_t *section)
{
    if (section->baselines == 0)
        return "There is no baseline to compare with yet: run again, with 0 among the speed-ups.";
    if (section->count == 0)
        return "There are only baselines so far: run again, with speed-ups above 0.";
    return NULL;
}

/* In percent, with one decimal, and never "-0.0". */
static double shown(double fraction)
{
    return round(1000 * fraction) / 10 + 0.0;
}

static void write_row(FILE *stream, const causal_section_t *section,
                      const causal_finding_t *finding)
{
    for (size_t i = 0; i < section->column_count; i++) {
        causal_prediction_t prediction = causal_predict(finding, section->columns[i] / 100.0);
        /* A curve may bend anywhere, so it is not followed far past its last experiment. */
        if (2 * section->columns[i] > 3 * finding->farthest)
            fprintf(stream, "%7s%10s", "-", "");
        else if (prediction.margin < 1)
            fprintf(stream, "%7.1f%% +/- %-4.1f", shown(prediction.gain), shown(prediction.margin));
        else
            fprintf(stream, "%7.1f%% +/- %-4s", shown(prediction.gain), "?");
    }
    fprintf(stream, "%12zu  ", finding->count);
    pc_put_plain(stream, finding->location);
    fputc('\n', stream);
}

static void write_section(FILE *stream, const causal_section_t *section, size_t most_rows)
{
    fprintf(stream, "%s of \"", causal_section_kind(section));
    pc_put_plain(stream, section->point);
    fprintf(stream, "\": experiments %zu, baselines %zu\n",
            section->experiments - section->baselines, section->baselines);
    const char *advice = causal_section_advice(section);
    if (advice) {
        fprintf(stream, "%s\n", advice);
        return;
    }

    fprintf(stream, "Time saved, with 95%% confidence, if the code took less time by:\n\n");
    for (size_t i = 0; i < section->column_count; i++)
        fprintf(stream, "%7u%%%9s", section->columns[i], "");
    fprintf(stream, "%12s  Code\n", "Experiments");
    size_t most_experiments = 0;
    for (size_t i = 0; i < section->count; i++) {
        most_experiments = MAX(most_experiments, section->findings[i].count);
        if (i < most_rows)
            write_row(stream, section, &section->findings[i]);
    }
    if (section->count > most_rows)
        fprintf(stream, "and %zu more\n", section->count - most_rows);
    if (most_experiments < CAUSAL_FEWEST_TO_TRUST)
        fputs("\nToo little data to trust: run for longer or more often (-n), or narrow the scope "
              "(-F, -S).\n",
              stream);
}

static bool write_sections(FILE *stream, const causal_analysis_t *analysis, size_t most_rows)
{
    for (size_t i = 0; i < analysis->count; i++) {
        if (i > 0)
            fputc('\n', stream);
        write_section(stream, &analysis->sections[i], most_rows);
    }
    return !ferror(stream);
}

bool causal_write_table(FILE *stream, const void *analysis)
{
    return write_sections(stream, analysis, SIZE_MAX);
}

bool causal_write_short_table(FILE *stream, const void *analysis)
{
    return write_sections(stream, analysis, SHORT_TABLE_ROWS);
}

static void write_curve(FILE *stream, const causal_section_t *section,
                        const causal_finding_t *finding)
{
    for (unsigned percent = CSV_STEP; percent < finding->farthest + CSV_STEP; percent += CSV_STEP) {
        unsigned speedup = MIN(percent, finding->farthest);
        causal_prediction_t prediction = causal_predict(finding, speedup / 100.0);
        pc_put_csv(stream, section->point);
        fputs(section->latency ? ",latency," : ",throughput,", stream);
        pc_put_csv(stream, finding->location);
        fprintf(stream, ",%zu,%u,%.2f,", finding->count, speedup, 100 * prediction.gain);
        if (isfinite(prediction.margin))
            fprintf(stream, "%.2f", 100 * prediction.margin);
        fputc('\n', stream);
    }
}

bool causal_write_csv(FILE *stream, const void *data)
{
    const causal_analysis_t *analysis = data;
    fputs("point,kind,location,experiments,speedup,gain,margin\n", stream);
    for (size_t i = 0; i < analysis->count; i++)
        for (size_t j = 0; j < analysis->sections[i].count; j++)
            write_curve(stream, &analysis->sections[i], &analysis->sections[i].findings[j]);
    return !ferror(stream);
}
