/* One edit of a file, from the lock to the save. */
#include "edit/judge.h"

#include "common/text.h"
#include "sources/config_file.h"
#include "support/file.h"
#include "types/command_line.h"
#include "writers/stream.h"

#include <errno.h>
#include <string.h>
#include <sys/file.h>
#include <unistd.h>

/* An edit starts again if another editor has made the missing file meanwhile. */
enum { MAX_ATTEMPTS = 10 };

static settings_status_t report_io(stg_editor_t *editor, const char *verb, int error)
{
    editor->report.out_of_memory |= error == ENOMEM;
    if (error == EAGAIN)
        stg_buffer_puts(&editor->writer.scratch, "another program keeps it locked");
    else if (error == ESPIPE)
        stg_buffer_puts(&editor->writer.scratch, "it is no regular file");
    else
        stg_put_errno(&editor->writer.scratch, error);
    stg_report_edit(editor, STG_ERROR, SETTINGS_CODE_FILE, "can't %s the file: %s", verb,
                    stg_take_scratch(&editor->writer));
    return SETTINGS_ERROR_IO;
}

static bool sets_any(const stg_edit_request_t *request)
{
    for (size_t i = 0; i < request->pair_count; i++)
        if (request->pairs[i].text)
            return true;
    return false;
}

/* A file with nothing in it becomes JSON if its name says so. */
static void start_revision(stg_editor_t *editor, const stg_buffer_t *original)
{
    stg_revision_t *const now = &editor->now;
    const char *const text = stg_buffer_text(original);
    const char *const suffix = strrchr(editor->request->path, '.');
    const bool starts_json =
        sets_any(editor->request) && suffix && stg_is_spelt(suffix, strlen(suffix), ".json") &&
        stg_skip_space(stg_skip_byte_order_marks(text)) == text + original->length;
    stg_buffer_add(&now->text, text, original->length);
    stg_buffer_puts(&now->text, starts_json ? "{}\n" : "");
    for (uint32_t i = 0; editor->request->preview && i < now->text.length; i++)
        stg_buffer_add(&now->old_offsets, &(uint32_t){i < original->length ? i : STG_NEW_BYTE},
                       sizeof i);
    editor->is_json = stg_is_json(stg_bytes(editor));
    stg_load_revision(editor, now);
    editor->original = original;
    editor->had_errors = stg_error_count(now) > 0;
}

/* A file with a bad value can be edited, since the edit may mend it. One that could not be read to
 * its end can't. */
static bool change_text(stg_editor_t *editor, const stg_target_t *targets)
{
    if (!stg_editor_has_memory(editor))
        return false;
    const bool upgrades = editor->request->upgrades;
    if (!stg_mentions_now(editor) || editor->now.load.stopped ||
        (upgrades && editor->now.load.report.found[STG_ERROR])) {
        stg_refuse_revision(editor, &editor->now);
        return false;
    }
    if (upgrades && !stg_upgrade(editor))
        return false;
    for (size_t i = 0; i < editor->request->pair_count; i++)
        if (!stg_change(editor, &targets[i]))
            return false;
    return true;
}

static void preview(stg_editor_t *editor)
{
    stg_revision_t first = {0};
    stg_load_original(editor, &first);
    if (stg_editor_has_memory(editor))
        stg_write_preview(editor, &first, editor->request->preview);
    stg_free_revision(&first);
}

static bool sets_secret(const stg_editor_t *editor, const stg_target_t *targets)
{
    for (size_t i = 0; i < editor->request->pair_count; i++)
        if (targets[i].text && stg_is_secret(targets[i].setting))
            return true;
    return false;
}

/* A load or a shell gives such a name another meaning, so no one wants a new file to have it. */
static bool check_new_name(stg_editor_t *editor)
{
    const char *const name = editor->request->path;
    const bool is_plain = strcmp(name, "-") != 0 && *name != '~' && !strpbrk(name, "*?") &&
                          !strcasestr(name, "%env{");
    if (!is_plain)
        stg_report_edit(editor, STG_ERROR, SETTINGS_CODE_EDIT_REFUSED,
                        "there is no such file; name one file, without a pattern, a ~, a "
                        "placeholder or a lone -");
    return is_plain;
}

/* The report is finished before the save, since nothing may fail after that. `*error` is an errno.
 */
static settings_status_t edit_locked(stg_editor_t *editor, settings_registry_t *registry,
                                     const stg_buffer_t *original, const stg_target_t *targets,
                                     int *error)
{
    if (!editor->file.exists && !check_new_name(editor))
        return SETTINGS_ERROR_INVALID;
    start_revision(editor, original);
    for (size_t i = 0; i < editor->request->pair_count; i++)
        if (!targets[i].name && stg_find_unknown_key(editor, &targets[i]) != SETTINGS_OK)
            return SETTINGS_ERROR_UNKNOWN;
    if (!change_text(editor, targets) ||
        !stg_judge(editor, registry, targets, editor->request->pair_count))
        return SETTINGS_ERROR_INVALID;
    if (strcmp(stg_bytes(editor), stg_buffer_text(original)) == 0)
        return SETTINGS_OK;
    if (editor->file.exists && editor->mode & S_IROTH && sets_secret(editor, targets))
        stg_report_edit(
            editor, STG_WARNING, SETTINGS_CODE_FILE,
            "the file gets a secret, and every user may read it; \"chmod o-r\" prevents that");
    if (editor->request->preview) {
        preview(editor);
        return SETTINGS_OK;
    }
    if (stg_report_finish(&editor->report) == SETTINGS_ERROR_MEMORY)
        return SETTINGS_ERROR_MEMORY;
    editor->is_reported = true;
    *error = stg_save_edited(editor, sets_secret(editor, targets));
    if (!*error)
        return SETTINGS_OK;
    stg_clear_edit_report(editor);
    editor->is_reported = false;
    return report_io(editor, "write", *error);
}

