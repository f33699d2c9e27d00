/* Listing each setting once: a plain one under one of its categories, a member under its group. */
#ifndef STG_HEADINGS_H
#define STG_HEADINGS_H

#include "writers/writer.h"

#define STG_ADVANCED "advanced"

/* Returns the category that a plain setting is listed under: its first other than "advanced", if it
 * has one. Returns "" for a setting without categories. */
const char *stg_main_category(stg_setting_t setting);
/* Brings the chosen settings of each heading together. Those without a category come first, then
 * the categories in the schema's order, and then the groups. */
void stg_sort_by_heading(stg_writer_t *writer);
/* Returns whether a heading begins at this index among the chosen settings. */
bool stg_starts_heading(const stg_writer_t *writer, size_t index);

#endif
