#include "sources/dialect.h"

#include "common/text.h"
#include "types/paths.h"

#include <string.h>

/* A schema may have a key that is called export, or one whose first word is. */
static bool may_mean_export(const stg_table_t *table)
{
    static const char word[] = "export";
    const size_t length = strlen(word);
    for (size_t i = 0; i < table->group_count; i++)
        if (stg_find_member(table, &table->groups[i], word, length))
            return true;
    return table->header.syntax & STG_SYNTAX_SPACED_KEYS || stg_find_name(table, word, length) ||
           stg_find_in_scope(table, STG_SCOPE_OPENERS, word, length) ||
           stg_is_ignored(table, word, length);
}

stg_syntax_t stg_syntax_of(const stg_table_t *table)
{
    return table->header.syntax |
           (table->header.syntax & STG_SYNTAX_PLAIN_VALUES ? 0 : STG_SYNTAX_QUOTED_LINES) |
           (may_mean_export(table) ? 0 : STG_SYNTAX_EXPORT_WORD);
}

bool stg_is_main_section(const stg_table_t *table, const char *name)
{
    for (size_t i = 0; i < table->header.main_sections.count; i++)
        if (stg_is_same_name(name, stg_word(table, table->header.main_sections, i)))
            return true;
    return false;
}

stg_inclusion_t stg_inclusion_by(const stg_table_t *table, const char *key, bool is_in_map)
{
    for (size_t i = 0; i < table->header.include_keys.count; i++) {
        const char *const word = stg_word(table, table->header.include_keys, i);
        const size_t length = strcspn(word, "?");
        if (strlen(key) == length && stg_folds_alike(key, word, length) &&
            !(is_in_map && stg_is_word(*key)))
            return word[length] ? STG_INCLUDES_IF_PRESENT : STG_INCLUDES;
    }
    return STG_INCLUDES_NOTHING;
}
