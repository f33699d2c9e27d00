/* Writes what was asked for as a preset. */
#include "internal.h"

#include "common/text.h"
#include "presets/write.h"
#include "profcore_settings.h"
#include "session/log.h"
#include "session/output.h"

#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

/* `overridden` has a flag for each setting. */
static void note_override(const settings_diagnostic_t *diagnostic, void *overridden)
{
    if (diagnostic->code == SETTINGS_CODE_RULE_OVERRIDE)
        ((bool *)overridden)[settings_find(profcore_settings(), diagnostic->setting)] = true;
    pc_log_errors_only(diagnostic, NULL);
}

/* A snapshot does not tell the value that a rule overrode, but a load notes that it differed. */
static bool find_overridden(bool *overridden)
{
    settings_on_diagnostic(profcore_settings(), note_override, overridden);
    const bool reloaded = settings_reload(profcore_settings()) == SETTINGS_OK;
    settings_on_diagnostic(profcore_settings(), pc_log_errors_only, NULL);
    return reloaded;
}

/* What the files gave is written, so they are not named; nor is a value that follows another. */
static bool is_exported(const settings_snapshot_t *snapshot, settings_id_t id)
{
    return settings_is_set(snapshot, id) &&
           id != settings_find(profcore_settings(), "config_file") &&
           settings_origin_layer(settings_origin_of(snapshot, id)) != SETTINGS_LAYER_FALLBACK;
}

/* A switch is written as it was asked for, since a rule that overrides it on this host, as for
 * want of a GPU, may not do so where the preset is used. */
static char *text_of(const settings_snapshot_t *snapshot, settings_id_t id, bool is_overridden)
{
    settings_value_t value;
    if (is_overridden && settings_type(profcore_settings(), id) == SETTINGS_TYPE_BOOL &&
        settings_value_of(snapshot, id, &value) == SETTINGS_OK)
        return strdup(value.as_bool ? "false" : "true");
    return settings_value_text(snapshot, id);
}

static bool gather(char **texts, const bool *overridden)
{
    const settings_snapshot_t *snapshot = settings_current(profcore_settings());
    for (settings_id_t id = 0; id < settings_count(profcore_settings()); id++) {
        if (!is_exported(snapshot, id))
            continue;
        texts[id] = text_of(snapshot, id, overridden[id]);
        if (!texts[id]) {
            pc_error("out of memory");
            return false;
        }
        if (texts[id][stg_utf8_valid_length(texts[id], strlen(texts[id]))]) {
            pc_error("can't export %s, since JSON holds only UTF-8",
                     settings_name(profcore_settings(), id));
            return false;
        }
    }
    return true;
}

static void name_lost_variables(const launcher_t *launcher)
{
    static const char reason[] = "is left out, since a preset holds no variables for the program";
    const settings_snapshot_t *snapshot = settings_current(profcore_settings());
    const settings_pair_t *variable = NULL;
    for (size_t i = 0; (variable = settings_exported_variable(snapshot, i)); i++)
        pc_warning("%s %s", variable->key, reason);
    if (launcher->variable.key)
        pc_warning("%s %s", launcher->variable.key, reason);
}

static bool put_preset(FILE *stream, const void *texts)
{
    return pc_write_preset(stream, texts);
}

static bool write_to(const char *path, char *const *texts)
{
    if (!*path)
        return pc_write_preset(stdout, texts) ? launcher_end_output()
                                              : pc_cant_write("standard output");
    struct stat status;
    if (lstat(path, &status) != 0 || S_ISREG(status.st_mode))
        return pc_write_file(path, put_preset, texts);
    /* A new file must not take the place of a link or a device, such as /dev/stdout. */
    FILE *stream = fopen(path, "we");
    const bool written = stream && pc_write_preset(stream, texts);
    return (stream && fclose(stream) == 0 && written) || pc_cant_write(path);
}

int launcher_export(const launcher_t *launcher)
{
    const size_t count = (size_t)settings_count(profcore_settings());
    char **texts = calloc(count, sizeof *texts);
    bool *overridden = calloc(count, sizeof *overridden);
    if (!texts || !overridden)
        pc_error("out of memory");
    const bool written = texts && overridden && find_overridden(overridden) &&
                         gather(texts, overridden) && write_to(launcher->export_path, texts);
    if (written)
        name_lost_variables(launcher);
    for (size_t i = 0; texts && i < count; i++)
        free(texts[i]);
    free(texts);
    free(overridden);
    return written ? EXIT_SUCCESS : LAUNCHER_EXIT_FAILED;
}
