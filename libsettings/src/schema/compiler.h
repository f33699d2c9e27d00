/* What the parts of the schema compiler share. It goes on after a mistake, to report them all. */
#ifndef STG_COMPILER_H
#define STG_COMPILER_H

#include "schema/schema.h"
#include "types/table.h"

/* Where a setting was declared, for the passes that need all of them to be known. */
typedef struct stg_declared {
    const stg_section_t *section;
    const stg_key_t *help, *aliases, *env, *fallback, *fallback_max;
} stg_declared_t;

typedef struct stg_compiler {
    const settings_schema_t *schema;
    stg_table_t *table; /* adding to it moves its texts and words */
    /* The table's arrays lie here while they grow. */
    stg_buffer_t text, words, clauses, constants, functions, function_code, function_data;
    stg_setting_record_t *settings; /* the table's, writable */
    stg_declared_t *declared;
    char *defaults;
    const stg_section_t *section; /* the one at hand, which messages name */
    stg_report_t report;
    stg_arena_t arena; /* lasts while it compiles */
    stg_buffer_t scratch, why;
    stg_map_t categories, function_indexes, identifiers;
    const stg_key_t *inactive; /* of [schema], which is read before any category is known */
    const stg_section_t *header;
    const char *short_options[128]; /* by letter: the setting that has it */
} stg_compiler_t;

/* ---- key_values.c: reading a section's keys. A NULL key is one that was left out. ---- */

typedef struct stg_key_spec {
    const char *name;
    bool repeats;
} stg_key_spec_t;

void stg_schema_error(stg_compiler_t *compiler, const stg_key_t *key, const char *format, ...)
    SETTINGS_PRINTF(3, 4);
/* Ends the last mistake's text with a suggestion, if there is one. */
void stg_suggest_in_last_error(stg_compiler_t *compiler, const char *suggestion);

/* Makes the section the one at hand, and puts the first key of each name in `found`. */
void stg_collect_keys(stg_compiler_t *compiler, const stg_section_t *section,
                      const stg_key_spec_t *specs, size_t count, const stg_key_t **found);
/* The section's next key of the same name. */
const stg_key_t *stg_repeat_of(const stg_key_t *key);

/* The value as a config file reads it; with `separators`, the items keep their quotes. */
const char *stg_key_text(stg_compiler_t *compiler, const stg_key_t *key, const char *separators);
/* The text as it stands, a # too, unless all of it is in double quotes. */
const char *stg_key_verbatim(stg_compiler_t *compiler, const stg_key_t *key);
/* The same for the key and its repeats, joined by spaces. */
stg_text_offset_t stg_key_prose(stg_compiler_t *compiler, const stg_key_t *key);
settings_list_t stg_key_items(stg_compiler_t *compiler, const stg_key_t *key);
/* The items of the key and its repeats, added as words. */
stg_span_t stg_key_words(stg_compiler_t *compiler, const stg_key_t *key);
bool stg_key_flag(stg_compiler_t *compiler, const stg_key_t *key);
/* The index of the key's value among `choices`, which end with NULL. The default is the first. */
uint32_t stg_key_choice(stg_compiler_t *compiler, const stg_key_t *key, const char *const *choices);

/* Reads `text`, which is or is part of the key's, as a value of the setting. */
bool stg_key_parse(stg_compiler_t *compiler, const stg_key_t *key, stg_setting_t setting,
                   const char *text, bool within_limits, settings_value_t *value);

/* ---- functions.c: the program's functions that a schema names ---- */

/* The index of the function that the key names, or 0 for a key that was left out. */
stg_index_t stg_key_function(stg_compiler_t *compiler, const stg_key_t *key, stg_role_t role);
void stg_warn_of_unused_functions(stg_compiler_t *compiler);

/* ---- pool.c: adding to the table. Without memory, each gives entry 0 or adds nothing. ---- */

bool stg_pool_start(stg_compiler_t *compiler);
/* Moves the arrays into the table's arena, and frees the buffers that they grew in. */
void stg_pool_finish(stg_compiler_t *compiler);
bool stg_lacks_memory(const stg_compiler_t *compiler);
stg_text_offset_t stg_add_text(stg_compiler_t *compiler, const char *text);
/* One text for a category, however it is capitalised; 0 for a new one unless `create`. */
stg_text_offset_t stg_category_text(stg_compiler_t *compiler, const char *name, bool create);
stg_index_t stg_add_constant(stg_compiler_t *compiler, const settings_value_t *value);
stg_index_t stg_add_function(stg_compiler_t *compiler, stg_function_record_t record,
                             stg_bound_function_t bound);
/* Both extend `span`, which is empty or ends with the last one added. */
void stg_add_word(stg_compiler_t *compiler, stg_span_t *span, uint32_t word);
void stg_add_clause(stg_compiler_t *compiler, stg_span_t *span, stg_clause_t clause);

/* ---- The passes, in their order ---- */

void stg_compile_header(stg_compiler_t *compiler);
void stg_compile_setting(stg_compiler_t *compiler, const stg_section_t *section, settings_id_t id);
void stg_compile_choices(stg_compiler_t *compiler, const stg_key_t *key,
                         stg_setting_record_t *record);
void stg_compile_names(stg_compiler_t *compiler);
void stg_compile_fallbacks(stg_compiler_t *compiler);
void stg_compile_rules(stg_compiler_t *compiler);
/* Last, so that the texts that a load reads lie close together. */
void stg_compile_help(stg_compiler_t *compiler);

#endif
