/* Compiles a [setting] section, except for the keys that refer to other settings. */
#include "schema/compiler.h"
#include "schema/identifiers.h"

#include "common/text.h"
#include "support/quotes.h"
#include "support/suggest.h"
#include "types/list.h"
#include "types/names.h"
#include "types/value.h"

#include <string.h>

typedef enum setting_key {
    TYPE,
    HELP,
    DEFAULT,
    CHOICES,
    CATEGORIES,
    MIN,
    MAX,
    ENV,
    SHORT,
    ALIASES,
    SEPARATORS,
    APPEND,
    UNKNOWN_ITEMS,
    UNIT,
    SECRET,
    FIXED,
    READONLY,
    COMPUTED,
    CHECK,
    FALLBACK,
    FALLBACK_MAX,
    KEY_COUNT
} setting_key_t;

static const stg_key_spec_t KEYS[KEY_COUNT] = {
    [TYPE] = {"type", false},
    [HELP] = {"help", true},
    [DEFAULT] = {"default", false},
    [CHOICES] = {"choices", true},
    [CATEGORIES] = {"categories", true},
    [MIN] = {"min", false},
    [MAX] = {"max", false},
    [ENV] = {"env", false},
    [SHORT] = {"short", false},
    [ALIASES] = {"aliases", true},
    [SEPARATORS] = {"separators", false},
    [APPEND] = {"append", false},
    [UNKNOWN_ITEMS] = {"unknown_items", false},
    [UNIT] = {"unit", false},
    [SECRET] = {"secret", false},
    [FIXED] = {"fixed", false},
    [READONLY] = {"readonly", false},
    [COMPUTED] = {"computed", false},
    [CHECK] = {"check", false},
    [FALLBACK] = {"fallback", false},
    [FALLBACK_MAX] = {"fallback_max", false},
};

typedef struct draft {
    stg_compiler_t *compiler;
    const stg_key_t *head;
    const stg_key_t *keys[KEY_COUNT];
    stg_setting_record_t *record;
    stg_setting_t setting;
} draft_t;

static bool is_named(const draft_t *draft, const char *name)
{
    return strcmp(draft->head->name, name) == 0;
}

static void read_names(const draft_t *draft)
{
    stg_compiler_t *const compiler = draft->compiler;
    const char *const name = draft->head->name;
    if (!stg_is_plain_name(name))
        stg_schema_error(compiler, draft->head, "the name " STG_PLAIN_NAME_RULE);
    else if (stg_is_c_keyword(name))
        stg_schema_error(compiler, draft->head, "the name is a keyword of C");
    draft->record->name = stg_add_text(compiler, name);

    const char *variable = stg_key_text(compiler, draft->keys[ENV], NULL);
    if (!draft->keys[ENV]) {
        stg_buffer_cut(&compiler->scratch, 0);
        stg_buffer_puts(&compiler->scratch,
                        stg_text(compiler->table, compiler->table->header.env_prefix));
        stg_put_upper(&compiler->scratch, name);
        variable = stg_buffer_text(&compiler->scratch);
    } else if (!stg_is_key(variable) || stg_identifier_length(variable) != strlen(variable)) {
        stg_schema_error(compiler, draft->keys[ENV], "env takes up to 127 letters, digits and _");
    }
    draft->record->variable = stg_add_text(compiler, variable);
}

static void read_short_option(const draft_t *draft, const stg_key_t *key)
{
    stg_compiler_t *const compiler = draft->compiler;
    const char *letter = stg_key_text(compiler, key, NULL);
    letter += *letter == '-';
    if (!stg_is_letter(*letter) || letter[1]) {
        stg_schema_error(compiler, key, "short must be one letter");
        return;
    }
    const char **const owner = &compiler->short_options[(unsigned char)*letter];
    if (*owner)
        stg_schema_error(compiler, key, "-%c is the option of %s already", *letter, *owner);
    else if (compiler->table->header.option_prefix)
        stg_schema_error(compiler, key, "a schema with an option_prefix takes no short options");
    *owner = draft->head->name;
    draft->record->short_option = (unsigned char)*letter;
}

static settings_type_t read_type(const draft_t *draft)
{
    const stg_key_t *const key = draft->keys[TYPE];
    const char *const text = stg_key_text(draft->compiler, key, NULL);
    stg_suggestion_t suggestion = stg_suggestion_for(text, strlen(text));
    stg_buffer_t *const names = &draft->compiler->scratch;
    settings_type_t type = SETTINGS_TYPE_BOOL;
    for (; stg_type(type); type++)
        if (stg_is_same_name(text, stg_type(type)->name))
            return type;
    stg_buffer_cut(names, 0);
    for (type = SETTINGS_TYPE_BOOL; stg_type(type); type++) {
        stg_suggestion_offer(&suggestion, stg_type(type)->name);
        stg_buffer_printf(names, "%s%s", names->length ? ", " : "", stg_type(type)->name);
    }
    if (key)
        stg_schema_error(draft->compiler, key, "the type \"%s\" is not one of %s",
                         stg_excerpt_of(text).text, stg_buffer_text(names));
    else
        stg_schema_error(draft->compiler, draft->head, "it needs a type: %s",
                         stg_buffer_text(names));
    stg_suggest_in_last_error(draft->compiler, suggestion.best);
    return SETTINGS_TYPE_NONE;
}

