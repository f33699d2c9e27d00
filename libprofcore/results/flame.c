/* A flame graph in one SVG file. It needs its script only to zoom and to search. */
#include "results/writers.h"

#include "base/escape.h"
#include "base/hash.h"
#include "common/text.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

enum { WIDTH = 1200, MARGIN = 10, ROW = 17, TOP = 64, BOTTOM = 34, MOST_ROWS = 256 };
enum { LONGEST_TITLE = 110, NARROWEST_SHARE = 12000 };
static const double letter_width = 7.3;

static const char style[] =
    "<style>\n"
    "text{font:12px 'DejaVu Sans Mono',Menlo,Consolas,monospace;fill:#1c1917}\n"
    "#title{font-size:16px;font-weight:bold}\n"
    ".note{fill:#57534e}\n"
    ".link{fill:#1d4ed8;cursor:pointer;text-anchor:end}\n"
    "#frames g{cursor:pointer}\n"
    "#frames g:hover rect{stroke:#1c1917}\n"
    "#frames .caller{opacity:.5}\n"
    "#frames .found rect{fill:#d8b4fe}\n"
    "</style>\n";

/* Names reach the script only as the text of elements. */
static const char script[] =
    "<script><![CDATA[\n"
    "const byId = id => document.getElementById(id);\n"
    "const frames = [...byId('frames').children].map(g => ({g, start: +g.dataset.start,\n"
    "  size: +g.dataset.size, depth: +g.dataset.depth, about: g.children[0].textContent,\n"
    "  name: g.children[0].textContent.split('\\n')[0]}));\n"
    "const left = +frames[0].g.children[1].getAttribute('x');\n"
    "const full = +frames[0].g.children[1].getAttribute('width');\n"
    "function zoom(to) {\n"
    "  for (const f of frames) {\n"
    "    const start = Math.max(f.start, to.start);\n"
    "    const size = Math.min(f.start + f.size, to.start + to.size) - start;\n"
    "    f.g.style.display = size > 0 ? '' : 'none';\n"
    "    if (size <= 0) continue;\n"
    "    const x = left + (start - to.start) * full / to.size, width = size * full / to.size;\n"
    "    const [, box, label] = f.g.children, room = Math.floor((width - 6) / 7.3);\n"
    "    box.setAttribute('x', x);\n"
    "    box.setAttribute('width', width);\n"
    "    label.setAttribute('x', x + 3);\n"
    "    label.textContent = room < 3 ? '' : f.name.length <= room ? f.name :\n"
    "      f.name.includes('+0x') ? '\\u2026' + f.name.slice(1 - room) :\n"
    "      f.name.slice(0, room - 1) + '\\u2026';\n"
    "    f.g.classList.toggle('caller', f.depth < to.depth);\n"
    "  }\n"
    "  byId('reset').style.display = to.depth ? '' : 'none';\n"
    "}\n"
    "function search(part) {\n"
    "  let covered = 0, end = 0;\n"
    "  for (const f of frames) {\n"
    "    const found = !!part && f.name.toLowerCase().includes(part.toLowerCase());\n"
    "    f.g.classList.toggle('found', found);\n"
    "    if (found && f.start >= end) { covered += f.size; end = f.start + f.size; }\n"
    "  }\n"
    "  byId('search').textContent =\n"
    "    part ? `Found in ${(100 * covered / frames[0].size).toFixed(1)}%` : 'Search';\n"
    "}\n"
    "for (const f of frames) {\n"
    "  f.g.onclick = () => zoom(f);\n"
    "  f.g.onmouseover = () =>\n"
    "    byId('detail').textContent = f.about.split('\\n').reverse().join(': ');\n"
    "}\n"
    "byId('reset').onclick = () => zoom(frames[0]);\n"
    "byId('search').onclick = () => search(prompt('Part of a name'));\n"
    "byId('search').style.display = '';\n"
    "byId('detail').textContent = 'Click a frame to zoom in.';\n"
    "scrollTo(0, document.documentElement.height.baseVal.value);\n"
    "]]></script>\n";

typedef struct canvas {
    FILE *stream;
    const pc_profile_t *profile;
    uint64_t samples;
    uint32_t rows;
} canvas_t;

static bool is_drawn(const canvas_t *canvas, const pc_node_t *node)
{
    return node->depth < MOST_ROWS && node->total > canvas->samples / NARROWEST_SHARE;
}

static void put_shortened(FILE *stream, const char *text, size_t room)
{
    if (strlen(text) <= room) {
        pc_put_xml(stream, text);
        return;
    }
    /* Of FILE+0x1234, only the end tells functions apart. */
    if (strstr(text, "+0x")) {
        fputs("&#8230;", stream);
        pc_put_xml(stream, text + strlen(text) - (room - 1));
        return;
    }
    char start[WIDTH];
    const size_t length = stg_utf8_cut_length(text, room - 1);
    snprintf(start, sizeof start, "%.*s", (int)length, text);
    pc_put_xml(stream, start);
    fputs("&#8230;", stream);
}

/* Programs are warm, libraries cool, and inlined code pale; a name keeps its colour between runs.
 */
