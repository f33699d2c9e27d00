/* Finding and reading the files of one source. */
#ifndef STG_CONFIG_FILE_H
#define STG_CONFIG_FILE_H

#include "sources/member_variables.h"
#include "sources/sources.h"

#include <sys/stat.h>

/* In a Kubernetes volume, this link leads to the folder that has the files of the moment. */
#define STG_GENERATION_LINK "..data"

/* What the files of one source share. */
typedef struct stg_files {
    stg_load_t *load;
    const stg_input_t *input;
    stg_source_t source; /* each file starts with a copy */
    settings_id_t config_file;
    uint16_t buffer;        /* the number of the buffer being read; 0 for files */
    uint16_t opened;        /* the number of files opened so far */
    size_t variables;       /* the number of $variables defined so far */
    size_t expanded;        /* the number of bytes that $variables have expanded to */
    size_t values;          /* the number of assignments so far */
    size_t secrets;         /* the number of secrets assigned so far */
    size_t strangers;       /* the number of files in value folders that have named no setting */
    const char *first_text; /* the name of the first text file that was read, or NULL */
    bool has_main_section;
    stg_map_t plain_sections; /* filled at its first use; see sections.c */
    stg_map_t identities;     /* of the files that have been read; see config_file.c */
    stg_instance_spellings_t spellings;
} stg_files_t;

typedef struct stg_file stg_file_t;
typedef struct stg_text_reader stg_text_reader_t;

/* How a file came to be looked for. Only one that was named may be a pipe or a folder, since the
 * wait for a pipe that no one has asked for would never end. */
typedef enum stg_finding {
    STG_NAMED,
    STG_EXPECTED,      /* its name follows from a convention, or from the rest of a pattern */
    STG_LISTED,        /* a folder has it */
    STG_LISTED_REGULAR /* a folder has it, and says that it is a regular file */
} stg_finding_t;

/* A file or folder that someone has asked for. */
typedef struct stg_wanted {
    const char *name;
    const char *list; /* the text that the name was split from, or NULL */
    const stg_file_t *includer;
    stg_text_reader_t *continued; /* the includer's reader, if the file goes on in its scope */
    stg_place_t place;            /* where the file was named */
    stg_finding_t finding;
    bool is_optional;
    bool is_administrators; /* to lose it to a closed folder or a broken link needs a message */
    bool is_standard;       /* it is one of the `standard_files` */
    bool is_rooted;         /* the name starts with the input's root, which its links can't leave */
} stg_wanted_t;

struct stg_file {
    stg_files_t *files;
    stg_source_t source;
    stg_wanted_t wanted;
    const char *path; /* the path that was opened; NULL for a pipe or a buffer */
    const stg_pipe_t *pipe;
    dev_t device;
    ino_t inode;
    int depth;
    stg_mentions_t *mentions; /* NULL unless the file is being edited */
};

/* ---- files.c, standard_files.c: which files are read ---- */

stg_files_t stg_start_files(stg_load_t *load, const stg_source_t *source, const stg_input_t *input);
/* Returns whether suppress_config is on. */
bool stg_are_files_suppressed(const stg_load_t *load);
/* Returns one of the schema's own names, which may be missing. */
stg_wanted_t stg_wanted_by_schema(const char *name);
void stg_read_standard_system_files(stg_files_t *files);
void stg_read_standard_user_files(stg_files_t *files);

/* ---- paths.c: from a name to a path ---- */

/* Replaces the name's ~/ and %env{X}%, and puts it beside its includer or under the root. Returns
 * false if nothing can be read under that name, which is an error unless the file is optional. */
bool stg_expand_name(stg_files_t *files, stg_wanted_t *wanted);
/* Returns the path to open, or NULL, with errno set. */
const char *stg_locate(stg_files_t *files, const stg_wanted_t *wanted);
/* A relative name keeps the meaning that it had before any chdir. */
const char *stg_absolute_path(stg_load_t *load, const char *name);
/* Returns the absolute path of the folder that the file's relative values start from. */
const char *stg_folder_for_values(const stg_file_t *file);

/* ---- file_access.c: looking for a file, and keeping a record of that ---- */

/* This stands among the values of errno for a pipe or a device where only a file will do. */
enum { STG_NOT_A_FILE = -1 };

/* Works as stat does, but returns 0 or an errno. */
int stg_stat(stg_files_t *files, const stg_wanted_t *wanted, struct stat *status);
/* Returns whether the name itself is there, even as a link that leads nowhere. */
bool stg_has_entry(stg_files_t *files, const stg_wanted_t *wanted);
/* Returns whether the error in opening the file means that it is not there. */
bool stg_is_absent(stg_files_t *files, const stg_wanted_t *wanted, int error);
/* These two count towards a limit. Past it, they stop the load with an error, and return false. */
bool stg_count_name(stg_load_t *load, stg_place_t place);
bool stg_count_file(stg_load_t *load, stg_place_t place);
/* Reads the bytes of `file->wanted`, and fills in what the file is. Returns 0, or an errno. */
int stg_fetch(stg_file_t *file, stg_buffer_t *contents);
/* Returns the record of a file as it is before anything is known of its contents. */
stg_file_record_t stg_record_of(stg_files_t *files, const char *name, settings_file_state_t state);
/* Records a file that could not be fetched, and reports that unless it may be missing and is. */
void stg_note_unread(stg_files_t *files, const stg_wanted_t *wanted, int error);
/* Reports "can't read NAME: " with `why` and then the words for `error`, unless that is 0. */
void stg_report_unreadable(stg_load_t *load, const stg_wanted_t *wanted, const char *why,
                           int error);

