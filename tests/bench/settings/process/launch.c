/* Times whole processes, in turns: launch ROUNDS COMMAND... [-- COMMAND...]...
 * Prints each command's tenth percentile, under its number. */
#include "timing.h"

#include <err.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

enum { MAX_COMMANDS = 16, MAX_ROUNDS = 5000 };

/* vfork, because any cost of launching would be added to both sides and flatter the ratio. */
static double time_process(char *const *command)
{
    const double start = now_ns();
    const pid_t child = vfork(); /* NOLINT(clang-analyzer-security.insecureAPI.vfork) */
    if (child == 0) {
        execv(command[0], command);
        _exit(127);
    }
    int status;
    if (child < 0 || waitpid(child, &status, 0) < 0 || status != 0)
        errx(EXIT_FAILURE, "%s failed", command[0]);
    return now_ns() - start;
}

int main(int argc, char **argv)
{
    const size_t rounds = argc > 2 ? strtoul(argv[1], NULL, 10) : 0;
    if (rounds < 1 || rounds > MAX_ROUNDS)
        errx(2, "usage: %s ROUNDS COMMAND... [-- COMMAND...]...", argv[0]);
    char **commands[MAX_COMMANDS] = {&argv[2]};
    size_t count = 1;
    for (int i = 3; i + 1 < argc; i++) {
        if (strcmp(argv[i], "--") != 0)
            continue;
        if (count == MAX_COMMANDS)
            errx(2, "more than %d commands", MAX_COMMANDS);
        argv[i] = NULL;
        commands[count++] = &argv[++i];
    }

    const int results = fcntl(STDOUT_FILENO, F_DUPFD_CLOEXEC, 0);
    if (results < 0 || !freopen("/dev/null", "w", stdout))
        err(EXIT_FAILURE, "can't silence the commands");
    static double times[MAX_COMMANDS][MAX_ROUNDS];
    for (size_t round = 0; round < rounds; round++)
        for (size_t i = 0; i < count; i++) {
            /* A first run pays for the caches that a larger neighbour has emptied. */
            (void)time_process(commands[i]);
            times[i][round] = time_process(commands[i]);
        }
    for (size_t i = 0; i < count; i++)
        dprintf(results, "%zu %.0f\n", i, percentile(times[i], rounds, 10));
    return EXIT_SUCCESS;
}
