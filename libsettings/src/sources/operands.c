/* Reads the operands: the command's name, and then the values of the positional settings. */
#include "sources/option_reader.h"

#include "common/text.h"
#include "types/list.h"
#include "types/parsers.h"

#include <stdlib.h>
#include <string.h>

/* An operand has no key, so its name in the usage line stands for one in messages and origins. */
static stg_assignment_t assignment_to(const stg_option_reader_t *reader, stg_setting_t setting)
{
    stg_load_t *const load = reader->load;
    stg_buffer_cut(&load->scratch, 0);
    stg_put_operand_name(&load->scratch, setting);
    const char *const key = stg_arena_string(&load->arena, stg_buffer_text(&load->scratch));
    return (stg_assignment_t){
        .source = reader->source,
        .match.name = stg_find_name(load->table, stg_name(setting), strlen(stg_name(setting))),
        .key = key ? key : "",
        .key_length = key ? strlen(key) : 0,
        .is_exact = true,
        .keeps_tilde = true,
    };
}

static stg_buffer_t *open_problem(stg_load_t *load, settings_code_t code, const char *word)
{
    return stg_report_open(
        &load->report,
        (stg_problem_t){.severity = STG_ERROR,
                        .code = code,
                        .place.layer = SETTINGS_LAYER_ARGV,
                        .secrecy = stg_gives_secret(load, word) ? STG_SECRET : STG_PUBLIC});
}

static void report_unknown_command(stg_load_t *load, const char *word)
{
    const stg_setting_t setting = stg_command_setting(load->table);
    stg_buffer_t *const text = open_problem(load, SETTINGS_CODE_BAD_VALUE, word);
    if (!text)
        return;
    stg_buffer_printf(text, "unknown command \"%s\"; ", stg_excerpt_of(word).text);
    const char *const nearest = stg_nearest_choice(setting, word, strlen(word));
    if (nearest) {
        stg_buffer_printf(text, "did you mean \"%s\"?", nearest);
    } else {
        stg_buffer_puts(text, "the commands are ");
        stg_put_words(text, load->table, setting.record->choices);
    }
}

static void read_command(stg_option_reader_t *reader, const char *word)
{
    stg_load_t *const load = reader->load;
    const stg_setting_t setting = stg_command_setting(load->table);
    const int command = stg_find_choice(setting, word, strlen(word));
    if (command >= 0) {
        stg_assignment_t assignment = assignment_to(reader, setting);
        assignment.text = word;
        stg_assign(load, &assignment);
        stg_choose_command(&reader->vocabulary, command);
    } else if (!reader->has_lost_track) {
        report_unknown_command(load, word);
        /* What follows is in the terms of a command that is not known. */
        reader->has_lost_track = reader->tokenizer.has_only_operands = true;
    }
}

bool stg_read_operand(stg_option_reader_t *reader, const char *word)
{
    const stg_header_t *const header = &reader->load->table->header;
    if (header->command && reader->vocabulary.command == STG_NO_COMMAND) {
        read_command(reader, word);
        return true;
    }
    reader->tokenizer.has_only_operands |=
        header->options_first || (header->is_like_getopt && getenv("POSIXLY_CORRECT"));
    if (!header->operands.count)
        return false;
    reader->operands_may_be_secret |= reader->load->report.secrecy == STG_SECRET;
    stg_buffer_add(&reader->operands, (const void *)&word, sizeof word);
    return true;
}

/* A setting that an option has set takes no operand, as the pattern does not after grep's -e. Those
 * whose repeats add up still do. */
static bool takes_operand(const stg_option_reader_t *reader, stg_setting_t setting)
{
    return stg_is_in_command(setting.table, setting.record->commands, reader->vocabulary.command) &&
           ((stg_has_flag(setting, SETTINGS_FLAG_APPEND) && stg_takes_many_operands(setting)) ||
            !stg_origin_at_rank(reader->load->snapshot, stg_declared_id(setting),
                                reader->source->rank));
}

/* Returns how many of `left` operands are for the positional setting at `index`. A list leaves one
 * for each setting after it, as the sources in "cp SOURCE... TARGET" do. */
static size_t share_of(const stg_option_reader_t *reader, size_t index, size_t left)
{
    const stg_table_t *const table = reader->load->table;
    if (!stg_takes_many_operands(stg_operand_at(table, index)))
        return 1;
    while (++index < table->header.operands.count && left > 0)
        left -= takes_operand(reader, stg_operand_at(table, index));
    return left;
}

static void assign_share(stg_option_reader_t *reader, stg_setting_t setting, settings_list_t words)
{
    stg_assignment_t assignment = assignment_to(reader, setting);
    if (stg_is_config_file(setting)) {
        for (size_t i = 0; i < words.count; i++)
            stg_add_named_file(reader, words.items[i]);
    } else if (stg_is_split(setting)) {
        stg_assign_whole_items(reader->load, assignment, words);
    } else {
        assignment.text = words.items[0];
        stg_assign(reader->load, &assignment);
    }
}

static void report_extra(stg_load_t *load, settings_list_t words)
{
    if (load->report.secrecy == STG_SECRET) {
        load->report.secrecy = STG_PUBLIC;
        stg_report_error(&load->report, SETTINGS_CODE_EXTRA_OPERAND,
                         (stg_place_t){.layer = SETTINGS_LAYER_ARGV},
                         "there are too many operands; put one that has a space in quotes");
        return;
    }
    stg_buffer_t *const text = open_problem(load, SETTINGS_CODE_EXTRA_OPERAND, words.items[0]);
    if (!text)
        return;
    stg_buffer_printf(text, "the operand \"%s\" is one too many",
                      stg_excerpt_of(words.items[0]).text);
    if (words.count > 1)
        stg_buffer_printf(text, ", and there %s %zu more", words.count == 2 ? "is" : "are",
                          words.count - 1);
}

bool stg_awaits_secret_operand(const stg_option_reader_t *reader)
{
    const stg_table_t *const table = reader->load->table;
    for (size_t i = 0; i < table->header.operands.count; i++)
        if (stg_is_secret(stg_operand_at(table, i)) &&
            takes_operand(reader, stg_operand_at(table, i)))
            return true;
    return false;
}

void stg_assign_operands(stg_option_reader_t *reader)
{
    stg_load_t *const load = reader->load;
    const stg_table_t *const table = load->table;
    settings_list_t left = {.items = (const void *)reader->operands.data,
                            .count = reader->operands.length / sizeof *left.items};
    load->lacks_operands |= reader->has_lost_track;
    if (reader->has_lost_track || !left.count)
        return;
    /* With one operand too many or too few, a secret lands in another setting. */
    if (reader->operands_may_be_secret || stg_awaits_secret_operand(reader))
        load->report.secrecy = STG_SECRET;
    for (size_t i = 0; i < table->header.operands.count && left.count; i++) {
        const stg_setting_t setting = stg_operand_at(table, i);
        const size_t count = takes_operand(reader, setting) ? share_of(reader, i, left.count) : 0;
        if (count)
            assign_share(reader, setting, (settings_list_t){.items = left.items, .count = count});
        left = (settings_list_t){.items = left.items + count, .count = left.count - count};
    }
    if (left.count)
        report_extra(load, left);
    load->report.secrecy = STG_PUBLIC;
}
