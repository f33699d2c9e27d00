/* Listing each setting once, under one of its categories. */
#ifndef STG_HEADINGS_H
#define STG_HEADINGS_H

#include "writers/writer.h"

#define STG_ADVANCED "advanced"

/* The category that a setting is listed under: its first but "advanced"; else "". */
const char *stg_heading_of(stg_setting_t setting);
/* Brings the chosen settings of each group together. Those without a category come first,
 * then the groups in the schema's order. */
void stg_sort_by_heading(stg_writer_t *writer);
/* The group that begins at this index among the chosen; NULL if one goes on. */
const char *stg_heading_at(const stg_writer_t *writer, size_t index);

#endif
