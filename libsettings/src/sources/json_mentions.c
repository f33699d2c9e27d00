/* Notes where each key and object of a JSON file lies, and what it means. */
#include "sources/json_reader.h"

#include "common/text.h"
#include "types/value.h"

static stg_mention_t *add(stg_json_reader_t *reader, const stg_json_node_t *member,
                          const stg_json_node_t *value, stg_path_t target)
{
    stg_mention_t *const mention = stg_add_mention(
        reader->load, reader->file->mentions,
        (stg_mention_t){.kind = STG_MENTION_KEY,
                        .whole = {.start = member->key.start, .end = member->value.end},
                        .key = member->key,
                        .value = value->value,
                        .line = member->line});
    stg_mention_target(reader->load, mention, target);
    return mention;
}

size_t stg_json_enter(stg_json_reader_t *reader, const stg_json_value_t *object, stg_path_t target)
{
    stg_mentions_t *const mentions = reader->file->mentions;
    if (!mentions)
        return 0;
    const size_t outer = mentions->scope;
    stg_mention_scope(reader->load, mentions, add(reader, object->node, object->node, target),
                      stg_buffer_text(&reader->section));
    return outer;
}

void stg_json_leave(stg_json_reader_t *reader, size_t outer)
{
    if (reader->file->mentions)
        reader->file->mentions->scope = outer;
}

/* A setting's key in the record of a run is that of its entry, and not "value". */
void stg_json_mention(stg_json_reader_t *reader, const stg_assignment_t *assignment,
                      const stg_json_value_t *value)
{
    const bool is_in_map = assignment->entry.text && assignment->entry.text == value->key;
    const stg_json_value_t *const member =
        reader->recorded && !is_in_map ? reader->recorded : value;
    if (!member->node)
        return;
    stg_mention_t *const mention =
        add(reader, member->node, value->node ? value->node : member->node,
            (stg_path_t){.match = assignment->match,
                         .instance = assignment->instance,
                         .entry = assignment->entry});
    if (!mention || stg_name_id(assignment->match.name) < 0 || value->kind == STG_JSON_NONE ||
        value->kind == STG_JSON_NULL)
        return;
    const stg_storage_t storage = stg_storage(stg_value_setting(reader->load->table, assignment));
    const char *const text =
        value->kind == STG_JSON_STRING ? stg_document_string(&reader->document, value) : NULL;
    mention->gives_value = !text || *stg_skip_space(text) || stg_storage_can_be_empty(storage);
    mention->is_bare_number = text ? stg_is_bare_number(text) : value->kind == STG_JSON_BARE;
}
