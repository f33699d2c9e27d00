#include "writers/options.h"

#include "common/map.h"
#include "common/text.h"
#include "types/list.h"
#include "types/value.h"
#include "writers/headings.h"

#include <string.h>

enum { BUILT_IN_OPTIONS = 3 };

typedef struct listing {
    stg_writer_t *writer;
    stg_option_t *next;
    const char *group; /* for the next option */
    stg_map_t taken;
} listing_t;

static settings_list_t split(stg_writer_t *writer, const char *text, const char *separators)
{
    const char **items;
    size_t count;
    const char *error;
    return stg_split(text, separators, &writer->arena, &items, &count, &error)
               ? (settings_list_t){.items = items, .count = count}
               : stg_value_zero(STG_STORAGE_LIST).as_list;
}

/* Adds the option under those of its names that no earlier one has. */
static void add_option(listing_t *listing, stg_option_t option, const char *names)
{
    stg_writer_t *const writer = listing->writer;
    const settings_list_t all = split(writer, names, " ");
    for (size_t i = 0; i < all.count; i++) {
        const char *const name = all.items[i];
        if (!stg_map_get(&listing->taken, name, strlen(name)))
            stg_buffer_printf(&writer->scratch, "%s ", name);
        stg_map_put(&listing->taken, &writer->arena, name, strlen(name), name);
    }
    option.names = split(writer, stg_take_scratch(writer), " ");
    if (!option.names.count)
        return;
    option.group = listing->group;
    option.help = stg_prose(writer, option.help ? option.help : "");
    listing->group = NULL;
    *listing->next++ = option;
}

static stg_takes_t argument_takes(const char *argument, bool is_query)
{
    return !*argument                                             ? STG_TAKES_NOTHING
           : strchr(argument, '|')                                ? STG_TAKES_CHOICE
           : strstr(argument, "FILE") || strstr(argument, "PATH") ? STG_TAKES_FILE
           : strstr(argument, "DIR")                              ? STG_TAKES_FOLDER
           : is_query && strstr(argument, "CATEGORY")             ? STG_TAKES_CATEGORY
           : is_query && strstr(argument, "NAME")                 ? STG_TAKES_SETTING
                                                                  : STG_TAKES_TEXT;
}

static void add_command_option(listing_t *listing, const char *synopsis, const char *help)
{
    stg_writer_t *const writer = listing->writer;
    const char *argument = synopsis;
    while (*argument == '-')
        argument = stg_skip_space(strchrnul(argument, ' '));
    const stg_option_t option = {
        .argument = argument,
        .help = help,
        .takes = argument_takes(argument, writer->style.is_query),
        .repeats = strstr(argument, "..."),
        .choices = split(writer, strchr(argument, '|') ? argument : "", "|[]. "),
    };
    add_option(listing, option, stg_format(writer, "%.*s", (int)(argument - synopsis), synopsis));
}

static void add_built_in(listing_t *listing)
{
    stg_writer_t *const writer = listing->writer;
    add_command_option(listing, stg_format(writer, "%s FILE", stg_option_name(writer, "config")),
                       "Read settings from this file. It may be repeated; later files win.");
    const stg_table_t *const table = writer->table;
    bool has_short = !table->header.option_prefix;
    for (size_t i = 0; i < table->setting_count; i++)
        has_short &= table->settings[i].short_option != 'h';
    add_command_option(listing, has_short ? "-h --help" : stg_option_name(writer, "help"),
                       "Show the help and exit.");
    if (table->header.program_version)
        add_command_option(listing, stg_option_name(writer, "version"),
                           "Show the version and exit.");
}

static stg_takes_t setting_takes(stg_setting_t setting)
{
    const bool is_list = stg_storage(setting) == STG_STORAGE_LIST;
    if (setting.record->choices.count)
        return is_list && strchr(stg_separators(setting), ',') ? STG_TAKES_CHOICES
                                                               : STG_TAKES_CHOICE;
    if (setting.record->type == SETTINGS_TYPE_PATH || stg_is_config_file(setting))
        return STG_TAKES_FILE;
    return stg_storage(setting) == STG_STORAGE_BOOL ? STG_TAKES_BOOL : STG_TAKES_TEXT;
}

static void add_setting(listing_t *listing, stg_setting_t setting)
{
    stg_writer_t *const writer = listing->writer;
    const stg_setting_record_t *const record = setting.record;
    stg_option_t option = {
        .help = stg_help_of(setting),
        .takes = setting_takes(setting),
        .choices = stg_words(writer, record->choices),
        .setting = setting,
    };
    if (option.takes == STG_TAKES_BOOL)
        option.negation = stg_negated_option(writer, stg_name(setting));
    else
        stg_put_upper(&writer->scratch, stg_type_of(setting)->name);
    option.argument = stg_take_scratch(writer);

    if (record->short_option)
        stg_buffer_printf(&writer->scratch, "-%c ", (char)record->short_option);
    add_option(listing, option, stg_option_name(writer, stg_name(setting)));
}

/* --config stands for config_file, unless the schema has given that a letter. */
static bool is_listed(stg_setting_t setting)
{
    return !stg_has_flag(setting, SETTINGS_FLAG_READONLY) &&
           (!stg_is_config_file(setting) || setting.record->short_option);
}

const stg_option_t *stg_list_options(stg_writer_t *writer)
{
    static const stg_option_t none = {0};
    const settings_command_t *const command = &writer->command;
    stg_option_t *const options = stg_arena_zeroed(
        &writer->arena, command->option_count + BUILT_IN_OPTIONS + writer->count + 1, sizeof none);
    if (!options)
        return &none;
    listing_t listing = {.writer = writer, .next = options, .group = "Options"};
    for (size_t i = 0; i < command->option_count; i++) {
        if (command->options[i].key)
            add_command_option(&listing, command->options[i].key, command->options[i].text);
        else
            listing.group = command->options[i].text;
    }
    if (writer->snapshot)
        add_built_in(&listing);

    stg_sort_by_heading(writer);
    for (size_t i = 0; i < writer->count; i++) {
        const char *const group = stg_heading_at(writer, i);
        if (group && *group)
            listing.group = stg_format(writer, "Category %s", group);
        if (is_listed(stg_chosen(writer, i)))
            add_setting(&listing, stg_chosen(writer, i));
    }
    return options;
}

void stg_put_synopsis(stg_writer_t *writer, const stg_option_t *option)
{
    for (size_t i = 0; i < option->names.count; i++)
        stg_put(writer, "%s`%s`", i ? ", " : "", option->names.items[i]);
    if (option->negation && !stg_is_secret(option->setting) &&
        stg_default_of(option->setting).as_bool)
        stg_put(writer, ", `%s`", option->negation);
    if (*option->argument)
        stg_put(writer, " %s", option->argument);
}

const char *stg_take_line(stg_writer_t *writer, const char **text)
{
    const size_t length = strcspn(*text, "\n");
    stg_buffer_add(&writer->scratch, *text, length);
    *text += length + ((*text)[length] != '\0');
    return stg_take_scratch(writer);
}
