/* The keys of a [setting] that say how it appears on the command line, and in which sources. */
#include "schema/compiler.h"

#include "common/text.h"
#include "support/limits.h"
#include "types/command_line.h"
#include "types/list.h"

#include <string.h>

typedef struct draft {
    stg_compiler_t *compiler;
    const stg_option_keys_t *keys;
    stg_setting_record_t *record;
    stg_setting_t setting;
} draft_t;

uint32_t stg_key_refused_layers(stg_compiler_t *compiler, const stg_key_t *key)
{
    static const settings_layer_t layers[] = {SETTINGS_LAYER_FILE, SETTINGS_LAYER_ENV,
                                              SETTINGS_LAYER_ARGV};
    if (!key)
        return 0;
    const settings_list_t names = stg_key_items(compiler, key);
    uint32_t refused = 0;
    size_t allowed = 0;
    for (size_t i = 0; i < sizeof layers / sizeof *layers; i++) {
        if (settings_list_contains(names, settings_layer_name(layers[i])))
            allowed++;
        else
            refused |= 1U << layers[i];
    }
    if (allowed && allowed == names.count)
        return refused;
    stg_schema_error(compiler, key, "sources takes some of file, env and argv");
    return 0;
}

static void read_sources(const draft_t *draft)
{
    const stg_key_t *const key = draft->keys->sources;
    const uint32_t by_schema = draft->setting.table->header.refused_layers;
    const uint32_t refused = key ? stg_key_refused_layers(draft->compiler, key) : by_schema;
    draft->record->refused_layers = refused;
    if (by_schema & ~refused)
        stg_schema_error(draft->compiler, key, "sources has one that those of [schema] leave out");
    else if (stg_is_config_file(draft->setting) && refused & ~(1U << SETTINGS_LAYER_ENV))
        stg_schema_error(draft->compiler, key ? key : &draft->compiler->section->head,
                         "sources must have file and argv, for includes and for --config");
}

static void read_count(const draft_t *draft)
{
    const settings_type_t type = draft->record->type;
    if (type != SETTINGS_TYPE_INT && type != SETTINGS_TYPE_UINT)
        stg_schema_error(draft->compiler, draft->keys->count, "count is for an int or a uint");
    else
        draft->record->bare_option = STG_BARE_COUNTS;
}

static void read_implicit(const draft_t *draft)
{
    stg_compiler_t *const compiler = draft->compiler;
    const stg_key_t *const key = draft->keys->implicit;
    const char *const separators =
        stg_arena_string(&compiler->arena, stg_separators(draft->setting));
    const char *const text =
        stg_key_text(compiler, key, stg_is_split(draft->setting) ? separators : NULL);
    if (draft->record->type == SETTINGS_TYPE_BOOL || draft->record->bare_option)
        stg_schema_error(compiler, key, "the bare option of a bool or a count has its meaning");
    else if (stg_key_parse(compiler, key, draft->setting, text, true, &(settings_value_t){0}))
        draft->record->bare_option = STG_BARE_IMPLICIT;
    draft->record->implicit = stg_add_text(compiler, text);
}

static void read_value_name(const draft_t *draft)
{
    const stg_key_t *const key = draft->keys->value_name;
    const char *const name = stg_key_text(draft->compiler, key, NULL);
    if (!*name || strpbrk(name, " \t\n\r"))
        stg_schema_error(draft->compiler, key, "value_name is one word, such as FILE");
    draft->record->value_name = stg_add_text(draft->compiler, name);
}

/* Reports a key that describes the option of a setting which can have none. */
static void check_has_option(const draft_t *draft)
{
    const stg_option_keys_t *const keys = draft->keys;
    const stg_key_t *const about_options[] = {keys->letter,     keys->count,      keys->implicit,
                                              keys->commands,   keys->positional, keys->value_name,
                                              keys->whole_items};
    if (stg_allows_layer(draft->setting, SETTINGS_LAYER_ARGV))
        return;
    for (size_t i = 0; i < sizeof about_options / sizeof(const stg_key_t *); i++)
        if (about_options[i])
            stg_schema_error(draft->compiler, about_options[i],
                             "%s is for the command line, which sources leaves out",
                             about_options[i]->name);
}

