/* The command line. */
#include "sources/sources.h"

#include "common/text.h"
#include "support/quotes.h"
#include "support/suggest.h"
#include "types/list.h"

#include <libenv/env.h>
#include <string.h>

typedef enum meaning {
    OPERAND,
    FOREIGN,
    UNKNOWN,
    SETTING,
    NEGATION,
    CONFIG,
    HELP,
    VERSION
} meaning_t;

typedef struct option {
    meaning_t meaning;
    const char *word;
    size_t length;    /* up to any = */
    const char *name; /* after the dashes and the prefix */
    const stg_name_record_t *found;
} option_t;

typedef struct reader {
    stg_load_t *load;
    const stg_source_t *source;
    stg_options_t *options;
    int next;
    stg_buffer_t files; /* those named so far, as the text of a list */
} reader_t;

static size_t name_length(const option_t *option)
{
    return option->length - (size_t)(option->name - option->word);
}

static const stg_name_record_t *find_option(const stg_table_t *table, const char *name,
                                            size_t length)
{
    const stg_name_record_t *const found = stg_find_name(table, name, length);
    return found && found->kind != STG_NAME_VARIABLE ? found : NULL;
}

static bool is_bool(const stg_table_t *table, const stg_name_record_t *name)
{
    return stg_name_id(name) >= 0 && table->settings[stg_name_id(name)].type == SETTINGS_TYPE_BOOL;
}

static meaning_t identify_long(const stg_table_t *table, option_t *option)
{
    const char *const prefix = stg_text(table, table->header.option_prefix);
    const size_t skipped = strlen(prefix);
    option->name = option->word + 2;
    if (name_length(option) < skipped || !stg_folds_alike(option->name, prefix, skipped))
        return FOREIGN;
    option->name += skipped;
    const size_t length = name_length(option);
    if (stg_is_spelt(option->name, length, "config"))
        return CONFIG;
    if (stg_is_spelt(option->name, length, "help"))
        return HELP;
    if (table->header.program_version && stg_is_spelt(option->name, length, "version"))
        return VERSION;
    option->found = find_option(table, option->name, length);
    if (option->found)
        return SETTING;
    if (length > 3 && stg_folds_alike(option->name, "no_", 3))
        option->found = find_option(table, option->name + 3, length - 3);
    return option->found && (is_bool(table, option->found) || stg_name_id(option->found) < 0)
               ? NEGATION
               : UNKNOWN;
}

static settings_id_t find_short(const stg_table_t *table, char letter)
{
    for (settings_id_t id = 0; stg_has_setting(table, id); id++)
        if (table->settings[id].short_option == (unsigned char)letter)
            return id;
    return SETTINGS_NO_ID;
}

static meaning_t identify_short(const stg_table_t *table, option_t *option)
{
    option->name = option->word + 1;
    if (table->header.option_prefix)
        return FOREIGN;
    if (option->length != 2)
        return UNKNOWN;
    const settings_id_t id = find_short(table, *option->name);
    if (id < 0)
        return *option->name == 'h' ? HELP : UNKNOWN;
    const char *const name = stg_name(stg_setting(table, id));
    option->found = stg_find_name(table, name, strlen(name));
    return SETTING;
}

static option_t identify(const stg_table_t *table, const char *word)
{
    option_t option = {
        .meaning = OPERAND, .word = word, .length = strcspn(word, "="), .name = word};
    if (word[0] == '-' && word[1] == '-')
        option.meaning = identify_long(table, &option);
    else if (word[0] == '-' && word[1] && !stg_is_digit(word[1]) && word[1] != '.')
        option.meaning = identify_short(table, &option);
    return option;
}

static void report_misuse(const reader_t *reader, const option_t *option, const char *what)
{
    const settings_id_t id = stg_name_id(option->found);
    stg_report(
        &reader->load->report,
        (stg_problem_t){.severity = STG_ERROR,
                        .code = SETTINGS_CODE_SYNTAX,
                        .place = {.layer = SETTINGS_LAYER_ARGV},
                        .setting = id < 0 ? NULL : stg_name(stg_setting(reader->load->table, id))},
        "%s %s", stg_excerpt(option->word, option->length).text, what);
}

