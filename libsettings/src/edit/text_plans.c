/* The ways to set and unset a target in a text file. */
#include "edit/text_lines.h"

#include "common/text.h"
#include "sources/keys.h"
#include "support/file.h"
#include "support/quotes.h"
#include "support/syntax.h"
#include "types/list.h"
#include "types/map.h"
#include "writers/config.h"

#include <string.h>

/* ---- Keys that the file has ---- */

/* The lines that a list adds up from give way to the one that is set. Another line with the same
 * value changes too, since it would otherwise draw a warning. */
static bool replace_keys(stg_editor_t *editor, const stg_target_t *target)
{
    const stg_mention_t *const winner = stg_winning_key(editor, target);
    if (!winner)
        return false;
    const char *const old = stg_text_at(editor, winner->value.start, winner->value.end);
    const bool adds_up = winner->adds || stg_has_flag(target->setting, SETTINGS_FLAG_APPEND);
    for (size_t i = 0; i < stg_mentions_now(editor); i++) {
        const stg_mention_t *const key = stg_mention_now(editor, i);
        if (key == winner || !stg_is_key_of(editor, key, target))
            continue;
        if (adds_up)
            stg_remove_line(editor, key);
        else if (!key->adds && stg_spelling_of(key->match) == stg_spelling_of(winner->match) &&
                 strcmp(stg_text_at(editor, key->value.start, key->value.end), old) == 0)
            stg_replace_value(editor, key, target);
    }
    if (editor->starts_afresh) {
        const uint32_t start = stg_line_start(editor, winner);
        stg_insert_lines(editor, start,
                         stg_format(&editor->writer, "%s =%s",
                                    stg_text_at(editor, start, winner->key.end),
                                    stg_line_end(editor)));
    }
    stg_replace_value(editor, winner, target);
    return true;
}

/* ---- Entries among others in one line ---- */

/* Replaces the target's pairs in a line of KEY=value,KEY=value, or with NULL removes them. Returns
 * whether there were any. */
static bool change_pairs(stg_editor_t *editor, const stg_mention_t *line,
                         const stg_target_t *target, const char *replacement)
{
    const char *const text = stg_text_at(editor, line->value.start, line->value.end);
    const char *const gaps =
        stg_format(&editor->writer, "%s \t\r\n", stg_separators(target->setting));
    stg_buffer_t why = {0}, kept = {0};
    stg_parse_t parse = {.setting = target->setting, .arena = &editor->writer.arena, .why = &why};
    stg_map_pair_t pair;
    bool is_found = false;
    const char *end = text;
    for (const char *rest = text; stg_next_pair(&parse, &rest, &pair) && pair.key; end = rest) {
        const char *const start = end + strspn(end, gaps);
        const bool is_target = stg_covers_entry(target, pair.key);
        is_found |= is_target;
        if (is_target && !replacement)
            continue;
        stg_buffer_add(&kept, end, kept.length ? (size_t)(start - end) : 0);
        stg_buffer_add(&kept, is_target ? replacement : start,
                       is_target ? strlen(replacement) : (size_t)(rest - start));
    }
    if (is_found && !kept.length && !end[strspn(end, gaps)])
        stg_remove_line(editor, line);
    else if (is_found)
        stg_splice(editor, line->value.start, line->value.end,
                   stg_format(&editor->writer, "%.*s%s%s", (int)(stg_skip_space(text) - text), text,
                              stg_buffer_text(&kept), end));
    editor->report.out_of_memory |= kept.failed;
    stg_buffer_free(&kept);
    stg_buffer_free(&why);
    return is_found;
}

static bool change_all_pairs(stg_editor_t *editor, const stg_target_t *target,
                             const char *replacement)
{
    bool is_found = false;
    for (size_t i = 0; (target->entry || target->spared) && i < stg_mentions_now(editor); i++) {
        const stg_mention_t *const line = stg_mention_now(editor, i);
        if (line->kind == STG_MENTION_KEY && !line->entry && stg_is_of_setting(line, target))
            is_found |= change_pairs(editor, line, target, replacement);
    }
    return is_found;
}

/* ---- The plans ---- */

