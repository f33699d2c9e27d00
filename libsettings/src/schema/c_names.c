/* Keeps apart the names that generated code declares for groups, maps and typed lists. */
#include "schema/compiler.h"
#include "schema/identifiers.h"

#include "types/paths.h"

#include <string.h>

static void claim(stg_compiler_t *compiler, stg_map_t *names, const char *lead, const char *middle,
                  const char *tail)
{
    stg_buffer_t *const name = &compiler->scratch;
    stg_buffer_cut(name, 0);
    stg_buffer_puts(name, lead);
    for (; *middle; middle++)
        stg_buffer_putc(name, (char)(*middle == '.' ? '_' : *middle));
    stg_buffer_puts(name, tail);
    const char *const key = stg_arena_string(&compiler->arena, stg_buffer_text(name));
    const char *const own = compiler->section->head.name;
    const char *const other = key ? stg_map_get(names, key, name->length) : NULL;
    /* Two sections of one name have been reported already. */
    if (other && strcmp(other, own) != 0)
        stg_schema_error(compiler, &compiler->section->head, "its %s_%s in C is taken, by %s",
                         stg_text(compiler->table, compiler->table->header.name), key, other);
    stg_map_put(names, &compiler->arena, key, name->length, own);
}

static void claim_types(stg_compiler_t *compiler, stg_map_t *names, stg_setting_t setting)
{
    const settings_type_t type = setting.record->type;
    const char *const name = stg_name(setting);
    if (type == SETTINGS_TYPE_CHOICE || type == SETTINGS_TYPE_ARRAY || type == SETTINGS_TYPE_MAP ||
        type == SETTINGS_TYPE_GROUP)
        claim(compiler, names, "", name, "_t");
    if (setting.record->items && stg_items_of(setting).record->type == SETTINGS_TYPE_CHOICE)
        claim(compiler, names, "", name, "_item_t");
    if (type == SETTINGS_TYPE_MAP)
        claim(compiler, names, "", name, "_entry_t");
}

static void claim_functions(stg_compiler_t *compiler, stg_map_t *names, stg_setting_t setting)
{
    const char *const name = stg_name(setting);
    if (setting.record->type == SETTINGS_TYPE_MAP || stg_is_group(setting))
        claim(compiler, names, "", name, "_find");
    if (stg_is_group(setting)) {
        claim(compiler, names, "", name, "_count");
        claim(compiler, names, "", name, "_at");
        claim(compiler, names, "", name, "_name");
    } else if (setting.record->group) {
        claim(compiler, names, stg_name(stg_group_setting(setting.table, stg_group_of(setting))),
              "_get_", stg_member_name(setting));
    } else {
        claim(compiler, names, "get_", name, "");
    }
}

void stg_check_c_names(stg_compiler_t *compiler)
{
    const stg_table_t *const table = compiler->table;
    if (table->record_count == table->setting_count)
        return;
    stg_map_t names = {0};
    stg_map_put(&names, &compiler->arena, "values_t", strlen("values_t"),
                "the struct of all values");
    for (settings_id_t id = 0; stg_is_declared(table, id); id++) {
        compiler->section = compiler->declared[id].section;
        claim_types(compiler, &names, stg_setting(table, id));
        claim_functions(compiler, &names, stg_setting(table, id));
    }
}
