/* The table: a schema as the library works with it, whether it was generated or compiled at run
 * time. */
#ifndef STG_TABLE_H
#define STG_TABLE_H

#include "types/types.h"

/* Stands for any function that a schema names. It is cast back by its role before a call. */
typedef void stg_any_fn(void);

typedef struct stg_plugins stg_plugins_t;

/* The arrays lie in generated code where they can be used as they are, and else in the arena. */
struct stg_table {
    stg_header_t header;
    const char *text;
    const uint32_t *words;
    const stg_setting_record_t *settings;
    const stg_name_record_t *names;
    const stg_rule_t *rules;
    const stg_clause_t *clauses;
    const stg_function_record_t *functions;
    const stg_group_t *groups;
    const stg_flag_record_t *flags;
    uint32_t group_count, flag_count;
    uint32_t declaration_count;      /* the plain settings, the groups and their members */
    uint32_t record_count;           /* those, and the records that describe items */
    const uint32_t *constant_owners; /* for settings-gen: the id whose type each constant has */
    uint32_t constant_count;
    uint32_t text_size; /* only settings-gen needs it, so a generated table leaves it 0 */
    uint32_t word_count, setting_count, name_slots, rule_count, clause_count, function_count;
    const settings_value_t *constants;
    stg_any_fn *const *function_code; /* by function; NULL for one that is not bound */
    void *const *function_data;       /* by function; NULL itself in generated code */
    const void *defaults;
    uint32_t values_size;
    const void *generated;  /* the public table that this one was read from, or NULL */
    stg_plugins_t *plugins; /* NULL unless the table joins a host's with its plug-ins' */
    stg_arena_t arena;
};

/* Frees a table that was allocated with calloc. */
void stg_table_free(stg_table_t *table);

static inline const char *stg_text(const stg_table_t *table, stg_text_offset_t text)
{
    return table->text + text;
}

/* Returns the text at `index` in a span of words. */
static inline const char *stg_word(const stg_table_t *table, stg_span_t span, size_t index)
{
    return stg_text(table, table->words[span.first + index]);
}

static inline stg_setting_t stg_setting(const stg_table_t *table, settings_id_t id)
{
    return (stg_setting_t){.table = table, .record = &table->settings[id]};
}

/* Returns whether the id is that of a plain setting. */
static inline bool stg_has_setting(const stg_table_t *table, settings_id_t id)
{
    return id >= 0 && (uint32_t)id < table->setting_count;
}

/* Returns whether the id is that of a plain setting, a group or the declaration of a member. */
static inline bool stg_is_declared(const stg_table_t *table, settings_id_t id)
{
    return id >= 0 && (uint32_t)id < table->declaration_count;
}

static inline settings_id_t stg_declared_id(stg_setting_t setting)
{
    return (settings_id_t)(setting.record - setting.table->settings);
}

/* Returns the group that the record is or belongs to, or NULL. */
static inline const stg_group_t *stg_group_of(stg_setting_t setting)
{
    return setting.record->group ? &setting.table->groups[setting.record->group - 1] : NULL;
}

static inline stg_setting_t stg_group_setting(const stg_table_t *table, const stg_group_t *group)
{
    return stg_setting(table, (settings_id_t)group->id);
}

static inline bool stg_is_group(stg_setting_t setting)
{
    return setting.record->type == SETTINGS_TYPE_GROUP;
}

/* Returns the record that describes the items of a list or a map, whose `items` must not be 0. */
static inline stg_setting_t stg_items_of(stg_setting_t setting)
{
    return stg_setting(setting.table, (settings_id_t)setting.record->items);
}

/* A member's name starts with its group's and a dot. */
static inline const char *stg_name(stg_setting_t setting)
{
    return stg_text(setting.table, setting.record->name);
}

static inline const char *stg_variable(stg_setting_t setting)
{
    return stg_text(setting.table, setting.record->variable);
}

static inline stg_storage_t stg_storage(stg_setting_t setting)
{
    return stg_type_of(setting)->storage;
}

static inline bool stg_has_flag(stg_setting_t setting, settings_flag_t flag)
{
    return (setting.record->flags & flag) != 0;
}

static inline bool stg_is_secret(stg_setting_t setting)
{
    return stg_has_flag(setting, SETTINGS_FLAG_SECRET);
}

/* Takes the result of a look-up, which may have found no setting. */
static inline bool stg_is_secret_id(const stg_table_t *table, settings_id_t id)
{
    return id >= 0 && stg_is_secret(stg_setting(table, id));
}

/* Returns the reason that the schema gives for a retired name. */
static inline const char *stg_retirement(const stg_table_t *table, const stg_name_record_t *name)
{
    return stg_word(table, table->header.retired, (size_t)name->target * 2 + 1);
}

/* Whether the test at `index` compares with the setting of the next clause. */
static inline bool stg_has_operand(const stg_table_t *table, stg_span_t tests, size_t index)
{
    return index + 1 < tests.count && table->clauses[tests.first + index + 1].op == STG_OP_OPERAND;
}

/* Whether a span of words holds this text. */
bool stg_has_word(const stg_table_t *table, stg_span_t span, const char *word);
/* Returns the first of the setting's categories that the schema's `inactive` lists, or NULL. */
const char *stg_inactive_category(stg_setting_t setting);
/* Adds the words with ", " between them. */
void stg_put_words(stg_buffer_t *out, const stg_table_t *table, stg_span_t span);
/* Adds the long option for a name or alias: "--", the option prefix, and the name with dashes. */
void stg_put_option(stg_buffer_t *out, const stg_table_t *table, const char *name);
/* Adds the long option that turns a bool off, such as --no-verbose. */
void stg_put_negation(stg_buffer_t *out, const stg_table_t *table, const char *name);
/* Returns the operator as a schema spells it, or "" for one that takes no operand. */
const char *stg_operator_text(stg_operator_t op);

#endif
