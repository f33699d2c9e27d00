/* Finds the value that an option gives, and assigns it. */
#include "sources/option_reader.h"

#include "common/text.h"
#include "support/quotes.h"
#include "types/list.h"
#include "types/parsers.h"
#include "types/value.h"

#include <inttypes.h>
#include <libenv/env.h>
#include <string.h>

static const char *take_joined(stg_option_reader_t *reader, const stg_word_t *option)
{
    stg_skip_letters(&reader->tokenizer);
    return option->token.joined;
}

/* After an option that takes a number, -4 is a number even if 4 is an option's letter. */
static bool is_negative_value(const stg_table_t *table, settings_id_t id, const char *word)
{
    if (id < 0 || word[0] != '-' || !stg_is_digit(word[1]))
        return false;
    const stg_setting_t setting = stg_setting(table, id);
    return stg_storage_is_ordered(
        stg_storage(setting.record->items ? stg_items_of(setting) : setting));
}

/* Returns the option's value, or NULL, with an error, if it has none. A word that holds another
 * setting's secret is never taken for a value. Neither is one of our own options, unless the schema
 * asks for getopt's ways. */
static const char *take_value(stg_option_reader_t *reader, const stg_word_t *option)
{
    if (option->token.joined)
        return take_joined(reader, option);
    const stg_table_t *const table = reader->load->table;
    const settings_id_t id = stg_name_id(option->found);
    const char *const word = stg_peek_word(&reader->tokenizer);
    const stg_word_t next = stg_identify_word(&reader->vocabulary, word ? word : "");
    const bool is_for_secret = stg_is_secret_id(table, id);
    const bool may_be_option =
        word && !table->header.is_like_getopt && !is_negative_value(table, id, word);
    if (!word ||
        (may_be_option && (next.token.kind == STG_TOKEN_DIVIDER || stg_is_our_option(&next))) ||
        (!is_for_secret && stg_word_holds_secret(reader, word))) {
        stg_report_misuse(reader, option, STG_ERROR, "needs a value");
        return NULL;
    }
    if (may_be_option && !is_for_secret &&
        stg_is_valid_bundle(&reader->vocabulary, &next, &(settings_id_t){0}))
        stg_report_misuse(reader, option, STG_WARNING,
                          "takes the next word as its value, though that looks like options; if "
                          "that is meant, join the two with =");
    stg_track_value(reader, &next);
    reader->options->taken[reader->tokenizer.next++] = true;
    return word;
}

static bool looks_like_value(stg_setting_t setting, const char *word)
{
    if (setting.record->type == SETTINGS_TYPE_CHOICE)
        return stg_find_choice(setting, word, strlen(word)) >= 0;
    bool meant;
    /* A number other than 0, or a single letter, is more likely an operand. */
    return setting.record->type == SETTINGS_TYPE_BOOL && env_parse_bool(word, &meant) == ENV_OK &&
           (stg_is_digit(*word) ? !meant : word[1] != '\0');
}

static void warn_of_stray_word(const stg_option_reader_t *reader, stg_setting_t setting,
                               const stg_assignment_t *assignment)
{
    stg_load_t *const load = reader->load;
    const char *const word = reader->tokenizer.letters ? NULL : stg_peek_word(&reader->tokenizer);
    if (!word || load->table->header.is_like_getopt || !looks_like_value(setting, word))
        return;
    if (stg_is_secret(setting))
        load->report.secrecy = STG_SECRET;
    stg_buffer_t *const text =
        stg_open_key_problem(load, assignment, STG_WARNING, SETTINGS_CODE_AMBIGUOUS);
    if (!text)
        return;
    stg_buffer_printf(text, "%s does not take the next word, \"%s\"; write ",
                      stg_is_switch(setting) ? "a switch" : "this option", word);
    stg_put_path(text, setting, assignment->instance, STG_KEY_OPTION);
    stg_buffer_printf(text, "=%s", word);
}