static bool replace_in_place(stg_editor_t *editor, const stg_target_t *target)
{
    if (stg_is_group(target->setting))
        return true;
    const char *pair = NULL;
    if (target->entry) {
        const settings_entry_t entry = {.key = target->entry, .value = target->value};
        const settings_value_t map = {.as_map = {.entries = &entry, .count = 1}};
        stg_print_value(&editor->writer.scratch, target->setting, &map);
        pair = stg_take_scratch(&editor->writer);
    }
    const bool has_pairs = change_all_pairs(editor, target, pair);
    return replace_keys(editor, target) || has_pairs;
}

static bool is_new(const stg_editor_t *editor, const stg_target_t *target)
{
    return !stg_is_group(target->setting) && !stg_winning_key(editor, target);
}

/* Returns the key in a comment such as `# threads = 4` or `#Port 22`, or NULL. */
static const char *commented_key(stg_editor_t *editor, const stg_mention_t *comment)
{
    const char *const signs = stg_bytes(editor) + comment->value.start;
    const char *const key = signs + 1 + (signs[1] == ' ');
    const bool has_spaces = editor->table->header.syntax & STG_SYNTAX_SPACED_KEYS;
    size_t length = 0;
    while (stg_is_word(stg_fold(key[length])) || (has_spaces && key[length] == ' '))
        length++;
    const bool is_entry = key[length + strspn(key + length, " \t")] == '=' || key == signs + 1;
    return is_entry && length
               ? stg_format(&editor->writer, "%.*s", (int)stg_trimmed_length(key, length), key)
               : NULL;
}

static bool add_below_its_comment(stg_editor_t *editor, const stg_target_t *target)
{
    const stg_table_t *const table = editor->table;
    for (size_t i = 0; !target->entry && i < stg_mentions_now(editor); i++) {
        const stg_mention_t *const comment = stg_mention_now(editor, i);
        const stg_mention_t *const scope = stg_scope_of(editor, comment);
        if (comment->kind != STG_MENTION_COMMENT ||
            (target->instance ? !stg_opens_instance_of(scope, target) : stg_is_named_scope(scope)))
            continue;
        const char *const key = commented_key(editor, comment);
        if (!key)
            continue;
        const stg_match_t match =
            target->instance
                ? stg_look_up_member(table, stg_group_of(target->setting), key, strlen(key)).match
                : stg_look_up_key(table, scope->section, key, strlen(key)).match;
        if (stg_name_id(match.name) == stg_name_id(target->name) && !stg_spelling_of(match) &&
            is_new(editor, target)) {
            stg_insert_lines(editor, comment->whole.end,
                             stg_spell_lines(editor, key, target, stg_example_for(editor, scope)));
            return true;
        }
    }
    return false;
}

/* An entry goes after the others of its map, and a member after those that name its instance. */
static bool add_after_its_kin(stg_editor_t *editor, const stg_target_t *target)
{
    stg_target_t kin = *target;
    kin.entry = NULL;
    if (!target->entry && target->instance)
        kin.setting = stg_group_setting(editor->table, stg_group_of(target->setting));
    else if (!target->entry)
        return false;
    for (size_t i = is_new(editor, target) ? stg_mentions_now(editor) : 0; i-- > 0;) {
        const stg_mention_t *const key = stg_mention_now(editor, i);
        if (stg_is_key_of(editor, key, &kin))
            return stg_insert_in(editor, stg_scope_of(editor, key), key->whole.end, target);
    }
    return false;
}

/* Returns where the keys of a text would start that has none before its first section. That is
 * after any #! line, its variables and its includes, and before the comments that belong to the
 * section. */
static uint32_t find_top(const stg_editor_t *editor)
{
    size_t end = 1;
    while (end < stg_mentions_now(editor) &&
           stg_mention_now(editor, end)->kind != STG_MENTION_SCOPE)
        end++;
    if (end == stg_mentions_now(editor))
        return (uint32_t)editor->now.text.length;
    const size_t first = stg_starts_with(stg_bytes(editor), "#!") ? 2 : 1;
    while (end > first && stg_mention_now(editor, end - 1)->kind == STG_MENTION_COMMENT &&
           stg_mention_now(editor, end - 1)->whole.end == stg_mention_now(editor, end)->whole.start)
        end--;
    return stg_line_start(editor, stg_mention_now(editor, end));
}

