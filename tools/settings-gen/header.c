/* NAME_settings.h: the types, the getters and the calls that load. */
#include "generate.h"

/* Without --export, the getters read their own module's values. If the functions that load could be
 * replaced by another module's, they would load values that these getters never see. */
#define HIDDEN "__attribute__((__visibility__(\"hidden\")))"

#define SNAPSHOT_COMMENT                                                                           \
    "All values at one moment. After settings_reclaim, hold a snapshot instead."

static void start_declaration(const generator_t *generator, const char *comment)
{
    emit_comment(generator, comment);
    emit(generator, generator->exported ? "^_API " : HIDDEN "\n");
}

static void write_calls(const generator_t *generator)
{
    start_declaration(generator, "The registry, for the settings_* functions. NULL if there is no "
                                 "memory, or if the library is too old.");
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

static void write_snapshot_declaration(const generator_t *generator)
{
    start_declaration(generator, SNAPSHOT_COMMENT);
    emit(generator, "const @_values_t *@_snapshot(void);\n\n");
}

static void write_inline_snapshot(const generator_t *generator)
{
    emit(generator,
         "/* Hidden, so that each module has its own, and a getter reaches it directly. */\n"
         "extern settings_binding_t @_settings_binding " HIDDEN ";\n\n"
         "/* " SNAPSHOT_COMMENT " */\n"
         "static inline const @_values_t *@_snapshot(void)\n"
         "{\n"
         "    const void *const values = __atomic_load_n(&@_settings_binding.values, "
         "__ATOMIC_ACQUIRE);\n"
         "#ifdef __cplusplus\n"
         "    return static_cast<const @_values_t *>(values);\n"
         "#else\n"
         "    return (const @_values_t *)values;\n"
         "#endif\n"
         "}\n\n");
}

static void write_snapshot(const generator_t *generator)
{
    write_struct_names(generator);
    if (generator->exported) {
        write_snapshot_declaration(generator);
    } else {
        write_structs(generator);
        write_inline_snapshot(generator);
    }
    start_declaration(
        generator,
        "The values in a snapshot, such as a watcher's; NULL if it is another registry's.");
    emit(generator, "const @_values_t *@_values_of(const settings_snapshot_t *snapshot);\n\n");
}

static void write_function_declarations(const generator_t *generator)
{
    static const char *const types[STG_ROLE_COUNT] = {
        [STG_ROLE_CHECK] = "settings_check_fn",
        [STG_ROLE_COMPUTED] = "settings_computed_fn",
        [STG_ROLE_TRANSLATE] = "settings_translate_fn",
        [STG_ROLE_VALIDATE] = "settings_validate_fn",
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
    emit_banner(generator);
    emit(generator, "#ifndef ^_settings_h\n#define ^_settings_h\n\n#include <libsettings/%s.h>\n\n",
         generator->exported ? "settings" : "table2");
    if (generator->exported)
        emit(generator,
             "#ifndef ^_API\n#define ^_API __attribute__((visibility(\"default\")))\n#endif\n\n");
    emit(generator, "#ifdef __cplusplus\nextern \"C\" {\n#endif\n\n");
    write_value_types(generator);
    write_calls(generator);
    if (!generator->exported)
        emit_macros_suspended(generator);
    if (has_snapshot(generator))
        write_snapshot(generator);
    emit(generator, "/* A getter takes no lock, is safe in a signal handler, and gives the default "
                    "before any load. */\n\n");
    write_getters(generator, generator->exported ? GETTER_DECLARED : GETTER_INLINE);
    if (!generator->exported) {
        emit_macros_restored(generator);
        emit(generator, "\n");
    }
    write_function_declarations(generator);
    emit(generator, "#ifdef __cplusplus\n}\n#endif\n\n#endif\n");
}