static void start_next_file(stg_option_reader_t *reader)
{
    const stg_table_t *const table = reader->load->table;
    stg_buffer_add(&reader->files,
                   stg_separators(stg_setting(table, stg_find_setting(table, STG_CONFIG_FILE))),
                   reader->files.length > 0);
}

void stg_add_named_file(stg_option_reader_t *reader, const char *name)
{
    start_next_file(reader);
    stg_put_quoted(&reader->files, name);
}

void stg_read_file_option(stg_option_reader_t *reader, const stg_word_t *option)
{
    const stg_table_t *const table = reader->load->table;
    const stg_setting_record_t *const record =
        option->found ? &table->settings[stg_name_id(option->found)] : NULL;
    const char *const text =
        record && !stg_word_needs_value(stg_setting(table, stg_name_id(option->found)), option) &&
                !option->token.joined
            ? stg_text(table, record->implicit)
            : take_value(reader, option);
    if (text && !*text && !record)
        stg_report_misuse(reader, option, STG_ERROR, "needs a file's name");
    if (!text || !*text)
        return;
    if (!record || record->has_whole_items) {
        stg_add_named_file(reader, text);
    } else {
        start_next_file(reader);
        stg_buffer_puts(&reader->files, text);
    }
}

void stg_assign_files(const stg_option_reader_t *reader)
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

static void assign_whole_entry(stg_load_t *load, stg_assignment_t assignment, const char *word)
{
    const char *const equals = strchr(word, '=');
    if (!equals) {
        const bool is_secret = stg_is_secret_id(load->table, stg_name_id(assignment.match.name));
        assignment.text = word;
        stg_report_key(load, &assignment, STG_ERROR, SETTINGS_CODE_BAD_VALUE,
                       "\"%s\" is no entry; write KEY=value",
                       is_secret ? "(secret)" : stg_excerpt_of(word).text);
        return;
    }
    assignment.entry = (stg_slice_t){.text = word, .length = (size_t)(equals - word)};
    assignment.text = equals + 1;
    stg_assign(load, &assignment);
}

void stg_assign_whole_items(stg_load_t *load, stg_assignment_t assignment, settings_list_t words)
{
    const stg_setting_t setting = stg_setting(load->table, stg_name_id(assignment.match.name));
    assignment.is_exact = true;
    if (setting.record->type == SETTINGS_TYPE_MAP) {
        for (size_t i = 0; i < words.count && !stg_load_must_stop(load); i++)
            assign_whole_entry(load, assignment, words.items[i]);
        return;
    }
    stg_buffer_t text = {0};
    stg_print_quoted_list(&text, setting, words);
    assignment.text = stg_buffer_text(&text);
    assignment.holds_many_words = words.count > 1;
    stg_assign(load, &assignment);
    load->report.out_of_memory |= text.failed;
    stg_buffer_free(&text);
}

/* Returns what this command line has given the setting so far, or NULL. */
static const settings_origin_t *given_so_far(const stg_load_t *load, stg_setting_t setting,
                                             const stg_assignment_t *assignment)
{
    const stg_group_t *const group = stg_group_of(setting);
    const stg_node_t *const instance =
        group ? stg_find_node(load, (settings_id_t)group->id, assignment->instance) : NULL;
    return group && !instance
               ? NULL
               : stg_origin_at_rank(load->snapshot, stg_id_in(instance, stg_declared_id(setting)),
                                    assignment->source->rank);
}

/* Each use counts, in whichever spelling, so no name is preferred to another. */
static void count_use(stg_load_t *load, stg_setting_t setting, stg_assignment_t assignment)
{
    const settings_origin_t *const earlier = given_so_far(load, setting, &assignment);
    const settings_value_t count = earlier ? earlier->value : (settings_value_t){.as_uint = 0};
    char text[sizeof "-9223372036854775808"];
    if (setting.record->type == SETTINGS_TYPE_INT)
        snprintf(text, sizeof text, "%" PRId64, count.as_int + (count.as_int < INT64_MAX));
    else
        snprintf(text, sizeof text, "%" PRIu64, count.as_uint + (count.as_uint < UINT64_MAX));
    stg_source_t source = *assignment.source;
    source.prefers_current_name = false;
    assignment.source = &source;
    assignment.text = text;
    stg_assign(load, &assignment);
}

