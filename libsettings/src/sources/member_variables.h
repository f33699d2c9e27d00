/* The variables of groups' members: PREFIX_GROUP__INSTANCE__MEMBER. */
#ifndef STG_MEMBER_VARIABLES_H
#define STG_MEMBER_VARIABLES_H

#include "resolve/load.h"

typedef struct stg_group_spellings stg_group_spellings_t;

/* A zeroed one is filled at its first use, and catches up with new instances at each later one. */
typedef struct stg_instance_spellings {
    stg_group_spellings_t *by_group;
} stg_instance_spellings_t;

/* Returns the member that a variable names, with the instance as the variable spells it. The result
 * has no match if the variable is no member's. */
stg_path_t stg_find_member_variable(const stg_table_t *table, const char *text, size_t length);

/* Returns whether the assignment's key is a member's variable, and points the assignment at that
 * member if it is. The variable may mean any instance that has been declared so far. If it fits
 * two, that is reported, and the assignment gets no instance. */
bool stg_match_member_variable(stg_load_t *load, stg_instance_spellings_t *spellings,
                               stg_assignment_t *assignment);

#endif
