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
