/* What the parts of the schema compiler share. The compiler goes on after a mistake, so that one
 * run reports them all. */
#ifndef STG_COMPILER_H
#define STG_COMPILER_H

#include "schema/schema.h"
#include "types/table.h"

/* The keys of a setting that option.c reads. */
typedef struct stg_option_keys {
    const stg_key_t *letter, *count, *implicit, *positional, *commands, *sources, *value_name,
        *whole_items, *letter_needs_value, *hidden;
} stg_option_keys_t;

/* Where a setting was declared, for the passes that need all of them to be known. */
typedef struct stg_declared {
    const stg_section_t *section;
    const stg_key_t *help, *aliases, *env, *fallback, *fallback_max, *min, *inherits, *opened_by;
    const stg_key_t *synonyms;
    stg_option_keys_t option;
} stg_declared_t;

typedef struct stg_compiler {
    const settings_schema_t *schema;
    stg_table_t *table; /* its texts and words may move whenever one is added */
    /* The table's arrays lie here while they grow. */
    stg_buffer_t text, words, clauses, constants, constant_owners, functions, function_code,
        function_data;
    stg_setting_record_t *settings; /* the table's settings, without the const */
    stg_group_t *groups;
    stg_declared_t *declared;
    char *defaults;
    const stg_section_t *section; /* the section being compiled, which messages name */
    stg_report_t report;
    stg_arena_t arena; /* freed when the compilation ends */
    stg_buffer_t scratch, why;
    stg_map_t categories, function_indexes, identifiers, letters;
    /* The `inactive` key of [schema] waits here until all categories are known. */
    const stg_key_t *inactive;
    const stg_key_t *include_keys, *main_sections; /* these wait until all names are known */
    const stg_section_t *header;
    bool has_bare_sections; /* one of the groups so far takes them */
} stg_compiler_t;

/* ---- key_values.c: reading a section's keys. A NULL key is one that was left out. ---- */

typedef struct stg_key_spec {
    const char *name;
    bool repeats;
} stg_key_spec_t;

void stg_schema_error(stg_compiler_t *compiler, const stg_key_t *key, const char *format, ...)
    SETTINGS_PRINTF(3, 4);
/* Adds "did you mean" to the last error, unless `suggestion` is NULL. */
void stg_suggest_in_last_error(stg_compiler_t *compiler, const char *suggestion);

/* Starts compiling the section, and puts the first key of each name in `found`. */
void stg_collect_keys(stg_compiler_t *compiler, const stg_section_t *section,
                      const stg_key_spec_t *specs, size_t count, const stg_key_t **found);
/* Returns the section's next key of the same name, or NULL. */
const stg_key_t *stg_next_repeat(const stg_key_t *key);

/* Returns the key's value as a config file would read it. If `separators` is given, the value is a
 * list, and its items keep their quotes. */
const char *stg_key_text(stg_compiler_t *compiler, const stg_key_t *key, const char *separators);
/* Returns the key's value with any # in it. Only a value that is all in double quotes is
 * unquoted. */
const char *stg_key_verbatim(stg_compiler_t *compiler, const stg_key_t *key);
/* Joins the verbatim values of the key and its repeats with spaces, and adds that to the table. */
stg_text_offset_t stg_key_prose(stg_compiler_t *compiler, const stg_key_t *key);
/* Works as stg_key_prose does, and reports a section that has no help. */
stg_text_offset_t stg_key_help(stg_compiler_t *compiler, const stg_key_t *key);
/* Splits the key's value at commas and white space. */
settings_list_t stg_key_items(stg_compiler_t *compiler, const stg_key_t *key);
/* Adds the items of the key and of its repeats to the table's words. */
stg_span_t stg_key_words(stg_compiler_t *compiler, const stg_key_t *key);
bool stg_key_flag(stg_compiler_t *compiler, const stg_key_t *key);
/* Returns the index of the key's value in `choices`, which ends with NULL. A missing key gives
 * 0. */
uint32_t stg_key_choice(stg_compiler_t *compiler, const stg_key_t *key, const char *const *choices);

/* Adds the categories that the key and its repeats name. */
stg_span_t stg_key_categories(stg_compiler_t *compiler, const stg_key_t *key);

/* Reads `text`, which is all or part of the key's value, as a value of the setting. */
bool stg_key_parse(stg_compiler_t *compiler, const stg_key_t *key, stg_setting_t setting,
                   const char *text, bool within_limits, settings_value_t *value);

/* ---- commands.c, letters.c, option.c: keys that several kinds of section share ---- */

