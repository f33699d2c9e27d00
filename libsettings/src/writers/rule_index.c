#include "writers/rule_index.h"

#include <stdlib.h>
#include <string.h>

enum { MAX_RULES_A_CATEGORY = 20 };

typedef struct link {
    struct link *next;
    uint32_t rule;
} link_t;

/* The rules that name one setting or one category, in their order. */
typedef struct chain {
    link_t *first, *last;
    size_t count;
    bool is_marked; /* its rules have been marked as shown */
} chain_t;

struct stg_rule_index {
    chain_t *by_setting;
    stg_map_t by_category; /* chain_t */
    stg_map_t by_name;     /* stg_rule_t */
    bool *is_shown;        /* by rule: it concerns a chosen setting */
};

static void add_link(stg_writer_t *writer, chain_t *chain, uint32_t rule)
{
    if (!chain || (chain->last && chain->last->rule == rule))
        return;
    link_t *const link = stg_arena_copy(&writer->arena, &(link_t){.rule = rule}, sizeof *link);
    if (!link)
        return;
    *(chain->last ? &chain->last->next : &chain->first) = link;
    chain->last = link;
    chain->count++;
}

static chain_t *chain_of_category(stg_writer_t *writer, stg_rule_index_t *index, stg_span_t words,
                                  size_t i)
{
    return stg_map_get_or_add(&index->by_category, &writer->arena,
                              stg_word(writer->table, words, i), sizeof(chain_t));
}

static void add_rule(stg_writer_t *writer, stg_rule_index_t *index, uint32_t number)
{
    const stg_table_t *const table = writer->table;
    const stg_rule_t *const rule = &table->rules[number];
    const stg_span_t spans[] = {rule->when, rule->prefer, rule->force};
    for (size_t i = 0; i < sizeof spans / sizeof *spans; i++)
        for (size_t j = 0; j < spans[i].count; j++)
            add_link(writer, &index->by_setting[table->clauses[spans[i].first + j].setting],
                     number);
    for (size_t i = 0; i < rule->inactive.count; i++)
        add_link(writer, chain_of_category(writer, index, rule->inactive, i), number);
    const char *const name = stg_text(table, rule->name);
    stg_map_put(&index->by_name, &writer->arena, name, strlen(name), rule);
}

static void mark_shown(stg_rule_index_t *index, chain_t *chain)
{
    if (!chain || chain->is_marked)
        return;
    chain->is_marked = true;
    for (const link_t *link = chain->first; link; link = link->next)
        index->is_shown[link->rule] = true;
}

/* Returns NULL without memory. */
static stg_rule_index_t *index_of(stg_writer_t *writer)
{
    const stg_table_t *const table = writer->table;
    if (writer->rule_index || writer->arena.failed)
        return writer->rule_index;
    stg_rule_index_t *const index = stg_arena_zeroed(&writer->arena, 1, sizeof *index);
    chain_t *const by_setting =
        stg_arena_zeroed(&writer->arena, table->declaration_count, sizeof *by_setting);
    bool *const is_shown = stg_arena_zeroed(&writer->arena, table->rule_count, sizeof *is_shown);
    if (!index || !by_setting || !is_shown)
        return NULL;
    *index = (stg_rule_index_t){.by_setting = by_setting, .is_shown = is_shown};
    for (uint32_t number = 0; number < table->rule_count; number++)
        add_rule(writer, index, number);
    for (size_t i = 0; i < writer->count; i++) {
        const stg_span_t categories = stg_chosen(writer, i).record->categories;
        mark_shown(index, &by_setting[stg_declared_id(stg_chosen(writer, i))]);
        for (size_t j = 0; j < categories.count; j++)
            mark_shown(index, chain_of_category(writer, index, categories, j));
    }
    writer->rule_index = index;
    return index;
}

static int by_number(const void *left, const void *right)
{
    const uint32_t a = *(const uint32_t *)left;
    const uint32_t b = *(const uint32_t *)right;
    return (a > b) - (a < b);
}

/* Copies at most `limit` of the chain's numbers, and returns how many. */
static size_t copy_numbers(uint32_t *numbers, const chain_t *chain, size_t limit)
{
    size_t count = 0;
    for (const link_t *link = chain->first; link && count < limit; link = link->next)
        numbers[count++] = link->rule;
    return count;
}

stg_rule_list_t stg_rules_of(stg_writer_t *writer, stg_setting_t setting)
{
    stg_rule_index_t *const index = index_of(writer);
    if (!index)
        return (stg_rule_list_t){0};
    const stg_span_t categories = setting.record->categories;
    const chain_t *const own = &index->by_setting[stg_declared_id(setting)];
    uint32_t *const numbers = stg_arena_zeroed(
        &writer->arena, own->count + (size_t)categories.count * MAX_RULES_A_CATEGORY,
        sizeof *numbers);
    stg_rule_list_t list = {.numbers = numbers};
    if (!numbers)
        return list;
    size_t found = copy_numbers(numbers, own, own->count);
    for (size_t i = 0; i < categories.count; i++) {
        const chain_t *const chain = chain_of_category(writer, index, categories, i);
        found += chain ? copy_numbers(numbers + found, chain, MAX_RULES_A_CATEGORY) : 0;
        list.is_cut |= chain && chain->count > MAX_RULES_A_CATEGORY;
    }
    qsort(numbers, found, sizeof *numbers, by_number);
    for (size_t i = 0; i < found; i++)
        if (!list.count || numbers[list.count - 1] != numbers[i])
            numbers[list.count++] = numbers[i];
    return list;
}

const stg_rule_t *stg_next_rule(stg_writer_t *writer, const stg_rule_t *rule)
{
    const stg_table_t *const table = writer->table;
    const stg_rule_index_t *const index = index_of(writer);
    for (size_t next = rule ? (size_t)(rule - table->rules) + 1 : 0;
         index && next < table->rule_count; next++)
        if (index->is_shown[next])
            return &table->rules[next];
    return NULL;
}

const stg_rule_t *stg_rule_named(stg_writer_t *writer, const char *name)
{
    const stg_rule_index_t *const index = index_of(writer);
    return index ? stg_map_get(&index->by_name, name, strlen(name)) : NULL;
}
