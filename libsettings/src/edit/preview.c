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

/* An unknown key in a line of text may be a secret's, mistyped. So may a secret's comment be a part
 * of it. */
static side_t side_of(stg_editor_t *editor, const stg_revision_t *revision)
{
    side_t side = {.text = stg_buffer_text(&revision->text),
                   .length = revision->text.length,
                   .is_hidden =
                       stg_arena_zeroed(&editor->writer.arena, revision->text.length + 1, 1),
                   .line = 1};
    for (size_t i = 0; side.is_hidden && i < stg_mention_count(&revision->mentions); i++) {
        const stg_mention_t *const key = stg_mention_at(&revision->mentions, i);
        if (key->kind != STG_MENTION_KEY ||
            (key->match.name && !stg_is_secret_id(editor->table, stg_name_id(key->match.name))))
            continue;
        const size_t start = key->entry ? key->key.start : key->value.start;
        const size_t end =
            editor->is_json ? key->value.end : stg_trimmed_length(side.text, key->whole.end);
        if (end > start)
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
 */
static bool is_kept(const side_t *old, const uint32_t *offsets, size_t start, size_t end)
{
    const size_t from = offsets[start];
    for (size_t at = start; at < end; at++)
        if (offsets[at] == STG_NEW_BYTE || offsets[at] != from + (at - start))
            return false;
    return from >= old->at && (!from || strchr("\r\n", old->text[from - 1])) &&
           line_end(old, from) == from + (end - start);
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
        if (!is_kept(&old, offsets, start, end))
            continue;
        put_hunk(out, &old, offsets[start], &now, start);
        old.at += end - start;
        now.at = end;
        old.line++;
        now.line++;
    }
    put_hunk(out, &old, old.length, &now, now.length);
}
