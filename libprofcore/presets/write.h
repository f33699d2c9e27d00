/* Writes settings in the layout of presets. */
#ifndef PC_PRESETS_WRITE_H
#define PC_PRESETS_WRITE_H

#include <stdbool.h>
#include <stdio.h>

/* `texts` has an item for each setting of profcore_settings(): its value, or NULL to leave it out.
 * A value that the layout can't hold is written beside the sections, under its variable's name.
 * Returns false, with errno, on failure. */
bool pc_write_preset(FILE *stream, char *const *texts);

#endif
