/* Which settings a writer writes, and in which order. */
#include "writers/writer.h"

#include <stdlib.h>
#include <string.h>

static int compare(uint64_t a, uint64_t b)
{
    return (a > b) - (a < b);
}

/* A group's declarations come before its instances, which keep their own order. */
static int by_instance(stg_setting_t a, stg_setting_t b)
{
    if (a.record->group != b.record->group)
        return compare(a.record->group, b.record->group);
    if (a.node != b.node)
        return compare(a.node ? a.node->position : 0, b.node ? b.node->position : 0);
    return compare((uint64_t)stg_declared_id(a), (uint64_t)stg_declared_id(b));
}

static int by_key(const void *left, const void *right, void *data)
{
    const stg_writer_t *const writer = data;
    const stg_setting_t a = stg_setting_in(writer->snapshot, *(const settings_id_t *)left);
    const stg_setting_t b = stg_setting_in(writer->snapshot, *(const settings_id_t *)right);
    return a.record->group || b.record->group
               ? by_instance(a, b)
               : strcmp(stg_key_of(writer, a), stg_key_of(writer, b));
}

void stg_sort_chosen(stg_writer_t *writer)
{
    settings_id_t *const ids =
        writer->count ? stg_arena_copy(&writer->arena, writer->ids, writer->count * sizeof *ids)
                      : NULL;
    if (ids) {
        qsort_r(ids, writer->count, sizeof *ids, by_key, writer);
        writer->ids = ids;
    }
}

static int by_id(const void *left, const void *right, void *data)
{
    const stg_writer_t *const writer = data;
    return by_instance(stg_setting_in(writer->snapshot, *(const settings_id_t *)left),
                       stg_setting_in(writer->snapshot, *(const settings_id_t *)right));
}

/* A node's position starts with the lowest rank that has mentioned it. */
static bool is_only_in_policy(const stg_node_t *instance)
{
    return instance->position >> 32 == STG_RANK_POLICY;
}

/* Adds the ids that stand for one chosen member, and returns how many. With NULL it only counts. */
static size_t add_member(const stg_writer_t *writer, stg_setting_t member, bool for_config_file,
                         settings_id_t *ids)
{
    const stg_nodes_t instances =
        member.node ? (stg_nodes_t){0} : stg_instances(writer->snapshot, stg_group_of(member));
    size_t count = instances.count;
    while (for_config_file && count && is_only_in_policy(instances.items[count - 1]))
        count--;
    for (size_t i = 0; ids && i < count; i++)
        ids[i] = stg_id_in(instances.items[i], stg_declared_id(member));
    const bool stays = for_config_file || !count;
    if (ids && stays)
        ids[count] = stg_id(member);
    return count + stays;
}

void stg_choose_instances(stg_writer_t *writer, bool for_config_file)
{
    if (writer->has_instances || !writer->table->group_count)
        return;
    writer->has_instances = true;
    size_t plain_count = 0;
    size_t member_count = 0;
    for (size_t i = 0; i < writer->count; i++) {
        const stg_setting_t setting = stg_chosen(writer, i);
        plain_count += !setting.record->group;
        member_count +=
            setting.record->group ? add_member(writer, setting, for_config_file, NULL) : 0;
    }
    settings_id_t *const ids =
        stg_arena_zeroed(&writer->arena, plain_count + member_count, sizeof *ids);
    if (!ids)
        return;
    settings_id_t *plain = ids;
    settings_id_t *member = ids + plain_count;
    for (size_t i = 0; i < writer->count; i++) {
        const stg_setting_t setting = stg_chosen(writer, i);
        if (setting.record->group)
            member += add_member(writer, setting, for_config_file, member);
        else
            *plain++ = writer->ids[i];
    }
    qsort_r(plain, member_count, sizeof *ids, by_id, writer);
    writer->ids = ids;
    writer->count = plain_count + member_count;
}
