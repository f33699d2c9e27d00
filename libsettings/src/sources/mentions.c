#include "sources/mentions.h"

#include "support/limits.h"

stg_mention_t *stg_last_mention(const stg_load_t *load, const stg_mentions_t *mentions)
{
    return mentions && mentions->items.length && !stg_load_must_stop(load)
               ? stg_mention_at(mentions, stg_mention_count(mentions) - 1)
               : NULL;
}

stg_mention_t *stg_add_mention(stg_load_t *load, stg_mentions_t *mentions, stg_mention_t mention)
{
    if (!mentions || stg_load_must_stop(load))
        return NULL;
    if (stg_mention_count(mentions) > STG_MAX_MENTIONS) {
        load->stopped = true;
        stg_report_error(&load->report, SETTINGS_CODE_LIMIT,
                         (stg_place_t){.layer = SETTINGS_LAYER_API},
                         "a file to edit has more keys and comments than the limit of 500,000");
        return NULL;
    }
    mention.scope = mentions->scope;
    stg_buffer_add(&mentions->items, &mention, sizeof mention);
    load->arena.failed |= mentions->items.failed;
    return stg_last_mention(load, mentions);
}

static const char *copy(stg_load_t *load, stg_slice_t name)
{
    return name.text ? stg_arena_text(&load->arena, name.text, name.length) : NULL;
}

void stg_mention_target(stg_load_t *load, stg_mention_t *mention, stg_path_t target)
{
    if (!mention)
        return;
    mention->match = target.match;
    mention->instance = copy(load, target.instance);
    mention->entry = copy(load, target.entry);
}

void stg_mention_scope(stg_load_t *load, stg_mentions_t *mentions, stg_mention_t *mention,
                       const char *section)
{
    if (!mention)
        return;
    mention->kind = STG_MENTION_SCOPE;
    mention->section = stg_arena_string(&load->arena, section);
    mentions->scope = (size_t)(mention - stg_mention_at(mentions, 0));
}
