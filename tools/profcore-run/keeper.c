#include "keeper.h"

#include "recover.h"

#include "results/results.h"
#include "runtime/clock.h"
#include "runtime/session.h"

#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <sys/wait.h>
#include <unistd.h>

enum { LEAST_REST_MS = 1000, REST_PER_WORK = 50 };

static _Noreturn void keep_watch(int pipe)
{
    /* What kills the launcher's whole process group passes this by. */
    setsid();
    sigset_t all;
    sigfillset(&all);
    sigprocmask(SIG_SETMASK, &all, NULL);
    struct pollfd launcher = {.fd = pipe};
    for (int rest_ms = LEAST_REST_MS; poll(&launcher, 1, rest_ms) <= 0;) {
        const uint64_t start = pc_now();
        pc_results_prune();
        rest_ms = LEAST_REST_MS + (int)((pc_now() - start) * REST_PER_WORK * 1000 / PC_SECOND);
    }
    /* The program dies with the launcher, a moment after it. */
    const struct timespec moment = pc_timespec(PC_SECOND / 10);
    nanosleep(&moment, NULL);
    _exit(access(pc_session()->folder, F_OK) == 0 && !recover_this_session());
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
