#include "writers/options.h"

#include "common/map.h"
#include "common/text.h"
#include "support/quotes.h"
#include "support/synopsis.h"
#include "types/list.h"
#include "types/value.h"
#include "writers/headings.h"
#include "writers/usage.h"

#include <string.h>

enum { BUILT_IN_OPTIONS = 3 };

static const stg_option_t NO_OPTIONS = {0};

typedef struct listing {
    stg_writer_t *writer;
    stg_option_t *next;
    const char *heading;
    stg_map_t taken; /* the names of the options so far that all commands have */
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
        if (!option.commands.count)
            stg_map_put(&listing->taken, &writer->arena, name, strlen(name), name);
    }
    option.names = split(writer, stg_take_scratch(writer), " ");
    if (!option.names.count)
        return;
    option.heading = listing->heading;
    option.help = stg_prose(writer, option.help ? option.help : "");
    *listing->next++ = option;
}

/* Sets what the option takes from what its argument is called. */
static void read_argument(stg_writer_t *writer, stg_option_t *option, const char *argument)
{
    const bool is_query = writer->style.is_query;
    option->takes = !*argument                                             ? STG_TAKES_NOTHING
                    : strchr(argument, '|')                                ? STG_TAKES_CHOICE
                    : strstr(argument, "FILE") || strstr(argument, "PATH") ? STG_TAKES_FILE
                    : strstr(argument, "DIR")                              ? STG_TAKES_FOLDER
                    : is_query && strstr(argument, "CATEGORY")             ? STG_TAKES_CATEGORY
                    : is_query && strstr(argument, "NAME")                 ? STG_TAKES_SETTING
                                                                           : STG_TAKES_TEXT;
    if (option->takes == STG_TAKES_CHOICE)
        option->choices = split(writer, argument, "|[]. ");
}

static void add_command_option(listing_t *listing, const char *synopsis, const char *help)
{
    stg_writer_t *const writer = listing->writer;
    const char *const argument = stg_read_synopsis(synopsis).argument;
    stg_option_t option = {.argument = argument, .help = help, .repeats = strstr(argument, "...")};
    read_argument(writer, &option, argument);
    add_option(listing, option, stg_format(writer, "%.*s", (int)(argument - synopsis), synopsis));
}

/* Returns the names of an option that is neither a member's nor has synonyms. */
static const char *names_of(stg_writer_t *writer, uint32_t letter, const char *name)
{
    if (letter)
        stg_buffer_printf(&writer->scratch, "-%c ", (char)letter);
    return *name ? stg_option_name(writer, name) : stg_take_scratch(writer);
}

/* Returns the letter of --help, which is h unless an option has taken that. */
static uint32_t help_letter(const stg_table_t *table)
{
    bool is_free = !table->header.option_prefix && table->header.version_letter != 'h';
    for (size_t i = 0; i < table->setting_count; i++)
        is_free &= table->settings[i].short_option != 'h';
    for (size_t i = 0; i < table->flag_count; i++)
        is_free &= table->flags[i].short_option != 'h';
    return table->header.help_letter ? table->header.help_letter : is_free ? 'h' : 0;
}

static void add_built_in(listing_t *listing)
{
    stg_writer_t *const writer = listing->writer;
    const stg_table_t *const table = writer->table;
    if (stg_reads_layer(table, SETTINGS_LAYER_FILE))
        add_command_option(listing,
                           stg_format(writer, "%s FILE", stg_option_name(writer, "config")),
                           "Read settings from this file. It may be repeated; later files win.");
    add_command_option(listing, names_of(writer, help_letter(table), "help"),
                       "Show the help and exit.");
    if (table->header.program_version)
        add_command_option(listing, names_of(writer, table->header.version_letter, "version"),
                           "Show the version and exit.");
}

/* Returns what stands for the value in a synopsis, such as INT, INT,... or KEY=INT. */
static const char *argument_of(stg_writer_t *writer, stg_setting_t setting, char joiner)
{
    stg_buffer_t *const text = &writer->scratch;
    if (stg_is_switch(setting))
        return "";
    if (setting.record->value_name)
        return stg_text(setting.table, setting.record->value_name);
    stg_buffer_puts(text, stg_storage(setting) == STG_STORAGE_MAP ? "KEY=" : "");
    if (setting.record->items)
        stg_put_upper(text, stg_type_of(stg_items_of(setting))->name);
    else
        stg_put_upper(text,
                      setting.record->has_whole_items ? "string" : stg_type_of(setting)->name);
    if (setting.record->items && joiner)
        stg_buffer_printf(text, "%c...", joiner);
    return stg_take_scratch(writer);
}

