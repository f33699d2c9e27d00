/* Goes through the members of a JSON object, each key once. */
#include "sources/json_reader.h"

stg_assignment_t stg_json_assignment_of(const stg_json_reader_t *reader,
                                        const stg_json_value_t *member)
{
    return (stg_assignment_t){.source = &reader->file->source,
                              .key = member->key,
                              .key_length = member->key_length,
                              .line = member->node->line};
}

stg_json_members_t stg_json_members_of(stg_json_reader_t *reader, const stg_json_value_t *object)
{
    stg_json_members_t members = {.object = object, .last = {0}};
    for (stg_json_value_t member = {0}; stg_document_next(&reader->document, object, &member);) {
        const stg_json_node_t *const earlier =
            stg_map_get(&members.last, member.key, member.key_length);
        members.has_repeats |= earlier != NULL;
        if (earlier && reader->file->source.repeats == STG_REPEATS_FAIL)
            stg_report_error(&reader->load->report, SETTINGS_CODE_REPEATED_KEY,
                             (stg_place_t){.layer = SETTINGS_LAYER_FILE,
                                           .name = reader->file->source.name,
                                           .line = member.node->line},
                             "%s was already set on line %u; keep one of the two",
                             stg_excerpt(member.key, member.key_length).text,
                             (unsigned)earlier->line);
        stg_map_put(&members.last, &reader->document.arena, member.key, member.key_length,
                    member.node);
    }
    return members;
}

static bool is_translated(const stg_json_reader_t *reader, const stg_json_value_t *member)
{
    return reader->translated && reader->translated[stg_document_index(&reader->document, member)];
}

bool stg_json_next_member(stg_json_reader_t *reader, const stg_json_members_t *members,
                          stg_json_value_t *member)
{
    while (!stg_load_must_stop(reader->load) && !reader->document.arena.failed &&
           stg_document_next(&reader->document, members->object, member))
        if (!is_translated(reader, member) &&
            (!members->has_repeats ||
             stg_map_get(&members->last, member->key, member->key_length) == member->node))
            return true;
    return false;
}
