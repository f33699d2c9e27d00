/* Gathering a schema's declarations. Nothing is judged until it is compiled. */
#include "schema/schema.h"

#include <stdlib.h>
#include <string.h>

settings_schema_t *settings_schema_new(void)
{
    return calloc(1, sizeof(settings_schema_t));
}

void settings_schema_free(settings_schema_t *schema)
{
    if (schema)
        stg_arena_free(&schema->arena);
    free(schema);
}

void settings_schema_on_diagnostic(settings_schema_t *schema, settings_diagnostic_fn *sink,
                                   void *data)
{
    if (schema)
        schema->sink = (stg_sink_t){.call = sink, .data = data};
}

static stg_key_t new_key(settings_schema_t *schema, settings_pair_t key, stg_place_t place)
{
    return (stg_key_t){
        .name = stg_arena_string(&schema->arena, key.key),
        .text = stg_arena_string(&schema->arena, key.text),
        .place = place,
        .position = ++schema->position,
    };
}

void stg_declare_section(settings_schema_t *schema, settings_section_t kind, const char *name,
                         stg_place_t place)
{
    stg_section_t *const section = stg_arena_alloc(&schema->arena, sizeof *section);
    if (!section)
        return;
    *section =
        (stg_section_t){.kind = kind,
                        .head = new_key(schema, (settings_pair_t){.key = name, .text = ""}, place),
                        .last = &section->head};
    *(schema->last ? &schema->last->next : &schema->sections) = section;
    schema->last = section;
}

void stg_declare_key(settings_schema_t *schema, settings_pair_t key, stg_place_t place)
{
    stg_key_t *const added = stg_arena_alloc(&schema->arena, sizeof *added);
    if (schema->arena.failed)
        return;
    *added = new_key(schema, key, place);
    schema->last->last->next = added;
    schema->last->last = added;
}

settings_status_t stg_schema_finish_call(settings_schema_t *schema, stg_report_t *report)
{
    report->out_of_memory |= schema->arena.failed;
    const settings_status_t status = stg_report_finish(report);
    stg_report_deliver(report, schema->sink);
    if (!schema->status)
        schema->status = status;
    return status;
}

static settings_status_t report_misuse(settings_schema_t *schema, const char *how)
{
    stg_report_t report = {0};
    stg_report_error(&report, SETTINGS_CODE_SCHEMA, (stg_place_t){.layer = SETTINGS_LAYER_API},
                     "%s", how);
    stg_schema_finish_call(schema, &report);
    return SETTINGS_ERROR_USAGE;
}

settings_status_t settings_schema_add(settings_schema_t *schema, settings_section_t section,
                                      const char *name, const settings_pair_t *keys, size_t count)
{
    if (!schema)
        return SETTINGS_ERROR_USAGE;
    const bool named = stg_section_has_name(section);
    if ((size_t)section > SETTINGS_SECTION_COMMAND || named != (name != NULL))
        return report_misuse(
            schema, "[schema] and [retired] take no name, and every other section needs one");
    for (size_t i = 0; i < count; i++)
        if (!keys || !keys[i].key || !keys[i].text)
            return report_misuse(schema, "a key or its text is NULL");

    const stg_place_t place = {.layer = SETTINGS_LAYER_API};
    stg_declare_section(schema, section, name ? name : "", place);
    for (size_t i = 0; i < count; i++)
        stg_declare_key(schema, keys[i], place);
    return stg_schema_finish_call(schema, &(stg_report_t){0});
}

static settings_status_t bind_function(settings_schema_t *schema, stg_role_t role, const char *name,
                                       stg_bound_function_t function)
{
    if (!schema)
        return SETTINGS_ERROR_USAGE;
    if (!name || !function.code)
        return report_misuse(schema, "a function to bind, or its name, is NULL");
    stg_map_put(&schema->bound[role], &schema->arena, stg_arena_string(&schema->arena, name),
                strlen(name), stg_arena_copy(&schema->arena, &function, sizeof function));
    return stg_schema_finish_call(schema, &(stg_report_t){0});
}

settings_status_t settings_schema_bind_check(settings_schema_t *schema, const char *function,
                                             settings_check_fn *check, void *data)
{
    return bind_function(schema, STG_ROLE_CHECK, function,
                         (stg_bound_function_t){.code = (stg_any_fn *)check, .data = data});
}

settings_status_t settings_schema_bind_computed(settings_schema_t *schema, const char *function,
                                                settings_computed_fn *computed, void *data)
{
    return bind_function(schema, STG_ROLE_COMPUTED, function,
                         (stg_bound_function_t){.code = (stg_any_fn *)computed, .data = data});
}

settings_status_t settings_schema_bind_translate(settings_schema_t *schema, const char *function,
                                                 settings_translate_fn *translate, void *data)
{
    return bind_function(schema, STG_ROLE_TRANSLATE, function,
                         (stg_bound_function_t){.code = (stg_any_fn *)translate, .data = data});
}

settings_status_t settings_schema_bind_validate(settings_schema_t *schema, const char *function,
                                                settings_validate_fn *validate, void *data)
{
    return bind_function(schema, STG_ROLE_VALIDATE, function,
                         (stg_bound_function_t){.code = (stg_any_fn *)validate, .data = data});
}
