/* Turns the name of a config file into a path. */
#include "sources/config_file.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static const char *join_path(stg_arena_t *arena, const char *folder, size_t length,
                             const char *name)
{
    char *const path = stg_arena_alloc(arena, length + 1 + strlen(name) + 1);
    if (!path)
        return "";
    char *const slash = mempcpy(path, folder, length);
    *slash = '/';
    memcpy(slash + 1, name, strlen(name) + 1);
    return path;
}

static void find_working_folder(stg_load_t *load)
{
    char folder[PATH_MAX];
    if (getcwd(folder, sizeof folder))
        load->snapshot->folder = load->working_folder =
            stg_arena_string(&load->snapshot->arena, folder);
}

/* Returns the real path of a symbolic link, or NULL if the path is no link. */
static const char *link_target(stg_load_t *load, const char *path)
{
    char target[PATH_MAX];
    struct stat status;
    return lstat(path, &status) == 0 && S_ISLNK(status.st_mode) && realpath(path, target)
               ? stg_arena_string(&load->arena, target)
               : NULL;
}

const char *stg_path_to_open(stg_load_t *load, const char *name)
{
    settings_snapshot_t *const snapshot = load->snapshot;
    if (*name == '/')
        return name;
    if (snapshot->folder && snapshot->folder != load->working_folder)
        return join_path(&load->arena, snapshot->folder, strlen(snapshot->folder), name);
    if (!snapshot->folder)
        find_working_folder(load);
    return name;
}

const char *stg_path_beside(stg_load_t *load, const stg_file_t *includer, const char *name)
{
    if (*name == '/' || !includer || !includer->path)
        return name;
    const char *const target = link_target(load, includer->path);
    const char *const from = target ? target : includer->source.name;
    const char *const slash = strrchr(from, '/');
    return slash ? join_path(&load->arena, from, (size_t)(slash - from), name) : name;
}
