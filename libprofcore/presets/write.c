#include "presets/write.h"

#include "base/json.h"
#include "common/text.h"
#include "presets/layout.h"
#include "profcore_settings.h"
#include "registry/words.h"

#include <errno.h>
#include <float.h>
#include <jansson.h>
#include <stdlib.h>

/* The object at the start of a path, which is made if need be. NULL without memory. */
static json_t *object_at(json_t *object, const char *path, size_t length)
{
    profcore_word_t rest = {.start = path, .length = length};
    for (profcore_word_t name; object && profcore_next_word(&rest, ".", &name);) {
        if (!json_object_getn(object, name.start, name.length))
            json_object_setn_new(object, name.start, name.length, json_object());
        object = json_object_getn(object, name.start, name.length);
    }
    return object;
}

/* Takes over the value. A section's own switch is bare, and any other key is an object. */
static bool put(json_t *root, const char *path, json_t *value)
{
    const char *last = strrchr(path, '.');
    const size_t length = strcmp(last, ".enabled") == 0 ? (size_t)(last - path) : strlen(path);
    const char *member = json_is_boolean(value) ? "enabled" : "value";
    return json_object_set_new(object_at(root, path, length), member, value) == 0;
}

static bool is_true(const char *text)
{
    return strcmp(text, "true") == 0;
}

/* A number with more digits than are written for a double stays text, so that it loses none. */
static json_t *value_of(settings_id_t id, const char *text)
{
    const settings_type_t type = settings_type(profcore_settings(), id);
    if (type == SETTINGS_TYPE_BOOL)
        return json_boolean(is_true(text));
    const bool is_number =
        type == SETTINGS_TYPE_INT || type == SETTINGS_TYPE_UINT || type == SETTINGS_TYPE_DOUBLE;
    json_t *number = is_number && strlen(text) <= DBL_DIG
                         ? pc_json_parse(text, strlen(text), JSON_DECODE_ANY, NULL)
                         : NULL;
    return number ? number : json_string(text);
}

static bool put_members(json_t *root, const char *path, const char *list)
{
    json_t *members = object_at(root, path, strlen(path));
    profcore_word_t rest = profcore_word(list);
    for (profcore_word_t name; profcore_next_word(&rest, ",", &name);) {
        json_t *member = object_at(members, name.start, name.length);
        if (json_object_set_new(member, "enabled", json_true()) != 0)
            return false;
    }
    return true;
}

static bool is_list_of_names(const char *text)
{
    for (const char *at = text; *at; at++) {
        if (!stg_is_word(*at) && *at != ',')
            return false;
    }
    return *text != '\0';
}

/* Whether a switch can be true without turning on a setting that is to be off. */
static bool may_turn_on(const char *path, char *const *texts)
{
    for (const pc_preset_key_t *key = pc_preset_keys; key->path; key++) {
        if (key->kind != PC_KEY_ON || strcmp(key->path, path) != 0)
            continue;
        const char *text = texts[settings_find(profcore_settings(), key->setting)];
        if (text && !is_true(text))
            return false;
    }
    return true;
}

/* The key that can hold the setting's value, or NULL. */
static const pc_preset_key_t *key_for(settings_id_t id, char *const *texts)
{
    const char *name = settings_name(profcore_settings(), id);
    for (const pc_preset_key_t *key = pc_preset_keys; key->path; key++) {
        if (!key->setting || key->is_side_effect || strcmp(key->setting, name) != 0)
            continue;
        const bool fits = key->kind == PC_KEY_MEMBERS ? is_list_of_names(texts[id])
                                                      : may_turn_on(key->path, texts);
        return fits && (!key->gate || may_turn_on(key->gate, texts)) ? key : NULL;
    }
    return NULL;
}

static bool put_setting(json_t *root, settings_id_t id, char *const *texts)
{
    const pc_preset_key_t *key = key_for(id, texts);
    if (!key)
        return json_object_set_new(root, settings_variable(profcore_settings(), id),
                                   value_of(id, texts[id])) == 0;
    if (key->gate && !put(root, key->gate, json_true()))
        return false;
    return key->kind == PC_KEY_MEMBERS ? put_members(root, key->path, texts[id])
                                       : put(root, key->path, value_of(id, texts[id]));
}

bool pc_write_preset(FILE *stream, char *const *texts)
{
    json_t *root = json_object();
    bool is_whole = root != NULL;
    for (settings_id_t id = 0; is_whole && id < settings_count(profcore_settings()); id++)
        is_whole = !texts[id] || put_setting(root, id, texts);
    if (!is_whole)
        errno = ENOMEM;
    const bool written =
        is_whole &&
        pc_json_write(stream, root, (pc_json_style_t){.indent = 2, .digits = DBL_DIG}) &&
        putc('\n', stream) != EOF;
    json_decref(root);
    return written;
}
