/* What is done to a value by its storage alone. */
#ifndef STG_VALUE_H
#define STG_VALUE_H

#include "types/types.h"

size_t stg_storage_size(stg_storage_t storage);
/* Numbers: these take `min`, `max` and ordering tests. */
bool stg_storage_is_ordered(stg_storage_t storage);
/* Strings, lists and ranges: for these, empty text is a value. */
bool stg_storage_can_be_empty(stg_storage_t storage);

/* The setting's field in a block of values. */
settings_value_t stg_value_load(stg_setting_t setting, const void *values);
void stg_value_store(stg_setting_t setting, void *values, const settings_value_t *value);

/* Zero, empty or the first choice. */
settings_value_t stg_value_zero(stg_storage_t storage);
bool stg_value_equal(stg_storage_t storage, const settings_value_t *a, const settings_value_t *b);
/* Below, at or above zero, for an ordered storage. */
int stg_value_order(stg_storage_t storage, const settings_value_t *a, const settings_value_t *b);
/* `operand` is ignored by the operators that take none. */
bool stg_value_test(stg_storage_t storage, const settings_value_t *value, stg_operator_t op,
                    const settings_value_t *operand);
/* Moves what the value points to into the arena. Without memory, it gives the zero value. */
settings_value_t stg_value_copy(stg_storage_t storage, const settings_value_t *value,
                                stg_arena_t *arena);

#endif
