/* Gives sampled addresses the names of their functions. Each file is read once for a whole run. */
#ifndef PC_NAMES_H
#define PC_NAMES_H

#include "results/part.h"
#include "symbols/symbols.h"

typedef struct pc_names pc_names_t;
typedef struct pc_binary pc_binary_t;

/* One of these stands for each function; they are numbered from 1. */
typedef struct pc_name {
    char *function;
    const char *file; /* the base name of its program or library; empty if unknown */
    bool inlined;
} pc_name_t;

/* NULL without memory, as for the others that give a pointer. */
pc_names_t *pc_names_new(void);
void pc_names_free(pc_names_t *names);

/* For a PC_RECORD_OBJECT; NULL stands for code outside any file. */
pc_binary_t *pc_names_binary(pc_names_t *names, const pc_fact_t *object);

/* The numbers of the functions at an address, outermost first and ending with 0: several with
 * sampling_include_inlines. Valid until the next call. */
const uint32_t *pc_names_at(pc_names_t *names, pc_binary_t *binary, uint64_t address);

/* Its file is NULL without debug information. */
pc_place_t pc_names_line(pc_binary_t *binary, uint64_t address);

/* The number for a function of stored stacks, which name no file. 0 without memory. */
uint32_t pc_names_stored(pc_names_t *names, const char *function, bool inlined);

const pc_name_t *pc_names_get(const pc_names_t *names, uint32_t number);
/* More than any number. */
size_t pc_names_limit(const pc_names_t *names);

#endif
