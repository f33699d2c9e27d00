/* Shows the lines that an edit changes, as a unified diff without context. */
#include "edit/editor.h"

#include "common/text.h"

#include <string.h>

/* One of the two texts, with the bytes that must not be shown. */
typedef struct side {
    const char *text;
    size_t length;
    bool *is_hidden;
    size_t at;     /* the start of the first line that has not been dealt with */
    unsigned line; /* its number */
} side_t;

/* Returns whether the value may be a secret. An unknown key may be a secret's, mistyped, and a
 * retired one may have been a secret's. Another key's line may have swallowed a secret's. */
static bool may_be_secret(stg_editor_t *editor, const stg_mention_t *key, const char *rest)
{
    stg_load_t *const load = &editor->loader.defaults;
    const settings_id_t id = stg_name_id(key->match.name);
    const bool is_secret =
        stg_gives_secret(load, rest) ||
        (key->kind == STG_MENTION_KEY && (id < 0 || stg_is_secret_id(editor->table, id))) ||
        (key->entry && stg_is_secret_key(load, key->entry, strlen(key->entry)));
    editor->report.out_of_memory |= load->arena.failed;
    return is_secret;
}

/* A secret's comment is hidden too, since it may be a part of the secret. */
static side_t side_of(stg_editor_t *editor, const stg_revision_t *revision)
{
    side_t side = {.text = stg_buffer_text(&revision->text),
                   .length = revision->text.length,
                   .is_hidden =
                       stg_arena_zeroed(&editor->writer.arena, revision->text.length + 1, 1),
                   .line = 1};
    for (size_t i = 0; side.is_hidden && i < stg_mention_count(&revision->mentions); i++) {
        const stg_mention_t *const key = stg_mention_at(&revision->mentions, i);
        if (editor->is_json ? key->kind != STG_MENTION_KEY : key->kind == STG_MENTION_COMMENT)
            continue;
        const size_t start = key->entry || key->follows_secret ? key->key.start : key->value.start;
        const size_t end =
            editor->is_json ? key->value.end : stg_trimmed_length(side.text, key->whole.end);
        if (end > start && (key->follows_secret ||
                            may_be_secret(editor, key,
                                          stg_format(&editor->writer, "%.*s", (int)(end - start),
                                                     side.text + start))))
            memset(side.is_hidden + start, true, end - start);
    }
    return side;
}

static size_t line_end(const side_t *side, size_t start)
{
    const size_t end = start + strcspn(side->text + start, "\r\n");
    const size_t returns = strspn(side->text + end, "\r");
    if (returns <= 2 && side->text[end + returns] == '\n')
        return end + returns + 1;
    return end < side->length ? end + 1 : side->length;
}

static unsigned count_lines(const side_t *side, size_t end)
{
    unsigned count = 0;
    for (size_t at = side->at; at < end; at = line_end(side, at))
        count++;
    return count;
}

static void put_lines(stg_buffer_t *out, side_t *side, size_t end, char sign)
{
    for (; side->at < end; side->at = line_end(side, side->at), side->line++) {
        const size_t stop = side->at + strcspn(side->text + side->at, "\r\n");
        stg_buffer_putc(out, sign);
        for (size_t at = side->at, run = at; at < stop; at = run) {
            while (run < stop && side->is_hidden[run] == side->is_hidden[at])
                run++;
            if (side->is_hidden[at])
                stg_buffer_puts(out, "(secret)");
            else
                stg_put_printable(out, side->text + at, run - at);
        }
        stg_buffer_putc(out, '\n');
    }
}

static void put_hunk(stg_buffer_t *out, side_t *old, size_t old_end, side_t *now, size_t now_end)
{
    const unsigned removed = count_lines(old, old_end);
    const unsigned added = count_lines(now, now_end);
    if (removed || added)
        stg_buffer_printf(out, "@@ -%u,%u +%u,%u @@\n", old->line - !removed, removed,
                          now->line - !added, added);
    put_lines(out, old, old_end, '-');
    put_lines(out, now, now_end, '+');
}

/* Returns whether a line of the new text is a whole line of the old one, which no splice has met.
 * A last line that has only gained its line end counts as such. */
static bool is_kept(const side_t *old, const side_t *now, const uint32_t *offsets, size_t start,
                    size_t end)
{
    const size_t from = offsets[start];
    if (from == STG_NEW_BYTE || from < old->at || (from && !strchr("\r\n", old->text[from - 1])))
        return false;
    const size_t length = line_end(old, from) - from;
    for (size_t i = 0; i < length; i++)
        if (start + i == end || offsets[start + i] != from + i)
            return false;
    return start + length == end ||
           (from + length == old->length &&
            strspn(now->text + start + length, "\r\n") >= end - start - length);
}

void stg_write_preview(stg_editor_t *editor, const stg_revision_t *original, stg_buffer_t *out)
{
    side_t old = side_of(editor, original);
    side_t now = side_of(editor, &editor->now);
    const uint32_t *const offsets = (const void *)editor->now.old_offsets.data;
    if (!old.is_hidden || !now.is_hidden)
        return;
    /* A secret's line that has become a comment is still a secret. */
    for (size_t i = 0; i < now.length; i++)
        now.is_hidden[i] |= offsets[i] != STG_NEW_BYTE && old.is_hidden[offsets[i]];
    const char *const name = stg_printable(&editor->writer, editor->request->path);
    stg_buffer_printf(out, "--- %s\n+++ %s\n", name, name);
    for (size_t start = 0, end; start < now.length; start = end) {
        end = line_end(&now, start);
        if (!is_kept(&old, &now, offsets, start, end))
            continue;
        put_hunk(out, &old, offsets[start], &now, start);
        old.at = line_end(&old, old.at);
        now.at = end;
        old.line++;
        now.line++;
    }
    put_hunk(out, &old, old.length, &now, now.length);
}
