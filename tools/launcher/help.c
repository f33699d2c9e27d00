/* The launcher's help, man page and completions. */
#include "internal.h"

#include "base/array.h"
#include "profcore_settings.h"
#include "session/log.h"
#include "session/output.h"

/* What --help=TOPIC shows: the settings of some categories, and the options that set them. */
typedef struct topic {
    const char *name;
    const char *const *categories; /* ends with NULL; NULL for the usual page */
} topic_t;

#define CATEGORIES(...)                                                                            \
    .categories = (const char *const[])                                                            \
    {                                                                                              \
        __VA_ARGS__, NULL                                                                          \
    }

static const topic_t topics[] = {
    {"all", .categories = NULL},
    {"general", .categories = NULL},
    {"misc", .categories = NULL},
    {"preset", .categories = NULL},
    {"backend", CATEGORIES("backend")},
    {"causal", CATEGORIES("causal")},
    {"counters", CATEGORIES("hardware_counters", "counters")},
    {"cpu", CATEGORIES("sampling")},
    {"debug", CATEGORIES("debugging")},
    {"gpu", CATEGORIES("gpu", "rocm")},
    {"output", CATEGORIES("io")},
    {"parallel", CATEGORIES("parallelism", "mpi")},
    {"process", CATEGORIES("process_sampling")},
    {"profiling", CATEGORIES("profile", "timemory")},
    {"rocm", CATEGORIES("gpu", "rocm")},
    {"sampling", CATEGORIES("sampling")},
    {"tracing", CATEGORIES("trace", "perfetto")},
};

typedef struct page {
    const char *const *topic; /* its categories, or NULL */
    settings_pair_t *options;
    char **labels;
    size_t count;
    settings_id_t *ids;
    size_t id_count;
} page_t;

static bool is_in_any(settings_id_t id, const char *const *categories)
{
    for (; categories && *categories; categories++) {
        if (settings_in_category(profcore_settings(), id, *categories))
            return true;
    }
    return false;
}

static bool list_options(page_t *page, const launcher_option_t *options)
{
    for (const launcher_option_t *option = options; option && option->names; option++) {
        if (!option->help ||
            (page->topic && !is_in_any(launcher_first_setting(option), page->topic)))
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
        if (!is_in_any(id, categories) || settings_in_category(registry, id, "passthrough"))
            continue;
        if (!PC_MAKE_ROOM(page->ids, page->id_count))
            return false;
        page->ids[page->id_count++] = id;
    }
    return true;
}

static bool answer(launcher_t *launcher, settings_format_t format, bool all_settings,
                   const char *const *topic)
{
    const launcher_tool_t *tool = launcher->tool;
    page_t page = {.topic = topic};
    settings_status_t status = SETTINGS_ERROR_MEMORY;
    if (list_options(&page, tool->options) && list_options(&page, launcher_common_options) &&
        (all_settings || list_settings(&page, topic ? topic : tool->categories))) {
        const settings_command_t command = {
            .size = sizeof command,
            .name = tool->name,
            .version = PROJECT_VERSION,
            .usage = "[OPTION...] [--] PROGRAM [ARGUMENT...]",
            .summary = tool->summary,
            .description = !topic          ? tool->description
                           : page.id_count ? ""
                                           : "No setting of this topic has an effect here.",
            .options = page.options,
            .option_count = page.count,
            .ids = all_settings || page.ids ? page.ids : &(settings_id_t){0},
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

static const topic_t *find_topic(const char *name)
{
    for (size_t i = 0; i < PC_COUNT(topics); i++) {
        if (strcmp(topics[i].name, name) == 0)
            return &topics[i];
    }
    return NULL;
}

bool launcher_is_help_topic(const char *word, int index)
{
    (void)index;
    return find_topic(word) != NULL;
}

static bool put_topics(FILE *stream, const void *unused)
{
    (void)unused;
    for (size_t i = 0; i < PC_COUNT(topics); i++)
        fprintf(stream, "%s%s", i ? ", " : "", topics[i].name);
    return true;
}

bool launcher_show_help(launcher_t *launcher, const launcher_use_t *use)
{
    const char *usual = strcmp(use->name, "--help-all") == 0 ? "all" : "general";
    const char *name = use->count > 0 ? use->words[0] : usual;
    const topic_t *topic = find_topic(name);
    if (topic)
        return answer(launcher, SETTINGS_FORMAT_HELP, strcmp(name, "all") == 0, topic->categories);
    char *known = pc_render(put_topics, NULL);
    launcher_usage_error(launcher, "%s has no topic \"%s\"; the topics are %s", use->name, name,
                         known ? known : "");
    free(known);
    return false;
}

bool launcher_show_man_page(launcher_t *launcher, const launcher_use_t *use)
{
    (void)use;
    return answer(launcher, SETTINGS_FORMAT_MAN, false, NULL);
}

bool launcher_show_completion(launcher_t *launcher, const launcher_use_t *use)
{
    static const struct {
        const char *name;
        settings_format_t format;
    } shells[] = {{"bash", SETTINGS_FORMAT_BASH},
                  {"zsh", SETTINGS_FORMAT_ZSH},
                  {"fish", SETTINGS_FORMAT_FISH}};
    for (size_t i = 0; i < PC_COUNT(shells); i++) {
        if (strcmp(use->words[0], shells[i].name) == 0)
            return answer(launcher, shells[i].format, true, NULL);
    }
    return launcher_usage_error(launcher, "%s takes bash, zsh or fish, not \"%s\"", use->name,
                                use->words[0]);
}

bool launcher_show_version(launcher_t *launcher, const launcher_use_t *use)
{
    (void)use;
    launcher->words->answered = true;
    return printf("%s %s\n", launcher->tool->name, PROJECT_VERSION) > 0 && fflush(stdout) == 0;
}
