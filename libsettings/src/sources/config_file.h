/* One config file being read, in either format. */
#ifndef STG_CONFIG_FILE_H
#define STG_CONFIG_FILE_H

#include "sources/sources.h"

#include <sys/stat.h>

/* What the files of one load share. */
typedef struct stg_files {
    stg_load_t *load;
    stg_pipe_t **pipes;
    bool argv_is_new;    /* a new argv was given, so the pipes that it names are read again */
    stg_source_t source; /* each file starts with a copy */
    settings_id_t config_file;
    uint16_t buffer;          /* the number of the buffer being read; 0 for files */
    uint16_t opened;          /* the number of files opened so far */
    size_t variables;         /* the number of $variables defined so far */
    size_t expanded;          /* the number of bytes that $variables have expanded to */
    size_t values;            /* the number of assignments so far */
    size_t secrets;           /* the number of secrets assigned so far */
    stg_map_t plain_sections; /* filled at its first use; see sections.c */
} stg_files_t;

typedef struct stg_file {
    stg_files_t *files;
    stg_source_t source;
    const struct stg_file *includer;
    const char *path; /* the path that was opened; NULL for a pipe or a buffer */
    const stg_pipe_t *pipe;
    dev_t device;
    ino_t inode;
    int depth;
} stg_file_t;

/* Calls stg_assign, except for the key config_file, which includes the files that it names. */
void stg_file_assign(const stg_file_t *file, const stg_assignment_t *assignment);
/* Declares an instance of the group, as a section does. Returns NULL if its name is refused. */
stg_node_t *stg_file_open_instance(const stg_file_t *file, settings_id_t group, stg_slice_t name,
                                   uint32_t line);

/* Returns the name of an include, which is relative to its includer's folder. If the includer is a
 * symbolic link, the folder of the link's target counts. */
const char *stg_path_beside(stg_load_t *load, const stg_file_t *includer, const char *name);
/* Returns the path to open. A relative name keeps the meaning that it had before any chdir. */
const char *stg_path_to_open(stg_load_t *load, const char *name);

/* These compare a file with what the previous snapshot read under its name, since a file that is in
 * the middle of a save must not put settings back to their defaults in silence. `now` describes the
 * contents. */
void stg_check_for_unfinished_save(stg_load_t *load, const stg_file_record_t *now,
                                   const char *contents);
void stg_check_for_vanished_file(stg_load_t *load, const char *name);

/* Returns whether the contents of a file are to be read as JSON. */
bool stg_is_json(const char *text);

/* These read the file's assignments. stg_read_text overwrites the text as it goes. */
void stg_read_text(stg_file_t *file, char *text);
void stg_read_json(stg_file_t *file, const char *text);

#endif
