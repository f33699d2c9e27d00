/* Turns the tool's own options into words that libsettings' argv layer reads. */
#include "internal.h"

#include "base/array.h"
#include "common/buffer.h"
#include "profcore_settings.h"
#include "session/output.h"

#include <errno.h>

enum { NAME_SIZE = 128 };

void launcher_add_word(launcher_t *launcher, launcher_setting_t setting)
{
    struct launcher_words *words = launcher->words;
    if (setting.word && PC_MAKE_ROOM(words->items, words->count)) {
        words->items[words->count++] = setting;
        return;
    }
    free(setting.word);
    words->out_of_memory = true;
}

static void set(launcher_t *launcher, const char *setting, const char *value, bool yields)
{
    char *word = pc_format("--%s=%s", setting, value);
    for (char *letter = word; letter && *letter != '='; letter++) {
        if (*letter == '_')
            *letter = '-';
    }
    launcher_add_word(
        launcher, (launcher_setting_t){word, settings_find(profcore_settings(), setting), yields});
}

void launcher_set(launcher_t *launcher, const char *setting, const char *value)
{
    set(launcher, setting, value, false);
}

/* Steps over the next name in a list, and over the separator that follows it. */
static bool next_name(const char **list, const char *separator, char name[NAME_SIZE])
{
    const size_t length = *list ? strcspn(*list, separator) : 0;
    if (length == 0)
        return false;
    snprintf(name, NAME_SIZE, "%.*s", (int)length, *list);
    *list += length + ((*list)[length] != '\0');
    return true;
}

static void set_each(launcher_t *launcher, const char *group, const char *value)
{
    const bool is_shared = strchr(group, '+') != NULL;
    char name[NAME_SIZE];
    while (next_name(&group, "+", name))
        set(launcher, name, value, is_shared);
}

static char *join(const char *const *words, int count)
{
    stg_buffer_t joined = {0};
    for (int i = 0; i < count; i++)
        stg_buffer_printf(&joined, "%s%s", i ? "," : "", words[i]);
    return stg_buffer_detach(&joined);
}

void launcher_apply_table(launcher_t *launcher, const launcher_use_t *use, bool switched_on)
{
    char name[NAME_SIZE];
    for (const char *list = use->option->switches; next_name(&list, " ", name);)
        launcher_set(launcher, name, switched_on ? "true" : "false");
    const char *list = use->option->settings;
    for (int i = 0; i < use->count && next_name(&list, " ", name); i++) {
        char *value = join(use->words + i, *list ? 1 : use->count - i);
        if (value)
            set_each(launcher, name, value);
        launcher->words->out_of_memory |= !value;
        free(value);
    }
}

settings_id_t launcher_first_setting(const launcher_option_t *option)
{
    const char *list = option->switches ? option->switches : option->settings;
    char name[NAME_SIZE];
    return next_name(&list, " +", name) ? settings_find(profcore_settings(), name) : SETTINGS_NO_ID;
}

bool launcher_list_words(launcher_t *launcher)
{
    const struct launcher_words *words = launcher->words;
    bool *has_own_word = calloc((size_t)settings_count(profcore_settings()), sizeof(bool));
    launcher->setting_words = calloc(words->count + 2, sizeof *launcher->setting_words);
    if (!has_own_word || !launcher->setting_words || words->out_of_memory) {
        free(has_own_word);
        return false;
    }
    for (size_t i = 0; i < words->count; i++) {
        if (words->items[i].id != SETTINGS_NO_ID && !words->items[i].yields)
            has_own_word[words->items[i].id] = true;
    }
    size_t count = 0;
    launcher->setting_words[count++] = program_invocation_short_name;
    for (size_t i = 0; i < words->count; i++) {
        if (!words->items[i].yields || !has_own_word[words->items[i].id])
            launcher->setting_words[count++] = words->items[i].word;
    }
    free(has_own_word);
    return true;
}
