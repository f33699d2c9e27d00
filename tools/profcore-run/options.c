/* The options of rocprof-sys-run and rocprof-sys-sample, mapped onto the settings. */
#include "options.h"

#include "lists.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#define TIMER .usage = "[FREQ [DELAY [THREAD...]]]", .accepts = is_numeric

/* A number, a range or a period: nothing that a program is called. */
static bool is_numeric(const char *word, int index)
{
    (void)index;
    return strpbrk(word, "0123456789") && word[strspn(word, "0123456789.,:-e")] == '\0';
}

static bool is_period(const char *word, int index)
{
    return is_numeric(word, index) || (isdigit((unsigned char)word[0]) && strchr(word, ':'));
}

static bool is_timer_name(const char *word, int index)
{
    (void)index;
    return strcmp(word, "cputime") == 0 || strcmp(word, "realtime") == 0;
}

static bool is_event_or_numeric(const char *word, int index)
{
    return index == 0 ? strcasestr(word, "PERF_COUNT_") != NULL : is_numeric(word, index);
}

static bool is_bool(const char *word, int index)
{
    (void)index;
    bool ignored = false;
    return env_parse_bool(word, &ignored) == ENV_OK;
}

static bool choose_timers(launcher_t *launcher, const launcher_use_t *use)
{
    bool cputime = false;
    bool realtime = false;
    for (int i = 0; i < use->count; i++) {
        if (!is_timer_name(use->words[i], i))
            return launcher_usage_error(launcher, "%s takes cputime or realtime, not \"%s\"",
                                        use->name, use->words[i]);
        cputime |= use->words[i][0] == 'c';
        realtime |= use->words[i][0] == 'r';
    }
    if (use->count > 0) {
        launcher_set(launcher, "sampling_cputime", cputime ? "true" : "false");
        launcher_set(launcher, "sampling_realtime", realtime ? "true" : "false");
    }
    return true;
}

static bool sample_cpu(launcher_t *launcher, const launcher_use_t *use)
{
    if (use->count == 0)
        launcher_set(launcher, "sampling_freq", "100");
    return true;
}

static bool set_hsa_interrupt(launcher_t *launcher, const launcher_use_t *use)
{
    const char *value = use->words[0];
    if (strcmp(value, "0") != 0 && strcmp(value, "1") != 0)
        return launcher_usage_error(launcher, "%s takes 0 or 1, not \"%s\"", use->name, value);
    launcher->variable = (settings_pair_t){.key = "HSA_ENABLE_INTERRUPT", .text = value};
    return setenv(launcher->variable.key, value, 1) == 0 ||
           launcher_usage_error(launcher, "%s: out of memory", use->name);
}

static bool recover(launcher_t *launcher, const launcher_use_t *use)
{
    request_t *request = launcher->data;
    request->recover = true;
    request->session = use->count > 0 ? use->words[0] : NULL;
    return true;
}

static bool merge(launcher_t *launcher, const launcher_use_t *use)
{
    request_t *request = launcher->data;
    const size_t count = request->merged_count + (size_t)use->count;
    char **paths = reallocarray(request->merged, count + 1, sizeof *paths);
    if (!paths)
        return launcher_usage_error(launcher, "%s: out of memory", use->name);
    memcpy(paths + request->merged_count, use->words, (size_t)use->count * sizeof *paths);
    paths[count] = NULL;
    request->merged = paths;
    request->merged_count = count;
    return true;
}

static bool is_any(const char *word, int index)
{
    (void)word;
    (void)index;
    return true;
}

