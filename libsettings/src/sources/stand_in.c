/* Lets a load read the text that a file would have after an edit. */
#include "sources/config_file.h"

#include "common/text.h"
#include "support/file.h"

#include <errno.h>
#include <string.h>

bool stg_has_stand_in(stg_files_t *files, const stg_wanted_t *wanted)
{
    const stg_stand_in_t *const stand_in = files->input->stand_in;
    if (!stand_in || wanted->name == stand_in->name)
        return stand_in != NULL;
    if (!stand_in->exists)
        return strcmp(stg_absolute_path(files->load, wanted->name),
                      stg_absolute_path(files->load, stand_in->name)) == 0;
    struct stat status;
    const char *const path = stg_locate(files, wanted);
    return path && stat(path, &status) == 0 && status.st_dev == stand_in->device &&
           status.st_ino == stand_in->inode;
}

int stg_fetch_stand_in(stg_file_t *file, stg_buffer_t *contents)
{
    stg_stand_in_t *const stand_in = file->files->input->stand_in;
    file->path = stg_locate(file->files, &file->wanted);
    if (!file->path)
        return errno;
    file->device = stand_in->device;
    file->inode = stand_in->inode;
    file->mentions = stand_in->was_read ? NULL : stand_in->mentions;
    stand_in->was_read = true;
    stand_in->folder = stg_folder_for_values(file);
    stg_copy_contents(contents, stand_in->text.text, stand_in->text.length);
    return contents->failed ? ENOMEM : 0;
}

const char *stg_new_name_in(stg_files_t *files, const stg_wanted_t *folder)
{
    const stg_stand_in_t *const stand_in = files->input->stand_in;
    if (!stand_in || stand_in->exists)
        return NULL;
    const char *const name = stg_base_name(stand_in->name);
    stg_wanted_t wanted = *folder;
    wanted.name = stg_join_path(&files->load->arena, folder->name, name);
    return *name && stg_has_stand_in(files, &wanted) ? name : NULL;
}

bool stg_has_listed_folder_of(stg_load_t *load, const char *name)
{
    const char *const path = stg_absolute_path(load, name);
    const stg_file_record_t *const records = (const void *)load->files.data;
    for (size_t i = 0; i < load->files.length / sizeof *records; i++)
        if (records[i].file.is_folder &&
            strcmp(stg_join_path(&load->arena, records[i].file.path, stg_base_name(name)), path) ==
                0)
            return true;
    return false;
}

/* Returns the part of the name that lies below the root, or NULL if the file is elsewhere. The root
 * is known by its inode, since the two names may spell it in different ways. */
static const char *find_part_below(stg_load_t *load, const char *root, const char *name)
{
    struct stat wanted, status;
    char *const path = stg_arena_string(&load->arena, stg_absolute_path(load, name));
    if (!path || stat(root, &wanted) != 0)
        return NULL;
    const char *part = NULL;
    for (char *slash = path; (slash = strchr(slash + 1, '/'));) {
        *slash = '\0';
        if (stat(path, &status) == 0 && status.st_dev == wanted.st_dev &&
            status.st_ino == wanted.st_ino)
            part = slash + 1;
        *slash = '/';
    }
    return part && !stg_starts_with(part, "../") ? part : NULL;
}

const char *stg_name_stand_in(stg_load_t *load, const stg_input_t *input, const char *name)
{
    stg_stand_in_t *const stand_in = input->stand_in;
    const char *const part = input->root ? find_part_below(load, input->root, name) : NULL;
    stand_in->is_rooted = part != NULL;
    stand_in->name = part ? stg_join_path(&load->arena, input->root, part) : name;
    const char *const path =
        !part || stg_load_must_stop(load)
            ? name
            : stg_locate(&(stg_files_t){.load = load, .input = input},
                         &(stg_wanted_t){.name = stand_in->name, .is_rooted = true});
    if (!stg_load_must_stop(load))
        return path;
    errno = ENOMEM;
    return NULL;
}
