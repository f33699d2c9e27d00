/* The [schema] section. */
#include "schema/compiler.h"
#include "schema/identifiers.h"

#include "common/text.h"
#include "types/command_line.h"

#include <string.h>

typedef enum header_key {
    FORMAT,
    NAME,
    PROGRAM,
    VERSION,
    DESCRIPTION,
    USAGE,
    EPILOG,
    QUERY_COMMAND,
    ENV_PREFIX,
    OLD_ENV_PREFIXES,
    EXTRA_ENV_PREFIXES,
    OPTION_PREFIX,
    UNKNOWN_OPTIONS,
    OPTIONS_FIRST,
    LIKE_GETOPT,
    SOURCES,
    SYSTEM_FILES,
    CONFIG_FILES,
    STANDARD_FILES,
    VALUE_FOLDERS,
    POLICY_FILES,
    INCLUDE_KEYS,
    MAIN_SECTIONS,
    SYNTAX,
    JSON_ROOTS,
    TRANSLATE_JSON,
    UNKNOWN_KEYS,
    IGNORED,
    INACTIVE,
    VALIDATE,
    KEY_COUNT
} header_key_t;

static const stg_key_spec_t KEYS[KEY_COUNT] = {
    [FORMAT] = {"format", false},
    [NAME] = {"name", false},
    [PROGRAM] = {"program", false},
    [VERSION] = {"version", false},
    [DESCRIPTION] = {"description", true},
    [USAGE] = {"usage", false},
    [EPILOG] = {"epilog", true},
    [QUERY_COMMAND] = {"query_command", false},
    [ENV_PREFIX] = {"env_prefix", false},
    [OLD_ENV_PREFIXES] = {"old_env_prefixes", true},
    [EXTRA_ENV_PREFIXES] = {"extra_env_prefixes", true},
    [OPTION_PREFIX] = {"option_prefix", false},
    [UNKNOWN_OPTIONS] = {"unknown_options", false},
    [OPTIONS_FIRST] = {"options_first", false},
    [LIKE_GETOPT] = {"like_getopt", false},
    [SOURCES] = {"sources", false},
    [SYSTEM_FILES] = {"system_files", true},
    [CONFIG_FILES] = {"config_files", true},
    [STANDARD_FILES] = {"standard_files", false},
    [VALUE_FOLDERS] = {"value_folders", true},
    [POLICY_FILES] = {"policy_files", true},
    [INCLUDE_KEYS] = {"include_keys", true},
    [MAIN_SECTIONS] = {"main_sections", true},
    [SYNTAX] = {"syntax", true},
    [JSON_ROOTS] = {"json_roots", true},
    [TRANSLATE_JSON] = {"translate_json", false},
    [UNKNOWN_KEYS] = {"unknown_keys", false},
    [IGNORED] = {"ignored", true},
    [INACTIVE] = {"inactive", true},
    [VALIDATE] = {"validate", false},
};

static const stg_section_t *find_header(stg_compiler_t *compiler)
{
    const stg_section_t *header = NULL;
    for (const stg_section_t *at = compiler->schema->sections; at; at = at->next) {
        if (at->kind != SETTINGS_SECTION_SCHEMA)
            continue;
        compiler->section = at;
        if (header)
            stg_schema_error(compiler, &at->head, "[schema] is given twice");
        else
            header = at;
    }
    return header;
}

static const char *read_name(stg_compiler_t *compiler, const stg_key_t *key)
{
    const char *const name = stg_key_text(compiler, key, NULL);
    if (!key)
        stg_schema_error(compiler, &compiler->section->head,
                         "the schema needs a name, in [schema]");
    else if (!stg_is_plain_name(name))
        stg_schema_error(compiler, key, "the name " STG_PLAIN_NAME_RULE);
    else if (strcmp(name, "settings") == 0)
        stg_schema_error(compiler, key, "the name \"settings\" is the library's own");
    return name;
}

static void check_prefix(stg_compiler_t *compiler, const stg_key_t *key, const char *prefix)
{
    if (stg_identifier_length(prefix) != strlen(prefix))
        stg_schema_error(compiler, key,
                         "\"%s\" can't start a variable's name; use letters, digits and _",
                         stg_excerpt_of(prefix).text);
}

static stg_span_t read_prefix_list(stg_compiler_t *compiler, const stg_key_t *key)
{
    const stg_span_t prefixes = stg_key_words(compiler, key);
    for (size_t i = 0; i < prefixes.count; i++)
        check_prefix(compiler, key, stg_word(compiler->table, prefixes, i));
    return prefixes;
}

static void read_prefixes(stg_compiler_t *compiler, const stg_key_t *const *keys, const char *name)
{
    stg_table_t *const table = compiler->table;
    const char *prefix = stg_key_text(compiler, keys[ENV_PREFIX], NULL);
    check_prefix(compiler, keys[ENV_PREFIX], prefix);
    if (!keys[ENV_PREFIX]) {
        stg_buffer_cut(&compiler->scratch, 0);
        stg_put_upper(&compiler->scratch, name);
        stg_buffer_putc(&compiler->scratch, '_');
        prefix = stg_buffer_text(&compiler->scratch);
    }
    table->header.env_prefix = stg_add_text(compiler, prefix);

    table->header.old_env_prefixes = read_prefix_list(compiler, keys[OLD_ENV_PREFIXES]);
    table->header.extra_env_prefixes = read_prefix_list(compiler, keys[EXTRA_ENV_PREFIXES]);

    const char *option = stg_key_text(compiler, keys[OPTION_PREFIX], NULL);
    option += strspn(option, "-");
    if (*option && !stg_is_key(option))
        stg_schema_error(compiler, keys[OPTION_PREFIX], "option_prefix " STG_KEY_RULE);
    table->header.option_prefix = stg_add_text(compiler, option);
}

