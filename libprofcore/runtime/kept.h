/*
 * A file that stays open inside the program. It has a high descriptor, so that the program's own
 * get the numbers that they would have had, and it is opened again if the program closes it.
 * All of this is safe in a signal handler, and none of it is a cancellation point.
 */
#ifndef PC_KEPT_H
#define PC_KEPT_H

#include <stdatomic.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <sys/types.h>

/* Starts zeroed, as a closed file. */
typedef struct pc_kept {
    const char *path; /* not copied */
    int flags;
    atomic_int descriptor;
    _Atomic dev_t device;
    _Atomic ino_t inode;
} pc_kept_t;

/* `flags` are open's. False, with errno, on failure. */
bool pc_kept_open(pc_kept_t *file, const char *path, int flags);
void pc_kept_close(pc_kept_t *file);

/* The descriptor, for use at once; -1 if the file is closed or can't be opened again. */
int pc_kept_descriptor(pc_kept_t *file);

/* Reads the start of the file as text, which it ends with a zero. False if there is none. */
bool pc_kept_read(pc_kept_t *file, char *text, size_t size);
/* The same for a file that is not kept open. */
bool pc_read_once(const char *path, char *text, size_t size);
/* Gives `visit` the first 255 bytes of each line, from the file's start, until it returns false. */
void pc_kept_visit_lines(pc_kept_t *file, bool (*visit)(const char *line, void *data), void *data);
/* Adds to a file that was opened with O_APPEND, in one write. */
bool pc_kept_append(pc_kept_t *file, const void *bytes, size_t size);

/* Whether a file may grow to this size. Past its limit, a process gets the fatal SIGXFSZ. */
bool pc_file_may_reach(uint64_t size);

#endif
