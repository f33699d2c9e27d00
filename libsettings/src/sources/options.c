/* Reads the command line. */
#include "sources/option_words.h"
#include "sources/sources.h"
#include "sources/unknown.h"

#include "common/text.h"
#include "support/quotes.h"
#include "support/suggest.h"
#include "support/typography.h"
#include "types/list.h"

#include <libenv/env.h>
#include <string.h>

typedef struct reader {
    stg_load_t *load;
    const stg_source_t *source;
    stg_options_t *options;
    int next;
    stg_buffer_t files;  /* those named so far, as the text of a list */
    bool follows_secret; /* no option of ours has come since one that may give a secret */
} reader_t;

static void report_misuse(const reader_t *reader, const stg_word_t *option, stg_severity_t severity,
                          const char *what)
{
    const settings_id_t id = stg_name_id(option->found);
    const stg_problem_t problem = {
        .severity = severity,
        .code = severity == STG_ERROR ? SETTINGS_CODE_SYNTAX : SETTINGS_CODE_AMBIGUOUS,
        .place.layer = SETTINGS_LAYER_ARGV,
        .setting = id < 0 ? NULL : stg_name(stg_setting(reader->load->table, id)),
    };
    stg_report(&reader->load->report, problem, "%s %s",
               stg_excerpt(option->word, option->length).text, what);
}

static stg_near_key_t find_near_option(const stg_table_t *table, const char *name, size_t length)
{
    return stg_find_near_key(table, NULL, "", name, length);
}

static void suggest(stg_buffer_t *text, const stg_table_t *table, const stg_word_t *option)
{
    const size_t length = stg_name_length(option);
    stg_near_key_t near = find_near_option(table, option->name, length);
    stg_suggestion_t built_in = stg_suggestion_for(option->name, length);
    stg_suggestion_offer(&built_in, "help");
    stg_suggestion_offer(&built_in, "config");
    bool turns_off = false;
    if (near.id < 0 && length > 3 && stg_folds_alike(option->name, "no_", 3)) {
        near = find_near_option(table, option->name + 3, length - 3);
        turns_off = near.id >= 0 && table->settings[near.id].type == SETTINGS_TYPE_BOOL;
    }
    if (near.id < 0 && !built_in.best)
        return;
    stg_buffer_puts(text, "; did you mean \"");
    if (near.id < 0)
        stg_put_option(text, table, built_in.best);
    else if (turns_off)
        stg_put_negated_path(text, stg_setting(table, near.id), near.instance);
    else
        stg_put_path(text, stg_setting(table, near.id), near.instance, STG_KEY_OPTION);
    stg_buffer_puts(text, "\"?");
}

static void report_unknown(const reader_t *reader, const stg_word_t *option)
{
    const stg_table_t *const table = reader->load->table;
    stg_buffer_t *const text = stg_report_open(
        &reader->load->report, (stg_problem_t){.severity = STG_ERROR,
                                               .code = SETTINGS_CODE_UNKNOWN_KEY,
                                               .place = {.layer = SETTINGS_LAYER_ARGV}});
    if (!text)
        return;
    stg_buffer_puts(text, "unknown option ");
    stg_put_unknown_key(text, reader->load, option->word, option->length,
                        option->word[option->length] == '=');
    suggest(text, table, option);
}

static const char *peek(const reader_t *reader)
{
    return reader->next < reader->options->count ? reader->options->words[reader->next] : NULL;
}

/* Returns the setting that an unknown option is a typing mistake for. The search is slow, so it is
 * left out once errors are only counted. */
static settings_id_t find_near(const reader_t *reader, const stg_word_t *option)
{
    return option->meaning != STG_WORD_UNKNOWN ||
                   stg_report_is_full(&reader->load->report, STG_ERROR)
               ? SETTINGS_NO_ID
               : find_near_option(reader->load->table, option->name, stg_name_length(option)).id;
}

/* Returns whether a word that is not plainly ours holds a secret, as -pVALUE and --pasword=VALUE
 * do. */
