/*
 * Version 1 of the generated table, which release 1.0 of settings-gen wrote. It is frozen. The
 * library converts such a table when it is bound; table2.h has the version that is written today.
 */
#ifndef LIBSETTINGS_TABLE_H
#define LIBSETTINGS_TABLE_H

#include <libsettings/table2.h>

#ifdef __cplusplus
extern "C" {
#endif

/* An offset into `text`; 0 is "". */
typedef uint32_t settings_table_text_t;
/* An index into `constants`, `clauses` or `functions`, whose entries 0 stand for none. */
typedef uint32_t settings_table_index_t;

/* A run of `words` or `clauses`. */
typedef struct settings_table_span {
    uint32_t first;
    uint32_t count;
} settings_table_span_t;

typedef enum settings_table_operator {
    SETTINGS_TABLE_EQUAL,
    SETTINGS_TABLE_NOT_EQUAL,
    SETTINGS_TABLE_LESS,
    SETTINGS_TABLE_LESS_OR_EQUAL,
    SETTINGS_TABLE_GREATER,
    SETTINGS_TABLE_GREATER_OR_EQUAL,
    SETTINGS_TABLE_TRUE,  /* NAME: true, not zero or not empty */
    SETTINGS_TABLE_FALSE, /* !NAME */
    SETTINGS_TABLE_EMPTY,
    SETTINGS_TABLE_OPERAND, /* names the setting that the test before it compares with */
    SETTINGS_TABLE_ASSIGN
} settings_table_operator_t;

/* A rule's test or assignment. In a fallback, `setting` is the one to fall back on. */
typedef struct settings_table_clause {
    uint32_t setting;
    uint32_t op; /* settings_table_operator_t */
    settings_table_index_t constant;
} settings_table_clause_t;

typedef struct settings_table_setting {
    uint32_t offset; /* where its field lies among the values */
    uint16_t flags;  /* settings_flag_t */
    uint8_t type;    /* settings_type_t */
    char short_option;
    settings_table_text_t name, variable, help, separators, unit;
    settings_table_index_t min, max, fallback_max;      /* constants */
    settings_table_index_t fallback;                    /* clauses */
    settings_table_index_t computed, check;             /* functions */
    settings_table_span_t categories, aliases, choices; /* words: texts */
    settings_table_span_t synonyms; /* words: a text, then the index of its choice, and so on */
} settings_table_setting_t;

typedef struct settings_table_rule {
    settings_table_text_t name, help, error, warning;
    settings_table_span_t when, prefer, force; /* clauses */
    settings_table_span_t inactive;            /* words: texts */
} settings_table_rule_t;

typedef enum settings_table_name_kind {
    SETTINGS_TABLE_CURRENT,
    SETTINGS_TABLE_VARIABLE, /* a setting's own `env` */
    SETTINGS_TABLE_ALIAS,
    SETTINGS_TABLE_RETIRED
} settings_table_name_kind_t;

/* A slot of an open-addressed hash table of folded names; a free one has no text. */
typedef struct settings_table_name {
    settings_table_text_t text;
    uint32_t target; /* 4 * (the setting, or the pair in `retired`) + its kind */
} settings_table_name_t;

typedef struct settings_table_function {
    settings_table_text_t name;
    settings_computed_fn *computed;
    settings_check_fn *check;
    void *data;
} settings_table_function_t;

typedef struct settings_table {
    uint32_t version; /* 1; the first member in every version */
    uint32_t setting_count, rule_count, name_slots, values_size;
    bool keeps_unknown_options, options_first;
    settings_table_text_t name, program, program_version, description, usage;
    settings_table_text_t env_prefix, option_prefix;
    settings_table_text_t variable_initials; /* every character that one of ours starts with */
    settings_table_span_t old_env_prefixes, system_files, config_files, json_roots, ignored;
    settings_table_span_t retired; /* words: a name, then why it is gone, and so on */
    settings_table_span_t derived; /* words: the settings that need work even if no one sets them */
    const char *text;
    const uint32_t *words;
    const settings_table_setting_t *settings;
    const settings_table_name_t *names;
    const settings_table_rule_t *rules;
    const settings_table_clause_t *clauses;
    const settings_value_t *constants;
    const settings_table_function_t *functions;
    const void *defaults;
} settings_table_t;

/* Returns the binding's registry, which the first call makes. Returns NULL, with a message on
 * standard error, if there is no memory or the table is of a later version than the library
 * knows. */
SETTINGS_API settings_registry_t *settings_bind(settings_binding_t *binding,
                                                const settings_table_t *table);

/* Returns the snapshot's block of values, or NULL if the snapshot is of another table. */
SETTINGS_API const void *settings_table_values(const settings_table_t *table,
                                               const settings_snapshot_t *snapshot);

#ifdef __cplusplus
}
#endif

#endif
