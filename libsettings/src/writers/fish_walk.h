/* The fish functions that find the command, and the operand under the cursor. */
#ifndef STG_FISH_WALK_H
#define STG_FISH_WALK_H

#include "writers/completion.h"

/* Adds two functions. _NAME_walk prints the place, as COMMAND:@N or as COMMAND:value; then how many
 * words stand before an operand that is another program; and then N. _NAME_is_at tests the place
 * against its arguments, which are patterns. */
void stg_put_fish_walk(stg_writer_t *writer, const stg_option_t *options);

#endif
