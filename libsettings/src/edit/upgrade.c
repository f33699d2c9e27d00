/* Gives a file's deprecated keys their current names, and comments out the retired ones. */
#include "edit/editor.h"

#include "common/text.h"
#include "support/quotes.h"
#include "support/syntax.h"
#include "types/value.h"

#include <string.h>

/* The record of a run may repeat a key, and each pass brings only the last of those to light. */
enum { MAX_PASSES = 100 };

/* The keys of one setting, instance and entry. */
typedef struct keys {
    const stg_mention_t *winner;
    bool has_old_name;
    bool has_two_spellings;
} keys_t;

typedef struct upgrade {
    stg_editor_t *editor;
    stg_map_t keys;     /* by setting, instance and entry */
    stg_buffer_t moved; /* pairs of a key and a JSON value, for the outermost object */
} upgrade_t;

static bool is_old(const stg_mention_t *mention)
{
    return stg_name_id(mention->match.name) >= 0 && stg_spelling_of(mention->match);
}

static keys_t *keys_of(upgrade_t *upgrade, const stg_mention_t *key)
{
    stg_writer_t *const writer = &upgrade->editor->writer;
    const char *const instance = key->instance ? key->instance : "";
    const char *const path = stg_format(writer, "%d %zu %s%s", stg_name_id(key->match.name),
                                        strlen(instance), instance, key->entry ? key->entry : "");
    return stg_map_get_or_add(&upgrade->keys, &writer->arena, path, sizeof(keys_t));
}

static void find_winners(upgrade_t *upgrade)
{
    for (size_t i = 0; i < stg_mentions_now(upgrade->editor); i++) {
        const stg_mention_t *const key = stg_mention_now(upgrade->editor, i);
        keys_t *const keys =
            key->kind == STG_MENTION_KEY && stg_name_id(key->match.name) >= 0 && !key->adds
                ? keys_of(upgrade, key)
                : NULL;
        if (keys && keys->winner)
            keys->has_two_spellings |=
                stg_spelling_of(keys->winner->match) != stg_spelling_of(key->match);
        if (keys && (!keys->winner || !stg_prevails(keys->winner, key)))
            keys->winner = key;
        if (keys)
            keys->has_old_name |= is_old(key);
    }
}

/* Returns the key that this one must yield to once they have the same name, or NULL. Includes, maps
 * and lists that add up have no such rival, but in JSON no key may come twice. */
static const stg_mention_t *find_rival(upgrade_t *upgrade, const stg_mention_t *key)
{
    const stg_target_t target = stg_target_of(upgrade->editor, key);
    const keys_t *const keys = key->adds ? NULL : keys_of(upgrade, key);
    if (!keys || !keys->has_old_name || keys->winner == key ||
        stg_storage(target.type) == STG_STORAGE_MAP)
        return NULL;
    if (upgrade->editor->is_json)
        return keys->winner;
    const bool adds_up =
        stg_is_config_file(target.setting) || stg_has_flag(target.setting, SETTINGS_FLAG_APPEND);
    return !adds_up && key->gives_value &&
                   stg_spelling_of(keys->winner->match) < stg_spelling_of(key->match)
               ? keys->winner
               : NULL;
}

static void comment_out(stg_editor_t *editor, const stg_mention_t *key, const char *why)
{
    const char *const text = stg_bytes(editor);
    const uint32_t start = stg_line_start(editor, key);
    stg_splice(editor, start, start,
               stg_format(&editor->writer, "# %s%s# ", stg_prose(&editor->writer, why),
                          stg_line_end(editor)));
    for (uint32_t at = start + 1; at < key->whole.end; at++)
        if (strchr("\r\n", text[at - 1]) && !strchr("\r\n", text[at]))
            stg_splice(editor, at, at, "# ");
}

/* JSON has no comments, so there the reason is a message. */
static void drop(stg_editor_t *editor, const stg_mention_t *key, settings_code_t code,
                 const char *why)
{
    if (!editor->is_json) {
        comment_out(editor, key, why);
        return;
    }
    stg_remove_member(editor, key);
    stg_report_edit(editor, STG_NOTE, code, "line %u is removed. %s", (unsigned)key->line, why);
}

/* Returns the current spelling of a key that ends in the name of a member, and may have a path or a
 * variable's start before that. */
