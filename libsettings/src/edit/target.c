/* What a pair of the editor's names, and which of a file's keys name the same. */
#include "edit/editor.h"

#include "common/text.h"
#include "sources/unknown.h"
#include "support/limits.h"
#include "types/command_line.h"

#include <string.h>

static const char *copy(stg_editor_t *editor, stg_slice_t name)
{
    return name.text ? stg_format(&editor->writer, "%.*s", (int)name.length, name.text) : NULL;
}

static stg_target_t target_named(const stg_table_t *table, const stg_name_record_t *name,
                                 const char *instance, const char *entry)
{
    stg_target_t target = {.name = name, .instance = instance, .entry = entry};
    if (stg_name_id(name) >= 0) {
        target.setting = stg_setting(table, stg_name_id(name));
        target.type = entry ? stg_items_of(target.setting) : target.setting;
    }
    return target;
}

stg_target_t stg_target_of(const stg_editor_t *editor, const stg_mention_t *mention)
{
    return target_named(editor->table, mention->match.name, mention->instance, mention->entry);
}

/* Returns whether the resolver accepts the pair. It words the messages too, since it knows what of
 * a secret they may show. */
static bool try_pair(stg_editor_t *editor, settings_pair_t pair, stg_path_t path)
{
    const stg_source_t source = {
        .rank = STG_RANK_FILE, .layer = SETTINGS_LAYER_FILE, .name = editor->request->path};
    stg_load_t *const load = &editor->refused;
    stg_assignment_t assignment = {
        .source = &source, .key = pair.key, .key_length = strlen(pair.key), .text = pair.text};
    stg_set_target(&assignment, path);
    stg_end_trial(load);
    if (stg_load_start(load, editor->loader.defaults.snapshot, false)) {
        if (path.match.name)
            stg_assign(load, &assignment);
        else
            stg_report_unknown(load, &assignment, "", STG_ERROR);
    }
    const settings_status_t status = stg_load_finish(load);
    editor->report.out_of_memory |= status == SETTINGS_ERROR_MEMORY;
    if (status != SETTINGS_OK)
        return false;
    stg_end_trial(load);
    *load = (stg_load_t){0};
    return true;
}

static bool parse_text(stg_editor_t *editor, stg_target_t *target)
{
    if (stg_is_group(target->setting))
        return true;
    const char *const unit = stg_unit_of_name(editor->table, target->name);
    if (unit && stg_is_bare_number(target->text))
        target->text = stg_with_unit(editor, target->text, unit);
    stg_buffer_t why = {0};
    stg_parse_t parse = {.setting = target->type,
                         .arena = &editor->writer.arena,
                         .why = &why,
                         .unknown_items_allowed = STG_MAX_UNKNOWN};
    const bool parsed = stg_parse_value(&parse, target->text, &target->value);
    stg_buffer_free(&why);
    /* The text has been parsed once already, so only memory can be lacking. */
    editor->report.out_of_memory |= !parsed;
    return parsed;
}

static settings_status_t refuse_unknown(stg_editor_t *editor, settings_pair_t pair)
{
    try_pair(editor, pair, (stg_path_t){0});
    return SETTINGS_ERROR_UNKNOWN;
}

settings_status_t stg_find_unknown_key(stg_editor_t *editor, const stg_target_t *target)
{
    for (size_t i = 0; i < stg_mentions_now(editor); i++)
        if (stg_is_key_of(editor, stg_mention_now(editor, i), target))
            return SETTINGS_OK;
    return refuse_unknown(editor, (settings_pair_t){.key = target->key});
}

settings_status_t stg_find_target(stg_editor_t *editor, settings_pair_t pair, stg_target_t *target)
{
    const stg_path_t path = stg_find_path(editor->table, pair.key, strlen(pair.key));
    *target = target_named(editor->table, path.match.name, copy(editor, path.instance),
                           copy(editor, path.entry));
    target->key = pair.key;
    target->text = pair.text;
    if (!path.match.name)
        return pair.text ? refuse_unknown(editor, pair) : SETTINGS_OK;
    if (target->setting.record && stg_is_config_file(target->setting))
        stg_report_edit(editor, STG_ERROR, SETTINGS_CODE_EDIT_REFUSED,
                        STG_CONFIG_FILE " includes other files, and an edit leaves that as it is");
    else if (!target->setting.record && pair.text)
        stg_report_edit(editor, STG_ERROR, SETTINGS_CODE_RETIRED, "%s is retired: %s", pair.key,
                        stg_retirement(editor->table, path.match.name));
    else if (!pair.text || (try_pair(editor, pair, path) && parse_text(editor, target)))
        return SETTINGS_OK;
    return SETTINGS_ERROR_INVALID;
}

