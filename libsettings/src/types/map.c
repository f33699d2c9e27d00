#include "types/map.h"

#include "common/map.h"
#include "common/text.h"
#include "support/limits.h"
#include "support/quotes.h"
#include "types/list.h"
#include "types/parsers.h"

#include <string.h>

/* ---- The index: a hash table that follows the entries ---- */

/* With the hash at hand, a search passes other entries without fetching them or their keys. */
typedef struct slot {
    uint32_t hash;
    uint32_t number; /* the entry's index plus 1; 0 in a free slot */
} slot_t;

static uint32_t index_size_for(size_t count)
{
    uint32_t size = 2;
    while (size < 2 * count)
        size *= 2;
    return size;
}

settings_entry_t *stg_new_entries(stg_arena_t *arena, size_t count)
{
    return stg_arena_zeroed(
        arena, 1, count * sizeof(settings_entry_t) + index_size_for(count) * sizeof(slot_t));
}

static bool has_key(const settings_entry_t *entry, stg_slice_t key)
{
    return strncmp(entry->key, key.text, key.length) == 0 && !entry->key[key.length];
}

/* Returns the slot of the key's entry, or the free slot where it belongs. */
static size_t find_slot(const settings_entry_t *entries, const slot_t *index, uint32_t size,
                        stg_slice_t key, uint32_t hash)
{
    size_t slot = hash & (size - 1);
    while (index[slot].number &&
           (index[slot].hash != hash || !has_key(&entries[index[slot].number - 1], key)))
        slot = (slot + 1) & (size - 1);
    return slot;
}

settings_map_t stg_make_map(settings_entry_t *entries, size_t count)
{
    const uint32_t size = index_size_for(count);
    slot_t *const index = (slot_t *)(entries + count);
    uint32_t kept = 0;
    for (size_t i = 0; i < count; i++) {
        const stg_slice_t key = {.text = entries[i].key, .length = strlen(entries[i].key)};
        const uint32_t hash = stg_hash(key.text, key.length);
        slot_t *const slot = &index[find_slot(entries, index, size, key, hash)];
        if (!slot->number)
            *slot = (slot_t){.hash = hash, .number = ++kept};
        entries[slot->number - 1] = entries[i];
    }
    memmove(entries + kept, index, size * sizeof *index);
    return (settings_map_t){.entries = entries, .count = kept, .index_size = size};
}

const settings_entry_t *stg_find_entry(settings_map_t map, stg_slice_t key)
{
    if (map.index_size) {
        const slot_t *const index = (const slot_t *)(map.entries + map.count);
        const uint32_t hash = stg_hash(key.text, key.length);
        const uint32_t number =
            index[find_slot(map.entries, index, map.index_size, key, hash)].number;
        return number ? &map.entries[number - 1] : NULL;
    }
    /* A default in generated code has no index. */
    for (size_t i = 0; i < map.count; i++)
        if (has_key(&map.entries[i], key))
            return &map.entries[i];
    return NULL;
}

const settings_entry_t *settings_map_find(settings_map_t map, const char *key)
{
    return key ? stg_find_entry(map, (stg_slice_t){.text = key, .length = strlen(key)}) : NULL;
}

/* ---- Text ---- */

const char *stg_check_chosen_name(stg_slice_t name)
{
    if (!name.length)
        return "is empty";
    if (name.length > STG_MAX_CHOSEN_NAME)
        return "is longer than the limit of 4,096 bytes";
    return stg_utf8_valid_length(name.text, name.length) < name.length
               ? "is not UTF-8; it may be in Latin-1 or Windows-1252"
               : NULL;
}

static const char *skip_blanks(const char *text, const char *separators)
{
    while (stg_is_space(*text) && !strchr(separators, *text))
        text++;
    return text;
}