/* Returns a bit for each layer that a `sources` key leaves out. */
uint32_t stg_key_refused_layers(stg_compiler_t *compiler, const stg_key_t *key);
stg_span_t stg_key_commands(stg_compiler_t *compiler, const stg_key_t *key);
/* Returns the letter of a `short` key, or 0, and claims it under those commands. */
uint32_t stg_key_letter(stg_compiler_t *compiler, const stg_key_t *key, stg_span_t commands);

/* ---- file_keys.c: the keys of [schema] that say where files are, and how they are written ---- */

stg_text_offset_t stg_key_standard_file(stg_compiler_t *compiler, const stg_key_t *key);
stg_span_t stg_key_paths(stg_compiler_t *compiler, const stg_key_t *key);
uint32_t stg_key_syntax(stg_compiler_t *compiler, const stg_key_t *key);
/* Reports the `include_keys` and `main_sections` that a file could not use, or that would hide one
 * of the schema's names. */
void stg_check_file_words(stg_compiler_t *compiler);

/* ---- implicit.c. A mistake in what these add is reported at `cause`, which may be NULL. ---- */

/* Returns the section of a setting that the schema does not declare, or NULL without memory. */
stg_section_t *stg_new_implicit_setting(stg_compiler_t *compiler, const char *name,
                                        const settings_pair_t *keys, size_t count,
                                        const stg_key_t *cause);
void stg_add_implicit_key(stg_compiler_t *compiler, stg_section_t *section, settings_pair_t pair,
                          const stg_key_t *cause);

/* ---- functions.c: the program's functions that a schema names ---- */

/* Returns the index of the function that the key names, or 0 for a key that was left out. */
stg_index_t stg_key_function(stg_compiler_t *compiler, const stg_key_t *key, stg_role_t role);
void stg_warn_of_unused_functions(stg_compiler_t *compiler);

/* ---- pool.c: adding to the table. Without memory, each gives entry 0 or adds nothing. ---- */

bool stg_pool_start(stg_compiler_t *compiler);
/* Moves the arrays into the table's arena, and frees the buffers that they grew in. */
void stg_pool_finish(stg_compiler_t *compiler);
bool stg_lacks_memory(const stg_compiler_t *compiler);
stg_text_offset_t stg_add_text(stg_compiler_t *compiler, const char *text);
/* Returns the one text that all spellings of a category share, whatever their case. A new category
 * is added if `create` is set, and gives 0 otherwise. */
stg_text_offset_t stg_category_text(stg_compiler_t *compiler, const char *name, bool create);
stg_index_t stg_add_constant(stg_compiler_t *compiler, stg_setting_t owner,
                             const settings_value_t *value);
stg_index_t stg_add_function(stg_compiler_t *compiler, stg_function_record_t record,
                             stg_bound_function_t bound);
/* Reserves room for a field among the values, and returns its offset. */
uint32_t stg_add_field(stg_compiler_t *compiler, size_t size);
/* These two extend `span`, which must be empty or end with the last word or clause added. */
void stg_add_word(stg_compiler_t *compiler, stg_span_t *span, uint32_t word);
void stg_add_clause(stg_compiler_t *compiler, stg_span_t *span, stg_clause_t clause);

/* ---- The passes, in their order ---- */

void stg_compile_header(stg_compiler_t *compiler);
/* Returns the section that declares the choice `command`, or NULL if there are no commands. */
const stg_section_t *stg_declare_commands(stg_compiler_t *compiler);
void stg_compile_setting(stg_compiler_t *compiler, const stg_section_t *section, settings_id_t id);
/* Returns whether a size or a duration has such a unit, and reports it at the key if not. */
bool stg_check_unit(stg_compiler_t *compiler, const stg_key_t *key, stg_setting_t setting,
                    const char *unit);
void stg_compile_choices(stg_compiler_t *compiler, const stg_key_t *key,
                         stg_setting_record_t *record);
/* Compiles the groups and their members, whose records follow those of the plain settings. */
void stg_compile_groups(stg_compiler_t *compiler);
void stg_compile_options(stg_compiler_t *compiler);
void stg_compile_names(stg_compiler_t *compiler);
/* Reports a folded name that is no_X, where --no-X turns a setting off. */
void stg_check_not_negation(stg_compiler_t *compiler, const stg_key_t *key, const char *name);
void stg_compile_flags(stg_compiler_t *compiler);
void stg_compile_fallbacks(stg_compiler_t *compiler);
void stg_compile_rules(stg_compiler_t *compiler);
/* Reports the names that generated code would declare twice. */
void stg_check_c_names(stg_compiler_t *compiler);
/* The help is added last, so that the texts that a load reads lie close together. */
void stg_compile_help(stg_compiler_t *compiler);

#endif
