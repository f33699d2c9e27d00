/* Runs the child as if it had been started directly. */
#include "launcher.h"

#include "base/array.h"
#include "session/log.h"

#include <errno.h>
#include <signal.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

enum { EXIT_SIGNAL_BASE = 128 };

/* How the launcher found its signals, which is how each child gets them. */
static struct {
    bool saved;
    sigset_t mask;
    struct sigaction child_action;
} original;
static sigset_t awaited;

static bool asks_to_end(int signal)
{
    return signal == SIGINT || signal == SIGTERM || signal == SIGQUIT || signal == SIGHUP;
}

static void await(int signal)
{
    /* One that is ignored, as under nohup, stays so. */
    struct sigaction action;
    if (sigaction(signal, NULL, &action) == 0 && action.sa_handler != SIG_IGN)
        sigaddset(&awaited, signal);
}

static void take_over_signals(void)
{
    static const int passed_on[] = {SIGINT,  SIGTERM,  SIGQUIT, SIGHUP,  SIGUSR1, SIGUSR2,
                                    SIGALRM, SIGWINCH, SIGABRT, SIGCHLD, SIGURG,  SIGPROF};
    if (original.saved)
        return;
    original.saved = true;
    sigaction(SIGCHLD, &(struct sigaction){.sa_handler = SIG_DFL}, &original.child_action);
    sigemptyset(&awaited);
    for (size_t i = 0; i < PC_COUNT(passed_on); i++)
        await(passed_on[i]);
    for (int signal = SIGRTMIN; signal <= SIGRTMAX; signal++)
        await(signal);
    /* Neither a closed pipe nor a limit on files may keep it from finishing. */
    sigset_t blocked = awaited;
    sigaddset(&blocked, SIGPIPE);
    sigaddset(&blocked, SIGXFSZ);
    sigprocmask(SIG_BLOCK, &blocked, &original.mask);
}

static int take_pending_request(void)
{
    int request = 0;
    for (int signal; (signal = sigtimedwait(&awaited, NULL, &(struct timespec){0})) > 0;) {
        if (asks_to_end(signal))
            request = signal;
    }
    return request;
}

static _Noreturn void exec_child(char *const *command, char *const *environment, pid_t parent)
{
    /* SIGKILL can't be passed on in any other way. */
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    if (getppid() != parent)
        raise(SIGKILL);
    sigaction(SIGCHLD, &original.child_action, NULL);
    sigprocmask(SIG_SETMASK, &original.mask, NULL);
    execvpe(command[0], command, environment);
    const int error = errno;
    pc_error("can't run \"%s\": %s", command[0], strerror(error));
    _exit(error == ENOENT ? LAUNCHER_EXIT_NOT_FOUND : LAUNCHER_EXIT_CANT_RUN);
}

/* The terminal sends its signals to the whole group, but a hang-up to the session's leader. */
static bool child_has_it_too(const siginfo_t *info, pid_t child)
{
    if (info->si_code != SI_KERNEL)
        return info->si_pid == child;
    if (info->si_signo == SIGALRM || (info->si_signo == SIGHUP && getsid(0) == getpid()))
        return false;
    return getpgid(child) == getpgrp();
}

static launcher_end_t wait_for(pid_t child)
{
    launcher_end_t end = {.pid = child};
    int status = 0;
    for (bool ended = false; !ended;) {
        siginfo_t info;
        const int signal = sigwaitinfo(&awaited, &info);
        if (signal == SIGCHLD)
            ended = waitpid(child, &status, WNOHANG) != 0;
        else if (signal > 0 && !child_has_it_too(&info, child))
            kill(child, signal);
        if (asks_to_end(signal))
            end.received = signal;
    }
    end.signal = WIFSIGNALED(status) ? WTERMSIG(status) : 0;
    end.status = end.signal ? EXIT_SIGNAL_BASE + end.signal : WEXITSTATUS(status);
    return end;
}

launcher_end_t launcher_run(char *const *command, env_child_t *environment)
{
    take_over_signals();
    const int request = take_pending_request();
    if (request)
        return (launcher_end_t){
            .status = EXIT_SIGNAL_BASE + request, .signal = request, .received = request};
    char *const *variables = env_child_envp(environment);
    const pid_t parent = getpid();
    fflush(NULL);
    const pid_t child = fork();
    if (child == 0)
        exec_child(command, variables, parent);
    if (child > 0)
        return wait_for(child);
    pc_error("can't start \"%s\": %s", command[0], strerror(errno));
    return (launcher_end_t){.status = LAUNCHER_EXIT_CANT_RUN};
}

int launcher_finish(launcher_end_t end)
{
    if (!end.received || end.signal != end.received)
        return end.status;
    fflush(NULL);
    /* A core file of the launcher would replace the program's. */
    setrlimit(RLIMIT_CORE, &(struct rlimit){0});
    sigset_t only;
    sigemptyset(&only);
    sigaddset(&only, end.received);
    raise(end.received);
    sigprocmask(SIG_UNBLOCK, &only, NULL);
    return end.status;
}
