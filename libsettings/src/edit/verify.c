/* Checks that a revision has changed what it should, and nothing else. */
#include "edit/editor.h"

#include "common/text.h"
#include "edit/leaves.h"
#include "support/syntax.h"
#include "types/home.h"
#include "types/value.h"

#include <string.h>

static stg_slice_t slice_of(const char *text)
{
    return (stg_slice_t){.text = text, .length = strlen(text)};
}

const settings_origin_t *stg_origin_of_target(const settings_snapshot_t *snapshot,
                                              const stg_target_t *target, stg_rank_t rank)
{
    const stg_group_t *const group = stg_group_of(target->setting);
    const stg_node_t *const instance =
        group ? stg_find_instance(snapshot, group, slice_of(target->instance)) : NULL;
    if (group && !instance)
        return NULL;
    const settings_id_t id = stg_id_in(instance, stg_declared_id(target->setting));
    const settings_origin_t *origin = stg_top_origin(snapshot, id);
    while (origin && origin->rank > rank)
        origin = origin->shadowed;
    if (!origin || !target->entry)
        return origin;
    const settings_entry_t *const entry = settings_map_find(origin->value.as_map, target->entry);
    return entry ? entry->origin : NULL;
}

static bool has_wanted_value(stg_editor_t *editor, const stg_revision_t *next,
                             const stg_target_t *target)
{
    const settings_origin_t *const origin =
        stg_origin_of_target(next->load.snapshot, target, STG_LAST_USER_RANK);
    if (!origin || !stg_rank_is_user(origin->rank) || stg_is_group(target->setting))
        return origin && stg_rank_is_user(origin->rank);
    settings_value_t wanted = target->value;
    stg_expand_home_paths(target->type, &wanted, &editor->writer.arena);
    stg_expand_relative_paths(target->type, &wanted, next->folder, &editor->writer.arena);
    return !editor->writer.arena.failed && !origin->adds &&
           stg_value_equal(target->type, &origin->value, &wanted);
}

/* The values that the file gives, but for those of the target. */
typedef struct comparison {
    const stg_target_t *target;
    const settings_snapshot_t *snapshot;
    stg_arena_t arena;
    stg_map_t texts; /* by path */
    stg_buffer_t text;
    size_t found;
    bool differs;
} comparison_t;

/* An instance comes with its first member and goes with its last, so it is a part of each. */
static bool is_part_of(const stg_leaf_t *leaf, const stg_target_t *target)
{
    const stg_setting_record_t *const record = target ? target->setting.record : NULL;
    if (!record || leaf->setting.record->group != record->group ||
        (record->group && strcmp(leaf->setting.node->name, target->instance) != 0))
        return false;
    return stg_is_group(leaf->setting) || stg_is_group(target->setting) ||
           (leaf->setting.record == record && stg_covers_entry(target, leaf->entry));
}

/* Prints what the file gives to the leaf, and returns whether that is anything. */
static bool print_given(comparison_t *comparison, const stg_leaf_t *leaf)
{
    const settings_origin_t *const origin =
        leaf->entry ? leaf->origin : stg_user_origin(comparison->snapshot, stg_id(leaf->setting));
    if (!origin || leaf->is_inherited || is_part_of(leaf, comparison->target))
        return false;
    /* What an addition takes from an inherited list changes with that list. */
    const settings_value_t value =
        leaf->setting.record->inherits ? stg_own_value(leaf->type, origin) : origin->value;
    stg_buffer_cut(&comparison->text, 0);
    if (!stg_is_group(leaf->setting))
        stg_print_value(&comparison->text, leaf->type, &value);
    return true;
}

static void note_leaf(const stg_leaf_t *leaf, void *data)
{
    comparison_t *const comparison = data;
    stg_arena_t *const arena = &comparison->arena;
    if (print_given(comparison, leaf))
        stg_map_put(&comparison->texts, arena, stg_arena_string(arena, leaf->path),
                    strlen(leaf->path),
                    stg_arena_string(arena, stg_buffer_text(&comparison->text)));
}

static void compare_leaf(const stg_leaf_t *leaf, void *data)
{
    comparison_t *const comparison = data;
    if (!print_given(comparison, leaf))
        return;
    comparison->found++;
    comparison->differs |=
        !stg_is_same_text(stg_map_get(&comparison->texts, leaf->path, strlen(leaf->path)),
                          stg_buffer_text(&comparison->text));
}

static bool keeps_the_others(stg_editor_t *editor, const stg_revision_t *next,
                             const stg_target_t *target)
{
    comparison_t comparison = {.target = target, .snapshot = editor->now.load.snapshot};
    bool has_memory = stg_visit_leaves(comparison.snapshot, true, note_leaf, &comparison);
    comparison.snapshot = next->load.snapshot;
    has_memory &= stg_visit_leaves(comparison.snapshot, true, compare_leaf, &comparison);
    editor->report.out_of_memory |=
        !has_memory || comparison.arena.failed || comparison.text.failed;
    const bool are_same = !comparison.differs && comparison.found == comparison.texts.count;
    stg_arena_free(&comparison.arena);
    stg_buffer_free(&comparison.text);
    return are_same;
}

static size_t count_quotable_keys(const stg_revision_t *revision)
{
    size_t count = 0;
    for (size_t i = 0; i < stg_mention_count(&revision->mentions); i++) {
        const stg_mention_t *const key = stg_mention_at(&revision->mentions, i);
        count += key->kind == STG_MENTION_KEY && !key->match.name && !key->follows_secret;
    }
    return count;
}

bool stg_exposes_secret(const stg_editor_t *editor, const stg_revision_t *next)
{
    for (size_t i = 0; i < stg_mentions_now(editor); i++) {
        const stg_mention_t *const key = stg_mention_now(editor, i);
        if (key->follows_secret && !key->match.name)
            return count_quotable_keys(next) > count_quotable_keys(&editor->now);
    }
    return false;
}

/* Counts the signs that may start a comment among the lines of a value. */
static size_t count_inner_comments(const stg_editor_t *editor, const stg_revision_t *revision)
{
    const bool has_inline_comments =
        !(editor->table->header.syntax & STG_SYNTAX_NO_INLINE_COMMENTS);
    const char *const text = stg_buffer_text(&revision->text);
    size_t count = 0;
    for (size_t i = 0; i < stg_mention_count(&revision->mentions); i++) {
        const stg_mention_t *const key = stg_mention_at(&revision->mentions, i);
        bool starts_line = false;
        for (uint32_t at = key->key.end; key->is_continued && at < key->value.end; at++) {
            count += (text[at] == '#' || text[at] == ';') &&
                     (starts_line || (has_inline_comments && stg_is_space(text[at - 1])));
            starts_line =
                text[at] == '\n' || text[at] == '\r' || (starts_line && stg_is_space(text[at]));
        }
    }
    return count;
}

bool stg_loses_comment(const stg_editor_t *editor, const stg_revision_t *next,
                       const stg_target_t *target)
{
    return target && (target->text || target->entry || target->spared) &&
           count_inner_comments(editor, next) < count_inner_comments(editor, &editor->now);
}

bool stg_is_faithful(stg_editor_t *editor, const stg_revision_t *next, const stg_target_t *target)
{
    return stg_editor_has_memory(editor) && !next->load.stopped &&
           !stg_exposes_secret(editor, next) && !stg_loses_comment(editor, next, target) &&
           stg_error_count(next) <= stg_error_count(&editor->now) &&
           (!target || !target->text || has_wanted_value(editor, next, target)) &&
           keeps_the_others(editor, next, target) && stg_editor_has_memory(editor);
}
