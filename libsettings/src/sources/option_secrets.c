/* Follows which words of a command line may belong to a secret. */
#include "sources/option_reader.h"
#include "sources/unknown.h"

#include "support/typography.h"

/* Returns the setting that an unknown option is a typing mistake for. The search is slow, so it is
 * left out once errors are only counted. */
static settings_id_t find_near(const stg_load_t *load, const stg_word_t *option)
{
    return option->meaning != STG_WORD_UNKNOWN || stg_report_is_full(&load->report, STG_ERROR)
               ? SETTINGS_NO_ID
               : stg_find_near_key(load->table, NULL, "", option->name, stg_name_length(option)).id;
}

bool stg_word_holds_secret(stg_option_reader_t *reader, const char *word)
{
    stg_load_t *const load = reader->load;
    if (!stg_has_secrets(load))
        return false;
    stg_word_t option = stg_identify_word(&reader->vocabulary, word);
    if (option.meaning == STG_WORD_OPERAND || stg_dash_length(option.name))
        option = stg_identify_pasted(&reader->vocabulary, &load->arena, word);
    settings_id_t id = stg_name_id(option.found);
    if (option.meaning == STG_WORD_OPERAND || option.meaning == STG_WORD_FOREIGN)
        return false;
    if (stg_is_valid_bundle(&reader->vocabulary, &option, &id))
        return stg_is_secret_id(load->table, id);
    if (option.token.joined &&
        stg_is_secret_id(load->table,
                         option.found ? stg_name_id(option.found) : find_near(load, &option)))
        return true;
    return stg_quotable_length(load, option.token.text, option.token.length, true) <
           option.token.length;
}

void stg_track_value(stg_option_reader_t *reader, const stg_word_t *value)
{
    stg_load_t *const load = reader->load;
    if (stg_has_secrets(load))
        reader->follows_secret |=
            stg_is_secret_id(load->table, stg_is_our_option(value) ? stg_name_id(value->found)
                                                                   : find_near(load, value)) ||
            stg_gives_secret(load, value->token.text);
}

/* The shell splits a secret that has a space, and leaves its parts to look like options. So after a
 * secret, every word may be part of it, until one is plainly an option of ours, or a typing mistake
 * for one. */
stg_secrecy_t stg_track_word(stg_option_reader_t *reader, const stg_word_t *option)
{
    stg_load_t *const load = reader->load;
    if (!stg_has_secrets(load))
        return STG_PUBLIC;
    const char *const word = option->token.text;
    const bool is_ours = stg_is_our_option(option);
    const bool is_bundle = stg_is_bundle(&reader->vocabulary, option);
    settings_id_t id = is_ours ? stg_name_id(option->found) : find_near(load, option);
    const bool is_recognized = is_ours || (id >= 0 && !is_bundle);
    const bool has_secret_letter =
        option->token.kind == STG_TOKEN_DASHED && stg_gives_secret(load, word);
    const bool may_be_secret_operand =
        option->meaning == STG_WORD_UNKNOWN && stg_awaits_secret_operand(reader);
    const bool is_withheld =
        !is_recognized && (reader->follows_secret || has_secret_letter || may_be_secret_operand);
    stg_is_valid_bundle(&reader->vocabulary, option, &id);
    reader->follows_secret = is_withheld || stg_is_secret_id(load->table, id) ||
                             (!is_ours && stg_word_holds_secret(reader, word));
    return is_withheld ? STG_SECRET : STG_PUBLIC;
}
