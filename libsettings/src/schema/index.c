/* The index of names: settings, their own variables, aliases and retired keys. */
#include "schema/compiler.h"
#include "schema/identifiers.h"

#include "common/text.h"
#include "types/names.h"

#include <string.h>

typedef struct claim {
    stg_name_record_t name;
    const stg_section_t *section;
    const stg_key_t *key;
} claim_t;

static void add_claim(stg_compiler_t *compiler, stg_buffer_t *claims, const stg_key_t *key,
                      stg_text_offset_t text, size_t target, stg_name_kind_t kind)
{
    const claim_t claim = {.name = {.text = text, .kind = kind, .target = (uint32_t)target},
                           .section = compiler->section,
                           .key = key};
    if (stg_is_key(stg_text(compiler->table, text)))
        stg_buffer_add(claims, &claim, sizeof claim);
}

static stg_text_offset_t add_folded(stg_compiler_t *compiler, const char *name)
{
    stg_buffer_cut(&compiler->scratch, 0);
    for (; *name; name++)
        stg_buffer_putc(&compiler->scratch, stg_fold(*name));
    return stg_add_text(compiler, stg_buffer_text(&compiler->scratch));
}

/* An old name may be written as its variable was. */
static stg_text_offset_t add_old_name(stg_compiler_t *compiler, const stg_key_t *key,
                                      const char *name)
{
    const size_t prefix = stg_prefix_length(compiler->table, name, strlen(name));
    if (!stg_is_key(name + prefix))
        stg_schema_error(compiler, key, "\"%s\": a name " STG_KEY_RULE, stg_excerpt_of(name).text);
    return add_folded(compiler, name + prefix);
}

static void claim_other_names(stg_compiler_t *compiler, stg_buffer_t *claims, settings_id_t id)
{
    const stg_declared_t *const declared = &compiler->declared[id];
    stg_setting_record_t *const record = &compiler->settings[id];
    compiler->section = declared->section;
    if (declared->env) {
        const stg_text_offset_t text =
            add_folded(compiler, stg_text(compiler->table, record->variable));
        add_claim(compiler, claims, declared->env, text, (size_t)id, STG_NAME_VARIABLE);
    }
    for (const stg_key_t *key = declared->aliases; key; key = stg_repeat_of(key)) {
        const settings_list_t list = stg_key_items(compiler, key);
        for (size_t i = 0; i < list.count; i++) {
            const stg_text_offset_t text = add_old_name(compiler, key, list.items[i]);
            stg_add_word(compiler, &record->aliases, text);
            add_claim(compiler, claims, key, text, (size_t)id, STG_NAME_ALIAS);
        }
    }
}

static void claim_retired(stg_compiler_t *compiler, stg_buffer_t *claims,
                          const stg_section_t *section)
{
    stg_span_t *const retired = &compiler->table->header.retired;
    compiler->section = section;
    for (const stg_key_t *key = section->head.next; key; key = key->next) {
        const stg_text_offset_t text = add_old_name(compiler, key, key->name);
        const char *const why = stg_key_verbatim(compiler, key);
        if (!*why)
            stg_schema_error(compiler, key, "say why %s is gone", stg_excerpt_of(key->name).text);
        add_claim(compiler, claims, key, text, retired->count / 2, STG_NAME_RETIRED);
        stg_add_word(compiler, retired, text);
        stg_add_word(compiler, retired, stg_add_text(compiler, why));
    }
}

static void report_clash(stg_compiler_t *compiler, const claim_t *claim,
                         const stg_name_record_t *other, const char *how)
{
    static const char *const roles[] = {"the name of", "the variable of", "an alias of", "retired"};
    const settings_id_t id = stg_name_id(other);
    const char *const text = stg_text(compiler->table, claim->name.text);
    const bool is_variable = claim->name.kind == STG_NAME_VARIABLE;
    compiler->section = claim->section;
    stg_schema_error(
        compiler, claim->key, "\"%s\"%s is already %s%s%s",
        is_variable ? stg_variable(stg_setting(compiler->table, stg_name_id(&claim->name))) : text,
        how, roles[other->kind], id < 0 ? "" : " the setting ",
        id < 0 ? "" : stg_name(stg_setting(compiler->table, id)));
}

static bool is_own_variable(const claim_t *claim, const stg_name_record_t *other)
{
    return claim->name.kind == STG_NAME_VARIABLE && stg_name_id(other) == stg_name_id(&claim->name);
}

