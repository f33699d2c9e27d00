/* Runs the compiler's passes over a schema. */
#include "schema/compiler.h"

#include "support/limits.h"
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
    enum { COUNT = sizeof keys / sizeof *keys };
    const stg_place_t place = {.layer = SETTINGS_LAYER_API};
    stg_section_t *const section = stg_arena_alloc(&compiler->arena, sizeof *section);
    stg_key_t *const added = stg_arena_zeroed(&compiler->arena, COUNT, sizeof *added);
    if (!section || !added)
        return NULL;
    for (size_t i = 0; i < COUNT; i++)
        added[i] = (stg_key_t){.name = keys[i].key,
                               .text = keys[i].text,
                               .place = place,
                               .next = i + 1 < COUNT ? &added[i + 1] : NULL};
    *section = (stg_section_t){.kind = SETTINGS_SECTION_SETTING,
                               .head = {STG_CONFIG_FILE, "", place, 0, added}};
    return section;
}

/* Returns false, with an error, if there are too many settings. */
static bool count_settings(stg_compiler_t *compiler, bool *has_config_file)
{
    for (const stg_section_t *at = compiler->schema->sections; at; at = at->next) {
        if (at->kind != SETTINGS_SECTION_SETTING)
            continue;
        *has_config_file |= strcmp(at->head.name, STG_CONFIG_FILE) == 0;
        if (++compiler->table->setting_count > STG_MAX_SETTINGS) {
            compiler->report.position = at->head.position;
            stg_report_error(&compiler->report, SETTINGS_CODE_LIMIT, at->head.place,
                             "more settings than the limit of 100,000");
            return false;
        }
    }
    compiler->table->setting_count += !*has_config_file;
    return true;
}

static bool compile_settings(stg_compiler_t *compiler)
{
    stg_table_t *const table = compiler->table;
    bool has_config_file = false;
    if (!count_settings(compiler, &has_config_file))
        return false;
    const size_t count = table->setting_count;
    compiler->settings =
        stg_arena_zeroed(&compiler->table->arena, count, sizeof *compiler->settings);
    compiler->defaults = stg_arena_zeroed(&compiler->table->arena, count, sizeof(settings_value_t));
    compiler->declared = stg_arena_zeroed(&compiler->arena, count, sizeof *compiler->declared);
    const stg_section_t *const implicit = implicit_config_file(compiler);
    if (stg_lacks_memory(compiler))
        return false;
    table->settings = compiler->settings;
    table->defaults = compiler->defaults;

    settings_id_t id = 0;
    for (const stg_section_t *at = compiler->schema->sections; at; at = at->next)
        if (at->kind == SETTINGS_SECTION_SETTING)
            stg_compile_setting(compiler, at, id++);
    if (!has_config_file)
        stg_compile_setting(compiler, implicit, id);
    return !stg_lacks_memory(compiler);
}

/* Lists the settings that a load must work on even if no one sets them. */
static void list_derived(stg_compiler_t *compiler)
{
    for (settings_id_t id = 0; stg_has_setting(compiler->table, id); id++) {
        const stg_setting_t setting = stg_setting(compiler->table, id);
        if (setting.record->computed || setting.record->fallback ||
            stg_has_flag(setting, SETTINGS_FLAG_FIXED) ||
            (setting.record->type == SETTINGS_TYPE_PATH &&
             *stg_value_load(setting, compiler->defaults).as_string == '~'))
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
    stg_compile_names(compiler);
    if (stg_lacks_memory(compiler))
        return;
    stg_compile_fallbacks(compiler);
    stg_compile_rules(compiler);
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
