/* Sets or unsets one target, by the first plan that proves faithful. */
#include "edit/text_lines.h"

#include "types/map.h"
#include "types/value.h"

/* `failed` keeps the first revision that has errors, which say best why no plan works. */
static bool try_plans(stg_editor_t *editor, const stg_target_t *target, stg_revision_t *failed)
{
    stg_plan_fn *const *plan = editor->is_json
                                   ? (target->text ? stg_json_set_plans : stg_json_unset_plans)
                                   : (target->text ? stg_text_set_plans : stg_text_unset_plans);
    for (; *plan && stg_editor_has_memory(editor); plan++) {
        stg_buffer_cut(&editor->splices, 0);
        if (!(*plan)(editor, target))
            continue;
        stg_revision_t next;
        stg_apply_splices(editor, &next);
        if (stg_is_faithful(editor, &next, target)) {
            stg_keep_revision(editor, &next);
            return true;
        }
        if (stg_exposes_secret(editor, &next))
            editor->obstacle =
                "an unknown key may be the rest of the secret above it; mend that line by hand";
        else if (stg_loses_comment(editor, &next, target))
            editor->obstacle = "the comments among the lines of its value would be lost; change it "
                               "by hand, or unset it first";
        if (!editor->obstacle && stg_error_count(&next) && !stg_error_count(failed))
            *failed = next;
        else
            stg_free_revision(&next);
    }
    return false;
}

static bool change_one(stg_editor_t *editor, const stg_target_t *target)
{
    stg_revision_t failed = {0};
    editor->starts_afresh = false;
    const bool would_run = !editor->is_json && stg_would_run_in_shell(editor, target);
    editor->obstacle = would_run ? "a shell that reads the file would run its backticks" : NULL;
    bool is_done = !would_run && try_plans(editor, target, &failed);
    if (!is_done && !would_run && target->text && !editor->is_json &&
        stg_has_flag(target->setting, SETTINGS_FLAG_APPEND)) {
        editor->starts_afresh = true;
        is_done = try_plans(editor, target, &failed);
    }
    const char *const name = target->setting.record ? stg_name(target->setting) : target->key;
    const char *const verb = target->text ? "set" : "unset";
    if (!is_done && editor->obstacle)
        stg_report_edit(editor, STG_ERROR, SETTINGS_CODE_EDIT_REFUSED, "%s can't be %s, since %s",
                        name, verb, editor->obstacle);
    else if (!is_done && stg_error_count(&failed))
        stg_refuse_revision(editor, &failed);
    else if (!is_done && editor->writer.why_invalid)
        stg_report_edit(editor, STG_ERROR, SETTINGS_CODE_EDIT_REFUSED, "%s",
                        editor->writer.why_invalid);
    else if (!is_done)
        stg_report_edit(editor, STG_ERROR, SETTINGS_CODE_EDIT_REFUSED,
                        "%s can't be %s in this file without changing what other lines mean", name,
                        verb);
    stg_free_revision(&failed);
    return is_done;
}

static stg_target_t entry_of(const stg_target_t *map, const char *key)
{
    stg_target_t entry = *map;
    entry.type = stg_items_of(map->setting);
    entry.entry = key;
    entry.text = NULL;
    return entry;
}

/* A map is set entry by entry, so that the lines of those that stay keep their comments. The
 * others go in one step, since each step loads the file. */
static bool set_map(stg_editor_t *editor, const stg_target_t *map)
{
    stg_buffer_t why = {0};
    stg_parse_t parse = {.setting = map->setting, .arena = &editor->writer.arena, .why = &why};
    stg_map_pair_t pair;
    bool is_done = true;
    for (const char *rest = map->text;
         is_done && stg_next_pair(&parse, &rest, &pair) && pair.key;) {
        stg_target_t entry = entry_of(map, pair.key);
        entry.text = pair.text;
        stg_parse_t item = {.setting = entry.type, .arena = parse.arena, .why = &why};
        is_done = stg_parse_value(&item, entry.text, &entry.value) && change_one(editor, &entry);
    }
    stg_buffer_free(&why);
    stg_target_t stale = entry_of(map, NULL);
    stale.spared = &map->value.as_map;
    return is_done && change_one(editor, &stale) && stg_editor_has_memory(editor);
}

bool stg_change(stg_editor_t *editor, const stg_target_t *target)
{
    return target->text && stg_storage(target->type) == STG_STORAGE_MAP
               ? set_map(editor, target)
               : change_one(editor, target);
}
