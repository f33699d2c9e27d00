/* Usage: cost COMMAND...
 * Prints the command's exit status, seconds and peak KiB. A child starts with its parent's peak,
 * so the parent has to be small. */
#include <err.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

static double now(void)
{
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec + (double)time.tv_nsec / 1e9;
}

int main(int argc, char **argv)
{
    if (argc < 2)
        errx(2, "usage: %s COMMAND...", argv[0]);
    const double start = now();
    const pid_t child = fork();
    if (child == 0) {
        execv(argv[1], &argv[1]);
        err(127, "%s", argv[1]);
    }
    int status;
    struct rusage usage;
    if (child < 0 || wait4(child, &status, 0, &usage) < 0)
        err(EXIT_FAILURE, "%s", argv[1]);
    printf("%d %f %ld\n", WIFEXITED(status) ? WEXITSTATUS(status) : -1, now() - start,
           usage.ru_maxrss);
    return EXIT_SUCCESS;
}
