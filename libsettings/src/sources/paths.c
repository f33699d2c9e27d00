/* Turns the name of a config file into a path. */
#include "sources/config_file.h"

#include "common/text.h"
#include "support/file.h"
#include "support/syntax.h"
#include "types/home.h"

#include <errno.h>
#include <libenv/env.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/auxv.h>
#include <unistd.h>

enum { MAX_LINKS = 40 };

/* ---- Relative names ---- */

static void find_working_folder(stg_load_t *load)
{
    char folder[PATH_MAX];
    if (getcwd(folder, sizeof folder))
        load->snapshot->folder = load->working_folder =
            stg_arena_string(&load->snapshot->arena, folder);
}

const char *stg_absolute_path(stg_load_t *load, const char *name)
{
    if (*name != '/' && !load->snapshot->folder)
        find_working_folder(load);
    return *name == '/' || !load->snapshot->folder
               ? name
               : stg_join_path(&load->arena, load->snapshot->folder, name);
}

/* A name is opened as it is where that means the same, since the user may have no right to search
 * the folders above the working one. */
static const char *path_to_open(stg_load_t *load, const char *name)
{
    const char *const path = stg_absolute_path(load, name);
    return load->snapshot->folder == load->working_folder ? name : path;
}

/* ---- Names under a root ---- */

/* Follows the links in a name as they would be followed if the root were the real one. Returns
 * NULL, with errno set, if there are too many. */
static const char *follow_in_root(stg_files_t *files, const char *name)
{
    stg_load_t *const load = files->load;
    const size_t root = strlen(files->input->root);
    char done[PATH_MAX], target[PATH_MAX];
    errno = ENAMETOOLONG;
    if (root >= sizeof done)
        return NULL;
    char *end = mempcpy(done, name, root);
    int links = 0;
    for (const char *rest = name + root; *(rest += strspn(rest, "/"));) {
        const size_t length = strcspn(rest, "/");
        const size_t dots = strspn(rest, ".") == length ? length : 0;
        char *const parent = end;
        if (dots == strlen("..") && end > done + root) {
            end = memrchr(done, '/', (size_t)(end - done));
        } else if (!dots || dots > strlen("..")) {
            errno = ENAMETOOLONG;
            if (length + sizeof "/" > (size_t)(done + sizeof done - end))
                return NULL;
            end = mempcpy(stpcpy(end, "/"), rest, length);
        }
        *end = '\0';
        rest += length;
        const ssize_t size =
            end > parent ? readlink(path_to_open(load, done), target, sizeof target - 1) : -1;
        if (size < 0)
            continue;
        errno = ELOOP;
        if (++links > MAX_LINKS)
            return NULL;
        target[size] = '\0';
        end = *target == '/' ? done + root : parent;
        rest = stg_join_path(&load->arena, target, rest);
    }
    *end = '\0';
    /* An image has no devices, yet its links to /dev/null must mask files. */
    const char *const found = strcmp(done + root, "/dev/null") == 0 ? done + root : done;
    errno = ENOMEM;
    return stg_arena_string(&load->arena, found);
}

const char *stg_locate(stg_files_t *files, const stg_wanted_t *wanted)
{
    const char *const name = wanted->is_rooted ? follow_in_root(files, wanted->name) : wanted->name;
    return name ? path_to_open(files->load, *name ? name : ".") : NULL;
}

/* ---- The folder of a file ---- */

static const char *folder_of(stg_load_t *load, const char *name)
{
    const char *const slash = strrchr(name, '/');
    const char *const folder =
        slash ? stg_arena_text(&load->arena, name, (size_t)(slash - name) + (slash == name)) : NULL;
    return folder ? folder : "";
}

/* Returns the folder of the file, or of its target if it is a symbolic link. A link of a Kubernetes
 * volume is not followed, since its target is deleted at the next update. */
static const char *real_folder(const stg_file_t *file)
{
    stg_load_t *const load = file->files->load;
    const char *const name = file->wanted.name;
    char target[PATH_MAX] = "";
    if (readlink(path_to_open(load, name), target, sizeof target - 1) < 0 ||
        stg_starts_with(target, STG_GENERATION_LINK "/"))
        return folder_of(load, name);
    const char *const real =
        file->wanted.is_rooted ? follow_in_root(file->files, name) : realpath(file->path, target);
    return folder_of(load, real ? real : name);
}

