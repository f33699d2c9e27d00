/* The options that every launcher has. */
#include "internal.h"

#include "runtime/text.h"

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

const launcher_option_t launcher_common_options[] = {
    {"-c --config", "FILE...", 1, LAUNCHER_MANY, .apply = add_config_files,
     .takes_no_program = true, .may_be_bare = true,
     .help = "Read settings from these files, instead of those in your home folder. With no FILE, "
             "read none."},
    {"-l --launcher", ONE_WORD("PATTERN"), .apply = wrap, .is_outer_only = true,
     .help = "The command starts with a launcher such as mpirun: profile it from the first word "
             "that matches."},
    {"--dry-run", .apply = ask_for_dry_run, .is_outer_only = true,
     .help = "Run nothing, and show the command and each setting that differs from its default."},
    {"-h --help", "[TOPIC]", 0, 1, launcher_is_help_topic, .apply = launcher_show_help,
     .help = "Show this help, or that of a topic such as sampling, tracing, gpu or output."},
    {"-?", .apply = launcher_show_help},
    {"--help-all", .apply = launcher_show_help,
     .help = "Show the help with the option of every setting."},
    {"--version", .apply = launcher_show_version, .help = "Show the version."},
    {"--man", .apply = launcher_show_man_page, .help = "Write the manual page."},
    {"--completion", ONE_WORD("bash|zsh|fish"), .apply = launcher_show_completion,
     .help = "Write a script that completes the options in that shell."},
    {0},
};
