/* Sections for the settings that a schema has without declaring them. */
#include "schema/compiler.h"

static stg_key_t key_at(settings_pair_t pair, const stg_key_t *cause)
{
    return (stg_key_t){.name = pair.key,
                       .text = pair.text,
                       .place = cause ? cause->place : (stg_place_t){.layer = SETTINGS_LAYER_API},
                       .position = cause ? cause->position : 0};
}

void stg_add_implicit_key(stg_compiler_t *compiler, stg_section_t *section, settings_pair_t pair,
                          const stg_key_t *cause)
{
    stg_key_t *const key = stg_arena_alloc(&compiler->arena, sizeof *key);
    if (!key)
        return;
    *key = key_at(pair, cause);
    section->last->next = key;
    section->last = key;
}

stg_section_t *stg_new_implicit_setting(stg_compiler_t *compiler, const char *name,
                                        const settings_pair_t *keys, size_t count,
                                        const stg_key_t *cause)
{
    stg_section_t *const section = stg_arena_alloc(&compiler->arena, sizeof *section);
    if (!section)
        return NULL;
    *section = (stg_section_t){.kind = SETTINGS_SECTION_SETTING,
                               .head = key_at((settings_pair_t){.key = name, .text = ""}, cause),
                               .last = &section->head};
    for (size_t i = 0; i < count; i++)
        stg_add_implicit_key(compiler, section, keys[i], cause);
    return section;
}