static settings_status_t edit_once(stg_editor_t *editor, settings_registry_t *registry,
                                   const stg_target_t *targets, int *error)
{
    stg_buffer_t original = {0};
    int descriptor;
    *error = stg_lock_and_read(editor, &descriptor, &original);
    if (!*error && !editor->file.exists && editor->request->upgrades)
        *error = ENOENT;
    const settings_status_t status = *error
                                         ? report_io(editor, "edit", *error)
                                         : edit_locked(editor, registry, &original, targets, error);
    /* The child of a fork may share the descriptor, and would keep the lock after a mere close. */
    if (descriptor >= 0) {
        flock(descriptor, LOCK_UN);
        close(descriptor);
    }
    stg_buffer_free(&original);
    return status;
}

static settings_status_t edit(stg_editor_t *editor, settings_registry_t *registry, int *error)
{
    const stg_edit_request_t *const request = editor->request;
    stg_target_t *const targets =
        stg_arena_zeroed(&editor->writer.arena, request->pair_count + 1, sizeof *targets);
    if (!stg_open_lone_loader(&editor->loader, settings_defaults(registry)) || !targets)
        return SETTINGS_ERROR_MEMORY;
    settings_status_t status = SETTINGS_OK;
    for (size_t i = 0; i < request->pair_count && status == SETTINGS_OK; i++)
        status = stg_find_target(editor, request->pairs[i], &targets[i]);
    if (status != SETTINGS_OK)
        return status;
    editor->root = registry->root;
    editor->path = stg_name_stand_in(
        &editor->loader.defaults, &(stg_input_t){.root = editor->root, .stand_in = &editor->file},
        request->path);
    if (!editor->path) {
        *error = errno;
        return report_io(editor, "edit", *error);
    }
    for (int attempt = 1;; attempt++) {
        status = edit_once(editor, registry, targets, error);
        if (*error != EEXIST || attempt == MAX_ATTEMPTS)
            return status;
        stg_free_revision(&editor->now);
        stg_clear_edit_report(editor);
    }
}

/* Returns the finished report that tells of the outcome. */
static stg_report_t *finish_report(stg_editor_t *editor, settings_status_t *status)
{
    if (editor->is_reported)
        return &editor->report;
    editor->report.out_of_memory |=
        *status == SETTINGS_ERROR_MEMORY || !stg_editor_has_memory(editor);
    if (stg_report_finish(&editor->report) == SETTINGS_ERROR_MEMORY) {
        *status = SETTINGS_ERROR_MEMORY;
        return &editor->report;
    }
    return stg_report_errors(&editor->refused.report) ? &editor->refused.report : &editor->report;
}

static void close_editor(stg_editor_t *editor)
{
    stg_free_revision(&editor->now);
    stg_end_trial(&editor->refused);
    stg_close_lone_loader(&editor->loader);
    stg_report_free(&editor->report);
    stg_buffer_free(&editor->splices);
    stg_writer_close(&editor->writer);
}

/* The registry's lock is held throughout, as the program's check functions expect. */
settings_status_t stg_edit_file(settings_registry_t *registry, const stg_edit_request_t *request)
{
    if (!*request->path || !stg_registry_lock(registry))
        return SETTINGS_ERROR_USAGE;
    /* The files of a plug-in are its host's. */
    if (registry->extensions[STG_MOUNTED] ||
        !stg_reads_layer(registry->table, SETTINGS_LAYER_FILE)) {
        stg_registry_unlock(registry);
        return SETTINGS_ERROR_USAGE;
    }
    int cancel_state;
    pthread_setcancelstate(PTHREAD_CANCEL_DISABLE, &cancel_state);
    sigset_t signals;
    stg_block_write_signals(&signals);
    stg_editor_t editor = {.request = request, .table = registry->table};
    stg_writer_open(&editor.writer, NULL);
    editor.writer.table = editor.table;
    int error = 0;
    settings_status_t status = edit(&editor, registry, &error);
    stg_unblock_write_signals(&signals);
    stg_unlock_and_notify(registry, finish_report(&editor, &status), &(stg_notice_t){0});
    close_editor(&editor);
    pthread_setcancelstate(cancel_state, NULL);
    if (status == SETTINGS_ERROR_IO)
        errno = error;
    return status;
}

settings_status_t settings_edit_file(settings_registry_t *registry, const char *path,
                                     const settings_pair_t *pairs, size_t count)
{
    for (size_t i = 0; i < count; i++)
        if (!pairs || !pairs[i].key)
            return SETTINGS_ERROR_USAGE;
    return path ? stg_edit_file(
                      registry,
                      &(stg_edit_request_t){.path = path, .pairs = pairs, .pair_count = count})
                : SETTINGS_ERROR_USAGE;
}
