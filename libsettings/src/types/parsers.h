/* The helpers that the types' parsers share. */
#ifndef STG_PARSERS_H
#define STG_PARSERS_H

#include "types/table.h"

/* Gives the reason for a refusal, and returns false. */
bool stg_refuse(stg_parse_t *parse, const char *format, ...) SETTINGS_PRINTF(2, 3);
/* Returns whether the values are names of files, which may be any bytes. */
bool stg_holds_paths(stg_setting_t setting);
/* Refuses text that is not UTF-8. */
bool stg_require_utf8(stg_parse_t *parse, const char *text, size_t length);
/* Returns the index of the choice that the text spells, or -1. */
int stg_find_choice(stg_setting_t setting, const char *text, size_t length);
/* Returns the choice or synonym that is nearest to a mistyped text, or NULL. */
const char *stg_nearest_choice(stg_setting_t setting, const char *text, size_t length);
/* Refuses the text with a list of the choices, and returns false. */
bool stg_refuse_choice(stg_parse_t *parse, const char *text, size_t length);
/* Parses one item of the list or map that is being parsed. A refusal then speaks of that item. */
bool stg_parse_item(stg_parse_t *parse, const char *text, settings_value_t *item);

#endif
