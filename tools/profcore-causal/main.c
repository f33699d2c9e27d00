#include "configure.h"

#include "base/clock.h"
#include "base/text.h"
#include "causal_records/naming.h"
#include "profcore_settings.h"
#include "results/causal/report.h"
#include "session/job.h"
#include "session/log.h"
#include "session/session.h"

#include <stdlib.h>

static const char module[] = "libprofcore-causal.so";

static int report_again(const char *path)
{
    causal_report_t report = {0};
    causal_report_add_path(&report, path);
    if (!report.failed && causal_report_runs_since(&report, 0) == 0) {
        pc_error("no causal results in %s: they are a .coz file and a .json file of one name, as "
                 "a rule under rocprofsys-PROGRAM-output",
                 path);
        report.failed = true;
    }
    causal_report_write(&report, stdout);
    bool failed = report.failed || ferror(stdout);
    causal_report_free(&report);
    return failed ? LAUNCHER_EXIT_FAILED : EXIT_SUCCESS;
}

/* On standard error, since standard output is the program's. Returns whether all went well. */
static bool report_series(int64_t started, bool completed)
{
    causal_report_t report = {0};
    char *profile = causal_profile_path();
    if (profile)
        causal_report_add_profile(&report, profile);
    free(profile);
    causal_visit_noted_bases(causal_report_add_base, &report);

    /* Ranks that each have a launcher leave the report to the first. */
    bool reports = pc_rank() <= 0 && profcore_get_use_causal();
    if (reports && causal_report_runs_since(&report, started) > 0) {
        causal_report_write(&report, profcore_get_verbose() < 0 ? NULL : stderr);
    } else if (reports && completed && !report.failed) {
        pc_error("no experiment was recorded%s",
                 pc_session_claim(CAUSAL_EXPLAINED_CLAIM)
                     ? ". The program must pass a progress point, or be timed whole with -e, and "
                       "must run code in scope for half a second or more"
                     : "");
        report.failed = true;
    }
    bool failed = report.failed;
    causal_report_free(&report);
    return !failed;
}

typedef struct run {
    const sweep_t *sweep;
    size_t index;
} run_t;

static bool put_run(FILE *stream, const void *data)
{
    const run_t *run = data;
    fprintf(stream, "run %zu of %zu", run->index + 1, sweep_runs(run->sweep));
    const char *colon = ":";
    for (sweep_axis_t axis = 0; axis < SWEEP_AXES; axis++) {
        const char *value = sweep_value(run->sweep, run->index, axis);
        if (!value)
            continue;
        fprintf(stream, "%s %s %s", colon, sweep_option(axis), *value ? value : "\"\"");
        colon = "";
    }
    return true;
}

static void announce(const sweep_t *sweep, size_t index)
{
    char *text = pc_render(put_run, &(run_t){.sweep = sweep, .index = index});
    if (text)
        pc_inform("%s", text);
    free(text);
}

/* With -l only the inner copies preload, since mpirun is not what is to be profiled. */
static launcher_end_t run_once(const launcher_t *launcher)
{
    launcher_end_t end = {.status = LAUNCHER_EXIT_FAILED};
    char **options = launcher->wrapped ? inner_options(launcher) : NULL;
    char **wrapped = options ? launcher_wrap_command(launcher, options) : NULL;
    env_child_t *environment = launcher_environment(launcher->wrapped ? NULL : module);
    if (environment && pc_session_export(environment) && (wrapped || !launcher->wrapped))
        end = launcher_run(wrapped ? wrapped : launcher->command, environment);
    env_child_free(environment);
    free(wrapped);
    free(options);
    return end;
}

static launcher_end_t run_series(const launcher_t *launcher)
{
    const request_t *request = launcher->data;
    size_t runs = sweep_runs(&request->sweep);
    launcher_end_t end = {0};
    for (size_t run = 0; run < runs && end.status == 0 && end.received == 0; run++) {
        if (!configure_run(request, run))
            return (launcher_end_t){.status = LAUNCHER_EXIT_FAILED};
        if (runs > 1 && pc_rank() <= 0)
            announce(&request->sweep, run);
        end = run_once(launcher);
        settings_collect(profcore_settings());
        if (end.status != 0 && end.received == 0 && runs > 1)
            pc_error("run %zu of %zu failed with status %d", run + 1, runs, end.status);
    }
    return end;
}

