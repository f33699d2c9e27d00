#include "advice.h"

#include "points.h"

#include "base/clock.h"
#include "causal_records/naming.h"
#include "session/log.h"
#include "session/session.h"

#include <errno.h>
#include <string.h>

enum { NOTABLE_CPU_NS = 100000000, FEWEST_LOOKS = 5 };
static const double notable_share_of_main = 0.25;

/* A script's shell, or mpirun, is not the process that the user means. */
static bool is_bystander(const char *program)
{
    return pc_read_clock(CLOCK_PROCESS_CPUTIME_ID) < NOTABLE_CPU_NS || strstr(program, "mpirun") ||
           strstr(program, "mpiexec");
}

void causal_advise_of_no_experiment(const causal_context_t *context, bool began)
{
    const char *program = program_invocation_short_name;
    bool has_points = causal_points_first() != NULL;
    if (!has_points && is_bystander(program))
        return;
    pc_session_claim(CAUSAL_EXPLAINED_CLAIM);
    if (began)
        pc_warning("no experiment on %s: %s", program,
                   causal_verdict_advice(causal_catalog_verdict(context->catalog)));
    else if (!has_points)
        pc_warning("%s passed no progress point; put PROFCORE_PROGRESS(), from "
                   "<libprofcore/progress.h>, where it finishes a unit of work, or time whole runs "
                   "with -e",
                   program);
    else
        pc_warning("%s ended before the first experiment; give it more work, or lower -w "
                   "(causal_delay)",
                   program);
}

void causal_advise_of_doubts(const causal_context_t *context)
{
    if (causal_catalog_share_of_main(context->catalog) > notable_share_of_main)
        pc_warning("%s spends much time in main, which is never tried, or in libraries that main "
                   "calls; build it with -g so that inlined functions are seen, or try -m line",
                   program_invocation_short_name);
    if (context->looks >= FEWEST_LOOKS && 2 * context->crowded_looks > context->looks)
        pc_warning("more threads were ready to run than there are CPUs, so code may show a gain "
                   "that it would not bring; use an idle machine, or fewer threads");
}
