#include "writers/headings.h"

#include "common/map.h"

#include <stdlib.h>
#include <string.h>

const char *stg_main_category(stg_setting_t setting)
{
    const stg_span_t categories = setting.record->categories;
    for (size_t i = 0; i < categories.count; i++)
        if (strcmp(stg_word(setting.table, categories, i), STG_ADVANCED) != 0)
            return stg_word(setting.table, categories, i);
    return categories.count ? STG_ADVANCED : "";
}

typedef struct entry {
    uint32_t group;
    uintptr_t category; /* the address of the category's first entry; 0 without a category */
    settings_id_t id;
} entry_t;

static int by_heading(const void *left, const void *right)
{
    const entry_t *const a = left;
    const entry_t *const b = right;
    if (a->group != b->group)
        return a->group < b->group ? -1 : 1;
    return a->category == b->category ? a->id - b->id : a->category < b->category ? -1 : 1;
}

static const char *category_heading(stg_setting_t setting)
{
    return setting.record->group ? "" : stg_main_category(setting);
}

void stg_sort_by_heading(stg_writer_t *writer)
{
    entry_t *const entries = stg_arena_zeroed(&writer->arena, writer->count, sizeof *entries);
    settings_id_t *const ids = stg_arena_zeroed(&writer->arena, writer->count, sizeof *ids);
    if (!entries || !ids)
        return;
    stg_map_t firsts = {0};
    for (size_t i = 0; i < writer->count; i++) {
        const stg_setting_t setting = stg_chosen(writer, i);
        const char *const category = category_heading(setting);
        const void *const first = stg_map_get(&firsts, category, strlen(category));
        entries[i] =
            (entry_t){.group = setting.record->group,
                      .category = !*category ? 0 : (uintptr_t)(first ? first : &entries[i]),
                      .id = writer->ids[i]};
        if (!first)
            stg_map_put(&firsts, &writer->arena, category, strlen(category), &entries[i]);
    }
    qsort(entries, writer->count, sizeof *entries, by_heading);
    for (size_t i = 0; i < writer->count; i++)
        ids[i] = entries[i].id;
    writer->ids = ids;
}

bool stg_starts_heading(const stg_writer_t *writer, size_t index)
{
    if (!index)
        return true;
    const stg_setting_t setting = stg_chosen(writer, index);
    const stg_setting_t before = stg_chosen(writer, index - 1);
    return setting.record->group != before.record->group ||
           strcmp(category_heading(setting), category_heading(before)) != 0;
}
