/* Compares the values that a setting accepted with those that it accepts now. */
#include "query/compare.h"

#include "types/command_line.h"
#include "types/parsers.h"
#include "types/units.h"
#include "types/value.h"

#include <math.h>
#include <string.h>

/* Two declarations, or the records of their items. */
typedef struct pair {
    stg_comparison_t *comparison;
    const char *subject;
    stg_setting_t old, new;
    bool is_tested; /* by a rule that can fail the load */
} pair_t;

/* On most machines, a long double holds every integer of 64 bits. */
static long double number_of(stg_setting_t setting, const settings_value_t *value)
{
    switch (stg_storage(setting)) {
    case STG_STORAGE_INT:
        return (long double)value->as_int;
    case STG_STORAGE_UINT:
        return (long double)value->as_uint;
    default:
        return (long double)value->as_double;
    }
}

static bool is_number(stg_setting_t setting)
{
    return stg_storage_is_ordered(stg_storage(setting));
}

static bool has_units(stg_setting_t setting)
{
    return setting.record->type == SETTINGS_TYPE_SIZE ||
           setting.record->type == SETTINGS_TYPE_DURATION;
}

/* Returns what a bare 1 comes to under that name. */
static long double scale_of(stg_writer_t *writer, stg_setting_t setting, const char *name)
{
    stg_buffer_t why = {0};
    stg_parse_t parse = {.setting = setting,
                         .arena = &writer->arena,
                         .why = &why,
                         .unit = stg_alias_unit(setting, name)};
    settings_value_t one;
    const bool has_scale = has_units(setting) && stg_type_of(setting)->parse(&parse, "1", &one);
    stg_buffer_free(&why);
    return has_scale ? number_of(setting, &one) : 1;
}

/* Scales a number as the parser of its new type would, whose result is rounded. */
static long double scaled(stg_setting_t new, long double number, long double factor)
{
    return stg_storage(new) == STG_STORAGE_DOUBLE ? (long double)((double)number * (double)factor)
                                                  : number * factor;
}

bool stg_means_the_same(stg_comparison_t *comparison, stg_setting_t old,
                        const settings_value_t *was, stg_setting_t new, const settings_value_t *is)
{
    stg_writer_t *const writer = comparison->writer;
    if (is_number(old) && is_number(new))
        return scaled(new, number_of(old, was),
                      has_units(old) ? 1 : scale_of(writer, new, stg_own_name(old))) ==
               number_of(new, is);
    const char *const text = stg_exact_text(writer, old, was);
    if (stg_storage(new) == STG_STORAGE_CHOICE)
        return stg_find_choice(new, text, strlen(text)) == is->as_choice;
    return strcmp(text, stg_exact_text(writer, new, is)) == 0;
}

static bool is_text(stg_setting_t setting)
{
    return stg_storage(setting) == STG_STORAGE_STRING;
}

/* Returns whether the new type reads every text that the old one did, limits aside. */
static bool is_wider(stg_setting_t old, stg_setting_t new)
{
    const settings_type_t was = old.record->type;
    const settings_type_t is = new.record->type;
    const bool was_integer = was == SETTINGS_TYPE_INT || was == SETTINGS_TYPE_UINT;
    if (is_text(new))
        return !stg_is_split(old) && was != SETTINGS_TYPE_RANGES;
    if (was_integer)
        return is_number(new) && is != SETTINGS_TYPE_OCTAL;
    return was == SETTINGS_TYPE_DOUBLE && is == SETTINGS_TYPE_DURATION;
}

static long double limit_of(stg_setting_t setting, bool is_max)
{
    const stg_index_t limit = is_max ? setting.record->max : setting.record->min;
    if (limit)
        return number_of(setting, &setting.table->constants[limit]);
    return is_max ? HUGE_VALL : stg_storage(setting) == STG_STORAGE_UINT ? 0 : -HUGE_VALL;
}

static const char *limit_text(stg_writer_t *writer, stg_setting_t setting, bool is_max)
{
    const stg_index_t limit = is_max ? setting.record->max : setting.record->min;
    if (!limit)
        return !is_max && stg_storage(setting) == STG_STORAGE_UINT ? "0" : "none";
    if (!stg_print_in_units(&writer->scratch, setting, &setting.table->constants[limit]))
        stg_print_value(&writer->scratch, setting, &setting.table->constants[limit]);
    return stg_take_scratch(writer);
}

/* `factor` takes an old value to what the same text now gives. */
static bool is_narrower(const pair_t *pair, bool is_max, long double factor)
{
    const long double was = scaled(pair->new, limit_of(pair->old, is_max), factor);
    const long double is = limit_of(pair->new, is_max);
    return is_max ? is < was : is > was;
}

static void compare_limit(const pair_t *pair, bool is_max, long double factor)
{
    stg_writer_t *const writer = pair->comparison->writer;
    if (is_narrower(pair, is_max, factor))
        stg_add_finding(pair->comparison, STG_BREAKS, pair->subject, "the %s is now %s; it was %s",
                        is_max ? "maximum" : "minimum", limit_text(writer, pair->new, is_max),
                        limit_text(writer, pair->old, is_max));
}

