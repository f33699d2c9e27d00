#include "types/names.h"

#include "common/map.h"
#include "common/text.h"
#include "support/limits.h"
#include "support/suggest.h"
#include "support/syntax.h"

#include <string.h>

/* Many groups have members of one name, which this odd number spreads over the table. */
static const uint32_t SCOPE_SPREAD = 0x9e3779b1U;

static bool is_same_but_for_gaps(const char *name, const char *joined, size_t length)
{
    size_t matched = 0;
    for (; *name; name++)
        if (*name != '_' && (matched == length || *name != joined[matched++]))
            return false;
    return matched == length;
}

/* Under joined_words, a name is hashed and compared without the gaps between its words. */
size_t stg_name_slot(const stg_table_t *table, uint32_t scope, const char *folded, size_t length)
{
    const bool joins_words = table->header.syntax & STG_SYNTAX_JOINED_WORDS;
    char joined[STG_MAX_NAME];
    if (joins_words) {
        size_t kept = 0;
        for (size_t i = 0; i < length && kept < sizeof joined; i++)
            if (folded[i] != '_')
                joined[kept++] = folded[i];
        folded = joined;
        length = kept;
    }
    const size_t mask = table->name_slots - 1;
    for (size_t slot = (stg_hash(folded, length) ^ scope * SCOPE_SPREAD) & mask;;
         slot = (slot + 1) & mask) {
        const stg_name_record_t *const record = &table->names[slot];
        const char *const name = stg_text(table, record->text);
        if (!record->text || (record->scope == scope &&
                              (joins_words ? is_same_but_for_gaps(name, folded, length)
                                           : strncmp(name, folded, length) == 0 && !name[length])))
            return slot;
    }
}

/* Writes a _ for each run of blanks, and returns the new length. */
static size_t fold_blanks(char *name, size_t length)
{
    size_t kept = 0;
    bool in_gap = false;
    for (size_t i = 0; i < length; i++) {
        const bool is_blank = stg_is_space(name[i]);
        if (!is_blank || !in_gap)
            name[kept++] = (char)(is_blank ? '_' : name[i]);
        in_gap = is_blank;
    }
    return kept;
}

static const stg_name_record_t *find_folded(const stg_table_t *table, uint32_t scope,
                                            const char *folded, size_t length)
{
    const stg_name_record_t *const found =
        &table->names[stg_name_slot(table, scope, folded, length)];
    return found->text ? found : NULL;
}

const stg_name_record_t *stg_find_in_scope(const stg_table_t *table, uint32_t scope,
                                           const char *name, size_t length)
{
    if (!length || length > STG_MAX_NAME)
        return NULL;
    /* Folding costs more than the search, and most names that start in lower case need none. */
    const stg_name_record_t *const found =
        *name >= 'a' ? find_folded(table, scope, name, length) : NULL;
    if (found)
        return found;
    char folded[STG_MAX_NAME];
    for (size_t i = 0; i < length; i++)
        folded[i] = stg_fold(name[i]);
    if (table->header.syntax & STG_SYNTAX_SPACED_KEYS)
        length = fold_blanks(folded, length);
    return find_folded(table, scope, folded, length);
}

const stg_name_record_t *stg_find_name(const stg_table_t *table, const char *name, size_t length)
{
    return stg_find_in_scope(table, STG_SCOPE_PLAIN, name, length);
}

settings_id_t stg_find_setting(const stg_table_t *table, const char *name)
{
    const stg_name_record_t *const found = stg_find_name(table, name, strlen(name));
    return found && found->kind == STG_NAME_CURRENT &&
                   stg_is_same_name(stg_text(table, found->text), name)
               ? stg_name_id(found)
               : SETTINGS_NO_ID;
}

const char *stg_alias_unit(stg_setting_t setting, const char *alias)
{
    const stg_span_t units = setting.record->alias_units;
    for (size_t i = 0; i + 1 < units.count; i += 2)
        if (strcmp(stg_word(setting.table, units, i), alias) == 0)
            return stg_word(setting.table, units, i + 1);
    return NULL;
}