static bool holds_secret(const reader_t *reader, const char *word)
{
    stg_load_t *const load = reader->load;
    if (!stg_has_secrets(load))
        return false;
    stg_word_t option = stg_identify_word(load->table, word);
    if (option.meaning == STG_WORD_OPERAND || stg_dash_length(option.name))
        option = stg_identify_pasted(load, word);
    settings_id_t id = stg_name_id(option.found);
    if (option.meaning == STG_WORD_OPERAND || option.meaning == STG_WORD_FOREIGN)
        return false;
    if (stg_is_valid_bundle(load->table, &option, &id))
        return stg_is_secret_id(load->table, id);
    if (option.word[option.length] == '=' &&
        stg_is_secret_id(load->table,
                         option.found ? stg_name_id(option.found) : find_near(reader, &option)))
        return true;
    return stg_quotable_length(load, option.word, option.length, true) < option.length;
}

/* Returns the option's value, or NULL, with an error, if it has none. One of our own options is
 * never taken for a value, and neither is a word that holds another setting's secret. */
static const char *take_value(reader_t *reader, const stg_word_t *option)
{
    if (option->word[option->length])
        return option->word + option->length + 1;
    const stg_table_t *const table = reader->load->table;
    const char *const word = peek(reader);
    const stg_word_t next = stg_identify_word(table, word ? word : "");
    const bool is_for_secret = stg_is_secret_id(table, stg_name_id(option->found));
    if (!word || strcmp(word, "--") == 0 || stg_is_our_option(&next) ||
        (!is_for_secret && holds_secret(reader, word))) {
        report_misuse(reader, option, STG_ERROR, "needs a value");
        return NULL;
    }
    if (!is_for_secret && stg_is_valid_bundle(table, &next, &(settings_id_t){0}))
        report_misuse(reader, option, STG_WARNING,
                      "takes the next word as its value, though that looks like options; if that "
                      "is meant, join the two with =");
    if (stg_has_secrets(reader->load))
        reader->follows_secret |= stg_is_secret_id(table, find_near(reader, &next)) ||
                                  stg_gives_secret(reader->load, word);
    reader->options->taken[reader->next++] = true;
    return word;
}

static void warn_of_stray_word(const reader_t *reader, const stg_word_t *option,
                               const stg_assignment_t *assignment)
{
    const char *const word = peek(reader);
    bool meant;
    /* A number other than 0, or a single letter, is more likely an operand. */
    if (!word || env_parse_bool(word, &meant) || (stg_is_digit(*word) ? meant : !word[1]))
        return;
    if (stg_is_secret_id(reader->load->table, stg_name_id(option->found)))
        reader->load->report.secrecy = STG_SECRET;
    stg_buffer_t *const text =
        stg_open_key_problem(reader->load, assignment, STG_WARNING, SETTINGS_CODE_AMBIGUOUS);
    if (!text)
        return;
    const stg_table_t *const table = reader->load->table;
    stg_buffer_printf(text, "a switch does not take the next word, \"%s\"; write ", word);
    stg_put_path(text, stg_setting(table, stg_name_id(option->found)), option->instance,
                 STG_KEY_OPTION);
    stg_buffer_printf(text, "=%s", word);
}

static void add_files(reader_t *reader, const stg_word_t *option)
{
    const char *const text = take_value(reader, option);
    if (text && !*text && option->meaning == STG_WORD_CONFIG)
        report_misuse(reader, option, STG_ERROR, "needs a file's name");
    if (!text || !*text)
        return;
    const stg_table_t *const table = reader->load->table;
    stg_buffer_add(&reader->files,
                   stg_separators(stg_setting(table, stg_find_setting(table, STG_CONFIG_FILE))),
                   reader->files.length > 0);
    if (option->meaning == STG_WORD_CONFIG)
        stg_put_quoted(&reader->files, text);
    else
        stg_buffer_puts(&reader->files, text);
}

static void read_setting(reader_t *reader, const stg_word_t *option)
{
    const stg_table_t *const table = reader->load->table;
    const bool has_value = option->word[option->length] != '\0';
    stg_assignment_t assignment = {
        .source = reader->source,
        .key = option->word,
        .key_length = option->length,
        .text = "",
        .negated = option->meaning == STG_WORD_NEGATION,
    };
    stg_set_target(&assignment, (stg_path_t){.match.name = option->found,
                                             .instance = option->instance,
                                             .entry = option->entry});
    if (strcmp(stg_text(table, option->found->text), STG_CONFIG_FILE) == 0) {
        add_files(reader, option);
        return;
    }
    if (option->meaning == STG_WORD_NEGATION && has_value) {
        report_misuse(reader, option, STG_ERROR, "takes no value");
        return;
    }
    if (stg_is_switch(table, option->found) && !has_value) {
        assignment.text = option->meaning == STG_WORD_NEGATION ? "false" : "true";
        warn_of_stray_word(reader, option, &assignment);
    } else if (stg_name_id(option->found) >= 0) {
        assignment.text = take_value(reader, option);
    }
    if (assignment.text)
        stg_assign(reader->load, &assignment);
}