stg_target_t stg_target_under(stg_editor_t *editor, const stg_mention_t *key,
                              const stg_target_t *target)
{
    stg_target_t under = *target;
    const char *unit = stg_text(editor->table, target->type.record->unit);
    if (!*unit)
        unit = target->type.record->type == SETTINGS_TYPE_SIZE ? "B" : "s";
    if (stg_unit_of_name(editor->table, key->match.name) && stg_is_bare_number(target->text))
        under.text = stg_with_unit(editor, target->text, unit);
    return under;
}

const char *stg_with_unit(stg_editor_t *editor, const char *number, const char *unit)
{
    const bool is_decimal = !number[strspn(number, "0123456789.")];
    return stg_format(&editor->writer, "%s%s%s", number, is_decimal ? "" : " ", unit);
}

bool stg_is_same_text(const char *a, const char *b)
{
    return a && b ? strcmp(a, b) == 0 : a == b;
}

bool stg_is_of_setting(const stg_mention_t *mention, const stg_target_t *target)
{
    const settings_id_t id = stg_name_id(target->name);
    return (id < 0 ? mention->match.name == target->name
                   : stg_name_id(mention->match.name) == id) &&
           stg_is_same_text(mention->instance, target->instance);
}

bool stg_covers_entry(const stg_target_t *target, const char *entry)
{
    if (target->spared)
        return entry && !settings_map_find(*target->spared, entry);
    return !target->entry || stg_is_same_text(entry, target->entry);
}

bool stg_is_key_of(const stg_editor_t *editor, const stg_mention_t *mention,
                   const stg_target_t *target)
{
    if (mention->kind != STG_MENTION_KEY || (mention->match.name == NULL) != (target->name == NULL))
        return false;
    if (!target->name)
        return mention->key.end - mention->key.start == strlen(target->key) &&
               stg_starts_with(stg_bytes(editor) + mention->key.start, target->key);
    if (!target->setting.record || !stg_is_group(target->setting))
        return stg_is_of_setting(mention, target) && stg_covers_entry(target, mention->entry);
    const settings_id_t id = stg_name_id(mention->match.name);
    return id >= 0 && editor->table->settings[id].group == target->setting.record->group &&
           stg_is_same_text(mention->instance, target->instance);
}

bool stg_opens_instance_of(const stg_mention_t *mention, const stg_target_t *target)
{
    const stg_group_t *const group = target->setting.record ? stg_group_of(target->setting) : NULL;
    return group && mention->kind == STG_MENTION_SCOPE &&
           stg_name_id(mention->match.name) == (settings_id_t)group->id &&
           stg_is_same_text(mention->instance, target->instance);
}

bool stg_is_named_scope(const stg_mention_t *mention)
{
    return mention->kind == STG_MENTION_SCOPE && mention->match.name;
}

bool stg_prevails(const stg_mention_t *earlier, const stg_mention_t *later)
{
    return earlier->gives_value &&
           (!later->gives_value || stg_spelling_of(earlier->match) < stg_spelling_of(later->match));
}

const stg_mention_t *stg_winning_key(const stg_editor_t *editor, const stg_target_t *target)
{
    const bool appends = stg_has_flag(target->setting, SETTINGS_FLAG_APPEND);
    const stg_mention_t *winner = NULL;
    for (size_t i = 0; i < stg_mentions_now(editor); i++) {
        const stg_mention_t *const mention = stg_mention_now(editor, i);
        if (stg_is_key_of(editor, mention, target) &&
            (!winner || appends || mention->adds || !stg_prevails(winner, mention)))
            winner = mention;
    }
    return winner;
}
