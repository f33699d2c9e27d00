#include "session/perf_events.h"

#include "base/array.h"
#include "profcore_settings.h"
#include "session/log.h"

#include <linux/perf_event.h>

#define EVENT(type, name)                                                                          \
    {                                                                                              \
#name, PERF_TYPE_##type, name                                                              \
    }

/* Context switches and migrations are missing: they happen in the kernel, which is not sampled. */
static const pc_perf_event_t events[] = {
    EVENT(HARDWARE, PERF_COUNT_HW_CPU_CYCLES),
    EVENT(HARDWARE, PERF_COUNT_HW_INSTRUCTIONS),
    EVENT(HARDWARE, PERF_COUNT_HW_CACHE_REFERENCES),
    EVENT(HARDWARE, PERF_COUNT_HW_CACHE_MISSES),
    EVENT(HARDWARE, PERF_COUNT_HW_BRANCH_INSTRUCTIONS),
    EVENT(HARDWARE, PERF_COUNT_HW_BRANCH_MISSES),
    EVENT(HARDWARE, PERF_COUNT_HW_BUS_CYCLES),
    EVENT(HARDWARE, PERF_COUNT_HW_STALLED_CYCLES_FRONTEND),
    EVENT(HARDWARE, PERF_COUNT_HW_STALLED_CYCLES_BACKEND),
    EVENT(HARDWARE, PERF_COUNT_HW_REF_CPU_CYCLES),
    EVENT(HW_CACHE, PERF_COUNT_HW_CACHE_L1D),
    EVENT(HW_CACHE, PERF_COUNT_HW_CACHE_L1I),
    EVENT(HW_CACHE, PERF_COUNT_HW_CACHE_LL),
    EVENT(HW_CACHE, PERF_COUNT_HW_CACHE_DTLB),
    EVENT(HW_CACHE, PERF_COUNT_HW_CACHE_ITLB),
    EVENT(HW_CACHE, PERF_COUNT_HW_CACHE_BPU),
    EVENT(HW_CACHE, PERF_COUNT_HW_CACHE_NODE),
    EVENT(SOFTWARE, PERF_COUNT_SW_CPU_CLOCK),
    EVENT(SOFTWARE, PERF_COUNT_SW_TASK_CLOCK),
    EVENT(SOFTWARE, PERF_COUNT_SW_PAGE_FAULTS),
    EVENT(SOFTWARE, PERF_COUNT_SW_PAGE_FAULTS_MIN),
    EVENT(SOFTWARE, PERF_COUNT_SW_PAGE_FAULTS_MAJ),
    EVENT(SOFTWARE, PERF_COUNT_SW_ALIGNMENT_FAULTS),
    EVENT(SOFTWARE, PERF_COUNT_SW_EMULATION_FAULTS),
};

const pc_perf_event_t *pc_overflow_event(void)
{
    static const char prefix[] = "perf::";
    const char *name = profcore_get_sampling_overflow_event();
    if (strncasecmp(name, prefix, strlen(prefix)) == 0)
        name += strlen(prefix);
    char list[PC_COUNT(events) * sizeof "\n  PERF_COUNT_HW_STALLED_CYCLES_FRONTEND"];
    char *end = list;
    for (size_t i = 0; i < PC_COUNT(events); i++) {
        if (strcasecmp(name, events[i].name) == 0)
            return &events[i];
        end = stpcpy(stpcpy(end, "\n  "), events[i].name);
    }
    pc_error("sampling_overflow_event: \"%.100s\" is none of the events that can be sampled:%s",
             name, list);
    return NULL;
}
