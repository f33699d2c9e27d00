/* Facts about this process and its job, each written as text. */
#ifndef LIBENV_PROCESS_H
#define LIBENV_PROCESS_H

#include "buffer.h"

void envp_write_pid(envp_buffer_t *out);
void envp_write_parent_pid(envp_buffer_t *out);
void envp_write_group_id(envp_buffer_t *out);
void envp_write_session_id(envp_buffer_t *out);
/* This process counts as one of them. */
void envp_write_sibling_count(envp_buffer_t *out);
void envp_write_launch_time(envp_buffer_t *out);
void envp_write_hostname(envp_buffer_t *out);
void envp_write_working_folder(envp_buffer_t *out);

void envp_write_job_id(envp_buffer_t *out);
void envp_write_job_size(envp_buffer_t *out);
void envp_write_rank(envp_buffer_t *out);
bool envp_has_rank(void);

#endif
