#include "sources/json_document.h"

#include "common/text.h"
#include "sources/json_parse.h"
#include "support/file.h"

#include <string.h>

static const stg_json_node_t *nodes_of(const stg_document_t *document)
{
    return (const void *)document->outline.nodes.data;
}

static stg_json_kind_t kind_of(const stg_document_t *document, const stg_json_node_t *node)
{
    switch (document->text[node->value.start]) {
    case '{':
        return STG_JSON_OBJECT;
    case '[':
        return STG_JSON_ARRAY;
    case '"':
        return STG_JSON_STRING;
    case 'n':
        return STG_JSON_NULL;
    default:
        return STG_JSON_BARE;
    }
}

static void report_syntax(const stg_document_t *document, const json_error_t *error,
                          const char *name, stg_report_t *report)
{
    const stg_json_outline_t *const outline = &document->outline;
    stg_place_t place = {.layer = SETTINGS_LAYER_FILE,
                         .name = name,
                         .line = error->line > 0 ? (uint32_t)error->line : 1};
    /* jansson goes on to quote the input, which may be a secret. */
    const char *const quote = strstr(error->text, " near ");
    const int length = quote ? (int)(quote - error->text) : (int)strlen(error->text);
    if (outline->flaw && outline->flaw_offset <= document->start + (size_t)error->position) {
        place.line = outline->flaw_line;
        stg_report_error(report, SETTINGS_CODE_SYNTAX, place, "%s", outline->flaw);
    } else if (json_error_code(error) == json_error_invalid_utf8) {
        stg_report_error(report, SETTINGS_CODE_ENCODING, place,
                         "the text is not UTF-8; it may be in Latin-1 or Windows-1252");
    } else if (json_error_code(error) == json_error_premature_end_of_input) {
        stg_report_error(report, SETTINGS_CODE_SYNTAX, place,
                         "invalid JSON: the file ends before all brackets and quotes are closed");
    } else if (json_error_code(error) == json_error_null_character) {
        stg_report_error(report, SETTINGS_CODE_SYNTAX, place, "a value can't hold \\u0000");
    } else if (stg_starts_with(error->text, "invalid token")) {
        stg_report_error(report, SETTINGS_CODE_SYNTAX, place,
                         "a JSON value is true, false, null, a finite number with no leading "
                         "zero, or text in double quotes");
    } else {
        stg_report_error(
            report, SETTINGS_CODE_SYNTAX, place, "invalid JSON at column %d: %s%.*s", error->column,
            strncmp(error->text, "'}'", 3) == 0 || strncmp(error->text, "']'", 3) == 0 ? "',' or "
                                                                                       : "",
            length, error->text);
    }
}

stg_json_value_t stg_document_open(stg_document_t *document, const char *text, const char *name,
                                   stg_report_t *report)
{
    *document =
        (stg_document_t){.text = text, .start = (size_t)(stg_skip_byte_order_marks(text) - text)};
    if (!stg_outline_json(&document->outline, text, name, report))
        return (stg_json_value_t){0};
    if (*stg_skip_space(text + document->start) == '[') {
        stg_report_error(report, SETTINGS_CODE_SYNTAX,
                         (stg_place_t){.layer = SETTINGS_LAYER_FILE,
                                       .name = name,
                                       .line = nodes_of(document)->line},
                         "a JSON file holds one object; remove the [ ] around it");
        return (stg_json_value_t){0};
    }
    const stg_json_verdict_t verdict = stg_check_json(text, document->start, &document->outline);
    if (verdict.is_valid)
        return (stg_json_value_t){.kind = kind_of(document, nodes_of(document)),
                                  .node = nodes_of(document)};
    if (verdict.out_of_memory)
        report->out_of_memory = true;
    else
        report_syntax(document, &verdict.error, name, report);
    return (stg_json_value_t){0};
}

void stg_document_close(stg_document_t *document, stg_report_t *report)
{
    report->out_of_memory |= document->arena.failed;
    stg_buffer_free(&document->outline.nodes);
    stg_arena_free(&document->arena);
}

static const char *decode(stg_document_t *document, stg_extent_t string)
{
    const char *const quoted = document->text + string.start;
    const size_t length = string.end - string.start;
    const char *const text = memchr(quoted, '\\', length)
                                 ? stg_decode_json_string(quoted, length, &document->arena)
                                 : stg_arena_text(&document->arena, quoted + 1, length - 2);
    document->arena.failed |= !text;
    return text ? text : "";
}

static void read_key(stg_document_t *document, stg_json_value_t *member)
{
    const stg_extent_t key = member->node->key;
    member->key = document->text + key.start + 1;
    member->key_length = key.end - key.start - 2;
    if (memchr(member->key, '\\', member->key_length)) {
        member->key = decode(document, key);
        member->key_length = strlen(member->key);
    }
}

const char *stg_document_string(stg_document_t *document, const stg_json_value_t *value)
{
    return decode(document, value->node->value);
}

bool stg_document_has_members(const stg_document_t *document, const stg_json_value_t *container)
{
    return container->node->next > stg_document_index(document, container) + 1;
}

bool stg_document_next(stg_document_t *document, const stg_json_value_t *container,
                       stg_json_value_t *member)
{
    const stg_json_node_t *const nodes = nodes_of(document);
    const bool first = !member->node;
    const stg_json_node_t *const node = first ? container->node + 1 : &nodes[member->node->next];
    if (node >= &nodes[container->node->next])
        return false;
    *member = (stg_json_value_t){
        .kind = kind_of(document, node), .node = node, .index = first ? 0 : member->index + 1};
    if (node->key.end)
        read_key(document, member);
    return true;
}

stg_json_value_t stg_document_member(stg_document_t *document, const stg_json_value_t *object,
                                     const char *key)
{
    stg_json_value_t found = {0};
    stg_json_value_t member = {0};
    while (object->kind == STG_JSON_OBJECT && stg_document_next(document, object, &member))
        if (member.key && member.key_length == strlen(key) &&
            memcmp(member.key, key, member.key_length) == 0)
            found = member;
    return found;
}

size_t stg_document_index(const stg_document_t *document, const stg_json_value_t *value)
{
    return (size_t)(value->node - nodes_of(document));
}

const char *stg_document_spelling(const stg_document_t *document, const stg_json_value_t *value,
                                  size_t *length)
{
    const char *const text = document->text + value->node->value.start;
    *length = value->kind == STG_JSON_BARE ? value->node->value.end - value->node->value.start : 0;
    return text;
}