const char *stg_unit_of_name(const stg_table_t *table, const stg_name_record_t *name)
{
    return name->kind == STG_NAME_ALIAS
               ? stg_alias_unit(stg_setting(table, stg_name_id(name)), stg_text(table, name->text))
               : NULL;
}

bool stg_is_config_file(stg_setting_t setting)
{
    return strcmp(stg_name(setting), STG_CONFIG_FILE) == 0;
}

/* Returns the prefix's length if the key starts with it, and otherwise 0. */
static size_t matched_prefix(const char *key, size_t length, const char *prefix)
{
    size_t i = 0;
    while (i < length && prefix[i] && stg_fold(key[i]) == stg_fold(prefix[i]))
        i++;
    return prefix[i] ? 0 : i;
}

static const stg_name_record_t *find_after(const stg_table_t *table, const char *key, size_t length,
                                           const char *prefix)
{
    const size_t skipped = matched_prefix(key, length, prefix);
    return skipped ? stg_find_name(table, key + skipped, length - skipped) : NULL;
}

stg_match_t stg_match_key(const stg_table_t *table, const char *key, size_t length)
{
    stg_match_t match = {
        .name = find_after(table, key, length, stg_text(table, table->header.env_prefix)),
        .old_prefix = NULL};
    if (!match.name)
        match.name = stg_find_name(table, key, length);
    for (size_t i = 0; !match.name && i < table->header.old_env_prefixes.count; i++) {
        const char *const prefix = stg_word(table, table->header.old_env_prefixes, i);
        match.name = find_after(table, key, length, prefix);
        match.old_prefix = match.name ? prefix : NULL;
    }
    return match;
}

size_t stg_prefix_length(const stg_table_t *table, const char *key, size_t length)
{
    size_t found = matched_prefix(key, length, stg_text(table, table->header.env_prefix));
    for (size_t i = 0; !found && i < table->header.old_env_prefixes.count; i++)
        found = matched_prefix(key, length, stg_word(table, table->header.old_env_prefixes, i));
    return found;
}

bool stg_has_any_prefix(const stg_table_t *table, const char *key, size_t length)
{
    for (size_t i = 0; i < table->header.extra_env_prefixes.count; i++)
        if (matched_prefix(key, length, stg_word(table, table->header.extra_env_prefixes, i)))
            return true;
    return stg_prefix_length(table, key, length) > 0;
}

static bool matches_pattern(const char *pattern, const char *key, size_t length)
{
    const size_t stem = strcspn(pattern, "*");
    return (pattern[stem] ? length >= stem : length == stem) && stg_folds_alike(key, pattern, stem);
}

bool stg_is_ignored(const stg_table_t *table, const char *key, size_t length)
{
    const size_t prefix = stg_prefix_length(table, key, length);
    for (size_t i = 0; i < table->header.ignored.count; i++) {
        const char *const pattern = stg_word(table, table->header.ignored, i);
        const char *const bare = pattern + stg_prefix_length(table, pattern, strlen(pattern));
        if (matches_pattern(pattern, key, length) ||
            (prefix && matches_pattern(bare, key + prefix, length - prefix)))
            return true;
    }
    return false;
}

settings_id_t stg_nearest_setting(const stg_table_t *table, const char *key, size_t length)
{
    const size_t prefix = stg_prefix_length(table, key, length);
    stg_suggestion_t name = stg_suggestion_for(key + prefix, length - prefix);
    stg_suggestion_t variable = stg_suggestion_for(key, length);
    for (settings_id_t id = 0; stg_has_setting(table, id); id++) {
        const stg_setting_t setting = stg_setting(table, id);
        stg_suggestion_offer(&name, stg_name(setting));
        for (size_t i = 0; i < setting.record->aliases.count; i++)
            stg_suggestion_offer(&name, stg_word(table, setting.record->aliases, i));
        for (size_t i = 0; i < setting.record->other_names.count; i++)
            stg_suggestion_offer(&name, stg_word(table, setting.record->other_names, i));
        /* The typing mistake may be in the prefix itself. */
        if (!prefix && !name.best)
            stg_suggestion_offer(&variable, stg_variable(setting));
    }
    const char *const best = name.best ? name.best : variable.best;
    return best ? stg_name_id(stg_match_key(table, best, strlen(best)).name) : SETTINGS_NO_ID;
}
