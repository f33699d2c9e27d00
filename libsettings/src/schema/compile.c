/* Runs the compiler's passes over a schema. */
#include "schema/compiler.h"

#include "common/text.h"
#include "support/limits.h"
#include "types/command_line.h"
#include "types/home.h"
#include "types/names.h"
#include "types/value.h"

#include <stdlib.h>
#include <string.h>

/* Returns the section that declares config_file for a schema that does not, or NULL. */
static const stg_section_t *implicit_config_file(stg_compiler_t *compiler)
{
    static const settings_pair_t keys[] = {
        {"type", "list"},
        {"categories", "config"},
        {"help", "Config files to read in place of the default ones, separated by colons; later "
                 "files win. Inside a file, it includes them at that line."},
    };
    return stg_new_implicit_setting(compiler, STG_CONFIG_FILE, keys, sizeof keys / sizeof *keys,
                                    NULL);
}

static bool is_plain_setting(const stg_section_t *section)
{
    return section->kind == SETTINGS_SECTION_SETTING && !strchr(section->head.name, '.');
}

/* Returns false, with an error, if there are too many settings. */
static bool count_settings(stg_compiler_t *compiler, bool *adds_config_file)
{
    stg_table_t *const table = compiler->table;
    bool has_config_file = false;
    for (const stg_section_t *at = compiler->schema->sections; at; at = at->next) {
        if (at->kind != SETTINGS_SECTION_SETTING && at->kind != SETTINGS_SECTION_GROUP)
            continue;
        has_config_file |= is_plain_setting(at) && strcmp(at->head.name, STG_CONFIG_FILE) == 0;
        table->setting_count += is_plain_setting(at);
        table->group_count += at->kind == SETTINGS_SECTION_GROUP;
        if (++table->declaration_count > STG_MAX_SETTINGS) {
            compiler->report.position = at->head.position;
            stg_report_error(&compiler->report, SETTINGS_CODE_LIMIT, at->head.place,
                             "more settings than the limit of 100,000");
            return false;
        }
    }
    *adds_config_file = !has_config_file && stg_reads_layer(table, SETTINGS_LAYER_FILE);
    table->setting_count += *adds_config_file;
    table->declaration_count += *adds_config_file;
    return true;
}

/* A section may need a second record, for its items, if it has the key `items` or is a map. */
static size_t count_item_records(const settings_schema_t *schema)
{
    size_t count = 0;
    for (const stg_section_t *at = schema->sections; at; at = at->next)
        for (const stg_key_t *key = at->head.next; key; key = key->next)
            count += stg_is_same_name(key->name, "items") ||
                     (stg_is_same_name(key->name, "type") && strcasestr(key->text, "map"));
    return count;
}

static bool compile_settings(stg_compiler_t *compiler)
{
    stg_table_t *const table = compiler->table;
    bool adds_config_file = false;
    if (!count_settings(compiler, &adds_config_file))
        return false;
    const stg_section_t *const commands = stg_declare_commands(compiler);
    table->setting_count += commands != NULL;
    table->declaration_count += commands != NULL;
    const size_t count = table->record_count = table->declaration_count;
    compiler->settings = stg_arena_zeroed(
        &table->arena, count + count_item_records(compiler->schema), sizeof *compiler->settings);
    compiler->groups =
        stg_arena_zeroed(&table->arena, table->group_count, sizeof *compiler->groups);
    /* No field is larger than a value, and a group has a second field, for its instances. */
    compiler->defaults =
        stg_arena_zeroed(&table->arena, count + table->group_count, sizeof(settings_value_t));
    compiler->declared = stg_arena_zeroed(&compiler->arena, count, sizeof *compiler->declared);
    const stg_section_t *const implicit = implicit_config_file(compiler);
    if (stg_lacks_memory(compiler))
        return false;
    table->settings = compiler->settings;
    table->groups = compiler->groups;
    table->defaults = compiler->defaults;

    settings_id_t id = 0;
    for (const stg_section_t *at = compiler->schema->sections; at; at = at->next)
        if (is_plain_setting(at))
            stg_compile_setting(compiler, at, id++);
    if (commands) {
        stg_compile_setting(compiler, commands, id++);
        table->header.command = (uint32_t)id;
    }
    if (adds_config_file)
        stg_compile_setting(compiler, implicit, id);
    const uint32_t first_item = table->declaration_count;
    stg_compile_groups(compiler);
    table->header.member_records = table->declaration_count - table->setting_count;
    table->header.item_records = table->record_count - first_item;
    return !stg_lacks_memory(compiler);
}

/* Lists the settings that a load must work on even if no one sets them. */
static void list_derived(stg_compiler_t *compiler)
{
    for (settings_id_t id = 0; stg_is_declared(compiler->table, id); id++) {
        const stg_setting_t setting = stg_setting(compiler->table, id);
        const stg_setting_record_t *const record = setting.record;
        if (!record->type)
            continue;
        const settings_value_t initial = stg_value_load(setting, compiler->defaults);
        if (record->computed || record->fallback || record->inherits ||
            (record->flags & (SETTINGS_FLAG_FIXED | SETTINGS_FLAG_REQUIRED)) ||
            stg_has_home_path(setting, &initial))
            stg_add_word(compiler, &compiler->table->header.derived, (uint32_t)id);
    }
}

static void run_passes(stg_compiler_t *compiler)
{
    if (!stg_pool_start(compiler))
        return;
    stg_compile_header(compiler);
    if (!compile_settings(compiler))
        return;
    stg_compile_options(compiler);
    stg_compile_names(compiler);
    if (stg_lacks_memory(compiler))
        return;
    stg_compile_fallbacks(compiler);
    stg_compile_flags(compiler);
    stg_compile_rules(compiler);
    stg_check_c_names(compiler);
    stg_compile_help(compiler);
    list_derived(compiler);
    stg_warn_of_unused_functions(compiler);
}

stg_table_t *stg_compile(const settings_schema_t *schema)
{
    if (schema->status)
        return NULL;
    stg_table_t *const table = calloc(1, sizeof *table);
    stg_compiler_t compiler = {.schema = schema, .table = table};
    if (table) {
        run_passes(&compiler);
        stg_pool_finish(&compiler);
    }
    compiler.report.out_of_memory |= !table || stg_lacks_memory(&compiler);
    const settings_status_t status = stg_report_finish(&compiler.report);
    stg_report_deliver(&compiler.report, schema->sink);
    stg_arena_free(&compiler.arena);
    stg_buffer_free(&compiler.scratch);
    stg_buffer_free(&compiler.why);
    if (status)
        stg_table_free(table);
    return status ? NULL : table;
}