static bool add_to_best_scope(stg_editor_t *editor, const stg_target_t *target)
{
    const stg_mention_t *const scope =
        is_new(editor, target) ? stg_best_scope(editor, target) : NULL;
    const stg_mention_t *const last = scope ? stg_last_key_in(editor, scope) : NULL;
    if (!scope || last || scope != stg_mention_now(editor, 0))
        return scope && stg_insert_in(editor, scope, (last ? last : scope)->whole.end, target);
    /* A program that has a main section may want its keys there, so that section is added. */
    if (editor->table->header.main_sections.count)
        return false;
    const uint32_t top = find_top(editor);
    if (!stg_insert_in(editor, scope, top, target))
        return false;
    if (top < editor->now.text.length)
        stg_insert_lines(editor, top, stg_line_end(editor));
    return true;
}

static bool is_include(const stg_editor_t *editor, const stg_mention_t *mention)
{
    const settings_id_t id = stg_name_id(mention->match.name);
    return mention->kind == STG_MENTION_INCLUDE ||
           (id >= 0 && stg_is_config_file(stg_setting(editor->table, id)));
}

/* The key's own line changes too, so that the two do not disagree. */
static void prepare_later_line(stg_editor_t *editor, const stg_target_t *target)
{
    const bool starts_afresh = editor->starts_afresh;
    editor->starts_afresh = false;
    for (size_t i = 0;
         stg_has_flag(target->setting, SETTINGS_FLAG_APPEND) && i < stg_mentions_now(editor); i++)
        if (stg_is_key_of(editor, stg_mention_now(editor, i), target))
            stg_remove_line(editor, stg_mention_now(editor, i));
    if (!stg_has_flag(target->setting, SETTINGS_FLAG_APPEND))
        replace_in_place(editor, target);
    editor->starts_afresh = starts_afresh;
}

static bool add_after_includes(stg_editor_t *editor, const stg_target_t *target)
{
    for (size_t i = stg_is_group(target->setting) ? 0 : stg_mentions_now(editor); i-- > 0;) {
        const stg_mention_t *const mention = stg_mention_now(editor, i);
        const stg_mention_t *const scope = stg_scope_of(editor, mention);
        if (!is_include(editor, mention))
            continue;
        if (target->instance && !stg_is_named_scope(scope))
            return false;
        const bool can_add = stg_insert_in(editor, scope, mention->whole.end, target);
        prepare_later_line(editor, target);
        return can_add;
    }
    return false;
}

static void add_section(stg_editor_t *editor, const char *heading, const stg_mention_t *scope,
                        const stg_target_t *target)
{
    const char *const text = stg_skip_byte_order_marks(stg_bytes(editor));
    const char *const end = stg_line_end(editor);
    const char *const last_end = strstr(text + stg_trimmed_length(text, strlen(text)), end);
    const bool ends_in_blank_line = !*text || (last_end && last_end[strlen(end)]);
    const char *const lines =
        stg_is_group(target->setting) ? "" : stg_lines_in(editor, scope, target);
    prepare_later_line(editor, target);
    stg_insert_lines(editor, (uint32_t)editor->now.text.length,
                     stg_format(&editor->writer, "%s%s%s%s", ends_in_blank_line ? "" : end, heading,
                                end, lines ? lines : ""));
}

