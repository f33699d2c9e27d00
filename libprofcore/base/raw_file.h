/*
 * Reads and writes files by system calls alone, and leaves no descriptor open, since any number may
 * be one that the program wants. All of this is safe in a signal handler, and none of it is a
 * cancellation point.
 */
#ifndef PC_RAW_FILE_H
#define PC_RAW_FILE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* Works as open does, with O_CLOEXEC. Only the user can read a file that it creates. */
int pc_raw_open(const char *path, int flags);
/* Leaves errno as it is. */
void pc_raw_close(int file);

/* False, with errno, unless this call made the file. */
bool pc_create_empty_file(const char *path);

/* Reads the start of the file as text, which it ends with a zero. False if there is none. */
bool pc_read_text(const char *path, char *text, size_t size);
/* Adds to the file in one write, and creates it if need be. False, with errno, on failure. */
bool pc_append_bytes(const char *path, const void *bytes, size_t size);

/* Writes to standard error, unless that is a file which would pass the limit on its size. */
void pc_write_to_stderr(const char *text, size_t size);

/* Whether the file exists and is not empty. */
bool pc_file_has_bytes(const char *path);

/* The size that a file may reach. Past it, a process gets the fatal SIGXFSZ. */
uint64_t pc_file_size_limit(void);

#endif
