/* Registries that are built at run time. This file stands alone so that a static program with
 * generated code does not link the schema compiler. */
#include "registry/registry.h"
#include "schema/schema.h"

settings_registry_t *settings_new(const settings_schema_t *schema)
{
    stg_table_t *const table = schema ? stg_compile(schema) : NULL;
    return table ? stg_registry_new(table, schema->sink) : NULL;
}
