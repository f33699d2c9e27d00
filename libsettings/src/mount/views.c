/* Shows a snapshot under another table. The origins and the values are shared; only what is
 * arranged by id, by group or by rule is made anew. */
#include "mount/mount.h"

#include <string.h>

typedef struct projection {
    const settings_snapshot_t *from;
    settings_snapshot_t *to;
    stg_arena_t *arena;
    stg_arena_t scratch;
    settings_id_t *ids; /* by record of `from`: its id in `to` plus 1, or 0 */
    uint32_t *rules;    /* by rule of `to`: its number in `from` plus 1, or 0 */
    uint32_t *groups;   /* by group of `to`, likewise */
} projection_t;

static bool start(projection_t *projection, const stg_table_t *table)
{
    const settings_snapshot_t *const from = projection->from;
    stg_arena_t *const scratch = &projection->scratch;
    projection->ids = stg_arena_zeroed(scratch, from->table->record_count, sizeof *projection->ids);
    projection->rules = stg_arena_zeroed(scratch, table->rule_count, sizeof *projection->rules);
    projection->groups = stg_arena_zeroed(scratch, table->group_count, sizeof *projection->groups);
    settings_snapshot_t *const to = stg_arena_copy(projection->arena, from, sizeof *from);
    projection->arena->failed |= scratch->failed;
    if (projection->arena->failed)
        return false;
    to->table = table;
    to->slot = NULL;
    to->views = NULL;
    to->view_count = 0;
    to->older = to->start = NULL;
    to->arena = (stg_arena_t){0};
    projection->to = to;
    return true;
}

/* The two layouts are of one schema. */
static void pair_up(const projection_t *projection, const stg_layout_t *from,
                    const stg_layout_t *to)
{
    const uint32_t count = from->settings.count + from->members.count + from->items.count;
    for (settings_id_t own = 0; (uint32_t)own < count; own++)
        if (stg_id_in_layout(from, own) >= 0)
            projection->ids[stg_id_in_layout(from, own)] = stg_id_in_layout(to, own) + 1;
    for (uint32_t i = 0; i < to->rules.count; i++)
        projection->rules[to->rules.first + i] = from->rules.first + i + 1;
    for (uint32_t i = 0; i < to->groups.count; i++)
        projection->groups[to->groups.first + i] = from->groups.first + i + 1;
}

static bool *by_rule(const projection_t *projection, const bool *flags)
{
    const size_t count = projection->to->table->rule_count;
    bool *const copy = flags ? stg_arena_zeroed(projection->arena, count, sizeof *copy) : NULL;
    for (size_t i = 0; copy && i < count; i++)
        copy[i] = projection->rules[i] && flags[projection->rules[i] - 1];
    return copy;
}

static void *by_declaration(const projection_t *projection, const void *items, size_t size)
{
    char *const copy =
        items ? stg_arena_zeroed(projection->arena, projection->to->table->declaration_count, size)
              : NULL;
    for (size_t id = 0; copy && id < projection->from->table->declaration_count; id++)
        if (projection->ids[id])
            memcpy(copy + (size_t)(projection->ids[id] - 1) * size, (const char *)items + id * size,
                   size);
    return copy;
}

/* A node keeps its number, so the ids of its values stay the same. */
static stg_node_t *project_node(const projection_t *projection, const stg_node_t *node)
{
    if (!node || !projection->ids[node->head])
        return NULL;
    stg_node_t *const copy = stg_arena_copy(
        projection->arena, node, sizeof *node + node->id_count * sizeof(settings_origin_t *));
    if (!copy)
        return NULL;
    copy->head = projection->ids[node->head] - 1;
    if (node->map >= 0 && node->map < STG_FIRST_NODE_ID)
        copy->map = projection->ids[node->map] - 1;
    copy->fired = by_rule(projection, node->fired);
    return copy;
}

static void project_nodes(const projection_t *projection)
{
    const settings_snapshot_t *const from = projection->from;
    settings_snapshot_t *const to = projection->to;
    stg_arena_t *const arena = projection->arena;
    to->nodes = stg_arena_zeroed(arena, from->node_count, sizeof(stg_node_t *));
    for (size_t i = 0; to->nodes && i < from->node_count; i++)
        to->nodes[i] = project_node(projection, from->nodes[i]);
    stg_nodes_t *const instances =
        stg_arena_zeroed(arena, to->table->group_count, sizeof *instances);
    to->instances = instances;
    for (size_t i = 0; from->instances && !arena->failed && i < to->table->group_count; i++) {
        const stg_nodes_t old =
            projection->groups[i] ? from->instances[projection->groups[i] - 1] : (stg_nodes_t){0};
        stg_node_t **const items =
            old.count ? stg_arena_zeroed(arena, old.count, sizeof(stg_node_t *)) : NULL;
        for (size_t j = 0; items && to->nodes && j < old.count; j++)
            items[j] = to->nodes[stg_node_number(old.items[j]->id)];
        instances[i] = (stg_nodes_t){.items = items, .count = old.count};
    }
}

