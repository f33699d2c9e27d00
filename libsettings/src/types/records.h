/*
 * The records that describe a schema. settings-gen writes each one out as its words, and a later
 * library reads them back, so three rules hold for ever:
 *
 * - A record is made of uint32_t alone.
 * - A member or an enumerator is added at the end, and never moves.
 * - Zero in a new member means what a schema meant before that member existed.
 */
#ifndef STG_RECORDS_H
#define STG_RECORDS_H

#include <stdint.h>

/* An offset into the table's text. Offset 0 is "". */
typedef uint32_t stg_text_offset_t;
/* An index into the table's constants, clauses or functions. Index 0 stands for none. */
typedef uint32_t stg_index_t;

/* A run of the table's words or clauses. A word is a text's offset unless a comment says more. */
typedef struct stg_span {
    uint32_t first;
    uint32_t count;
} stg_span_t;

/* The kinds of record, in the order of a generated table's parts. */
typedef enum stg_part {
    STG_PART_HEADER,
    STG_PART_WORDS,
    STG_PART_SETTINGS,
    STG_PART_NAMES,
    STG_PART_RULES,
    STG_PART_CLAUSES,
    STG_PART_FUNCTIONS,
    STG_PART_GROUPS,
    STG_PART_FLAGS,
    STG_PART_COUNT
} stg_part_t;

/* What becomes of a key in a file that names no setting and is near to none. */
typedef enum stg_unknown_keys {
    STG_UNKNOWN_KEYS_ERROR,
    STG_UNKNOWN_KEYS_WARN_IF_PREFIXED,
    STG_UNKNOWN_KEYS_WARN
} stg_unknown_keys_t;

/* The [schema] section, and what concerns the schema as a whole. */
typedef struct stg_header {
    stg_text_offset_t name, program, program_version, description, usage;
    stg_text_offset_t env_prefix, option_prefix;
    stg_text_offset_t variable_initials; /* every character that starts one of our variables */
    uint32_t keeps_unknown_options, options_first;
    stg_span_t old_env_prefixes, system_files, config_files, json_roots, ignored;
    stg_span_t retired; /* a name, then why it is gone, and so on */
    stg_span_t derived; /* the ids of the settings that need work even if no one sets them */
    stg_span_t extra_env_prefixes;
    stg_span_t inactive;   /* the categories that never have an effect */
    uint32_t unknown_keys; /* stg_unknown_keys_t */
    stg_index_t translate_json;
    /* The records of the plain settings are followed by so many for groups and their members, and
     * then by so many that describe the items of lists and maps. */
    uint32_t member_records, item_records;
    uint32_t command;        /* the id of the choice `command`, plus 1; 0 without commands */
    stg_span_t command_help; /* by command */
    stg_span_t operands;     /* the ids of the positional settings */
    uint32_t is_like_getopt;
    uint32_t help_letter, version_letter; /* from [flag help] and [flag version] */
    uint32_t refused_layers;              /* as in a setting's record, for every setting */
    stg_text_offset_t standard_files;
    stg_span_t value_folders, policy_files, main_sections;
    stg_span_t include_keys;     /* one that ends in ? names a file that may be missing */
    uint32_t syntax;             /* stg_syntax_t */
    uint32_t has_relative_paths; /* one of the settings has `relative = file` */
    stg_index_t validate;
    stg_text_offset_t query_command;
    stg_text_offset_t epilog;
} stg_header_t;

/* What an option means when no value is joined to it. */
typedef enum stg_bare_option {
    STG_BARE_BY_TYPE, /* a bool is turned on, and any other type takes the next word */
    STG_BARE_COUNTS,
    STG_BARE_IMPLICIT
} stg_bare_option_t;

/* Whether a setting takes operands. */
typedef enum stg_positional {
    STG_NOT_POSITIONAL,
    STG_POSITIONAL,    /* a list or a map takes all that are left */
    STG_POSITIONAL_ONE /* even a list or a map takes one */
} stg_positional_t;

