/*
 * Functions and source lines of one ELF file, through libdw, which is opened at first use.
 * Addresses are those of the file (see pc_object_t's bias). A module belongs to one thread at a
 * time, and every string that it gives lives until it is closed.
 */
#ifndef PC_SYMBOLS_H
#define PC_SYMBOLS_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct pc_module pc_module_t;

typedef struct pc_function {
    uint64_t start;
    uint64_t end;
    const char *name;   /* demangled */
    const char *symbol; /* as the file has it */
} pc_function_t;

typedef struct pc_place {
    const char *function; /* demangled; NULL if unknown */
    const char *file;     /* NULL without debug information */
    uint32_t line;
} pc_place_t;

/* Finds separate debug files on this machine too. NULL if the file or libdw can't be read. */
pc_module_t *pc_module_open(const char *path);
void pc_module_close(pc_module_t *module);

/* The function with a symbol that holds the address. */
bool pc_module_function(pc_module_t *module, uint64_t address, pc_function_t *function);
/* Visits every function with a symbol, in rising order. */
void pc_module_functions(pc_module_t *module, void (*visit)(const pc_function_t *, void *data),
                         void *data);
/* The start of the function that holds the address according to the unwind tables, which even a
 * stripped file has; else the address itself. */
uint64_t pc_module_function_start(pc_module_t *module, uint64_t address);

/* Whether the address is in a PLT, whose stubs pass calls on to other files. */
bool pc_module_is_stub(pc_module_t *module, uint64_t address);

/* The source line of the address, with no function: the innermost, where calls were inlined. */
pc_place_t pc_module_line(pc_module_t *module, uint64_t address);

/* Stores the source line of the address, then each call that it was inlined through; the last is
 * in the real function. Returns how many: 0 without debug information. */
size_t pc_module_places(pc_module_t *module, uint64_t address, pc_place_t *places, size_t capacity);

/* Visits each run of addresses, from `start` up to `end`, that belongs to one source line. Returns
 * false without debug information. */
typedef void pc_line_fn(uint64_t start, uint64_t end, const char *file, uint32_t line, void *data);
bool pc_module_lines(pc_module_t *module, pc_line_fn *visit, void *data);

#endif
