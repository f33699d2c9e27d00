#include "merge.h"

#include "profcore_settings.h"
#include "results/merge/merge.h"
#include "session/output.h"

#include <libgen.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

static bool is_from_command_line(const char *name)
{
    const settings_registry_t *registry = profcore_settings();
    return settings_origin_layer(settings_origin_of(
               settings_current(registry), settings_find(registry, name))) == SETTINGS_LAYER_ARGV;
}

/* Only an option moves the merged files: a config file's output_path is meant for runs. */
static char *merged_stem(const char *first_path)
{
    const bool is_moved = is_from_command_line("output_path");
    char *folder = is_moved ? pc_output_expand(profcore_get_output_path()) : strdup(first_path);
    char *prefix =
        pc_output_expand(is_from_command_line("output_prefix") ? profcore_get_output_prefix() : "");
    struct stat status;
    const bool is_file = !is_moved && stat(first_path, &status) == 0 && !S_ISDIR(status.st_mode);
    char *stem =
        folder && prefix ? pc_output_join(is_file ? dirname(folder) : folder, prefix, NULL) : NULL;
    free(folder);
    free(prefix);
    return stem;
}

bool merge_results(char *const *paths)
{
    char *stem = merged_stem(paths[0]);
    const bool merged = stem && pc_merge(paths, stem);
    free(stem);
    return merged;
}