/* Reads a key, which ends at an =, or a value. Returns NULL after a refusal, or without memory. */
static char *read_part(stg_parse_t *parse, const char **text, bool is_key)
{
    const char *const separators = stg_separators(parse->setting);
    const char *const start = skip_blanks(*text, separators);
    if (!stg_is_quote(*start)) {
        const char *end = start;
        while (*end && !strchr(separators, *end) && !(is_key && *end == '='))
            end++;
        *text = end;
        return stg_arena_text(parse->arena, start,
                              stg_trimmed_length(start, (size_t)(end - start)));
    }
    const char *const close = stg_closing_quote(start);
    *text = close ? skip_blanks(close + 1, separators) : start;
    if (!close || (**text && !strchr(separators, **text) && !(is_key && **text == '='))) {
        stg_refuse(parse, "%s", close ? "has text after a closing quote" : "has no closing quote");
        return NULL;
    }
    char *const part = stg_arena_alloc(parse->arena, (size_t)(close - start));
    if (part)
        part[stg_unquote(start, close, part)] = '\0';
    return part;
}

bool stg_next_pair(stg_parse_t *parse, const char **text, stg_map_pair_t *pair)
{
    const char *const separators = stg_separators(parse->setting);
    while (**text && (stg_is_space(**text) || strchr(separators, **text)))
        ++*text;
    *pair = (stg_map_pair_t){0};
    if (!**text || strcmp(*text, "\"\"") == 0 || strcmp(*text, "''") == 0)
        return true;
    const char *const start = *text;
    char *const key = read_part(parse, text, true);
    if (!key)
        return false;
    /* People also put a whole pair in quotes. */
    char *const equals = **text == '=' ? NULL : strchr(key, '=');
    if (**text != '=' && !equals) {
        parse->bad_part = start;
        parse->bad_part_length = (size_t)(*text - start);
        return stg_refuse(parse, "is no entry; write KEY=value, in quotes if it holds a separator");
    }
    pair->key = key;
    if (equals) {
        *equals = '\0';
        pair->text = equals + 1;
    } else {
        pair->is_quoted = stg_is_quote(*skip_blanks(++*text, separators));
        pair->text = read_part(parse, text, false);
    }
    const char *const why =
        stg_check_chosen_name((stg_slice_t){.text = key, .length = strlen(key)});
    return pair->text && (!why || stg_refuse(parse, "has a key that %s", why));
}

static bool parse_map(stg_parse_t *parse, const char *text, settings_value_t *value)
{
    size_t most = 0;
    for (const char *at = text; *at; at++)
        most += *at == '=';
    settings_entry_t *const entries = stg_new_entries(parse->arena, most);
    if (!entries)
        return false;
    for (size_t count = 0;; count++) {
        stg_map_pair_t pair;
        if (!stg_next_pair(parse, &text, &pair))
            return false;
        if (!pair.key) {
            value->as_map = stg_make_map(entries, count);
            return true;
        }
        entries[count].key = pair.key;
        if (!stg_parse_item(parse, pair.text, &entries[count].value))
            return false;
    }
}

static void put_part(stg_buffer_t *out, const char *part, const char *separators, bool is_key)
{
    if (stg_item_needs_quotes(part, separators) || strpbrk(part, is_key ? "=\"'" : "\"'"))
        stg_put_quoted(out, part);
    else
        stg_buffer_puts(out, part);
}

static void print_map(stg_buffer_t *out, stg_setting_t setting, const settings_value_t *value)
{
    const char *const separators = stg_separators(setting);
    const char *const joiner = stg_find_joiner(separators);
    stg_buffer_t text = {0};
    for (size_t i = 0; i < value->as_map.count; i++) {
        const settings_entry_t *const entry = &value->as_map.entries[i];
        if (i)
            stg_buffer_add(out, joiner ? joiner : separators, 1);
        put_part(out, entry->key, separators, true);
        stg_buffer_putc(out, '=');
        stg_buffer_cut(&text, 0);
        stg_print_value(&text, stg_items_of(setting), &entry->value);
        put_part(out, stg_buffer_text(&text), separators, false);
    }
    out->failed |= text.failed;
    stg_buffer_free(&text);
}

const stg_type_t stg_map_type = {
    .name = "map",
    .storage = STG_STORAGE_MAP,
    .accepts = "a map (KEY=value,KEY=value)",
    .parse = parse_map,
    .print = print_map,
};
