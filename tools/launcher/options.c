/* The options that every launcher has. */
#include "internal.h"

#include "base/text.h"

static void add_config_file(launcher_t *launcher, const char *path)
{
    launcher_add_word(launcher, (launcher_setting_t){.word = pc_format("--config=%s", path),
                                                     .id = SETTINGS_NO_ID});
}

static bool add_config_files(launcher_t *launcher, const launcher_use_t *use)
{
    /* Naming an empty file keeps the usual ones from being read. */
    if (use->count == 0)
        add_config_file(launcher, "/dev/null");
    for (int i = 0; i < use->count; i++)
        add_config_file(launcher, use->words[i]);
    return true;
}

static bool wrap(launcher_t *launcher, const launcher_use_t *use)
{
    launcher->wrapped = use->words[0];
    return true;
}

static bool ask_for_dry_run(launcher_t *launcher, const launcher_use_t *use)
{
    (void)use;
    launcher->is_dry_run = true;
    return true;
}

static bool ask_for_export(launcher_t *launcher, const launcher_use_t *use)
{
    launcher->export_path = use->count > 0 ? use->words[0] : "";
    return true;
}

const launcher_option_t launcher_common_options[] = {
    {"-c --config", "FILE...", .apply = add_config_files, .takes_no_program = true,
     .may_be_bare = true,
     .help = "Read settings from these files, instead of those in your home folder. With no FILE, "
             "read none."},
    {"--preset", "NAME", .apply = launcher_choose_preset,
     .help = "Start from a built-in preset, from one in preset_dir, or from a JSON file if NAME "
             "has a / or ends in .json."},
    {"--balanced --detailed --profile-only --profile-mpi --trace-hpc --workload-trace --trace-gpu "
     "--trace-openmp --sys-trace --runtime-trace --trace-hw-counters --trace-unified-memory",
     .apply = launcher_choose_preset},
    {"--list-presets", .apply = launcher_list_presets,
     .help = "Show the built-in presets, and what each records here."},
    {"--explain", "NAME", .apply = launcher_explain_preset,
     .help = "Describe this preset, and make a dry run with it."},
    {"--export-config", "[FILE]", .accepts = launcher_ends_in_json, .apply = ask_for_export,
     .help = "Run nothing, and write the settings as a preset, to standard output or to FILE. Put "
             "= before a FILE that does not end in .json."},
    {"-l --launcher", "PATTERN", .apply = wrap, .is_outer_only = true,
     .help = "The command starts with a launcher such as mpirun: profile it from the first word "
             "that matches."},
    {"--dry-run", .apply = ask_for_dry_run, .is_outer_only = true,
     .help = "Run nothing, and show the command and each setting that differs from its default."},
    {"-h --help", "[TOPIC]", .accepts = launcher_is_help_topic, .apply = launcher_show_help,
     .help = "Show this help, or that of a topic such as sampling, tracing, gpu or output."},
    {"-?", .apply = launcher_show_help},
    {"--help-all", .apply = launcher_show_help,
     .help = "Show the help with the option of every setting."},
    {"--version", .apply = launcher_show_version, .help = "Show the version."},
    {"--man", .apply = launcher_show_man_page, .help = "Write the manual page."},
    {"--completion", "bash|zsh|fish", .apply = launcher_show_completion,
     .help = "Write a script that completes the options in that shell."},
    {0},
};
