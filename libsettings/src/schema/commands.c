/* The [command] sections, which together declare the choice `command`. */
#include "schema/compiler.h"
#include "schema/identifiers.h"

#include "common/text.h"
#include "support/limits.h"
#include "types/command_line.h"
#include "types/parsers.h"

#include <string.h>

typedef enum command_key { HELP, SYNONYMS, KEY_COUNT } command_key_t;

static const stg_key_spec_t KEYS[KEY_COUNT] = {
    [HELP] = {"help", true},
    [SYNONYMS] = {"synonyms", true},
};

static void add_spelling(stg_compiler_t *compiler, const stg_key_t *key, stg_buffer_t *choice,
                         const char *name)
{
    if (stg_is_key(name) && stg_is_letter(*name))
        stg_buffer_printf(choice, "%s%s", choice->length ? "|" : "", name);
    else
        stg_schema_error(compiler, key,
                         "\"%s\": a name starts with a letter, and has up to 127 letters, digits, "
                         "- and _",
                         stg_excerpt_of(name).text);
}

/* Returns the command as a line of `choices` would give it, or NULL without memory. */
static const char *read_command(stg_compiler_t *compiler, const stg_section_t *section)
{
    const stg_key_t *keys[KEY_COUNT] = {0};
    stg_collect_keys(compiler, section, KEYS, KEY_COUNT, keys);
    const stg_text_offset_t help = stg_key_help(compiler, keys[HELP]);
    stg_add_word(compiler, &compiler->table->header.command_help, help);

    stg_buffer_t choice = {0};
    add_spelling(compiler, &section->head, &choice, section->head.name);
    for (const stg_key_t *key = keys[SYNONYMS]; key; key = stg_next_repeat(key)) {
        const settings_list_t names = stg_key_items(compiler, key);
        for (size_t i = 0; i < names.count; i++)
            add_spelling(compiler, key, &choice, names.items[i]);
    }
    const char *const text = stg_arena_string(&compiler->arena, stg_buffer_text(&choice));
    compiler->arena.failed |= choice.failed;
    stg_buffer_free(&choice);
    return text;
}

const stg_section_t *stg_declare_commands(stg_compiler_t *compiler)
{
    static const settings_pair_t keys[] = {
        {"type", "choice"}, {"sources", "argv"}, {"required", "true"}, {"help", "What to do."}};
    stg_section_t *choice = NULL;
    for (const stg_section_t *at = compiler->schema->sections; at; at = at->next) {
        if (at->kind != SETTINGS_SECTION_COMMAND)
            continue;
        if (!choice)
            choice = stg_new_implicit_setting(compiler, STG_COMMAND, keys,
                                              sizeof keys / sizeof *keys, &at->head);
        const char *const text = read_command(compiler, at);
        if (!choice || !text)
            return NULL;
        if (stg_command_count(compiler->table) > STG_MAX_COMMANDS) {
            stg_schema_error(compiler, &at->head, "more commands than the limit of 1,000");
            break;
        }
        stg_add_implicit_key(compiler, choice, (settings_pair_t){.key = "choices", .text = text},
                             &at->head);
    }
    return choice;
}

static void add_command(stg_compiler_t *compiler, const stg_key_t *key, const char *name,
                        stg_span_t *commands)
{
    const stg_table_t *const table = compiler->table;
    const bool has_commands = table->header.command;
    const int command =
        has_commands ? stg_find_choice(stg_command_setting(table), name, strlen(name)) : -1;
    if (command < 0) {
        stg_schema_error(compiler, key, "commands: there is no [command %s]",
                         stg_excerpt_of(name).text);
        if (has_commands)
            stg_suggest_in_last_error(
                compiler, stg_nearest_choice(stg_command_setting(table), name, strlen(name)));
    } else if (!commands->count || !stg_is_in_command(table, *commands, command)) {
        stg_add_word(compiler, commands, (uint32_t)command);
    }
}

stg_span_t stg_key_commands(stg_compiler_t *compiler, const stg_key_t *key)
{
    stg_span_t commands = {0};
    for (; key; key = stg_next_repeat(key)) {
        const settings_list_t names = stg_key_items(compiler, key);
        if (!names.count)
            stg_schema_error(compiler, key, "commands names none; leave it out for all of them");
        for (size_t i = 0; i < names.count; i++)
            add_command(compiler, key, names.items[i], &commands);
    }
    return commands;
}
