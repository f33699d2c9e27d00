#include "schema/clauses.h"

#include "common/text.h"
#include "support/quotes.h"
#include "types/paths.h"
#include "types/value.h"

#include <string.h>

/* A quote opens a quoted value only after one of these characters. */
static const char BEFORE_VALUE[] = " \t=<>";

const char *stg_clause_text(stg_compiler_t *compiler, const stg_key_t *key)
{
    return stg_skip_space(stg_key_text(compiler, key, BEFORE_VALUE));
}

settings_id_t stg_read_setting_name(stg_compiler_t *compiler, const stg_key_t *key,
                                    const char **text)
{
    const stg_table_t *const table = compiler->table;
    const char *const name = stg_skip_space(*text);
    size_t length = 0;
    while (stg_is_word(stg_fold(name[length])))
        length++;
    *text = stg_skip_space(name + length);

    const stg_name_record_t *const member = stg_find_declared_member(table, name, length);
    const stg_name_record_t *const found = member ? member : stg_find_name(table, name, length);
    if (found && found->kind == STG_NAME_CURRENT)
        return table->settings[stg_name_id(found)].type ? stg_name_id(found) : SETTINGS_NO_ID;
    if (!length) {
        stg_schema_error(compiler, key, "%s: a setting's name is missing before \"%s\"", key->name,
                         stg_excerpt_of(name).text);
        return SETTINGS_NO_ID;
    }
    stg_schema_error(compiler, key, "%s: no setting is named \"%s\"", key->name,
                     stg_excerpt(name, length).text);
    if (stg_report_is_full(&compiler->report, STG_ERROR))
        return SETTINGS_NO_ID;
    settings_id_t near = stg_nearest_path(table, name, length, &(stg_slice_t){0});
    if (near < 0)
        near = stg_nearest_setting(table, name, length);
    stg_suggest_in_last_error(compiler, near < 0 ? NULL : stg_name(stg_setting(table, near)));
    return SETTINGS_NO_ID;
}

static bool read_constant(stg_compiler_t *compiler, const stg_key_t *key, settings_id_t id,
                          const char *text, stg_clause_t *clause)
{
    text = stg_skip_space(text);
    size_t length = stg_trimmed_length(text, strlen(text));
    char *const plain = stg_arena_text(&compiler->arena, text, length);
    if (!plain)
        return false;
    if (!length) {
        stg_schema_error(compiler, key, "%s: a value is missing; write \"\" for an empty one",
                         key->name);
        return false;
    }
    if (stg_is_quote(*text) && stg_closing_quote(text) == text + length - 1)
        plain[stg_unquote(text, text + length - 1, plain)] = '\0';
    settings_value_t value;
    if (!stg_key_parse(compiler, key, stg_setting(compiler->table, id), plain,
                       clause->op == STG_OP_ASSIGN, &value))
        return false;
    clause->constant = stg_add_constant(compiler, stg_setting(compiler->table, id), &value);
    return true;
}

/* Returns the text after the operator, or NULL after a mistake. */
static const char *read_operator(stg_compiler_t *compiler, const stg_key_t *key, settings_id_t id,
                                 const char *text, stg_clause_t *clause)
{
    const stg_setting_t setting = stg_setting(compiler->table, id);
    const size_t length = strspn(text, "=!<>");
    stg_operator_t op = STG_OP_EQUAL;
    while (op <= STG_OP_GREATER_OR_EQUAL && !stg_is_spelt(text, length, stg_operator_text(op)))
        op++;
    clause->op = op;
    if (op > STG_OP_GREATER_OR_EQUAL)
        stg_schema_error(compiler, key,
                         "%s: \"%s\" is no test; write == != < <= > or >=, then a value", key->name,
                         stg_excerpt_of(text).text);
    else if (op > STG_OP_NOT_EQUAL && !stg_storage_is_ordered(stg_storage(setting)))
        stg_schema_error(compiler, key,
                         "%s: %s is no number, so it takes only == and !=", key->name,
                         stg_name(setting));
    else
        return stg_skip_space(text + length);
    return NULL;
}

bool stg_read_comparison(stg_compiler_t *compiler, const stg_key_t *key, settings_id_t id,
                         const char *text, stg_clause_t *clause)
{
    text = read_operator(compiler, key, id, text, clause);
    return text && read_constant(compiler, key, id, text, clause);
}

/* Returns the length of the separator between two clauses that starts at `at`, or 0. */
typedef size_t separator_fn(const char *at);
typedef void clause_fn(stg_compiler_t *compiler, const stg_key_t *key, const char *text,
                       stg_span_t *clauses);

/* Returns the first separator outside quotes, or the end of the text. */
static const char *find_separator(const char *text, separator_fn *separator)
{
    /* After one unclosed quote no other is searched for its end, which keeps the time linear. */
    bool may_quote = true;
    const char *at = text;
    for (; *at && !separator(at); at++) {
        if (may_quote && at > text && stg_is_quote(*at) && strchr(BEFORE_VALUE, at[-1])) {
            const char *const close = stg_closing_quote(at);
            may_quote = close != NULL;
            at = close ? close : at;
        }
    }
    return at;
}

