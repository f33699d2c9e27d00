/* Each function adds one fact about this process or its job to a buffer, as text. */
#ifndef LIBENV_PROCESS_H
#define LIBENV_PROCESS_H

#include "common/buffer.h"

void envp_write_pid(stg_buffer_t *out);
void envp_write_parent_pid(stg_buffer_t *out);
void envp_write_group_id(stg_buffer_t *out);
void envp_write_session_id(stg_buffer_t *out);
/* The count includes this process. */
void envp_write_sibling_count(stg_buffer_t *out);
void envp_write_launch_time(stg_buffer_t *out);
void envp_write_hostname(stg_buffer_t *out);
void envp_write_working_directory(stg_buffer_t *out);

void envp_write_job_id(stg_buffer_t *out);
void envp_write_job_size(stg_buffer_t *out);
void envp_write_rank(stg_buffer_t *out);
bool envp_has_rank(void);

#endif
