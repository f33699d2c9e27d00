#include "edit/judge.h"

#include "types/value.h"

static void load_with(stg_editor_t *editor, settings_registry_t *registry, stg_load_t *load,
                      stg_stand_in_t *file, const stg_buffer_t *text)
{
    *file = editor->file;
    file->text = (stg_slice_t){.text = stg_buffer_text(text), .length = text->length};
    stg_input_t input = {.reloads = true,
                         .options = editor->request->options,
                         .pipes = &registry->pipes,
                         .root = registry->root,
                         .stand_in = file};
    if (stg_load_start(load, registry->current, true)) {
        stg_read_sources(load, &input);
        load->lacks_operands |= registry->lacks_operands || !registry->current->loaded;
        stg_load_resolve(load);
    }
    stg_finish_pipes(&registry->pipes, false);
    editor->report.out_of_memory |= stg_load_finish(load) == SETTINGS_ERROR_MEMORY;
}

static const char *describe(stg_editor_t *editor, const settings_origin_t *origin)
{
    stg_writer_t *const writer = &editor->writer;
    switch (origin->layer) {
    case SETTINGS_LAYER_FILE:
        return origin->line ? stg_format(writer, "%s:%u", origin->name, (unsigned)origin->line)
                            : origin->name;
    case SETTINGS_LAYER_ENV:
        return stg_format(writer, "the variable %s", origin->name);
    case SETTINGS_LAYER_ARGV:
        return stg_format(writer, "the option %s", origin->name);
    case SETTINGS_LAYER_RULE:
        return stg_format(writer, "the rule %s", origin->name);
    default:
        return "the program itself";
    }
}

/* The key of a secret's entry is no more to be shown than its value. */
static const char *name_of(const stg_target_t *target)
{
    return stg_is_secret(target->setting) ? stg_name(target->setting) : target->key;
}

static void warn_if_hidden(stg_editor_t *editor, const stg_load_t *load, const stg_target_t *target)
{
    const settings_origin_t *const own =
        stg_origin_of_target(editor->now.load.snapshot, target, STG_LAST_USER_RANK);
    if (!own || !stg_rank_is_user(own->rank))
        return;
    if (!target->text) {
        /* What is left of a map or a member may be inherited, and so no one's own. */
        if (!target->entry || !target->setting.record->inherits)
            stg_report_edit(editor, STG_WARNING, SETTINGS_CODE_EDIT_SHADOWED,
                            "%s is still set by %s", name_of(target), describe(editor, own));
        return;
    }
    const settings_origin_t *const top =
        stg_origin_of_target(load->snapshot, target, STG_RANK_FORCE);
    const bool is_held =
        load->previous->loaded && stg_has_flag(target->setting, SETTINGS_FLAG_FIXED);
    if (top && top->rank >= STG_FIRST_USER_RANK && !top->adds && !is_held &&
        !stg_is_group(target->setting) && !stg_value_equal(target->type, &top->value, &own->value))
        stg_report_edit(editor, STG_WARNING, SETTINGS_CODE_EDIT_SHADOWED,
                        "the new value of %s has no effect at present, since %s overrides it",
                        name_of(target), describe(editor, top));
}

static void warn_of_hidden_values(stg_editor_t *editor, const stg_load_t *load,
                                  const stg_target_t *target)
{
    if (!target->setting.record)
        return;
    if (!target->text || stg_storage(target->type) != STG_STORAGE_MAP) {
        warn_if_hidden(editor, load, target);
        return;
    }
    stg_target_t entry = *target;
    entry.type = stg_items_of(target->setting);
    for (size_t i = 0; i < target->value.as_map.count; i++) {
        entry.entry = target->value.as_map.entries[i].key;
        entry.key = stg_format(&editor->writer, "%s[%s]", target->key, entry.entry);
        warn_if_hidden(editor, load, &entry);
    }
}

/* Returns whether one of the later targets sets the first one again, in whole or in part. */
static bool is_set_again(const stg_target_t *first, const stg_target_t *end)
{
    for (const stg_target_t *later = first + 1; first->setting.record && later < end; later++) {
        if (!later->text || !stg_is_same_text(later->instance, first->instance))
            continue;
        if (stg_is_group(first->setting)
                ? later->setting.record->group == first->setting.record->group
                : later->setting.record == first->setting.record &&
                      (!later->entry || stg_covers_entry(first, later->entry)))
            return true;
    }
    return false;
}

/* An error that the other layers had before, such as a bad variable, is no reason to refuse. */
static bool has_new_errors(stg_editor_t *editor, settings_registry_t *registry,
                           const stg_load_t *load)
{
    if (!stg_report_errors(&load->report))
        return false;
    stg_load_t before;
    load_with(editor, registry, &before, &(stg_stand_in_t){0}, editor->original);
    const bool has_more = stg_report_errors(&load->report) > stg_report_errors(&before.report);
    stg_end_trial(&before);
    return has_more;
}

static void warn_of_error(const settings_diagnostic_t *diagnostic, void *editor)
{
    if (diagnostic->severity == SETTINGS_SEVERITY_ERROR)
        stg_report_edit(editor, STG_WARNING, diagnostic->code,
                        "the configuration as a whole still does not load: %s: %s",
                        diagnostic->place, diagnostic->text);
}

bool stg_judge(stg_editor_t *editor, settings_registry_t *registry, const stg_target_t *targets,
               size_t count)
{
    stg_load_t load;
    stg_stand_in_t file;
    load_with(editor, registry, &load, &file, &editor->now.text);
    /* Another layer may turn strict_config off. */
    const stg_report_t *const alone = &editor->now.load.report;
    bool is_bad = load.report.lenient ? alone->found[STG_ERROR] : stg_report_errors(alone);
    if (is_bad) {
        stg_refuse_revision(editor, &editor->now);
    } else if (stg_editor_has_memory(editor) && has_new_errors(editor, registry, &load)) {
        editor->refused = load;
        return false;
    } else if (file.masks && !file.exists && editor->now.text.length) {
        stg_report_edit(editor, STG_ERROR, SETTINGS_CODE_EDIT_REFUSED,
                        "this new file would mask %s, whose settings would be lost; edit a drop-in "
                        "with a name of its own, or copy that file here first",
                        file.masks);
        is_bad = true;
    } else if (file.was_passed_over) {
        stg_report_edit(editor, STG_WARNING, SETTINGS_CODE_EDIT_SHADOWED,
                        "the file has no effect at present, since a file of this name is not read "
                        "from its folder");
    } else if (file.was_masked && !file.was_read) {
        stg_report_edit(editor, STG_WARNING, SETTINGS_CODE_EDIT_SHADOWED,
                        "the file has no effect at present, since one of the same name masks it");
    } else {
        for (size_t i = 0; i < count && stg_editor_has_memory(editor) && !load.stopped; i++)
            if (targets[i].text || !is_set_again(&targets[i], targets + count))
                warn_of_hidden_values(editor, &load, &targets[i]);
    }
    /* An error that remains keeps `validate` from running, so the edit is not known to be good. */
    if (!is_bad)
        stg_report_deliver(&load.report, (stg_sink_t){.call = warn_of_error, .data = editor});
    stg_end_trial(&load);
    return !is_bad && stg_editor_has_memory(editor);
}
