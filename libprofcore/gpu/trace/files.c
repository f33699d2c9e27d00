#include "files.h"

#include "gpu/gpu_backend.h"
#include "runtime/log.h"
#include "runtime/session.h"
#include "runtime/timeline.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <unistd.h>

enum { NEW_FILE_MODE = 0666, MOST_STEMS_TRIED = 1000 };

typedef enum claim { CLAIM_WON, CLAIM_LOST, CLAIM_FAILED } claim_t;

/* The session knows the processes of this run, past and present. The lock tells of other runs and
 * MPI ranks that are still going; a file system without locks never reports one. */
static claim_t claim_file(pc_private_file_t *file, const char *path)
{
    if (!pc_make_folders(path))
        return CLAIM_FAILED;
    if (!pc_session_claim(path))
        return CLAIM_LOST;
    const int created = open(path, O_WRONLY | O_CREAT | O_CLOEXEC, NEW_FILE_MODE);
    if (created < 0 || close(created) != 0 ||
        !pc_private_file_open(file, path, O_WRONLY | O_APPEND)) {
        pc_cant_write(path);
        return CLAIM_FAILED;
    }
    const bool locked_out =
        flock(pc_private_file_descriptor(file), LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK;
    return locked_out ? CLAIM_LOST : CLAIM_WON;
}

static claim_t claim_files(gpu_files_t *files, const bool traced[GPU_DOMAIN_COUNT])
{
    claim_t claim = files->stem ? CLAIM_WON : CLAIM_FAILED;
    for (gpu_domain_t domain = 0; claim == CLAIM_WON && domain < GPU_DOMAIN_COUNT; domain++) {
        if (!traced[domain])
            continue;
        char *const path = pc_format("%s_%s_trace.csv", files->stem, pc_gpu_domain_word(domain));
        files->paths[domain] = path;
        claim = path ? claim_file(&files->rows[domain], path) : CLAIM_FAILED;
    }
    return claim;
}

bool pc_gpu_files_open(gpu_files_t *files, const bool traced[GPU_DOMAIN_COUNT])
{
    char *const usual = pc_gpu_stem();
    claim_t claim = usual ? CLAIM_LOST : CLAIM_FAILED;
    for (int tried = 0; claim == CLAIM_LOST && tried < MOST_STEMS_TRIED; tried++) {
        pc_gpu_files_close(files);
        files->stem = tried == 0   ? pc_format("%s", usual)
                      : tried == 1 ? pc_format("%s-%d", usual, getpid())
                                   : pc_format("%s-%d.%d", usual, getpid(), tried);
        claim = claim_files(files, traced);
    }
    if (claim == CLAIM_LOST)
        pc_error("can't write the GPU trace: every name that starts with %s is taken", usual);
    free(usual);

    for (gpu_domain_t domain = 0; claim == CLAIM_WON && domain < GPU_DOMAIN_COUNT; domain++) {
        if (!traced[domain])
            continue;
        /* EINVAL is for what has no length, such as a link to /dev/null. */
        if (ftruncate(pc_private_file_descriptor(&files->rows[domain]), 0) != 0 && errno != EINVAL)
            return pc_cant_write(files->paths[domain]);
        pc_timeline_mention(files->paths[domain]);
    }
    return claim == CLAIM_WON;
}

void pc_gpu_files_close(gpu_files_t *files)
{
    for (gpu_domain_t domain = 0; domain < GPU_DOMAIN_COUNT; domain++) {
        pc_private_file_close(&files->rows[domain]);
        free(files->paths[domain]);
        files->paths[domain] = NULL;
    }
    free(files->stem);
    files->stem = NULL;
}

bool pc_gpu_files_append(gpu_files_t *files, gpu_domain_t domain, pc_write_fn *put,
                         const void *data)
{
    char *const text = pc_render(put, data);
    const bool added = (text && pc_private_file_append(&files->rows[domain], text, strlen(text))) ||
                       pc_cant_write(files->paths[domain]);
    free(text);
    return added;
}