/* Where one word holds a list, a choice that has a separator in it must be typed in quotes. */
static settings_list_t choices_of(stg_writer_t *writer, stg_setting_t setting, bool is_split)
{
    const stg_span_t choices = setting.record->choices;
    const char **const items = stg_arena_zeroed(&writer->arena, choices.count + 1, sizeof *items);
    for (size_t i = 0; items && i < choices.count; i++) {
        items[i] = stg_word(setting.table, choices, i);
        if (is_split && stg_item_needs_quotes(items[i], stg_separators(setting))) {
            stg_put_quoted(&writer->scratch, items[i]);
            items[i] = stg_take_scratch(writer);
        }
    }
    return (settings_list_t){.items = items, .count = items ? choices.count : 0};
}

static stg_option_t describe(stg_writer_t *writer, stg_setting_t setting, bool as_operand)
{
    const stg_setting_record_t *const record = setting.record;
    const bool is_map = stg_storage(setting) == STG_STORAGE_MAP;
    const bool is_split = stg_is_split(setting) && !record->has_whole_items && !as_operand;
    const char *const joiner =
        is_split && !is_map ? stg_find_joiner(stg_separators(setting)) : NULL;
    const stg_setting_t one = record->items ? stg_items_of(setting) : setting;
    stg_option_t option = {
        .group = stg_group_of(setting),
        .help = stg_help_of(setting),
        .takes = STG_TAKES_TEXT,
        .is_joined_only = !stg_needs_value(setting) && !as_operand,
        .joiner = (char)(joiner && !stg_is_space(*joiner) ? *joiner : '\0'),
        .commands = record->commands,
        .setting = setting,
    };
    option.argument = argument_of(writer, setting, option.joiner);
    if (stg_is_switch(setting)) {
        option.takes = record->type == SETTINGS_TYPE_BOOL ? STG_TAKES_BOOL : STG_TAKES_NOTHING;
        option.negation = as_operand ? NULL : stg_negation_of(writer, setting);
    } else if (record->choices.count && !is_map) {
        option.takes = STG_TAKES_CHOICE;
        option.choices = choices_of(writer, setting, is_split);
    } else if (!is_map) {
        if (record->value_name)
            read_argument(writer, &option, option.argument);
        if (option.takes == STG_TAKES_TEXT &&
            (one.record->type == SETTINGS_TYPE_PATH || stg_is_config_file(setting)))
            option.takes = STG_TAKES_FILE;
    }
    return option;
}

static void add_setting(listing_t *listing, stg_setting_t setting)
{
    stg_writer_t *const writer = listing->writer;
    const stg_setting_record_t *const record = setting.record;
    const stg_option_t option = describe(writer, setting, false);
    if (record->short_option)
        stg_buffer_printf(&writer->scratch, "-%c ", (char)record->short_option);
    if (record->letter_needs_value) {
        stg_option_t letter = option;
        letter.is_joined_only = false;
        add_option(listing, letter, stg_take_scratch(writer));
    }
    stg_put_path(&writer->scratch, setting, stg_instance_of(setting), STG_KEY_OPTION);
    for (size_t i = 0; !record->group && i < record->other_names.count; i++) {
        stg_buffer_putc(&writer->scratch, ' ');
        stg_put_option(&writer->scratch, writer->table,
                       stg_word(writer->table, record->other_names, i));
    }
    add_option(listing, option, stg_take_scratch(writer));
}

static void add_flags(listing_t *listing, stg_setting_t setting)
{
    stg_writer_t *const writer = listing->writer;
    const stg_table_t *const table = writer->table;
    for (const stg_flag_record_t *flag = table->flags; flag != table->flags + table->flag_count;
         flag++)
        if (!flag->is_hidden &&
            table->clauses[flag->set.first].setting == (uint32_t)stg_declared_id(setting))
            add_option(listing,
                       (stg_option_t){.argument = "",
                                      .help = stg_text(table, flag->help),
                                      .commands = flag->commands},
                       names_of(writer, flag->short_option, stg_text(table, flag->name)));
}

