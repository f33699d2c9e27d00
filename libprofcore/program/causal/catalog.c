#include "catalog.h"

#include "binaries.h"

#include "base/array.h"
#include "session/output.h"

#include <inttypes.h>
#include <search.h>
#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

/* The locations that a range of addresses belongs to, innermost first. */
typedef struct code {
    uintptr_t start;
    bool is_main; /* and in scope but for that */
    size_t count;
    causal_location_t *locations[];
} code_t;

struct causal_catalog {
    const causal_scope_t *scope;
    causal_binaries_t binaries;
    void *codes; /* a search tree */
    void *names; /* a search tree of the locations */
    causal_location_t *locations;
    uint64_t stacks;
    uint64_t stacks_of_main; /* that held no location */
    causal_verdict_t verdict;
};

static int compare_codes(const void *left, const void *right)
{
    const code_t *a = left, *b = right;
    return PC_COMPARE(a->start, b->start);
}

/* Each is a location, which starts with its name, or the address of a name. */
static int compare_names(const void *left, const void *right)
{
    return strcmp(*(const char *const *)left, *(const char *const *)right);
}

static void free_location(void *data)
{
    causal_location_t *location = data;
    free(location->name);
    free(location->binary);
    free(location->function);
    free(location->symbol);
    free(location->file);
    free(location->ranges);
    free(location->evidence);
    free(location);
}

causal_catalog_t *causal_catalog_new(const causal_scope_t *scope)
{
    causal_catalog_t *catalog = calloc(1, sizeof *catalog);
    if (catalog)
        catalog->scope = scope;
    return catalog;
}

void causal_catalog_free(causal_catalog_t *catalog)
{
    if (!catalog)
        return;
    causal_binaries_clear(&catalog->binaries);
    tdestroy(catalog->codes, free);
    tdestroy(catalog->names, free_location);
    free(catalog);
}

causal_location_t *causal_catalog_first(const causal_catalog_t *catalog)
{
    return catalog->locations;
}

causal_location_t *causal_catalog_find(const causal_catalog_t *catalog, const char *name)
{
    causal_location_t **found = tfind(&name, &catalog->names, compare_names);
    return found ? *found : NULL;
}

causal_verdict_t causal_catalog_verdict(const causal_catalog_t *catalog)
{
    return catalog->verdict;
}

double causal_catalog_share_of_main(const causal_catalog_t *catalog)
{
    return (double)catalog->stacks_of_main / (double)MAX(catalog->stacks, 1);
}

static void add_range(causal_range_t range, void *data)
{
    causal_location_t *location = data;
    if (PC_MAKE_ROOM(location->ranges, location->range_count))
        location->ranges[location->range_count++] = range;
}

static causal_location_t *add_location(causal_catalog_t *catalog, const char *name,
                                       const causal_binary_t *binary, const causal_spot_t *spot,
                                       const pc_place_t *place)
{
    causal_location_t *location = malloc(sizeof *location);
    if (!location)
        return NULL;
    *location = (causal_location_t){
        .name = strdup(name),
        .next = catalog->locations,
        .binary = strdup(binary->path),
        .function = strdup(place->function ? place->function : ""),
        .symbol = strdup(spot->function.symbol ? spot->function.symbol : ""),
        .file = strdup(place->file ? place->file : ""),
        .line = place->line,
        .address = spot->range.start - binary->bias,
        .symbol_address = spot->function.start,
    };
    if (!location->name || !location->binary || !location->function || !location->symbol ||
        !location->file || !tsearch(location, &catalog->names, compare_names)) {
        free_location(location);
        return NULL;
    }
    catalog->locations = location;
    return location;
}

/* NULL if the place is out of scope. */
static causal_location_t *locate(causal_catalog_t *catalog, const causal_binary_t *binary,
                                 const causal_spot_t *spot, pc_place_t place)
{
    char *function = NULL, *line = NULL;
    if (place.function)
        place.function = function = strndup(place.function, causal_plain_length(place.function));
    causal_verdict_t verdict = causal_scope_judge(catalog->scope, &place);
    /* Every program has a _start, which says nothing about why the rest is out of scope. */
    if (!function || strcmp(function, "_start") != 0)
        catalog->verdict = MAX(catalog->verdict, verdict);

    const char *name = verdict == CAUSAL_IN_SCOPE ? function : NULL;
    if (verdict == CAUSAL_IN_SCOPE && causal_scope_by_line(catalog->scope))
        name = line = pc_format("%s:%" PRIu32, place.file, place.line);
    causal_location_t *location = name ? causal_catalog_find(catalog, name) : NULL;
    if (name && !location)
        location = add_location(catalog, name, binary, spot, &place);
    free(function);
    free(line);
    return location;
}

