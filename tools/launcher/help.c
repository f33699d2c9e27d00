/* The options that every launcher has, most of which describe it. */
#include "internal.h"

#include "profcore_settings.h"
#include "runtime/array.h"
#include "runtime/log.h"
#include "runtime/output.h"

typedef struct page {
    settings_pair_t *options;
    char **labels;
    size_t count;
    settings_id_t *ids;
    size_t id_count;
} page_t;

static bool list_options(page_t *page, const launcher_option_t *options)
{
    for (const launcher_option_t *option = options; option && option->names; option++) {
        if (!option->help)
            continue;
        if (!PC_MAKE_ROOM(page->options, page->count) || !PC_MAKE_ROOM(page->labels, page->count))
            return false;
        char *label = pc_format("%s%s%s", option->names, option->usage ? " " : "",
                                option->usage ? option->usage : "");
        if (!label)
            return false;
        page->labels[page->count] = label;
        page->options[page->count++] = (settings_pair_t){label, option->help};
    }
    return true;
}

static bool list_settings(page_t *page, const char *const *categories)
{
    const settings_registry_t *registry = profcore_settings();
    for (settings_id_t id = 0; id < settings_count(registry); id++) {
        bool shown = false;
        for (const char *const *category = categories; category && *category; category++)
            shown |= settings_in_category(registry, id, *category);
        if (!shown || settings_in_category(registry, id, "passthrough"))
            continue;
        if (!PC_MAKE_ROOM(page->ids, page->id_count))
            return false;
        page->ids[page->id_count++] = id;
    }
    return true;
}

static bool answer(launcher_t *launcher, settings_format_t format, bool all_settings)
{
    const launcher_tool_t *tool = launcher->tool;
    page_t page = {0};
    settings_status_t status = SETTINGS_ERROR_MEMORY;
    if (list_options(&page, tool->options) && list_options(&page, launcher_common_options) &&
        (all_settings || list_settings(&page, tool->categories))) {
        const settings_command_t command = {.size = sizeof command,
                                            .name = tool->name,
                                            .version = PROJECT_VERSION,
                                            .usage = "[OPTION...] [--] PROGRAM [ARGUMENT...]",
                                            .summary = tool->summary,
                                            .description = tool->description,
                                            .options = page.options,
                                            .option_count = page.count,
                                            .ids = page.ids,
                                            .id_count = page.id_count};
        status = settings_write_command(settings_defaults(profcore_settings()), format, &command,
                                        stdout);
    }
    for (size_t i = 0; i < page.count; i++)
        free(page.labels[i]);
    free(page.labels);
    free(page.options);
    free(page.ids);
    if (status != SETTINGS_OK)
        pc_error("can't write to standard output: %s", settings_status_text(status));
    launcher->words->answered = true;
    return status == SETTINGS_OK;
}

static bool show_help(launcher_t *launcher, const launcher_use_t *use)
{
    return answer(launcher, SETTINGS_FORMAT_HELP, strcmp(use->name, "--help-all") == 0);
}

static bool show_man_page(launcher_t *launcher, const launcher_use_t *use)
{
    (void)use;
    return answer(launcher, SETTINGS_FORMAT_MAN, false);
}

static bool show_completion(launcher_t *launcher, const launcher_use_t *use)
{
    static const struct {
        const char *name;
        settings_format_t format;
    } shells[] = {{"bash", SETTINGS_FORMAT_BASH},
                  {"zsh", SETTINGS_FORMAT_ZSH},
                  {"fish", SETTINGS_FORMAT_FISH}};
    for (size_t i = 0; i < PC_COUNT(shells); i++) {
        if (strcmp(use->words[0], shells[i].name) == 0)
            return answer(launcher, shells[i].format, true);
    }
    return launcher_usage_error(launcher, "%s takes bash, zsh or fish, not \"%s\"", use->name,
                                use->words[0]);
}

static bool show_version(launcher_t *launcher, const launcher_use_t *use)
{
    (void)use;
    launcher->words->answered = true;
    return printf("%s %s\n", launcher->tool->name, PROJECT_VERSION) > 0 && fflush(stdout) == 0;
}

static bool add_config_files(launcher_t *launcher, const launcher_use_t *use)
{
    for (int i = 0; i < use->count; i++)
        launcher_add_word(launcher,
                          (launcher_setting_t){.word = pc_format("--config=%s", use->words[i]),
                                               .id = SETTINGS_NO_ID});
    return true;
}

static bool wrap(launcher_t *launcher, const launcher_use_t *use)
{
    launcher->wrapped = use->words[0];
    return true;
}

const launcher_option_t launcher_common_options[] = {
    {"-c --config", "FILE...", 1, LAUNCHER_MANY, .apply = add_config_files,
     .takes_no_program = true,
     .help = "Read settings from these files, instead of those in your home folder."},
    {"-l --launcher", "PATTERN", 1, 1, .apply = wrap,
     .help = "The command starts with a launcher such as mpirun: profile it from the first word "
             "that matches."},
    {"-h --help", .apply = show_help, .help = "Show this help."},
    {"--help-all", .apply = show_help, .help = "Show it with the option of every setting."},
    {"--version", .apply = show_version, .help = "Show the version."},
    {"--man", .apply = show_man_page, .help = "Write the manual page."},
    {"--completion", "bash|zsh|fish", 1, 1, .apply = show_completion,
     .help = "Write a script that completes the options in that shell."},
    {0},
};
