#include "files.h"

#include "base/raw_file.h"
#include "session/gpu_trace.h"
#include "session/journal.h"
#include "session/log.h"
#include "session/session.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

enum { NEW_FILE_MODE = 0666, MOST_STEMS_TRIED = 1000 };

typedef enum claim { CLAIM_WON, CLAIM_LOST, CLAIM_FAILED } claim_t;

static void tell_of_backup(const char *path, int number)
{
    if (number > 0)
        pc_inform("an earlier run's %s is now %s.~%d~", path, basename(path), number);
}

static bool back_up(const char *path)
{
    const int number = pc_back_up(path, 1);
    tell_of_backup(path, number);
    return number >= 0;
}

bool pc_gpu_files_write(const char *path, pc_write_fn *put, const void *data)
{
    int backup = 0;
    const bool written = pc_write_result(path, put, data, &backup);
    tell_of_backup(path, backup);
    return written;
}

void pc_gpu_files_mention(const char *path)
{
    if (pc_journal_open())
        pc_journal_note(&pc_own_journal, (pc_record_t){.kind = PC_RECORD_MENTION},
                        (const char *[]){path, NULL});
}

/* The lock tells of other runs and MPI ranks that are still going; a file system without locks
 * never reports one. A file that has rows and no lock is a finished run's. */
static claim_t lock_empty_file(pc_file_lock_t **lock, const char *path)
{
    const int file = open(path, O_RDWR | O_CREAT | O_CLOEXEC, NEW_FILE_MODE);
    if (file < 0) {
        pc_cant_write(path);
        return CLAIM_FAILED;
    }
    struct stat opened = {0};
    struct stat named = {0};
    claim_t claim = CLAIM_WON;
    if ((flock(file, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK) ||
        fstat(file, &opened) != 0 || stat(path, &named) != 0 || opened.st_ino != named.st_ino)
        claim = CLAIM_LOST;
    else if (opened.st_size > 0)
        claim = back_up(path) ? lock_empty_file(lock, path) : CLAIM_FAILED;
    else
        *lock = pc_lock_file(file);
    close(file);
    return claim;
}

/* The session knows the processes of this run, past and present. */
static claim_t claim_file(pc_file_lock_t **lock, const char *path)
{
    if (!pc_make_folders(path))
        return CLAIM_FAILED;
    return pc_session_claim(path) ? lock_empty_file(lock, path) : CLAIM_LOST;
}

static claim_t claim_files(gpu_files_t *files, const bool traced[GPU_DOMAIN_COUNT])
{
    claim_t claim = files->stem ? CLAIM_WON : CLAIM_FAILED;
    for (gpu_domain_t domain = 0; claim == CLAIM_WON && domain < GPU_DOMAIN_COUNT; domain++) {
        if (!traced[domain])
            continue;
        char *const path = pc_format("%s_%s_trace.csv", files->stem, pc_gpu_domain_word(domain));
        files->paths[domain] = path;
        claim = path ? claim_file(&files->locks[domain], path) : CLAIM_FAILED;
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
        if (traced[domain])
            pc_gpu_files_mention(files->paths[domain]);
    }
    return claim == CLAIM_WON;
}

void pc_gpu_files_close(gpu_files_t *files)
{
    for (gpu_domain_t domain = 0; domain < GPU_DOMAIN_COUNT; domain++) {
        pc_unlock_file(files->locks[domain]);
        files->locks[domain] = NULL;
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
    const bool added = (text && pc_append_bytes(files->paths[domain], text, strlen(text))) ||
                       pc_cant_write(files->paths[domain]);
    free(text);
    return added;
}
