/* The ways to set and unset a target in a JSON file. The text is valid, so between a key, a value
 * and their neighbours there is nothing but white space, a colon or a comma. */
#include "edit/editor.h"

#include "common/text.h"
#include "support/quotes.h"

#include <string.h>

static uint32_t skip_back(const stg_editor_t *editor, uint32_t offset)
{
    return (uint32_t)stg_trimmed_length(stg_bytes(editor), offset);
}

static uint32_t skip_ahead(const stg_editor_t *editor, uint32_t offset)
{
    return (uint32_t)(stg_skip_space(stg_bytes(editor) + offset) - stg_bytes(editor));
}

/* A member goes with the comma after it. The last one takes the comma before it instead, or that
 * before the members that have gone just ahead of it. */
void stg_remove_member(stg_editor_t *editor, const stg_mention_t *member)
{
    const char *const text = stg_bytes(editor);
    const uint32_t after = skip_ahead(editor, member->whole.end);
    uint32_t start = member->whole.start;
    if (text[after] == ',') {
        stg_splice(editor, start, skip_ahead(editor, after + 1), "");
        return;
    }
    const stg_splice_t *const splices = (const void *)editor->splices.data;
    size_t count = editor->splices.length / sizeof *splices;
    while (count && splices[count - 1].old.end == start && !*splices[count - 1].text)
        start = splices[--count].old.start;
    stg_buffer_cut(&editor->splices, count * sizeof *splices);
    start = skip_back(editor, start);
    if (text[start - 1] == ',')
        stg_splice(editor, skip_back(editor, start - 1), member->whole.end, "");
    else
        stg_splice(editor, start, after, "");
}

/* Returns the colon after the key at that offset, with its white space. */
static const char *colon_after(stg_editor_t *editor, uint32_t key)
{
    const char *const text = stg_bytes(editor);
    const uint32_t end = (uint32_t)(stg_closing_quote(text + key) + 1 - text);
    const char *const colon =
        stg_text_at(editor, end, skip_ahead(editor, skip_ahead(editor, end) + 1));
    return strlen(colon) > strlen(" : ") || strpbrk(colon, "\r\n") ? ": " : colon;
}

void stg_add_member(stg_editor_t *editor, const stg_mention_t *object, const char *key,
                    const char *value)
{
    stg_writer_t *const writer = &editor->writer;
    const uint32_t inside = object->value.start + 1;
    const uint32_t first = skip_ahead(editor, inside);
    const char *const name = stg_json_string(editor, key);
    if (stg_bytes(editor)[first] == '}') {
        const char *const end = object == stg_mention_now(editor, 0) ? stg_line_end(editor) : "";
        stg_splice(editor, inside, first,
                   stg_format(writer, "%s%s%s: %s%s", end, *end ? "  " : "", name, value, end));
        return;
    }
    const char *const colon = colon_after(editor, first);
    const char *gap = stg_text_at(editor, inside, first);
    if (!strpbrk(gap, "\r\n"))
        gap = *colon && stg_is_space(colon[strlen(colon) - 1]) ? " " : "";
    const uint32_t end = skip_back(editor, object->value.end - 1);
    stg_splice(editor, end, end, stg_format(writer, ",%s%s%s%s", gap, name, colon, value));
}

static const char *object_of(stg_editor_t *editor, const char *key, const char *value)
{
    return stg_format(&editor->writer, "{%s: %s}", stg_json_string(editor, key), value);
}

static bool replace_in_place(stg_editor_t *editor, const stg_target_t *target)
{
    if (stg_is_group(target->setting))
        return true;
    const stg_mention_t *const key = stg_winning_key(editor, target);
    if (key) {
        const stg_target_t under_key = stg_target_under(editor, key, target);
        stg_splice(editor, key->value.start, key->value.end, stg_json_text_of(editor, &under_key));
    }
    return key != NULL;
}

/* Returns the value for the setting's own key, which for an entry is an object. */
static const char *setting_value(stg_editor_t *editor, const stg_target_t *target)
{
    const char *const value = stg_json_text_of(editor, target);
    return target->entry ? object_of(editor, target->entry, value) : value;
}

