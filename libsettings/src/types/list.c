#include "types/list.h"

#include "common/text.h"
#include "support/quotes.h"
#include "support/typography.h"
#include "types/parsers.h"

#include <string.h>

static bool is_gap(char c, const char *separators)
{
    return stg_is_space(c) || (c && strchr(separators, c));
}

/* Returns the separator that a printed list has between its items, or NULL if none is fit for it.
 */
const char *stg_find_joiner(const char *separators)
{
    const char *const joiner = strchr(separators, ',') ? "," : strpbrk(separators, ";:|");
    return joiner ? joiner : strchr(separators, ' ');
}

/* A quote is no separator: where a space does not split the list, `"a b" c` is one item, quotes and
 * all. But two quoted items need only a space between them. */
static bool is_end_of_item(const char *after_quote, const char *separators)
{
    while (stg_is_space(*after_quote) && !strchr(separators, *after_quote))
        after_quote++;
    return !*after_quote || strchr(separators, *after_quote) || stg_is_quote(*after_quote);
}

/* Copies each item, with its NUL, to `out`, which is as long as the text. Returns why the text is
 * malformed, or NULL. */
static const char *copy_items(const char *text, const char *separators, char *out, size_t *count)
{
    for (*count = 0;; ++*count) {
        while (is_gap(*text, separators))
            text++;
        if (!*text)
            return NULL;
        const char *const close = stg_is_quote(*text) ? stg_closing_quote(text) : NULL;
        if (stg_is_quote(*text) && !close)
            return "has no closing quote";
        if (close && close[1] && !is_gap(close[1], separators))
            return "has text straight after a closing quote";
        if (close && is_end_of_item(close + 1, separators)) {
            out += stg_unquote(text, close, out);
            text = close + 1;
        } else {
            const char *const from = close ? close : text;
            const char *const end = from + strcspn(from, separators);
            out = mempcpy(out, text, stg_trimmed_length(text, (size_t)(end - text)));
            text = end;
        }
        *out++ = '\0';
    }
}

bool stg_split(const char *text, const char *separators, stg_arena_t *arena, const char ***items,
               size_t *count, const char **error)
{
    char *item = stg_arena_alloc(arena, strlen(text) + 1);
    *error = item ? copy_items(text, separators, item, count) : NULL;
    if (!item || *error)
        return false;
    *items = stg_arena_alloc(arena, (*count + 1) * sizeof **items);
    if (!*items)
        return false;
    for (size_t i = 0; i < *count; i++, item += strlen(item) + 1)
        (*items)[i] = item;
    (*items)[*count] = NULL;
    return true;
}

/* Gives the item its choice's first spelling. An unknown item stays as it is, where it may. */
static bool parse_chosen_item(stg_parse_t *parse, const char **item, size_t length)
{
    const stg_setting_t setting = parse->setting;
    const int choice = stg_find_choice(setting, *item, length);
    if (choice >= 0) {
        *item = stg_arena_string(parse->arena,
                                 stg_word(setting.table, setting.record->choices, (size_t)choice));
        return true;
    }
    if (!setting.record->keeps_unknown_items || !parse->unknown_items_allowed ||
        stg_nearest_choice(setting, *item, length))
        return stg_refuse_choice(parse, *item, length);
    parse->unknown_items_allowed--;
    return true;
}

static bool parse_list(stg_parse_t *parse, const char *text, settings_value_t *value)
{
    const stg_setting_t setting = parse->setting;
    const char **items;
    size_t count;
    const char *error;
    /* People write "" for nothing. A list of one empty item has a separator after it. */
    if (stg_is_quote(*text) && text[1] == *text && !text[2])
        text = "";
    if (!stg_split(text, stg_separators(setting), parse->arena, &items, &count, &error))
        return error && stg_refuse(parse, "%s", error);

    const size_t length = strlen(text);
    const bool has_choices = setting.record->choices.count;
    const bool is_refused_encoding =
        stg_utf8_valid_length(text, length) < length && !stg_holds_paths(setting);
    for (size_t i = 0; (has_choices || is_refused_encoding) && i < count; i++) {
        const size_t item_length = strlen(items[i]);
        if (!stg_require_utf8(parse, items[i], item_length) ||
            (has_choices && !parse_chosen_item(parse, &items[i], item_length))) {
            parse->bad_part = items[i];
            parse->bad_part_length = item_length;
            return false;
        }
    }
    value->as_list = (settings_list_t){.items = items, .count = count};
    return !parse->arena->failed;
}

bool stg_item_needs_quotes(const char *item, const char *separators)
{
    const size_t length = strlen(item);
    if (!length || stg_is_space(item[length - 1]) || strpbrk(item, separators) ||
        strpbrk(item, "\n\r"))
        return true;
    if (*item == '[' && (stg_is_quote(item[1]) || !strchr(item, ']')))
        return true;
    for (const char *at = item; *at; at++) {
        if (stg_is_lookalike(at))
            return true;
        if ((at == item || stg_is_space(at[-1])) && (strchr("\"'#;", *at) || stg_is_space(*at)))
            return true;
        if (*at == '$' && (at[1] == '{' || stg_identifier_length(at + 1)))
            return true;
    }
    return false;
}

static void print_list(stg_buffer_t *out, stg_setting_t setting, const settings_value_t *value)
{
    const char *const separators = stg_separators(setting);
    const char *const joiner = stg_find_joiner(separators);
    for (size_t i = 0; i < value->as_list.count; i++) {
        const char *const item = value->as_list.items[i];
        if (i)
            stg_buffer_add(out, joiner ? joiner : " ", 1);
        /* Quoted items need only a space between them, whatever the separators are. */
        if (stg_item_needs_quotes(item, separators) || (!joiner && value->as_list.count > 1))
            stg_put_quoted(out, item);
        else
            stg_buffer_puts(out, item);
    }
    if (value->as_list.count == 1 && !*value->as_list.items[0])
        stg_buffer_add(out, joiner ? joiner : separators, 1);
}

void stg_print_quoted_list(stg_buffer_t *out, stg_setting_t setting, settings_list_t list)
{
    const char *const separators = stg_separators(setting);
    const char *const joiner = stg_find_joiner(separators);
    for (size_t i = 0; i < list.count; i++) {
        if (i)
            stg_buffer_add(out, joiner ? joiner : " ", 1);
        stg_put_quoted(out, list.items[i]);
    }
    /* A separator after a lone item shows that the quotes are not meant for a whole list. */
    const char *const visible = stg_skip_space(separators);
    if (list.count == 1 && *visible)
        stg_buffer_putc(out, *visible);
}

const stg_type_t stg_list_type = {
    .name = "list",
    .storage = STG_STORAGE_LIST,
    .accepts = "a list",
    .parse = parse_list,
    .print = print_list,
};

bool settings_list_contains(settings_list_t list, const char *item)
{
    for (size_t i = 0; item && i < list.count; i++)
        if (strcmp(list.items[i], item) == 0)
            return true;
    return false;
}
