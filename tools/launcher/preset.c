/* Chooses, lists and loads presets. */
#include "internal.h"

#include "base/text.h"
#include "presets/builtin.h"
#include "profcore_settings.h"
#include "session/log.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

enum { LARGEST_FILE = 1 << 20, NAME_WIDTH = 22 };

bool launcher_ends_in_json(const char *word, int index)
{
    (void)index;
    const char *extension = strrchr(word, '.');
    return extension && strcmp(extension, ".json") == 0;
}

static bool put_names(FILE *stream, const void *unused)
{
    (void)unused;
    for (const pc_preset_t *preset = pc_presets; preset->name; preset++)
        fprintf(stream, "%s%s", preset == pc_presets ? "" : ", ", preset->name);
    return true;
}

static bool refuse_name(const char *name)
{
    char *known = pc_render(put_names, NULL);
    pc_error("there is no preset \"%s\"; the presets are %s, those in preset_dir, or a file whose "
             "name has "
             "a / or ends in .json",
             name, known ? known : "");
    free(known);
    return false;
}

static bool names_file(const char *word)
{
    return strchr(word, '/') || launcher_ends_in_json(word, 0);
}

bool launcher_choose_preset(launcher_t *launcher, const launcher_use_t *use)
{
    const char *word = use->count > 0 ? use->words[0] : pc_find_preset(use->name + 2)->name;
    if (launcher->preset && strcmp(launcher->preset, word) != 0)
        return launcher_usage_error(launcher, "a run takes one preset, not both %s and %s",
                                    launcher->preset, word);
    launcher->preset = word;
    return true;
}

static void describe(const pc_preset_t *preset)
{
    printf("%-*s%s\n", NAME_WIDTH, preset->name, preset->summary);
    if (preset->lack)
        printf("%-*sHere, %s.\n", NAME_WIDTH, "", preset->lack);
}

bool launcher_explain_preset(launcher_t *launcher, const launcher_use_t *use)
{
    if (!launcher_choose_preset(launcher, use))
        return false;
    const pc_preset_t *preset = pc_find_preset(launcher->preset);
    if (preset)
        describe(preset);
    launcher->is_dry_run = true;
    return true;
}

bool launcher_list_presets(launcher_t *launcher, const launcher_use_t *use)
{
    (void)use;
    for (const pc_preset_t *preset = pc_presets; preset->name; preset++)
        describe(preset);
    launcher->words->answered = true;
    return launcher_end_output();
}

static bool load_file(const char *path)
{
    char *text = malloc(LARGEST_FILE + 1);
    FILE *stream = text ? fopen(path, "re") : NULL;
    const size_t length = stream ? fread(text, 1, LARGEST_FILE + 1, stream) : 0;
    bool loaded = false;
    if (!stream || ferror(stream))
        pc_error("can't read the preset %s: %s", path, strerror(errno));
    else if (length > LARGEST_FILE)
        pc_error("the preset %s is larger than the limit of 1 MiB", path);
    else
        loaded = settings_load_buffer(profcore_settings(), path, text, length) == SETTINGS_OK;
    if (stream)
        fclose(stream);
    free(text);
    return loaded;
}

static bool load_from_folder(const char *name)
{
    const char *folder = profcore_get_preset_dir();
    if (!*folder)
        return refuse_name(name);
    char *path = pc_format("%s/%s.json", folder, name);
    const bool loaded = path && load_file(path);
    free(path);
    return loaded;
}

bool launcher_load_preset(const launcher_t *launcher)
{
    const pc_preset_t *preset = pc_find_preset(launcher->preset);
    if (!preset)
        return (names_file(launcher->preset) ? load_file : load_from_folder)(launcher->preset);
    if (settings_load_buffer(profcore_settings(), preset->name, preset->settings,
                             strlen(preset->settings)) != SETTINGS_OK)
        return false;
    if (launcher->quiet)
        return true;
    if (launcher->tool->why_no_presets)
        pc_warning("the preset %s has no effect: %s", preset->name, launcher->tool->why_no_presets);
    else if (preset->lack)
        pc_warning("the preset %s asks for more than is recorded here: %s", preset->name,
                   preset->lack);
    return true;
}

bool launcher_is_from_builtin_preset(const launcher_t *launcher, const settings_origin_t *origin)
{
    return launcher->preset && pc_find_preset(launcher->preset) &&
           settings_origin_layer(origin) == SETTINGS_LAYER_FILE &&
           strcmp(settings_origin_name(origin), launcher->preset) == 0;
}