static void suggest(stg_buffer_t *text, const stg_table_t *table, const option_t *option)
{
    const size_t length = name_length(option);
    const bool negated = length > 3 && stg_folds_alike(option->name, "no_", 3);
    settings_id_t near = stg_nearest_setting(table, option->name, length);
    stg_suggestion_t built_in = stg_suggestion_for(option->name, length);
    stg_suggestion_offer(&built_in, "help");
    stg_suggestion_offer(&built_in, "config");
    bool turns_off = false;
    if (near < 0 && negated) {
        near = stg_nearest_setting(table, option->name + 3, length - 3);
        turns_off = near >= 0 && table->settings[near].type == SETTINGS_TYPE_BOOL;
    }
    const char *const name = near < 0 ? built_in.best : stg_name(stg_setting(table, near));
    if (name) {
        stg_buffer_puts(text, "; did you mean \"");
        (turns_off ? stg_put_negation : stg_put_option)(text, table, name);
        stg_buffer_puts(text, "\"?");
    }
}

static void report_unknown(const reader_t *reader, const option_t *option)
{
    const stg_table_t *const table = reader->load->table;
    stg_buffer_t *const text = stg_report_open(
        &reader->load->report, (stg_problem_t){.severity = STG_ERROR,
                                               .code = SETTINGS_CODE_UNKNOWN_KEY,
                                               .place = {.layer = SETTINGS_LAYER_ARGV}});
    if (!text)
        return;
    stg_buffer_printf(text, "unknown option \"%s\"",
                      stg_excerpt(option->word, option->length).text);
    suggest(text, table, option);
}

static const char *peek(const reader_t *reader)
{
    return reader->next < reader->options->count ? reader->options->words[reader->next] : NULL;
}

/* NULL, with an error, if there is none. One of our own options is never taken for a value. */
static const char *take_value(reader_t *reader, const option_t *option)
{
    if (option->word[option->length])
        return option->word + option->length + 1;
    const char *const word = peek(reader);
    if (!word || strcmp(word, "--") == 0 || identify(reader->load->table, word).meaning > UNKNOWN) {
        report_misuse(reader, option, "needs a value");
        return NULL;
    }
    reader->options->taken[reader->next++] = true;
    return word;
}

static void warn_of_stray_word(const reader_t *reader, const option_t *option,
                               const stg_assignment_t *assignment)
{
    const char *const word = peek(reader);
    bool meant;
    /* A number other than 0, or a single letter, is more likely an operand. */
    if (!word || env_parse_bool(word, &meant) || (stg_is_digit(*word) ? meant : !word[1]))
        return;
    stg_buffer_t *const text =
        stg_open_key_problem(reader->load, assignment, STG_WARNING, SETTINGS_CODE_AMBIGUOUS);
    if (!text)
        return;
    const stg_table_t *const table = reader->load->table;
    stg_buffer_printf(text, "a switch does not take the next word, \"%s\"; write ", word);
    stg_put_option(text, table, stg_name(stg_setting(table, stg_name_id(option->found))));
    stg_buffer_printf(text, "=%s", word);
}

static void add_files(reader_t *reader, const option_t *option)
{
    const char *const text = take_value(reader, option);
    if (text && !*text && option->meaning == CONFIG)
        report_misuse(reader, option, "needs a file's name");
    if (!text || !*text)
        return;
    const stg_table_t *const table = reader->load->table;
    stg_buffer_add(&reader->files,
                   stg_separators(stg_setting(table, stg_find_setting(table, STG_CONFIG_FILE))),
                   reader->files.length > 0);
    if (option->meaning == CONFIG)
        stg_put_quoted(&reader->files, text);
    else
        stg_buffer_puts(&reader->files, text);
}

static void read_setting(reader_t *reader, const option_t *option)
{
    const stg_table_t *const table = reader->load->table;
    const bool has_value = option->word[option->length] != '\0';
    stg_assignment_t assignment = {
        .source = reader->source,
        .match.name = option->found,
        .key = option->word,
        .key_length = option->length,
        .text = "",
        .negated = option->meaning == NEGATION,
    };
    if (strcmp(stg_text(table, option->found->text), STG_CONFIG_FILE) == 0) {
        add_files(reader, option);
        return;
    }
    if (option->meaning == NEGATION && has_value) {
        report_misuse(reader, option, "takes no value");
        return;
    }
    if (is_bool(table, option->found) && !has_value) {
        assignment.text = option->meaning == NEGATION ? "false" : "true";
        warn_of_stray_word(reader, option, &assignment);
    } else if (stg_name_id(option->found) >= 0) {
        assignment.text = take_value(reader, option);
    }
    if (assignment.text)
        stg_assign(reader->load, &assignment);
}

