/* The [schema] section. */
#include "schema/compiler.h"
#include "schema/identifiers.h"

#include "common/text.h"

#include <string.h>

typedef enum header_key {
    FORMAT,
    NAME,
    PROGRAM,
    VERSION,
    DESCRIPTION,
    USAGE,
    ENV_PREFIX,
    OLD_ENV_PREFIXES,
    OPTION_PREFIX,
    UNKNOWN_OPTIONS,
    OPTIONS_FIRST,
    SYSTEM_FILES,
    CONFIG_FILES,
    JSON_ROOTS,
    IGNORED,
    KEY_COUNT
} header_key_t;

static const stg_key_spec_t KEYS[KEY_COUNT] = {
    [FORMAT] = {"format", false},
    [NAME] = {"name", false},
    [PROGRAM] = {"program", false},
    [VERSION] = {"version", false},
    [DESCRIPTION] = {"description", true},
    [USAGE] = {"usage", false},
    [ENV_PREFIX] = {"env_prefix", false},
    [OLD_ENV_PREFIXES] = {"old_env_prefixes", true},
    [OPTION_PREFIX] = {"option_prefix", false},
    [UNKNOWN_OPTIONS] = {"unknown_options", false},
    [OPTIONS_FIRST] = {"options_first", false},
    [SYSTEM_FILES] = {"system_files", true},
    [CONFIG_FILES] = {"config_files", true},
    [JSON_ROOTS] = {"json_roots", true},
    [IGNORED] = {"ignored", true},
};

static const stg_section_t *find_header(stg_compiler_t *compiler)
{
    const stg_section_t *header = NULL;
    for (const stg_section_t *at = compiler->schema->sections; at; at = at->next) {
        if (at->kind != SETTINGS_SECTION_SCHEMA)
            continue;
        compiler->section = at;
        if (header)
            stg_mistake(compiler, &at->head, "[schema] is given twice");
        else
            header = at;
    }
    return header;
}

static const char *read_name(stg_compiler_t *compiler, const stg_key_t *key)
{
    const char *const name = stg_key_text(compiler, key, NULL);
    if (!key)
        stg_mistake(compiler, &compiler->section->head, "the schema needs a name, in [schema]");
    else if (!stg_is_plain_name(name))
        stg_mistake(compiler, key, "the name " STG_PLAIN_NAME_RULE);
    else if (strcmp(name, "settings") == 0)
        stg_mistake(compiler, key, "the name \"settings\" is the library's own");
    return name;
}

static void check_prefix(stg_compiler_t *compiler, const stg_key_t *key, const char *prefix)
{
    if (stg_identifier_length(prefix) != strlen(prefix))
        stg_mistake(compiler, key,
                    "\"%s\" can't start a variable's name; use letters, digits and _",
                    stg_excerpt_of(prefix).text);
}

static void read_prefixes(stg_compiler_t *compiler, const stg_key_t *const *keys, const char *name)
{
    settings_table_t *const table = compiler->table;
    const char *prefix = stg_key_text(compiler, keys[ENV_PREFIX], NULL);
    check_prefix(compiler, keys[ENV_PREFIX], prefix);
    if (!keys[ENV_PREFIX]) {
        stg_buffer_cut(&compiler->scratch, 0);
        stg_put_upper(&compiler->scratch, name);
        stg_buffer_putc(&compiler->scratch, '_');
        prefix = stg_buffer_text(&compiler->scratch);
    }
    table->env_prefix = stg_add_text(compiler, prefix);

    table->old_env_prefixes = stg_key_words(compiler, keys[OLD_ENV_PREFIXES]);
    for (size_t i = 0; i < table->old_env_prefixes.count; i++)
        check_prefix(compiler, keys[OLD_ENV_PREFIXES], stg_word(table, table->old_env_prefixes, i));

    const char *option = stg_key_text(compiler, keys[OPTION_PREFIX], NULL);
    option += strspn(option, "-");
    if (*option && !stg_is_key(option))
        stg_mistake(compiler, keys[OPTION_PREFIX], "option_prefix " STG_KEY_RULE);
    table->option_prefix = stg_add_text(compiler, option);
}

static void read_program(stg_compiler_t *compiler, const stg_key_t *const *keys)
{
    settings_table_t *const table = compiler->table;
    const char *const program = stg_key_text(compiler, keys[PROGRAM], NULL);
    if (keys[PROGRAM] && !stg_is_key(program))
        stg_mistake(compiler, keys[PROGRAM], "program " STG_KEY_RULE);
    table->program = keys[PROGRAM] ? stg_add_text(compiler, program) : table->name;
    table->program_version = stg_add_text(compiler, stg_key_text(compiler, keys[VERSION], NULL));
    table->description = stg_key_prose(compiler, keys[DESCRIPTION]);
    table->usage = stg_key_prose(compiler, keys[USAGE]);

    const char *const unknown = stg_key_text(compiler, keys[UNKNOWN_OPTIONS], NULL);
    table->keeps_unknown_options = stg_is_same_name(unknown, "keep");
    if (keys[UNKNOWN_OPTIONS] && !table->keeps_unknown_options &&
        !stg_is_same_name(unknown, "error"))
        stg_mistake(compiler, keys[UNKNOWN_OPTIONS], "unknown_options must be error or keep");
    table->options_first = stg_key_flag(compiler, keys[OPTIONS_FIRST]);
}

void stg_compile_header(stg_compiler_t *compiler)
{
    settings_table_t *const table = compiler->table;
    const stg_section_t *header = find_header(compiler);
    if (!header) {
        const stg_section_t *const first = compiler->schema->sections;
        const stg_section_t missing = {
            .head = {.name = "",
                     .place =
                         first ? first->head.place : (stg_place_t){SETTINGS_LAYER_API, NULL, 0}}};
        header = stg_arena_copy(&compiler->arena, &missing, sizeof missing);
        if (!header)
            return;
    }
    const stg_key_t *keys[KEY_COUNT] = {0};
    stg_gather(compiler, header, KEYS, KEY_COUNT, keys);
    if (keys[FORMAT] && strcmp(stg_key_text(compiler, keys[FORMAT], NULL), "1") != 0)
        stg_mistake(compiler, keys[FORMAT], "libsettings %s reads schemas of format 1 only",
                    settings_version());

    const char *const name = read_name(compiler, keys[NAME]);
    table->name = stg_add_text(compiler, name);
    read_prefixes(compiler, keys, name);
    read_program(compiler, keys);
    table->system_files = stg_key_words(compiler, keys[SYSTEM_FILES]);
    table->config_files = stg_key_words(compiler, keys[CONFIG_FILES]);
    table->json_roots = stg_key_words(compiler, keys[JSON_ROOTS]);
    table->ignored = stg_key_words(compiler, keys[IGNORED]);
}