static const char *respell_member(stg_editor_t *editor, const stg_mention_t *key, const char *old)
{
    const stg_table_t *const table = editor->table;
    const char *name = strrchr(old, '.');
    const size_t old_length = strlen(stg_text(table, key->match.name->text));
    const bool is_variable = stg_prefix_length(table, old, strlen(old)) && strstr(old, "__");
    const stg_target_t target = stg_target_of(editor, key);
    if (is_variable)
        name = old + strlen(old) - (old_length < strlen(old) ? old_length : strlen(old));
    else
        name = !name || strlen(old) <= old_length ? old : name + 1;
    const size_t skipped = key->match.old_prefix ? strlen(key->match.old_prefix) : 0;
    return stg_format(&editor->writer, "%s%.*s%s",
                      skipped ? stg_text(table, table->header.env_prefix) : "",
                      (int)((size_t)(name - old) - skipped), old + skipped,
                      stg_spell_like(editor, stg_member_name(target.setting), name));
}

static void add_unit(stg_editor_t *editor, const stg_mention_t *key, const char **json_value)
{
    const char *const unit = stg_unit_of_name(editor->table, key->match.name);
    if (!unit || !key->is_bare_number)
        return;
    const uint32_t quote = stg_is_quote(stg_bytes(editor)[key->value.start]);
    const char *value = stg_with_unit(
        editor, stg_text_at(editor, key->value.start + quote, key->value.end - quote), unit);
    if (editor->is_json)
        *json_value = value = stg_format(&editor->writer, "\"%s\"", value);
    const uint32_t kept = editor->is_json ? 0 : quote;
    stg_splice(editor, key->value.start + kept, key->value.end - kept, value);
}

/* The current name may not belong under the section that the old one stood in. Under the schema's
 * own name, and in the outermost object of JSON, every name does. */
static void move_out(upgrade_t *upgrade, const stg_mention_t *key, uint32_t name_end)
{
    stg_editor_t *const editor = upgrade->editor;
    const stg_table_t *const table = editor->table;
    const stg_target_t target = stg_target_of(editor, key);
    const char *const name = stg_spell_key(editor, stg_mention_now(editor, 0), &target, key);
    const char *value = stg_text_at(editor, key->value.start, key->value.end);
    if (!name)
        return;
    if (editor->is_json) {
        const size_t length = editor->splices.length;
        add_unit(editor, key, &value);
        stg_buffer_cut(&editor->splices, length);
        stg_remove_member(editor, key);
        const char *const whole = stg_format(&editor->writer, "%s%s", name,
                                             stg_text_at(editor, name_end, key->key.end - 1));
        stg_buffer_add(&upgrade->moved, &(settings_pair_t){.key = whole, .text = value},
                       sizeof(settings_pair_t));
        return;
    }
    const char *const end = stg_line_end(editor);
    const uint32_t start = stg_line_start(editor, key);
    stg_splice(editor, start, start,
               stg_format(&editor->writer, "[%s]%s", stg_text(table, table->header.name), end));
    stg_splice(editor, key->key.start, name_end, name);
    add_unit(editor, key, &value);
    if (key != stg_mention_now(editor, stg_mentions_now(editor) - 1))
        stg_splice(editor, key->whole.end, key->whole.end,
                   stg_format(&editor->writer, "[%s]%s", stg_scope_of(editor, key)->section, end));
}

/* Returns where the setting's name ends in the key, which is before the brackets of any entry. */
static uint32_t find_name_end(const stg_editor_t *editor, const stg_mention_t *key)
{
    const char *const text = stg_bytes(editor);
    const uint32_t end = key->key.end - editor->is_json;
    const size_t length = strlen(stg_text(editor->table, key->match.name->text));
    for (uint32_t at = key->key.start; key->entry && at < end; at++)
        if (text[at] == '[' &&
            (!key->instance || stg_is_named_scope(stg_scope_of(editor, key)) ||
             (at >= length &&
              stg_folds_alike(text + at - length, stg_text(editor->table, key->match.name->text),
                              length))))
            return at;
    return end;
}

static void rename_key(upgrade_t *upgrade, const stg_mention_t *key)
{
    stg_editor_t *const editor = upgrade->editor;
    const uint32_t start = key->key.start + editor->is_json;
    const uint32_t end = find_name_end(editor, key);
    const stg_target_t target = stg_target_of(editor, key);
    const stg_mention_t outermost = {.kind = STG_MENTION_SCOPE, .section = ""};
    const stg_mention_t *scope = stg_scope_of(editor, key);
    if (key->kind == STG_MENTION_SCOPE || stg_is_named_scope(scope))
        scope = &outermost;
    const char *const name = key->instance
                                 ? respell_member(editor, key, stg_text_at(editor, start, end))
                                 : stg_spell_key(editor, scope, &target, key);
    if (!name) {
        move_out(upgrade, key, end);
        return;
    }
    stg_splice(editor, start, end, name);
    add_unit(editor, key, &(const char *){NULL});
}

