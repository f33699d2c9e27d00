#include "recover.h"

#include "profcore_settings.h"
#include "results/results.h"
#include "runtime/clock.h"
#include "runtime/log.h"
#include "runtime/output.h"
#include "runtime/session.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <fnmatch.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

static bool finish_session(void)
{
    pc_session_adopt();
    const bool written = pc_results_write(&(pc_outcome_t){.status = PC_STATUS_UNKNOWN});
    pc_session_end();
    return written;
}

static _Noreturn void keep_watch(int pipe)
{
    /* What kills the launcher's whole process group passes this by. */
    setsid();
    sigset_t all;
    sigfillset(&all);
    sigprocmask(SIG_SETMASK, &all, NULL);
    char nothing = 0;
    while (read(pipe, &nothing, 1) < 0 && errno == EINTR)
        continue;
    /* The program dies with the launcher, a moment after it. */
    const struct timespec moment = pc_timespec(PC_SECOND / 10);
    nanosleep(&moment, NULL);
    _exit(access(pc_session()->folder, F_OK) == 0 && !finish_session());
}

keeper_t keeper_start(void)
{
    int ends[2];
    if (pipe2(ends, O_CLOEXEC) != 0)
        return (keeper_t){.pid = -1};
    const pid_t pid = fork();
    if (pid == 0) {
        close(ends[1]);
        keep_watch(ends[0]);
    }
    close(ends[0]);
    if (pid < 0)
        close(ends[1]);
    return (keeper_t){pid, ends[1]};
}

void keeper_dismiss(keeper_t keeper)
{
    if (keeper.pid < 0)
        return;
    kill(keeper.pid, SIGKILL);
    waitpid(keeper.pid, NULL, 0);
    close(keeper.pipe);
}

/* The settings that shape the results are those of the run. */
static bool load_settings_of_run(void)
{
    char *text = NULL;
    size_t size = 0;
    FILE *stream = open_memstream(&text, &size);
    if (!stream)
        return false;
    fputs("{\"rocprofiler-systems\": {\"settings\": ", stream);
    const bool copied = pc_session_put_settings(stream);
    fputs("}}", stream);
    const bool loaded =
        fclose(stream) == 0 && copied &&
        settings_load_buffer(profcore_settings(), "the run", text, size) == SETTINGS_OK;
    free(text);
    if (!loaded)
        pc_error("can't read the settings in %s", pc_session()->folder);
    return loaded;
}

static bool recover_named(const char *folder)
{
    if (!pc_session_join(folder))
        pc_error("%s is not the folder of a run; those are named " PC_SESSION_PATTERN ", in tmpdir",
                 folder);
    else if (pc_process_runs(pc_session()->owner))
        pc_error("the run in %s is still going on, as process %d", folder, pc_session()->owner);
    else
        return load_settings_of_run() && finish_session();
    return false;
}

static int is_session(const struct dirent *entry)
{
    return fnmatch(PC_SESSION_PATTERN, entry->d_name, 0) == 0;
}

/* Others can write in tmpdir too, and a journal names the files that are to be written. */
static bool is_abandoned_and_ours(const char *folder)
{
    struct stat status;
    return lstat(folder, &status) == 0 && S_ISDIR(status.st_mode) && status.st_uid == geteuid() &&
           pc_session_join(folder) && !pc_process_runs(pc_session()->owner);
}

bool recover_sessions(const char *folder)
{
    if (folder)
        return recover_named(folder);
    const char *tmpdir = profcore_get_tmpdir();
    struct dirent **entries = NULL;
    const int count = scandir(tmpdir, &entries, is_session, alphasort);
    bool found = false;
    bool written = true;
    for (int i = 0; i < count; i++) {
        char *path = pc_format("%s/%s", tmpdir, entries[i]->d_name);
        if (path && is_abandoned_and_ours(path)) {
            found = true;
            written &= recover_named(path);
        }
        free(path);
        free(entries[i]);
    }
    free(entries);
    if (!found)
        pc_inform("no run of yours has left samples in %s", tmpdir);
    return written;
}
