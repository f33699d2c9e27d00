/* Hands a program its options one by one, as a settings_command_t describes them. */
#include "common/map.h"
#include "common/text.h"
#include "resolve/snapshot.h"
#include "sources/option_reader.h"
#include "support/suggest.h"
#include "support/synopsis.h"
#include "types/parsers.h"

#include <stdlib.h>
#include <string.h>

struct settings_scanner {
    stg_tokenizer_t tokenizer;
    stg_vocabulary_t vocabulary; /* its table is NULL without a registry */
    const settings_pair_t *options;
    stg_map_t names;          /* from each name to its pair among the options */
    const char *bad_synopsis; /* NULL if all are well formed */
    settings_doubtful_word_fn *takes;
    void *data;
    settings_argument_t argument; /* the one that was found last */
    stg_buffer_t name, words, error, scratch;
    stg_arena_t arena;
};

static void index_names(settings_scanner_t *scanner, const settings_pair_t *option)
{
    if (option->key && !stg_is_valid_synopsis(option->key))
        scanner->bad_synopsis = stg_arena_string(&scanner->arena, option->key);
    for (const char *at = option->key; at && *at == '-'; at = stg_after_word(at)) {
        const size_t length = strcspn(at, " ");
        if (!stg_map_get(&scanner->names, at, length))
            stg_map_put(&scanner->names, &scanner->arena,
                        stg_arena_text(&scanner->arena, at, length), length, option);
    }
}

settings_scanner_t *settings_scanner_new(const settings_registry_t *registry,
                                         const settings_command_t *command, int argc,
                                         char *const *argv)
{
    if (!command || (!command->options && command->option_count) || argc < 0 || !argv)
        return NULL;
    settings_scanner_t *const scanner = malloc(sizeof *scanner);
    if (!scanner)
        return NULL;
    *scanner = (settings_scanner_t){
        .tokenizer = stg_tokenize(argc, argv),
        .vocabulary = {.table = registry ? settings_defaults(registry)->table : NULL,
                       .command = STG_NO_COMMAND},
        .options = command->options,
    };
    for (size_t i = 0; i < command->option_count; i++)
        index_names(scanner, &command->options[i]);
    if (!scanner->arena.failed)
        return scanner;
    settings_scanner_free(scanner);
    return NULL;
}

void settings_scanner_on_doubtful_word(settings_scanner_t *scanner,
                                       settings_doubtful_word_fn *takes, void *data)
{
    if (!scanner)
        return;
    scanner->takes = takes;
    scanner->data = data;
}

void settings_scanner_free(settings_scanner_t *scanner)
{
    if (!scanner)
        return;
    stg_buffer_free(&scanner->name);
    stg_buffer_free(&scanner->words);
    stg_buffer_free(&scanner->error);
    stg_buffer_free(&scanner->scratch);
    stg_arena_free(&scanner->arena);
    free(scanner);
}

static const settings_pair_t *find_own(const settings_scanner_t *scanner, stg_token_t token)
{
    return stg_map_get(&scanner->names, token.text, token.length);
}

static stg_word_t find_in_registry(settings_scanner_t *scanner, stg_token_t token)
{
    return scanner->vocabulary.table ? stg_identify(&scanner->vocabulary, token)
                                     : (stg_word_t){.meaning = STG_WORD_UNKNOWN};
}

static bool is_known(settings_scanner_t *scanner, stg_token_t token)
{
    const stg_word_t word = find_in_registry(scanner, token);
    return token.length && (find_own(scanner, token) || stg_is_our_option(&word));
}

/* A word such as -5 is a number, unless an option has that digit. */
static bool is_operand(settings_scanner_t *scanner, stg_token_t token)
{
    return token.kind == STG_TOKEN_OPERAND ||
           (token.kind == STG_TOKEN_DASHED &&
            (stg_is_digit(token.text[1]) || token.text[1] == '.') &&
            !is_known(scanner, stg_token_of((const char[]){'-', token.text[1], '\0'})));
}

/* The buffer always ends with the NULL that a settings_list_t promises. */
static void add_word(settings_scanner_t *scanner, const char *word)
{
    settings_list_t *const list = &scanner->argument.words;
    const char *const added[] = {word, NULL};
    stg_buffer_cut(&scanner->words, list->count * sizeof word);
    stg_buffer_add(&scanner->words, (const void *)added, sizeof added);
    if (!scanner->words.failed)
        *list =
            (settings_list_t){.items = (const void *)scanner->words.data, .count = list->count + 1};
}

static bool takes_doubtful(settings_scanner_t *scanner, const char *word)
{
    const settings_argument_t *const argument = &scanner->argument;
    if (scanner->takes)
        return scanner->takes(argument, word, scanner->data);
    return argument->kind == SETTINGS_ARGUMENT_OPTION &&
           ((argument->is_joined && !argument->words.count) ||
            is_operand(scanner, stg_token_of(word)));
}

