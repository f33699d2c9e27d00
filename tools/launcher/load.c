/* The settings: loading them, and handing them to the child. */
#include "internal.h"

#include "profcore_settings.h"
#include "session/log.h"
#include "session/output.h"

#include <stdlib.h>
#include <string.h>

bool launcher_load(launcher_t *launcher)
{
    int count = 0;
    while (launcher->setting_words[count])
        count++;
    /* The load removes what it reads. */
    char **words = calloc((size_t)count + 1, sizeof *words);
    if (!words) {
        pc_error("out of memory");
        return false;
    }
    memcpy(words, launcher->setting_words, (size_t)count * sizeof *words);
    settings_on_diagnostic(profcore_settings(),
                           launcher->quiet ? pc_log_errors_only : pc_log_diagnostic, NULL);
    const bool loaded = profcore_settings_load(&count, words) == 0 &&
                        (!launcher->preset || launcher_load_preset(launcher));
    settings_on_diagnostic(profcore_settings(), pc_log_errors_only, NULL);
    free(words);
    return loaded;
}

static bool user_changed(const settings_snapshot_t *snapshot, settings_id_t id)
{
    const settings_layer_t layer = settings_origin_layer(settings_origin_of(snapshot, id));
    return layer >= SETTINGS_LAYER_FILE && layer <= SETTINGS_LAYER_ARGV &&
           settings_is_changed(snapshot, id);
}

static void name_those(bool passthrough, const char *reason)
{
    const settings_registry_t *registry = profcore_settings();
    const settings_snapshot_t *snapshot = settings_current(registry);
    char *list = NULL;
    for (settings_id_t id = 0; id < settings_count(registry); id++) {
        if (!user_changed(snapshot, id) ||
            settings_in_category(registry, id, "passthrough") != passthrough ||
            (!passthrough && settings_is_active(snapshot, id)))
            continue;
        char *longer =
            pc_format("%s%s%s", list ? list : "", list ? ", " : "", settings_name(registry, id));
        free(list);
        list = longer;
    }
    if (list)
        pc_warning("no effect, since %s: %s", reason, list);
    free(list);
}

void launcher_name_idle_settings(void)
{
    name_those(true, "no backend here reads passthrough settings");
    name_those(false, "the backend concerned is off");
}

static env_status_t export_settings(env_child_t *environment)
{
    const settings_registry_t *registry = profcore_settings();
    const settings_snapshot_t *snapshot = settings_current(registry);
    env_status_t status = ENV_OK;
    const settings_pair_t *pair = NULL;
    for (size_t i = 0; status == ENV_OK && (pair = settings_exported_variable(snapshot, i)); i++)
        status = env_child_set_if_absent(environment, pair->key, pair->text);
    for (settings_id_t id = 0; status == ENV_OK && id < settings_count(registry); id++) {
        if (!settings_is_set(snapshot, id))
            continue;
        char *text = settings_value_text(snapshot, id);
        status = text ? env_child_set(environment, settings_variable(registry, id), text)
                      : ENV_ERROR_MEMORY;
        free(text);
    }
    /* Naming a file keeps the usual ones from being read; a pipe could not be read again at all. */
    const char *files = settings_variable(registry, settings_find(registry, "config_file"));
    return status == ENV_OK ? env_child_set(environment, files, "/dev/null") : status;
}

/* Without this, a program that gcc built with ASan refuses to start under any preloaded library. */
static bool allow_preload_under_asan(env_child_t *environment)
{
    return env_child_prepend(environment, "ASAN_OPTIONS", "verify_asan_link_order=0", ':') ==
           ENV_OK;
}

static bool preload(env_child_t *environment, const char *library)
{
    char *path = launcher_find_library(library);
    if (!path)
        return false;
    bool done = false;
    if (strpbrk(path, " :"))
        pc_error("can't preload %s, since LD_PRELOAD has no way to hold a space or a colon", path);
    else if (!(done = env_child_prepend(environment, "LD_PRELOAD", path, ':') == ENV_OK &&
                      allow_preload_under_asan(environment)))
        pc_error("out of memory");
    free(path);
#ifdef SANITIZER_RUNTIME
    /* The program's leaks are not ours, and would change its exit status. */
    const char *before = env_child_get(environment, "ASAN_OPTIONS");
    char *options = pc_format("%s:detect_leaks=0:handle_segv=0", before ? before : "");
    done = done && options && env_child_set(environment, "ASAN_OPTIONS", options) == ENV_OK &&
           env_child_prepend(environment, "LD_PRELOAD", SANITIZER_RUNTIME, ':') == ENV_OK;
    free(options);
#endif
    return done;
}

env_child_t *launcher_environment(const char *library)
{
    env_child_t *environment = env_child_new(NULL);
    const env_status_t status = environment ? export_settings(environment) : ENV_ERROR_MEMORY;
    if (status != ENV_OK)
        pc_error("can't make the program's environment: %s", env_status_text(status));
    else if (!library || preload(environment, library))
        return environment;
    env_child_free(environment);
    return NULL;
}
