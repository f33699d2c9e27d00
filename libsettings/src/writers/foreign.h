/* What a config file holds for others than this program, which a save must keep. */
#ifndef STG_FOREIGN_H
#define STG_FOREIGN_H

#include "writers/writer.h"

/* Fills writer->foreign from the file at `path`, if the format is a config format and would replace
 * that file. A failure shows in the writer's status. */
void stg_gather_foreign(stg_writer_t *writer, const char *path, settings_format_t format);

#endif
