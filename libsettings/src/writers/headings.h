/* Listing each setting once, under one of its categories. */
#ifndef STG_HEADINGS_H
#define STG_HEADINGS_H

#include "writers/writer.h"

#define STG_ADVANCED "advanced"

/* Returns the category that a setting is listed under: its first other than "advanced", if it has
 * one. Returns "" for a setting without categories. */
const char *stg_heading_of(stg_setting_t setting);
/* Brings the chosen settings of each group together. Those without a category come first,
 * then the groups in the schema's order. */
void stg_sort_by_heading(stg_writer_t *writer);
/* Returns the heading that begins at this index among the chosen settings, or NULL if the previous
 * heading goes on. */
const char *stg_heading_at(const stg_writer_t *writer, size_t index);

#endif
