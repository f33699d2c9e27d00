#include "sources/json_document.h"

#include "common/text.h"
#include "sources/json_parse.h"
#include "support/file.h"

#include <string.h>

static const stg_json_node_t *nodes_of(const stg_document_t *document)
{
    return (const void *)document->outline.nodes.data;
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
    const stg_json_parsed_t parsed = stg_parse_json(text, document->start, &document->outline);
    document->root = parsed.root;
    if (parsed.out_of_memory)
        report->out_of_memory = true;
    else if (!parsed.root)
        report_syntax(document, &parsed.error, name, report);
    return (stg_json_value_t){.json = document->root, .node = nodes_of(document)};
}

void stg_document_close(stg_document_t *document, stg_report_t *report)
{
    report->out_of_memory |= document->arena.failed;
    json_decref(document->root);
    stg_buffer_free(&document->outline.nodes);
    stg_arena_free(&document->arena);
}

static void read_key(stg_document_t *document, stg_json_value_t *member)
{
    const char *const quoted = document->text + member->node->key.start;
    const size_t quoted_length = member->node->key.end - member->node->key.start;
    member->key = quoted + 1;
    member->key_length = quoted_length - 2;
    if (!memchr(member->key, '\\', member->key_length))
        return;
    const char *const key = stg_decode_json_string(quoted, quoted_length, &document->arena);
    document->arena.failed |= !key;
    member->key = key ? key : "";
    member->key_length = strlen(member->key);
}

/* jansson keeps the text's order, so only a repeated key has to be searched for. */
static void find_value(json_t *object, stg_json_value_t *member)
{
    void *const next = member->iterator;
    if (next && json_object_iter_key_len(next) == member->key_length &&
        memcmp(json_object_iter_key(next), member->key, member->key_length) == 0) {
        member->json = json_object_iter_value(next);
        member->iterator = json_object_iter_next(object, next);
    } else {
        member->json = json_object_getn(object, member->key, member->key_length);
    }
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
        .node = node,
        .index = first ? 0 : member->index + 1,
        .iterator = first ? json_object_iter(container->json) : member->iterator,
    };
    if (node->key.end) {
        read_key(document, member);
        find_value(container->json, member);
    } else {
        member->json = json_array_get(container->json, member->index);
    }
    return true;
}

stg_json_value_t stg_document_member(stg_document_t *document, const stg_json_value_t *object,
                                     const char *key)
{
    stg_json_value_t found = {0};
    stg_json_value_t member = {0};
    while (json_is_object(object->json) && stg_document_next(document, object, &member))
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
    *length = json_is_number(value->json) || json_is_boolean(value->json)
                  ? value->node->value.end - value->node->value.start
                  : 0;
    return text;
}