/* Returns the key if it was given and the setting's type takes it. A key that the type does not
 * take is reported. */
static const stg_key_t *key_for_type(const draft_t *draft, setting_key_t which, bool type_takes_it)
{
    if (draft->keys[which] && !type_takes_it)
        stg_schema_error(draft->compiler, draft->keys[which], "a setting of type %s takes no %s",
                         stg_type_of(draft->setting)->name, KEYS[which].name);
    return type_takes_it ? draft->keys[which] : NULL;
}

static void read_separators(const draft_t *draft, const stg_key_t *key)
{
    stg_compiler_t *const compiler = draft->compiler;
    const char *text = stg_key_verbatim(compiler, key);
    if (!*text || strpbrk(text, "\"'"))
        stg_schema_error(compiler, key,
                         "separators can't be empty or hold a quote; write \" \" for a space");
    stg_buffer_cut(&compiler->scratch, 0);
    for (; *text; text++) {
        const bool escaped = *text == '\\' && stg_unescape(text[1]);
        text += escaped;
        stg_buffer_putc(&compiler->scratch, (char)(escaped ? stg_unescape(*text) : *text));
        if ((unsigned char)*text > '~') {
            stg_schema_error(compiler, key, "separators must be ASCII characters");
            break;
        }
    }
    draft->record->separators = stg_add_text(compiler, stg_buffer_text(&compiler->scratch));
}

static void read_unknown_items(const draft_t *draft, const stg_key_t *key)
{
    static const char *const choices[] = {"error", "warn", NULL};
    draft->record->keeps_unknown_items = stg_key_choice(draft->compiler, key, choices);
    if (!draft->record->choices.count)
        stg_schema_error(draft->compiler, key, "unknown_items needs choices");
}

static void read_unit(const draft_t *draft, const stg_key_t *key)
{
    stg_compiler_t *const compiler = draft->compiler;
    const char *const unit = stg_key_text(compiler, key, NULL);
    stg_parse_t one = {.setting = draft->setting, .arena = &compiler->arena, .why = &compiler->why};
    draft->record->unit = stg_add_text(compiler, unit);
    if (!*unit || !stg_parse_value(&one, "1", &(settings_value_t){0})) {
        draft->record->unit = 0;
        stg_schema_error(compiler, key, "\"%s\" is no unit of %s", stg_excerpt_of(unit).text,
                         stg_type_of(draft->setting)->accepts);
    }
}

static stg_index_t read_limit(const draft_t *draft, setting_key_t which)
{
    const stg_key_t *const key =
        key_for_type(draft, which, stg_storage_is_ordered(stg_storage(draft->setting)));
    settings_value_t limit;
    /* The minimum is read first, so parsing within limits refuses a maximum below it. */
    return key && stg_key_parse(draft->compiler, key, draft->setting,
                                stg_key_text(draft->compiler, key, NULL), true, &limit)
               ? stg_add_constant(draft->compiler, &limit)
               : 0;
}

static void read_default(const draft_t *draft)
{
    stg_compiler_t *const compiler = draft->compiler;
    const stg_storage_t storage = stg_storage(draft->setting);
    const stg_key_t *const key = draft->keys[DEFAULT];
    const char *const separators =
        stg_arena_string(&compiler->arena, stg_separators(draft->setting));
    const char *const text =
        stg_key_text(compiler, key, storage == STG_STORAGE_LIST ? separators : NULL);
    settings_value_t value = stg_value_zero(storage);
    stg_parse_t zero = {.setting = draft->setting, .why = &compiler->why};
    if (*text && !stg_key_parse(compiler, key, draft->setting, text, true, &value))
        value = stg_value_zero(storage);
    else if (!*text && !stg_check_limits(&zero, &value))
        stg_schema_error(compiler, draft->head, "it needs a default, since 0 %s",
                         stg_buffer_text(&compiler->why));

    /* A negative default or a fallback's test shows that negative durations mean something. */
    if (draft->record->type == SETTINGS_TYPE_DURATION && !draft->keys[MIN] &&
        !draft->keys[FALLBACK] && value.as_double >= 0)
        draft->record->min = stg_add_constant(compiler, &(settings_value_t){.as_double = 0});

    const uint32_t size = (uint32_t)stg_storage_size(storage);
    const uint32_t alignment = size < sizeof(uint64_t) ? size : sizeof(uint64_t);
    draft->record->offset = (compiler->table->values_size + alignment - 1) / alignment * alignment;
    compiler->table->values_size = draft->record->offset + size;
    stg_value_store(draft->setting, compiler->defaults, &value);
}

