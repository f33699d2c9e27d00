/* Finds what a long option names, by its whole name or, like getopt_long, by the start of one. */
#include "sources/option_words.h"

#include "common/text.h"

#include <string.h>

static const char NEGATION[] = "no_";
enum { NEGATION_LENGTH = sizeof NEGATION - 1 };

static bool find_setting(const stg_table_t *table, stg_word_t *option, const char *name,
                         size_t length)
{
    const stg_name_record_t *const found = stg_find_name(table, name, length);
    if (found && found->kind != STG_NAME_VARIABLE) {
        const settings_id_t id = stg_name_id(found);
        option->found = id >= 0 && stg_is_command(stg_setting(table, id)) ? NULL : found;
        return option->found;
    }
    const stg_path_t path = stg_find_path(table, name, length);
    if ((!path.instance.text && !path.entry.text) ||
        stg_is_group(stg_setting(table, stg_name_id(path.match.name))))
        return false;
    option->found = path.match.name;
    option->instance = path.instance;
    option->entry = path.entry;
    return true;
}

static bool find_flag(const stg_table_t *table, stg_word_t *option, const char *name, size_t length)
{
    for (size_t i = 0; i < table->flag_count && !option->flag; i++) {
        const char *const known = stg_text(table, table->flags[i].name);
        if (length && strlen(known) == length && stg_folds_alike(name, known, length))
            option->flag = &table->flags[i];
    }
    return option->flag;
}

static stg_meaning_t find_negated(const stg_table_t *table, stg_word_t *option, const char *name,
                                  size_t length)
{
    if (!find_setting(table, option, name, length))
        return STG_WORD_UNKNOWN;
    const settings_id_t id = stg_name_id(option->found);
    return id < 0 || stg_is_switch(stg_setting(table, id)) ? STG_WORD_NEGATION : STG_WORD_UNKNOWN;
}

static stg_meaning_t find_whole(const stg_table_t *table, stg_word_t *option, const char *name,
                                size_t length)
{
    if (stg_reads_layer(table, SETTINGS_LAYER_FILE) && stg_is_spelt(name, length, "config"))
        return STG_WORD_CONFIG;
    if (stg_is_spelt(name, length, "help"))
        return STG_WORD_HELP;
    if (table->header.program_version && stg_is_spelt(name, length, "version"))
        return STG_WORD_VERSION;
    if (find_setting(table, option, name, length))
        return STG_WORD_SETTING;
    if (find_flag(table, option, name, length))
        return STG_WORD_FLAG;
    return length > NEGATION_LENGTH && stg_folds_alike(name, NEGATION, NEGATION_LENGTH)
               ? find_negated(table, option, name + NEGATION_LENGTH, length - NEGATION_LENGTH)
               : STG_WORD_UNKNOWN;
}

static void visit_setting(stg_setting_t setting, stg_long_option_fn *visit, void *data)
{
    const stg_span_t others = setting.record->other_names;
    for (size_t i = 0; i <= others.count; i++) {
        const char *const name = i ? stg_word(setting.table, others, i - 1) : stg_name(setting);
        visit(name, false, data);
        if (stg_is_switch(setting))
            visit(name, true, data);
    }
}

void stg_visit_long_options(const stg_vocabulary_t *vocabulary, stg_long_option_fn *visit,
                            void *data)
{
    const stg_table_t *const table = vocabulary->table;
    for (settings_id_t id = 0; stg_has_setting(table, id); id++) {
        const stg_setting_t setting = stg_setting(table, id);
        if (stg_is_settable_in(setting, SETTINGS_LAYER_ARGV) && !stg_is_command(setting) &&
            (!setting.record->positional || setting.record->short_option) &&
            !stg_is_config_file(setting) &&
            stg_is_in_command(table, setting.record->commands, vocabulary->command))
            visit_setting(setting, visit, data);
    }
    for (size_t i = 0; i < table->flag_count; i++)
        if (table->flags[i].name &&
            stg_is_in_command(table, table->flags[i].commands, vocabulary->command))
            visit(stg_text(table, table->flags[i].name), false, data);
    if (stg_reads_layer(table, SETTINGS_LAYER_FILE))
        visit("config", false, data);
    visit("help", false, data);
    if (table->header.program_version)
        visit("version", false, data);
}

bool stg_abbreviates(const stg_word_t *option, const char *name, bool is_negation)
{
    const size_t skipped = is_negation ? NEGATION_LENGTH : 0;
    const size_t length = stg_name_length(option);
    return length > skipped && length - skipped <= strlen(name) &&
           stg_folds_alike(option->name, NEGATION, skipped) &&
           stg_folds_alike(option->name + skipped, name, length - skipped);
}

typedef struct search {
    const stg_table_t *table;
    const stg_word_t *abbreviation;
    stg_word_t match;
    bool is_ambiguous;
} search_t;

static bool mean_the_same(const stg_word_t *a, const stg_word_t *b)
{
    return a->meaning == b->meaning && a->flag == b->flag &&
           stg_name_id(a->found) == stg_name_id(b->found);
}

/* The program had no such option before it had this library, so that one yields to its own. */
static bool is_built_in(const stg_word_t *option)
{
    return option->meaning == STG_WORD_CONFIG || option->meaning == STG_WORD_NEGATION;
}

static void offer(const char *name, bool is_negation, void *data)
{
    search_t *const search = data;
    if (!stg_abbreviates(search->abbreviation, name, is_negation))
        return;
    stg_word_t match = {.token = search->abbreviation->token, .name = search->abbreviation->name};
    match.meaning =
        (is_negation ? find_negated : find_whole)(search->table, &match, name, strlen(name));
    if (search->match.name && is_built_in(&match) != is_built_in(&search->match)) {
        if (is_built_in(&match))
            return;
        search->match.name = NULL;
        search->is_ambiguous = false;
    }
    search->is_ambiguous |= search->match.name && !mean_the_same(&match, &search->match);
    search->match = match;
}

void stg_identify_long(const stg_vocabulary_t *vocabulary, stg_word_t *option)
{
    const stg_table_t *const table = vocabulary->table;
    option->meaning = find_whole(table, option, option->name, stg_name_length(option));
    if (!table->header.is_like_getopt ||
        (option->meaning != STG_WORD_UNKNOWN &&
         stg_is_in_command(table, stg_commands_of(table, option), vocabulary->command)))
        return;
    search_t search = {.table = table, .abbreviation = option};
    stg_visit_long_options(vocabulary, offer, &search);
    if (search.match.name && !search.is_ambiguous)
        *option = search.match;
}