static const code_t *add_code(causal_catalog_t *catalog, const causal_binary_t *binary,
                              uintptr_t address)
{
    causal_spot_t spot = causal_image_spot(binary->image, address);
    code_t *code = calloc(1, sizeof *code + spot.count * sizeof(causal_location_t *));
    if (!code)
        return NULL;
    code->start = spot.range.start;
    for (size_t i = 0; i < spot.count; i++) {
        const pc_place_t *place = &spot.places[i];
        causal_location_t *location = locate(catalog, binary, &spot, *place);
        code->is_main |= place->function && strcmp(place->function, "main") == 0 &&
                         causal_scope_judge(catalog->scope, place) == CAUSAL_NEVER_PICKED;
        if (location) {
            add_range(spot.range, location);
            code->locations[code->count++] = location;
        }
    }
    if (tsearch(code, &catalog->codes, compare_codes))
        return code;
    free(code);
    return NULL;
}

static const code_t *code_at(causal_catalog_t *catalog, uintptr_t address)
{
    const causal_binary_t *binary = causal_binaries_at(&catalog->binaries, catalog->scope, address);
    if (!binary || !binary->image) {
        bool unreadable = binary && binary->in_scope;
        causal_verdict_t verdict = unreadable ? CAUSAL_NO_SYMBOL : CAUSAL_OUTSIDE_BINARIES;
        catalog->verdict = MAX(catalog->verdict, verdict);
        return NULL;
    }
    code_t key = {.start = causal_image_range(binary->image, address).start};
    code_t **found = tfind(&key, &catalog->codes, compare_codes);
    return found ? *found : add_code(catalog, binary, address);
}

static void count_stack(const causal_stack_t *stack, void *data)
{
    causal_catalog_t *catalog = data;
    bool innermost = true, has_main = false;
    catalog->stacks++;
    for (uint32_t frame = 0; frame < stack->depth; frame++) {
        const code_t *code = code_at(catalog, stack->frames[frame]);
        has_main |= code && code->is_main;
        for (size_t i = 0; code && i < code->count; i++) {
            causal_location_t *location = code->locations[i];
            if (location->last_stack == catalog->stacks)
                continue;
            location->last_stack = catalog->stacks;
            location->samples += stack->weight;
            location->own_samples += innermost ? stack->weight : 0;
            innermost = false;
        }
    }
    catalog->stacks_of_main += has_main && innermost;
}

/* Other code may now be where a closed library was. */
static void forget_addresses(causal_catalog_t *catalog)
{
    tdestroy(catalog->codes, free);
    catalog->codes = NULL;
    for (causal_location_t *location = catalog->locations; location; location = location->next) {
        free(location->ranges);
        location->ranges = NULL;
        location->range_count = 0;
        location->searched = false;
    }
}

void causal_catalog_prepare(causal_catalog_t *catalog, uintptr_t address)
{
    causal_binaries_at(&catalog->binaries, catalog->scope, address);
}

uint64_t causal_catalog_collect(causal_catalog_t *catalog)
{
    if (causal_binaries_drop_closed(&catalog->binaries))
        forget_addresses(catalog);
    causal_inbox_drain(count_stack, catalog);
    return catalog->stacks;
}

void causal_catalog_select(causal_catalog_t *catalog, causal_location_t *location)
{
    const causal_binary_t *binary = location->searched ? NULL : catalog->binaries.first;
    for (; binary; binary = binary->next) {
        if (!binary->image)
            continue;
        if (causal_scope_by_line(catalog->scope))
            causal_image_line(binary->image, location->file, location->line, add_range, location);
        else
            causal_image_function(binary->image, location->name, add_range, location);
    }
    location->searched = true;
    causal_selection_set(location->ranges, location->range_count);
}
