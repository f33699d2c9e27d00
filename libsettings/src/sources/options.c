/* Reads the command line, token by token. */
#include "sources/option_reader.h"

#include "types/parsers.h"

#include <string.h>

/* A deprecated name of config_file is read as any setting's is, so that it draws its warning. */
static bool names_files(const stg_table_t *table, const stg_word_t *option)
{
    const settings_id_t id = stg_name_id(option->found);
    return option->meaning == STG_WORD_CONFIG ||
           (id >= 0 && option->found->kind != STG_NAME_ALIAS &&
            stg_is_config_file(stg_setting(table, id)));
}

static void read_known(stg_option_reader_t *reader, const stg_word_t *option)
{
    const stg_table_t *const table = reader->load->table;
    if (!stg_is_in_command(table, stg_commands_of(table, option), reader->vocabulary.command)) {
        stg_report_wrong_command(reader, option);
        stg_skip_letters(&reader->tokenizer);
        reader->has_lost_track = true;
    } else if ((option->meaning == STG_WORD_HELP || option->meaning == STG_WORD_VERSION) &&
               table->header.is_like_getopt && option->token.kind == STG_TOKEN_LONG &&
               option->token.joined) {
        stg_report_misuse(reader, option, STG_ERROR, "takes no value");
    } else if (option->meaning == STG_WORD_HELP && reader->load->awaits_plugins) {
        reader->options->has_put_off_help = true;
    } else if (option->meaning == STG_WORD_HELP || option->meaning == STG_WORD_VERSION) {
        reader->options->question =
            option->meaning == STG_WORD_HELP ? STG_ASKS_HELP : STG_ASKS_VERSION;
    } else if (option->meaning == STG_WORD_FLAG) {
        stg_read_flag(reader, option);
    } else if (names_files(table, option)) {
        stg_read_file_option(reader, option);
    } else {
        stg_read_setting_option(reader, option);
    }
}

static void refuse_unknown(stg_option_reader_t *reader, const stg_word_t *option)
{
    stg_report_unknown_option(reader, option);
    stg_skip_letters(&reader->tokenizer);
    reader->has_lost_track = true;
}

static void read_letters(stg_option_reader_t *reader)
{
    stg_split_letters(&reader->tokenizer);
    while (reader->tokenizer.letters && !reader->options->question &&
           !stg_load_must_stop(reader->load)) {
        const stg_word_t option =
            stg_identify(&reader->vocabulary, stg_next_token(&reader->tokenizer));
        (stg_is_our_option(&option) ? read_known : refuse_unknown)(reader, &option);
    }
}

/* Returns the command that has been named, or else the one that the next word names. */
static int command_at_hand(const stg_option_reader_t *reader)
{
    const stg_table_t *const table = reader->load->table;
    const char *const next = stg_peek_word(&reader->tokenizer);
    return reader->vocabulary.command == STG_NO_COMMAND && table->header.command && next
               ? stg_find_choice(stg_command_setting(table), next, strlen(next))
               : reader->vocabulary.command;
}

/* No one knows yet whether a plug-in's option takes the next word, so that is no operand for now,
 * unless it is a command. */
static void pass_over(stg_option_reader_t *reader, const stg_word_t *option)
{
    const char *const next = option->token.joined ? NULL : stg_peek_word(&reader->tokenizer);
    if (!next || command_at_hand(reader) != reader->vocabulary.command)
        return;
    const stg_word_t word = stg_identify_word(&reader->vocabulary, next);
    if (word.meaning != STG_WORD_OPERAND)
        return;
    reader->tokenizer.next++;
    reader->load->lacks_operands = true;
}

/* The word has no end if the earlier load took it for another option's value. */
static void pass_over_accepted(stg_option_reader_t *reader)
{
    const int end = reader->options->accepted_ends[reader->tokenizer.next - 1];
    if (end)
        reader->tokenizer.next = end;
}

/* Returns whether the word was ours. */
static bool read_word(stg_option_reader_t *reader, const stg_word_t *option)
{
    const stg_table_t *const table = reader->load->table;
    if (option->meaning == STG_WORD_OPERAND)
        return stg_read_operand(reader, option->token.text);
    if (stg_is_our_option(option))
        read_known(reader, option);
    else if (option->meaning == STG_WORD_FOREIGN || table->header.keeps_unknown_options ||
             stg_is_ignored(table, option->name, stg_name_length(option)))
        return false;
    else if (reader->options->accepted_ends && option->token.kind == STG_TOKEN_LONG)
        pass_over_accepted(reader);
    else if (reader->load->awaits_plugins && option->token.kind == STG_TOKEN_LONG)
        pass_over(reader, option);
    else if (stg_is_bundle(&reader->vocabulary, option))
        read_letters(reader);
    else
        refuse_unknown(reader, option);
    return true;
}

/* Returns whether the word is one of our options with a dash from a document, and reports it. */
static bool refuse_pasted(stg_option_reader_t *reader, const char *word)
{
    stg_load_t *const load = reader->load;
    const stg_word_t pasted = stg_identify_pasted(&reader->vocabulary, &load->arena, word);
    if (!stg_is_our_option(&pasted))
        return false;
    stg_report_misuse(reader, &pasted, STG_ERROR,
                      "is written with a typographic dash; type it afresh");
    reader->follows_secret |= stg_is_secret_id(load->table, stg_name_id(pasted.found));
    reader->has_lost_track = true;
    return true;
}

/* Returns whether the token's word is to be removed from argv. */
static bool read_token(stg_option_reader_t *reader, stg_token_t token)
{
    stg_load_t *const load = reader->load;
    const stg_header_t *const header = &load->table->header;
    /* A program that parses options of its own still needs to see the --. */
    if (token.kind == STG_TOKEN_DIVIDER)
        return !header->keeps_unknown_options && !header->option_prefix;
    if (!header->is_like_getopt && !reader->tokenizer.has_only_operands &&
        refuse_pasted(reader, token.text))
        return false;
    const stg_word_t option = stg_identify(&reader->vocabulary, token);
    load->report.secrecy = stg_track_word(reader, &option);
    const bool is_taken = read_word(reader, &option);
    load->report.secrecy = STG_PUBLIC;
    return is_taken;
}

static void read_options(stg_load_t *load, const stg_source_t *source, stg_input_t *input)
{
    stg_options_t *const options = &input->options;
    stg_option_reader_t reader = {
        .load = load,
        .source = source,
        .options = options,
        .tokenizer = stg_tokenize(options->count, options->words),
        .vocabulary = {.table = load->table, .command = STG_NO_COMMAND},
    };
    /* The file names in a new argv are relative to the working folder of now. */
    if (!options->is_repeat)
        load->snapshot->folder = NULL;
    options->taken = stg_arena_zeroed(&load->arena, (size_t)options->count, sizeof(bool));
    options->ends = stg_arena_zeroed(&load->arena, (size_t)options->count, sizeof(int));
    while (!stg_load_must_stop(load) && !options->question && stg_peek_word(&reader.tokenizer)) {
        const int at = reader.tokenizer.next;
        options->taken[at] = read_token(&reader, stg_next_token(&reader.tokenizer));
        options->ends[at] = reader.tokenizer.next;
    }
    options->command = command_at_hand(&reader);
    if (!stg_load_must_stop(load))
        stg_assign_operands(&reader);
    if (reader.files.length)
        stg_assign_files(&reader);
    load->report.out_of_memory |= reader.files.failed || reader.operands.failed;
    stg_buffer_free(&reader.files);
    stg_buffer_free(&reader.operands);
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