/* Takes the value in the option's own word, if it has one. */
static void take_joined(settings_scanner_t *scanner, stg_token_t token, stg_synopsis_t synopsis)
{
    settings_argument_t *const argument = &scanner->argument;
    argument->is_joined = token.joined;
    if (token.kind == STG_TOKEN_LETTER && token.joined && *token.joined == '=')
        token.joined++;
    else if (token.kind == STG_TOKEN_LETTER && token.joined && !synopsis.least)
        argument->is_joined = synopsis.most && takes_doubtful(scanner, token.joined);
    if (!argument->is_joined)
        return;
    stg_skip_letters(&scanner->tokenizer);
    if (synopsis.most)
        add_word(scanner, token.joined);
    else
        stg_buffer_printf(&scanner->error, "%s takes no value", argument->name);
}

static void take_words(settings_scanner_t *scanner, stg_token_t token, stg_synopsis_t synopsis)
{
    settings_argument_t *const argument = &scanner->argument;
    take_joined(scanner, token, synopsis);
    const size_t most =
        argument->is_joined || scanner->tokenizer.letters ? synopsis.least : synopsis.most;
    while (argument->words.count < most && !scanner->words.failed) {
        const char *const word = stg_peek_word(&scanner->tokenizer);
        if (!word || stg_token_of(word).kind == STG_TOKEN_DIVIDER)
            break;
        const bool is_doubtful =
            argument->words.count >= synopsis.least || is_known(scanner, stg_token_of(word));
        if (is_doubtful && !takes_doubtful(scanner, word))
            break;
        add_word(scanner, word);
        argument->end = ++scanner->tokenizer.next;
    }
    if (argument->words.count < synopsis.least)
        stg_buffer_printf(&scanner->error, "%s needs %s", argument->name, synopsis.argument);
}

static stg_synopsis_t synopsis_in_registry(const stg_table_t *table, const stg_word_t *word)
{
    const settings_id_t id = stg_name_id(word->found);
    const bool is_setting = word->meaning == STG_WORD_SETTING;
    const bool needs_value =
        word->meaning == STG_WORD_CONFIG ||
        (is_setting && id >= 0 && stg_word_needs_value(stg_setting(table, id), word));
    /* The load judges a value that is joined to a name which is retired or ignored. */
    const bool takes_only_joined = id < 0 && (is_setting || !stg_is_our_option(word));
    return (stg_synopsis_t){.argument = "a value",
                            .least = needs_value,
                            .most = needs_value ||
                                    (takes_only_joined ? word->token.joined != NULL : is_setting)};
}

static const char *nearest_own(const settings_scanner_t *scanner, const char *name)
{
    stg_suggestion_t suggestion = stg_suggestion_for(name, strlen(name));
    const char *longer = NULL;
    for (size_t i = 0; i < scanner->names.count; i++) {
        const char *const known = stg_map_key_at(&scanner->names, i);
        stg_suggestion_offer(&suggestion, known);
        longer = !longer && stg_starts_with(known, name) ? known : longer;
    }
    return suggestion.best ? suggestion.best : longer;
}

static void report_unknown(settings_scanner_t *scanner, const stg_word_t *word, bool is_long)
{
    stg_buffer_t *const error = &scanner->error;
    stg_skip_letters(&scanner->tokenizer);
    stg_buffer_printf(error, "unknown option \"%s\"", stg_excerpt_of(scanner->argument.name).text);
    const size_t length = error->length;
    const char *const nearest = is_long ? nearest_own(scanner, scanner->argument.name) : NULL;
    if (nearest)
        stg_buffer_printf(error, "; did you mean \"%s\"?", nearest);
    else if (is_long && scanner->vocabulary.table)
        stg_suggest_option(error, scanner->vocabulary.table, word);
    if (error->length == length && find_own(scanner, stg_token_of("--help")))
        stg_buffer_puts(error, "; --help lists them");
}

static void set_name(settings_scanner_t *scanner, stg_token_t token)
{
    stg_buffer_cut(&scanner->name, 0);
    stg_buffer_add(&scanner->name, token.text, token.length);
    scanner->argument.name = stg_buffer_text(&scanner->name);
}

static void read_option(settings_scanner_t *scanner, stg_token_t token)
{
    settings_argument_t *const argument = &scanner->argument;
    const stg_table_t *const table = scanner->vocabulary.table;
    const settings_pair_t *const own = find_own(scanner, token);
    const stg_word_t word = find_in_registry(scanner, token);
    const bool is_long = token.kind == STG_TOKEN_LONG;
    set_name(scanner, token);
    if (own) {
        argument->kind = SETTINGS_ARGUMENT_OPTION;
        argument->option = (size_t)(own - scanner->options);
        take_words(scanner, token, stg_read_synopsis(own->key));
    } else if (stg_is_our_option(&word) ||
               (table && is_long && stg_is_ignored(table, word.name, stg_name_length(&word)))) {
        argument->kind = SETTINGS_ARGUMENT_SETTING;
        argument->setting = stg_name_id(word.found);
        take_words(scanner, token, synopsis_in_registry(table, &word));
    } else {
        report_unknown(scanner, &word, is_long);
    }
}

