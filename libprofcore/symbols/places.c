#include "symbols/module.h"

#include "base/array.h"

#include <dwarf.h>
#include <limits.h>

enum { DEEPEST_SCOPE = 256, MOST_INLINED = 64 };

/* The real function first, then each call that was inlined into the one before. */
typedef struct chain {
    Dwarf_Die functions[MOST_INLINED];
    size_t count;
} chain_t;

static int by_start(const void *left, const void *right)
{
    return PC_COMPARE(((const pc_unit_range_t *)left)->start,
                      ((const pc_unit_range_t *)right)->start);
}

static bool next_unit(const pc_module_t *module, Dwarf_CU **cursor, Dwarf_Die *unit)
{
    return module->dwarf &&
           pc_dw.dwarf_get_units(module->dwarf, *cursor, cursor, NULL, NULL, unit, NULL) == 0;
}

/* libdw's own look-up by address needs .debug_aranges, which clang does not write. */
static void read_units(pc_module_t *module)
{
    if (module->has_read_units)
        return;
    module->has_read_units = true;
    module->dwarf = pc_dw.dwfl_module_getdwarf(module->file, &module->dwarf_bias);
    Dwarf_Die unit;
    for (Dwarf_CU *cursor = NULL; next_unit(module, &cursor, &unit);) {
        Dwarf_Addr base = 0;
        pc_unit_range_t range = {.unit = unit};
        for (ptrdiff_t at = 0;
             (at = pc_dw.dwarf_ranges(&unit, at, &base, &range.start, &range.end)) > 0;) {
            /* The linker moves the code that it discards to address 0. */
            if (range.start > 1 && range.end > range.start &&
                PC_MAKE_ROOM(module->ranges, module->range_count))
                module->ranges[module->range_count++] = range;
        }
    }
    pc_sort(module->ranges, module->range_count, sizeof *module->ranges, by_start);
}

static int against_range(const void *address_item, const void *range_item)
{
    const uint64_t address = *(const uint64_t *)address_item;
    const pc_unit_range_t *range = range_item;
    return address < range->start ? -1 : address >= range->end;
}

static const char *text_of(Dwarf_Die *entry, unsigned name)
{
    Dwarf_Attribute attribute;
    return pc_dw.dwarf_formstring(pc_dw.dwarf_attr_integrate(entry, name, &attribute));
}

static Dwarf_Word number_of(Dwarf_Die *entry, unsigned name)
{
    Dwarf_Attribute attribute;
    Dwarf_Word number = 0;
    pc_dw.dwarf_formudata(pc_dw.dwarf_attr(entry, name, &attribute), &number);
    return number;
}

static const char *full_path(pc_module_t *module, Dwarf_Die *unit, const char *file)
{
    const char *folder = file && file[0] != '/' ? text_of(unit, DW_AT_comp_dir) : NULL;
    if (!folder || folder[0] != '/')
        return file;
    char path[PATH_MAX];
    snprintf(path, sizeof path, "%s/%s", folder, strncmp(file, "./", 2) == 0 ? file + 2 : file);
    const char *copy = pc_module_intern(module, path, path);
    return copy == path ? file : copy;
}

static const char *function_name(pc_module_t *module, Dwarf_Die *function)
{
    const char *symbol = text_of(function, DW_AT_linkage_name);
    if (!symbol)
        symbol = text_of(function, DW_AT_MIPS_linkage_name);
    if (symbol && strncmp(symbol, "_Z", 2) == 0)
        return pc_module_name(module, symbol);
    return text_of(function, DW_AT_name);
}

static bool may_hold_functions(int tag)
{
    return tag == DW_TAG_namespace || tag == DW_TAG_module || tag == DW_TAG_class_type ||
           tag == DW_TAG_structure_type || tag == DW_TAG_subprogram;
}

static bool descend(Dwarf_Die *scope, uint64_t address, chain_t *chain, int depth)
{
    Dwarf_Die child;
    if (depth == DEEPEST_SCOPE || pc_dw.dwarf_child(scope, &child) != 0)
        return false;
    do {
        const int tag = pc_dw.dwarf_tag(&child);
        const bool is_function = tag == DW_TAG_subprogram || tag == DW_TAG_inlined_subroutine;
        if ((is_function || tag == DW_TAG_lexical_block) &&
            pc_dw.dwarf_haspc(&child, address) == 1) {
            if (is_function && chain->count < MOST_INLINED)
                chain->functions[chain->count++] = child;
            descend(&child, address, chain, depth + 1);
            return true;
        }
        /* A lambda, or the body of an OpenMP loop, is described inside another function. */
        if (chain->count == 0 && (may_hold_functions(tag) || tag == DW_TAG_lexical_block) &&
            descend(&child, address, chain, depth + 1))
            return true;
    } while (pc_dw.dwarf_siblingof(&child, &child) == 0);
    return false;
}