static bool fill_empty_map(stg_editor_t *editor, const stg_target_t *target)
{
    for (size_t i = 0; target->entry && i < stg_mentions_now(editor); i++) {
        const stg_mention_t *const key = stg_mention_now(editor, i);
        if (key->kind == STG_MENTION_KEY && !key->entry && !key->gives_value &&
            stg_is_of_setting(key, target)) {
            stg_splice(editor, key->value.start, key->value.end, setting_value(editor, target));
            return true;
        }
    }
    return false;
}

static bool add_to(stg_editor_t *editor, const stg_mention_t *object, const stg_target_t *target)
{
    if (target->entry && stg_is_of_setting(object, target)) {
        stg_add_member(editor, object, target->entry, stg_json_text_of(editor, target));
        return true;
    }
    const char *const key = stg_spell_key(editor, object, target, stg_example_for(editor, object));
    const char *const value = setting_value(editor, target);
    if (key)
        stg_add_member(editor, object, key,
                       object->is_record ? object_of(editor, "value", value) : value);
    return key != NULL;
}

static bool add_to_best_object(stg_editor_t *editor, const stg_target_t *target)
{
    const stg_mention_t *const object =
        stg_is_group(target->setting) || stg_winning_key(editor, target)
            ? NULL
            : stg_best_scope(editor, target);
    return object && add_to(editor, object, target);
}

static const stg_mention_t *find_group_object(const stg_editor_t *editor, const char *group)
{
    const stg_table_t *const table = editor->table;
    const char *const schema = stg_text(table, table->header.name);
    const size_t length = strlen(schema);
    for (size_t i = 0; i < stg_mentions_now(editor); i++) {
        const stg_mention_t *const object = stg_mention_now(editor, i);
        if (object->kind != STG_MENTION_SCOPE || stg_is_named_scope(object))
            continue;
        const char *const section = object->section;
        const bool is_under_schema =
            strlen(section) > length && stg_folds_alike(section, schema, length);
        if (stg_is_same_name(section, group) ||
            (is_under_schema && stg_is_same_name(section + length + 1, group)))
            return object;
    }
    return NULL;
}

static bool add_instance(stg_editor_t *editor, const stg_target_t *target)
{
    if (!target->instance)
        return false;
    const char *const group = stg_group_name(&editor->writer, stg_group_of(target->setting));
    const char *const members =
        stg_is_group(target->setting)
            ? "{}"
            : object_of(editor, stg_member_name(target->setting), setting_value(editor, target));
    const stg_mention_t *const object = find_group_object(editor, group);
    if (object)
        stg_add_member(editor, object, target->instance, members);
    else
        stg_add_member(editor, stg_mention_now(editor, 0), group,
                       object_of(editor, target->instance, members));
    return true;
}

/* The last key of the outermost object comes after any include, and can name anything. */
static bool move_to_end(stg_editor_t *editor, const stg_target_t *target)
{
    const stg_mention_t *const root = stg_mention_now(editor, 0);
    const char *key =
        stg_is_group(target->setting) ? NULL : stg_spell_key(editor, root, target, NULL);
    if (!key)
        return false;
    if (target->entry)
        key = stg_format(&editor->writer, "%s[%s]", key, target->entry);
    stg_add_member(editor, root, key, stg_json_text_of(editor, target));
    const stg_mention_t *const old = stg_winning_key(editor, target);
    if (old)
        stg_remove_member(editor, old);
    return true;
}

stg_plan_fn *const stg_json_set_plans[] = {replace_in_place, fill_empty_map, add_to_best_object,
                                           add_instance,     move_to_end,    NULL};

static bool remove_members(stg_editor_t *editor, const stg_target_t *target)
{
    const bool is_instance = target->setting.record && stg_is_group(target->setting);
    uint32_t removed = 0;
    for (size_t i = 0; i < stg_mentions_now(editor); i++) {
        const stg_mention_t *const mention = stg_mention_now(editor, i);
        if (mention->whole.start >= removed &&
            (stg_is_key_of(editor, mention, target) ||
             (is_instance && stg_opens_instance_of(mention, target)))) {
            stg_remove_member(editor, mention);
            removed = mention->whole.end;
        }
    }
    return true;
}

stg_plan_fn *const stg_json_unset_plans[] = {remove_members, NULL};