static void project(const projection_t *projection)
{
    const settings_snapshot_t *const from = projection->from;
    settings_snapshot_t *const to = projection->to;
    to->chains =
        by_declaration(projection, (const void *)from->chains, sizeof(settings_origin_t *));
    to->follows_others = by_declaration(projection, from->follows_others, sizeof(bool));
    to->fired = by_rule(projection, from->fired);
    to->fixed_tests_hold = by_rule(projection, from->fixed_tests_hold);
    project_nodes(projection);
}

/* The host's record of inactive categories has the plug-in's prefix in every name. */
static void list_inactive_categories(settings_snapshot_t *view, stg_arena_t *arena)
{
    view->categories = (stg_map_t){0};
    for (size_t i = 0; view->fired && i < view->table->rule_count; i++)
        stg_note_inactive_categories(view, arena, &view->table->rules[i], view->fired[i]);
}

static settings_snapshot_t *make_view(settings_snapshot_t *snapshot, const stg_layout_t *layout)
{
    projection_t projection = {.from = snapshot, .arena = &snapshot->arena};
    if (start(&projection, layout->table)) {
        const stg_layout_t own = stg_own_layout(layout->defaults, "");
        pair_up(&projection, layout, &own);
        project(&projection);
        projection.to->values = (const char *)snapshot->values + layout->values.first;
        list_inactive_categories(projection.to, &snapshot->arena);
    }
    stg_arena_free(&projection.scratch);
    return projection.to;
}

void stg_make_views(stg_load_t *load)
{
    settings_snapshot_t *const snapshot = load->snapshot;
    const stg_plugins_t *const plugins = load->table->plugins;
    settings_snapshot_t **const views =
        stg_arena_zeroed(&snapshot->arena, plugins->count, sizeof(settings_snapshot_t *));
    size_t count = 0;
    for (size_t i = 1; views && i < plugins->count; i++) {
        const stg_layout_t *const layout = &plugins->layouts[i];
        if (layout->table)
            views[count++] = make_view(snapshot, layout);
    }
    snapshot->views = views;
    snapshot->view_count = snapshot->arena.failed ? 0 : count;
}

/* Returns the layouts of a table, which are in `own` unless it is a joined one. */
static const stg_layout_t *layouts_of(const stg_table_t *table, stg_layout_t *own, size_t *count)
{
    *own = stg_own_layout(&(settings_snapshot_t){.table = table}, "");
    own->defaults = NULL;
    *count = table->plugins ? table->plugins->count : 1;
    return table->plugins ? table->plugins->layouts : own;
}

static void carry(const projection_t *projection, char *values, bool *is_newcomer)
{
    const stg_table_t *const table = projection->to->table;
    stg_layout_t old_own, new_own;
    size_t old_count, new_count;
    const stg_layout_t *const old = layouts_of(projection->from->table, &old_own, &old_count);
    const stg_layout_t *const now = layouts_of(table, &new_own, &new_count);
    for (size_t i = 0; i < old_count; i++) {
        for (size_t j = 0; old[i].table && j < new_count; j++) {
            if (old[i].table != now[j].table && (i || j))
                continue;
            pair_up(projection, &old[i], &now[j]);
            memcpy(values + now[j].values.first,
                   (const char *)projection->from->values + old[i].values.first,
                   now[j].values.count);
        }
    }
    project(projection);
    memset(is_newcomer, true, table->declaration_count);
    for (size_t id = 0; id < projection->from->table->declaration_count; id++)
        if (projection->ids[id])
            is_newcomer[projection->ids[id] - 1] = false;
    projection->to->values = values;
    projection->to->is_newcomer = is_newcomer;
}

settings_snapshot_t *stg_carry_to_table(const settings_snapshot_t *snapshot,
                                        const stg_table_t *table)
{
    stg_arena_t arena = {0};
    projection_t projection = {.from = snapshot, .arena = &arena};
    char *const values = stg_arena_copy(&arena, table->defaults, table->values_size);
    bool *const is_newcomer = stg_arena_zeroed(&arena, table->declaration_count, sizeof(bool));
    if (start(&projection, table))
        carry(&projection, values, is_newcomer);
    stg_arena_free(&projection.scratch);
    if (!projection.to || arena.failed) {
        stg_arena_free(&arena);
        return NULL;
    }
    projection.to->arena = arena;
    return projection.to;
}