typedef struct stg_setting_record {
    uint32_t offset; /* of its field among the values; the C compiler works it out */
    uint32_t type;   /* settings_type_t */
    uint32_t flags;  /* settings_flag_t */
    uint32_t short_option;
    stg_text_offset_t name, variable, help, separators, unit;
    stg_index_t min, max, fallback_max; /* constants */
    stg_index_t fallback;               /* a clause */
    stg_index_t computed, check;        /* functions */
    stg_span_t categories, aliases, choices;
    stg_span_t synonyms; /* a text, then the index of its choice, and so on */
    uint32_t keeps_unknown_items;
    uint32_t group;          /* the number of the group that this is, or is a member of; from 1 */
    uint32_t items;          /* the id of the record that describes its items, or 0 */
    uint32_t inherits;       /* the id of the plain setting that it inherits, plus 1 */
    stg_span_t other_names;  /* from the key `synonyms` */
    uint32_t refused_layers; /* a bit for each settings_layer_t that `sources` leaves out */
    uint32_t bare_option;    /* stg_bare_option_t */
    stg_text_offset_t implicit, value_name;
    uint32_t positional; /* stg_positional_t */
    uint32_t has_whole_items;
    stg_span_t commands; /* the indexes of the commands that have its option; none stands for all */
    uint32_t is_relative_to_file; /* the record of a setting's items has it too */
    stg_span_t alias_units;       /* an alias, then the unit of its bare numbers, and so on */
    uint32_t is_hidden;
    uint32_t letter_needs_value; /* although the long option has an `implicit` one */
} stg_setting_record_t;

/* A [flag] section. */
typedef struct stg_flag_record {
    stg_text_offset_t name, help; /* a flag that has only a letter has no name */
    uint32_t short_option;
    stg_span_t commands; /* as in a setting's record */
    stg_span_t set;      /* clauses */
    uint32_t is_hidden;
} stg_flag_record_t;

/* A group has a setting's record too, with its name, help and categories, and those of its members
 * follow that one. The values hold a struct with the defaults of an instance. The offset of the
 * group's own record is that of the struct, whose first field is the instance's name. */
typedef struct stg_group {
    uint32_t size;             /* of that struct; the C compiler works it out */
    uint32_t instances_offset; /* of the settings_map_t of instances among the values, which the
                                  compiler works out too */
    uint32_t id;               /* of the group's own record */
    uint32_t member_count;
    uint32_t min, max; /* a `max` of 0 is no limit */
    uint32_t bare_sections;
    stg_text_offset_t opened_by;
} stg_group_t;

/* Names are looked up in a scope. That of a group's members is the group's number. */
enum { STG_SCOPE_PLAIN = 0, STG_SCOPE_GROUPS = 1 << 30, STG_SCOPE_OPENERS };

typedef enum stg_name_kind {
    STG_NAME_CURRENT,
    STG_NAME_VARIABLE, /* a setting's own `env` */
    STG_NAME_ALIAS,
    STG_NAME_RETIRED,
    STG_NAME_SYNONYM
} stg_name_kind_t;

/* A slot of an open-addressed hash table of folded names. A free slot has no text. */
typedef struct stg_name_record {
    stg_text_offset_t text;
    uint32_t kind;   /* stg_name_kind_t */
    uint32_t target; /* the setting's id, or the number of the pair in `retired` */
    uint32_t scope;
} stg_name_record_t;

typedef struct stg_rule {
    stg_text_offset_t name, help, error, warning;
    stg_span_t when, prefer, force; /* clauses */
    stg_span_t inactive;
    uint32_t group; /* the number of the group for whose instances it runs, or 0 */
} stg_rule_t;

typedef enum stg_operator {
    STG_OP_EQUAL,
    STG_OP_NOT_EQUAL,
    STG_OP_LESS,
    STG_OP_LESS_OR_EQUAL,
    STG_OP_GREATER,
    STG_OP_GREATER_OR_EQUAL,
    STG_OP_TRUE,  /* NAME: true, not zero or not empty */
    STG_OP_FALSE, /* !NAME */
    STG_OP_EMPTY,
    STG_OP_OPERAND, /* names the setting that the test before it compares with */
    STG_OP_ASSIGN
} stg_operator_t;

/* A rule's test or assignment. In a fallback, `setting` is the one to fall back on. */
typedef struct stg_clause {
    uint32_t setting;
    uint32_t op; /* stg_operator_t */
    stg_index_t constant;
} stg_clause_t;

/* What a schema uses one of the program's functions for. The role gives the function's type. */
typedef enum stg_role {
    STG_ROLE_CHECK,
    STG_ROLE_COMPUTED,
    STG_ROLE_TRANSLATE,
    STG_ROLE_VALIDATE,
    STG_ROLE_COUNT
} stg_role_t;

typedef struct stg_function_record {
    stg_text_offset_t name;
    uint32_t role; /* stg_role_t */
} stg_function_record_t;

#endif
