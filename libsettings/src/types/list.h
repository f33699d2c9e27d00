/* Splitting text into items, for the list type and for a schema's own lists. */
#ifndef STG_LIST_H
#define STG_LIST_H

#include "support/ini_value.h"
#include "types/table.h"

#define STG_DEFAULT_SEPARATORS ",; \t\n\r"

#define STG_MAP_SEPARATORS ",\n\r"

static inline const char *stg_separators(stg_setting_t setting)
{
    if (setting.record->separators)
        return stg_text(setting.table, setting.record->separators);
    return setting.record->type == SETTINGS_TYPE_MAP ? STG_MAP_SEPARATORS : STG_DEFAULT_SEPARATORS;
}

/* Returns whether the setting's text is split into parts, which then keep their own quotes. */
static inline bool stg_is_split(stg_setting_t setting)
{
    const stg_storage_t storage = stg_storage(setting);
    return storage == STG_STORAGE_LIST || storage == STG_STORAGE_ARRAY ||
           storage == STG_STORAGE_MAP;
}

/* Returns how a line's value is read for the setting: as one text, or as parts that keep their
 * quotes. */
static inline stg_ini_value_t stg_ini_value_for(stg_setting_t setting)
{
    return (stg_ini_value_t){.separators = stg_is_split(setting) ? stg_separators(setting) : NULL,
                             .has_pairs = setting.record->type == SETTINGS_TYPE_MAP};
}

/* Returns the separator that a printed list has between its items, or NULL if none is fit for it.
 */
const char *stg_find_joiner(const char *separators);
/* Returns whether an item would not come back as it is, from a variable or from a line of a file.
 */
bool stg_item_needs_quotes(const char *item, const char *separators);

/* Splits the text into items, which lie in the arena. On failure, `*error` is a phrase such as "has
 * no closing quote", or NULL if memory ran out. */
bool stg_split(const char *text, const char *separators, stg_arena_t *arena, const char ***items,
               size_t *count, const char **error);

/* Adds the list with every item in quotes, for a list whose usual form would draw a warning. */
void stg_print_quoted_list(stg_buffer_t *out, stg_setting_t setting, settings_list_t list);

#endif
