/* A schema as it was written, and the table that it compiles to. */
#ifndef STG_SCHEMA_H
#define STG_SCHEMA_H

#include "common/map.h"
#include "support/report.h"
#include "types/table.h"

/* A key from a file still has its quotes and comment, since their meaning depends on the key. */
typedef struct stg_key {
    const char *name;
    const char *text;
    stg_place_t place;
    size_t position; /* its rank among all sections and keys, which orders the messages */
    struct stg_key *next;
} stg_key_t;

typedef struct stg_section {
    settings_section_t kind;
    stg_key_t head; /* the section's name and place; head.next is its first key */
    stg_key_t *last;
    struct stg_section *next;
} stg_section_t;

/* One of the program's functions, as it was bound at run time. */
typedef struct stg_bound_function {
    stg_any_fn *code;
    void *data;
} stg_bound_function_t;

struct settings_schema {
    stg_arena_t arena;
    stg_section_t *sections;
    stg_section_t *last;
    size_t position;
    stg_map_t bound[STG_ROLE_COUNT]; /* each maps a name to a stg_bound_function_t */
    stg_sink_t sink;
    settings_status_t status; /* the result of the first call that failed */
};

static inline bool stg_section_has_name(settings_section_t kind)
{
    return kind != SETTINGS_SECTION_SCHEMA && kind != SETTINGS_SECTION_RETIRED;
}

/* Returns the word that starts the section's heading, such as "rule". */
static inline const char *stg_section_word(settings_section_t kind)
{
    static const char *const words[] = {
        [SETTINGS_SECTION_SCHEMA] = "schema",   [SETTINGS_SECTION_SETTING] = "setting",
        [SETTINGS_SECTION_RULE] = "rule",       [SETTINGS_SECTION_RETIRED] = "retired",
        [SETTINGS_SECTION_GROUP] = "group",     [SETTINGS_SECTION_FLAG] = "flag",
        [SETTINGS_SECTION_COMMAND] = "command",
    };
    return words[kind];
}

void stg_declare_section(settings_schema_t *schema, settings_section_t kind, const char *name,
                         stg_place_t place);
/* Adds a key to the last section. */
void stg_declare_key(settings_schema_t *schema, settings_pair_t key, stg_place_t place);
/* Ends a call on the schema: delivers its report, and returns and remembers its outcome. */
settings_status_t stg_schema_finish_call(settings_schema_t *schema, stg_report_t *report);

/* Returns NULL once every mistake has been reported. Release the table with stg_table_free. */
stg_table_t *stg_compile(const settings_schema_t *schema);

#endif
