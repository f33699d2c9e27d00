/* The operations of each type, and the helpers that their parsers share. */
#ifndef STG_PARSERS_H
#define STG_PARSERS_H

#include "types/table.h"

extern const stg_type_t stg_bool_type, stg_int_type, stg_uint_type, stg_double_type, stg_size_type,
    stg_duration_type, stg_octal_type, stg_string_type, stg_path_type, stg_choice_type,
    stg_list_type, stg_ranges_type;

/* Gives the reason for a refusal, and returns false. */
bool stg_refuse(stg_parse_t *parse, const char *format, ...) SETTINGS_PRINTF(2, 3);
/* Refuses text that is not UTF-8. */
bool stg_require_utf8(stg_parse_t *parse, const char *text, size_t length);
/* The index of the choice that the text spells, or -1. */
int stg_find_choice(stg_setting_t setting, const char *text, size_t length);
/* The choice or synonym that the text may be a slip for, or NULL. */
const char *stg_nearest_choice(stg_setting_t setting, const char *text, size_t length);
/* Refuses the text with a list of the choices, and returns false. */
bool stg_refuse_choice(stg_parse_t *parse, const char *text, size_t length);

#endif