/* --config stands for config_file, and an operand for its option, unless they have a letter. */
static bool is_listed(stg_setting_t setting)
{
    return stg_is_settable_in(setting, SETTINGS_LAYER_ARGV) && !stg_is_command(setting) &&
           !setting.record->is_hidden &&
           (setting.record->short_option ||
            (!stg_is_config_file(setting) && !setting.record->positional));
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
    const settings_command_t *const command = &writer->command;
    const size_t most = command->option_count + BUILT_IN_OPTIONS + 2 * writer->count +
                        (writer->table ? writer->table->flag_count : 0);
    stg_option_t *const options = stg_arena_zeroed(&writer->arena, most + 1, sizeof *options);
    if (!options)
        return &NO_OPTIONS;
    listing_t listing = {.writer = writer, .next = options, .heading = "Options"};
    for (size_t i = 0; i < command->option_count; i++) {
        if (command->options[i].key)
            add_command_option(&listing, command->options[i].key, command->options[i].text);
        else if (command->options[i].text)
            listing.heading = command->options[i].text;
    }
    if (writer->snapshot)
        add_built_in(&listing);

    stg_sort_by_heading(writer);
    for (size_t i = 0; i < writer->count; i++) {
        const stg_setting_t setting = stg_chosen(writer, i);
        /* A caller may name a setting twice, and there is room for its flags only once. */
        if (i && writer->ids[i] == writer->ids[i - 1])
            continue;
        if (stg_starts_heading(writer, i))
            start_heading(&listing, setting);
        if (is_listed(setting))
            add_setting(&listing, setting);
        if (writer->table->flag_count && !writer->arena.failed)
            add_flags(&listing, setting);
    }
    return options;
}

static stg_option_t with_name(stg_writer_t *writer, stg_option_t entry, const char *name,
                              const char *heading)
{
    const char *const names[] = {name, NULL};
    entry.names.items = stg_arena_copy(&writer->arena, (const void *)names, sizeof names);
    entry.names.count = entry.names.items != NULL;
    entry.heading = heading;
    entry.argument = "";
    entry.help = stg_prose(writer, stg_help_of(entry.setting));
    return entry;
}

const stg_option_t *stg_list_operands(stg_writer_t *writer)
{
    const size_t count = writer->table ? writer->table->header.operands.count : 0;
    stg_option_t *const operands = stg_arena_zeroed(&writer->arena, count + 1, sizeof *operands);
    for (size_t i = 0; operands && i < count; i++) {
        const stg_setting_t setting = stg_operand_at(writer->table, i);
        const char *const name = stg_operand_label(writer, setting);
        operands[i] = with_name(writer, describe(writer, setting, true), name, "Operands");
        operands[i].repeats = stg_takes_many_operands(setting);
        if (strstr(name, "COMMAND...") || strstr(name, "PROGRAM..."))
            operands[i].takes = STG_TAKES_PROGRAM;
    }
    return operands ? operands : &NO_OPTIONS;
}

static bool is_optionless(stg_setting_t setting)
{
    return !stg_allows_layer(setting, SETTINGS_LAYER_ARGV) && !setting.record->is_hidden &&
           !stg_has_flag(setting, SETTINGS_FLAG_READONLY);
}

const stg_option_t *stg_list_optionless(stg_writer_t *writer)
{
    size_t count = 0;
    for (size_t i = 0; i < writer->count; i++)
        count += is_optionless(stg_chosen(writer, i));
    stg_option_t *const entries = stg_arena_zeroed(&writer->arena, count + 1, sizeof *entries);
    for (size_t i = 0, found = 0; entries && i < writer->count; i++) {
        const stg_setting_t setting = stg_chosen(writer, i);
        if (is_optionless(setting))
            entries[found++] =
                with_name(writer, (stg_option_t){.setting = setting}, stg_path_of(writer, setting),
                          "Settings without an option");
    }
    return entries ? entries : &NO_OPTIONS;
}

bool stg_is_own_option(const stg_writer_t *writer, const stg_option_t *option, int command)
{
    return option->commands.count ? stg_is_in_command(writer->table, option->commands, command)
                                  : command == STG_NO_COMMAND;
}

bool stg_has_switches(const stg_writer_t *writer)
{
    for (size_t i = 0; i < writer->count; i++)
        if (stg_is_switch(stg_chosen(writer, i)) && is_listed(stg_chosen(writer, i)))
            return true;
    return false;
}

static bool is_on_by_default(stg_setting_t setting)
{
    const settings_value_t initial =
        stg_default_of(setting.record->inherits ? stg_inherited_by(setting) : setting);
    return !stg_is_secret(setting) && stg_value_test(setting, &initial, STG_OP_TRUE, NULL);
}

void stg_put_synopsis(stg_writer_t *writer, const stg_option_t *option)
{
    for (size_t i = 0; i < option->names.count; i++)
        stg_put(writer, "%s`%s`", i ? ", " : "", option->names.items[i]);
    if (option->negation && is_on_by_default(option->setting))
        stg_put(writer, ", `%s`", option->negation);
    if (*option->argument)
        stg_put(writer, option->is_joined_only ? "[=%s]" : " %s", option->argument);
}

const char *stg_take_line(stg_writer_t *writer, const char **text)
{
    const size_t length = strcspn(*text, "\n");
    stg_buffer_add(&writer->scratch, *text, length);
    *text += length + ((*text)[length] != '\0');
    return stg_take_scratch(writer);
}
