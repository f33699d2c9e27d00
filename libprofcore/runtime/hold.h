/* Marks a file as in use until this process ends or execs. It is a lock that a mapping keeps, so
 * the program can't close it by accident, and its children don't inherit it. */
#ifndef PC_HOLD_H
#define PC_HOLD_H

#include <stdbool.h>

typedef struct pc_hold pc_hold_t;

/* The descriptor may be closed afterwards. NULL, with errno, on failure. */
pc_hold_t *pc_hold(int file);
void pc_hold_release(pc_hold_t *hold);

/* Also true if the file can't be opened, or the file system has no locks to tell by. */
bool pc_is_held(const char *path);

#endif