/* ---- stand_in.c: the text that a file would have after an edit ---- */

/* Returns whether the input's stand-in is for this file. */
bool stg_has_stand_in(stg_files_t *files, const stg_wanted_t *wanted);
/* Works as stg_fetch does, for such a file. */
int stg_fetch_stand_in(stg_file_t *file, stg_buffer_t *contents);
/* Returns the name of the file that the edit would make in the folder, or NULL. */
const char *stg_new_name_in(stg_files_t *files, const stg_wanted_t *folder);
/* Returns whether the load has listed, or has tried to list, the folder that the file is in. */
bool stg_has_listed_folder_of(stg_load_t *load, const char *name);

/* ---- folders.c, patterns.c ---- */

/* Returns whether the name is of what editors and package managers leave behind. */
bool stg_is_backup(const char *name);
/* Returns whether a folder's entry is to be kept. Backups are never offered. */
typedef bool stg_name_filter_fn(const char *name, const void *data);

/* Adds an stg_wanted_t for each entry that passes the filter, in no order. Returns 0, or an errno.
 */
int stg_scan_folder(stg_files_t *files, const stg_wanted_t *folder, stg_name_filter_fn *keep,
                    const void *data, stg_buffer_t *found);
/* Works as stg_scan_folder does, and keeps all that is not hidden. */
int stg_scan_visible(stg_files_t *files, const stg_wanted_t *folder, stg_buffer_t *found);
/* Records a folder whose scan gave `error`, and reports that unless it is 0 or means absence. */
void stg_note_folder(stg_files_t *files, const stg_wanted_t *folder, int error);
/* Sorts what stg_scan_folder has found by name, and returns it as an array. */
stg_wanted_t *stg_sort_found(stg_load_t *load, stg_buffer_t *found, size_t *count);
/* Reads the config files that a folder has. */
void stg_read_folder(stg_files_t *files, const stg_wanted_t *folder);
/* Adds what the name matches to `found`. Returns false if the name is no pattern. */
bool stg_match_pattern(stg_files_t *files, const stg_wanted_t *pattern, stg_buffer_t *found);

/* ---- config_file.c: reading a config file, in either format ---- */

/* Reads the file, the folder or the matches that a name stands for, as someone has written it. */
void stg_read_named(stg_files_t *files, stg_wanted_t wanted);
/* Reads a file whose name has been expanded. */
void stg_read_file(stg_files_t *files, const stg_wanted_t *wanted);
void stg_read_contents(stg_file_t *file, stg_buffer_t *contents);
/* Reads what an include names. Only the members that say where it stands need to be given. */
void stg_include(const stg_file_t *file, uint32_t line, stg_wanted_t wanted);
/* Calls stg_assign, except for the key config_file, which includes the files that it names. */
void stg_file_assign(const stg_file_t *file, const stg_assignment_t *assignment);
/* Declares an instance of the group, as a section does. Returns NULL if its name is refused. */
stg_node_t *stg_file_open_instance(const stg_file_t *file, settings_id_t group, stg_slice_t name,
                                   uint32_t line);
/* Returns whether the contents of a file are to be read as JSON. */
bool stg_is_json(const char *text);

/* ---- environment.c ---- */

/* Reads a NAME=value. Messages and origins give the name of `shown`, which is of that form too. */
void stg_read_variable_as(stg_files_t *files, const char *variable, const char *shown);

/* ---- value_file.c: a file that holds one value ---- */

/* Records the file, and makes the assignment with its contents, less any final line ends. */
void stg_assign_contents(stg_files_t *files, const char *name, stg_assignment_t assignment,
                         stg_slice_t contents);

/* ---- unfinished.c ---- */

/* These compare a file with what the previous snapshot read under its name, since a file that is in
 * the middle of a save must not put settings back to their defaults in silence. `now` describes the
 * contents. */
void stg_check_for_unfinished_save(stg_load_t *load, const stg_file_record_t *now,
                                   const char *contents);
void stg_check_for_vanished_file(stg_load_t *load, const settings_file_t *file);

/* ---- text.c, json.c ---- */

/* These read the file's assignments. stg_read_text overwrites the text as it goes. */
void stg_read_text(stg_file_t *file, char *text);
void stg_read_json(stg_file_t *file, const char *text);

#endif
