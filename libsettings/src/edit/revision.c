/* Makes one revision of the text from another. */
#include "edit/editor.h"

#include <stdlib.h>
#include <string.h>

const char *stg_text_at(stg_editor_t *editor, uint32_t start, uint32_t end)
{
    return stg_format(&editor->writer, "%.*s", (int)(end - start), stg_bytes(editor) + start);
}

void stg_splice(stg_editor_t *editor, uint32_t start, uint32_t end, const char *text)
{
    const stg_splice_t splice = {
        .old = {.start = start, .end = end}, .text = text, .number = editor->splices.length};
    if (strlen(text) != end - start || memcmp(text, stg_bytes(editor) + start, end - start) != 0)
        stg_buffer_add(&editor->splices, &splice, sizeof splice);
}

static int by_offset(const void *left, const void *right)
{
    const stg_splice_t *const a = left;
    const stg_splice_t *const b = right;
    if (a->old.start != b->old.start)
        return a->old.start < b->old.start ? -1 : 1;
    return (a->number > b->number) - (a->number < b->number);
}

static void keep_bytes(const stg_editor_t *editor, stg_revision_t *next, size_t start, size_t end)
{
    const uint32_t *const offsets = (const void *)editor->now.old_offsets.data;
    stg_buffer_add(&next->text, stg_bytes(editor) + start, end - start);
    if (offsets)
        stg_buffer_add(&next->old_offsets, offsets + start, (end - start) * sizeof *offsets);
}

static void add_bytes(const stg_editor_t *editor, stg_revision_t *next, const char *text)
{
    stg_buffer_puts(&next->text, text);
    for (; editor->request->preview && *text; text++)
        stg_buffer_add(&next->old_offsets, &(uint32_t){STG_NEW_BYTE}, sizeof(uint32_t));
}

void stg_apply_splices(stg_editor_t *editor, stg_revision_t *next)
{
    stg_splice_t *const splices = (void *)editor->splices.data;
    const size_t count = editor->splices.length / sizeof *splices;
    if (count)
        qsort(splices, count, sizeof *splices, by_offset);
    *next = (stg_revision_t){0};
    size_t done = 0;
    for (size_t i = 0; i < count; i++) {
        if (splices[i].old.start < done)
            continue;
        keep_bytes(editor, next, done, splices[i].old.start);
        add_bytes(editor, next, splices[i].text);
        done = splices[i].old.end;
    }
    keep_bytes(editor, next, done, editor->now.text.length);
    stg_buffer_cut(&editor->splices, 0);
    stg_load_revision(editor, next);
}

void stg_load_revision(stg_editor_t *editor, stg_revision_t *revision)
{
    stg_stand_in_t file = editor->file;
    file.text =
        (stg_slice_t){.text = stg_buffer_text(&revision->text), .length = revision->text.length};
    file.mentions = &revision->mentions;
    const settings_status_t status =
        stg_load_alone(&editor->loader, &revision->load,
                       (stg_input_t){.stand_in = &file, .root = editor->root}, NULL);
    revision->folder = file.folder;
    editor->report.out_of_memory |=
        status == SETTINGS_ERROR_MEMORY || revision->text.failed || revision->old_offsets.failed;
}

void stg_keep_revision(stg_editor_t *editor, stg_revision_t *next)
{
    stg_free_revision(&editor->now);
    editor->now = *next;
    *next = (stg_revision_t){0};
}

void stg_load_original(stg_editor_t *editor, stg_revision_t *revision)
{
    stg_free_revision(revision);
    stg_buffer_add(&revision->text, stg_buffer_text(editor->original), editor->original->length);
    stg_load_revision(editor, revision);
}

void stg_refuse_revision(stg_editor_t *editor, stg_revision_t *revision)
{
    if (editor->had_errors)
        stg_load_original(editor, revision);
    stg_end_trial(&editor->refused);
    editor->refused = revision->load;
    revision->load = (stg_load_t){0};
    stg_buffer_cut(&revision->mentions.items, 0);
}

void stg_free_revision(stg_revision_t *revision)
{
    stg_end_trial(&revision->load);
    stg_buffer_free(&revision->text);
    stg_buffer_free(&revision->old_offsets);
    stg_buffer_free(&revision->mentions.items);
    *revision = (stg_revision_t){0};
}

size_t stg_error_count(const stg_revision_t *revision)
{
    return stg_report_errors(&revision->load.report);
}

bool stg_editor_has_memory(const stg_editor_t *editor)
{
    return !editor->report.out_of_memory && !editor->splices.failed &&
           stg_writer_status(&editor->writer) != SETTINGS_ERROR_MEMORY;
}

void stg_clear_edit_report(stg_editor_t *editor)
{
    const bool out_of_memory = editor->report.out_of_memory;
    stg_report_free(&editor->report);
    editor->report = (stg_report_t){.out_of_memory = out_of_memory};
}

void stg_report_edit(stg_editor_t *editor, stg_severity_t severity, settings_code_t code,
                     const char *format, ...)
{
    const stg_place_t place = {.layer = SETTINGS_LAYER_FILE, .name = editor->request->path};
    stg_buffer_t *const text = stg_report_open(
        &editor->report, (stg_problem_t){.severity = severity, .code = code, .place = place});
    va_list args;
    va_start(args, format);
    if (text)
        stg_buffer_vprintf(text, format, args);
    va_end(args);
}
