/* Splitting text into items, for the list type and for a schema's own lists. */
#ifndef STG_LIST_H
#define STG_LIST_H

#include "types/table.h"

#define STG_DEFAULT_SEPARATORS ",; \t\n\r"

static inline const char *stg_separators(stg_setting_t setting)
{
    return setting.record->separators ? stg_text(setting.table, setting.record->separators)
                                      : STG_DEFAULT_SEPARATORS;
}

/* Splits the text into items, which lie in the arena. On failure, `*error` is a phrase such as "has
 * no closing quote", or NULL if memory ran out. */
bool stg_split(const char *text, const char *separators, stg_arena_t *arena, const char ***items,
               size_t *count, const char **error);

/* Adds the list with every item in quotes, for a list whose usual form would draw a warning. */
void stg_print_quoted_list(stg_buffer_t *out, stg_setting_t setting, settings_list_t list);

#endif
