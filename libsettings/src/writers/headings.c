#include "writers/headings.h"

#include "common/map.h"

#include <stdlib.h>
#include <string.h>

const char *stg_heading_of(stg_setting_t setting)
{
    const stg_span_t categories = setting.record->categories;
    for (size_t i = 0; i < categories.count; i++)
        if (strcmp(stg_word(setting.table, categories, i), STG_ADVANCED) != 0)
            return stg_word(setting.table, categories, i);
    return categories.count ? STG_ADVANCED : "";
}

typedef struct place {
    uintptr_t group; /* the address of the group's first entry; 0 without a category */
    settings_id_t id;
} entry_t;

static int by_heading(const void *left, const void *right)
{
    const entry_t *const a = left;
    const entry_t *const b = right;
    return a->group == b->group ? a->id - b->id : a->group < b->group ? -1 : 1;
}

void stg_sort_by_heading(stg_writer_t *writer)
{
    entry_t *const entries = stg_arena_zeroed(&writer->arena, writer->count, sizeof *entries);
    settings_id_t *const ids = stg_arena_zeroed(&writer->arena, writer->count, sizeof *ids);
    if (!entries || !ids)
        return;
    stg_map_t firsts = {0};
    for (size_t i = 0; i < writer->count; i++) {
        const char *const group = stg_heading_of(stg_chosen(writer, i));
        const void *const first = stg_map_get(&firsts, group, strlen(group));
        entries[i] = (entry_t){.group = !*group ? 0 : (uintptr_t)(first ? first : &entries[i]),
                               .id = writer->ids[i]};
        if (!first)
            stg_map_put(&firsts, &writer->arena, group, strlen(group), &entries[i]);
    }
    qsort(entries, writer->count, sizeof *entries, by_heading);
    for (size_t i = 0; i < writer->count; i++)
        ids[i] = entries[i].id;
    writer->ids = ids;
}

const char *stg_heading_at(const stg_writer_t *writer, size_t index)
{
    const char *const group = stg_heading_of(stg_chosen(writer, index));
    return index && strcmp(group, stg_heading_of(stg_chosen(writer, index - 1))) == 0 ? NULL
                                                                                      : group;
}
