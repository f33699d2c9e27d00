/* The operations on a value that go by its storage, and not by its type. */
#ifndef STG_VALUE_H
#define STG_VALUE_H

#include "types/types.h"

size_t stg_storage_size(stg_storage_t storage);
/* Returns true for numbers, which take `min`, `max` and tests of order. */
bool stg_storage_is_ordered(stg_storage_t storage);
/* Returns true for strings, lists, maps and ranges, for which empty text is a value. */
bool stg_storage_can_be_empty(stg_storage_t storage);

/* These two read and write the setting's field in a block of values. */
settings_value_t stg_value_load(stg_setting_t setting, const void *values);
void stg_value_store(stg_setting_t setting, void *values, const settings_value_t *value);

settings_value_t stg_array_item(stg_setting_t setting, settings_array_t array, size_t index);

/* Returns zero, the empty value or the first choice. */
settings_value_t stg_value_zero(stg_storage_t storage);
bool stg_value_equal(stg_setting_t setting, const settings_value_t *a, const settings_value_t *b);
/* Compares two numbers as strcmp compares strings. */
int stg_value_order(stg_storage_t storage, const settings_value_t *a, const settings_value_t *b);
/* Applies a rule's test. The operators that take no operand ignore `operand`. */
bool stg_value_test(stg_setting_t setting, const settings_value_t *value, stg_operator_t op,
                    const settings_value_t *operand);
/* Copies what the value points to into the arena. Returns the zero value if memory runs out. */
settings_value_t stg_value_copy(stg_setting_t setting, const settings_value_t *value,
                                stg_arena_t *arena);

#endif
