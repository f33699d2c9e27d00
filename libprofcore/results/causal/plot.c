/* A grid of small plots, one for each curve, in an SVG file that needs nothing else. */
#include "views.h"

#include "base/escape.h"
#include "common/text.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

/* In pixels. */
enum {
    PANELS_ACROSS = 3,
    PANEL_WIDTH = 310,
    PANEL_HEIGHT = 250,
    PLOT_LEFT = 52,
    PLOT_TOP = 44,
    PLOT_WIDTH = 236,
    PLOT_HEIGHT = 160,
    HEADING_HEIGHT = 62
};
enum { TITLE_CHARACTERS = 34, MOST_DOTS = 400 };

static const char style[] = "<style>\n"
                            "text { font: 11px sans-serif; fill: #555 }\n"
                            ".heading { font: bold 16px sans-serif; fill: #111 }\n"
                            ".name { font: bold 12px monospace; fill: #111 }\n"
                            ".left { text-anchor: end }\n"
                            ".below { text-anchor: middle }\n"
                            ".grid { stroke: #e4e4e4 }\n"
                            ".zero { stroke: #777 }\n"
                            ".band { fill: #1f6fb4; opacity: 0.18 }\n"
                            ".curve { fill: none; stroke: #1f6fb4; stroke-width: 2 }\n"
                            "circle { fill: #d9611a }\n"
                            ".beyond { fill: none; stroke: #d9611a }\n"
                            "</style>\n";

/* The gains that all plots of a section span, in percent, so that they compare at a glance. */
typedef struct axis {
    int low;
    int high;
    int step;
} axis_t;

static axis_t choose_axis(const causal_section_t *section)
{
    double low = -1, high = 4;
    for (size_t i = 0; i < section->count; i++) {
        const causal_finding_t *finding = &section->findings[i];
        for (unsigned percent = 1; percent <= finding->farthest; percent++) {
            double gain = 100 * causal_predict(finding, percent / 100.0).gain;
            low = fmin(low, fmax(gain - 1, -100));
            high = fmax(high, fmin(gain + 1, 100));
        }
    }
    static const int steps[] = {1, 2, 5, 10, 20, 50};
    size_t index = 0;
    while ((high - low) / steps[index] > 7)
        index++;
    int step = steps[index];
    return (axis_t){(int)floor(low / step) * step, (int)ceil(high / step) * step, step};
}

static double x_of(double speedup)
{
    return PLOT_LEFT + PLOT_WIDTH * speedup;
}

static double y_of(axis_t axis, double gain)
{
    double height = (100 * gain - axis.low) / (axis.high - axis.low);
    return PLOT_TOP + PLOT_HEIGHT * (1 - fmin(fmax(height, 0), 1));
}

static void draw_grid(FILE *stream, axis_t axis)
{
    for (int percent = 0; percent <= 100; percent += 25) {
        double x = x_of(percent / 100.0);
        fprintf(stream, "<path class=\"grid\" d=\"M%.1f %dv%d\"/>", x, PLOT_TOP, PLOT_HEIGHT);
        fprintf(stream, "<text class=\"below\" x=\"%.1f\" y=\"%d\">%d%%</text>\n", x,
                PLOT_TOP + PLOT_HEIGHT + 15, percent);
    }
    for (int percent = axis.low; percent <= axis.high; percent += axis.step) {
        double y = y_of(axis, percent / 100.0);
        fprintf(stream, "<path class=\"%s\" d=\"M%d %.1fh%d\"/>", percent == 0 ? "zero" : "grid",
                PLOT_LEFT, y, PLOT_WIDTH);
        fprintf(stream, "<text class=\"left\" x=\"%d\" y=\"%.1f\">%d%%</text>\n", PLOT_LEFT - 5,
                y + 4, percent);
    }
    fprintf(stream, "<text class=\"below\" x=\"%.1f\" y=\"%d\">time cut from this code</text>\n",
            x_of(0.5), PLOT_TOP + PLOT_HEIGHT + 31);
    fprintf(stream,
            "<text class=\"below\" transform=\"translate(14 %d) rotate(-90)\">time saved</text>\n",
            PLOT_TOP + PLOT_HEIGHT / 2);
}

/* The curve, or with `side` 1 or -1 an edge of its band. The lower edge runs backwards. */
static void trace(FILE *stream, axis_t axis, const causal_finding_t *finding, int side)
{
    unsigned steps = (finding->farthest + 1) / 2;
    for (unsigned step = 0; step <= steps; step++) {
        double speedup = MIN(2 * (side < 0 ? steps - step : step), finding->farthest) / 100.0;
        causal_prediction_t prediction = causal_predict(finding, speedup);
        double gain = prediction.gain + side * fmin(prediction.margin, 100);
        fprintf(stream, "%.1f,%.1f ", x_of(speedup), y_of(axis, gain));
    }
}