/* An entry in the scope of its map has no name of the map's to change. */
static bool has_name(const stg_editor_t *editor, const stg_mention_t *mention)
{
    if (mention->kind == STG_MENTION_SCOPE)
        return !editor->is_json;
    return mention->kind == STG_MENTION_KEY && mention->match.name &&
           !(mention->entry && stg_scope_of(editor, mention)->match.name == mention->match.name);
}

static void plan_for_mention(upgrade_t *upgrade, const stg_mention_t *mention)
{
    stg_editor_t *const editor = upgrade->editor;
    stg_writer_t *const writer = &editor->writer;
    if (mention->kind == STG_MENTION_KEY && mention->match.name &&
        stg_name_id(mention->match.name) < 0) {
        drop(editor, mention, SETTINGS_CODE_RETIRED,
             stg_format(writer, "%s is retired: %s", stg_written_key(editor, mention),
                        stg_retirement(editor->table, mention->match.name)));
        return;
    }
    const stg_mention_t *const rival = mention->kind == STG_MENTION_KEY && mention->match.name
                                           ? find_rival(upgrade, mention)
                                           : NULL;
    if (rival)
        drop(editor, mention, SETTINGS_CODE_DEPRECATED,
             stg_format(writer, "This has no effect, since another line sets %s.",
                        stg_name(stg_target_of(editor, mention).setting)));
    else if (is_old(mention) && has_name(editor, mention))
        rename_key(upgrade, mention);
}

static bool uses_variable(const stg_editor_t *editor, const stg_mention_t *key)
{
    return !editor->is_json && !(editor->table->header.syntax & STG_SYNTAX_NO_VARIABLES) &&
           memchr(stg_bytes(editor) + key->value.start, '$', key->value.end - key->value.start);
}

/* A variable may have another text when the program runs, so the check of values proves nothing
 * about its line. Returns what that text would decide for the upgrade, or NULL. */
static const char *find_doubt(upgrade_t *upgrade, const stg_mention_t *key)
{
    const stg_editor_t *const editor = upgrade->editor;
    if (key->kind != STG_MENTION_KEY || stg_name_id(key->match.name) < 0 ||
        !uses_variable(editor, key))
        return NULL;
    if (stg_unit_of_name(editor->table, key->match.name))
        return "whether the value needs the unit of its old name";
    const keys_t *const keys = keys_of(upgrade, key);
    const bool can_be_empty =
        stg_storage_can_be_empty(stg_storage(stg_target_of(editor, key).type));
    return keys && keys->has_two_spellings && !can_be_empty
               ? "whether this line or one with another name of the setting counts"
               : NULL;
}

/* The notes of what the upgrade would have removed no longer hold. */
static bool refuse(stg_editor_t *editor, const char *why)
{
    stg_clear_edit_report(editor);
    stg_report_edit(editor, STG_ERROR, SETTINGS_CODE_EDIT_REFUSED, "%s", why);
    return false;
}

/* Returns false once it has refused the upgrade. */
static bool plan(stg_editor_t *editor)
{
    upgrade_t upgrade = {.editor = editor};
    find_winners(&upgrade);
    for (size_t i = 0; i < stg_mentions_now(editor); i++) {
        const stg_mention_t *const key = stg_mention_now(editor, i);
        const char *const doubt = find_doubt(&upgrade, key);
        if (doubt)
            return refuse(
                editor,
                stg_format(&editor->writer,
                           "the $variable in line %u decides %s; give %s its current name by hand",
                           (unsigned)key->line, doubt,
                           stg_name(stg_target_of(editor, key).setting)));
    }
    for (size_t i = 0; i < stg_mentions_now(editor) && stg_editor_has_memory(editor); i++)
        plan_for_mention(&upgrade, stg_mention_now(editor, i));
    const settings_pair_t *const moved = (const void *)upgrade.moved.data;
    for (size_t i = 0; i < upgrade.moved.length / sizeof *moved; i++)
        stg_add_member(editor, stg_mention_now(editor, 0), moved[i].key, moved[i].text);
    editor->report.out_of_memory |= upgrade.moved.failed;
    stg_buffer_free(&upgrade.moved);
    return true;
}

bool stg_upgrade(stg_editor_t *editor)
{
    for (int pass = 0; pass < MAX_PASSES; pass++) {
        if (!plan(editor))
            return false;
        if (!editor->splices.length)
            break;
        stg_revision_t next;
        stg_apply_splices(editor, &next);
        if (!stg_is_faithful(editor, &next, NULL)) {
            stg_free_revision(&next);
            return refuse(editor,
                          "its old names can't all be replaced without changing a value; rename "
                          "them by hand, as the warnings of --check say");
        }
        stg_keep_revision(editor, &next);
    }
    return stg_editor_has_memory(editor);
}
