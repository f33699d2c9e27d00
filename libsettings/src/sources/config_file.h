/* One config file being read, in either format. */
#ifndef STG_CONFIG_FILE_H
#define STG_CONFIG_FILE_H

#include "sources/sources.h"

#include <sys/stat.h>

/* What the files of one load share. */
typedef struct stg_files {
    stg_load_t *load;
    stg_pipe_t **pipes;
    bool argv_is_new;    /* so the pipes that it names are read anew */
    stg_source_t source; /* each file starts with a copy */
    settings_id_t config_file;
    uint16_t buffer;  /* the source number of the buffer being read; 0 for files */
    uint16_t opened;  /* how many so far */
    size_t variables; /* how many were defined */
    size_t expanded;  /* how many bytes they have given */
    size_t secrets;   /* how many were assigned */
} stg_files_t;

typedef struct stg_file {
    stg_files_t *files;
    stg_source_t source;
    const struct stg_file *includer;
    const char *path; /* by which it was opened; NULL for a pipe or a buffer */
    const stg_pipe_t *pipe;
    dev_t device;
    ino_t inode;
    int depth;
} stg_file_t;

/* As stg_assign, but config_file includes the files that it names. */
void stg_file_assign(const stg_file_t *file, const stg_assignment_t *assignment);

/* An include lies beside its includer: beside the file itself, if that was named by a link. */
const char *stg_path_beside(stg_load_t *load, const stg_file_t *includer, const char *name);
/* The path to open: a relative name means what it meant before any chdir. */
const char *stg_path_to_open(stg_load_t *load, const char *name);

/* The first cuts up the text. */
void stg_read_text(stg_file_t *file, char *text);
void stg_read_json(stg_file_t *file, const char *text);

#endif
