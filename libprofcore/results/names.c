#include "results/names.h"

#include "base/array.h"
#include "base/clock.h"
#include "base/hash.h"
#include "common/text.h"
#include "profcore_settings.h"
#include "results/map.h"
#include "session/log.h"
#include "session/output.h"
#include "symbols/symbols.h"

#include <inttypes.h>
#include <sys/stat.h>

enum { MOST_INLINED = 32 };

struct pc_binary {
    pc_binary_t *next;
    char *path; /* or a description in brackets */
    uint64_t modified;
    pc_module_t *module; /* NULL if it can't be read */
    pc_map_t chains;     /* from an address to its place in `chains`, plus 1 */
    pc_map_t numbers;    /* from the hash of a name */
};

struct pc_names {
    pc_binary_t *binaries;
    pc_name_t *items;
    size_t count;
    uint32_t *chains;
    size_t chains_size;
    pc_map_t stored; /* as a binary's `numbers`, for the names that have no binary */
};

pc_names_t *pc_names_new(void)
{
    return calloc(1, sizeof(pc_names_t));
}

void pc_names_free(pc_names_t *names)
{
    if (!names)
        return;
    for (pc_binary_t *binary = names->binaries, *next; binary; binary = next) {
        next = binary->next;
        pc_module_close(binary->module);
        free(binary->chains.slots);
        free(binary->numbers.slots);
        free(binary->path);
        free(binary);
    }
    for (size_t i = 0; i < names->count; i++)
        free(names->items[i].function);
    free(names->items);
    free(names->chains);
    free(names->stored.slots);
    free(names);
}

/* A process that could not look at the file has noted no size, and the time at which it tried. */
static bool is_unchanged(const struct stat *status, const pc_record_t *noted)
{
    return noted->second ? pc_time_of(status->st_mtim) == noted->first &&
                               (uint64_t)status->st_size == noted->second
                         : pc_time_of(status->st_ctim) < noted->first;
}

static pc_module_t *open_unless_changed(const pc_fact_t *object)
{
    const char *path = object->texts[PC_TEXT_PATH];
    struct stat status;
    if (stat(path, &status) == 0 && is_unchanged(&status, &object->record))
        return pc_module_open(path);
    pc_warning("%s was changed or removed during the run, or chroot hid it from the program, so "
               "its functions have no names",
               path);
    return NULL;
}

pc_binary_t *pc_names_binary(pc_names_t *names, const pc_fact_t *object)
{
    const char *path = object ? object->texts[PC_TEXT_PATH] : "[unknown]";
    const uint64_t modified = object ? object->record.first : 0;
    pc_binary_t *binary = names->binaries;
    while (binary && (binary->modified != modified || strcmp(binary->path, path) != 0))
        binary = binary->next;
    if (binary)
        return binary;
    binary = malloc(sizeof *binary);
    char *copy = strdup(path);
    if (!binary || !copy) {
        free(binary);
        free(copy);
        return NULL;
    }
    *binary = (pc_binary_t){.next = names->binaries, .path = copy, .modified = modified};
    if (object && path[0] == '/')
        binary->module = open_unless_changed(object);
    names->binaries = binary;
    return binary;
}

static bool add_to_chain(pc_names_t *names, uint32_t number)
{
    if (!PC_MAKE_ROOM(names->chains, names->chains_size))
        return false;
    names->chains[names->chains_size++] = number;
    return true;
}

/* Gives 0 without memory. */
static uint32_t number_of(pc_names_t *names, pc_map_t *numbers, const char *function,
                          const char *file, bool inlined)
{
    uint32_t *number = pc_map_slot(numbers, pc_hash_text(inlined, function));
    if (number && !*number && PC_MAKE_ROOM(names->items, names->count)) {
        char *copy = strdup(function);
        if (!copy)
            return 0;
        names->items[names->count++] =
            (pc_name_t){.function = copy, .file = file, .inlined = inlined};
        *number = (uint32_t)names->count;
    }
    return number ? *number : 0;
}

uint32_t pc_names_stored(pc_names_t *names, const char *function, bool inlined)
{
    return number_of(names, &names->stored, function, "", inlined);
}

pc_place_t pc_names_line(pc_binary_t *binary, uint64_t address)
{
    return binary->module ? pc_module_line(binary->module, address) : (pc_place_t){0};
}

static bool add_function(pc_names_t *names, pc_binary_t *binary, const char *function, bool inlined)
{
    const uint32_t number =
        number_of(names, &binary->numbers, function, stg_base_name(binary->path), inlined);
    return number && add_to_chain(names, number);
}

static bool add_real_function(pc_names_t *names, pc_binary_t *binary, uint64_t address)
{
    pc_function_t function;
    if (binary->module && pc_module_function(binary->module, address, &function))
        return add_function(names, binary, function.name, false);
    const char *file = stg_base_name(binary->path);
    char *name = NULL;
    if (binary->module && pc_module_is_stub(binary->module, address))
        name = pc_format("%s@plt", file);
    else if (binary->module)
        name = pc_format("%s+0x%" PRIx64, file, pc_module_function_start(binary->module, address));
    else
        name = file[0] == '[' ? strdup(file) : pc_format("[%s]", file);
    const bool added = name && add_function(names, binary, name, false);
    free(name);
    return added;
}

static bool add_inlined_functions(pc_names_t *names, pc_binary_t *binary, uint64_t address)
{
    if (!binary->module || !profcore_get_sampling_include_inlines())
        return true;
    pc_place_t places[MOST_INLINED];
    for (size_t i = pc_module_places(binary->module, address, places, MOST_INLINED); i > 1; i--) {
        if (places[i - 2].function && !add_function(names, binary, places[i - 2].function, true))
            return false;
    }
    return true;
}

const uint32_t *pc_names_at(pc_names_t *names, pc_binary_t *binary, uint64_t address)
{
    uint32_t *place = pc_map_slot(&binary->chains, address);
    if (place && !*place) {
        const size_t start = names->chains_size;
        if (!add_real_function(names, binary, address) ||
            !add_inlined_functions(names, binary, address) || !add_to_chain(names, 0))
            return NULL;
        *place = (uint32_t)start + 1;
    }
    return place ? &names->chains[*place - 1] : NULL;
}

const pc_name_t *pc_names_get(const pc_names_t *names, uint32_t number)
{
    return &names->items[number - 1];
}

size_t pc_names_limit(const pc_names_t *names)
{
    return names->count + 1;
}
