#include "configure.h"

#include "base/array.h"
#include "profcore_settings.h"
#include "session/log.h"
#include "session/output.h"

#include <argz.h>
#include <stdlib.h>
#include <string.h>

/* Whether the first run resets. The setting itself changes from run to run. */
static bool resets;

static bool set_unless_set(const char *name, const char *text)
{
    settings_registry_t *registry = profcore_settings();
    return settings_is_set(settings_current(registry), settings_find(registry, name)) ||
           settings_set(registry, name, text) == SETTINGS_OK;
}

/* With these, all runs of a program add to one profile. Kokkos and the thread pool are no concern
 * of ours, but a program that links the registry finds what rocprof-sys-causal would give it. */
static bool add_defaults(const request_t *request)
{
    return set_unless_set("thread_pool_size", "0") &&
           (request->no_defaults ||
            (set_unless_set("time_output", "false") && set_unless_set("use_pid", "false") &&
             set_unless_set("use_kokkosp", "true")));
}

bool configure_run(const request_t *request, size_t run)
{
    settings_pair_t pairs[SWEEP_AXES + 1];
    size_t count = 0;
    for (sweep_axis_t axis = 0; axis < SWEEP_AXES; axis++) {
        const char *value = sweep_value(&request->sweep, run, axis);
        if (value)
            pairs[count++] = (settings_pair_t){sweep_setting(axis), value};
    }
    if (resets)
        pairs[count++] = (settings_pair_t){"causal_file_reset", run == 0 ? "true" : "false"};
    return settings_set_many(profcore_settings(), pairs, count) == SETTINGS_OK;
}

/* As the option that gave the value, which is what the user typed. */
static void blame_option(const settings_diagnostic_t *diagnostic, void *option)
{
    if (diagnostic->severity == SETTINGS_SEVERITY_ERROR)
        pc_error("%s: %s", *(const char **)option, diagnostic->text);
}

/* No rule joins two axes, so the runs are valid if each value is. All bad values are named. */
static bool check_values(const sweep_t *sweep)
{
    const char *option;
    bool valid = true;
    settings_on_diagnostic(profcore_settings(), blame_option, &option);
    for (sweep_axis_t axis = 0; axis < SWEEP_AXES; axis++) {
        option = sweep_option(axis);
        for (size_t i = 0; i < sweep->axes[axis].count; i++)
            valid &= settings_set(profcore_settings(), sweep_setting(axis),
                                  sweep->axes[axis].values[i]) == SETTINGS_OK;
    }
    settings_on_diagnostic(profcore_settings(), pc_log_errors_only, NULL);
    return valid;
}

int configure_series(launcher_t *launcher)
{
    static const settings_pair_t causal[] = {{"mode", "causal"}, {"use_causal", "true"}};
    request_t *request = launcher->data;
    launcher->quiet = request->inner;
    if (!launcher_load(launcher) ||
        settings_set_many(profcore_settings(), causal, PC_COUNT(causal)) != SETTINGS_OK)
        return LAUNCHER_EXIT_FAILED;
    if (!request->inner)
        launcher_name_idle_settings();
    resets = profcore_get_causal_file_reset();
    if (!add_defaults(request) || !check_values(&request->sweep))
        return LAUNCHER_EXIT_FAILED;
    if (profcore_get_causal_end_to_end() &&
        !sweep_split_speedups(&request->sweep, profcore_get_causal_fixed_speedup()))
        return LAUNCHER_EXIT_FAILED;
    if (sweep_runs(&request->sweep) > SWEEP_MOST_RUNS) {
        launcher_usage_error(launcher, "the options multiply into more than %d runs",
                             SWEEP_MOST_RUNS);
        return LAUNCHER_EXIT_USAGE;
    }
    return LAUNCHER_GO_ON;
}

/* What the files gave is repeated, so they are left out; and use_causal implies the mode. */
static bool is_passed_on(const settings_snapshot_t *snapshot, settings_id_t id)
{
    const char *name = settings_name(profcore_settings(), id);
    return settings_is_set(snapshot, id) && strcmp(name, "config_file") != 0 &&
           strcmp(name, "mode") != 0;
}

static bool write_config(FILE *stream, const void *unused)
{
    (void)unused;
    const settings_snapshot_t *snapshot = settings_current(profcore_settings());
    settings_id_t total = settings_count(profcore_settings());
    settings_id_t *ids = calloc((size_t)total, sizeof *ids);
    size_t count = 0;
    for (settings_id_t id = 0; ids && id < total; id++)
        if (is_passed_on(snapshot, id))
            ids[count++] = id;
    bool written = ids && settings_write_some(snapshot, SETTINGS_FORMAT_CONFIG_TEXT, ids, count,
                                              stream) == SETTINGS_OK;
    free(ids);
    return written;
}

bool write_configs(const request_t *request)
{
    size_t runs = sweep_runs(&request->sweep);
    int digits = snprintf(NULL, 0, "%zu", runs);
    for (size_t run = 0; run < runs; run++) {
        char *path = pc_format("%s/causal-%0*zu.cfg", request->config_folder, digits, run);
        bool written =
            path && configure_run(request, run) && pc_write_file(path, write_config, NULL);
        free(path);
        if (!written)
            return false;
    }
    pc_inform("wrote %zu config file%s in %s", runs, runs == 1 ? "" : "s", request->config_folder);
    return true;
}

static bool put_option(FILE *words, const settings_snapshot_t *snapshot, settings_id_t id)
{
    char *value = settings_value_text(snapshot, id);
    if (!value)
        return false;
    fputs("--", words);
    for (const char *at = settings_name(profcore_settings(), id); *at; at++)
        fputc(*at == '_' ? '-' : *at, words);
    fprintf(words, "=%s%c", value, '\0');
    free(value);
    return true;
}

/* An array of the words, followed by the words themselves. */
static char **as_array(const char *words, size_t size)
{
    size_t count = argz_count(words, size);
    char **array = malloc((count + 1) * sizeof *array + size);
    if (array)
        argz_extract(memcpy(array + count + 1, words, size), size, array);
    return array;
}

char **inner_options(const launcher_t *launcher)
{
    const request_t *request = launcher->data;
    const settings_snapshot_t *snapshot = settings_current(profcore_settings());
    char *text = NULL;
    size_t size;
    FILE *words = open_memstream(&text, &size);
    bool whole = words != NULL;
    if (words) {
        fprintf(words, "--inner%c", '\0');
        if (request->no_defaults)
            fprintf(words, "--no-defaults%c", '\0');
        fprintf(words, "--config=/dev/null%c", '\0');
        for (settings_id_t id = 0; id < settings_count(profcore_settings()); id++)
            whole &= !is_passed_on(snapshot, id) || put_option(words, snapshot, id);
        whole &= fclose(words) == 0;
    }
    char **options = whole ? as_array(text, size) : NULL;
    if (!options)
        pc_error("out of memory");
    free(text);
    return options;
}