static pc_place_t place_of_row(pc_module_t *module, Dwarf_Die *unit, Dwarf_Line *row)
{
    int line = 0;
    if (!row || pc_dw.dwarf_lineno(row, &line) != 0)
        return (pc_place_t){0};
    return (pc_place_t){.file = full_path(module, unit, pc_dw.dwarf_linesrc(row, NULL, NULL)),
                        .line = (uint32_t)line};
}

static pc_place_t place_of_call(pc_module_t *module, Dwarf_Die *unit, Dwarf_Die *inlined)
{
    Dwarf_Files *files = NULL;
    size_t count = 0;
    const char *file = NULL;
    if (pc_dw.dwarf_getsrcfiles(unit, &files, &count) == 0)
        file = pc_dw.dwarf_filesrc(files, number_of(inlined, DW_AT_call_file), NULL, NULL);
    return (pc_place_t){.file = full_path(module, unit, file),
                        .line = (uint32_t)number_of(inlined, DW_AT_call_line)};
}

/* Under -gsplit-dwarf, a unit has only its lines, and its functions are described in a .dwo file.
 * Any other unit stands for itself. */
static Dwarf_Die split_unit_of(const Dwarf_Die *unit)
{
    uint8_t type = 0;
    Dwarf_Die split = {0};
    pc_dw.dwarf_cu_info(unit->cu, NULL, &type, NULL, &split, NULL, NULL, NULL);
    return type == DW_UT_skeleton && split.addr ? split : *unit;
}

/* NULL if no unit describes the address. */
static Dwarf_Die *unit_at(pc_module_t *module, uint64_t address)
{
    read_units(module);
    const uint64_t inner = address - module->dwarf_bias;
    pc_unit_range_t *range =
        module->range_count
            ? bsearch(&inner, module->ranges, module->range_count, sizeof *range, against_range)
            : NULL;
    return range ? &range->unit : NULL;
}

pc_place_t pc_module_line(pc_module_t *module, uint64_t address)
{
    Dwarf_Die *unit = unit_at(module, address);
    return place_of_row(module, unit,
                        unit ? pc_dw.dwarf_getsrc_die(unit, address - module->dwarf_bias) : NULL);
}

size_t pc_module_places(pc_module_t *module, uint64_t address, pc_place_t *places, size_t capacity)
{
    Dwarf_Die *unit = unit_at(module, address);
    if (!unit || capacity == 0)
        return 0;
    chain_t chain = {.count = 0};
    Dwarf_Die functions = split_unit_of(unit);
    descend(&functions, address - module->dwarf_bias, &chain, 0);
    size_t count = 0;
    places[count++] = pc_module_line(module, address);
    for (size_t i = chain.count; i > 1; i--) {
        places[count - 1].function = function_name(module, &chain.functions[i - 1]);
        count += count < capacity;
        places[count - 1] = place_of_call(module, unit, &chain.functions[i - 1]);
    }
    pc_function_t real;
    if (pc_module_function(module, address, &real))
        places[count - 1].function = real.name;
    else if (chain.count > 0)
        places[count - 1].function = function_name(module, &chain.functions[0]);
    return count;
}

static bool visit_unit(pc_module_t *module, Dwarf_Die *unit, pc_line_fn *visit, void *data)
{
    Dwarf_Lines *rows = NULL;
    size_t count = 0;
    if (pc_dw.dwarf_getsrclines(unit, &rows, &count) != 0)
        return false;
    for (size_t i = 0; i + 1 < count; i++) {
        Dwarf_Line *row = pc_dw.dwarf_onesrcline(rows, i);
        Dwarf_Addr start = 0;
        Dwarf_Addr end = 0;
        bool is_end = false;
        pc_dw.dwarf_lineaddr(row, &start);
        pc_dw.dwarf_lineaddr(pc_dw.dwarf_onesrcline(rows, i + 1), &end);
        pc_dw.dwarf_lineendsequence(row, &is_end);
        if (is_end || end <= start ||
            !bsearch(&start, module->ranges, module->range_count, sizeof *module->ranges,
                     against_range))
            continue;
        const pc_place_t place = place_of_row(module, unit, row);
        if (place.file && place.line)
            visit(start + module->dwarf_bias, end + module->dwarf_bias, place.file, place.line,
                  data);
    }
    return count > 0;
}

bool pc_module_lines(pc_module_t *module, pc_line_fn *visit, void *data)
{
    read_units(module);
    bool any = false;
    Dwarf_Die unit;
    for (Dwarf_CU *cursor = NULL; module->range_count && next_unit(module, &cursor, &unit);) {
        if (pc_dw.dwarf_tag(&unit) != DW_TAG_partial_unit &&
            pc_dw.dwarf_tag(&unit) != DW_TAG_type_unit)
            any |= visit_unit(module, &unit, visit, data);
    }
    return any;
}