static void insert(stg_compiler_t *compiler, stg_name_record_t *slots, const claim_t *claim)
{
    const char *const text = stg_text(compiler->table, claim->name.text);
    stg_name_record_t *const slot = &slots[stg_name_slot(compiler->table, text, strlen(text))];
    if (!slot->text)
        *slot = claim->name;
    else if (!is_own_variable(claim, slot))
        report_clash(compiler, claim, slot, "");
}

/* A name must not read as a prefixed one, nor as an option that the library has. */
static void check_meaning(stg_compiler_t *compiler, const claim_t *claim)
{
    const stg_table_t *const table = compiler->table;
    const char *const text = stg_text(table, claim->name.text);
    const size_t length = strlen(text);
    const size_t prefix = stg_prefix_length(table, text, length);
    const stg_name_record_t *const bare =
        prefix ? stg_find_name(table, text + prefix, length - prefix) : NULL;
    if (bare && !is_own_variable(claim, bare))
        report_clash(compiler, claim, bare, ", without its prefix,");

    const stg_name_kind_t kind = claim->name.kind;
    if (kind != STG_NAME_CURRENT && kind != STG_NAME_ALIAS)
        return;
    compiler->section = claim->section;
    if (strcmp(text, "help") == 0 || strcmp(text, "config") == 0 ||
        (table->header.program_version && strcmp(text, "version") == 0))
        stg_schema_error(compiler, claim->key, "the name is reserved, for --%s", text);
    const settings_id_t negated = stg_starts_with(text, "no_")
                                      ? stg_name_id(stg_find_name(table, text + 3, length - 3))
                                      : SETTINGS_NO_ID;
    if (negated >= 0 && table->settings[negated].type == SETTINGS_TYPE_BOOL)
        stg_schema_error(compiler, claim->key, "%s is reserved, as the option that turns %s off",
                         text, text + 3);
}

/* Lets a load pass over most of the environment by its first characters. */
static void list_initials(stg_compiler_t *compiler, const claim_t *claims, size_t count)
{
    stg_table_t *const table = compiler->table;
    bool starts[256] = {false};
    starts[(unsigned char)*stg_text(table, table->header.env_prefix)] = true;
    for (size_t i = 0; i < table->header.old_env_prefixes.count; i++)
        starts[(unsigned char)*stg_word(table, table->header.old_env_prefixes, i)] = true;
    for (size_t i = 0; i < table->header.extra_env_prefixes.count; i++)
        starts[(unsigned char)*stg_word(table, table->header.extra_env_prefixes, i)] = true;
    for (settings_id_t id = 0; stg_has_setting(table, id); id++)
        starts[(unsigned char)*stg_variable(stg_setting(table, id))] = true;
    for (size_t i = 0; !table->header.env_prefix && i < count; i++)
        starts[(unsigned char)stg_upper(*stg_text(table, claims[i].name.text))] = true;
    stg_buffer_cut(&compiler->scratch, 0);
    for (size_t c = 1; c < sizeof starts; c++)
        if (starts[c])
            stg_buffer_putc(&compiler->scratch, (char)c);
    table->header.variable_initials = stg_add_text(compiler, stg_buffer_text(&compiler->scratch));
}

static void build_index(stg_compiler_t *compiler, const claim_t *claims, size_t count)
{
    stg_table_t *const table = compiler->table;
    table->name_slots = 2;
    while (table->name_slots < count * 2)
        table->name_slots *= 2;
    stg_name_record_t *const slots =
        stg_arena_zeroed(&compiler->table->arena, table->name_slots, sizeof *slots);
    if (!slots)
        return;
    table->names = slots;
    for (size_t i = 0; i < count; i++)
        insert(compiler, slots, &claims[i]);
    for (size_t i = 0; i < count; i++)
        check_meaning(compiler, &claims[i]);
    list_initials(compiler, claims, count);
}

void stg_compile_names(stg_compiler_t *compiler)
{
    stg_buffer_t claims = {0};
    for (settings_id_t id = 0; stg_has_setting(compiler->table, id); id++) {
        compiler->section = compiler->declared[id].section;
        add_claim(compiler, &claims, &compiler->section->head, compiler->settings[id].name,
                  (size_t)id, STG_NAME_CURRENT);
    }
    for (settings_id_t id = 0; stg_has_setting(compiler->table, id); id++)
        claim_other_names(compiler, &claims, id);
    for (const stg_section_t *at = compiler->schema->sections; at; at = at->next)
        if (at->kind == SETTINGS_SECTION_RETIRED)
            claim_retired(compiler, &claims, at);
    compiler->arena.failed |= claims.failed;
    if (!stg_lacks_memory(compiler))
        build_index(compiler, (const void *)claims.data, claims.length / sizeof(claim_t));
    stg_buffer_free(&claims);
}
