/* What pipes gave, since they can't give it again. A registry keeps a list, newest first. */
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

/* What this change has read under the name or, unless `anew`, what an earlier one kept; or NULL. */
const stg_pipe_t *stg_recall_pipe(const stg_pipe_t *pipes, const char *name, bool anew);
/* Remembers what a read gave. A pipe that is found drained gives what it gave before, so that a
 * failed load can be tried again. NULL without memory. */
const stg_pipe_t *stg_remember_pipe(stg_pipe_t **pipes, const char *name, ino_t inode,
                                    const char *bytes, size_t length);
/* Ends a change. */
void stg_finish_pipes(stg_pipe_t **pipes, bool succeeded);
void stg_free_pipes(stg_pipe_t *pipes);

#endif
