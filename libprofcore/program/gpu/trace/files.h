/* Where the trace goes. Each file is STEM_NAME, as rocprofv3's are. Failures are explained. */
#ifndef PC_GPU_FILES_H
#define PC_GPU_FILES_H

#include "record.h"

#include "base/file_lock.h"
#include "session/output.h"

/* Starts zeroed. */
typedef struct gpu_files {
    char *stem;
    char *paths[GPU_DOMAIN_COUNT]; /* of the files of rows */
    pc_file_lock_t *locks[GPU_DOMAIN_COUNT];
} gpu_files_t;

/* Gives each traced domain an empty file of rows. The stem is gpu_output_path/gpu_output_file_name,
 * with this process's id added if another process has those files. */
bool pc_gpu_files_open(gpu_files_t *files, const bool traced[GPU_DOMAIN_COUNT]);
void pc_gpu_files_close(gpu_files_t *files);

/* Writes a whole file. It moves an earlier run's file out of the way, and says so. */
bool pc_gpu_files_write(const char *path, pc_write_fn *put, const void *data);
/* Has the launcher list the file among the results. */
void pc_gpu_files_mention(const char *path);

/* Adds all of the text to the domain's rows, or none. */
bool pc_gpu_files_append(gpu_files_t *files, gpu_domain_t domain, pc_write_fn *put,
                         const void *data);

#endif
