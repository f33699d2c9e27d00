/* Notes where each line of a text file lies, and what it means. */
#include "sources/text_reader.h"

#include "common/text.h"
#include "types/value.h"

#include <string.h>

static stg_mention_t *line_mention(const stg_text_reader_t *reader)
{
    return stg_last_mention(reader->load, reader->file->mentions);
}

void stg_mention_line(stg_text_reader_t *reader)
{
    const stg_ini_line_t *const line = reader->line;
    stg_mention_t mention = {
        .kind = STG_MENTION_OTHER, .whole = line->extents.line, .line = line->place.line};
    if (line->kind == STG_INI_BLANK && !*line->text)
        return;
    if (line->kind == STG_INI_BLANK) {
        mention.kind = STG_MENTION_COMMENT;
        mention.value = line->extents.comment;
    } else if (line->kind != STG_INI_MALFORMED) {
        mention.kind = line->kind == STG_INI_KEY ? STG_MENTION_KEY : STG_MENTION_OTHER;
        mention.key = line->extents.key;
        mention.value = line->extents.value;
        mention.has_separator = line->has_separator;
    }
    stg_add_mention(reader->load, reader->file->mentions, mention);
}

void stg_mention_key(stg_text_reader_t *reader, const stg_assignment_t *assignment)
{
    stg_mention_t *const mention = line_mention(reader);
    if (!mention)
        return;
    mention->is_continued = reader->line->part_count > 0;
    mention->follows_secret = reader->load->report.secrecy == STG_SECRET;
    mention->key = reader->line->extents.key;
    mention->value = reader->line->extents.value;
    mention->has_separator = reader->line->has_separator;
    stg_mention_target(reader->load, mention,
                       (stg_path_t){.match = assignment->match,
                                    .instance = assignment->instance,
                                    .entry = assignment->entry});
}

void stg_mention_value(stg_text_reader_t *reader, const stg_assignment_t *assignment,
                       const char *comment)
{
    stg_mention_t *const mention = line_mention(reader);
    if (!mention)
        return;
    const stg_storage_t storage = stg_storage(stg_value_setting(reader->load->table, assignment));
    mention->value = stg_ini_split_comment(reader->line, comment).value;
    mention->has_separator = reader->line->has_separator;
    mention->adds = assignment->adds;
    mention->gives_value = *stg_skip_space(assignment->text) || stg_storage_can_be_empty(storage) ||
                           !mention->has_separator;
    mention->is_bare_number = stg_is_bare_number(assignment->text);
}

void stg_mention_entered_scope(stg_text_reader_t *reader)
{
    const stg_table_t *const table = reader->load->table;
    const stg_scope_t *const scope = &reader->scope;
    stg_mention_t *const mention = line_mention(reader);
    stg_path_t target = scope->map;
    if (scope->instance) {
        const char *const group = stg_name(stg_setting(table, scope->instance->head));
        target.match.name = stg_find_in_scope(table, STG_SCOPE_GROUPS, group, strlen(group));
        target.instance = stg_instance_of((stg_setting_t){.node = scope->instance});
    }
    stg_mention_target(reader->load, mention, target);
    stg_mention_scope(reader->load, reader->file->mentions, mention, reader->section);
    if (mention)
        mention->is_opened_by_key = scope->is_opened_by_key;
}
