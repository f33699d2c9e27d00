/* The [flag] sections: options that take no value and set settings. */
#include "schema/clauses.h"
#include "schema/identifiers.h"

#include "common/text.h"
#include "support/limits.h"
#include "types/command_line.h"

#include <string.h>

typedef enum flag_key { HELP, SHORT, SET, COMMANDS, HIDDEN, KEY_COUNT } flag_key_t;

static const stg_key_spec_t KEYS[KEY_COUNT] = {
    [HELP] = {"help", true},         [SHORT] = {"short", false},   [SET] = {"set", true},
    [COMMANDS] = {"commands", true}, [HIDDEN] = {"hidden", false},
};

static void check_name(stg_compiler_t *compiler, const char *name, stg_map_t *names)
{
    const stg_table_t *const table = compiler->table;
    const stg_key_t *const head = &compiler->section->head;
    const size_t length = strlen(name);
    if (!stg_is_key(name))
        stg_schema_error(compiler, head, "a flag's name " STG_KEY_RULE);
    else if (stg_map_get(names, name, length))
        stg_schema_error(compiler, head, "another flag has this name");
    else if (stg_find_name(table, name, length))
        stg_schema_error(compiler, head, "a setting has this name, or had it");
    else if (stg_reads_layer(table, SETTINGS_LAYER_FILE) && strcmp(name, "config") == 0)
        stg_schema_error(compiler, head, "the name is reserved, for --config");
    else
        stg_check_not_negation(compiler, head, name);
    stg_map_put(names, &compiler->arena, name, length, name);
}

static void check_targets(stg_compiler_t *compiler, const stg_key_t *key, stg_span_t set)
{
    const stg_table_t *const table = compiler->table;
    for (size_t i = 0; i < set.count; i++) {
        const stg_setting_t setting =
            stg_setting(table, (settings_id_t)table->clauses[set.first + i].setting);
        if (setting.record->group || stg_is_command(setting) ||
            !stg_is_settable_in(setting, SETTINGS_LAYER_ARGV))
            stg_schema_error(compiler, key, "set: a flag can't set %s, which has no option",
                             stg_name(setting));
    }
}

/* A flag with the name of --help or --version only gives that option a letter. */
static void read_built_in(stg_compiler_t *compiler, const stg_key_t *const *keys, uint32_t *letter)
{
    *letter = stg_key_letter(compiler, keys[SHORT], (stg_span_t){0});
    if (!keys[SHORT] || keys[SET] || keys[COMMANDS] || keys[HELP] || keys[HIDDEN])
        stg_schema_error(compiler, &compiler->section->head,
                         "the library answers this option, so it takes short and no other key");
}

/* Returns whether the section declares a flag of the program's own. */
static bool read_flag(stg_compiler_t *compiler, const stg_section_t *section, stg_map_t *names,
                      stg_flag_record_t *flag)
{
    stg_header_t *const header = &compiler->table->header;
    const stg_key_t *keys[KEY_COUNT] = {0};
    stg_collect_keys(compiler, section, KEYS, KEY_COUNT, keys);
    char *const name = stg_arena_string(&compiler->arena, section->head.name);
    if (!name)
        return false;
    for (char *at = name; *at; at++)
        *at = stg_fold(*at);
    stg_key_t letter = section->head;
    letter.text = section->head.name;
    const bool is_letter = *section->head.name == '-';
    if (is_letter && keys[SHORT])
        stg_schema_error(compiler, keys[SHORT], "the flag's name is its letter already");
    if (!is_letter)
        check_name(compiler, name, names);
    const bool is_help = strcmp(name, "help") == 0;
    if (is_help || (header->program_version && strcmp(name, "version") == 0)) {
        read_built_in(compiler, keys, is_help ? &header->help_letter : &header->version_letter);
        return false;
    }
    flag->name = is_letter ? 0 : stg_add_text(compiler, name);
    flag->help = stg_key_help(compiler, keys[HELP]);
    flag->commands = stg_key_commands(compiler, keys[COMMANDS]);
    flag->short_option =
        stg_key_letter(compiler, is_letter ? &letter : keys[SHORT], flag->commands);
    flag->is_hidden = stg_key_flag(compiler, keys[HIDDEN]);
    flag->set = stg_read_assignments(compiler, keys[SET]);
    check_targets(compiler, keys[SET], flag->set);
    if (!keys[SET])
        stg_schema_error(compiler, &section->head, "it does nothing; give it set = NAME=VALUE");
    return true;
}

void stg_compile_flags(stg_compiler_t *compiler)
{
    stg_table_t *const table = compiler->table;
    size_t count = 0;
    for (const stg_section_t *at = compiler->schema->sections; at; at = at->next) {
        compiler->section = at;
        if (at->kind == SETTINGS_SECTION_FLAG && ++count > STG_MAX_FLAGS) {
            stg_schema_error(compiler, &at->head, "more flags than the limit of 1,000");
            return;
        }
    }
    stg_flag_record_t *const flags = stg_arena_zeroed(&table->arena, count, sizeof *flags);
    table->flags = flags;
    stg_map_t names = {0};
    for (const stg_section_t *at = compiler->schema->sections; flags && at; at = at->next)
        if (at->kind == SETTINGS_SECTION_FLAG)
            table->flag_count += read_flag(compiler, at, &names, &flags[table->flag_count]);
}
