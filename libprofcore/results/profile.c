#include "results/profile.h"

#include "base/array.h"
#include "profcore_settings.h"

#include <stdarg.h>
#include <stdio.h>

/* Gives 0 without memory. */
static uint32_t new_node(pc_profile_t *profile, uint32_t parent, uint32_t name)
{
    if (profile->node_count == 0) {
        if (!PC_MAKE_ROOM(profile->nodes, 0))
            return 0;
        profile->node_count = 1;
    }
    if (!PC_MAKE_ROOM(profile->nodes, profile->node_count))
        return 0;
    const uint32_t number = (uint32_t)profile->node_count++;
    profile->nodes[number] = (pc_node_t){.name = name,
                                         .parent = parent,
                                         .depth = parent ? profile->nodes[parent].depth + 1 : 0,
                                         .root = parent ? profile->nodes[parent].root : number};
    return number;
}

uint32_t pc_profile_child(pc_profile_t *profile, uint32_t parent, uint32_t name)
{
    uint32_t *child = pc_map_slot(&profile->children, (uint64_t)parent << 32 | name);
    if (child && !*child)
        *child = new_node(profile, parent, name);
    return child ? *child : 0;
}

uint32_t pc_profile_add_tree(pc_profile_t *profile, pc_tree_t tree)
{
    tree.root = new_node(profile, 0, 0);
    if (!tree.root || !PC_MAKE_ROOM(profile->trees, profile->tree_count))
        return 0;
    profile->trees[profile->tree_count++] = tree;
    return tree.root;
}

void pc_profile_add_doubt(pc_profile_t *profile, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    if (PC_MAKE_ROOM(profile->doubts, profile->doubt_count) &&
        vasprintf(&profile->doubts[profile->doubt_count], format, arguments) >= 0)
        profile->doubt_count++;
    va_end(arguments);
}

static uint32_t root_for(pc_profile_t *profile, const pc_fact_t *timer)
{
    for (size_t i = 0; i < profile->tree_count; i++) {
        if (strcmp(profile->trees[i].timer, timer->texts[PC_TEXT_TIMER]) == 0)
            return profile->trees[i].root;
    }
    return pc_profile_add_tree(profile, (pc_tree_t){.timer = timer->texts[PC_TEXT_TIMER],
                                                    .counts = timer->texts[PC_TEXT_COUNTS],
                                                    .measure = (pc_measure_t)timer->record.extra,
                                                    .period = timer->record.first,
                                                    .delay = timer->record.second});
}

static uint32_t place_frame(pc_profile_t *profile, const pc_part_t *part, const pc_cell_t *cell)
{
    uint32_t node = part->nodes[cell->parent];
    const pc_fact_t *object = pc_part_find(part, PC_RECORD_OBJECT, cell->frame.object);
    if (object && object->record.extra && !profcore_get_sampling_keep_internal())
        return node;
    pc_binary_t *binary = pc_names_binary(profile->names, object);
    const uint32_t *name = binary ? pc_names_at(profile->names, binary, cell->frame.address) : NULL;
    if (!name)
        return 0;
    while (node && *name)
        node = pc_profile_child(profile, node, *name++);
    if (!node || cell->weight == 0)
        return node;
    if (!PC_MAKE_ROOM(profile->leaves, profile->leaf_count))
        return 0;
    profile->leaves[profile->leaf_count++] = (pc_leaf_t){
        .binary = binary, .address = cell->frame.address, .samples = cell->weight, .node = node};
    return node;
}

bool pc_profile_add(pc_profile_t *profile, pc_part_t *part)
{
    if (!PC_MAKE_ROOM(profile->parts, profile->part_count))
        return false;
    if (profile->part_count == 0)
        profile->start = profile->end = part->facts[0].record.first;
    profile->parts[profile->part_count++] = part;
    if (part->cells[0].weight > profile->end)
        profile->end = part->cells[0].weight;
    for (uint32_t i = 1; i < part->cell_count; i++) {
        const pc_cell_t *cell = &part->cells[i];
        const pc_fact_t *timer =
            cell->kind == PC_CELL_TIMER ? pc_part_find(part, PC_RECORD_TIMER, i) : NULL;
        if (timer)
            part->nodes[i] = root_for(profile, timer);
        else if (cell->kind == PC_CELL_FRAME && cell->parent < i && part->nodes[cell->parent])
            part->nodes[i] = place_frame(profile, part, cell);
        else
            continue;
        if (!part->nodes[i])
            return false;
        profile->nodes[part->nodes[i]].self += cell->weight;
    }
    return true;
}

static int by_name(const void *left, const void *right, void *data)
{
    const pc_profile_t *profile = data;
    const int order =
        strcmp(pc_profile_name(profile, &profile->nodes[*(const uint32_t *)left])->function,
               pc_profile_name(profile, &profile->nodes[*(const uint32_t *)right])->function);
    return order ? order : PC_COMPARE(*(const uint32_t *)left, *(const uint32_t *)right);
}

bool pc_profile_finish(pc_profile_t *profile)
{
    uint32_t *order = calloc(profile->node_count + 1, sizeof *order);
    if (!order)
        return false;
    size_t count = 0;
    for (size_t i = profile->node_count; i-- > 1;) {
        pc_node_t *node = &profile->nodes[i];
        node->total += node->self;
        profile->nodes[node->parent].total += node->total;
        if (node->parent && node->total > 0)
            order[count++] = (uint32_t)i;
    }
    qsort_r(order, count, sizeof *order, by_name, profile);
    while (count-- > 0) {
        pc_node_t *node = &profile->nodes[order[count]];
        node->next_sibling = profile->nodes[node->parent].first_child;
        profile->nodes[node->parent].first_child = order[count];
    }
    free(order);
    return true;
}

void pc_profile_free(pc_profile_t *profile)
{
    for (size_t i = 0; i < profile->doubt_count; i++)
        free(profile->doubts[i]);
    free(profile->doubts);
    free(profile->command);
    free(profile->scope);
    free(profile->leaves);
    free(profile->parts);
    free(profile->trees);
    free(profile->nodes);
    free(profile->children.slots);
}

const pc_name_t *pc_profile_name(const pc_profile_t *profile, const pc_node_t *node)
{
    static char all[] = "all";
    static const pc_name_t root = {all, "", false};
    return node->name ? pc_names_get(profile->names, node->name) : &root;
}

uint64_t pc_profile_samples(const pc_profile_t *profile, const pc_tree_t *tree)
{
    return profile->nodes[tree->root].total;
}

const pc_tree_t *pc_profile_tree_of(const pc_profile_t *profile, const pc_part_t *part,
                                    const pc_cell_t *thread)
{
    for (size_t i = 0; thread->parent < part->cell_count && i < profile->tree_count; i++) {
        if (profile->trees[i].root == part->nodes[thread->parent])
            return &profile->trees[i];
    }
    return NULL;
}

const pc_node_t *pc_profile_next(const pc_profile_t *profile, pc_walk_t *walk)
{
    const pc_node_t *node = &profile->nodes[walk->node];
    if (!walk->node)
        walk->node = walk->root;
    else if (!walk->leaving && node->first_child)
        walk->node = node->first_child;
    else if (!walk->leaving)
        walk->leaving = true;
    else if (walk->node == walk->root)
        return NULL;
    else if (node->next_sibling)
        *walk = (pc_walk_t){.root = walk->root, .node = node->next_sibling};
    else
        walk->node = node->parent;
    return &profile->nodes[walk->node];
}
