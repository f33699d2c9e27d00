/* --compare-schema: what a new schema does to the users of an old one. */
#ifndef STG_COMPARE_H
#define STG_COMPARE_H

#include "query/query.h"
#include "types/paths.h"

typedef enum stg_effect {
    STG_BREAKS,        /* what worked may be refused, or be silently left unread */
    STG_CHANGES,       /* it still works, but may mean something else */
    STG_CHANGES_VALUE, /* of the configuration that was given */
    STG_EFFECT_COUNT
} stg_effect_t;

typedef struct stg_schema_finding {
    struct stg_schema_finding *next;
    const char *subject, *text;
} stg_schema_finding_t;

typedef struct stg_comparison {
    stg_query_t *query;
    stg_writer_t *writer;
    const stg_table_t *old, *new;
    bool *can_fail_load;  /* by new declaration: a rule with an `error` depends on it */
    bool *has_forerunner; /* by new declaration: it takes the place of an old one */
    struct {
        stg_schema_finding_t *first, *last;
    } findings[STG_EFFECT_COUNT];
} stg_comparison_t;

/* The subject must last as long as the writer. */
void stg_add_finding(stg_comparison_t *comparison, stg_effect_t effect, const char *subject,
                     const char *format, ...) SETTINGS_PRINTF(4, 5);
/* Returns the name within its scope, which for a member is without its group's. */
const char *stg_own_name(stg_setting_t setting);
/* Returns the new schema's entry for a name that the old one gave to a setting, or NULL. */
const stg_name_record_t *stg_find_anew(const stg_comparison_t *comparison, stg_setting_t old,
                                       const char *name);
/* Returns the declaration that the old one's name now stands for. It has no record if there is
 * none. */
stg_setting_t stg_successor(const stg_comparison_t *comparison, stg_setting_t old);
/* Returns the name of one of the schema's functions, or "" for none. */
const char *stg_function_name(const stg_table_t *table, stg_index_t function);
/* Returns the value as text that tells any two values apart. It does not hide secrets. */
const char *stg_exact_text(stg_writer_t *writer, stg_setting_t setting,
                           const settings_value_t *value);
/* Returns the value for a reader: in quotes, unless it is a secret. */
const char *stg_shown_text(stg_writer_t *writer, stg_setting_t setting,
                           const settings_value_t *value);

/* Compares two values whose types may differ. A number may have become a size or a duration. */
bool stg_means_the_same(stg_comparison_t *comparison, stg_setting_t old,
                        const settings_value_t *was, stg_setting_t new, const settings_value_t *is);

/* Returns a text that is the same for clauses of either schema that mean the same. */
const char *stg_clauses_text(stg_comparison_t *comparison, const stg_table_t *table,
                             stg_span_t clauses);

/* Fills `can_fail_load`. */
void stg_mark_what_rules_test(stg_comparison_t *comparison);
void stg_compare_header(stg_comparison_t *comparison);
void stg_compare_settings(stg_comparison_t *comparison);
void stg_compare_sections(stg_comparison_t *comparison);
/* Compares the values that the two accept. */
void stg_compare_types(stg_comparison_t *comparison, stg_setting_t old, stg_setting_t new);
void stg_compare_command_lines(stg_comparison_t *comparison);
void stg_compare_rules(stg_comparison_t *comparison);
/* Loads the configuration under both schemas. Returns false once it has reported a failure. */
bool stg_compare_values(stg_comparison_t *comparison, settings_registry_t *old);

#endif
