/* NAME_settings.h: the types, the getters and the calls that load. */
#include "generate.h"

#include "schema/identifiers.h"

/* Without --export, the getters read their own module's values. If the functions that load could be
 * replaced by another module's, they would load values that these getters never see. */
#define HIDDEN "__attribute__((__visibility__(\"hidden\")))"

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
    emit(generator, "} @_%s_t;\n\n", stg_name(setting));
}

static void start_declaration(const generator_t *generator, const char *comment)
{
    emit_comment(generator, comment);
    emit(generator, generator->exported ? "^_API " : HIDDEN "\n");
}

static void write_calls(const generator_t *generator)
{
    start_declaration(generator,
                      "The registry, for the settings_* functions. NULL only without memory.");
    emit(generator, "settings_registry_t *@_settings(void);\n\n");
    start_declaration(generator,
                      "Reads the files, the environment and argv, from which it removes what it "
                      "read; NULL for both skips argv. 0: go on. Below 0: errors were reported, "
                      "and nothing has changed. Above 0: --help or --version was answered.");
    emit(generator, "settings_status_t @_settings_load(int *argc, char **argv);\n\n");
    start_declaration(
        generator,
        "Reads the files and the environment again, and keeps what argv and the API gave.");
    emit(generator, "settings_status_t @_settings_reload(void);\n\n");
}

static void write_snapshot(const generator_t *generator)
{
    emit_values_struct(generator);
    emit(generator,
         "/* Hidden, so that each module has its own, and a getter reaches it directly. */\n"
         "extern settings_binding_t @_settings_binding " HIDDEN ";\n\n"
         "/* All values at one moment, for reading several that must agree. */\n"
         "static inline const @_values_t *@_snapshot(void)\n"
         "{\n"
         "    const void *const values = __atomic_load_n(&@_settings_binding.values, "
         "__ATOMIC_ACQUIRE);\n"
         "#ifdef __cplusplus\n"
         "    return static_cast<const @_values_t *>(values);\n"
         "#else\n"
         "    return (const @_values_t *)values;\n"
         "#endif\n"
         "}\n\n"
         "/* The values in a snapshot, such as a watcher's; NULL if it is another registry's. "
         "*/\n" HIDDEN "\nconst @_values_t *@_values_of(const settings_snapshot_t *snapshot);\n\n");
}

static void write_getter(const generator_t *generator, stg_setting_t setting)
{
    emit_comment(generator, stg_text(setting.table, setting.record->help));
    emit(generator, generator->exported ? "^_API " : "static inline ");
    emit_getter_head(generator, setting);
    if (generator->exported)
        emit(generator, ";\n\n");
    else
        emit_getter_body(generator, setting);
}

static void write_function_declarations(const generator_t *generator)
{
    static const char *const types[STG_ROLE_COUNT] = {
        [STG_ROLE_CHECK] = "settings_check_fn",
        [STG_ROLE_COMPUTED] = "settings_computed_fn",
        [STG_ROLE_TRANSLATE] = "settings_translate_fn",
    };
    const stg_table_t *const table = generator->table;
    if (table->function_count == 1)
        return;
    if (generator->exported)
        emit(generator, "#ifdef ^_SETTINGS_IMPLEMENTATION\n");
    emit(generator, "/* The schema names these functions, and the program defines them. */\n");
    for (uint32_t i = 1; i < table->function_count; i++)
        emit(generator, "%s %s;\n", types[table->functions[i].role],
             stg_text(table, table->functions[i].name));
    emit(generator, generator->exported ? "#endif\n\n" : "\n");
}

void write_header(const generator_t *generator)
{
    const stg_table_t *const table = generator->table;
    emit_banner(generator);
    emit(generator, "#ifndef ^_settings_h\n#define ^_settings_h\n\n#include <libsettings/%s.h>\n\n",
         generator->exported ? "settings" : "table2");
    if (generator->exported)
        emit(generator,
             "#ifndef ^_API\n#define ^_API __attribute__((visibility(\"default\")))\n#endif\n\n");
    emit(generator, "#ifdef __cplusplus\nextern \"C\" {\n#endif\n\n");
    for (settings_id_t id = 0; stg_has_setting(table, id); id++)
        if (table->settings[id].type == SETTINGS_TYPE_CHOICE)
            write_enum(generator, stg_setting(table, id));
    write_calls(generator);
    if (!generator->exported) {
        emit_macros_suspended(generator);
        write_snapshot(generator);
    }
    emit(generator, "/* A getter takes no lock, is safe in a signal handler, and gives the default "
                    "before any load. */\n\n");
    for (settings_id_t id = 0; stg_has_setting(table, id); id++)
        write_getter(generator, stg_setting(table, id));
    if (!generator->exported) {
        emit_macros_restored(generator);
        emit(generator, "\n");
    }
    write_function_declarations(generator);
    emit(generator, "#ifdef __cplusplus\n}\n#endif\n\n#endif\n");
}
