/*
 * Walks an interrupted x86-64 stack by the rules in .eh_frame. Unlike libgcc's unwinder, it takes
 * no lock, needs little stack, and tests each page before it reads there. So it is safe wherever
 * the signal lands: in dlopen, in the throw of an exception, or in code whose rules are wrong.
 */
#include "program/unwind/stack.h"

#include "base/array.h"
#include "program/unwind/rules.h"

#include <dwarf.h>
#include <errno.h>
#include <signal.h>
#include <sys/syscall.h>
#include <ucontext.h>
#include <unistd.h>

enum { PAGE = 4096, WORD = 8, MOST_OPERANDS = 8, LARGEST_GUESSED_FRAME = 1 << 20 };

typedef struct walk {
    uint64_t registers[PC_REGISTER_COUNT];
    uint64_t readable_page; /* its number, plus 1 */
} walk_t;

typedef struct operands {
    uint64_t items[MOST_OPERANDS];
    size_t count;
} operands_t;

/* The kernel reads the set before it looks at the action, which is invalid. */
static bool is_readable(uint64_t address)
{
    return syscall(SYS_rt_sigprocmask, -1, address, NULL, NSIG / 8) < 0 && errno == EINVAL;
}

__attribute__((no_sanitize("address", "thread"))) static bool
read_word(walk_t *walk, uint64_t address, uint64_t *word)
{
    const uint64_t page = address / PAGE + 1;
    if (address < PAGE || address % WORD != 0 ||
        (page != walk->readable_page && !is_readable(address)))
        return false;
    walk->readable_page = page;
    *word = *(const uint64_t *)address; /* NOLINT(performance-no-int-to-ptr) */
    return true;
}

static bool push(operands_t *operands, uint64_t value)
{
    if (operands->count == MOST_OPERANDS)
        return false;
    operands->items[operands->count++] = value;
    return true;
}

static bool combine(uint64_t code, uint64_t *left, uint64_t right)
{
    if (code == DW_OP_plus)
        *left += right;
    else if (code == DW_OP_minus)
        *left -= right;
    else if (code == DW_OP_mul)
        *left *= right;
    else if (code == DW_OP_and)
        *left &= right;
    else if (code == DW_OP_shl)
        *left <<= right & 63;
    else if (code == DW_OP_ge)
        *left = (int64_t)*left >= (int64_t)right;
    else
        return false;
    return true;
}

/* These are the operations of PLTs, signal frames, realigned stacks and OpenSSL's assembly. */
static bool operate(walk_t *walk, pc_cursor_t *cursor, operands_t *operands)
{
    const uint64_t code = pc_take_unsigned(cursor, 1);
    if (code >= DW_OP_lit0 && code <= DW_OP_lit31)
        return push(operands, code - DW_OP_lit0);
    if (code >= DW_OP_breg0 && code < DW_OP_breg0 + PC_REGISTER_COUNT)
        return push(operands, walk->registers[code - DW_OP_breg0] + (uint64_t)pc_take_sleb(cursor));
    if (code >= DW_OP_const1u && code <= DW_OP_const8s) {
        const unsigned size = 1U << (code - DW_OP_const1u) / 2;
        return push(operands, code % 2 ? (uint64_t)pc_take_signed(cursor, size)
                                       : pc_take_unsigned(cursor, size));
    }
    if (operands->count == 0)
        return false;
    uint64_t *top = &operands->items[operands->count - 1];
    if (code == DW_OP_deref)
        return read_word(walk, *top, top);
    if (code == DW_OP_plus_uconst)
        return combine(DW_OP_plus, top, pc_take_uleb(cursor));
    operands->count--;
    return code == DW_OP_drop || (operands->count > 0 && combine(code, top - 1, *top));
}

/* `*value` is the first operand, and then the result. */
static bool evaluate(walk_t *walk, pc_cursor_t expression, uint64_t *value)
{
    operands_t operands = {.items = {*value}, .count = 1};
    while (expression.at < expression.end) {
        if (!operate(walk, &expression, &operands))
            return false;
    }
    if (operands.count > 0)
        *value = operands.items[operands.count - 1];
    return operands.count > 0;
}

