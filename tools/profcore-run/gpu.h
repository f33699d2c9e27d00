/* The launcher's part of GPU tracing. */
#ifndef RUN_GPU_H
#define RUN_GPU_H

#include <libenv/env.h>

/* Says what is asked for and will not be collected. If tracing is on, it has the child's OpenCL
 * loader take `library` as a layer. Says why if it can't. */
bool gpu_before_run(env_child_t *environment, const char *library);
/* Says so if tracing was on and no process used OpenCL. Returns false if a trace could not be
 * written. Call it before the session ends. */
bool gpu_after_run(void);

#endif