static void read_bundle(reader_t *reader, const char *letters)
{
    const stg_table_t *const table = reader->load->table;
    char *const word = stg_arena_alloc(&reader->load->arena, sizeof "-=" + strlen(letters));
    for (bool goes_on = word != NULL; goes_on; goes_on = goes_on && *++letters) {
        memcpy(word, (const char[]){'-', *letters, '\0'}, sizeof "-x");
        const stg_word_t option = stg_identify_word(table, word);
        goes_on = option.meaning == STG_WORD_SETTING && stg_is_switch(table, option.found);
        if (option.meaning != STG_WORD_SETTING) {
            report_unknown(reader, &option);
            return;
        }
        if (!goes_on && letters[1])
            stpcpy(stpcpy(word + strlen("-x"), "="), letters + 1);
        read_setting(reader, &option);
    }
}

/* Returns whether the word was ours. */
static bool read_option(reader_t *reader, const stg_word_t *option)
{
    const stg_table_t *const table = reader->load->table;
    switch (option->meaning) {
    case STG_WORD_OPERAND:
    case STG_WORD_FOREIGN:
        return false;
    case STG_WORD_UNKNOWN:
        if (table->header.keeps_unknown_options ||
            stg_is_ignored(table, option->name, stg_name_length(option)))
            return false;
        if (stg_is_bundle(table, option))
            read_bundle(reader, option->name);
        else
            report_unknown(reader, option);
        break;
    case STG_WORD_SETTING:
    case STG_WORD_NEGATION:
        read_setting(reader, option);
        break;
    case STG_WORD_CONFIG:
        add_files(reader, option);
        break;
    case STG_WORD_HELP:
    case STG_WORD_VERSION:
        reader->options->question =
            option->meaning == STG_WORD_HELP ? STG_ASKS_HELP : STG_ASKS_VERSION;
        break;
    }
    return true;
}

/* Returns the secrecy of the word's messages. The shell splits a secret that has a space, and
 * leaves its parts to look like options. So after a secret, every word may be part of it, until one
 * is plainly an option of ours, or a typing mistake for one. */
static stg_secrecy_t track_secrets(reader_t *reader, const stg_word_t *option)
{
    stg_load_t *const load = reader->load;
    if (!stg_has_secrets(load))
        return STG_PUBLIC;
    const bool is_ours = stg_is_our_option(option);
    const bool is_bundle = stg_is_bundle(load->table, option);
    settings_id_t id = is_ours ? stg_name_id(option->found) : find_near(reader, option);
    const bool is_recognized = is_ours || (id >= 0 && !is_bundle);
    const bool has_secret_letter =
        option->word[0] == '-' && option->word[1] != '-' && stg_gives_secret(load, option->word);
    const bool is_withheld = !is_recognized && (reader->follows_secret || has_secret_letter);
    stg_is_valid_bundle(load->table, option, &id);
    reader->follows_secret = is_withheld || stg_is_secret_id(load->table, id) ||
                             (!is_ours && holds_secret(reader, option->word));
    return is_withheld ? STG_SECRET : STG_PUBLIC;
}

/* Returns whether the word is one of our options with a dash from a document, and reports it. */
static bool refuse_pasted(reader_t *reader, const char *word)
{
    const stg_word_t pasted = stg_identify_pasted(reader->load, word);
    if (!stg_is_our_option(&pasted))
        return false;
    report_misuse(reader, &pasted, STG_ERROR, "is written with a typographic dash; type it afresh");
    reader->follows_secret |= stg_is_secret_id(reader->load->table, stg_name_id(pasted.found));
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
        .is_exact = true,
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
        const stg_word_t option = stg_identify_word(table, word);
        if (refuse_pasted(&reader, word))
            continue;
        if (option.meaning == STG_WORD_OPERAND && table->header.options_first)
            break;
        load->report.secrecy = track_secrets(&reader, &option);
        options->taken[at] = read_option(&reader, &option);
        load->report.secrecy = STG_PUBLIC;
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
               .key_style = STG_KEY_OPTION,
               .repeats = STG_REPEATS_LAST_WINS,
               .is_typed = true,
               .appends = true,
               .prefers_current_name = true},
    .read = read_options,
};
