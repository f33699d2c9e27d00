/* The names of results, and writing them whole or not at all. */
#ifndef PC_OUTPUT_H
#define PC_OUTPUT_H

#include "base/text.h"

#include <sys/types.h>

/* Each function that returns text gives NULL, with a message, on failure. Release it with free. */

/* Replaces %tag%, %pid%, %cfg{X}% and the other placeholders. The command and the launch time are
 * the launcher's, if there is one, so all processes of a run agree on them. */
char *pc_output_expand(const char *text);

/* The path made absolute, against the folder in which the run started. */
char *pc_output_absolute(const char *path);

/* What the names of results start with: output_path/[TIME/]output_prefix, absolute. With a
 * `subfolder`, that comes before a prefix that ends in '-', and after any other. */
char *pc_output_stem(const char *subfolder);

/* The same for a folder and a prefix that are given, and taken as they are. */
char *pc_output_join(const char *folder, const char *prefix, const char *subfolder);

/* What comes before the extension: "-PID", the rank in its place, or nothing. */
enum { PC_SUFFIX_SIZE = 48 };
const char *pc_output_suffix(char suffix[PC_SUFFIX_SIZE]);

/* What the results of this process and of its forks are called. A fork may happen in a signal
 * handler, where no text can be expanded, so the pids in these are marks. */
typedef struct pc_output_names {
    char *stem;
    char suffix[PC_SUFFIX_SIZE];
    char *timeline;                /* the absolute path, up to the suffix */
    long rank;                     /* or -1 */
    char job_size[PC_SUFFIX_SIZE]; /* pc_job_size as text, since a journal notes it so */
} pc_output_names_t;

/* They are made at the first call, and last until pc_output_forget_names. */
const pc_output_names_t *pc_output_names(void);
void pc_output_forget_names(void);
/* Gives the results from now on other names than those so far. */
void pc_output_next_set(void);
/* One of those names, with the pids in place of the marks. */
char *pc_output_fill_in(const char *name, pid_t pid, pid_t parent);

/* Says that the file can't be written, and what errno gives as the cause. Returns false. */
bool pc_cant_write(const char *path);

/* Finds out before a long run whether files that start with `stem` can be written; if not, it names
 * the option that chooses them. It frees the stem, which may be NULL, and makes no folder, since a
 * name may depend on the program's pid. */
bool pc_may_write_results(char *stem, const char *option);

/* Makes the folders that lead to a file. Says why if it can't. */
bool pc_make_folders(const char *path);

/* Removes a folder and the files in it; it stays if it holds another folder. */
void pc_remove_folder(const char *path);

/* Renames a file that an earlier run has left at `path` to PATH.~N~, as cp --backup=numbered does.
 * N is the first free number from `least_number` on. Returns N, 0 if there is no such file, or -1
 * once it has said why it can't. */
int pc_back_up(const char *path, int least_number);

/* Makes the folders, has `write` fill a temporary file in the C locale, and renames that to `path`.
 * On failure, which `write` may report too, it says why and leaves an earlier file as it was. */
bool pc_write_file(const char *path, pc_write_fn *write, const void *data);
/* As pc_write_file, but it backs up any file that has the name, even one that another run writes at
 * the same moment. `backup` holds the least number for that, and gets the one that was used. */
bool pc_write_result(const char *path, pc_write_fn *write, const void *data, int *backup);

#endif
