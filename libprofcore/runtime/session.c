#include "runtime/session.h"

#include "profcore_settings.h"
#include "runtime/clock.h"
#include "runtime/hash.h"
#include "runtime/kept.h"
#include "runtime/log.h"
#include "runtime/output.h"

#include <argz.h>
#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#define VARIABLE "PROFCORE_SESSION"
#define SETTINGS_FILE "settings.json"

/* The file "run" holds these, then the command's words, each ended by a zero byte. */
enum { FIELD_LAUNCH_TIME, FIELD_START_TIME, FIELD_OWNER, FIELD_START_FOLDER, FIELD_COUNT };
/* MPI ranks that start this close together share a launch time, and so an output folder. */
enum { RANKS_START_WITHIN_SECONDS = 30 };

static pc_session_t session;
static char *words_text;
static char **words;

/* Reads a file of words that each end with a zero byte. Returns how many. */
static size_t read_words(const char *path)
{
    FILE *stream = fopen(path, "re");
    char *text = NULL;
    size_t length = 0;
    char *word = NULL;
    size_t capacity = 0;
    bool whole = stream != NULL;
    while (whole && getdelim(&word, &capacity, '\0', stream) > 0)
        whole = argz_add(&text, &length, word) == 0;
    free(word);
    if (stream)
        fclose(stream);
    const size_t count = argz_count(text, length);
    char **list = whole && count ? calloc(count + 1, sizeof *list) : NULL;
    if (!list) {
        free(text);
        return 0;
    }
    argz_extract(text, length, list);
    free(words_text);
    free(words);
    words_text = text;
    words = list;
    return count;
}

static void describe_self(void)
{
    static char folder[PATH_MAX];
    static char *name_alone[2];
    if (!getcwd(folder, sizeof folder))
        snprintf(folder, sizeof folder, ".");
    name_alone[0] = program_invocation_name;
    session = (pc_session_t){
        .start_folder = folder,
        .command = read_words("/proc/self/cmdline") ? words : name_alone,
        .launch_time = time(NULL),
        .start_time = pc_now(),
    };
}

const pc_session_t *pc_session(void)
{
    if (!session.command)
        describe_self();
    return &session;
}

/* An empty file that stands for the key. Returns whether this call made it, or could not tell. */
static bool make_marker(const char *folder, const char *scope, const char *key, time_t *made)
{
    char path[PATH_MAX];
    snprintf(path, sizeof path, "%s/claim-%016" PRIx64, folder,
             pc_hash_text(pc_hash_text(0, scope), key));
    const bool first = mknod(path, S_IFREG | 0600, 0) == 0 || errno != EEXIST;
    struct stat status;
    if (made && stat(path, &status) == 0)
        *made = status.st_mtime;
    return first;
}

bool pc_session_claim(const char *key)
{
    return !session.folder || make_marker(session.folder, "", key, NULL);
}

/* PMIx gives the ranks on a machine a folder, which it removes when the job ends. */
static bool claim_in_job(const char *key, time_t *made)
{
    const long rank = pc_rank();
    const char *folder = NULL;
    const char *job = NULL;
    env_get_string("PMIX_SERVER_TMPDIR", "", &folder);
    env_get_string("PMIX_NAMESPACE", "", &job);
    if (rank < 0 || !*job || access(folder, W_OK) != 0)
        return rank <= 0;
    return make_marker(folder, job, key, made);
}

bool pc_job_claim(const char *key)
{
    return claim_in_job(key, NULL);
}

static time_t agreed_launch_time(void)
{
    const time_t own = time(NULL);
    time_t first = own;
    claim_in_job("launch time", &first);
    return own - first <= RANKS_START_WITHIN_SECONDS ? first : own;
}

static bool write_run(FILE *stream, const void *command)
{
    fprintf(stream, "%lld%c%" PRIu64 "%c%d%c%s%c", (long long)agreed_launch_time(), 0, pc_now(), 0,
            getpid(), 0, session.start_folder, 0);
    for (char *const *word = command; *word; word++)
        fwrite(*word, 1, strlen(*word) + 1, stream);
    return true;
}

static bool write_settings(FILE *stream, const void *unused)
{
    (void)unused;
    return settings_write(settings_current(profcore_settings()), SETTINGS_FORMAT_RECORD, stream) ==
           SETTINGS_OK;
}

