/* The functions that read values: of plain settings, of groups and their members, and of maps. */
#include "generate.h"

#include "types/paths.h"
#include "types/value.h"

typedef struct getters {
    const generator_t *generator;
    getter_form_t form;
} getters_t;

static void start_function(const getters_t *getters, const char *comment)
{
    if (getters->form == GETTER_DEFINED)
        return;
    emit_comment(getters->generator, comment);
    emit(getters->generator, getters->form == GETTER_INLINE ? "static inline " : "^_API ");
}

/* Ends a function's head. Returns whether its statements are to follow. */
static bool start_body(const getters_t *getters)
{
    emit(getters->generator, getters->form == GETTER_DECLARED ? ";\n\n" : "\n{\n");
    return getters->form != GETTER_DECLARED;
}

/* Ends a function by returning `found` as a pointer to an entry's type. C++ programs may forbid a
 * cast of C. */
static void return_entry(const generator_t *generator, const char *map)
{
    emit(generator,
         "#ifdef __cplusplus\n"
         "    return static_cast<const @_%s_entry_t *>(found);\n"
         "#else\n"
         "    return (const @_%s_entry_t *)found;\n"
         "#endif\n"
         "}\n\n",
         map, map);
}

/* Ends a function by returning the instance in `entry` if the condition holds, or else a null
 * pointer. C++ programs may forbid NULL as well. */
static void return_instance(const generator_t *generator, const char *group, const char *condition,
                            const char *entry)
{
    emit(generator,
         "#ifdef __cplusplus\n"
         "    return %s ? static_cast<const @_%s_t *>(%svalue.as_instance) : nullptr;\n"
         "#else\n"
         "    return %s ? (const @_%s_t *)%svalue.as_instance : NULL;\n"
         "#endif\n"
         "}\n\n",
         condition, group, entry, condition, group, entry);
}

static void write_getter(const getters_t *getters, stg_setting_t setting)
{
    const generator_t *const generator = getters->generator;
    const stg_group_t *const group = stg_group_of(setting);
    start_function(getters, stg_text(setting.table, setting.record->help));
    emit_type(generator, setting);
    if (group) {
        const char *const name = stg_name(stg_group_setting(setting.table, group));
        emit(generator, "@_%s_get_%s(const @_%s_t *instance)", name, stg_member_name(setting),
             name);
    } else {
        emit(generator, "@_get_%s(void)", stg_name(setting));
    }
    if (!start_body(getters))
        return;
    const stg_storage_t storage = stg_storage(setting);
    if (!group && (stg_storage_is_ordered(storage) || storage == STG_STORAGE_BOOL ||
                   storage == STG_STORAGE_CHOICE)) {
        emit(generator, "    ");
        emit_type(generator, setting);
        emit(generator, "@_result;\n    SETTINGS_TABLE2_LOAD(@_snapshot()->");
        emit_field(generator, setting);
        emit(generator, ", @_result);\n    return @_result;\n}\n\n");
        return;
    }
    emit(generator, group ? "    return instance->" : "    return @_snapshot()->");
    emit_field(generator, setting);
    emit(generator, ";\n}\n\n");
}

static void write_entry_finder(const getters_t *getters, stg_setting_t setting)
{
    const generator_t *const generator = getters->generator;
    const c_name_t name = c_name(setting);
    start_function(getters, "The entry that has exactly this key, or NULL.");
    emit(generator, "const @_%s_entry_t *@_%s_find(@_%s_t map, const char *key)", name.text,
         name.text, name.text);
    if (!start_body(getters))
        return;
    emit(generator, "    settings_map_t untyped;\n"
                    "    const void *found;\n"
                    "    __builtin_memcpy(&untyped, &map, sizeof untyped);\n"
                    "    found = settings_map_find(untyped, key);\n");
    return_entry(generator, name.text);
}

static void write_instance_finders(const getters_t *getters, const char *group)
{
    const generator_t *const generator = getters->generator;
    start_function(getters, "The instance at this place in the group's order, or NULL past the "
                            "last. It lasts as long as the values do.");
    emit(generator, "const @_%s_t *@_%s_at(const @_values_t *values, size_t index)", group, group);
    if (start_body(getters)) {
        emit(generator, "    const settings_map_t *const all = &values->%s_instances_;\n", group);
        return_instance(generator, group, "index < all->count", "all->entries[index].");
    }
    start_function(getters, "The instance that has exactly this name, or NULL.");
    emit(generator, "const @_%s_t *@_%s_find(const @_values_t *values, const char *name)", group,
         group);
    if (start_body(getters)) {
        emit(generator,
             "    const settings_entry_t *const entry = settings_map_find(values->%s_instances_, "
             "name);\n",
             group);
        return_instance(generator, group, "entry", "entry->");
    }
}

static void write_group_functions(const getters_t *getters, const char *group)
{
    const generator_t *const generator = getters->generator;
    start_function(getters, "The number of the group's instances.");
    emit(generator, "size_t @_%s_count(const @_values_t *values)", group);
    if (start_body(getters))
        emit(generator, "    return values->%s_instances_.count;\n}\n\n", group);
    write_instance_finders(getters, group);
    start_function(getters, "The name that the user gave the instance.");
    emit(generator, "const char *@_%s_name(const @_%s_t *instance)", group, group);
    if (start_body(getters))
        emit(generator, "    return instance->name_;\n}\n\n");
}

void write_getters(const generator_t *generator, getter_form_t form)
{
    const getters_t getters = {.generator = generator, .form = form};
    for (settings_id_t id = 0; stg_is_declared(generator->table, id); id++) {
        const stg_setting_t setting = stg_setting(generator->table, id);
        if (stg_is_group(setting))
            write_group_functions(&getters, stg_name(setting));
        else
            write_getter(&getters, setting);
        if (stg_storage(setting) == STG_STORAGE_MAP)
            write_entry_finder(&getters, setting);
    }
}