static const launcher_option_t options[] = {
    {"-o --output", "PATH [PREFIX]", .settings = "output_path output_prefix",
     .help = "Put the results in this folder, and this before their names."},
    {"-f --freq", "HZ", .settings = "sampling_freq",
     .help = "Take this many samples a second in each thread."},
    {"-w --wait", "SECONDS", .settings = "sampling_delay+trace_delay",
     .help = "Start sampling and the timeline after this long. Sampling waits 0.5 s unless told."},
    {"-d --duration", "SECONDS", .settings = "sampling_duration+trace_duration",
     .help = "End sampling and the timeline after this long."},
    {"-t --tids", "THREAD...", .accepts = is_numeric, .settings = "sampling_tids",
     .help = "Sample only these threads, numbered from 0 as they are created."},
    {"-i --inlines", .switches = "sampling_include_inlines",
     .help = "Show inlined functions, where there is debug information."},
    {"-S --sample", "[cputime|realtime]...", .accepts = is_timer_name, .switches = "use_sampling",
     .apply = choose_timers, .help = "Sample call stacks; if timers are named, with those alone."},
    {"--cpu", "[HZ]", .accepts = is_numeric, .switches = "use_sampling",
     .settings = "sampling_freq", .apply = sample_cpu,
     .help = "Sample call stacks this many times a second, or else 100."},
    {"--cputime --sample-cputime", TIMER, .switches = "sampling_cputime",
     .settings = "sampling_cputime_freq sampling_cputime_delay sampling_cputime_tids",
     .help = "Sample by each thread's CPU time. This is the default."},
    {"--realtime --sample-realtime", TIMER, .switches = "sampling_realtime",
     .settings = "sampling_realtime_freq sampling_realtime_delay sampling_realtime_tids",
     .help = "Sample by the wall clock, which also shows where threads wait."},
    {"--sample-overflow", "[EVENT [COUNT [THREAD...]]]", .accepts = is_event_or_numeric,
     .switches = "sampling_overflow",
     .settings = "sampling_overflow_event sampling_overflow_freq sampling_overflow_tids",
     .help = "Sample once in COUNT perf events, such as PERF_COUNT_SW_PAGE_FAULTS."},
    {"--sampling-wait", "SECONDS", .settings = "sampling_delay",
     .help = "As --wait, for sampling alone."},
    {"-H --host", .switches = "use_process_sampling",
     .help = "Poll memory, CPU use and CPU frequency. This is the default."},
    {"-D --device", .switches = "use_process_sampling use_rocm_smi use_amd_smi",
     .help = "Poll the GPUs too. This is the default where there is one."},
    {"--gpu", "[METRICS]", .switches = "use_amd_smi use_rocm_smi use_process_sampling",
     .apply = choose_gpu_metrics,
     .help = "As --device, and poll only these sensors, such as temp,power."},
    {"-I --include", "BACKEND...", .accepts = is_backend, .apply = include_backends,
     .help = "Turn these backends on. Only amd-smi, which polls the GPUs, exists here."},
    {"-E --exclude", "BACKEND...", .accepts = is_backend, .apply = exclude_backends,
     .help = "Turn these backends off, or all."},
    {"--process-freq", "HZ", .settings = "process_sampling_freq",
     .help = "Poll this many times a second."},
    {"--process-wait", "SECONDS", .settings = "process_sampling_delay",
     .help = "Start polling after this long."},
    {"--process-duration", "SECONDS", .settings = "process_sampling_duration",
     .help = "Stop polling after this long."},
    {"--cpus", "CPU...", .accepts = is_numeric, .settings = "sampling_cpus",
     .help = "Poll the frequency of these CPUs, or of all or none."},
    {"--gpus", "GPU...", .accepts = is_numeric, .settings = "sampling_gpus",
     .help = "Poll these GPUs, or all or none."},
    {"-T --trace", .switches = "trace", .help = "Write the timeline. This is the default."},
    {"-P --profile", .switches = "profile",
     .help = "Write only the totals, and no timeline unless --trace is given too."},
    {"-F --flat-profile", .switches = "profile flat_profile",
     .help = "As --profile, whose summary is flat already."},
    {"--output-format", "FORMAT...", .accepts = is_output_format, .apply = choose_output_formats,
     .help = "Write the timeline only if proto or pftrace is listed, and the summary only if text "
             "is."},
    {"--profile-format", "FORMAT...", .accepts = is_profile_format, .apply = choose_profile_formats,
     .help = "As --profile, and send the summary to a file with text, or print it with console."},
    {"--trace-wait", "SECONDS", .settings = "trace_delay",
     .help = "As --wait, for the timeline alone."},
    {"--trace-periods --periods", "DELAY:DURATION:REPEAT...", .accepts = is_period,
     .settings = "trace_periods", .help = "Keep the timeline to these periods."},
    {"--trace-clock-id", "CLOCK", .settings = "trace_period_clock_id",
     .help = "Measure the periods on this clock, such as cputime."},
    {"--trace-file", "FILE", .settings = "perfetto_file", .help = "Name the timeline's file."},
    {"--trace-buffer-size", "KIB", .settings = "perfetto_buffer_size_kb",
     .help = "Keep at most this much of the timeline's events."},
    {"--trace-fill-policy", "discard|ring_buffer", .settings = "perfetto_fill_policy",
     .help = "Past that size, keep the start of the run, or its end."},
    {"-v --verbose", "N", .settings = "verbose",
     .help = "1 adds detail, and -1 leaves only errors."},
    {"--hsa-interrupt", "0|1", .apply = set_hsa_interrupt,
     .help = "Give the program this value of HSA_ENABLE_INTERRUPT."},
    {"--recover", "[DIR]", .accepts = is_any, .apply = recover,
     .help = "Run nothing, and write the results of runs that could not: those whose samples are "
             "still in tmpdir, or the one in DIR."},
    {"--merge", "FOLDER...", .accepts = is_any, .apply = merge,
     .help = "Run nothing, and make one summary and one flame graph of the results that a job's "
             "ranks left in these folders. They go to the first folder, or to that of -o."},
    {"-L", .switches = "trace_legacy"},
    /* The program always runs in a child process, so this has nothing to change. */
    {"--fork", "[BOOL]", .accepts = is_bool},
    {"--rocm", .refusal = "HIP and HSA calls are not traced here; --gpu-kernel-trace traces OpenCL "
                          "kernels"},
    {"--parallel", .refusal = "MPI, OpenMP, Kokkos and RCCL calls are not traced here; their ranks "
                              "and threads are sampled without it"},
    {"-C --cpu-events", .refusal = "PAPI events are not counted here; --sample-overflow samples by "
                                   "a perf event"},
    {"-G --gpu-events", .refusal = "the GPU's hardware counters are not read here"},
    {"--profile-diff", .refusal = "a profile is not compared with an earlier one here"},
    {"--ai-nics", .refusal = "network cards are not polled here"},
    {0},
};