/* Whether it is short options in one word, as in -vj3, and no long one that lacks a dash. */
static bool is_bundle(const stg_table_t *table, const option_t *option)
{
    return option->word[1] != '-' && find_short(table, *option->name) >= 0 &&
           !find_option(table, option->name, name_length(option));
}

static void read_bundle(reader_t *reader, const char *letters)
{
    const stg_table_t *const table = reader->load->table;
    char *const word = stg_arena_alloc(&reader->load->arena, sizeof "-=" + strlen(letters));
    for (bool goes_on = word != NULL; goes_on; goes_on = goes_on && *++letters) {
        memcpy(word, (const char[]){'-', *letters, '\0'}, sizeof "-x");
        const option_t option = identify(table, word);
        goes_on = option.meaning == SETTING && is_bool(table, option.found);
        if (option.meaning != SETTING) {
            report_unknown(reader, &option);
            return;
        }
        if (!goes_on && letters[1])
            stpcpy(stpcpy(word + strlen("-x"), "="), letters + 1);
        read_setting(reader, &option);
    }
}

/* Returns whether the word was ours. */
static bool read_option(reader_t *reader, const option_t *option)
{
    const stg_table_t *const table = reader->load->table;
    switch (option->meaning) {
    case OPERAND:
    case FOREIGN:
        return false;
    case UNKNOWN:
        if (table->header.keeps_unknown_options ||
            stg_is_ignored(table, option->name, name_length(option)))
            return false;
        if (is_bundle(table, option))
            read_bundle(reader, option->name);
        else
            report_unknown(reader, option);
        break;
    case SETTING:
    case NEGATION:
        read_setting(reader, option);
        break;
    case CONFIG:
        add_files(reader, option);
        break;
    case HELP:
    case VERSION:
        reader->options->question = option->meaning == HELP ? STG_ASKS_HELP : STG_ASKS_VERSION;
        break;
    }
    return true;
}

static void assign_files(const reader_t *reader)
{
    stg_load_t *const load = reader->load;
    stg_buffer_cut(&load->scratch, 0);
    stg_put_option(&load->scratch, load->table, "config");
    const stg_assignment_t assignment = {
        .source = reader->source,
        .match.name = stg_find_name(load->table, STG_CONFIG_FILE, strlen(STG_CONFIG_FILE)),
        .key = stg_buffer_text(&load->scratch),
        .key_length = load->scratch.length,
        .text = stg_buffer_text(&reader->files),
    };
    stg_assign(load, &assignment);
}

static void read_options(stg_load_t *load, const stg_source_t *source, stg_input_t *input)
{
    const stg_table_t *const table = load->table;
    stg_options_t *const options = &input->options;
    reader_t reader = {.load = load, .source = source, .options = options, .next = 1};
    /* The file names in a new argv are relative to the working folder of now. */
    load->snapshot->folder = NULL;
    options->taken = stg_arena_zeroed(&load->arena, (size_t)options->count, sizeof(bool));
    for (const char *word;
         !stg_load_must_stop(load) && !options->question && (word = peek(&reader));) {
        const int at = reader.next++;
        if (strcmp(word, "--") == 0) {
            /* A program that parses options of its own still needs to see it. */
            options->taken[at] =
                !table->header.keeps_unknown_options && !table->header.option_prefix;
            break;
        }
        const option_t option = identify(table, word);
        if (option.meaning == OPERAND && table->header.options_first)
            break;
        options->taken[at] = read_option(&reader, &option);
    }
    if (reader.files.length)
        assign_files(&reader);
    load->report.out_of_memory |= reader.files.failed;
    stg_buffer_free(&reader.files);
}

/* An empty number on a command line is a slip and no way to unset, so it is not skipped. */
const stg_source_reader_t stg_options_reader = {
    .source = {.rank = STG_RANK_ARGV,
               .layer = SETTINGS_LAYER_ARGV,
               .lifetime = STG_UNTIL_NEW_ARGV,
               .repeats = STG_REPEATS_LAST_WINS,
               .appends = true,
               .prefers_current_name = true},
    .read = read_options,
};
