/* A pipe can be read only once, so a registry keeps a copy of what each gave. The list has the
 * newest first. */
#ifndef STG_PIPES_H
#define STG_PIPES_H

#include <stdbool.h>
#include <stddef.h>
#include <sys/types.h>

/* What became of the change that read the pipe. */
typedef enum stg_pipe_state { STG_PIPE_PENDING, STG_PIPE_KEPT, STG_PIPE_REFUSED } stg_pipe_state_t;

typedef struct stg_pipe {
    struct stg_pipe *next;
    stg_pipe_state_t state;
    ino_t inode;
    size_t length;
    char bytes[]; /* the contents, and after them the name */
} stg_pipe_t;

/* Returns the copy that this change has read under the name or, unless `read_again` is set, the
 * copy that an earlier change kept. Returns NULL if there is none. */
const stg_pipe_t *stg_recall_pipe(const stg_pipe_t *pipes, const char *name, bool read_again);
/* Stores what a read gave, or returns NULL without memory. A pipe that is found drained gives what
 * it gave before, so that a failed load can be tried again. */
const stg_pipe_t *stg_remember_pipe(stg_pipe_t **pipes, const char *name, ino_t inode,
                                    const char *bytes, size_t length);
/* Marks the copies that the current change has read as kept or as refused. */
void stg_finish_pipes(stg_pipe_t **pipes, bool succeeded);
void stg_free_pipes(stg_pipe_t *pipes);

#endif
