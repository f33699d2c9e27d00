/*
 * A file that stays open inside the program. It has a high descriptor, so that the program's own
 * get the numbers that they would have had, and it is opened again if the program closes it.
 * All of this is safe in a signal handler, and none of it is a cancellation point.
 */
#ifndef PC_PRIVATE_FILE_H
#define PC_PRIVATE_FILE_H

#include <stdatomic.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <sys/types.h>

/* Starts zeroed, as a closed file. */
typedef struct pc_private_file {
    const char *path; /* not copied */
    int flags;
    atomic_int descriptor;
    _Atomic dev_t device;
    _Atomic ino_t inode;
} pc_private_file_t;

/* `flags` are open's. False, with errno, on failure. */
bool pc_private_file_open(pc_private_file_t *file, const char *path, int flags);
void pc_private_file_close(pc_private_file_t *file);

/* The descriptor, for use at once; -1 if the file is closed or can't be opened again. */
int pc_private_file_descriptor(pc_private_file_t *file);

/* Reads the start of the file as text, which it ends with a zero. False if there is none. */
bool pc_private_file_read(pc_private_file_t *file, char *text, size_t size);
/* The same for a file that is opened only for this read. */
bool pc_read_once(const char *path, char *text, size_t size);
/* Gives `visit` the first 255 bytes of each line, from the file's start, until it returns false. */
void pc_private_file_visit_lines(pc_private_file_t *file,
                                 bool (*visit)(const char *line, void *data), void *data);
/* Adds to a file that was opened with O_APPEND, in one write. */
bool pc_private_file_append(pc_private_file_t *file, const void *bytes, size_t size);

/* Whether a file may grow to this size. Past its limit, a process gets the fatal SIGXFSZ. */
bool pc_file_may_reach(uint64_t size);

#endif