static void assign_bare(const stg_option_reader_t *reader, stg_setting_t setting,
                        stg_assignment_t assignment)
{
    const stg_bare_option_t bare = setting.record->bare_option;
    assignment.is_exact = true;
    assignment.text = bare == STG_BARE_IMPLICIT ? stg_text(setting.table, setting.record->implicit)
                      : assignment.negated      ? "0"
                                                : "1";
    warn_of_stray_word(reader, setting, &assignment);
    if (bare == STG_BARE_COUNTS && !assignment.negated)
        count_use(reader->load, setting, assignment);
    else
        stg_assign(reader->load, &assignment);
}

static stg_assignment_t assignment_of(const stg_option_reader_t *reader, const stg_word_t *option)
{
    return (stg_assignment_t){.source = reader->source,
                              .key = option->token.text,
                              .key_length = option->token.length,
                              .text = "",
                              .keeps_tilde = reader->load->table->header.is_like_getopt,
                              .negated = option->meaning == STG_WORD_NEGATION};
}

/* Returns whether a value follows an = in the option's word. More letters are no value. */
static bool has_equals(const stg_word_t *option)
{
    return option->token.joined && option->token.kind != STG_TOKEN_LETTER;
}

void stg_read_setting_option(stg_option_reader_t *reader, const stg_word_t *option)
{
    stg_load_t *const load = reader->load;
    const settings_id_t id = stg_name_id(option->found);
    stg_assignment_t assignment = assignment_of(reader, option);
    stg_set_target(&assignment, (stg_path_t){.match.name = option->found,
                                             .instance = option->instance,
                                             .entry = option->entry});
    if (assignment.negated && has_equals(option)) {
        stg_report_misuse(reader, option, STG_ERROR, "takes no value");
        return;
    }
    if (id < 0) {
        stg_assign(load, &assignment);
        return;
    }
    const stg_setting_t setting = stg_setting(load->table, id);
    const bool has_value =
        stg_is_switch(setting) ? has_equals(option) : option->token.joined != NULL;
    if (!has_value && !stg_word_needs_value(setting, option)) {
        assign_bare(reader, setting, assignment);
        return;
    }
    const char *const value = assignment.text = take_value(reader, option);
    if (value && setting.record->has_whole_items && !option->entry.text)
        stg_assign_whole_items(load, assignment, (settings_list_t){.items = &value, .count = 1});
    else if (value)
        stg_assign(load, &assignment);
}

/* The values are assigned as text, so that they meet the settings' checks as any others do. */
void stg_read_flag(stg_option_reader_t *reader, const stg_word_t *option)
{
    stg_load_t *const load = reader->load;
    const stg_table_t *const table = load->table;
    if (has_equals(option)) {
        stg_report_misuse(reader, option, STG_ERROR, "takes no value");
        return;
    }
    stg_buffer_t text = {0};
    for (size_t i = 0; i < option->flag->set.count; i++) {
        const stg_clause_t clause = table->clauses[option->flag->set.first + i];
        const stg_setting_t setting = stg_setting(table, (settings_id_t)clause.setting);
        stg_buffer_cut(&text, 0);
        stg_print_value(&text, setting, &table->constants[clause.constant]);
        stg_assignment_t assignment = assignment_of(reader, option);
        assignment.match.name = stg_find_name(table, stg_name(setting), strlen(stg_name(setting)));
        assignment.text = stg_buffer_text(&text);
        assignment.is_exact = true;
        stg_assign(load, &assignment);
    }
    load->report.out_of_memory |= text.failed;
    stg_buffer_free(&text);
}
