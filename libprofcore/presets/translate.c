/* Reads the layout of presets in a JSON file. libsettings reads the keys that are left. */
#define PROFCORE_SETTINGS_IMPLEMENTATION
#include "presets/layout.h"

#include "profcore_settings.h"

#include <libenv/env.h>

#include <stdlib.h>
#include <string.h>

/* A path that needs at most MOST_SLIPS edits to become a known one is taken for a mistake. */
enum { MOST_SLIPS = 2, LONGEST_PATH = 80 };

typedef struct file {
    settings_call_t *call;
    const settings_pair_t *entries;
    size_t count;
    bool is_preset; /* a key has a form that only this layout gives it */
} file_t;

/* What follows `outer` in `path`: "" or ".MORE". NULL if the path lies elsewhere. */
static const char *inside(const char *path, const char *outer)
{
    const size_t length = strlen(outer);
    const bool is_inside = strncmp(path, outer, length) == 0 && strchr(".", path[length]);
    return is_inside ? path + length : NULL;
}

/* The key with the longest path that holds this one, or NULL. */
static const pc_preset_key_t *innermost_key(const char *path)
{
    const pc_preset_key_t *found = NULL;
    for (const pc_preset_key_t *key = pc_preset_keys; key->path; key++) {
        if (inside(path, key->path) && (!found || strlen(key->path) > strlen(found->path)))
            found = key;
    }
    return found;
}

/* As `inside`, but NULL if the path belongs to a key that lies within this one. */
static const char *rest_of(const char *path, const pc_preset_key_t *key)
{
    const char *rest = inside(path, key->path);
    return rest && strcmp(innermost_key(path)->path, key->path) == 0 ? rest : NULL;
}

/* Whatever else stands in a key's object is an annotation, such as "unit". */
static bool holds_value(const char *rest)
{
    return !*rest || strcmp(rest, ".value") == 0 || strcmp(rest, ".enabled") == 0;
}

/* The index of the entry that gives the path its value, or the file's count. */
static size_t find_value(const file_t *file, const char *path)
{
    for (size_t i = 0; i < file->count; i++) {
        const char *rest = inside(file->entries[i].key, path);
        if (rest && holds_value(rest))
            return i;
    }
    return file->count;
}

static void drop(const file_t *file, size_t index)
{
    settings_call_take(file->call, index, NULL, NULL);
}

/* Drops a switch's entry, and returns whether it is true. */
static bool take_switch(const file_t *file, size_t index)
{
    const settings_pair_t *entry = &file->entries[index];
    bool is_on = false;
    drop(file, index);
    if (env_parse_bool(entry->text, &is_on) != ENV_OK)
        settings_refuse(file->call, "%s must be true or false", entry->key);
    return is_on;
}

typedef enum gate { GATE_OPEN, GATE_SHUT, GATE_MISSING } gate_t;

static gate_t gate_of(const file_t *file, const pc_preset_key_t *key)
{
    if (!key->gate)
        return GATE_OPEN;
    const size_t index = find_value(file, key->gate);
    if (index == file->count)
        return GATE_MISSING;
    bool is_on = false;
    env_parse_bool(file->entries[index].text, &is_on);
    return is_on ? GATE_OPEN : GATE_SHUT;
}

static void read_members(const file_t *file, const pc_preset_key_t *key)
{
    char *names = NULL;
    size_t size = 0;
    FILE *stream = open_memstream(&names, &size);
    size_t first = file->count;
    for (size_t i = 0; i < file->count; i++) {
        const char *rest = rest_of(file->entries[i].key, key);
        if (!rest || holds_value(rest))
            continue;
        const char *name = rest + 1;
        const size_t length = strcspn(name, ".");
        if (strcmp(name, "description") == 0 || !holds_value(name + length)) {
            drop(file, i);
        } else if (take_switch(file, i)) {
            if (stream)
                fprintf(stream, "%s%.*s", first < i ? "," : "", (int)length, name);
            first = first < i ? first : i;
        }
    }
    const bool is_whole = stream && fclose(stream) == 0 && names;
    if (first < file->count) {
        settings_call_take(file->call, first, is_whole ? key->setting : NULL, names);
        if (!is_whole)
            settings_refuse(file->call, "out of memory");
    }
    free(names);
}

static void read_value(const file_t *file, const pc_preset_key_t *key, size_t index)
{
    if (key->kind == PC_KEY_GATE)
        take_switch(file, index);
    else if (key->kind != PC_KEY_ON || take_switch(file, index))
        settings_call_take(file->call, index, key->setting, NULL);
}

