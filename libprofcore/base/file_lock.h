/* Marks a file as in use until this process ends or execs. It is a lock that a mapping keeps, so
 * the program can't close it by accident, and its children don't inherit it. */
#ifndef PC_FILE_LOCK_H
#define PC_FILE_LOCK_H

#include <stdbool.h>

typedef struct pc_file_lock pc_file_lock_t;

/* The descriptor may be closed afterwards. NULL, with errno, on failure. */
pc_file_lock_t *pc_lock_file(int file);
void pc_unlock_file(pc_file_lock_t *lock);

/* Also true if the file can't be opened, or the file system has no locks to tell by. */
bool pc_is_file_locked(const char *path);

#endif
