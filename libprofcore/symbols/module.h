/* What functions.c and places.c, which implement symbols.h, share. */
#ifndef PC_MODULE_H
#define PC_MODULE_H

#include "symbols/libdw.h"
#include "symbols/symbols.h"

#include <jansson.h>

typedef struct pc_symbol {
    uint64_t start;
    uint64_t end;
    const char *name;
    int rank; /* of several names for one function, the lowest is shown */
} pc_symbol_t;

typedef struct pc_unit_range {
    uint64_t start;
    uint64_t end;
    Dwarf_Die unit;
} pc_unit_range_t;

struct pc_module {
    Dwfl *session;
    Dwfl_Module *file;
    json_t *texts; /* the strings that were made for callers, by what they were made from */
    pc_symbol_t *symbols;
    size_t symbol_count;
    bool has_read_units;
    pc_unit_range_t *ranges;
    size_t range_count;
    Dwarf *dwarf;
    Dwarf_Addr dwarf_bias;
};

/* Keeps a copy of `text` under `key` until the module is closed. Gives `key` without memory. */
const char *pc_module_intern(pc_module_t *module, const char *key, const char *text);
/* The symbol demangled, and without its version. */
const char *pc_module_name(pc_module_t *module, const char *symbol);

#endif
