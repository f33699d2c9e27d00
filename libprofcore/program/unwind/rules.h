/* What .eh_frame says about finding the caller's registers. Safe in a signal handler. */
#ifndef PC_UNWIND_RULES_H
#define PC_UNWIND_RULES_H

#include "program/unwind/cursor.h"

#include <stdbool.h>

/* DWARF's numbers for x86-64. */
enum { PC_REGISTER_FRAME = 6, PC_REGISTER_STACK = 7, PC_REGISTER_RETURN = 16, PC_REGISTER_COUNT };

/* The base is DWARF's canonical frame address: the stack pointer just before the call. */
typedef enum pc_rule_kind {
    PC_RULE_SAME,
    PC_RULE_UNDEFINED,
    PC_RULE_AT_OFFSET, /* saved at the base plus `number` */
    PC_RULE_IS_OFFSET,
    PC_RULE_IS_REGISTER,
    PC_RULE_AT_EXPRESSION, /* `number` is for pc_rules_expression */
    PC_RULE_IS_EXPRESSION
} pc_rule_kind_t;

typedef struct pc_rule {
    pc_rule_kind_t kind;
    int32_t number;
} pc_rule_t;

typedef struct pc_row {
    pc_rule_t base; /* a register, to which base_offset is added, or an expression */
    int32_t base_offset;
    pc_rule_t registers[PC_REGISTER_COUNT];
} pc_row_t;

typedef struct pc_rules {
    pc_row_t row;
    bool is_signal_frame; /* the caller was interrupted, and made no call */
    const unsigned char *origin;
} pc_rules_t;

/* False if no loaded file describes the address. */
bool pc_rules_at(uintptr_t address, pc_rules_t *rules);

pc_cursor_t pc_rules_expression(const pc_rules_t *rules, pc_rule_t rule);

#endif
