/* profcore-run: runs a program with the sampling backend preloaded, and writes the results. */
#include "gpu.h"
#include "keeper.h"
#include "merge.h"
#include "options.h"
#include "recover.h"

#include "base/clock.h"
#include "profcore_settings.h"
#include "results/results.h"
#include "session/default_sampling.h"
#include "session/log.h"
#include "session/output.h"
#include "session/perf_events.h"
#include "session/session.h"
#include "session/timeline.h"

#include <stdlib.h>
#include <string.h>
#include <sys/times.h>
#include <unistd.h>

static const char module[] = "libprofcore-preload.so";
static const launcher_end_t failure = {.status = LAUNCHER_EXIT_FAILED};

static bool runs_nothing(const launcher_t *launcher)
{
    return launcher->is_dry_run || launcher->export_path;
}

static bool configure(launcher_t *launcher)
{
    launcher->quiet = launcher->wrapped && !runs_nothing(launcher);
    if (!launcher_load(launcher) || !pc_sample_by_default())
        return false;
    if (profcore_get_use_causal()) {
        pc_error("the mode is causal, and profcore-causal is the tool that runs those experiments");
        return false;
    }
    return !profcore_get_use_sampling() || !profcore_get_sampling_overflow() || pc_overflow_event();
}

static env_child_t *prepare_child(void)
{
    env_child_t *environment = launcher_environment(module);
    char *library = environment ? launcher_find_library(module) : NULL;
    const bool ready =
        library && pc_session_export(environment) && gpu_before_run(environment, library);
    free(library);
    if (ready)
        return environment;
    env_child_free(environment);
    return NULL;
}

static uint64_t cpu_time_of_children(void)
{
    struct tms used = {0};
    times(&used);
    return (uint64_t)(used.tms_cutime + used.tms_cstime) * PC_SECOND /
           (uint64_t)sysconf(_SC_CLK_TCK);
}

static launcher_end_t run_profiled(char *const *command)
{
    const bool may_write =
        !profcore_get_file_output() || pc_may_write_results(pc_output_stem(NULL), "--output");
    env_child_t *environment = may_write ? prepare_child() : NULL;
    if (!environment)
        return failure;
    pc_timeline_prepare();
    const keeper_t keeper = keeper_start();
    launcher_end_t end = launcher_run(command, environment);
    env_child_free(environment);
    if (end.signal)
        pc_inform("%s was killed by signal %d, %s", command[0], end.signal, strsignal(end.signal));
    const bool traced = gpu_after_run();
    const pc_outcome_t outcome = {.pid = end.pid,
                                  .status = end.status,
                                  .signal = end.signal,
                                  .cpu_time = cpu_time_of_children()};
    keeper_finish(keeper);
    if ((!pc_results_write(&outcome) || !traced) && end.status == 0)
        end.status = LAUNCHER_EXIT_FAILED;
    keeper_dismiss(keeper);
    return end;
}

static launcher_end_t run_plainly(char *const *command)
{
    env_child_t *environment = env_child_new(NULL);
    const launcher_end_t end = environment ? launcher_run(command, environment) : failure;
    env_child_free(environment);
    return end;
}

static launcher_end_t run_wrapped(const launcher_t *launcher)
{
    char **command = launcher_wrap_command(launcher, launcher->own_words);
    const launcher_end_t end =
        command ? run_plainly(command) : (launcher_end_t){.status = LAUNCHER_EXIT_USAGE};
    free(command);
    return end;
}

static void warn_of_idle_settings(const launcher_t *launcher)
{
    launcher_name_idle_settings();
    if (profcore_get_use_sampling())
        return;
    const settings_origin_t *origin = settings_origin_of(
        settings_current(profcore_settings()), settings_find(profcore_settings(), "use_sampling"));
    if (launcher_is_from_builtin_preset(launcher, origin))
        pc_warning("the preset %s records nothing of the program's code here, since it turns "
                   "sampling off; -S turns it on",
                   launcher->preset);
    else
        pc_warning("no call stacks are sampled, since use_sampling is off; -S turns it on");
}

static launcher_end_t run(launcher_t *launcher)
{
    if (!configure(launcher))
        return failure;
    if (launcher->wrapped)
        return run_wrapped(launcher);
    if (!profcore_get_enabled())
        return run_plainly(launcher->command);
    const int status = launcher_check_program(launcher->command);
    if (status != LAUNCHER_GO_ON)
        return (launcher_end_t){.status = status};
    warn_of_idle_settings(launcher);
    if (!pc_session_create(launcher->command))
        return failure;
    const launcher_end_t end = run_profiled(launcher->command);
    pc_session_end();
    return end;
}

static int dry_run(launcher_t *launcher)
{
    if (!configure(launcher))
        return LAUNCHER_EXIT_FAILED;
    warn_of_idle_settings(launcher);
    return launcher_show_dry_run(launcher, launcher->own_words);
}

static bool names_results(const launcher_t *launcher)
{
    for (char *const *word = launcher->setting_words; *word; word++) {
        if (strncmp(*word, "--output", strlen("--output")) == 0)
            return true;
    }
    return false;
}

static int merge(launcher_t *launcher)
{
    const request_t *request = launcher->data;
    if (launcher->command[0] || request->recover || runs_nothing(launcher)) {
        launcher_usage_error(launcher, "--merge only reads stored results, so it takes no command, "
                                       "--recover, --dry-run or --export-config");
        return LAUNCHER_EXIT_USAGE;
    }
    return launcher_load(launcher) && merge_results(request->merged) ? 0 : LAUNCHER_EXIT_FAILED;
}

static int act(launcher_t *launcher)
{
    const request_t *request = launcher->data;
    const bool has_command = launcher->command[0] != NULL;
    if (request->merged)
        return merge(launcher);
    if (runs_nothing(launcher) && request->recover) {
        launcher_usage_error(launcher, "--recover has no dry run, and no settings to export");
        return LAUNCHER_EXIT_USAGE;
    }
    if (launcher->is_dry_run)
        return dry_run(launcher);
    if (launcher->export_path)
        return configure(launcher) ? launcher_export(launcher) : LAUNCHER_EXIT_FAILED;
    if (request->recover == has_command) {
        launcher_usage_error(launcher, "%s",
                             has_command ? "--recover runs nothing, so it takes no command"
                                         : "no program to run; name one after --");
        return LAUNCHER_EXIT_USAGE;
    }
    if (has_command)
        return launcher_finish(run(launcher));
    if (names_results(launcher)) {
        launcher_usage_error(launcher, "--recover writes where the run would have; make room "
                                       "there, or put a link to another folder in its place");
        return LAUNCHER_EXIT_USAGE;
    }
    return launcher_load(launcher) && recover_sessions(request->session) ? 0 : LAUNCHER_EXIT_FAILED;
}

int main(int argc, char **argv)
{
    request_t request = {0};
    launcher_t launcher;
    int status = launcher_parse(&launcher, &run_tool, &request, argc, argv);
    if (status == LAUNCHER_GO_ON)
        status = act(&launcher);
    launcher_free(&launcher);
    free(request.merged);
    return status;
}