static void put_colour(FILE *stream, const pc_name_t *name, bool is_root)
{
    const uint64_t hash = pc_hash_text(0, name->function);
    const bool is_library = strstr(name->file, ".so") || name->file[0] == '[';
    const int shade = (int)(hash % 45);
    const int tint = (int)(hash / 45 % 30);
    int red = is_library ? 130 + tint : 245;
    int green = is_library ? 180 + shade / 2 : 135 + shade * 3 / 2;
    int blue = is_library ? 245 - shade : 75 + tint;
    if (is_root)
        red = green = blue = 214;
    fprintf(stream, "fill=\"#%02x%02x%02x\"%s", red, green, blue,
            name->inlined ? " fill-opacity=\".55\"" : "");
}

static void put_frame(const canvas_t *canvas, const pc_node_t *node, uint64_t start)
{
    FILE *stream = canvas->stream;
    const pc_name_t *name = pc_profile_name(canvas->profile, node);
    const double scale = (WIDTH - 2 * MARGIN) / (double)canvas->samples;
    const double x = MARGIN + (double)start * scale;
    const double width = (double)node->total * scale;
    const uint32_t y = TOP + (canvas->rows - 1 - node->depth) * ROW;
    fprintf(stream,
            "<g data-start=\"%" PRIu64 "\" data-size=\"%" PRIu64 "\" data-depth=\"%u\"><title>",
            start, node->total, node->depth);
    pc_put_xml(stream, name->function);
    fprintf(stream, "&#10;%.2f%%, %" PRIu64 " sample%s%s",
            100.0 * (double)node->total / (double)canvas->samples, node->total,
            node->total == 1 ? "" : "s",
            name->inlined ? ", inlined"
            : *name->file ? ","
                          : "");
    fputs(*name->file ? " in " : "", stream);
    pc_put_xml(stream, name->file);
    fprintf(stream, "</title><rect x=\"%.2f\" y=\"%u\" width=\"%.2f\" height=\"%d\" rx=\"2\" ", x,
            y, width, ROW - 1);
    put_colour(stream, name, node->depth == 0);
    fprintf(stream, "/><text x=\"%.2f\" y=\"%u\">", x + 3, y + ROW - 5);
    const double room = (width - 6) / letter_width;
    if (room >= 3)
        put_shortened(stream, name->function, (size_t)room);
    fputs("</text></g>\n", stream);
}

static void put_head(const canvas_t *canvas, const pc_tree_t *tree, bool is_cut)
{
    FILE *stream = canvas->stream;
    const uint32_t height = TOP + canvas->rows * ROW + BOTTOM;
    fprintf(stream,
            "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n"
            "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"%d\" height=\"%u\" "
            "viewBox=\"0 0 %d %u\">\n%s<rect width=\"100%%\" height=\"100%%\" fill=\"#fafaf9\"/>\n"
            "<text id=\"title\" x=\"%d\" y=\"26\">",
            WIDTH, height, WIDTH, height, style, MARGIN);
    put_shortened(stream, canvas->profile->command, LONGEST_TITLE);
    char heading[PC_HEADING_SIZE];
    fprintf(stream, "</text>\n<text class=\"note\" x=\"%d\" y=\"46\">", MARGIN);
    pc_put_xml(stream, pc_tree_heading(canvas->profile, tree, heading));
    if (canvas->profile->scope) {
        fputs(", in ", stream);
        pc_put_xml(stream, canvas->profile->scope);
    }
    if (is_cut)
        fprintf(stream, "; calls more than %d deep are not drawn", MOST_ROWS - 1);
    fprintf(stream,
            "</text>\n"
            "<text id=\"reset\" class=\"link\" style=\"display:none\" x=\"%d\" y=\"46\">Zoom "
            "out</text>\n"
            "<text id=\"search\" class=\"link\" style=\"display:none\" x=\"%d\" "
            "y=\"46\">Search</text>\n"
            "<text id=\"detail\" class=\"note\" x=\"%d\" y=\"%u\"></text>\n",
            WIDTH - 140, WIDTH - MARGIN, MARGIN, height - 12);
}

bool pc_write_flame_graph(FILE *stream, const void *data)
{
    const pc_subject_t *subject = data;
    const pc_profile_t *profile = subject->profile;
    canvas_t canvas = {stream, profile, pc_profile_samples(profile, subject->tree), 1};
    bool is_cut = false;
    pc_walk_t walk = {.root = subject->tree->root};
    for (const pc_node_t *node; (node = pc_profile_next(profile, &walk));) {
        if (is_drawn(&canvas, node) && node->depth >= canvas.rows)
            canvas.rows = node->depth + 1;
        is_cut |= node->depth >= MOST_ROWS;
    }
    put_head(&canvas, subject->tree, is_cut);
    fputs("<g id=\"frames\">\n", stream);
    uint64_t start = 0;
    walk = (pc_walk_t){.root = subject->tree->root};
    for (const pc_node_t *node; (node = pc_profile_next(profile, &walk));) {
        if (walk.leaving)
            start += node->self;
        else if (is_drawn(&canvas, node))
            put_frame(&canvas, node, start);
    }
    fprintf(stream, "</g>\n%s</svg>\n", canvas.samples > 0 ? script : "");
    return true;
}