/* With `is_plain`, the section is [GROUP NAME], whatever shorter way the group has. */
static bool add_instance_in(stg_editor_t *editor, const stg_target_t *target, bool is_plain)
{
    stg_writer_t *const writer = &editor->writer;
    const stg_group_t *const group = stg_group_of(target->setting);
    if (!group || (!is_plain && !group->bare_sections && !group->opened_by))
        return false;
    const char *const word = stg_group_name(writer, group);
    const char *const name = stg_spell_name(writer, target->instance);
    const char *const heading =
        is_plain ? stg_format(writer, "[%s %s]", word, name)
        : group->bare_sections
            ? stg_format(writer, "[%s]", name)
            : stg_format(writer, "%s %s", stg_text(editor->table, group->opened_by), name);
    const stg_mention_t scope = {
        .kind = STG_MENTION_SCOPE,
        .match.name = stg_find_in_scope(editor->table, STG_SCOPE_GROUPS, word, strlen(word)),
        .instance = target->instance,
        .section = ""};
    const stg_header_t *const header = &editor->table->header;
    const char *const end = stg_line_end(editor);
    const char *const main_section =
        header->syntax & STG_SYNTAX_NEEDS_MAIN_SECTION && !editor->now.text.length
            ? stg_format(writer, "[%s]%s%s", stg_word(editor->table, header->main_sections, 0), end,
                         end)
            : "";
    add_section(editor, stg_format(writer, "%s%s", main_section, heading), &scope, target);
    return true;
}

static bool add_short_instance(stg_editor_t *editor, const stg_target_t *target)
{
    return add_instance_in(editor, target, false);
}

static bool add_instance(stg_editor_t *editor, const stg_target_t *target)
{
    return add_instance_in(editor, target, true);
}

/* Under the schema's own name, every key means itself. */
static bool add_main_section(stg_editor_t *editor, const stg_target_t *target)
{
    const stg_table_t *const table = editor->table;
    const bool has_main = table->header.main_sections.count;
    const char *const name = has_main ? stg_word(table, table->header.main_sections, 0)
                                      : stg_text(table, table->header.name);
    const stg_mention_t scope = {.kind = STG_MENTION_SCOPE, .section = has_main ? "" : name};
    if (!target->instance)
        add_section(editor, stg_format(&editor->writer, "[%s]", name), &scope, target);
    return !target->instance;
}

stg_plan_fn *const stg_text_set_plans[] = {
    replace_in_place,  add_below_its_comment, add_after_its_kin,
    add_to_best_scope, add_after_includes,    add_short_instance,
    add_instance,      add_main_section,      NULL};

/* An instance's sections go with all that is no plain setting's, but for their comments. */
static bool belongs_to_instance(const stg_editor_t *editor, const stg_mention_t *mention,
                                const stg_target_t *target)
{
    if (!target->setting.record || !stg_is_group(target->setting))
        return false;
    if (mention->kind == STG_MENTION_KEY && stg_name_id(mention->match.name) < 0)
        return stg_opens_instance_of(stg_scope_of(editor, mention), target);
    stg_mention_t key = *mention;
    key.kind = STG_MENTION_KEY;
    return mention->kind == STG_MENTION_SCOPE && stg_is_key_of(editor, &key, target);
}

/* An included file starts inside the section that its include stands in. */
static bool hands_on_scope(const stg_mention_t *scope)
{
    return stg_is_named_scope(scope) && !scope->is_opened_by_key;
}

/* What an include means depends on files that may come later, so no load can show that it keeps its
 * meaning without the instance's section. */
static bool holds_include(const stg_editor_t *editor, const stg_target_t *target)
{
    for (size_t i = 0; i < stg_mentions_now(editor); i++) {
        const stg_mention_t *const include = stg_mention_now(editor, i);
        const stg_mention_t *const scope = stg_scope_of(editor, include);
        if (include->kind == STG_MENTION_INCLUDE && belongs_to_instance(editor, scope, target) &&
            (hands_on_scope(scope) || hands_on_scope(stg_scope_of(editor, scope))))
            return true;
    }
    return false;
}

static bool remove_lines(stg_editor_t *editor, const stg_target_t *target)
{
    if (holds_include(editor, target)) {
        editor->obstacle = "its section has an include, which would pass to the section above; "
                           "move or remove that line by hand";
        return false;
    }
    change_all_pairs(editor, target, NULL);
    for (size_t i = 0; i < stg_mentions_now(editor); i++) {
        const stg_mention_t *const mention = stg_mention_now(editor, i);
        if (stg_is_key_of(editor, mention, target) || belongs_to_instance(editor, mention, target))
            stg_remove_line(editor, mention);
    }
    return true;
}

stg_plan_fn *const stg_text_unset_plans[] = {remove_lines, NULL};
