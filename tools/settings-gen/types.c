/* The C types that a schema gives rise to: enums, typed lists and maps, instances and the values.
 */
#include "generate.h"

#include "schema/identifiers.h"

/* An enumerator whose name is a macro, such as CLOCK_MONOTONIC_RAW, gets a _ after it. The macro
 * can't be put aside as a field's is, since the program would go on to compare with the macro. */
static void write_enumerator(const generator_t *generator, stg_setting_t setting, size_t index)
{
    stg_buffer_t buffer = {0};
    stg_put_enumerator(&buffer, setting, stg_word(setting.table, setting.record->choices, index));
    const char *const name = stg_buffer_text(&buffer);
    const char *const comma = index + 1 < setting.record->choices.count ? "," : "";
    emit(generator, "#ifndef %s\n    %s%s\n#else\n    %s_%s\n#endif\n", name, name, comma, name,
         comma);
    generator->out->failed |= buffer.failed;
    stg_buffer_free(&buffer);
}

static void write_enum(const generator_t *generator, stg_setting_t setting)
{
    emit(generator, "typedef enum {\n");
    for (size_t i = 0; i < setting.record->choices.count; i++)
        write_enumerator(generator, setting, i);
    emit(generator, "} ");
    emit_type_name(generator, setting);
    emit(generator, ";\n\n");
}

/* The struct has the layout of settings_array_t. */
static void write_array_type(const generator_t *generator, stg_setting_t setting)
{
    emit(generator, "typedef struct {\n    const ");
    emit_type(generator, stg_items_of(setting));
    emit(generator, "*items;\n    size_t count;\n} ");
    emit_type_name(generator, setting);
    emit(generator, ";\n\n");
}

/* The structs have the layouts of settings_entry_t and settings_map_t. */
static void write_map_types(const generator_t *generator, stg_setting_t setting)
{
    const c_name_t name = c_name(setting);
    emit(generator, "typedef struct __attribute__((__may_alias__)) {\n"
                    "    const char *key;\n"
                    "    __extension__ union {\n"
                    "        ");
    emit_type(generator, stg_items_of(setting));
    emit(generator,
         "value;\n"
         "        settings_value_t room_;\n"
         "    };\n"
         "    const settings_origin_t *origin; /* NULL for an entry of the default */\n"
         "} @_%s_entry_t;\n\n"
         "typedef struct {\n"
         "    const @_%s_entry_t *entries;\n"
         "    uint32_t count;\n"
         "    uint32_t index_size_;\n"
         "} @_%s_t;\n\n",
         name.text, name.text, name.text);
}

void write_value_types(const generator_t *generator)
{
    const stg_table_t *const table = generator->table;
    for (settings_id_t id = 0; stg_is_declared(table, id); id++) {
        const stg_setting_t setting = stg_setting(table, id);
        const stg_setting_t single = setting.record->items ? stg_items_of(setting) : setting;
        if (stg_storage(single) == STG_STORAGE_CHOICE)
            write_enum(generator, single);
        if (stg_storage(setting) == STG_STORAGE_ARRAY)
            write_array_type(generator, setting);
        else if (stg_storage(setting) == STG_STORAGE_MAP)
            write_map_types(generator, setting);
    }
}

/* An instance's struct has the name of its type for a tag. In C++ any other tag could clash, as
 * that of a group named snapshot would with the function. */
void write_struct_names(const generator_t *generator)
{
    const stg_table_t *const table = generator->table;
    emit(generator, "typedef struct @_values @_values_t;\n");
    for (size_t i = 0; i < table->group_count; i++) {
        const char *const name = stg_name(stg_group_setting(table, &table->groups[i]));
        emit(generator, "typedef struct @_%s_t @_%s_t;\n", name, name);
    }
    emit(generator, "\n");
}

static void write_fields(const generator_t *generator, uint32_t first, uint32_t count)
{
    for (uint32_t id = first; id < first + count; id++) {
        const stg_setting_t setting = stg_setting(generator->table, (settings_id_t)id);
        emit(generator, "    ");
        emit_type(generator, setting);
        emit_field(generator, setting);
        emit(generator, ";\n");
    }
}

void write_structs(const generator_t *generator)
{
    const stg_table_t *const table = generator->table;
    for (uint32_t i = 0; i < table->group_count; i++) {
        const stg_group_t *const group = &table->groups[i];
        const stg_setting_t setting = stg_group_setting(table, group);
        emit_comment(generator, stg_text(table, setting.record->help));
        emit(generator, "struct @_%s_t {\n    const char *name_;\n", stg_name(setting));
        write_fields(generator, group->id + 1, group->member_count);
        emit(generator, "};\n\n");
    }
    emit(generator, "struct @_values {\n");
    write_fields(generator, 0, table->setting_count);
    for (uint32_t i = 0; i < table->group_count; i++) {
        const stg_group_t *const group = &table->groups[i];
        const char *const name = stg_name(stg_group_setting(table, group));
        emit(generator, "    settings_map_t %s_instances_;\n    @_%s_t %s_defaults_;\n", name, name,
             name);
    }
    emit(generator, "};\n\n");
}

void write_enum_guards(const generator_t *generator)
{
    for (uint32_t id = 0; id < generator->table->record_count; id++) {
        const stg_setting_t setting = stg_setting(generator->table, (settings_id_t)id);
        if (stg_storage(setting) != STG_STORAGE_CHOICE)
            continue;
        emit(generator, "_Static_assert(sizeof(");
        emit_type_name(generator, setting);
        emit(generator, ") == sizeof(int), \"a choice is stored as an int\");\n");
    }
    emit(generator, "\n");
}