/* Leaves `*value` as it is for a register that the function did not change. */
static bool apply(walk_t *walk, const pc_rules_t *rules, pc_rule_t rule, uint64_t base,
                  uint64_t *value)
{
    switch (rule.kind) {
    case PC_RULE_SAME:
        return true;
    case PC_RULE_AT_OFFSET:
        return read_word(walk, base + (uint64_t)(int64_t)rule.number, value);
    case PC_RULE_IS_OFFSET:
        *value = base + (uint64_t)(int64_t)rule.number;
        return true;
    case PC_RULE_IS_REGISTER:
        if ((uint32_t)rule.number >= PC_REGISTER_COUNT)
            return false;
        *value = walk->registers[rule.number];
        return true;
    case PC_RULE_AT_EXPRESSION:
        return evaluate(walk, pc_rules_expression(rules, rule), &base) &&
               read_word(walk, base, value);
    case PC_RULE_IS_EXPRESSION:
        *value = base;
        return evaluate(walk, pc_rules_expression(rules, rule), value);
    default:
        return false;
    }
}

static bool step_by_rules(walk_t *walk, const pc_rules_t *rules)
{
    const pc_row_t *row = &rules->row;
    uint64_t base = 0;
    if (!apply(walk, rules, row->base, 0, &base))
        return false;
    if (row->base.kind == PC_RULE_IS_REGISTER)
        base += (uint64_t)(int64_t)row->base_offset;
    uint64_t caller[PC_REGISTER_COUNT];
    memcpy(caller, walk->registers, sizeof caller);
    caller[PC_REGISTER_STACK] = base;
    for (int i = 0; i < PC_REGISTER_COUNT; i++) {
        if (!apply(walk, rules, row->registers[i], base, &caller[i]))
            caller[i] = 0;
    }
    /* Only a signal frame may lead to another stack; anywhere else, this is what ends a loop. */
    const uint64_t before = walk->registers[PC_REGISTER_STACK];
    const bool moved_up = caller[PC_REGISTER_STACK] > before ||
                          (caller[PC_REGISTER_STACK] == before &&
                           row->registers[PC_REGISTER_RETURN].kind == PC_RULE_IS_REGISTER &&
                           caller[PC_REGISTER_RETURN] != walk->registers[PC_REGISTER_RETURN]);
    if (row->registers[PC_REGISTER_RETURN].kind == PC_RULE_SAME ||
        !(moved_up || rules->is_signal_frame))
        return false;
    memcpy(walk->registers, caller, sizeof caller);
    return true;
}

/* Code without rules, such as a JIT's, usually keeps a frame pointer. */
static bool step_by_frame_pointer(walk_t *walk)
{
    uint64_t *registers = walk->registers;
    const uint64_t frame = registers[PC_REGISTER_FRAME];
    if (frame - registers[PC_REGISTER_STACK] > LARGEST_GUESSED_FRAME)
        return false;
    registers[PC_REGISTER_STACK] = frame + WORD + WORD;
    return read_word(walk, frame, &registers[PC_REGISTER_FRAME]) &&
           read_word(walk, frame + WORD, &registers[PC_REGISTER_RETURN]);
}

void pc_stack_prepare_walk(void)
{
}

uintptr_t pc_stack_leaf(const void *context)
{
    return (uintptr_t)((const ucontext_t *)context)->uc_mcontext.gregs[REG_RIP];
}

size_t pc_stack_capture(const void *context, uintptr_t *frames, size_t capacity)
{
    static const int places[PC_REGISTER_COUNT] = {
        REG_RAX, REG_RDX, REG_RCX, REG_RBX, REG_RSI, REG_RDI, REG_RBP, REG_RSP, REG_R8,
        REG_R9,  REG_R10, REG_R11, REG_R12, REG_R13, REG_R14, REG_R15, REG_RIP};
    walk_t walk = {0};
    for (size_t i = 0; i < PC_COUNT(places); i++)
        walk.registers[i] = (uint64_t)((const ucontext_t *)context)->uc_mcontext.gregs[places[i]];
    size_t depth = 0;
    frames[depth++] = pc_stack_leaf(context);
    while (depth < capacity) {
        pc_rules_t rules;
        const bool described = pc_rules_at(frames[depth - 1], &rules);
        if (!(described ? step_by_rules(&walk, &rules) : step_by_frame_pointer(&walk)))
            break;
        const uint64_t resume = walk.registers[PC_REGISTER_RETURN];
        if (resume < PAGE)
            break;
        frames[depth++] = described && rules.is_signal_frame ? resume : resume - 1;
    }
    return depth;
}
