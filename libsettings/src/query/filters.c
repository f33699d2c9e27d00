/* The filters that choose which settings the query command shows. */
#include "query/query.h"

#include "common/text.h"
#include "support/suggest.h"
#include "writers/formats.h"
#include "writers/headings.h"
#include "writers/output.h"

#include <regex.h>
#include <string.h>

struct stg_pattern {
    regex_t regex;
    stg_flag_t flag;
    bool negated;
};

static const char *category_named(const char *word)
{
    static const char scope[] = "settings::";
    return stg_is_spelt(word, strnlen(word, strlen(scope)), scope) ? word + strlen(scope) : word;
}

static bool check_category(stg_query_t *query, const char *word)
{
    const stg_table_t *const table = query->writer.table;
    const char *const category = category_named(word);
    for (settings_id_t id = 0; stg_is_declared(table, id); id++)
        if (settings_in_category(query->registry, id, category))
            return true;
    stg_suggestion_t suggestion = stg_suggestion_for(category, strlen(category));
    for (settings_id_t id = 0; stg_is_declared(table, id); id++)
        for (size_t i = 0; i < table->settings[id].categories.count; i++)
            stg_suggestion_offer(&suggestion, stg_word(table, table->settings[id].categories, i));
    return stg_query_report_unknown(query, "category", word, suggestion.best, "--list-categories");
}

static bool is_pattern(stg_flag_t flag)
{
    return flag == STG_FLAG_FILTER || flag == STG_FLAG_CATEGORY_FILTER || flag == STG_FLAG_PATTERN;
}

static bool compile_pattern(stg_query_t *query, const stg_use_t *use)
{
    stg_pattern_t *const pattern = &query->patterns[query->pattern_count];
    pattern->flag = use->flag;
    pattern->negated = *use->word == '~';
    const int error =
        regcomp(&pattern->regex, use->word + pattern->negated,
                REG_EXTENDED | (query->request.given[STG_FLAG_IGNORE_CASE] ? REG_ICASE : 0));
    if (!error) {
        query->pattern_count++;
        return true;
    }
    char why[80];
    regerror(error, &pattern->regex, why, sizeof why);
    return stg_query_report(query, error == REG_ESPACE ? STG_EXIT_FAILED : STG_EXIT_USAGE,
                            "bad pattern \"%s\": %s", use->word, why);
}

static void mark_matches(const char *cell, bool *marks, const void *data)
{
    const stg_query_t *const query = data;
    for (size_t i = 0; i < query->pattern_count; i++) {
        const stg_pattern_t *const pattern = &query->patterns[i];
        if (pattern->negated || pattern->flag == STG_FLAG_CATEGORY_FILTER)
            continue;
        regmatch_t match;
        for (const char *at = cell;
             *at && regexec(&pattern->regex, at, 1, &match, at > cell ? REG_NOTBOL : 0) == 0;) {
            const char *const end = at + match.rm_eo;
            for (const char *byte = at + match.rm_so; byte < end; byte++)
                marks[byte - cell] = true;
            at = end > at ? end : at + 1;
        }
    }
    /* In the C locale, a match may end within a character. */
    for (size_t i = 1; cell[i - 1]; i++)
        if ((cell[i] & 0xc0) == 0x80)
            marks[i] = marks[i - 1];
}

bool stg_prepare_filters(stg_query_t *query)
{
    size_t count = 0;
    for (const stg_use_t *use = query->request.uses; use->word; use++)
        count += is_pattern(use->flag);
    query->patterns = stg_arena_zeroed(&query->writer.arena, count + 1, sizeof *query->patterns);
    if (!query->patterns)
        return stg_query_check(query, SETTINGS_ERROR_MEMORY);
    bool fine = true;
    for (const stg_use_t *use = query->request.uses; use->word; use++) {
        if (use->flag == STG_FLAG_CATEGORIES)
            fine &= check_category(query, use->word);
        else if (is_pattern(use->flag))
            fine &= compile_pattern(query, use);
    }
    if (query->request.given[STG_FLAG_HIGHLIGHT]) {
        query->writer.style.mark = mark_matches;
        query->writer.style.mark_data = query;
    }
    return fine;
}

void stg_free_filters(stg_query_t *query)
{
    for (size_t i = 0; i < query->pattern_count; i++)
        regfree(&query->patterns[i].regex);
}

static bool matches_text(stg_query_t *query, const stg_pattern_t *pattern, const char *text)
{
    const int result = regexec(&pattern->regex, text, 0, NULL, 0);
    if (result != 0 && result != REG_NOMATCH)
        query->writer.status = SETTINGS_ERROR_MEMORY;
    return result == 0;
}

/* A pattern may match the name with underscores or with dashes. In an answer that is no table, the
 * only cell that it may match is the variable. */
