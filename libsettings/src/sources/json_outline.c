#include "sources/json_outline.h"

#include "common/text.h"
#include "support/file.h"
#include "support/limits.h"
#include "support/quotes.h"

#include <string.h>

typedef struct scanner {
    stg_json_outline_t *outline;
    const char *text;
    uint32_t line;
    stg_json_node_t member; /* the key that awaits its value */
    const char *comma;      /* the last token if it was a comma, else NULL */
    uint32_t comma_line;
    size_t count;
    size_t depth;
    uint32_t open[STG_MAX_JSON_DEPTH + 1];
} scanner_t;

static void note_flaw(const scanner_t *scanner, const char *at, uint32_t line, const char *flaw)
{
    stg_json_outline_t *const outline = scanner->outline;
    if (outline->flaw)
        return;
    outline->flaw = flaw;
    outline->flaw_offset = (size_t)(at - scanner->text);
    outline->flaw_line = line;
}

static stg_extent_t extent_of(const scanner_t *scanner, const char *start, const char *end)
{
    return (stg_extent_t){.start = (uint32_t)(start - scanner->text),
                          .end = (uint32_t)(end - scanner->text)};
}

static void add_node(scanner_t *scanner, const char *start, const char *end)
{
    stg_json_node_t node = scanner->member;
    node.value = extent_of(scanner, start, end);
    node.line = node.key.end ? node.line : scanner->line;
    node.next = (uint32_t)++scanner->count;
    char *const room = stg_buffer_reserve(&scanner->outline->nodes, sizeof node);
    if (room) {
        memcpy(room, &node, sizeof node);
        scanner->outline->nodes.length += sizeof node;
    }
    scanner->member = (stg_json_node_t){0};
}

static void close_container(scanner_t *scanner, const char *end)
{
    if (scanner->comma)
        note_flaw(scanner, scanner->comma, scanner->comma_line,
                  "JSON allows no trailing comma; remove the comma before the closing bracket");
    stg_json_node_t *const nodes = (void *)scanner->outline->nodes.data;
    if (!scanner->depth || scanner->outline->nodes.failed)
        return;
    stg_json_node_t *const container = &nodes[scanner->open[--scanner->depth]];
    container->next = (uint32_t)scanner->count;
    container->value.end = (uint32_t)(end - scanner->text);
}

static const char *scan_string(scanner_t *scanner, const char *open)
{
    const char *const close = stg_closing_quote(open);
    const size_t length = close ? (size_t)(close + 1 - open) : strlen(open);
    if (length > scanner->outline->longest_string)
        scanner->outline->longest_string = length;
    if (!close)
        return open + length;
    if (*stg_skip_space(close + 1) == ':')
        scanner->member =
            (stg_json_node_t){.key = extent_of(scanner, open, close + 1), .line = scanner->line};
    else
        add_node(scanner, open, close + 1);
    return close + 1 + (close[1] == ':');
}

static const char *scan_word(scanner_t *scanner, const char *at)
{
    if (*at == '/' || *at == '#') {
        note_flaw(scanner, at, scanner->line,
                  "JSON allows no comments; remove this one, or use a KEY = value file");
        return strchrnul(at, '\n');
    }
    if (*at == '\'' || stg_starts_with(at, "\u201c") || stg_starts_with(at, "\u2018"))
        note_flaw(scanner, at, scanner->line,
                  "JSON takes only straight double quotes, not single or curly ones");
    const char *const after = at + 1 + strcspn(at + 1, " \t\r\n,:[]{}\"/#");
    if (scanner->member.key.end && *after == ',' && stg_is_digit(after[1]))
        note_flaw(scanner, after, scanner->line,
                  "a JSON number has no decimal comma or groups; write 1.5 or 1500");
    add_node(scanner, at, after);
    return after;
}

/* Returns the text after the token. */
static const char *scan_token(scanner_t *scanner, const char *at)
{
    const char *after = at + 1;
    if (*at == '{' || *at == '[') {
        scanner->open[scanner->depth++] = (uint32_t)scanner->count;
        add_node(scanner, at, after);
    } else if (*at == '}' || *at == ']') {
        close_container(scanner, after);
    } else if (*at == '"') {
        after = scan_string(scanner, at);
    } else if (*at != ',' && *at != ':') {
        after = scan_word(scanner, at);
    }
    scanner->comma = *at == ',' ? at : NULL;
    scanner->comma_line = scanner->line;
    return after;
}

bool stg_outline_json(stg_json_outline_t *outline, const char *text, const char *name,
                      stg_report_t *report)
{
    scanner_t scanner = {.outline = outline, .text = text, .line = 1};
    for (const char *at = stg_skip_byte_order_marks(text); *at && !outline->nodes.failed;) {
        if (stg_is_space(*at)) {
            scanner.line += *at++ == '\n';
            continue;
        }
        at = scan_token(&scanner, at);
        if (scanner.depth > STG_MAX_JSON_DEPTH || scanner.count > STG_MAX_JSON_VALUES) {
            stg_report_error(
                report, SETTINGS_CODE_LIMIT,
                (stg_place_t){.layer = SETTINGS_LAYER_FILE, .name = name, .line = scanner.line},
                "%s",
                scanner.depth > STG_MAX_JSON_DEPTH
                    ? "the JSON nests deeper than the limit of 64"
                    : "the JSON has more values than the limit of 500,000");
            return false;
        }
    }
    report->out_of_memory |= outline->nodes.failed;
    return !outline->nodes.failed;
}
