#include "schema/compiler.h"

#include "common/text.h"

#include <string.h>

/* Returns the index of the new entry, and keeps the table pointing at what may have moved. */
static uint32_t append(stg_compiler_t *compiler, stg_buffer_t *pool, const void *entry, size_t size,
                       size_t unit)
{
    const stg_compiled_t *const out = compiler->out;
    const size_t index = pool->length / unit;
    stg_buffer_add(pool, entry, size);
    compiler->table->text = out->text.data;
    compiler->table->words = (const void *)out->words.data;
    compiler->table->clauses = (const void *)out->clauses.data;
    compiler->table->constants = (const void *)out->constants.data;
    compiler->table->functions = (const void *)out->functions.data;
    return pool->failed ? 0 : (uint32_t)index;
}

bool stg_pool_start(stg_compiler_t *compiler)
{
    append(compiler, &compiler->out->text, "", 1, 1);
    stg_add_word(compiler, &(settings_table_span_t){0}, 0);
    stg_add_clause(compiler, &(settings_table_span_t){0}, (settings_table_clause_t){0});
    stg_add_constant(compiler, &(settings_value_t){.as_list = {0}});
    stg_add_function(compiler, &(settings_table_function_t){0});
    return !stg_lacks_memory(compiler);
}

bool stg_lacks_memory(const stg_compiler_t *compiler)
{
    const stg_compiled_t *const out = compiler->out;
    return out->text.failed || out->words.failed || out->clauses.failed || out->constants.failed ||
           out->functions.failed || out->arena.failed || compiler->arena.failed ||
           compiler->scratch.failed || compiler->why.failed;
}

settings_table_text_t stg_add_text(stg_compiler_t *compiler, const char *text)
{
    return text && *text ? append(compiler, &compiler->out->text, text, strlen(text) + 1, 1) : 0;
}

settings_table_text_t stg_category_text(stg_compiler_t *compiler, const char *name, bool create)
{
    const size_t length = strlen(name);
    char *const key = stg_arena_text(&compiler->arena, name, length);
    if (!key)
        return 0;
    for (char *at = key; *at; at++)
        *at = stg_lower(*at);
    const settings_table_text_t *const known = stg_map_get(&compiler->categories, key, length);
    if (known || !create)
        return known ? *known : 0;
    const settings_table_text_t text = stg_add_text(compiler, name);
    stg_map_put(&compiler->categories, &compiler->arena, key, length,
                stg_arena_copy(&compiler->arena, &text, sizeof text));
    return text;
}

settings_table_index_t stg_add_constant(stg_compiler_t *compiler, const settings_value_t *value)
{
    return append(compiler, &compiler->out->constants, value, sizeof *value, sizeof *value);
}

settings_table_index_t stg_add_function(stg_compiler_t *compiler,
                                        const settings_table_function_t *function)
{
    return append(compiler, &compiler->out->functions, function, sizeof *function,
                  sizeof *function);
}

static void extend(settings_table_span_t *span, uint32_t index)
{
    if (index && !span->count++)
        span->first = index;
}

void stg_add_word(stg_compiler_t *compiler, settings_table_span_t *span, uint32_t word)
{
    extend(span, append(compiler, &compiler->out->words, &word, sizeof word, sizeof word));
}

void stg_add_clause(stg_compiler_t *compiler, settings_table_span_t *span,
                    settings_table_clause_t clause)
{
    extend(span, append(compiler, &compiler->out->clauses, &clause, sizeof clause, sizeof clause));
}