static stg_span_t read_clauses(stg_compiler_t *compiler, const stg_key_t *key,
                               separator_fn *separator, clause_fn *read)
{
    stg_span_t clauses = {0};
    for (; key; key = stg_next_repeat(key)) {
        const char *text = stg_clause_text(compiler, key);
        for (const char *end = NULL; !end || *end; text = end + separator(end)) {
            end = find_separator(text, separator);
            if (*end == '|')
                stg_schema_error(compiler, key, "there is no ||; write a rule for each case");
            const char *const part = stg_arena_text(&compiler->arena, text, (size_t)(end - text));
            if (part)
                read(compiler, key, stg_skip_space(part), &clauses);
        }
    }
    return clauses;
}

static size_t test_separator(const char *at)
{
    return (*at == '&' || *at == '|') && at[1] == *at ? 2 : 0;
}

static void read_operand(stg_compiler_t *compiler, const stg_key_t *key, const char *text,
                         stg_clause_t test, stg_span_t *clauses)
{
    const stg_setting_t setting = stg_setting(compiler->table, (settings_id_t)test.setting);
    /* No number starts with a letter, so such an operand is another setting's name. */
    if (!stg_storage_is_ordered(stg_storage(setting)) || !stg_is_letter(*text)) {
        if (read_constant(compiler, key, (settings_id_t)test.setting, text, &test))
            stg_add_clause(compiler, clauses, test);
        return;
    }
    const settings_id_t other = stg_read_setting_name(compiler, key, &text);
    if (other < 0)
        return;
    if (*text || compiler->settings[other].type != setting.record->type)
        stg_schema_error(compiler, key,
                         "%s: compare %s with a value, or with one setting of its type", key->name,
                         stg_name(setting));
    stg_add_clause(compiler, clauses, test);
    stg_add_clause(compiler, clauses,
                   (stg_clause_t){.setting = (uint32_t)other, .op = STG_OP_OPERAND});
}

static void read_test(stg_compiler_t *compiler, const stg_key_t *key, const char *text,
                      stg_span_t *clauses)
{
    const bool negated = *text == '!';
    text += negated;
    const settings_id_t id = stg_read_setting_name(compiler, key, &text);
    if (id < 0)
        return;
    stg_clause_t test = {.setting = (uint32_t)id, .op = negated ? STG_OP_FALSE : STG_OP_TRUE};
    if (*text && negated) {
        stg_schema_error(compiler, key, "%s: ! goes before a name alone", key->name);
    } else if (*text) {
        const char *const operand = read_operator(compiler, key, id, text, &test);
        if (operand)
            read_operand(compiler, key, operand, test, clauses);
    } else if (compiler->settings[id].type == SETTINGS_TYPE_CHOICE) {
        stg_schema_error(compiler, key,
                         "%s: a choice is neither true nor false; compare it with ==", key->name);
    } else {
        stg_add_clause(compiler, clauses, test);
    }
}

stg_span_t stg_read_tests(stg_compiler_t *compiler, const stg_key_t *key)
{
    return read_clauses(compiler, key, test_separator, read_test);
}

/* A comma separates assignments only before NAME=. Any other belongs to a list or to ranges. */
static size_t assignment_separator(const char *at)
{
    if (*at != ',')
        return 0;
    const char *const name = stg_skip_space(at + 1);
    const char *end = name;
    while (stg_is_word(stg_fold(*end)))
        end++;
    return end > name && *stg_skip_space(end) == '=';
}

static void read_assignment(stg_compiler_t *compiler, const stg_key_t *key, const char *text,
                            stg_span_t *clauses)
{
    const settings_id_t id = stg_read_setting_name(compiler, key, &text);
    if (id < 0)
        return;
    stg_clause_t clause = {.setting = (uint32_t)id, .op = STG_OP_ASSIGN};
    if (*text != '=' || text[1] == '=')
        stg_schema_error(compiler, key, "%s: write NAME=VALUE, with commas between several",
                         key->name);
    else if (id == stg_find_setting(compiler->table, STG_CONFIG_FILE))
        stg_schema_error(compiler, key, "%s: a %s can't name config files", key->name,
                         stg_section_word(compiler->section->kind));
    else if (compiler->settings[id].type == SETTINGS_TYPE_MAP)
        stg_schema_error(compiler, key, "%s: a %s can't set a map", key->name,
                         stg_section_word(compiler->section->kind));
    else if (read_constant(compiler, key, id, text + 1, &clause))
        stg_add_clause(compiler, clauses, clause);
}

stg_span_t stg_read_assignments(stg_compiler_t *compiler, const stg_key_t *key)
{
    return read_clauses(compiler, key, assignment_separator, read_assignment);
}
