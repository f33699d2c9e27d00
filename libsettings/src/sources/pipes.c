#include "sources/pipes.h"

#include "common/text.h"

#include <stdlib.h>
#include <string.h>

static const char *name_of(const stg_pipe_t *pipe)
{
    return pipe->bytes + pipe->length;
}

const stg_pipe_t *stg_recall_pipe(const stg_pipe_t *pipes, const char *name, bool read_again)
{
    for (const stg_pipe_t *pipe = pipes; pipe; pipe = pipe->next)
        if ((pipe->state == STG_PIPE_PENDING || (pipe->state == STG_PIPE_KEPT && !read_again)) &&
            strcmp(name_of(pipe), name) == 0)
            return S_ISREG(pipe->type) ? NULL : pipe;
    return NULL;
}

const stg_pipe_t *stg_remember_pipe(stg_pipe_t **pipes, const char *name, const struct stat *status,
                                    const char *bytes, size_t length)
{
    const mode_t type = status->st_mode & S_IFMT;
    for (const stg_pipe_t *old = *pipes; old && !length; old = old->next) {
        if (old->type == type && old->inode == status->st_ino && strcmp(name_of(old), name) == 0) {
            bytes = old->bytes;
            length = old->length;
        }
    }
    stg_pipe_t *const pipe = malloc(sizeof *pipe + length + strlen(name) + 1);
    if (!pipe)
        return NULL;
    *pipe = (stg_pipe_t){.next = *pipes,
                         .state = STG_PIPE_PENDING,
                         .type = type,
                         .device = status->st_rdev,
                         .inode = status->st_ino,
                         .length = length};
    memcpy(mempcpy(pipe->bytes, bytes, length), name, strlen(name) + 1);
    __atomic_store_n(pipes, pipe, __ATOMIC_RELEASE);
    return pipe;
}

bool stg_pipe_is_replaced(const stg_pipe_t *pipe, const char *path)
{
    /* Once a descriptor is closed, its number goes to some unrelated file. */
    if (stg_starts_with(path, "/dev/fd/") || stg_starts_with(path, "/proc/") ||
        strcmp(path, "/dev/stdin") == 0)
        return false;
    struct stat status;
    return stat(path, &status) == 0 &&
           ((status.st_mode & S_IFMT) != pipe->type || status.st_rdev != pipe->device);
}

bool stg_forget_pipe(stg_pipe_t **pipes, const char *name)
{
    return !stg_recall_pipe(*pipes, name, false) ||
           stg_remember_pipe(pipes, name, &(struct stat){.st_mode = S_IFREG}, "", 0);
}

/* Frees the older copies of the pipe. The copy that a failed change read never replaces the one in
 * effect. */
static void drop_superseded(stg_pipe_t *pipe)
{
    for (stg_pipe_t **link = &pipe->next; *link;) {
        stg_pipe_t *const old = *link;
        if ((pipe->state == STG_PIPE_KEPT || old->state == STG_PIPE_REFUSED) &&
            strcmp(name_of(old), name_of(pipe)) == 0) {
            __atomic_store_n(link, old->next, __ATOMIC_RELEASE);
            free(old);
        } else {
            link = &old->next;
        }
    }
}

void stg_finish_pipes(stg_pipe_t **pipes, bool succeeded)
{
    for (stg_pipe_t *pipe = *pipes; pipe && pipe->state == STG_PIPE_PENDING; pipe = pipe->next) {
        pipe->state = succeeded ? STG_PIPE_KEPT : STG_PIPE_REFUSED;
        drop_superseded(pipe);
    }
}

void stg_hand_over_pipes(stg_pipe_t **from, stg_pipe_t **to)
{
    stg_pipe_t **end = from;
    for (; *end; end = &(*end)->next)
        (*end)->state = STG_PIPE_PENDING;
    *end = *to;
    *to = *from;
    *from = NULL;
}

void stg_free_pipes(stg_pipe_t *pipes)
{
    while (pipes) {
        stg_pipe_t *const next = pipes->next;
        free(pipes);
        pipes = next;
    }
}