static bool matches_setting(stg_query_t *query, const stg_pattern_t *pattern, stg_setting_t setting)
{
    stg_writer_t *const writer = &query->writer;
    const stg_flag_t action = query->request.action;
    if (pattern->flag != STG_FLAG_FILTER &&
        matches_text(query, pattern, stg_cell(writer, setting, STG_COLUMN_CATEGORIES)))
        return true;
    if (pattern->flag == STG_FLAG_CATEGORY_FILTER)
        return false;
    const char *const name = stg_path_of(writer, setting);
    for (const char *at = name; *at; at++)
        stg_buffer_putc(&writer->scratch, (char)(*at == '_' ? '-' : *at));
    if (matches_text(query, pattern, stg_take_scratch(writer)) ||
        matches_text(query, pattern, name) ||
        (setting.node && matches_text(query, pattern, stg_name(setting))))
        return true;
    const bool has_cells =
        action == STG_FLAG_SETTINGS || action == STG_FLAG_CSV || action == STG_FLAG_JSON;
    for (stg_column_t i = 0; i < (has_cells ? STG_COLUMNS : 1); i++)
        if (writer->style.columns[i] && matches_text(query, pattern, stg_cell(writer, setting, i)))
            return true;
    return false;
}

static bool passes_patterns(stg_query_t *query, stg_flag_t flag, stg_setting_t setting)
{
    bool asked = false;
    bool found = false;
    for (size_t i = 0; i < query->pattern_count; i++) {
        const stg_pattern_t *const pattern = &query->patterns[i];
        if (pattern->flag != flag)
            continue;
        const bool matched = matches_setting(query, pattern, setting);
        if (matched && pattern->negated)
            return false;
        asked |= !pattern->negated;
        found |= matched;
    }
    return found || !asked;
}

static bool passes_categories(const stg_query_t *query, settings_id_t id)
{
    const stg_request_t *const request = &query->request;
    for (const stg_use_t *use = request->uses; use->word; use++)
        if (use->flag == STG_FLAG_CATEGORIES &&
            settings_in_category(query->registry, id, category_named(use->word)))
            return true;
    return !request->last[STG_FLAG_CATEGORIES];
}

static bool passes_filters(stg_query_t *query, stg_setting_t setting)
{
    const stg_request_t *const request = &query->request;
    const settings_snapshot_t *const snapshot = query->writer.snapshot;
    const settings_id_t id = stg_id(setting);
    return passes_categories(query, id) &&
           (!request->given[STG_FLAG_AVAILABLE] || settings_is_active(snapshot, id)) &&
           (!request->given[STG_FLAG_CHANGED] || settings_is_changed(snapshot, id)) &&
           passes_patterns(query, STG_FLAG_FILTER, setting) &&
           passes_patterns(query, STG_FLAG_CATEGORY_FILTER, setting) &&
           passes_patterns(query, STG_FLAG_PATTERN, setting);
}

static bool hides_advanced(const stg_request_t *request)
{
    return (request->action == STG_FLAG_SETTINGS || request->action == STG_FLAG_CSV ||
            request->action == STG_FLAG_GENERATE) &&
           !request->given[STG_FLAG_ADVANCED] && !request->given[STG_FLAG_CHANGED] &&
           !request->last[STG_FLAG_CATEGORIES];
}

/* A pattern that matches nothing but names a file was probably meant to follow --config. */
static bool report_no_match(stg_query_t *query)
{
    const char *const word = query->request.last[STG_FLAG_PATTERN];
    if (word && stg_would_replace(word))
        return stg_query_report_stray(query);
    stg_query_report(query, STG_EXIT_OK, "nothing matches");
    return true;
}

bool stg_apply_filters(stg_query_t *query)
{
    stg_writer_t *const writer = &query->writer;
    const stg_flag_t action = query->request.action;
    if (action < STG_FLAG_MARKDOWN)
        stg_choose_instances(writer, action == STG_FLAG_GENERATE);
    settings_id_t *const ids = stg_arena_zeroed(&writer->arena, writer->count, sizeof *ids);
    size_t count = 0;
    bool any_passed = false;
    for (size_t i = 0; ids && i < writer->count; i++) {
        const settings_id_t id = writer->ids[i];
        /* A config file must have every instance, even one whose members no one has set. */
        const bool is_set = stg_user_origin(writer->snapshot, id) ||
                            (action == STG_FLAG_GENERATE && stg_chosen(writer, i).node);
        const bool passed = passes_filters(query, stg_chosen(writer, i));
        any_passed |= passed;
        if (!passed && !(is_set && action == STG_FLAG_GENERATE))
            continue;
        if (!is_set && hides_advanced(&query->request) &&
            settings_in_category(query->registry, id, STG_ADVANCED))
            query->hidden++;
        else
            ids[count++] = id;
    }
    writer->ids = ids;
    writer->count = count;
    return stg_query_check(query, stg_writer_status(writer)) &&
           (any_passed || !query->pattern_count || report_no_match(query));
}