/* The words from the one that -l matches; NULL if none does. */
static char **profiled_command(const launcher_t *launcher)
{
    if (!launcher->wrapped)
        return launcher->command;
    char **wrapped = launcher_wrap_command(launcher, NULL);
    if (!wrapped)
        return NULL;
    size_t same = 0;
    while (wrapped[same] == launcher->command[same])
        same++;
    free(wrapped);
    return launcher->command + same;
}

static int dry_run(const launcher_t *launcher)
{
    const request_t *request = launcher->data;
    if (!configure_run(request, 0))
        return LAUNCHER_EXIT_FAILED;
    const size_t runs = sweep_runs(&request->sweep);
    if (runs > 1) {
        puts("Runs, of which the first has the settings below:");
        for (size_t index = 0; index < runs; index++) {
            fputs("  ", stdout);
            put_run(stdout, &(run_t){.sweep = &request->sweep, .index = index});
            putchar('\n');
        }
    }
    if (!launcher->wrapped)
        return launcher_show_dry_run(launcher, NULL);
    char **options = inner_options(launcher);
    const int status = options ? launcher_show_dry_run(launcher, options) : LAUNCHER_EXIT_FAILED;
    free(options);
    return status;
}

static int export_run(const launcher_t *launcher)
{
    const request_t *request = launcher->data;
    if (sweep_runs(&request->sweep) > 1) {
        launcher_usage_error(launcher,
                             "--export-config writes one run, and these options make %zu; "
                             "-g writes a file for each",
                             sweep_runs(&request->sweep));
        return LAUNCHER_EXIT_USAGE;
    }
    return configure_run(request, 0) ? launcher_export(launcher) : LAUNCHER_EXIT_FAILED;
}

static int profile(launcher_t *launcher)
{
    const request_t *request = launcher->data;
    int status = configure_series(launcher);
    if (status != LAUNCHER_GO_ON)
        return status;
    if (launcher->is_dry_run)
        return dry_run(launcher);
    if (launcher->export_path)
        return export_run(launcher);
    if (!launcher->command[0])
        return write_configs(request) ? EXIT_SUCCESS : LAUNCHER_EXIT_FAILED;
    char **command = profiled_command(launcher);
    if (!command)
        return LAUNCHER_EXIT_USAGE;
    status = launcher_check_program(launcher->command);
    if (status != LAUNCHER_GO_ON)
        return status;
    if (request->config_folder && !write_configs(request))
        return LAUNCHER_EXIT_FAILED;
    /* On another machine, the outer copy's session is out of reach. */
    if (!(request->inner && pc_session_join(NULL)) && !pc_session_create(command))
        return LAUNCHER_EXIT_FAILED;

    int64_t started = (int64_t)pc_read_clock(CLOCK_REALTIME);
    launcher_end_t end = run_series(launcher);
    if (!request->inner && !report_series(started, end.status == 0) && end.status == 0)
        end.status = LAUNCHER_EXIT_FAILED;
    pc_session_end();
    return launcher_finish(end);
}

static int act(launcher_t *launcher)
{
    const request_t *request = launcher->data;
    bool has_command = launcher->command[0] != NULL;
    const bool runs_nothing = launcher->is_dry_run || launcher->export_path;
    if (request->report_path && has_command)
        launcher_usage_error(launcher, "--report runs nothing, so it takes no command");
    else if (request->report_path && runs_nothing)
        launcher_usage_error(launcher, "--report has no dry run, and no settings to export");
    else if (request->report_path)
        return launcher_load(launcher) ? report_again(request->report_path) : LAUNCHER_EXIT_FAILED;
    else if (has_command || request->config_folder || runs_nothing)
        return profile(launcher);
    else
        launcher_usage_error(launcher, "no program to run; name one after --");
    return LAUNCHER_EXIT_USAGE;
}

int main(int argc, char **argv)
{
    request_t request = {.sweep.iterations = 1};
    launcher_t launcher;
    int status = launcher_parse(&launcher, &causal_tool, &request, argc, argv);
    if (status == LAUNCHER_GO_ON)
        status = act(&launcher);
    launcher_free(&launcher);
    sweep_free(&request.sweep);
    return status;
}