static void read_key(const file_t *file, const pc_preset_key_t *key)
{
    gate_t gate = gate_of(file, key);
    const size_t value = find_value(file, key->path);
    /* A bare value under a category's name is also libsettings' layout, which has no gates. */
    if (gate == GATE_MISSING && value < file->count &&
        strcmp(file->entries[value].key, key->path) == 0)
        gate = GATE_OPEN;
    const bool counts = gate == GATE_OPEN && key->kind != PC_KEY_NOTHING;
    if (counts && key->kind == PC_KEY_MEMBERS)
        read_members(file, key);
    bool is_first = true;
    for (size_t i = 0; i < file->count; i++) {
        const char *rest = rest_of(file->entries[i].key, key);
        if (!rest)
            continue;
        if (counts && holds_value(rest)) {
            read_value(file, key, i);
        } else if (!counts || key->kind != PC_KEY_MEMBERS) {
            drop(file, i);
            if (is_first && gate == GATE_MISSING)
                settings_call_warn(file->call, "%s has no effect without %s", key->path, key->gate);
            else if (is_first && counts && value == file->count)
                settings_call_warn(file->call, "%s has neither \"value\" nor \"enabled\"",
                                   key->path);
        }
        is_first = false;
    }
}

/* The fewest letters to add, remove or replace. `known` is no longer than LONGEST_PATH. */
static size_t count_slips(const char *path, size_t length, const char *known)
{
    const size_t known_length = strnlen(known, LONGEST_PATH);
    size_t row[LONGEST_PATH + 1];
    for (size_t j = 0; j <= known_length; j++)
        row[j] = j;
    for (size_t i = 0; i < length; i++) {
        size_t diagonal = row[0]++;
        for (size_t j = 1; j <= known_length; j++) {
            const size_t replaced = diagonal + (path[i] != known[j - 1]);
            const size_t shifted = 1 + (row[j] < row[j - 1] ? row[j] : row[j - 1]);
            diagonal = row[j];
            row[j] = replaced < shifted ? replaced : shifted;
        }
    }
    return row[known_length];
}

/* The known path that the start of `path` is a slip for, or NULL. */
static const char *nearest_path(const char *path, size_t length)
{
    const char *nearest = NULL;
    size_t fewest = MOST_SLIPS + 1;
    for (const pc_preset_key_t *key = pc_preset_keys; key->path && length <= LONGEST_PATH; key++) {
        const size_t slips = count_slips(path, length, key->path);
        if (slips < fewest) {
            fewest = slips;
            nearest = key->path;
        }
    }
    return nearest;
}

static bool is_in_a_section(const char *path)
{
    const size_t length = strcspn(path, ".");
    for (const pc_preset_key_t *key = pc_preset_keys; key->path && path[length]; key++) {
        if (strncmp(key->path, path, length + 1) == 0)
            return true;
    }
    return false;
}

/* The length of the path without its ".value" or ".enabled", or 0 if it has neither. */
static size_t owner_length(const char *path)
{
    const char *last = strrchr(path, '.');
    return last && holds_value(last) ? (size_t)(last - path) : 0;
}

/* Drops the entries next to this one that share its object: they are its annotations. */
static void drop_annotations(const file_t *file, size_t index, size_t length)
{
    const char *path = file->entries[index].key;
    size_t first = index;
    while (first > 0 && strncmp(file->entries[first - 1].key, path, length + 1) == 0 &&
           !owner_length(file->entries[first - 1].key))
        first--;
    for (size_t i = first; i < file->count; i++) {
        const char *other = file->entries[i].key;
        if (strncmp(other, path, length + 1) != 0 || (i > index && owner_length(other)))
            break;
        if (!innermost_key(other))
            drop(file, i);
    }
}

/* Only the layout's own form of key is judged here, since the rest may be libsettings' layout. A
 * later release may have added the key, so it is an error only if it looks like a slip. */
static void read_unknown(const file_t *file, size_t index)
{
    const char *path = file->entries[index].key;
    const size_t length = owner_length(path);
    const char *last = strrchr(path, '.');
    if (last && strcmp(last, ".description") == 0 && is_in_a_section(path))
        drop(file, index);
    if (!length)
        return;
    const char *nearest = nearest_path(path, length);
    const char *meant = nearest ? nearest : nearest_path(path, strlen(path));
    if (!meant && !file->is_preset && !is_in_a_section(path))
        return;
    drop_annotations(file, index, length);
    drop(file, index);
    const int shown = length < LONGEST_PATH ? (int)length : LONGEST_PATH;
    if (meant)
        settings_refuse(file->call, "unknown key \"%.*s\"; did you mean \"%s\"?",
                        nearest ? shown : LONGEST_PATH, path, meant);
    else
        settings_call_warn(file->call, "unknown key \"%.*s\" is ignored", shown, path);
}

static bool has_preset_key(const settings_pair_t *entries, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        if (owner_length(entries[i].key) && innermost_key(entries[i].key))
            return true;
    }
    return false;
}

void pc_translate_preset(settings_call_t *call, const settings_pair_t *entries, size_t count)
{
    const file_t file = {.call = call,
                         .entries = entries,
                         .count = count,
                         .is_preset = has_preset_key(entries, count)};
    for (const pc_preset_key_t *key = pc_preset_keys; key->path; key++)
        read_key(&file, key);
    for (size_t i = 0; i < count; i++) {
        if (!innermost_key(entries[i].key))
            read_unknown(&file, i);
    }
}
