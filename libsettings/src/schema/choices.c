/* A setting's `choices`, with their synonyms. */
#include "schema/compiler.h"
#include "schema/identifiers.h"

#include "common/text.h"

#include <string.h>

/* Adds the scratch buffer's text to the map. Returns false if it was there already. */
static bool add_if_new(stg_compiler_t *compiler, stg_map_t *map)
{
    const stg_buffer_t *const text = &compiler->scratch;
    if (stg_map_get(map, stg_buffer_text(text), text->length))
        return false;
    const char *const key = stg_arena_text(&compiler->arena, stg_buffer_text(text), text->length);
    stg_map_put(map, &compiler->arena, key, text->length, key);
    return true;
}

static bool accept_spelling(stg_compiler_t *compiler, const stg_key_t *key, stg_map_t *seen,
                            const char *spelling)
{
    const size_t length = strlen(spelling);
    stg_buffer_cut(&compiler->scratch, 0);
    stg_put_upper(&compiler->scratch, spelling);
    if (!length || stg_is_space(*spelling) || stg_is_space(spelling[length - 1]))
        stg_schema_error(compiler, key,
                         "a choice is empty, or starts or ends with a space; write "
                         "synonyms as a|b");
    else if (!add_if_new(compiler, seen))
        stg_schema_error(compiler, key, "the choice \"%s\" is given twice; case is ignored",
                         stg_excerpt_of(spelling).text);
    else
        return true;
    return false;
}

static void check_enumerator(stg_compiler_t *compiler, const stg_key_t *key,
                             const stg_setting_record_t *record, const char *choice)
{
    stg_buffer_cut(&compiler->scratch, 0);
    stg_put_enumerator(&compiler->scratch,
                       (stg_setting_t){.table = compiler->table, .record = record}, choice);
    if (!add_if_new(compiler, &compiler->identifiers))
        stg_schema_error(compiler, key, "the choice \"%s\" would be %s in C, as another one is",
                         stg_excerpt_of(choice).text,
                         stg_excerpt_of(stg_buffer_text(&compiler->scratch)).text);
}

void stg_compile_choices(stg_compiler_t *compiler, const stg_key_t *key,
                         stg_setting_record_t *record)
{
    stg_map_t seen = {0};
    stg_buffer_t synonyms = {0};
    for (; key; key = stg_next_repeat(key)) {
        const settings_list_t list = stg_key_items(compiler, key);
        for (size_t i = 0; i < list.count; i++) {
            char *rest = stg_arena_string(&compiler->arena, list.items[i]);
            const char *const choice = strsep(&rest, "|");
            if (!choice || !accept_spelling(compiler, key, &seen, choice))
                continue;
            if (record->type == SETTINGS_TYPE_CHOICE)
                check_enumerator(compiler, key, record, choice);
            for (const char *synonym; (synonym = strsep(&rest, "|"));) {
                accept_spelling(compiler, key, &seen, synonym);
                const uint32_t pair[] = {stg_add_text(compiler, synonym), record->choices.count};
                stg_buffer_add(&synonyms, pair, sizeof pair);
            }
            stg_add_word(compiler, &record->choices, stg_add_text(compiler, choice));
        }
    }
    const uint32_t *const words = (const void *)synonyms.data;
    for (size_t i = 0; i < synonyms.length / sizeof *words; i++)
        stg_add_word(compiler, &record->synonyms, words[i]);
    compiler->arena.failed |= synonyms.failed;
    stg_buffer_free(&synonyms);
}