static void draw_curve(FILE *stream, axis_t axis, const causal_finding_t *finding)
{
    fputs("<polygon class=\"band\" points=\"", stream);
    trace(stream, axis, finding, 1);
    trace(stream, axis, finding, -1);
    fputs("\"/>\n<polyline class=\"curve\" points=\"", stream);
    trace(stream, axis, finding, 0);
    fputs("\"/>\n", stream);
    for (size_t i = 0; i < finding->count; i += finding->count / MOST_DOTS + 1) {
        const causal_observation_t *dot = &finding->observations[i];
        double gain = dot->gain * finding->presence;
        bool beyond = 100 * gain < axis.low || 100 * gain > axis.high;
        fprintf(stream, "<circle%s cx=\"%.1f\" cy=\"%.1f\" r=\"2.2\" opacity=\"%.2f\"/>\n",
                beyond ? " class=\"beyond\"" : "", x_of(dot->speedup), y_of(axis, gain),
                0.2 + 0.55 * dot->weight);
    }
}

/* A path loses its folders, and a long name its end. */
static void put_short_name(FILE *stream, const char *name)
{
    if (!strchr(name, '('))
        name = stg_base_name(name);
    size_t length = 0;
    for (int shown = 0; name[length] && shown < TITLE_CHARACTERS; shown++)
        for (length++; stg_utf8_is_continuation(name[length]);)
            length++;
    char *start = strndup(name, length);
    pc_put_xml(stream, start ? start : "");
    if (name[length])
        fputs("&#8230;", stream);
    free(start);
}

static void draw_panel(FILE *stream, axis_t axis, const causal_section_t *section, size_t index)
{
    const causal_finding_t *finding = &section->findings[index];
    fprintf(stream, "<g transform=\"translate(%zu %zu)\"><title>",
            index % PANELS_ACROSS * PANEL_WIDTH,
            HEADING_HEIGHT + index / PANELS_ACROSS * PANEL_HEIGHT);
    pc_put_xml(stream, finding->location);
    fprintf(stream, "</title>\n<text class=\"name\" x=\"%d\" y=\"18\">", PLOT_LEFT);
    put_short_name(stream, finding->location);
    fprintf(stream, "</text>\n<text x=\"%d\" y=\"34\">%zu experiment%s</text>\n", PLOT_LEFT,
            finding->count, finding->count == 1 ? "" : "s");
    draw_grid(stream, axis);
    draw_curve(stream, axis, finding);
    fputs("</g>\n", stream);
}

static size_t height_of(const causal_section_t *section)
{
    return HEADING_HEIGHT + howmany(section->count, PANELS_ACROSS) * PANEL_HEIGHT;
}

static void draw_section(FILE *stream, const causal_section_t *section, size_t top)
{
    const char *advice = causal_section_advice(section);
    fprintf(stream,
            "<g transform=\"translate(0 %zu)\">\n<text class=\"heading\" x=\"12\" y=\"28\">", top);
    fprintf(stream, "%s of &#8220;", causal_section_kind(section));
    pc_put_xml(stream, section->point);
    fprintf(stream, "&#8221;</text>\n<text x=\"12\" y=\"46\">%s</text>\n",
            advice ? advice
                   : "A dot is one experiment: faint if it counted for less, hollow if off the "
                     "scale. The line is the prediction, and the band its 95% confidence "
                     "interval.");
    axis_t axis = choose_axis(section);
    for (size_t i = 0; i < section->count; i++)
        draw_panel(stream, axis, section, i);
    fputs("</g>\n", stream);
}

bool causal_write_plot(FILE *stream, const void *data)
{
    const causal_analysis_t *analysis = data;
    int width = PANELS_ACROSS * PANEL_WIDTH;
    size_t height = 8;
    for (size_t i = 0; i < analysis->count; i++)
        height += height_of(&analysis->sections[i]);
    fprintf(stream,
            "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"%d\" height=\"%zu\" "
            "viewBox=\"0 0 %d %zu\">\n<title>Causal profile</title>\n%s"
            "<rect width=\"100%%\" height=\"100%%\" fill=\"#fff\"/>\n",
            width, height, width, height, style);
    for (size_t i = 0, top = 0; i < analysis->count; top += height_of(&analysis->sections[i++]))
        draw_section(stream, &analysis->sections[i], top);
    fputs("</svg>\n", stream);
    return !ferror(stream);
}