/* A bare number under this name may now be in another unit, and so out of range. */
static void compare_unit(const pair_t *pair, const char *name, long double usual_factor)
{
    stg_writer_t *const writer = pair->comparison->writer;
    const long double factor =
        scale_of(writer, pair->new, name) / scale_of(writer, pair->old, name);
    if (factor == usual_factor)
        return;
    const bool can_fail =
        is_narrower(pair, false, factor) || is_narrower(pair, true, factor) || pair->is_tested;
    stg_add_finding(pair->comparison, can_fail ? STG_BREAKS : STG_CHANGES, pair->subject,
                    "a bare number for %s is now in another unit", name);
}

static void compare_numbers(const pair_t *pair)
{
    const stg_setting_t old = pair->old;
    const long double factor =
        has_units(old) ? 1 : scale_of(pair->comparison->writer, pair->new, stg_own_name(old));
    compare_limit(pair, false, factor);
    compare_limit(pair, true, factor);
    compare_unit(pair, stg_own_name(old), factor);
    for (size_t i = 0; i < old.record->aliases.count; i++)
        compare_unit(pair, stg_word(old.table, old.record->aliases, i), factor);
}

static void compare_choice(const pair_t *pair, const char *word, const char *meant)
{
    const int choice = stg_find_choice(pair->new, word, strlen(word));
    const char *const kind = stg_is_command(pair->old) ? "command" : "choice";
    if (choice < 0)
        stg_add_finding(pair->comparison, STG_BREAKS, pair->subject, "the %s %s is gone", kind,
                        word);
    else if (word == meant
                 ? strcmp(stg_word(pair->new.table, pair->new.record->choices, (size_t)choice),
                          word) != 0
                 : choice != stg_find_choice(pair->new, meant, strlen(meant)))
        stg_add_finding(pair->comparison, STG_CHANGES, pair->subject, "the %s %s now means %s",
                        kind, word,
                        stg_word(pair->new.table, pair->new.record->choices, (size_t)choice));
}

static void compare_choices(const pair_t *pair)
{
    const stg_table_t *const table = pair->old.table;
    const stg_setting_record_t *const old = pair->old.record;
    if (!pair->new.record->choices.count)
        return;
    if (!old->choices.count && pair->new.record->keeps_unknown_items)
        stg_add_finding(pair->comparison, STG_BREAKS, pair->subject,
                        "an item that is close to one of its choices is now refused");
    else if (!old->choices.count ||
             (old->keeps_unknown_items && !pair->new.record->keeps_unknown_items))
        stg_add_finding(pair->comparison, STG_BREAKS, pair->subject,
                        "each item must now be one of its choices");
    for (size_t i = 0; i < old->choices.count; i++)
        compare_choice(pair, stg_word(table, old->choices, i), stg_word(table, old->choices, i));
    for (size_t i = 0; i < old->synonyms.count; i += 2)
        compare_choice(pair, stg_word(table, old->synonyms, i),
                       stg_word(table, old->choices, table->words[old->synonyms.first + i + 1]));
}

static void compare_scalars(const pair_t *pair, const char *noun)
{
    const bool is_same = pair->old.record->type == pair->new.record->type;
    const bool takes_all = is_same || is_wider(pair->old, pair->new);
    if (!is_same)
        stg_add_finding(pair->comparison, takes_all ? STG_CHANGES : STG_BREAKS, pair->subject,
                        "%s is now %s; it was %s", noun, stg_type_of(pair->new)->name,
                        stg_type_of(pair->old)->name);
    if (takes_all && is_number(pair->old) && is_number(pair->new))
        compare_numbers(pair);
    if (is_same)
        compare_choices(pair);
}

static bool takes_any_item(stg_setting_t list)
{
    return !list.record->choices.count && (!list.record->items || is_text(stg_items_of(list)));
}

static void compare_items(pair_t pair)
{
    const bool is_free = takes_any_item(pair.new);
    if (strcmp(stg_separators(pair.old), stg_separators(pair.new)) != 0)
        stg_add_finding(pair.comparison,
                        is_free && stg_storage(pair.new) != STG_STORAGE_MAP ? STG_CHANGES
                                                                            : STG_BREAKS,
                        pair.subject, "its separators have changed");
    if (pair.old.record->items && pair.new.record->items) {
        pair.old = stg_items_of(pair.old);
        pair.new = stg_items_of(pair.new);
        compare_scalars(&pair, "the type of its items");
    } else if (!pair.old.record->items && !pair.new.record->items) {
        compare_choices(&pair);
    } else {
        stg_add_finding(pair.comparison, is_free ? STG_CHANGES : STG_BREAKS, pair.subject,
                        "the type of its items has changed");
    }
}

void stg_compare_types(stg_comparison_t *comparison, stg_setting_t old, stg_setting_t new)
{
    const pair_t pair = {.comparison = comparison,
                         .subject = stg_name(old),
                         .old = old,
                         .new = new,
                         .is_tested = comparison->can_fail_load[stg_declared_id(new)]};
    if (stg_is_split(old) && stg_is_split(new) &&
        (stg_storage(old) == STG_STORAGE_MAP) == (stg_storage(new) == STG_STORAGE_MAP))
        compare_items(pair);
    else
        compare_scalars(&pair, "its type");
}