static void read_program(stg_compiler_t *compiler, const stg_key_t *const *keys)
{
    stg_table_t *const table = compiler->table;
    const char *const program = stg_key_text(compiler, keys[PROGRAM], NULL);
    if (keys[PROGRAM] && !stg_is_key(program))
        stg_schema_error(compiler, keys[PROGRAM], "program " STG_KEY_RULE);
    table->header.program = keys[PROGRAM] ? stg_add_text(compiler, program) : table->header.name;
    table->header.program_version =
        stg_add_text(compiler, stg_key_text(compiler, keys[VERSION], NULL));
    table->header.description = stg_key_prose(compiler, keys[DESCRIPTION]);
    table->header.query_command = stg_key_prose(compiler, keys[QUERY_COMMAND]);
    table->header.epilog = stg_key_prose(compiler, keys[EPILOG]);
    table->header.usage = stg_key_prose(compiler, keys[USAGE]);

    static const char *const unknown_options[] = {"error", "keep", NULL};
    table->header.keeps_unknown_options =
        stg_key_choice(compiler, keys[UNKNOWN_OPTIONS], unknown_options);
    table->header.options_first = stg_key_flag(compiler, keys[OPTIONS_FIRST]);
    table->header.is_like_getopt = stg_key_flag(compiler, keys[LIKE_GETOPT]);
    if (table->header.is_like_getopt &&
        (table->header.keeps_unknown_options || table->header.option_prefix))
        stg_schema_error(
            compiler, keys[LIKE_GETOPT],
            "like_getopt needs all options to be the schema's, since it reads abbreviations");
}

static void read_sources(stg_compiler_t *compiler, const stg_key_t *const *keys)
{
    stg_table_t *const table = compiler->table;
    table->header.refused_layers = stg_key_refused_layers(compiler, keys[SOURCES]);
    if (!stg_reads_layer(table, SETTINGS_LAYER_ARGV))
        stg_schema_error(compiler, keys[SOURCES],
                         "sources must have argv; to read no options, load with NULL for argv");
    /* The keys in this range are those about config files. */
    for (header_key_t i = SYSTEM_FILES; i <= UNKNOWN_KEYS; i++)
        if (keys[i] && !stg_reads_layer(table, SETTINGS_LAYER_FILE))
            stg_schema_error(compiler, keys[i], "%s is for config files, which sources leaves out",
                             keys[i]->name);
}

static void read_file_keys(stg_compiler_t *compiler, const stg_key_t *const *keys)
{
    static const char *const unknown_keys[] = {
        [STG_UNKNOWN_KEYS_ERROR] = "error",
        [STG_UNKNOWN_KEYS_WARN_IF_PREFIXED] = "warn_if_prefixed",
        [STG_UNKNOWN_KEYS_WARN] = "warn",
        NULL,
    };
    stg_header_t *const header = &compiler->table->header;
    header->system_files = stg_key_words(compiler, keys[SYSTEM_FILES]);
    header->config_files = stg_key_words(compiler, keys[CONFIG_FILES]);
    header->standard_files = stg_key_standard_file(compiler, keys[STANDARD_FILES]);
    header->value_folders = stg_key_paths(compiler, keys[VALUE_FOLDERS]);
    header->policy_files = stg_key_paths(compiler, keys[POLICY_FILES]);
    header->syntax = stg_key_syntax(compiler, keys[SYNTAX]);
    header->include_keys = stg_key_words(compiler, keys[INCLUDE_KEYS]);
    header->main_sections = stg_key_words(compiler, keys[MAIN_SECTIONS]);
    compiler->include_keys = keys[INCLUDE_KEYS];
    compiler->main_sections = keys[MAIN_SECTIONS];
    header->json_roots = stg_key_words(compiler, keys[JSON_ROOTS]);
    header->translate_json = stg_key_function(compiler, keys[TRANSLATE_JSON], STG_ROLE_TRANSLATE);
    header->unknown_keys = stg_key_choice(compiler, keys[UNKNOWN_KEYS], unknown_keys);
}

void stg_compile_header(stg_compiler_t *compiler)
{
    stg_table_t *const table = compiler->table;
    const stg_section_t *header = find_header(compiler);
    if (!header) {
        const stg_section_t *const first = compiler->schema->sections;
        const stg_section_t missing = {
            .head = {.name = "",
                     .place =
                         first ? first->head.place : (stg_place_t){.layer = SETTINGS_LAYER_API}}};
        header = stg_arena_copy(&compiler->arena, &missing, sizeof missing);
        if (!header)
            return;
    }
    const stg_key_t *keys[KEY_COUNT] = {0};
    stg_collect_keys(compiler, header, KEYS, KEY_COUNT, keys);
    if (keys[FORMAT] && strcmp(stg_key_text(compiler, keys[FORMAT], NULL), "1") != 0)
        stg_schema_error(compiler, keys[FORMAT], "libsettings %s reads schemas of format 1 only",
                         settings_version());

    const char *const name = read_name(compiler, keys[NAME]);
    table->header.name = stg_add_text(compiler, name);
    read_prefixes(compiler, keys, name);
    read_program(compiler, keys);
    read_sources(compiler, keys);
    read_file_keys(compiler, keys);
    table->header.ignored = stg_key_words(compiler, keys[IGNORED]);
    table->header.validate = stg_key_function(compiler, keys[VALIDATE], STG_ROLE_VALIDATE);
    compiler->header = header;
    compiler->inactive = keys[INACTIVE];
}