static stg_positional_t read_positional(stg_compiler_t *compiler, const stg_key_t *key)
{
    if (stg_is_same_name(stg_key_text(compiler, key, NULL), "one"))
        return STG_POSITIONAL_ONE;
    return stg_key_flag(compiler, key) ? STG_POSITIONAL : STG_NOT_POSITIONAL;
}

static void read_option(const draft_t *draft)
{
    stg_compiler_t *const compiler = draft->compiler;
    const stg_option_keys_t *const keys = draft->keys;
    stg_setting_record_t *const record = draft->record;
    read_sources(draft);
    check_has_option(draft);
    record->commands = stg_key_commands(compiler, keys->commands);
    record->short_option = stg_key_letter(compiler, keys->letter, record->commands);
    if (stg_key_flag(compiler, keys->count))
        read_count(draft);
    if (keys->implicit)
        read_implicit(draft);
    record->letter_needs_value = stg_key_flag(compiler, keys->letter_needs_value);
    if (record->letter_needs_value && !(keys->letter && keys->implicit))
        stg_schema_error(compiler, keys->letter_needs_value,
                         "short_needs_value is for a setting that has short and implicit");
    record->is_hidden = stg_key_flag(compiler, keys->hidden);
    if (keys->value_name)
        read_value_name(draft);
    record->positional = read_positional(compiler, keys->positional);
    if (record->is_hidden && record->positional)
        stg_schema_error(compiler, keys->hidden, "an operand can't be hidden");
    record->has_whole_items = stg_key_flag(compiler, keys->whole_items);
    if (record->has_whole_items && !stg_is_split(draft->setting))
        stg_schema_error(compiler, keys->whole_items, "whole_items is for a list or a map");
}

static bool share_a_command(const stg_table_t *table, stg_span_t a, stg_span_t b)
{
    for (size_t i = 0; i < a.count; i++)
        if (stg_is_in_command(table, b, (int)table->words[a.first + i]))
            return true;
    return !a.count;
}

static void add_operand(stg_compiler_t *compiler, stg_setting_t setting, const stg_key_t *key)
{
    stg_table_t *const table = compiler->table;
    if (table->header.operands.count == STG_MAX_OPERANDS) {
        stg_schema_error(compiler, key, "more positional settings than the limit of 1,000");
        return;
    }
    if (stg_has_flag(setting, SETTINGS_FLAG_READONLY))
        stg_schema_error(compiler, key, "no user could give it, since it is readonly");
    for (size_t i = 0; stg_takes_many_operands(setting) && i < table->header.operands.count; i++) {
        const stg_setting_t other = stg_operand_at(table, i);
        if (stg_takes_many_operands(other) &&
            share_a_command(table, setting.record->commands, other.record->commands))
            stg_schema_error(compiler, key, "%s takes all the operands that are left already",
                             stg_name(other));
    }
    stg_add_word(compiler, &table->header.operands, (uint32_t)stg_declared_id(setting));
}

/* After an option of someone else's, nothing tells an operand from that option's value. */
static void check_owns_argv(stg_compiler_t *compiler, const stg_key_t *key)
{
    const stg_header_t *const header = &compiler->table->header;
    if (header->option_prefix || header->keeps_unknown_options)
        stg_schema_error(compiler, key,
                         "a schema that leaves options to the program can't read operands, since "
                         "one may be the value of such an option");
}

void stg_compile_options(stg_compiler_t *compiler)
{
    const stg_table_t *const table = compiler->table;
    for (settings_id_t id = 0; stg_is_declared(table, id); id++) {
        compiler->section = compiler->declared[id].section;
        if (compiler->settings[id].type)
            read_option(&(draft_t){.compiler = compiler,
                                   .keys = &compiler->declared[id].option,
                                   .record = &compiler->settings[id],
                                   .setting = stg_setting(table, id)});
    }
    for (settings_id_t id = 0; stg_has_setting(table, id); id++) {
        const stg_declared_t *const declared = &compiler->declared[id];
        compiler->section = declared->section;
        if (stg_is_command(stg_setting(table, id))) {
            check_owns_argv(compiler, &declared->section->head);
        } else if (compiler->settings[id].positional) {
            check_owns_argv(compiler, declared->option.positional);
            add_operand(compiler, stg_setting(table, id), declared->option.positional);
        }
    }
}
