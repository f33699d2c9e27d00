/* A mounted plug-in's own variables go on working: GZIP_LEVEL is read as APP_GZIP_LEVEL would be.
 */
#include "mount/mount.h"

#include "common/text.h"
#include "sources/config_file.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* Adds what follows the host's prefix and the plug-in's name in the variable that this one stands
 * for. Returns false if the variable is none of the plug-in's. */
static bool put_rest(stg_buffer_t *out, const stg_table_t *table, const char *variable)
{
    for (settings_id_t id = 0; stg_has_setting(table, id); id++) {
        const stg_setting_t setting = stg_setting(table, id);
        if (!stg_starts_with(variable, stg_variable(setting)))
            continue;
        const char *const rest = variable + strlen(stg_variable(setting));
        if (*rest == '=' ||
            (stg_is_secret(setting) && stg_starts_with(rest, STG_FILE_SUFFIX "="))) {
            stg_put_upper(out, stg_name(setting));
            stg_buffer_puts(out, rest);
            return true;
        }
    }
    const stg_span_t old = table->header.old_env_prefixes;
    for (size_t i = 0; i <= old.count; i++) {
        const char *const prefix =
            i ? stg_word(table, old, i - 1) : stg_text(table, table->header.env_prefix);
        if (*prefix && stg_starts_with(variable, prefix)) {
            stg_buffer_puts(out, variable + strlen(prefix));
            return true;
        }
    }
    return false;
}

/* The host's spelling wins if both are set. */
static void read_variable(stg_files_t *files, const stg_layout_t *layout, const char *variable,
                          stg_buffer_t *spelling)
{
    stg_load_t *const load = files->load;
    const size_t length = strcspn(variable, "=");
    stg_buffer_cut(spelling, 0);
    stg_buffer_puts(spelling, stg_text(load->table, load->table->header.env_prefix));
    stg_put_upper(spelling, layout->prefix);
    if (!variable[length] || stg_is_ignored(layout->table, variable, length) ||
        !put_rest(spelling, layout->table, variable))
        return;
    const char *const text = stg_buffer_text(spelling);
    const char *const name = stg_arena_text(&load->arena, text, strcspn(text, "="));
    if (!name || spelling->failed || getenv(name))
        return;
    stg_note_variable_read(load, variable, length);
    stg_read_variable_as(files, text, variable);
}

void stg_read_plugin_variables(stg_load_t *load, const stg_source_t *source,
                               const stg_input_t *input)
{
    const stg_plugins_t *const plugins = load->table->plugins;
    stg_files_t files = stg_start_files(load, source, input);
    files.source.repeats = STG_REPEATS_LAST_WINS;
    stg_buffer_t spelling = {0};
    for (size_t i = 1; i < plugins->count; i++)
        for (char *const *at = environ;
             plugins->layouts[i].table && *at && !stg_load_must_stop(load); at++)
            read_variable(&files, &plugins->layouts[i], *at, &spelling);
    load->report.out_of_memory |= spelling.failed;
    stg_buffer_free(&spelling);
}