/* An option may have a name of two letters, such as -FE, which must not be split. */
static void read_letter(settings_scanner_t *scanner)
{
    const stg_token_t token = stg_next_token(&scanner->tokenizer);
    const char pair[] = {'-', token.text[1], *(token.joined ? token.joined : ""), '\0'};
    if (!token.joined || !find_own(scanner, stg_token_of(pair)) || *token.joined == '=') {
        read_option(scanner, token);
        return;
    }
    set_name(scanner, token);
    stg_skip_letters(&scanner->tokenizer);
    stg_buffer_printf(
        &scanner->error, "\"%s\" could mean %s or %s; give the option a word of its own",
        stg_excerpt_of(scanner->tokenizer.words[scanner->argument.start]).text, token.text, pair);
}

/* Read as letters, -output would give -o the value "utput". */
static bool lacks_a_dash(settings_scanner_t *scanner, stg_token_t token)
{
    stg_buffer_cut(&scanner->scratch, 0);
    stg_buffer_putc(&scanner->scratch, '-');
    stg_buffer_add(&scanner->scratch, token.text, token.length);
    return token.length > strlen("-x") &&
           is_known(scanner, stg_token_of(stg_buffer_text(&scanner->scratch)));
}

static void follow_command(stg_vocabulary_t *vocabulary, const char *word)
{
    const stg_table_t *const table = vocabulary->table;
    if (table && table->header.command && vocabulary->command == STG_NO_COMMAND)
        stg_choose_command(vocabulary,
                           stg_find_choice(stg_command_setting(table), word, strlen(word)));
}

static void read_word(settings_scanner_t *scanner, stg_token_t token)
{
    settings_argument_t *const argument = &scanner->argument;
    if (token.kind == STG_TOKEN_DIVIDER || is_operand(scanner, token)) {
        argument->kind = token.kind == STG_TOKEN_DIVIDER ? SETTINGS_ARGUMENT_END_OF_OPTIONS
                                                         : SETTINGS_ARGUMENT_OPERAND;
        argument->name = token.text;
        follow_command(&scanner->vocabulary, token.text);
    } else if (token.kind == STG_TOKEN_LONG || find_own(scanner, token)) {
        read_option(scanner, token);
    } else if (lacks_a_dash(scanner, token)) {
        set_name(scanner, token);
        const stg_excerpt_t name = stg_excerpt_of(argument->name);
        stg_buffer_printf(&scanner->error, "unknown option \"%s\"; did you mean \"-%s\"?",
                          name.text, name.text);
    } else {
        stg_split_letters(&scanner->tokenizer);
        read_letter(scanner);
    }
}

static settings_status_t finish(settings_scanner_t *scanner)
{
    const bool is_bad = scanner->error.length;
    stg_buffer_cut(&scanner->scratch, 0);
    stg_put_printable(&scanner->scratch, stg_buffer_text(&scanner->error), scanner->error.length);
    if (scanner->name.failed || scanner->words.failed || scanner->error.failed ||
        scanner->scratch.failed)
        return SETTINGS_ERROR_MEMORY;
    scanner->argument.error = is_bad ? stg_buffer_text(&scanner->scratch) : NULL;
    return is_bad ? SETTINGS_ERROR_INVALID : SETTINGS_OK;
}

static settings_status_t refuse_synopsis(settings_scanner_t *scanner)
{
    scanner->argument.kind = SETTINGS_ARGUMENT_END;
    stg_buffer_printf(&scanner->error,
                      "the synopsis \"%s\" is not of the form \"-o --output FILE [a|b]\"",
                      scanner->bad_synopsis);
    return finish(scanner) == SETTINGS_ERROR_MEMORY ? SETTINGS_ERROR_MEMORY : SETTINGS_ERROR_USAGE;
}

settings_status_t settings_scanner_next(settings_scanner_t *scanner,
                                        const settings_argument_t **argument)
{
    static const char *const no_words[] = {NULL};
    if (!scanner || !argument)
        return SETTINGS_ERROR_USAGE;
    stg_tokenizer_t *const tokenizer = &scanner->tokenizer;
    const bool is_at_end = !tokenizer->letters && !stg_peek_word(tokenizer);
    const int start = is_at_end ? tokenizer->count : tokenizer->next - (tokenizer->letters != NULL);
    scanner->argument = (settings_argument_t){
        .kind = is_at_end ? SETTINGS_ARGUMENT_END : SETTINGS_ARGUMENT_UNKNOWN,
        .name = "",
        .setting = SETTINGS_NO_ID,
        .words.items = no_words,
        .start = start,
        .end = start + !is_at_end,
    };
    *argument = &scanner->argument;
    stg_buffer_cut(&scanner->error, 0);
    if (scanner->bad_synopsis)
        return refuse_synopsis(scanner);
    if (tokenizer->letters)
        read_letter(scanner);
    else if (!is_at_end)
        read_word(scanner, stg_next_token(tokenizer));
    return finish(scanner);
}
