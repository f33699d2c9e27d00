/* What each type of setting knows: how its values are parsed, checked, printed and compared. */
#ifndef STG_TYPES_H
#define STG_TYPES_H

#include "common/arena.h"
#include "common/buffer.h"
#include "types/records.h"

#include <libsettings/settings.h>

typedef struct stg_table stg_table_t;
typedef struct stg_node stg_node_t;

/* A setting's declaration, with the table that its offsets refer to. */
typedef struct stg_setting {
    const stg_table_t *table;
    const stg_setting_record_t *record;
    const stg_node_t *node; /* the instance or the entry that it is in, or NULL */
} stg_setting_t;

/* Part of a text. It needs no NUL, and `text` is NULL where there is none. */
typedef struct stg_slice {
    const char *text;
    size_t length;
} stg_slice_t;

/* The member of settings_value_t that a type uses. Writers go by this, not by the type. */
typedef enum stg_storage {
    STG_STORAGE_BOOL,
    STG_STORAGE_INT,
    STG_STORAGE_UINT,
    STG_STORAGE_DOUBLE,
    STG_STORAGE_STRING,
    STG_STORAGE_CHOICE,
    STG_STORAGE_LIST,
    STG_STORAGE_RANGES,
    STG_STORAGE_ARRAY,
    STG_STORAGE_MAP
} stg_storage_t;

/* The state of parsing one text. After a refusal, `why` holds the rest of a sentence that starts
 * with the quoted text, such as "is not an integer". */
typedef struct stg_parse {
    stg_setting_t setting;
    stg_arena_t *arena; /* for what the value points to */
    stg_buffer_t *why;
    const char *unit;     /* of a bare number, in place of the setting's own; or NULL */
    settings_code_t code; /* of the refusal, where it is not just a bad value */
    const char *bad_part; /* the part of the text that `why` is about, where it is not all */
    size_t bad_part_length;
    size_t unknown_items_allowed; /* counts down, where the setting keeps unknown items */
} stg_parse_t;

typedef struct stg_type {
    const char *name;
    stg_storage_t storage;
    const char *accepts; /* a noun phrase for messages and docs: "an integer" */
    bool (*parse)(stg_parse_t *parse, const char *text, settings_value_t *value);
    void (*print)(stg_buffer_t *out, stg_setting_t setting, const settings_value_t *value);
} stg_type_t;

/* Returns the type's operations, or NULL if the number is no type. */
const stg_type_t *stg_type(settings_type_t type);
extern const stg_type_t *const stg_types[] __attribute__((visibility("hidden")));

static inline const stg_type_t *stg_type_of(stg_setting_t setting)
{
    return stg_types[setting.record->type];
}

/* Whether the printed value is the number itself, in decimal and without a unit. */
static inline bool stg_prints_plainly(stg_setting_t setting)
{
    return !setting.record->unit && setting.record->type != SETTINGS_TYPE_OCTAL;
}

/* Adds the type's `accepts`, as the setting's unit changes it. */
void stg_put_accepts(stg_buffer_t *out, stg_setting_t setting);
/* Returns whether the text is a number with no unit. */
bool stg_is_bare_number(const char *text);
/* Refuses a value outside the setting's `min` and `max`. */
bool stg_check_limits(stg_parse_t *parse, const settings_value_t *value);
/* Parses the text and checks it against the setting's limits. */
bool stg_parse_value(stg_parse_t *parse, const char *text, settings_value_t *value);
/* Adds `"TEXT" is not ...` for a refused text; a secret is called "the value". */
void stg_put_refusal(stg_buffer_t *out, const stg_parse_t *parse, const char *text);
/* Adds text that parses back to the value. It does not hide secrets. */
void stg_print_value(stg_buffer_t *out, stg_setting_t setting, const settings_value_t *value);

#endif
