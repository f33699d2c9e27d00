/* What a section of a text file, or an outer key of JSON, stands for. */
#ifndef STG_SECTIONS_H
#define STG_SECTIONS_H

#include "sources/config_file.h"

/* Returns the instance that [GROUP NAME] or [GROUP.NAME] names, with any quotes around its name, or
 * the map that [MAP] or [GROUP.NAME.MAP] names. Any other section gives no match. */
stg_path_t stg_find_section(const stg_table_t *table, const char *name);

/* Returns whether the name means something for plain settings: it is the schema's name, a category,
 * the start of a setting's name, or the start of keys that are ignored. */
bool stg_is_plain_section(stg_files_t *files, const char *name, size_t length);
/* Returns a map whose keys are all such names, folded. */
stg_map_t stg_list_plain_sections(const stg_table_t *table, stg_arena_t *arena);

/* Reports `word` if it is a typing mistake for the name of a group, and returns whether it is. */
bool stg_refuse_mistyped_group(stg_files_t *files, stg_slice_t word, stg_place_t place);

#endif
