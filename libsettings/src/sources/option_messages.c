/* Words the messages about options that are unknown or misused. */
#include "sources/option_reader.h"
#include "sources/unknown.h"

#include "common/text.h"
#include "support/suggest.h"

/* Opens a problem whose text starts with the option as it was typed. */
static stg_buffer_t *open_problem(const stg_option_reader_t *reader, const stg_word_t *option,
                                  stg_severity_t severity, settings_code_t code)
{
    const settings_id_t id = stg_name_id(option->found);
    const stg_problem_t problem = {
        .severity = severity,
        .code = code,
        .place.layer = SETTINGS_LAYER_ARGV,
        .setting = id < 0 ? NULL : stg_name(stg_setting(reader->load->table, id)),
    };
    stg_buffer_t *const text = stg_report_open(&reader->load->report, problem);
    if (text)
        stg_buffer_puts(text, stg_excerpt(option->token.text, option->token.length).text);
    return text;
}

void stg_report_misuse(const stg_option_reader_t *reader, const stg_word_t *option,
                       stg_severity_t severity, const char *what)
{
    stg_buffer_t *const text =
        open_problem(reader, option, severity,
                     severity == STG_ERROR ? SETTINGS_CODE_SYNTAX : SETTINGS_CODE_AMBIGUOUS);
    if (text)
        stg_buffer_printf(text, " %s", what);
}

void stg_report_wrong_command(const stg_option_reader_t *reader, const stg_word_t *option)
{
    const stg_table_t *const table = reader->load->table;
    const int command = reader->vocabulary.command;
    stg_buffer_t *const text = open_problem(reader, option, STG_ERROR, SETTINGS_CODE_WRONG_COMMAND);
    if (!text)
        return;
    stg_buffer_puts(text, " is an option of ");
    stg_put_commands(text, table, stg_commands_of(table, option));
    if (command == STG_NO_COMMAND)
        stg_buffer_puts(text, "; give it after the command");
    else
        stg_buffer_printf(text, ", and not of %s", stg_command_name(table, (size_t)command));
}

/* Returns the flag or the library's own option that is nearest to a mistyped one, or NULL. */
static const char *nearest_other_option(const stg_table_t *table, const stg_word_t *option)
{
    stg_suggestion_t suggestion = stg_suggestion_for(option->name, stg_name_length(option));
    for (size_t i = 0; i < table->flag_count; i++)
        if (table->flags[i].name)
            stg_suggestion_offer(&suggestion, stg_text(table, table->flags[i].name));
    stg_suggestion_offer(&suggestion, "help");
    if (stg_reads_layer(table, SETTINGS_LAYER_FILE))
        stg_suggestion_offer(&suggestion, "config");
    if (table->header.program_version)
        stg_suggestion_offer(&suggestion, "version");
    return suggestion.best;
}

void stg_suggest_option(stg_buffer_t *text, const stg_table_t *table, const stg_word_t *option)
{
    const size_t length = stg_name_length(option);
    const char *const other = nearest_other_option(table, option);
    stg_near_key_t near = stg_find_near_key(table, NULL, "", option->name, length);
    bool turns_off = false;
    if (near.id < 0 && !other && length > 3 && stg_folds_alike(option->name, "no_", 3)) {
        near = stg_find_near_key(table, NULL, "", option->name + 3, length - 3);
        turns_off = near.id >= 0 && stg_is_switch(stg_setting(table, near.id));
    }
    const bool is_setting = near.id >= 0 && !stg_is_command(stg_setting(table, near.id)) &&
                            stg_allows_layer(stg_setting(table, near.id), SETTINGS_LAYER_ARGV);
    if (!is_setting && !other)
        return;
    stg_buffer_puts(text, "; did you mean \"");
    if (!is_setting)
        stg_put_option(text, table, other);
    else if (turns_off)
        stg_put_negated_path(text, stg_setting(table, near.id), near.instance);
    else
        stg_put_path(text, stg_setting(table, near.id), near.instance, STG_KEY_OPTION);
    stg_buffer_puts(text, "\"?");
}

/* The long options that an unknown one is the start of. */
typedef struct expansions {
    const stg_table_t *table;
    const stg_word_t *option;
    stg_buffer_t *text;
    size_t count;
} expansions_t;

static void put_expansion(const char *name, bool is_negation, void *data)
{
    enum { MOST_SHOWN = 4 };
    expansions_t *const expansions = data;
    if (!stg_abbreviates(expansions->option, name, is_negation) ||
        ++expansions->count > MOST_SHOWN + 1)
        return;
    stg_buffer_puts(expansions->text, expansions->count == 1 ? "; write it in full: " : " or ");
    if (expansions->count > MOST_SHOWN)
        stg_buffer_puts(expansions->text, "another");
    else
        (is_negation ? stg_put_negation : stg_put_option)(expansions->text, expansions->table,
                                                          name);
}

void stg_report_unknown_option(const stg_option_reader_t *reader, const stg_word_t *option)
{
    stg_load_t *const load = reader->load;
    stg_buffer_t *const text =
        stg_report_open(&load->report, (stg_problem_t){.severity = STG_ERROR,
                                                       .code = SETTINGS_CODE_UNKNOWN_KEY,
                                                       .place = {.layer = SETTINGS_LAYER_ARGV}});
    if (!text)
        return;
    const stg_token_t token = option->token;
    stg_buffer_puts(text, "unknown option ");
    stg_put_unknown_key(text, load, token.text, token.length, token.joined != NULL);
    const size_t length = text->length;
    if (!load->table->header.is_like_getopt)
        stg_suggest_option(text, load->table, option);
    if (text->length == length && token.kind == STG_TOKEN_LONG)
        stg_visit_long_options(
            &reader->vocabulary, put_expansion,
            &(expansions_t){.table = load->table, .option = option, .text = text});
    if (text->length == length && load->table->header.is_like_getopt)
        stg_suggest_option(text, load->table, option);
}
