#include "schema/compiler.h"

#include "common/text.h"

#include <string.h>

/* Returns the index of the new entry, and keeps the table pointing at what may have moved. */
static uint32_t append(stg_compiler_t *compiler, stg_buffer_t *pool, const void *entry, size_t size,
                       size_t unit)
{
    stg_table_t *const table = compiler->table;
    const size_t index = pool->length / unit;
    stg_buffer_add(pool, entry, size);
    table->text = compiler->text.data;
    table->words = (const void *)compiler->words.data;
    table->clauses = (const void *)compiler->clauses.data;
    table->constants = (const void *)compiler->constants.data;
    table->functions = (const void *)compiler->functions.data;
    return pool->failed ? 0 : (uint32_t)index;
}

bool stg_pool_start(stg_compiler_t *compiler)
{
    append(compiler, &compiler->text, "", 1, 1);
    stg_add_word(compiler, &(stg_span_t){0}, 0);
    stg_add_clause(compiler, &(stg_span_t){0}, (stg_clause_t){0});
    stg_add_constant(compiler, (stg_setting_t){0}, &(settings_value_t){.as_list = {0}});
    stg_add_function(compiler, (stg_function_record_t){0}, (stg_bound_function_t){0});
    return !stg_lacks_memory(compiler);
}

static const void *move_to_table(stg_table_t *table, stg_buffer_t *pool)
{
    const void *const copy =
        pool->length ? stg_arena_copy(&table->arena, pool->data, pool->length) : NULL;
    table->arena.failed |= pool->failed;
    stg_buffer_free(pool);
    return copy;
}

void stg_pool_finish(stg_compiler_t *compiler)
{
    stg_table_t *const table = compiler->table;
    table->text_size = (uint32_t)compiler->text.length;
    table->word_count = (uint32_t)(compiler->words.length / sizeof *table->words);
    table->clause_count = (uint32_t)(compiler->clauses.length / sizeof *table->clauses);
    table->function_count = (uint32_t)(compiler->functions.length / sizeof *table->functions);
    table->constant_count = (uint32_t)(compiler->constants.length / sizeof *table->constants);
    table->constant_owners = move_to_table(table, &compiler->constant_owners);
    table->text = move_to_table(table, &compiler->text);
    table->words = move_to_table(table, &compiler->words);
    table->clauses = move_to_table(table, &compiler->clauses);
    table->constants = move_to_table(table, &compiler->constants);
    table->functions = move_to_table(table, &compiler->functions);
    table->function_code = move_to_table(table, &compiler->function_code);
    table->function_data = move_to_table(table, &compiler->function_data);
}

bool stg_lacks_memory(const stg_compiler_t *compiler)
{
    return compiler->text.failed || compiler->words.failed || compiler->clauses.failed ||
           compiler->constants.failed || compiler->functions.failed ||
           compiler->table->arena.failed || compiler->arena.failed || compiler->scratch.failed ||
           compiler->why.failed;
}

stg_text_offset_t stg_add_text(stg_compiler_t *compiler, const char *text)
{
    return text && *text ? append(compiler, &compiler->text, text, strlen(text) + 1, 1) : 0;
}

stg_text_offset_t stg_category_text(stg_compiler_t *compiler, const char *name, bool create)
{
    const size_t length = strlen(name);
    char *const key = stg_arena_text(&compiler->arena, name, length);
    if (!key)
        return 0;
    for (char *at = key; *at; at++)
        *at = stg_lower(*at);
    const stg_text_offset_t *const known = stg_map_get(&compiler->categories, key, length);
    if (known || !create)
        return known ? *known : 0;
    const stg_text_offset_t text = stg_add_text(compiler, name);
    stg_map_put(&compiler->categories, &compiler->arena, key, length,
                stg_arena_copy(&compiler->arena, &text, sizeof text));
    return text;
}

stg_index_t stg_add_constant(stg_compiler_t *compiler, stg_setting_t owner,
                             const settings_value_t *value)
{
    const uint32_t id = owner.record ? (uint32_t)stg_declared_id(owner) : 0;
    stg_buffer_add(&compiler->constant_owners, &id, sizeof id);
    return append(compiler, &compiler->constants, value, sizeof *value, sizeof *value);
}

stg_index_t stg_add_function(stg_compiler_t *compiler, stg_function_record_t record,
                             stg_bound_function_t bound)
{
    stg_buffer_add(&compiler->function_code, &bound.code, sizeof bound.code);
    stg_buffer_add(&compiler->function_data, &bound.data, sizeof bound.data);
    return append(compiler, &compiler->functions, &record, sizeof record, sizeof record);
}

uint32_t stg_add_field(stg_compiler_t *compiler, size_t size)
{
    const size_t alignment = size < sizeof(uint64_t) ? size : sizeof(uint64_t);
    const size_t offset = (compiler->table->values_size + alignment - 1) / alignment * alignment;
    compiler->table->values_size = (uint32_t)(offset + size);
    return (uint32_t)offset;
}

static void extend(stg_span_t *span, uint32_t index)
{
    if (index && !span->count++)
        span->first = index;
}

void stg_add_word(stg_compiler_t *compiler, stg_span_t *span, uint32_t word)
{
    extend(span, append(compiler, &compiler->words, &word, sizeof word, sizeof word));
}

void stg_add_clause(stg_compiler_t *compiler, stg_span_t *span, stg_clause_t clause)
{
    extend(span, append(compiler, &compiler->clauses, &clause, sizeof clause, sizeof clause));
}
