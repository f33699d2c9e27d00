/* NAME_settings.c: the table, and the functions that the header declares. */
#include "generate.h"

static void write_calls(const generator_t *generator)
{
    emit(generator,
         "%ssettings_binding_t @_settings_binding = {&@_table_defaults, NULL};\n\n"
         "settings_registry_t *@_settings(void)\n"
         "{\n"
         "    settings_registry_t *registry;\n"
         "    settings_table2_bind(&@_settings_binding, &@_table, &registry);\n"
         "    return registry;\n"
         "}\n\n"
         "settings_status_t @_settings_load(int *argc, char **argv)\n"
         "{\n"
         "    settings_registry_t *registry;\n"
         "    const settings_status_t status =\n"
         "        settings_table2_bind(&@_settings_binding, &@_table, &registry);\n"
         "    return status ? status : settings_load(registry, argc, argv);\n"
         "}\n\n"
         "settings_status_t @_settings_reload(void)\n"
         "{\n"
         "    return @_settings_load(NULL, NULL);\n"
         "}\n\n",
         generator->exported ? "static " : "");
}

static void write_exported_getters(const generator_t *generator)
{
    emit(generator,
         "%sconst @_values_t *@_snapshot(void)\n"
         "{\n"
         "    return (const @_values_t *)__atomic_load_n(&@_settings_binding.values, "
         "__ATOMIC_ACQUIRE);\n"
         "}\n\n",
         has_snapshot(generator) ? "" : "static ");
    write_getters(generator, GETTER_DEFINED);
}

void write_source(const generator_t *generator)
{
    emit_banner(generator);
    if (generator->exported)
        emit(generator, "#undef ^_SETTINGS_IMPLEMENTATION\n#define ^_SETTINGS_IMPLEMENTATION\n");
    emit(generator, "#include \"@_settings.h\"\n\n#include <libsettings/table2.h>\n\n");
    emit_macros_suspended(generator);
    if (!has_snapshot(generator))
        write_struct_names(generator);
    if (generator->exported)
        write_structs(generator);
    write_enum_guards(generator);
    write_table(generator);
    write_calls(generator);
    if (generator->exported)
        write_exported_getters(generator);
    if (has_snapshot(generator))
        emit(generator,
             "const @_values_t *@_values_of(const settings_snapshot_t *snapshot)\n"
             "{\n"
             "    return (const @_values_t *)settings_table2_values(&@_table, snapshot);\n"
             "}\n\n");
    emit_macros_restored(generator);
}
