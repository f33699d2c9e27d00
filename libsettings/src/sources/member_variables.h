/* The variables of groups' members: PREFIX_GROUP__INSTANCE__MEMBER. */
#ifndef STG_MEMBER_VARIABLES_H
#define STG_MEMBER_VARIABLES_H

#include "resolve/load.h"

/* A zeroed one is filled at its first use. */
typedef struct stg_instance_spellings {
    stg_map_t *by_group; /* for each group, its instances as variables spell them */
} stg_instance_spellings_t;

/* Assigns the variable if it is a member's, and returns whether it is. The other sources must have
 * been read, since the variable may mean one of their instances. */
bool stg_assign_member_variable(stg_load_t *load, stg_instance_spellings_t *spellings,
                                stg_assignment_t assignment);

#endif
