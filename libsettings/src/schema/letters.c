/* The `short` keys of settings and flags. Two may have one letter if no command has both. */
#include "schema/compiler.h"

#include "common/text.h"
#include "types/command_line.h"

/* Who has one letter. */
typedef struct owners {
    const char *first;
    bool is_for_all;
    const char *by_command[];
} owners_t;

/* Returns an earlier owner of the letter under one of the commands, or NULL. */
static const char *claim(stg_compiler_t *compiler, char letter, stg_span_t commands)
{
    const stg_table_t *const table = compiler->table;
    const char *const own = compiler->section->head.name;
    const char *const key = stg_arena_text(&compiler->arena, &letter, 1);
    const size_t size = sizeof(owners_t) + stg_command_count(table) * sizeof(const char *);
    owners_t *const owners =
        key ? stg_map_get_or_add(&compiler->letters, &compiler->arena, key, size) : NULL;
    if (!owners)
        return NULL;
    const char *other = owners->is_for_all || !commands.count ? owners->first : NULL;
    owners->first = owners->first ? owners->first : own;
    owners->is_for_all |= !commands.count;
    for (size_t i = 0; i < commands.count; i++) {
        const char **const owner = &owners->by_command[table->words[commands.first + i]];
        other = other ? other : *owner;
        *owner = own;
    }
    return other;
}

uint32_t stg_key_letter(stg_compiler_t *compiler, const stg_key_t *key, stg_span_t commands)
{
    if (!key)
        return 0;
    const char *letter = stg_key_text(compiler, key, NULL);
    letter += *letter == '-';
    if ((!stg_is_letter(*letter) && !stg_is_digit(*letter)) || letter[1]) {
        stg_schema_error(compiler, key, "short must be one letter or digit");
        return 0;
    }
    const char *const other = claim(compiler, *letter, commands);
    if (other)
        stg_schema_error(compiler, key, "-%c is the option of %s already", *letter, other);
    else if (compiler->table->header.option_prefix)
        stg_schema_error(compiler, key, "a schema with an option_prefix takes no short options");
    return (unsigned char)*letter;
}
