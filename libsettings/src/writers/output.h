/* Saving a finished text as a file. The functions that write return 0, or an errno. */
#ifndef STG_OUTPUT_H
#define STG_OUTPUT_H

#include "resolve/snapshot.h"

#include <sys/types.h>

/* Makes the file, whole or not at all. One that exists is EEXIST unless `replace` is set; then it
 * keeps its attributes and the links that lead to it, and is overwritten in place if only that can
 * keep them. A device, a pipe or one of our own descriptors is just written to. */
int stg_save(const char *path, const stg_buffer_t *text, bool replace);
/* Works as stg_save does. A new file gets `mode`, less the umask. */
int stg_save_with_mode(const char *path, const stg_buffer_t *text, bool replace, mode_t mode);
/* Makes the folders that lead to the file, with `mode` less the umask. */
int stg_make_folders(const char *path, mode_t mode);
/* Returns whether stg_save would have to replace a file. */
bool stg_would_replace(const char *path);
/* Returns whether the snapshot was read from the file. */
bool stg_was_loaded(const char *path, const settings_snapshot_t *snapshot);
/* Returns whether the file gave the snapshot a secret, which no format would write back. */
bool stg_would_lose_secret(const char *path, const settings_snapshot_t *snapshot);
/* Returns whether the path leads to a terminal that this process has open. */
bool stg_leads_to_terminal(const char *path);

#endif
