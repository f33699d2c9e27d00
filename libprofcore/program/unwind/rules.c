#include "program/unwind/rules.h"

#include "base/eh_frame_hdr.h"

#include <dlfcn.h>
#include <dwarf.h>

enum { MOST_REMEMBERED = 3, MOST_ULEB_SIZE = 10 };

typedef struct machine {
    pc_rules_t *rules;
    uint64_t code_factor;
    int64_t data_factor;
    unsigned address_encoding;
    bool has_extra_data;
    uint64_t remaining; /* from the current row's address to the one that is wanted */
    bool arrived;
    pc_row_t initial;
    pc_row_t remembered[MOST_REMEMBERED];
    size_t remembered_count;
} machine_t;

/* The value without the base that the encoding's high bits name, which nothing here needs. */
static uint64_t take_encoded(pc_cursor_t *cursor, unsigned encoding)
{
    switch (encoding & 7) {
    case DW_EH_PE_uleb128:
        return pc_take_uleb(cursor);
    case DW_EH_PE_udata2:
        return pc_take_unsigned(cursor, 2);
    case DW_EH_PE_udata4:
        return pc_take_unsigned(cursor, 4);
    default:
        return pc_take_unsigned(cursor, 8);
    }
}

static pc_cursor_t entry_at(const unsigned char *start)
{
    pc_cursor_t cursor = {start, start + 4};
    const uint64_t length = pc_take_unsigned(&cursor, 4);
    cursor.end += length == UINT32_MAX ? 0 : length;
    return cursor;
}

/* Reads a common information entry up to its instructions. */
static bool read_common(machine_t *machine, pc_cursor_t *cursor)
{
    pc_take_unsigned(cursor, 4);
    const uint64_t version = pc_take_unsigned(cursor, 1);
    const char *letters = (const char *)cursor->at;
    while (pc_take_unsigned(cursor, 1))
        continue;
    machine->code_factor = pc_take_uleb(cursor);
    machine->data_factor = pc_take_sleb(cursor);
    if ((version != 1 && version != 3) || pc_take_uleb(cursor) != PC_REGISTER_RETURN)
        return false;
    machine->has_extra_data = letters[0] == 'z';
    if (!machine->has_extra_data)
        return letters[0] == '\0';
    pc_cursor_t data = pc_take_block(cursor, pc_take_uleb(cursor));
    while (*++letters) {
        if (*letters == 'R')
            machine->address_encoding = (unsigned)pc_take_unsigned(&data, 1);
        else if (*letters == 'P')
            take_encoded(&data, (unsigned)pc_take_unsigned(&data, 1));
        else if (*letters == 'L')
            pc_take_unsigned(&data, 1);
        else if (*letters == 'S')
            machine->rules->is_signal_frame = true;
    }
    return true;
}

static void advance(machine_t *machine, uint64_t steps)
{
    const uint64_t distance = steps * machine->code_factor;
    machine->arrived = distance > machine->remaining;
    machine->remaining -= distance;
}

static int32_t scaled(const machine_t *machine, int64_t offset)
{
    return (int32_t)((uint64_t)offset * (uint64_t)machine->data_factor);
}

static pc_rule_t take_expression(const machine_t *machine, pc_cursor_t *cursor, pc_rule_kind_t kind)
{
    const pc_rule_t rule = {kind, (int32_t)(cursor->at - machine->rules->origin)};
    pc_take_block(cursor, pc_take_uleb(cursor));
    return rule;
}

static bool set_register(machine_t *machine, pc_cursor_t *cursor, unsigned code, uint64_t number)
{
    pc_rule_t rule = {PC_RULE_SAME, 0};
    switch (code) {
    case DW_CFA_offset_extended:
        rule = (pc_rule_t){PC_RULE_AT_OFFSET, scaled(machine, (int64_t)pc_take_uleb(cursor))};
        break;
    case DW_CFA_offset_extended_sf:
        rule = (pc_rule_t){PC_RULE_AT_OFFSET, scaled(machine, pc_take_sleb(cursor))};
        break;
    case DW_CFA_val_offset:
        rule = (pc_rule_t){PC_RULE_IS_OFFSET, scaled(machine, (int64_t)pc_take_uleb(cursor))};
        break;
    case DW_CFA_val_offset_sf:
        rule = (pc_rule_t){PC_RULE_IS_OFFSET, scaled(machine, pc_take_sleb(cursor))};
        break;
    case DW_CFA_register:
        rule = (pc_rule_t){PC_RULE_IS_REGISTER, (int32_t)pc_take_uleb(cursor)};
        break;
    case DW_CFA_expression:
        rule = take_expression(machine, cursor, PC_RULE_AT_EXPRESSION);
        break;
    case DW_CFA_val_expression:
        rule = take_expression(machine, cursor, PC_RULE_IS_EXPRESSION);
        break;
    case DW_CFA_restore_extended:
        if (number < PC_REGISTER_COUNT)
            rule = machine->initial.registers[number];
        break;
    case DW_CFA_undefined:
        rule.kind = PC_RULE_UNDEFINED;
        break;
    case DW_CFA_same_value:
        break;
    default:
        return false;
    }
    if (number < PC_REGISTER_COUNT)
        machine->rules->row.registers[number] = rule;
    return true;
}