static bool write_inside(const char *folder, const char *name, pc_write_fn *write, const void *data)
{
    char *path = pc_format("%s/%s", folder, name);
    const bool written = path && pc_write_file(path, write, data);
    free(path);
    return written;
}

/* Removes the session's own files, and then the folder unless journals, which are folders, remain.
 */
static void remove_unless_journals(const char *folder)
{
    DIR *listing = opendir(folder);
    if (!listing)
        return;
    bool has_journal = false;
    for (const struct dirent *entry; (entry = readdir(listing));)
        has_journal |= strncmp(entry->d_name, PC_JOURNAL_PREFIX, strlen(PC_JOURNAL_PREFIX)) == 0;
    closedir(listing);
    if (!has_journal)
        pc_remove_folder(folder);
}

bool pc_session_create(char *const *command)
{
    describe_self();
    char *parent = pc_output_absolute(profcore_get_tmpdir());
    char *folder = parent ? pc_format("%s/profcore-XXXXXX", parent) : NULL;
    bool made = folder && pc_make_folders(folder);
    if (made && !mkdtemp(folder)) {
        pc_error("can't make a folder in %s: %s; set tmpdir to another", parent, strerror(errno));
        made = false;
    }
    const bool joined =
        made && write_inside(folder, SETTINGS_FILE, write_settings, NULL) &&
        write_inside(folder, "run", write_run, command ? command : session.command) &&
        pc_session_join(folder);
    if (made && !joined)
        pc_remove_folder(folder);
    free(parent);
    free(folder);
    return joined;
}

bool pc_session_export(env_child_t *environment)
{
    return session.folder && env_child_set(environment, VARIABLE, session.folder) == ENV_OK;
}

static const char *offered_folder(void)
{
    const char *folder = NULL;
    env_get_string(VARIABLE, "", &folder);
    return folder;
}

bool pc_session_offered(void)
{
    return *offered_folder() != '\0';
}

bool pc_session_join(const char *folder)
{
    char *absolute = realpath(folder ? folder : offered_folder(), NULL);
    char *path = absolute ? pc_format("%s/run", absolute) : NULL;
    const size_t count = path ? read_words(path) : 0;
    free(path);
    if (count <= FIELD_COUNT) {
        if (count)
            describe_self();
        free(absolute);
        return false;
    }
    free(session.folder);
    session = (pc_session_t){
        .folder = absolute,
        .start_folder = words[FIELD_START_FOLDER],
        .command = words + FIELD_COUNT,
        .launch_time = (time_t)strtoll(words[FIELD_LAUNCH_TIME], NULL, 10),
        .start_time = strtoull(words[FIELD_START_TIME], NULL, 10),
        .owner = (pid_t)strtol(words[FIELD_OWNER], NULL, 10),
    };
    return true;
}

bool pc_session_put_settings(FILE *stream)
{
    char *path = pc_format("%s/" SETTINGS_FILE, session.folder);
    FILE *source = path ? fopen(path, "re") : NULL;
    free(path);
    if (!source)
        return false;
    char buffer[BUFSIZ];
    for (size_t size; (size = fread(buffer, 1, sizeof buffer, source)) > 0;)
        fwrite(buffer, 1, size, stream);
    const bool copied = !ferror(source);
    fclose(source);
    return copied;
}

void pc_session_adopt(void)
{
    session.owner = getpid();
}

void pc_session_end(void)
{
    if (session.folder && session.owner == getpid())
        remove_unless_journals(session.folder);
    free(session.folder);
    session.folder = NULL;
}

bool pc_process_runs(pid_t pid)
{
    char path[64];
    snprintf(path, sizeof path, "/proc/%d/stat", pid);
    pc_kept_t file = {0};
    char text[512];
    const bool exists =
        pc_kept_open(&file, path, O_RDONLY) && pc_kept_read(&file, text, sizeof text);
    pc_kept_close(&file);
    const char *name_end = exists ? strrchr(text, ')') : NULL;
    return name_end && strncmp(name_end, ") Z", 3) != 0;
}

long pc_rank(void)
{
    /* %nid% is the rank, or the pid where there is none. */
    static char *const no_command[] = {NULL};
    env_expander_t *expander = env_expander_new(no_command);
    char *text = NULL;
    int64_t rank = -1;
    if (expander && env_expander_define(expander, "pid", "-1") == ENV_OK &&
        env_expand(expander, "%nid%", &text) == ENV_OK)
        env_parse_int(text, &rank);
    free(text);
    env_expander_free(expander);
    return (long)rank;
}
