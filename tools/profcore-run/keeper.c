#include "keeper.h"

#include "recover.h"

#include "base/clock.h"
#include "monitor/monitor.h"
#include "session/session.h"

#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <sys/file.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

/* Returns when the launcher asks for the end, or has gone. */
static void monitor(int socket)
{
    struct pollfd launcher = {.fd = socket, .events = POLLIN};
    for (int ready = 0; ready <= 0;) {
        const uint64_t next = pc_monitor_step();
        const uint64_t now = pc_now();
        const struct timespec rest = pc_timespec(next > now ? next - now : 0);
        ready = ppoll(&launcher, 1, &rest, NULL);
    }
    pc_monitor_step();
    pc_monitor_finish();
}

static _Noreturn void keep_watch(int socket)
{
    /* What kills the launcher's whole process group passes this by. */
    setsid();
    sigset_t all;
    sigfillset(&all);
    sigprocmask(SIG_SETMASK, &all, NULL);
    /* systemd-tmpfiles cleans no folder that is locked. */
    flock(open(pc_session()->folder, O_RDONLY | O_DIRECTORY | O_CLOEXEC), LOCK_SH | LOCK_NB);
    monitor(socket);
    shutdown(socket, SHUT_WR);
    for (char request; read(socket, &request, 1) > 0;)
        continue;
    /* The program dies with the launcher, a moment after it. */
    const struct timespec moment = pc_timespec(PC_SECOND / 10);
    nanosleep(&moment, NULL);
    _exit(access(pc_session()->folder, F_OK) == 0 && !recover_this_session());
}

keeper_t keeper_start(void)
{
    int ends[2];
    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) != 0)
        return (keeper_t){.pid = -1};
    const pid_t pid = fork();
    if (pid == 0) {
        close(ends[1]);
        keep_watch(ends[0]);
    }
    close(ends[0]);
    if (pid < 0)
        close(ends[1]);
    return (keeper_t){.pid = pid, .socket = ends[1]};
}

void keeper_finish(keeper_t keeper)
{
    char request = 0;
    if (keeper.pid > 0 && send(keeper.socket, &request, 1, MSG_NOSIGNAL) > 0)
        recv(keeper.socket, &request, 1, 0);
    /* The keeper may have died, or never started. */
    pc_monitor_finish();
}

void keeper_dismiss(keeper_t keeper)
{
    if (keeper.pid < 0)
        return;
    kill(keeper.pid, SIGKILL);
    waitpid(keeper.pid, NULL, 0);
    close(keeper.socket);
}