static void set_base(machine_t *machine, pc_cursor_t *cursor, unsigned code)
{
    pc_row_t *row = &machine->rules->row;
    if (code == DW_CFA_def_cfa_expression)
        row->base = take_expression(machine, cursor, PC_RULE_IS_EXPRESSION);
    if (code == DW_CFA_def_cfa || code == DW_CFA_def_cfa_sf || code == DW_CFA_def_cfa_register)
        row->base = (pc_rule_t){PC_RULE_IS_REGISTER, (int32_t)pc_take_uleb(cursor)};
    if (code == DW_CFA_def_cfa || code == DW_CFA_def_cfa_offset)
        row->base_offset = (int32_t)pc_take_uleb(cursor);
    if (code == DW_CFA_def_cfa_sf || code == DW_CFA_def_cfa_offset_sf)
        row->base_offset = scaled(machine, pc_take_sleb(cursor));
}

static bool run_instruction(machine_t *machine, pc_cursor_t *cursor)
{
    const unsigned code = (unsigned)pc_take_unsigned(cursor, 1);
    const unsigned operand = code & 0x3f;
    switch (code == operand ? code : code - operand) {
    case DW_CFA_nop:
        return true;
    case DW_CFA_advance_loc:
        advance(machine, operand);
        return true;
    case DW_CFA_advance_loc1:
    case DW_CFA_advance_loc2:
    case DW_CFA_advance_loc4:
        advance(machine, pc_take_unsigned(cursor, 1U << (code - DW_CFA_advance_loc1)));
        return true;
    case DW_CFA_offset:
        return set_register(machine, cursor, DW_CFA_offset_extended, operand);
    case DW_CFA_restore:
        return set_register(machine, cursor, DW_CFA_restore_extended, operand);
    case DW_CFA_remember_state:
        if (machine->remembered_count == MOST_REMEMBERED)
            return false;
        machine->remembered[machine->remembered_count++] = machine->rules->row;
        return true;
    case DW_CFA_restore_state:
        if (machine->remembered_count == 0)
            return false;
        machine->rules->row = machine->remembered[--machine->remembered_count];
        return true;
    case DW_CFA_def_cfa:
    case DW_CFA_def_cfa_sf:
    case DW_CFA_def_cfa_register:
    case DW_CFA_def_cfa_offset:
    case DW_CFA_def_cfa_offset_sf:
    case DW_CFA_def_cfa_expression:
        set_base(machine, cursor, code);
        return true;
    case DW_CFA_GNU_args_size:
        pc_take_uleb(cursor);
        return true;
    default:
        return set_register(machine, cursor, code, pc_take_uleb(cursor));
    }
}

static bool run(machine_t *machine, pc_cursor_t instructions)
{
    while (!machine->arrived && instructions.at < instructions.end) {
        if (!run_instruction(machine, &instructions))
            return false;
    }
    return true;
}

bool pc_rules_at(uintptr_t address, pc_rules_t *rules)
{
    struct dl_find_object object;
    /* NOLINTNEXTLINE(performance-no-int-to-ptr): it is only compared */
    if (_dl_find_object((void *)address, &object) != 0)
        return false;
    const unsigned char *section = object.dlfo_eh_frame;
    const int64_t distance = (int64_t)(address - (uintptr_t)section);
    pc_unwind_entry_t entry;
    if (!pc_eh_frame_hdr_find(section, SIZE_MAX, distance, &entry))
        return false;
    *rules = (pc_rules_t){.origin = section};
    machine_t machine = {.rules = rules, .remaining = (uint64_t)(distance - entry.start)};

    pc_cursor_t function = entry_at(section + entry.description);
    const unsigned char *link = function.at;
    const uint64_t back = pc_take_unsigned(&function, 4);
    if (back == 0)
        return false;
    pc_cursor_t common = entry_at(link - back);
    if (!read_common(&machine, &common))
        return false;
    take_encoded(&function, machine.address_encoding);
    if (machine.remaining >= take_encoded(&function, machine.address_encoding))
        return false;
    if (machine.has_extra_data)
        pc_take_block(&function, pc_take_uleb(&function));
    if (!run(&machine, common))
        return false;
    machine.initial = rules->row;
    return run(&machine, function);
}

pc_cursor_t pc_rules_expression(const pc_rules_t *rules, pc_rule_t rule)
{
    pc_cursor_t size = {rules->origin + rule.number, rules->origin + rule.number + MOST_ULEB_SIZE};
    const uint64_t length = pc_take_uleb(&size);
    return (pc_cursor_t){size.at, size.at + length};
}
