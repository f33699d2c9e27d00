/* Maps: their text, KEY=value,KEY=value, and their entries with an index. */
#ifndef STG_TYPES_MAP_H
#define STG_TYPES_MAP_H

#include "types/table.h"

typedef struct stg_map_pair {
    const char *key;
    const char *text;
    bool is_quoted; /* the text stood in quotes */
} stg_map_pair_t;

/* Reads the next pair of the setting that is being parsed, and moves `*text` past it. Both strings
 * lie in the parse's arena. At the end, the pair has no key. Returns false for malformed text. */
bool stg_next_pair(stg_parse_t *parse, const char **text, stg_map_pair_t *pair);

/* Returns why the name of an instance or the key of an entry is refused, or NULL if it is not. */
const char *stg_check_chosen_name(stg_slice_t name);

/* Returns room for `count` entries and their index, or NULL without memory. */
settings_entry_t *stg_new_entries(stg_arena_t *arena, size_t count);
/* Indexes the entries that fill such room. Of two with one key, the later takes the earlier's
 * place. */
settings_map_t stg_make_map(settings_entry_t *entries, size_t count);
/* Works as settings_map_find does, for a key that needs no NUL. */
const settings_entry_t *stg_find_entry(settings_map_t map, stg_slice_t key);

#endif
