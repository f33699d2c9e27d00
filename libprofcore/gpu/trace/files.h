/* Naming and writing the trace's files. Each is STEM_NAME, as rocprofv3's are. */
#ifndef PC_GPU_FILES_H
#define PC_GPU_FILES_H

#include "runtime/output.h"

typedef enum gpu_file_mode {
    GPU_FILE_START,  /* empties it in place, and lists it among the results */
    GPU_FILE_APPEND, /* all of the text or none */
    GPU_FILE_CREATE, /* writes it whole, and lists it among the results */
    GPU_FILE_REPLACE /* writes it whole */
} gpu_file_mode_t;

/* gpu_output_path/gpu_output_file_name, expanded and absolute. If another process has the file
 * `name` of that stem, this one's pid is added. Release it with free. NULL, with a message, on
 * failure. */
char *pc_gpu_claim_stem(const char *name);

/* Says why if it can't. */
bool pc_gpu_write_file(const char *stem, const char *name, gpu_file_mode_t mode, pc_write_fn *put,
                       const void *data);

/* Writes to a descriptor, past any FILE, whose buffer the child of a fork would write again. */
bool pc_gpu_send(int descriptor, pc_write_fn *put, const void *data);

#endif
