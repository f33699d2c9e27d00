/* The program's functions that a schema names. */
#include "schema/compiler.h"
#include "schema/identifiers.h"

#include "common/text.h"

#include <string.h>

static const char *const KEY_NAMES[STG_ROLE_COUNT] = {
    [STG_ROLE_CHECK] = "check",
    [STG_ROLE_COMPUTED] = "computed",
    [STG_ROLE_TRANSLATE] = "translate_json",
    [STG_ROLE_VALIDATE] = "validate",
};

static void check_role(stg_compiler_t *compiler, const stg_key_t *key, stg_index_t index,
                       stg_role_t role)
{
    const stg_role_t other = index ? compiler->table->functions[index].role : role;
    if (other != role)
        stg_schema_error(compiler, key, "one function can't serve both %s and %s",
                         KEY_NAMES[other < role ? other : role],
                         KEY_NAMES[other < role ? role : other]);
}

stg_index_t stg_key_function(stg_compiler_t *compiler, const stg_key_t *key, stg_role_t role)
{
    if (!key)
        return 0;
    const char *const name = stg_key_text(compiler, key, NULL);
    const size_t length = strlen(name);
    if (!length || stg_identifier_length(name) != length || stg_is_c_keyword(name))
        stg_schema_error(compiler, key, "%s must be the name of a C function", KEY_NAMES[role]);
    const stg_index_t *const known = stg_map_get(&compiler->function_indexes, name, length);
    if (known) {
        check_role(compiler, key, *known, role);
        return *known;
    }

    const stg_bound_function_t *const bound =
        stg_map_get(&compiler->schema->bound[role], name, length);
    const stg_function_record_t record = {.name = stg_add_text(compiler, name), .role = role};
    const stg_index_t index =
        stg_add_function(compiler, record, bound ? *bound : (stg_bound_function_t){0});
    stg_map_put(&compiler->function_indexes, &compiler->arena, name, length,
                stg_arena_copy(&compiler->arena, &index, sizeof index));
    return index;
}

void stg_warn_of_unused_functions(stg_compiler_t *compiler)
{
    const stg_problem_t problem = {
        .severity = STG_WARNING, .code = SETTINGS_CODE_SCHEMA, .place.layer = SETTINGS_LAYER_API};
    for (stg_role_t role = 0; role < STG_ROLE_COUNT; role++) {
        const stg_map_t *const bound = &compiler->schema->bound[role];
        for (size_t i = 0; i < bound->count; i++) {
            const char *const name = stg_map_key_at(bound, i);
            if (!stg_map_get(&compiler->function_indexes, name, strlen(name)))
                stg_report(&compiler->report, problem,
                           "the function \"%s\" is bound, but no %s names it",
                           stg_excerpt_of(name).text,
                           role > STG_ROLE_COMPUTED ? KEY_NAMES[role] : "check or computed");
        }
    }
}
