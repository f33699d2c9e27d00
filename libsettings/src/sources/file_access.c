/* Looks for a file, fetches its bytes, and keeps a record of what came of that. */
#include "sources/config_file.h"

#include "support/file.h"
#include "support/limits.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <sys/sysmacros.h>
#include <unistd.h>

int stg_stat(stg_files_t *files, const stg_wanted_t *wanted, struct stat *status)
{
    const char *const path = stg_locate(files, wanted);
    if (path && stat(path, status) == 0)
        return 0;
    const int error = errno;
    *status = (struct stat){.st_mode = S_IFREG};
    return stg_has_stand_in(files, wanted) ? 0 : error;
}

bool stg_has_entry(stg_files_t *files, const stg_wanted_t *wanted)
{
    struct stat status;
    return lstat(stg_absolute_path(files->load, wanted->name), &status) == 0 ||
           !stg_stat(files, wanted, &status);
}

/* What lies in a folder that the user may not search is as good as absent. */
bool stg_is_absent(stg_files_t *files, const stg_wanted_t *wanted, int error)
{
    return error == ENOENT || error == ENOTDIR ||
           (error == EACCES && wanted->finding < STG_LISTED && !wanted->is_administrators &&
            stg_stat(files, wanted, &(struct stat){0}));
}

static bool is_within(stg_load_t *load, stg_place_t place, bool is_below_limit, const char *what)
{
    if (!is_below_limit && !load->stopped)
        stg_report_error(&load->report, SETTINGS_CODE_LIMIT, place, "%s in one load", what);
    load->stopped |= !is_below_limit;
    return !stg_load_must_stop(load);
}

bool stg_count_name(stg_load_t *load, stg_place_t place)
{
    return is_within(load, place, ++load->names_seen <= STG_MAX_NAMES_SEEN,
                     "more names to look at, in folders too, than the limit of 100,000");
}

bool stg_count_file(stg_load_t *load, stg_place_t place)
{
    return is_within(load, place, ++load->files_opened <= STG_MAX_FILES,
                     "more files than the limit of 1,000");
}

static int open_and_read(stg_file_t *file, const char *path, stg_buffer_t *contents)
{
    const bool is_named = file->wanted.finding == STG_NAMED;
    const int descriptor =
        open(path, O_RDONLY | O_CLOEXEC | O_NOCTTY | (is_named ? 0 : O_NONBLOCK));
    if (descriptor < 0)
        return errno;
    struct stat status;
    const int error = fstat(descriptor, &status) ? errno
                      : is_named || S_ISREG(status.st_mode)
                          ? stg_read_all(descriptor, &status, contents)
                          : STG_NOT_A_FILE;
    close(descriptor);
    if (error || contents->length > STG_MAX_FILE)
        return error;
    stg_pipe_t **const pipes = file->files->input->pipes;
    const char *const name = file->wanted.name;
    if (!S_ISREG(status.st_mode)) {
        file->pipe = stg_remember_pipe(pipes, name, &status, contents->data, contents->length);
        return file->pipe ? 0 : ENOMEM;
    }
    if (!stg_forget_pipe(pipes, name))
        return ENOMEM;
    file->path = path;
    file->device = status.st_dev;
    file->inode = status.st_ino;
    return 0;
}

static int fetch_named(stg_file_t *file, const char *path, stg_buffer_t *contents)
{
    const stg_input_t *const input = file->files->input;
    const bool is_in_new_argv = input->options.words && !input->options.is_repeat &&
                                file->wanted.place.layer == SETTINGS_LAYER_ARGV;
    file->pipe = stg_recall_pipe(*input->pipes, file->wanted.name, is_in_new_argv);
    if (file->pipe && stg_pipe_is_replaced(file->pipe, path))
        file->pipe = NULL;
    const int error = file->pipe ? 0 : open_and_read(file, path, contents);
    if (file->pipe) {
        stg_buffer_free(contents);
        stg_copy_contents(contents, file->pipe->bytes, file->pipe->length);
    }
    return error ? error : contents->failed ? ENOMEM : 0;
}

/* Merely to open a device may set it going, so a file that no one has named is looked at first. */
static int fetch_found(stg_file_t *file, const char *path, stg_buffer_t *contents)
{
    struct stat status = {.st_mode = S_IFREG};
    if (file->wanted.finding != STG_LISTED_REGULAR && stat(path, &status) != 0)
        return errno;
    if (S_ISREG(status.st_mode))
        return open_and_read(file, path, contents);
    const bool is_null_device = S_ISCHR(status.st_mode) && status.st_rdev == makedev(1, 3);
    return is_null_device ? 0 : S_ISDIR(status.st_mode) ? EISDIR : STG_NOT_A_FILE;
}

int stg_fetch(stg_file_t *file, stg_buffer_t *contents)
{
    if (stg_has_stand_in(file->files, &file->wanted))
        return stg_fetch_stand_in(file, contents);
    const char *const path = stg_locate(file->files, &file->wanted);
    if (!path)
        return errno;
    return (file->wanted.finding == STG_NAMED ? fetch_named : fetch_found)(file, path, contents);
}

stg_file_record_t stg_record_of(stg_files_t *files, const char *name, settings_file_state_t state)
{
    return (stg_file_record_t){
        .file = {.name = name, .path = stg_absolute_path(files->load, name), .state = state},
        .rank = files->buffer ? STG_RANK_BUFFER : files->source.rank,
        .buffer = files->buffer,
    };
}

void stg_report_unreadable(stg_load_t *load, const stg_wanted_t *wanted, const char *why, int error)
{
    load->report.out_of_memory |= error == ENOMEM;
    const bool is_secret = stg_gives_secret(load, wanted->list ? wanted->list : wanted->name);
    const stg_problem_t problem = {
        .severity = STG_ERROR,
        .code = SETTINGS_CODE_FILE,
        .place = wanted->place,
        .secrecy = is_secret && wanted->finding == STG_NAMED ? STG_SECRET : STG_PUBLIC};
    stg_buffer_t *const text = stg_report_open(&load->report, problem);
    if (!text)
        return;
    stg_buffer_printf(text, "can't read \"%.*s\": %s", PATH_MAX, wanted->name, why);
    if (error == STG_NOT_A_FILE)
        stg_buffer_puts(text, "it is a pipe, a socket or a device, and no regular file");
    else if (error)
        stg_put_errno(text, error);
}

void stg_note_unread(stg_files_t *files, const stg_wanted_t *wanted, int error)
{
    stg_load_t *const load = files->load;
    const stg_file_record_t record = stg_record_of(files, wanted->name, SETTINGS_FILE_MISSING);
    stg_add_file_record(load, record);
    if (!wanted->is_optional || !stg_is_absent(files, wanted, error)) {
        if (stg_count_file(load, wanted->place))
            stg_report_unreadable(load, wanted, "", error);
    } else if ((wanted->finding == STG_LISTED || wanted->is_administrators) &&
               stg_has_entry(files, wanted)) {
        stg_report(&load->report,
                   (stg_problem_t){
                       .severity = STG_WARNING, .code = SETTINGS_CODE_FILE, .place = wanted->place},
                   "\"%s\" is a link that leads nowhere, so it is skipped", wanted->name);
    } else {
        stg_check_for_vanished_file(load, &record.file);
    }
}
