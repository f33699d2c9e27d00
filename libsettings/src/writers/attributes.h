/* Making a new file look like the one that it replaces. */
#ifndef STG_ATTRIBUTES_H
#define STG_ATTRIBUTES_H

#include <sys/stat.h>

/* Gives the open file the owner, group, mode, ACL and extended attributes of the file at `path`,
 * whose status is `old`. Returns 0, or an errno if any of them can't be copied. */
int stg_copy_attributes(const char *path, const struct stat *old, int descriptor);

#endif
