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
    const char *heading; /* for the next option */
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
    option.heading = listing->heading;
    option.help = stg_prose(writer, option.help ? option.help : "");
    listing->heading = NULL;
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
    /* A map's argument starts with a key of the user's choice. */
    if (stg_storage(setting) == STG_STORAGE_MAP)
        return STG_TAKES_TEXT;
    if (setting.record->choices.count)
        return stg_is_split(setting) && strchr(stg_separators(setting), ',') ? STG_TAKES_CHOICES
                                                                             : STG_TAKES_CHOICE;
    const stg_setting_t one = setting.record->items ? stg_items_of(setting) : setting;
    if (one.record->type == SETTINGS_TYPE_PATH || stg_is_config_file(setting))
        return STG_TAKES_FILE;
    return stg_storage(setting) == STG_STORAGE_BOOL ? STG_TAKES_BOOL : STG_TAKES_TEXT;
}

/* Returns what stands for the value in a synopsis, such as INT, INT,... or KEY=INT. */
static const char *argument_of(stg_writer_t *writer, stg_setting_t setting)
{
    stg_buffer_t *const text = &writer->scratch;
    const char *const joiner = stg_find_joiner(stg_separators(setting));
    if (stg_storage(setting) == STG_STORAGE_MAP) {
        stg_buffer_puts(text, "KEY=");
        stg_put_upper(text, stg_type_of(stg_items_of(setting))->name);
    } else if (setting.record->items && joiner && *joiner != ' ') {
        stg_put_upper(text, stg_type_of(stg_items_of(setting))->name);
        stg_buffer_printf(text, "%c...", *joiner);
    } else if (stg_storage(setting) != STG_STORAGE_BOOL) {
        stg_put_upper(text, stg_type_of(setting)->name);
    }
    return stg_take_scratch(writer);
}

static void add_setting(listing_t *listing, stg_setting_t setting)
{
    stg_writer_t *const writer = listing->writer;
    const stg_setting_record_t *const record = setting.record;
    stg_option_t option = {
        .group = stg_group_of(setting),
        .argument = argument_of(writer, setting),
        .help = stg_help_of(setting),
        .takes = setting_takes(setting),
        .setting = setting,
    };
    if (option.takes == STG_TAKES_BOOL)
        option.negation = stg_negation_of(writer, setting);
    else if (option.takes != STG_TAKES_TEXT)
        option.choices = stg_words(writer, record->choices);

    if (record->short_option)
        stg_buffer_printf(&writer->scratch, "-%c ", (char)record->short_option);
    add_option(listing, option, stg_option_of(writer, setting));
}

/* --config stands for config_file, unless the schema has given that a letter. */
static bool is_listed(stg_setting_t setting)
{
    return !stg_has_flag(setting, SETTINGS_FLAG_READONLY) &&
           (!stg_is_config_file(setting) || setting.record->short_option);
}

/* Plain settings without a category go on under the heading of the options before them. */
static void start_heading(listing_t *listing, stg_setting_t setting)
{
    stg_writer_t *const writer = listing->writer;
    const stg_group_t *const group = stg_group_of(setting);
    if (group)
        listing->heading = stg_format(writer, "Group %s", stg_group_name(writer, group));
    else if (*stg_main_category(setting))
        listing->heading = stg_format(writer, "Category %s", stg_main_category(setting));
}

const stg_option_t *stg_list_options(stg_writer_t *writer)
{
    static const stg_option_t none = {0};
    const settings_command_t *const command = &writer->command;
    stg_option_t *const options = stg_arena_zeroed(
        &writer->arena, command->option_count + BUILT_IN_OPTIONS + writer->count + 1, sizeof none);
    if (!options)
        return &none;
    listing_t listing = {.writer = writer, .next = options, .heading = "Options"};
    for (size_t i = 0; i < command->option_count; i++) {
        if (command->options[i].key)
            add_command_option(&listing, command->options[i].key, command->options[i].text);
        else
            listing.heading = command->options[i].text;
    }
    if (writer->snapshot)
        add_built_in(&listing);

    stg_sort_by_heading(writer);
    for (size_t i = 0; i < writer->count; i++) {
        const stg_setting_t setting = stg_chosen(writer, i);
        if (stg_starts_heading(writer, i))
            start_heading(&listing, setting);
        if (is_listed(setting))
            add_setting(&listing, setting);
    }
    return options;
}

static bool is_on_by_default(stg_setting_t setting)
{
    return !stg_is_secret(setting) &&
           stg_default_of(setting.record->inherits ? stg_inherited_by(setting) : setting).as_bool;
}

void stg_put_synopsis(stg_writer_t *writer, const stg_option_t *option)
{
    for (size_t i = 0; i < option->names.count; i++)
        stg_put(writer, "%s`%s`", i ? ", " : "", option->names.items[i]);
    if (option->negation && is_on_by_default(option->setting))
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
