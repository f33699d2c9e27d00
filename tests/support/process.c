#include "suite.h"

#include <errno.h>
#include <locale.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/auxv.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

enum { SKIPPED = 77 };

#ifdef __GLIBC__
void speak_turkish(void)
{
    char *const command[] = {(char[]){"localedef"}, (char[]){"--inputfile=tr_TR"},
                             (char[]){"--charmap=ISO-8859-9"}, (char[]){"./tr_TEST"}, NULL};
    pid_t child;
    int status = -1;
    ck_assert_int_eq(posix_spawnp(&child, command[0], NULL, NULL, command, environ), 0);
    ck_assert_msg(waitpid(child, &status, 0) == child && status == 0,
                  "localedef failed; it needs the locales package");
    setenv("LOCPATH", ".", 1);
    ck_assert_ptr_nonnull(setlocale(LC_ALL, "tr_TEST"));
    ck_assert_str_eq(localeconv()->decimal_point, ",");
}
#else
/* No locale of musl changes the decimal point or the case of a letter. UTF-8 is all that a program
 * can turn on, so the tests run with that. */
void speak_turkish(void)
{
    ck_assert_ptr_nonnull(setlocale(LC_ALL, "tr_TR.UTF-8"));
    ck_assert_uint_gt(MB_CUR_MAX, 1);
}
#endif

/* The kernel treats a start with another effective group as it does a setgid file. */
void become_privileged(void)
{
    if (!getauxval(AT_SECURE) && getegid() == getgid()) {
        if (setegid(getgid() + 1) != 0) {
            perror("skipped: only root may take another group");
            _exit(SKIPPED);
        }
        execl("/proc/self/exe", program_invocation_name, (char *)NULL);
        perror("execl");
        _exit(EXIT_FAILURE);
    }
    /* LeakSanitizer must be able to trace the process, which stays marked as privileged. */
    if (setegid(getgid()) != 0 || prctl(PR_SET_DUMPABLE, 1) != 0)
        perror("can't give up the group");
}
