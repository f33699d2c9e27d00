/* Where a file says what. The readers of both formats note this for the file that is being edited,
 * so the editor needs no parser of its own. */
#ifndef STG_MENTIONS_H
#define STG_MENTIONS_H

#include "resolve/load.h"
#include "support/extent.h"

typedef enum stg_mention_kind {
    STG_MENTION_SCOPE, /* the start of a text, a section, a line that opens an instance, an object
                        */
    STG_MENTION_KEY,
    STG_MENTION_INCLUDE, /* by one of the `include_keys` */
    STG_MENTION_COMMENT,
    STG_MENTION_OTHER /* a $variable's line, or a malformed one */
} stg_mention_kind_t;

typedef struct stg_mention {
    stg_mention_kind_t kind;
    /* What a key names, which is nothing for an unknown one. Of a scope, this is the map that it
     * holds, or the group of its instance, or nothing. */
    stg_match_t match;
    const char *instance, *entry; /* NULL where there is none */
    const char *section;          /* a scope's, as keys are looked up under it */
    size_t scope;                 /* the index of the scope that it stands in */
    /* In text, `whole` has the indentation and the line end, and a comment's `value` is its text.
     * In JSON, `whole` runs from the key to the end of the value, and `key` has the quotes. */
    stg_extent_t whole, key, value;
    uint32_t line;
    bool has_separator;
    bool adds;           /* the separator is += */
    bool gives_value;    /* it is not null, and no empty text that leaves a number unset */
    bool is_bare_number; /* the value, once its variables are expanded */
    bool is_continued;   /* a backslash or an indentation joins further lines to the key's */
    bool follows_secret; /* the line may be a part of a secret that began above it */
    bool is_record;      /* the scope is the "settings" of the record of a run */
    bool is_opened_by_key;
} stg_mention_t;

/* The mentions come in the file's order, and the first is its outermost scope. Their texts lie in
 * the load's arena. */
typedef struct stg_mentions {
    stg_buffer_t items;
    size_t scope; /* the one that the reader is in */
} stg_mentions_t;

static inline size_t stg_mention_count(const stg_mentions_t *mentions)
{
    return mentions->items.length / sizeof(stg_mention_t);
}

static inline stg_mention_t *stg_mention_at(const stg_mentions_t *mentions, size_t index)
{
    return (stg_mention_t *)(void *)mentions->items.data + index;
}

/* These two return NULL if `mentions` is NULL, as it is in any usual load, or if the load has to
 * stop. The mention moves when another is added. */
stg_mention_t *stg_add_mention(stg_load_t *load, stg_mentions_t *mentions, stg_mention_t mention);
stg_mention_t *stg_last_mention(const stg_load_t *load, const stg_mentions_t *mentions);

/* These two do nothing if `mention` is NULL. The second makes it the present scope. */
void stg_mention_target(stg_load_t *load, stg_mention_t *mention, stg_path_t target);
void stg_mention_scope(stg_load_t *load, stg_mentions_t *mentions, stg_mention_t *mention,
                       const char *section);

#endif
