/* The kinds of result. Each writer is a pc_write_fn, whose data is a pc_subject_t. */
#ifndef PC_WRITERS_H
#define PC_WRITERS_H

#include "results/profile.h"
#include "session/output.h"

/* The format_version of the metadata and the timeline. A new member keeps it. */
enum { PC_RESULTS_FORMAT = 1 };

#define PC_METADATA_ROOT "rocprofiler-systems"
/* What follows an inlined function in folded stacks, as flamegraph.pl has it. */
#define PC_INLINED_MARK "_[i]"

typedef struct pc_subject {
    const pc_profile_t *profile;
    const pc_tree_t *tree; /* for those that show one timer */
    char *const *files;    /* for the metadata: the results written before it */
    size_t file_count;
} pc_subject_t;

pc_write_fn pc_write_summary;
pc_write_fn pc_write_folded;
pc_write_fn pc_write_flame_graph;
pc_write_fn pc_write_trace;
pc_write_fn pc_write_metadata;

/* ---- Phrases that several share ---- */

/* A command, which ends with NULL, quoted as a shell would take it. Release it with free; NULL
 * without memory. */
char *pc_command_text(const char *const *words);
/* Such as "600 samples of CPU time at 300 Hz: 2.00 s". */
enum { PC_HEADING_SIZE = 256 };
const char *pc_tree_heading(const pc_profile_t *profile, const pc_tree_t *tree,
                            char heading[PC_HEADING_SIZE]);
/* That heading on a line of its own, after an empty one, with the timer's delay. */
void pc_put_tree_heading(FILE *stream, const pc_profile_t *profile, const pc_tree_t *tree);
/* The name of a PC_CELL_THREAD, which may have been cut off as it was written. */
const char *pc_thread_name(const pc_cell_t *thread, char name[PC_THREAD_NAME_SIZE]);
/* What a counter's values are to be divided by, for the unit that replaces `*unit`. */
double pc_shown_unit(const char **unit);

#endif
