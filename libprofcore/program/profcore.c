/* profcore.h, for a program that links the library. */
#include "program/lifecycle/lifecycle.h"
#include "program/sampling/sampling.h"

#include <dlfcn.h>
#include <stddef.h>

static const pc_backend_t *const backends[] = {&pc_sampling_backend, &pc_process_backend, NULL};

/* Under a launcher, the preloaded library does the profiling. */
static const pc_control_t *preloaded(void)
{
    return dlsym(RTLD_DEFAULT, PC_CONTROL_NAME);
}

profcore_status_t profcore_start(void)
{
    const pc_control_t *control = preloaded();
    return control ? control->start() : pc_start(PC_ROLE_LINKED, backends);
}

profcore_status_t profcore_stop(void)
{
    const pc_control_t *control = preloaded();
    return control ? control->stop() : pc_stop();
}

bool profcore_is_running(void)
{
    const pc_control_t *control = preloaded();
    return control ? control->is_running() : pc_is_running();
}

__attribute__((destructor)) static void stop_at_exit(void)
{
    pc_stop_at_exit();
}
