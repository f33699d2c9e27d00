#include "results/coverage.h"

#include "base/clock.h"
#include "profcore_settings.h"
#include "session/log.h"
#include "session/session.h"

#include <sys/param.h>

enum { NOTABLE_CPU_NS = 500000000 };

static uint64_t samples_of(const pc_part_t *part, uint32_t timer)
{
    uint64_t samples = 0;
    for (const pc_cell_t *cell = part->cells; cell < part->cells + part->cell_count; cell++) {
        if (cell->kind == PC_CELL_THREAD && cell->parent == timer)
            samples += cell->weight;
    }
    return samples;
}

void pc_coverage_add(pc_coverage_t *coverage, const pc_part_t *part)
{
    coverage->end = MAX(coverage->end, part->cells[0].weight);
    for (const pc_fact_t *fact = part->facts; fact < part->facts + part->fact_count; fact++) {
        const pc_record_t *timer = &fact->record;
        if (timer->kind != PC_RECORD_TIMER)
            continue;
        const uint64_t samples = samples_of(part, timer->id);
        coverage->samples += samples;
        if (!coverage->has_timer || timer->second < coverage->least_delay)
            coverage->least_delay = timer->second;
        coverage->has_timer = true;
        if (timer->extra == PC_MEASURE_CPU_TIME) {
            coverage->has_cpu_timer = true;
            coverage->sampled_cpu_time += samples * timer->first;
        }
    }
}

static void explain_no_samples(const pc_coverage_t *coverage)
{
    if (coverage->least_delay > 0 &&
        coverage->end < pc_session()->start_time + coverage->least_delay + PC_SECOND / 10)
        pc_warning("there are no samples, since sampling starts only after %g s; "
                   "set sampling_delay to 0 (--wait 0) for a short program",
                   pc_seconds(coverage->least_delay));
    else
        pc_warning("there are no samples: the chosen threads ran too little while sampling was on, "
                   "or kept the timer's signal blocked; "
                   "sampling_realtime (--realtime) shows where they wait");
}

static bool samples_a_part_only(void)
{
    return profcore_get_sampling_duration() > 0 ||
           !settings_ranges_is_all(profcore_get_sampling_cputime_tids());
}

static void explain_few_samples(const pc_coverage_t *coverage, uint64_t cpu_time)
{
    if (!coverage->has_cpu_timer || cpu_time < NOTABLE_CPU_NS ||
        2 * coverage->sampled_cpu_time > cpu_time || samples_a_part_only())
        return;
    pc_warning("the samples cover only %.2f s of the run's %.2f s of CPU time; %s",
               pc_seconds(coverage->sampled_cpu_time), pc_seconds(cpu_time),
               coverage->least_delay > 0
                   ? "sampling_delay (--wait) leaves out the start"
                   : "a CPU timer misses much of a thread or process that lives for milliseconds, "
                     "and --sample-overflow PERF_COUNT_SW_TASK_CLOCK 5000 less");
}

void pc_coverage_warn(const pc_coverage_t *coverage, uint64_t cpu_time)
{
    if (coverage->samples > 0)
        explain_few_samples(coverage, cpu_time);
    else if (coverage->has_timer)
        explain_no_samples(coverage);
}