const launcher_tool_t run_tool = {
    .name = "profcore-run",
    .summary = "Profile a program, unmodified, by sampling it.",
    .description =
        "Runs a dynamically linked program, samples the call stacks of all its threads and child "
        "processes, and writes a summary, a flame graph, folded stacks and a timeline.\n"
        "Every setting is an option too, and a variable: --sampling-freq=500, or "
        "ROCPROFSYS_SAMPLING_FREQ=500. Options end at the program's name, or at --.\n"
        "# EXAMPLES\n"
        "Profile a short program from its start:\n"
        "    profcore-run --wait 0 -- ./app input.dat\n"
        "See where two MPI ranks wait:\n"
        "    mpirun -np 2 profcore-run --realtime -- ./app\n"
        "Find the rank that is slow:\n"
        "    profcore-run --merge rocprofsys-app-output/2026-01-31_12.00\n"
        "Repeat a run with the same settings:\n"
        "    profcore-run --config metadata-1234.json -- ./app\n"
        "# EXIT STATUS\n"
        "That of the program, or 128 plus the signal that killed it. Otherwise 1 for a bad "
        "configuration or results that are incomplete or can't be written, 2 for bad usage, 126 "
        "for a program that "
        "can't be run, and 127 for one that can't be found.\n"
        "# SEE ALSO\n"
        "profcore-causal(1), settings-avail(1)",
    .options = options,
    .categories = (const char *const[]){"sampling", "process_sampling", "io", NULL},
};
