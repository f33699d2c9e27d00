/* What profcore-run and profcore-causal share. Every failure here has been explained to the user.
 */
#ifndef LAUNCHER_H
#define LAUNCHER_H

#include <libenv/env.h>
#include <libsettings/settings.h>

#include <sys/types.h>

enum {
    LAUNCHER_GO_ON = -1,
    LAUNCHER_EXIT_FAILED = 1, /* bad configuration, or results that can't be written */
    LAUNCHER_EXIT_USAGE = 2,
    LAUNCHER_EXIT_CANT_RUN = 126,
    LAUNCHER_EXIT_NOT_FOUND = 127
};

typedef struct launcher launcher_t;
typedef struct launcher_option launcher_option_t;

/* One use of an option. The words point into argv. */
typedef struct launcher_use {
    const launcher_option_t *option;
    const char *name; /* as the user spelt it */
    const char *const *words;
    int count;
} launcher_use_t;

/* An option of the tool's own. It beats a setting's option of the same name. */
struct launcher_option {
    const char *names; /* "-FE --function-exclude" */
    /* Its words, as in "PATH [PREFIX]" or "PATTERN..."; NULL for a switch. The optional ones end at
     * the next option, and are the command's unless `accepts` says otherwise or, without that, a
     * "--" is still to come. */
    const char *usage;
    bool (*accepts)(const char *word, int index);
    /* Settings that it turns on, or off with a bool word or "=false": "profile flat_profile". */
    const char *switches;
    /* A setting for each word in turn; the last takes all that remain, joined by commas. One word
     * goes to several with '+', each of which then yields to an option of its own. */
    const char *settings;
    /* For what those two can't say. Returns false for bad usage. */
    bool (*apply)(launcher_t *launcher, const launcher_use_t *use);
    const char *help;      /* NULL for one that only the tool itself passes */
    bool takes_no_program; /* an optional word that names a program is the command */
    bool may_be_bare;      /* in spite of `usage`, it takes no word before an option or "--" */
    bool is_outer_only;    /* the copies that -l inserts don't get it */
    const char *refusal;   /* why this option of rocprofiler-systems can mean nothing here */
};

typedef struct launcher_tool {
    const char *name;
    const char *summary;              /* one line */
    const char *description;          /* paragraphs, each on one line */
    const launcher_option_t *options; /* ends with a zeroed entry */
    /* --help lists the settings in these categories; --help-all lists all. Ends with NULL. */
    const char *const *categories;
    const char *why_no_presets; /* why the built-in presets do nothing for this tool, or NULL */
} launcher_tool_t;

struct launcher {
    const launcher_tool_t *tool;
    void *data;           /* the tool's own */
    char **command;       /* ends with NULL; empty if none was given */
    const char *wrapped;  /* -l's pattern, or NULL */
    char **own_words;     /* the options that are not is_outer_only, as given; ends with NULL */
    char **setting_words; /* what they come to, as libsettings' argv; ends with NULL */
    bool quiet;           /* set it if the copies that -l inserts will show the load's warnings */
    bool is_dry_run;
    const char *preset;       /* a name or a file, or NULL */
    const char *export_path;  /* for --export-config: "" is standard output; NULL without it */
    settings_pair_t variable; /* one that an option gives the program; its key is NULL if none */
    struct launcher_words *words;
};

/* Reads the tool's options, the settings' and those that every launcher has. Returns
 * LAUNCHER_GO_ON or the status to exit with. Either way, release the launcher with launcher_free.
 */
int launcher_parse(launcher_t *launcher, const launcher_tool_t *tool, void *data, int argc,
                   char **argv);
void launcher_free(launcher_t *launcher);

/* For `apply`: as if the user had given --SETTING=VALUE here. */
void launcher_set(launcher_t *launcher, const char *setting, const char *value);
/* Prints the problem and a pointer to --help. Returns false. */
bool launcher_usage_error(const launcher_t *launcher, const char *format, ...)
    SETTINGS_PRINTF(2, 3);

/* Loads profcore_settings() from the files, the preset, the environment and the options. Of several
 * MPI ranks, only the first shows warnings. The tool may then change more with settings_set_many.
 */
bool launcher_load(launcher_t *launcher);

/* Names each setting that the user changed and that has no effect: passthrough or inactive. */
void launcher_name_idle_settings(void);

/* Says so, and returns the status to exit with, if the command can't be run; else LAUNCHER_GO_ON.
 * Warns of a program that nothing can be preloaded into: static, setuid or of another ABI. */
int launcher_check_program(char *const *command);

/* This environment, with what the files export and every value that is now set by a user or by
 * settings_set, so that the child reads no file. `library`, a file name such as
 * "libprofcore-preload.so", comes first in LD_PRELOAD unless it is NULL. NULL on failure. */
env_child_t *launcher_environment(const char *library);
/* Where that library is, in the build tree or installed. Release it with free. NULL on failure. */
char *launcher_find_library(const char *library);

/* For -l: the command, with this tool, `options` (NULL, or ending with NULL) and "--" before the
 * first word that matches. Release the array alone, with free. NULL if no word matches. */
char **launcher_wrap_command(const launcher_t *launcher, char *const *options);

/* For --dry-run: prints the settings that differ from their defaults, and the command, which may be
 * empty. `inner_options` are those of the copy that -l inserts. Returns the status to exit with. */
int launcher_show_dry_run(const launcher_t *launcher, char *const *inner_options);

/* For --export-config: writes every setting that was set, as a preset. Returns the status to exit
 * with. */
int launcher_export(const launcher_t *launcher);

bool launcher_is_from_builtin_preset(const launcher_t *launcher, const settings_origin_t *origin);

/* How a child ended. */
typedef struct launcher_end {
    int status;   /* its exit status; 128 + a signal; 126 or 127 if it never ran */
    int signal;   /* what killed it, or 0 */
    int received; /* SIGINT, SIGTERM, SIGQUIT or SIGHUP, if the launcher got one; else 0 */
    pid_t pid;    /* 0 if there was no child */
} launcher_end_t;

/* Runs the command, passes signals on to it, and waits, through stops too. Those signals stay
 * blocked afterwards, so that results can be finished; the next run reports one that came. */
launcher_end_t launcher_run(char *const *command, env_child_t *environment);

/* Dies of the signal that the launcher received, if that killed the child, so that a shell's loop
 * stops too. Otherwise returns the status. */
int launcher_finish(launcher_end_t end);

#endif