static void read_categories(const draft_t *draft)
{
    stg_compiler_t *const compiler = draft->compiler;
    for (const stg_key_t *key = draft->keys[CATEGORIES]; key; key = stg_next_repeat(key)) {
        const settings_list_t list = stg_key_items(compiler, key);
        for (size_t i = 0; i < list.count; i++) {
            if (!*list.items[i])
                stg_schema_error(compiler, key, "a category is empty");
            stg_add_word(compiler, &draft->record->categories,
                         stg_category_text(compiler, list.items[i], true));
        }
    }
}

static void read_flags(const draft_t *draft)
{
    stg_compiler_t *const compiler = draft->compiler;
    draft->record->flags =
        (uint32_t)((stg_key_flag(compiler, draft->keys[SECRET]) ? SETTINGS_FLAG_SECRET : 0) |
                   (stg_key_flag(compiler, draft->keys[FIXED]) ? SETTINGS_FLAG_FIXED : 0) |
                   (stg_key_flag(compiler, draft->keys[READONLY]) ? SETTINGS_FLAG_READONLY : 0));
}

/* The loader itself reads config_file and three switches, so it relies on their types. */
static void check_loader_setting(const draft_t *draft)
{
    const bool is_switch = is_named(draft, STG_STRICT_CONFIG) ||
                           is_named(draft, STG_SUPPRESS_CONFIG) ||
                           is_named(draft, STG_SUPPRESS_PARSING);
    if (is_switch && draft->record->type != SETTINGS_TYPE_BOOL)
        stg_schema_error(draft->compiler, draft->keys[TYPE],
                         "it steers loading, so it must be a bool");
    if (!is_named(draft, STG_CONFIG_FILE))
        return;
    if (draft->record->type != SETTINGS_TYPE_LIST)
        stg_schema_error(draft->compiler, draft->keys[TYPE],
                         "it names files, so it must be a list");
    if (*stg_key_text(draft->compiler, draft->keys[DEFAULT], ":;"))
        stg_schema_error(draft->compiler, draft->keys[DEFAULT],
                         "name the default files in [schema], as config_files");
    draft->record->separators = stg_add_text(draft->compiler, ":;");
}

static void read_typed_keys(const draft_t *draft)
{
    stg_setting_record_t *const record = draft->record;
    const bool is_choice = record->type == SETTINGS_TYPE_CHOICE;
    const bool is_list = record->type == SETTINGS_TYPE_LIST;
    check_loader_setting(draft);
    stg_compile_choices(draft->compiler, key_for_type(draft, CHOICES, is_choice || is_list),
                        record);
    if (is_choice && !record->choices.count)
        stg_schema_error(draft->compiler, draft->head, "a choice needs choices");
    if (is_choice && is_named(draft, "values"))
        stg_schema_error(draft->compiler, draft->head,
                         "its enum would have the name of the values' struct");
    if (key_for_type(draft, SEPARATORS, is_list))
        read_separators(draft, draft->keys[SEPARATORS]);
    if (stg_key_flag(draft->compiler, key_for_type(draft, APPEND, is_list)))
        record->flags |= SETTINGS_FLAG_APPEND;
    if (key_for_type(draft, UNKNOWN_ITEMS, is_list))
        read_unknown_items(draft, draft->keys[UNKNOWN_ITEMS]);
    if (key_for_type(draft, UNIT,
                     record->type == SETTINGS_TYPE_SIZE || record->type == SETTINGS_TYPE_DURATION))
        read_unit(draft, draft->keys[UNIT]);
    record->min = read_limit(draft, MIN);
    record->max = read_limit(draft, MAX);
    record->fallback_max = read_limit(draft, FALLBACK_MAX);
    read_default(draft);
}

void stg_compile_setting(stg_compiler_t *compiler, const stg_section_t *section, settings_id_t id)
{
    draft_t draft = {.compiler = compiler,
                     .head = &section->head,
                     .record = &compiler->settings[id],
                     .setting = stg_setting(compiler->table, id)};
    stg_collect_keys(compiler, section, KEYS, KEY_COUNT, draft.keys);
    compiler->declared[id] = (stg_declared_t){.section = section,
                                              .help = draft.keys[HELP],
                                              .aliases = draft.keys[ALIASES],
                                              .env = draft.keys[ENV],
                                              .fallback = draft.keys[FALLBACK],
                                              .fallback_max = draft.keys[FALLBACK_MAX]};
    read_names(&draft);
    if (draft.keys[SHORT])
        read_short_option(&draft, draft.keys[SHORT]);
    read_categories(&draft);
    read_flags(&draft);
    draft.record->computed = stg_key_function(compiler, draft.keys[COMPUTED], STG_ROLE_COMPUTED);
    draft.record->check = stg_key_function(compiler, draft.keys[CHECK], STG_ROLE_CHECK);
    draft.record->type = read_type(&draft);
    if (draft.record->type)
        read_typed_keys(&draft);
}

void stg_compile_help(stg_compiler_t *compiler)
{
    for (settings_id_t id = 0; stg_has_setting(compiler->table, id); id++) {
        compiler->section = compiler->declared[id].section;
        compiler->settings[id].help = stg_key_prose(compiler, compiler->declared[id].help);
        if (!compiler->settings[id].help)
            stg_schema_error(compiler, &compiler->section->head,
                             "it needs help: say what the setting does");
    }
}
