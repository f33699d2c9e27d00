#include "presets/builtin.h"

#include <string.h>

#define TIMELINE "trace = true\nprofile = false\n"
#define TIMELINE_AND_TOTALS "trace = true\nprofile = true\n"
#define FLAT_TOTALS "trace = false\nprofile = true\nflat_profile = true\n"
#define SENSORS "use_amd_smi = true\nuse_process_sampling = true\n"
#define FOUR_SENSORS SENSORS "amd_smi_metrics = busy, temp, power, mem_usage\n"
#define NO_CPUS "sampling_cpus = none\n"
#define NO_SAMPLING "use_sampling = false\n"
#define ROCM_DOMAINS(more)                                                                         \
    "rocm_domains = hip_runtime_api, marker_api, kernel_dispatch, memory_copy" more "\n"

#define NO_CODE "Records nothing of the program's code here, unless you add -S"

const pc_preset_t pc_presets[] = {
    {.name = "balanced",
     .summary = "Call stacks at 50 Hz, a timeline, and the GPUs' sensors.",
     .settings = TIMELINE_AND_TOTALS SENSORS "use_sampling = true\nsampling_freq = 50\n"},
    {.name = "detailed",
     .summary = "Call stacks, a timeline, the GPUs' sensors and every CPU's clock rate.",
     .settings = TIMELINE_AND_TOTALS SENSORS "use_sampling = true\nsampling_cpus = all\n"},
    {.name = "profile-only",
     .summary = NO_CODE " for totals by function.",
     .lack = "functions are not instrumented",
     .settings = FLAT_TOTALS NO_SAMPLING},
    {.name = "profile-mpi",
     .summary = "Sampled totals by function for each rank, and no timeline.",
     .lack = "MPI calls are not timed",
     .settings = FLAT_TOTALS "use_mpip = true\nuse_rocpd = false\n"},
    {.name = "trace-hpc",
     .summary = NO_CODE " for call stacks at 100 Hz. Polls the GPUs.",
     .lack = "MPI, OpenMP, Kokkos, RCCL and HIP calls are not traced, nor PAPI events counted",
     .settings = TIMELINE_AND_TOTALS FOUR_SENSORS NO_CPUS NO_SAMPLING
     "sampling_freq = 100\nflat_profile = true\n"
     "use_mpip = true\nuse_ompt = true\nuse_kokkosp = true\nuse_rcclp = true\n"
     "papi_events = PAPI_TOT_INS, PAPI_TOT_CYC, PAPI_L3_TCM\n" ROCM_DOMAINS(", scratch_memory")},
    {.name = "workload-trace",
     .summary = NO_CODE " for call stacks at 50 Hz. Polls the GPUs.",
     .lack = "MPI, RCCL and HIP calls are not traced, and no rocpd database is written",
     .settings = TIMELINE_AND_TOTALS FOUR_SENSORS NO_CPUS NO_SAMPLING
     "sampling_freq = 50\nperfetto_buffer_size_kb = 2048000\n"
     "use_mpip = true\nuse_rcclp = true\nuse_rocpd = true\n" ROCM_DOMAINS(", scratch_memory")},
    {.name = "trace-gpu",
     .summary = "A timeline of call stacks and the GPUs' sensors. Add --gpu-kernel-trace for "
                "OpenCL kernels.",
     .lack = "HIP calls and kernels are not traced",
     .settings = TIMELINE FOUR_SENSORS NO_CPUS ROCM_DOMAINS(", scratch_memory")},
    {.name = "trace-openmp",
     .summary = "A timeline of every thread's call stacks.",
     .lack = "OpenMP regions and offloaded kernels are not traced",
     .settings = TIMELINE "use_ompt = true\n" ROCM_DOMAINS("")},
    {.name = "sys-trace",
     .summary = "Call stacks and a timeline, as with no preset.",
     .lack = "HIP, HSA, ROCTx and RCCL calls are not traced",
     .settings = TIMELINE_AND_TOTALS ROCM_DOMAINS(
         ", scratch_memory, rccl_api, hip_compiler_api, hsa_api, hsa_core_api")},
    {.name = "runtime-trace",
     .summary = "Call stacks and a timeline, as with no preset.",
     .lack = "HIP, ROCTx and RCCL calls are not traced",
     .settings = TIMELINE_AND_TOTALS ROCM_DOMAINS(", scratch_memory, rccl_api")},
    {.name = "trace-hw-counters",
     .summary = "Sampled totals by function, and no timeline.",
     .lack = "the GPUs' hardware counters are not read",
     .settings = NO_CPUS "profile = true\nrocm_events = VALUUtilization, Occupancy\n"},
    {.name = "trace-unified-memory",
     .summary = NO_CODE " for call stacks.",
     .lack = "page faults and migrations of unified memory are not traced",
     .settings = TIMELINE NO_SAMPLING "use_unified_memory_profiling = true\n"},
    {0},
};

const pc_preset_t *pc_find_preset(const char *name)
{
    for (const pc_preset_t *preset = pc_presets; preset->name; preset++) {
        if (strcmp(preset->name, name) == 0)
            return preset;
    }
    return NULL;
}