const char *stg_folder_for_values(const stg_file_t *file)
{
    stg_load_t *const load = file->files->load;
    return file->path && load->table->header.has_relative_paths
               ? stg_absolute_path(load, real_folder(file))
               : NULL;
}

/* ---- Names as people write them ---- */

static const char OPENING[] = "%env{";

static void note_variables(stg_load_t *load, const char *name)
{
    while ((name = strcasestr(name, OPENING))) {
        name += strlen(OPENING);
        stg_note_variable_read(load, name, stg_identifier_length(name));
    }
}

/* Without its variable, %env{X}%/name would lead to the root folder. */
static bool starts_with_unset_folder(stg_load_t *load, const char *name)
{
    const char *const end = strncasecmp(name, OPENING, strlen(OPENING)) ? NULL : strstr(name, "}%");
    if (!end || (end[2] && end[2] != '/'))
        return false;
    name += strlen(OPENING);
    const char *const variable = stg_arena_text(&load->arena, name, (size_t)(end - name));
    const char *const folder = variable ? secure_getenv(variable) : NULL;
    return !folder || !*folder;
}

/* Messages quote a file's lines, which the user of a setuid program may have no right to read. That
 * user also chooses the working folder. */
static bool is_chosen_by_untrusted_user(const stg_wanted_t *wanted)
{
    const bool is_in_working_folder =
        wanted->place.layer == SETTINGS_LAYER_DEFAULT && *wanted->name != '/';
    return (wanted->place.layer == SETTINGS_LAYER_ARGV || is_in_working_folder) &&
           getauxval(AT_SECURE);
}

/* Returns the name with its ~/ and %env{X}% replaced, or NULL if the file can't be read under that
 * name. */
static const char *expand_placeholders(stg_load_t *load, const stg_wanted_t *wanted)
{
    const char *name = stg_expand_home(wanted->name, &load->arena);
    const char *why_not = NULL;
    if (is_chosen_by_untrusted_user(wanted))
        why_not = "a setuid program reads no file that its user names";
    else if (!name)
        why_not = "HOME is not set, or the program is setuid";
    else if (starts_with_unset_folder(load, name))
        why_not = "its variable is not set";
    if (why_not && !wanted->is_optional)
        stg_report_unreadable(load, wanted, why_not, 0);
    if (why_not || !strchr(wanted->name, '%'))
        return why_not ? NULL : name;
    note_variables(load, name);
    char *expanded;
    const env_status_t status = env_expand(NULL, name, &expanded);
    if (status) {
        stg_report_unreadable(load, wanted, env_status_text(status),
                              status == ENV_ERROR_MEMORY ? ENOMEM : 0);
        return NULL;
    }
    name = stg_arena_string(&load->arena, expanded);
    free(expanded);
    return name;
}

/* The files under a root belong to another system, so what they include is there too. */
bool stg_expand_name(stg_files_t *files, stg_wanted_t *wanted)
{
    stg_load_t *const load = files->load;
    const stg_file_t *const includer = wanted->includer;
    const char *name = stg_load_must_stop(load) ? NULL : expand_placeholders(load, wanted);
    if (!name || !*name)
        return false;
    const char *const root = files->input->root;
    const bool takes_root =
        includer ? includer->wanted.is_rooted : wanted->place.layer == SETTINGS_LAYER_DEFAULT;
    if (*wanted->name == '/' && root && takes_root) {
        wanted->is_rooted = true;
        name = stg_join_path(&load->arena, root, name + 1);
    } else if (*name != '/' && includer && includer->path &&
               !(load->table->header.syntax & STG_SYNTAX_INCLUDES_FROM_CWD)) {
        const char *const folder = real_folder(includer);
        wanted->is_rooted = takes_root && stg_starts_with(folder, root);
        name = stg_join_path(&load->arena, folder, name);
    }
    wanted->name = name;
    return !load->arena.failed;
}
