#include "options.h"

#include <string.h>

/* An option's first name is its axis's. */
static sweep_axis_t axis_of(const launcher_option_t *option)
{
    size_t length = strcspn(option->names, " ");
    sweep_axis_t axis = SWEEP_AXES - 1;
    while (axis > 0 && (strncmp(sweep_option(axis), option->names, length) != 0 ||
                        sweep_option(axis)[length] != '\0'))
        axis--;
    return axis;
}

static bool add_runs(launcher_t *launcher, const launcher_use_t *use)
{
    request_t *request = launcher->data;
    for (int i = 0; i < use->count; i++)
        if (!sweep_add(&request->sweep, axis_of(use->option), use->words[i]))
            return launcher_usage_error(launcher, "%s: out of memory", use->name);
    return true;
}

static bool set_iterations(launcher_t *launcher, const launcher_use_t *use)
{
    request_t *request = launcher->data;
    int64_t count;
    if (env_parse_int(use->words[0], &count) != ENV_OK || count < 0)
        return launcher_usage_error(launcher, "%s takes a number of times, not \"%s\"", use->name,
                                    use->words[0]);
    request->sweep.iterations = count > 0 ? (size_t)count : 1;
    return true;
}

static bool generate_configs(launcher_t *launcher, const launcher_use_t *use)
{
    request_t *request = launcher->data;
    request->config_folder = use->count > 0 ? use->words[0] : "rocprof-sys-causal-config";
    return true;
}

static bool report_only(launcher_t *launcher, const launcher_use_t *use)
{
    request_t *request = launcher->data;
    request->report_path = use->words[0];
    return true;
}

static bool drop_defaults(launcher_t *launcher, const launcher_use_t *use)
{
    (void)use;
    ((request_t *)launcher->data)->no_defaults = true;
    return true;
}

static bool be_inner(launcher_t *launcher, const launcher_use_t *use)
{
    (void)use;
    ((request_t *)launcher->data)->inner = true;
    return true;
}

#define RUN_FOR_EACH(word) .usage = word "...", .apply = add_runs

static const launcher_option_t options[] = {
    {"-m --mode", "function|line", .settings = "causal_mode",
     .help = "Speed up one function at a time (the default), or one line."},
    {"-b --backend", "auto|perf|timer", .settings = "causal_backend",
     .help = "Sample with perf events or with a timer."},
    {"-o --output-name", "NAME", .settings = "causal_file",
     .help = "Name the results NAME.coz, NAME.json and so on."},
    {"-r --reset", .switches = "causal_file_reset",
     .help = "Discard earlier results, instead of adding to them."},
    {"-w --wait", "SECONDS", .settings = "causal_delay",
     .help = "Wait this long after the first progress point."},
    {"-d --duration", "SECONDS", .settings = "causal_duration",
     .help = "Experiment for this long; the program then runs on undisturbed."},
    {"-e --end-to-end", .switches = "causal_end_to_end",
     .help = "Make each whole run one experiment, with no need of progress points. Each speed-up "
             "of -s is then a run."},
    {"-n --iterations", "N", .apply = set_iterations,
     .help = "Repeat the whole series of runs N times."},
    {"-s --speedups", RUN_FOR_EACH("PERCENTS"),
     .help = "Try these speed-ups, such as 0,10,25-50. Include 0, the baseline."},
    {"-F --function-scope", RUN_FOR_EACH("PATTERN"), .help = "Only functions that match."},
    {"-S --source-scope", RUN_FOR_EACH("PATTERN"),
     .help = "Only code whose FILE or FILE:LINE ends in a match."},
    {"-B --binary-scope", RUN_FOR_EACH("PATTERN"),
     .help = "Only programs and libraries whose path matches. The default is %MAIN%, the program."},
    {"-FE --function-exclude", RUN_FOR_EACH("PATTERN"), .help = "No function that matches."},
    {"-SE --source-exclude", RUN_FOR_EACH("PATTERN"),
     .help = "No code whose FILE or FILE:LINE ends in a match."},
    {"-BE --binary-exclude", RUN_FOR_EACH("PATTERN"),
     .help = "No program or library whose path matches."},
    {"-g --generate-configs", "[DIR]", .apply = generate_configs,
     .help = "Also write each run's settings to DIR/causal-N.cfg. The default DIR is "
             "rocprof-sys-causal-config."},
    {"--report", "DIR", .apply = report_only,
     .help = "Run nothing, and make the table and the plot again from the results in DIR."},
    {"--no-defaults", .apply = drop_defaults,
     .help = "Leave time_output and use_pid on, so that each launch and process has its own "
             "results."},
    {"-v --verbose", "N", .settings = "verbose",
     .help = "1 shows each experiment, and -1 only errors."},
    /* Marks the copies that -l inserts, which leave the report to the outer one. */
    {"--inner", .apply = be_inner},
    {0},
};

const launcher_tool_t causal_tool = {
    .name = "profcore-causal",
    .summary = "Predict how much faster a program would be if a function or a line were faster.",
    .description =
        "It runs the program, and pretends to speed up one piece of code at a time, by pausing the "
        "other threads whenever that code runs. The rate at which the program passes its progress "
        "points, from <libprofcore/progress.h> or <coz.h>, shows what that would gain. Results add "
        "up over runs, and end in a ranked table and a plot.\n"
        "Each word after -s, -F, -S, -B, -FE, -SE or -BE gets a run of its own, in every "
        "combination: \"-n 2 -s 0 10,20 -F a b\" is eight runs. Patterns are regular expressions; "
        "within one word, \";\" separates alternatives.",
    .options = options,
    .categories = (const char *const[]){"causal", NULL},
    .why_no_presets = "it chooses among collectors that are off during causal experiments",
};
