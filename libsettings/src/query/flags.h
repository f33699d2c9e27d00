/* The query command's flags: one list gives their names, parsing, help and completion. */
#ifndef STG_FLAGS_H
#define STG_FLAGS_H

#include "writers/writer.h"

/* A row has the id, the synopsis as settings_command_t takes it, and the help. A row without a
 * synopsis is the heading of a group. The flags between ACTIONS and EDITS exclude each other, and
 * those of them before MARKDOWN need a load. */
// clang-format off
#define STG_FLAGS(X) \
    X(LOADING, NULL, "What to load") \
    X(SCHEMA, "--schema FILE", "Show the settings that this schema declares.") \
    X(CONFIG, "--config FILE", "Load this config file. It may be repeated.") \
    X(ROOT, "--root DIR", "Look for the system's files under this folder.") \
    X(FILTERS, NULL, "Which settings (a row must pass every filter)") \
    X(CATEGORIES, "-c --categories [CATEGORY...]", "Keep the settings in any of these, advanced " \
      "ones too. With none, add the CATEGORIES column.") \
    X(FILTER, "-r --filter RE...", "Keep the rows whose name or a shown cell matches. ~RE drops " \
      "them.") \
    X(CATEGORY_FILTER, "-R --category-filter RE...", "Keep the rows whose categories match.") \
    X(IGNORE_CASE, "-i --ignore-case", "Let patterns match in any case.") \
    X(ADVANCED, "--advanced", "Show the advanced settings that no user set, too.") \
    X(AVAILABLE, "-A --available", "Hide the settings that have no effect at present.") \
    X(CHANGED, "--changed", "Keep only what differs from its default.") \
    X(LOOKS, NULL, "The table") \
    X(SETTINGS, "-S --settings", "Show the table. This is the default.") \
    X(BRIEF, "-b --brief", "Drop the VALUE column.") \
    X(VALUE, "-v --value", "Add the DATA TYPE column.") \
    X(DESCRIPTION, "-d --description", "Add the DESCRIPTION column.") \
    X(ALL, "-a --all", "Show every column.") \
    X(HIGHLIGHT, "-p --hl --highlight", "Highlight what the patterns match.") \
    X(COLUMN_WIDTH, "-w --column-width N", "Limit each column. 0 is no limit.") \
    X(TOTAL_WIDTH, "-W --max-total-width N", "Limit the table, in place of the terminal's width.") \
    X(CSV_SEPARATOR, "--csv-separator TEXT", "Write CSV with this in place of the comma.") \
    X(ACTIONS, NULL, "Other answers (one at a time)") \
    X(CSV, "--csv", "The table as CSV, uncut.") \
    X(JSON, "--json", "Values, defaults and origins as JSON. The field items gives the type of a " \
      "list's or a map's items.") \
    X(GET, "--get NAME", "The value alone, for scripts. It prints a secret too.") \
    X(EXPLAIN, "--explain NAME", "The value, where it came from and what it shadowed.") \
    X(LIST_INSTANCES, "--list-instances GROUP", "The names of the group's instances, one a line.") \
    X(LIST_FILES, "--list-files", "The files that were looked for, in order: read, missing, " \
      "masked, or repeated for one that had been read already.") \
    X(CHECK, "--check", "Only the diagnostics and the exit status.") \
    X(GENERATE, "-G --generate-config [FILE]", "A config file that loads back to the same " \
      "values. It is JSON if the name ends in .json; -d, -v and -c add comments.") \
    X(MARKDOWN, "-M --markdown", "Reference docs.") \
    X(JSON_SCHEMA, "--json-schema", "A JSON Schema of the config files, for editors.") \
    X(MAN, "--man", "A man page for the program that has these settings.") \
    X(COMPLETION, "--completion bash|zsh|fish", "Completion of that program's options.") \
    X(LIST_CATEGORIES, "--list-categories", "The categories, one a line.") \
    X(LIST_SETTINGS, "--list-settings", "The names of the settings, one a line. A group's " \
      "member is shown as in pool.NAME.size.") \
    X(LIST_KEYS, "--list-keys", "The placeholders, such as %pid%.") \
    X(CHANGES, NULL, "Comparing and editing (one at a time)") \
    X(DIFF, "--diff FILE...", "The settings whose values differ among these config files or " \
      "records of runs. It also answers in --json.") \
    X(COMPARE_SCHEMA, "--compare-schema FILE", "What users of that older schema would meet with " \
      "this one. With --config, also which values change. It also answers in --json.") \
    X(EDIT, "--edit FILE", "Change settings in this config file, and nothing else of it.") \
    X(UPGRADE, "--upgrade FILE", "Give the file's deprecated keys their current names, and " \
      "comment out the retired ones.") \
    X(EDITS, NULL, "What to edit") \
    X(SET, "--set NAME=VALUE", "With --edit, set this. It may be repeated.") \
    X(UNSET, "--unset NAME", "With --edit, remove this. It may be repeated.") \
    X(DRY_RUN, "--dry-run", "With --edit or --upgrade, only print the lines that would change.") \
    X(OUTPUTS, NULL, "Output") \
    X(OUTPUT, "-O --output FILE", "Write there, whole or not at all.") \
    X(FORMAT, "-F --config-format txt|json...", "With -G, write a file in each of these formats.") \
    X(FORCE, "--force", "Let -G replace a file.") \
    X(ALPHABETICAL, "--alphabetical", "Sort the text that -G writes.") \
    X(EXPAND_KEYS, "--expand-keys", "Expand the placeholders in values.") \
    X(TAG, "-t --tag TEXT", "What %tag% stands for.") \
    X(SELF, "--self", "Let --man and --completion describe this command.") \
    X(HELP, "-h --help", "Show this help and exit.") \
    X(VERSION, "--version", "Show the version and exit.")
// clang-format on

#define STG_FLAG_ID(id, synopsis, help) STG_FLAG_##id,
typedef enum stg_flag {
    STG_FLAGS(STG_FLAG_ID) STG_FLAG_COUNT,
    STG_FLAG_PATTERN = STG_FLAG_FILTERS /* a word that follows no flag */
} stg_flag_t;

/* One argument of a flag. */
typedef struct stg_use {
    stg_flag_t flag;
    const char *word;
} stg_use_t;

typedef struct stg_request {
    stg_flag_t action;                /* STG_FLAG_SETTINGS for the table */
    bool given[STG_FLAG_COUNT];       /* with or without arguments */
    const char *last[STG_FLAG_COUNT]; /* each flag's last argument, or NULL */
    bool categories_column;           /* -c was given bare */
    const stg_use_t *uses;            /* in order, ending with one that has no word */
    char *const *rest;                /* what follows "--" */
    size_t rest_count;
} stg_request_t;

typedef struct stg_query stg_query_t;

/* Fills the query's request. Returns false once it has reported bad usage. */
bool stg_parse_flags(stg_query_t *query, int argc, char *const *argv);
/* Lets the writer describe the query command itself. */
void stg_describe_query(stg_query_t *query);

#endif
