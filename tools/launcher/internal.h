/* What the files of the launcher library share. */
#ifndef LAUNCHER_INTERNAL_H
#define LAUNCHER_INTERNAL_H

#include "launcher.h"

/* The options that every launcher has; they end with a zeroed entry. */
extern const launcher_option_t launcher_common_options[];

/* Where exec would find the program. Release it with free. NULL, with errno, if there is none. */
char *launcher_find_program(const char *name);

/* This tool's own file, or NULL. Release it with free. */
char *launcher_own_path(void);

/* Flushes standard output. Returns whether all was written, and says so if not. */
bool launcher_end_output(void);

/* For `accepts` and `apply`: the options that describe the launcher. */
bool launcher_is_help_topic(const char *word, int index);
bool launcher_show_help(launcher_t *launcher, const launcher_use_t *use);
bool launcher_show_man_page(launcher_t *launcher, const launcher_use_t *use);
bool launcher_show_completion(launcher_t *launcher, const launcher_use_t *use);
bool launcher_show_version(launcher_t *launcher, const launcher_use_t *use);

/* For `accepts` and `apply`: the options about presets. One with no word names a built-in one. */
bool launcher_ends_in_json(const char *word, int index);
bool launcher_choose_preset(launcher_t *launcher, const launcher_use_t *use);
bool launcher_explain_preset(launcher_t *launcher, const launcher_use_t *use);
bool launcher_list_presets(launcher_t *launcher, const launcher_use_t *use);
/* Reads the chosen preset, as a file that comes after all others. */
bool launcher_load_preset(const launcher_t *launcher);

/* ---- What the options come to ---- */

typedef struct launcher_setting {
    char *word; /* "--sampling-freq=50" */
    settings_id_t id;
    bool yields; /* to any other word for the same setting */
} launcher_setting_t;

struct launcher_words {
    launcher_setting_t *items;
    size_t count;
    bool out_of_memory;
    bool answered;
};

/* Takes over the word. */
void launcher_add_word(launcher_t *launcher, launcher_setting_t setting);
/* Gives the option's `settings` and `switches` their values. */
void launcher_apply_table(launcher_t *launcher, const launcher_use_t *use, bool switched_on);
/* The first setting that the option's table names, or SETTINGS_NO_ID. */
settings_id_t launcher_first_setting(const launcher_option_t *option);
/* Fills in setting_words. */
bool launcher_list_words(launcher_t *launcher);

#endif
