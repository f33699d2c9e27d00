/* Finds and examines the files that a run needs. */
#include "internal.h"

#include "base/array.h"
#include "registry/patterns.h"
#include "session/log.h"
#include "session/output.h"

#include <errno.h>
#include <fcntl.h>
#include <link.h>
#include <sys/stat.h>
#include <unistd.h>

#define OWN_FILE "/proc/self/exe"

static int why_not_runnable(const char *path)
{
    struct stat status;
    if (stat(path, &status) != 0)
        return errno == ENOTDIR ? ENOENT : errno;
    if (S_ISDIR(status.st_mode))
        return EISDIR;
    return S_ISREG(status.st_mode) && access(path, X_OK) == 0 ? 0 : EACCES;
}

char *launcher_find_program(const char *name)
{
    if (!*name || strchr(name, '/')) {
        errno = why_not_runnable(name);
        return errno ? NULL : strdup(name);
    }
    const char *folders = NULL;
    env_get_string("PATH", "/bin:/usr/bin", &folders);
    int error = ENOENT;
    for (const char *folder = folders; folder;) {
        const int length = (int)strcspn(folder, ":");
        char *path = pc_format("%.*s/%s", length ? length : 1, length ? folder : ".", name);
        const int reason = path ? why_not_runnable(path) : ENOMEM;
        if (!reason)
            return path;
        if (reason == EACCES && access(path, F_OK) == 0)
            error = reason;
        free(path);
        folder = folder[length] ? folder + length + 1 : NULL;
    }
    errno = error;
    return NULL;
}

static bool read_header(int file, ElfW(Ehdr) * header)
{
    return pread(file, header, sizeof *header, 0) == sizeof *header &&
           memcmp(header->e_ident, ELFMAG, SELFMAG) == 0;
}

static bool is_like_this_tool(const ElfW(Ehdr) * header)
{
    const int own = open(OWN_FILE, O_RDONLY | O_CLOEXEC);
    if (own < 0)
        return true;
    ElfW(Ehdr) expected;
    const bool differs =
        read_header(own, &expected) && (expected.e_ident[EI_CLASS] != header->e_ident[EI_CLASS] ||
                                        expected.e_machine != header->e_machine);
    close(own);
    return !differs;
}

/* What keeps the loader from preloading into the program, or NULL. */
static const char *obstacle_in(int file)
{
    struct stat status;
    ElfW(Ehdr) header;
    if (fstat(file, &status) != 0 || !read_header(file, &header))
        return NULL;
    if ((status.st_mode & S_ISUID && status.st_uid != getuid()) ||
        (status.st_mode & S_ISGID && status.st_gid != getgid()))
        return "is setuid or setgid";
    if (!is_like_this_tool(&header))
        return "is built for another kind of machine";
    for (size_t i = 0; i < header.e_phnum; i++) {
        ElfW(Phdr) segment;
        const off_t offset = (off_t)(header.e_phoff + i * sizeof segment);
        if (pread(file, &segment, sizeof segment, offset) != sizeof segment ||
            segment.p_type == PT_INTERP)
            return NULL;
    }
    return "is statically linked";
}

int launcher_check_program(char *const *command)
{
    char *path = launcher_find_program(command[0]);
    if (!path) {
        const int error = errno;
        const bool is_here = error == ENOENT && why_not_runnable(command[0]) == 0;
        pc_error("can't run \"%s\": %s%s", command[0], strerror(error),
                 is_here ? "; put ./ before a program in this folder" : "");
        return error == ENOENT ? LAUNCHER_EXIT_NOT_FOUND : LAUNCHER_EXIT_CANT_RUN;
    }
    const int file = open(path, O_RDONLY | O_CLOEXEC);
    const char *obstacle = file >= 0 ? obstacle_in(file) : NULL;
    if (obstacle)
        pc_warning("%s %s, so it can't be profiled; the programs that it starts can", path,
                   obstacle);
    if (file >= 0)
        close(file);
    free(path);
    return LAUNCHER_GO_ON;
}

char *launcher_own_path(void)
{
    char *path = realpath(OWN_FILE, NULL);
    if (path)
        return path;
    char *found = launcher_find_program(program_invocation_name);
    path = found ? realpath(found, NULL) : NULL;
    free(found);
    return path;
}

char *launcher_find_library(const char *library)
{
    /* From the tool's folder: in an installation, wherever that was moved, or in the build tree. */
    static const char *const places[] = {MODULES_FROM_BINDIR, "../../libprofcore", MODULES_FOLDER};
    char *own = launcher_own_path();
    const int folder_length = own ? (int)(strrchr(own, '/') - own) + 1 : 0;
    char *found = NULL;
    for (size_t i = 0; !found && i < PC_COUNT(places); i++) {
        const bool is_absolute = places[i][0] == '/';
        char *path = own || is_absolute ? pc_format("%.*s%s/%s", is_absolute ? 0 : folder_length,
                                                    own ? own : "", places[i], library)
                                        : NULL;
        found = path ? realpath(path, NULL) : NULL;
        free(path);
    }
    if (!found)
        pc_error("can't find %s, which belongs in " MODULES_FOLDER, library);
    free(own);
    return found;
}

static size_t count_words(char *const *words)
{
    size_t count = 0;
    while (words && words[count])
        count++;
    return count;
}

char **launcher_wrap_command(const launcher_t *launcher, char *const *options)
{
    static char *own;
    static char divider[] = "--";
    profcore_problem_t problem = {"out of memory"};
    profcore_patterns_t *pattern = profcore_patterns_new_one(launcher->wrapped, &problem);
    if (!pattern) {
        launcher_usage_error(launcher, "--launcher: %s", problem.text);
        return NULL;
    }
    char *const *command = launcher->command;
    size_t before = 0;
    while (command[before] && !profcore_patterns_match(pattern, command[before]))
        before++;
    profcore_patterns_free(pattern);
    if (!command[before]) {
        launcher_usage_error(launcher, "--launcher: no word of the command matches \"%s\"",
                             launcher->wrapped);
        return NULL;
    }
    if (!own)
        own = launcher_own_path();
    char **words = calloc(count_words(command) + count_words(options) + 3, sizeof *words);
    if (!words) {
        pc_error("out of memory");
        return NULL;
    }
    char **end = mempcpy(words, command, before * sizeof *words);
    *end++ = own ? own : program_invocation_name;
    for (size_t i = 0; options && options[i]; i++)
        *end++ = options[i];
    *end++ = divider;
    memcpy(end, command + before, count_words(command + before) * sizeof *words);
    return words;
}
