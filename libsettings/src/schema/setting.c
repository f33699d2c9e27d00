/* Compiles a [setting] section, except for the keys that refer to other settings. */
#include "schema/compiler.h"
#include "schema/identifiers.h"

#include "common/text.h"
#include "support/quotes.h"
#include "support/suggest.h"
#include "types/list.h"
#include "types/paths.h"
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
    ITEMS,
    REQUIRED,
    INHERITS,
    SYNONYMS,
    SOURCES,
    COUNT,
    IMPLICIT,
    POSITIONAL,
    COMMANDS,
    VALUE_NAME,
    WHOLE_ITEMS,
    SHORT_NEEDS_VALUE,
    HIDDEN,
    RELATIVE,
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
    [ITEMS] = {"items", false},
    [REQUIRED] = {"required", false},
    [INHERITS] = {"inherits", false},
    [SYNONYMS] = {"synonyms", true},
    [SOURCES] = {"sources", false},
    [COUNT] = {"count", false},
    [IMPLICIT] = {"implicit", false},
    [POSITIONAL] = {"positional", false},
    [COMMANDS] = {"commands", true},
    [VALUE_NAME] = {"value_name", false},
    [WHOLE_ITEMS] = {"whole_items", false},
    [SHORT_NEEDS_VALUE] = {"short_needs_value", false},
    [HIDDEN] = {"hidden", false},
    [RELATIVE] = {"relative", false},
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

static void read_member_names(const draft_t *draft)
{
    stg_compiler_t *const compiler = draft->compiler;
    const char *const name = strchr(draft->head->name, '.') + 1;
    if (strchr(name, '.'))
        stg_schema_error(compiler, draft->head, "groups don't nest");
    else if (!stg_is_plain_name(name) || strstr(name, "__"))
        stg_schema_error(compiler, draft->head, "the name " STG_PLAIN_NAME_RULE ", and have no __");
    static const setting_key_t plain_keys[] = {ENV, SHORT, POSITIONAL};
    for (size_t i = 0; i < sizeof plain_keys / sizeof *plain_keys; i++)
        if (draft->keys[plain_keys[i]])
            stg_schema_error(compiler, draft->keys[plain_keys[i]],
                             "a member takes no %s, which could not name an instance",
                             KEYS[plain_keys[i]].name);
    draft->record->name = stg_add_text(compiler, draft->head->name);
    stg_buffer_cut(&compiler->scratch, 0);
    stg_put_path(&compiler->scratch, draft->setting, (stg_slice_t){0}, STG_KEY_VARIABLE);
    draft->record->variable = stg_add_text(compiler, stg_buffer_text(&compiler->scratch));
}

static void read_names(const draft_t *draft)
{
    stg_compiler_t *const compiler = draft->compiler;
    const char *const name = draft->head->name;
    if (!stg_is_plain_name(name))
        stg_schema_error(compiler, draft->head, "the name " STG_PLAIN_NAME_RULE);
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

/* An array is declared as a list with `items`, and a group by a section of its own. */
static bool may_be_named(settings_type_t type, bool for_items)
{
    const stg_storage_t storage = stg_type(type)->storage;
    if (type == SETTINGS_TYPE_ARRAY || type == SETTINGS_TYPE_GROUP)
        return false;
    return !for_items || (storage != STG_STORAGE_LIST && storage != STG_STORAGE_RANGES &&
                          storage != STG_STORAGE_MAP);
}

static settings_type_t read_type(const draft_t *draft, setting_key_t which)
{
    const stg_key_t *const key = draft->keys[which];
    const char *const text = stg_key_text(draft->compiler, key, NULL);
    stg_suggestion_t suggestion = stg_suggestion_for(text, strlen(text));
    stg_buffer_t *const names = &draft->compiler->scratch;
    stg_buffer_cut(names, 0);
    for (settings_type_t type = SETTINGS_TYPE_BOOL; stg_type(type); type++)
        if (may_be_named(type, which == ITEMS) && stg_is_same_name(text, stg_type(type)->name))
            return type;
    for (settings_type_t type = SETTINGS_TYPE_BOOL; stg_type(type); type++) {
        if (!may_be_named(type, which == ITEMS))
            continue;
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
    if (!draft->record->choices.count || draft->record->items)
        stg_schema_error(draft->compiler, key,
                         "unknown_items is for a list of strings, and needs choices");
}

bool stg_check_unit(stg_compiler_t *compiler, const stg_key_t *key, stg_setting_t setting,
                    const char *unit)
{
    stg_parse_t one = {
        .setting = setting, .arena = &compiler->arena, .why = &compiler->why, .unit = unit};
    if (*unit && !strpbrk(unit, "0123456789") &&
        stg_type_of(setting)->parse(&one, "1", &(settings_value_t){0}))
        return true;
    stg_schema_error(compiler, key, "\"%s\" is no unit of %s", stg_excerpt_of(unit).text,
                     stg_type_of(setting)->accepts);
    return false;
}

static void read_unit(const draft_t *draft, const stg_key_t *key)
{
    const char *const unit = stg_key_text(draft->compiler, key, NULL);
    if (stg_check_unit(draft->compiler, key, draft->setting, unit))
        draft->record->unit = stg_add_text(draft->compiler, unit);
}

static stg_index_t read_limit(const draft_t *draft, setting_key_t which)
{
    const stg_key_t *const key =
        key_for_type(draft, which, stg_storage_is_ordered(stg_storage(draft->setting)));
    settings_value_t limit;
    /* The minimum is read first, so parsing within limits refuses a maximum below it. */
    return key && stg_key_parse(draft->compiler, key, draft->setting,
                                stg_key_text(draft->compiler, key, NULL), true, &limit)
               ? stg_add_constant(draft->compiler, draft->setting, &limit)
               : 0;
}

/* A negative default or a fallback's test shows that negative durations mean something. */
static void forbid_negative_duration(const draft_t *draft, double initial)
{
    if (draft->record->type == SETTINGS_TYPE_DURATION && !draft->keys[MIN] && initial >= 0 &&
        !draft->keys[FALLBACK])
        draft->record->min =
            stg_add_constant(draft->compiler, draft->setting, &(settings_value_t){.as_double = 0});
}

static void read_default(const draft_t *draft)
{
    stg_compiler_t *const compiler = draft->compiler;
    const stg_storage_t storage = stg_storage(draft->setting);
    const stg_key_t *const key = draft->keys[DEFAULT];
    const char *const separators =
        stg_arena_string(&compiler->arena, stg_separators(draft->setting));
    const char *const text =
        stg_key_text(compiler, key, stg_is_split(draft->setting) ? separators : NULL);
    const bool needs_none =
        stg_has_flag(draft->setting, SETTINGS_FLAG_REQUIRED) || draft->keys[INHERITS];
    settings_value_t value = stg_value_zero(storage);
    stg_parse_t zero = {.setting = draft->setting, .why = &compiler->why};
    if (*text && !stg_key_parse(compiler, key, draft->setting, text, true, &value))
        value = stg_value_zero(storage);
    else if (!*text && !needs_none && !stg_check_limits(&zero, &value))
        stg_schema_error(compiler, draft->head, "it needs a default, since 0 %s",
                         stg_buffer_text(&compiler->why));
    forbid_negative_duration(draft, value.as_double);
    draft->record->offset = stg_add_field(compiler, stg_storage_size(storage));
    stg_value_store(draft->setting, compiler->defaults, &value);
}

static uint32_t read_flag(const draft_t *draft, setting_key_t which, settings_flag_t flag)
{
    return stg_key_flag(draft->compiler, draft->keys[which]) ? (uint32_t)flag : 0;
}

static void read_flags(const draft_t *draft)
{
    draft->record->flags = read_flag(draft, SECRET, SETTINGS_FLAG_SECRET) |
                           read_flag(draft, FIXED, SETTINGS_FLAG_FIXED) |
                           read_flag(draft, READONLY, SETTINGS_FLAG_READONLY) |
                           read_flag(draft, REQUIRED, SETTINGS_FLAG_REQUIRED);
}

/* A setting that must be set, or that inherits, would never use another value of the schema's. */
static void refuse_other_defaults(const draft_t *draft, setting_key_t beside)
{
    static const setting_key_t others[] = {DEFAULT, COMPUTED, FALLBACK};
    for (size_t i = 0; i < sizeof others / sizeof *others; i++)
        if (draft->keys[others[i]])
            stg_schema_error(draft->compiler, draft->keys[others[i]],
                             "a setting with %s takes no %s", KEYS[beside].name,
                             KEYS[others[i]].name);
}

static void check_required(const draft_t *draft)
{
    if (!stg_has_flag(draft->setting, SETTINGS_FLAG_REQUIRED))
        return;
    refuse_other_defaults(draft, REQUIRED);
    if (stg_has_flag(draft->setting, SETTINGS_FLAG_READONLY))
        stg_schema_error(draft->compiler, draft->keys[REQUIRED],
                         "no user could set it, since it is readonly");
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

/* Reads the keys that say what one value may be. They apply to the items where there are any. */
static void read_value_keys(const draft_t *draft)
{
    stg_setting_record_t *const record = draft->record;
    const bool is_choice = record->type == SETTINGS_TYPE_CHOICE;
    stg_compile_choices(
        draft->compiler,
        key_for_type(draft, CHOICES, is_choice || record->type == SETTINGS_TYPE_LIST), record);
    if (is_choice && !record->choices.count)
        stg_schema_error(draft->compiler, draft->head, "a choice needs choices");
    if (key_for_type(draft, UNIT,
                     record->type == SETTINGS_TYPE_SIZE || record->type == SETTINGS_TYPE_DURATION))
        read_unit(draft, draft->keys[UNIT]);
    record->min = read_limit(draft, MIN);
    record->max = read_limit(draft, MAX);
}

static void add_item_record(const draft_t *draft, settings_type_t type)
{
    stg_compiler_t *const compiler = draft->compiler;
    const settings_id_t id = (settings_id_t)compiler->table->record_count++;
    draft_t item = *draft;
    item.record = &compiler->settings[id];
    item.setting = stg_setting(compiler->table, id);
    *item.record = (stg_setting_record_t){.type = type,
                                          .flags = draft->record->flags & SETTINGS_FLAG_SECRET,
                                          .name = draft->record->name};
    item.keys[FALLBACK] = NULL;
    read_value_keys(&item);
    forbid_negative_duration(&item, 0);
    draft->record->items = (uint32_t)id;
    draft->record->choices = item.record->choices;
    if (draft->record->type == SETTINGS_TYPE_LIST &&
        stg_storage(item.setting) != STG_STORAGE_STRING)
        draft->record->type = SETTINGS_TYPE_ARRAY;
}

/* A list of strings is what a list has always been, so it needs no record for its items. */
static void read_items(const draft_t *draft)
{
    const bool is_map = draft->record->type == SETTINGS_TYPE_MAP;
    const bool is_list =
        draft->record->type == SETTINGS_TYPE_LIST && !is_named(draft, STG_CONFIG_FILE);
    const settings_type_t type = key_for_type(draft, ITEMS, is_map || is_list)
                                     ? read_type(draft, ITEMS)
                                     : SETTINGS_TYPE_STRING;
    if (is_map || (is_list && type && type != SETTINGS_TYPE_STRING))
        add_item_record(draft, type ? type : SETTINGS_TYPE_STRING);
    else
        read_value_keys(draft);
}

static void read_relative(const draft_t *draft, const stg_key_t *key)
{
    static const char *const choices[] = {"none", "file", NULL};
    stg_compiler_t *const compiler = draft->compiler;
    stg_setting_record_t *const record = draft->record;
    stg_setting_record_t *const one = record->items ? &compiler->settings[record->items] : record;
    if (one->type != SETTINGS_TYPE_PATH)
        stg_schema_error(compiler, key, "relative is for a path, or for items that are paths");
    one->is_relative_to_file = record->is_relative_to_file = stg_key_choice(compiler, key, choices);
    compiler->table->header.has_relative_paths |= record->is_relative_to_file;
}

static void read_typed_keys(const draft_t *draft)
{
    stg_setting_record_t *const record = draft->record;
    const bool is_list = record->type == SETTINGS_TYPE_LIST;
    const bool is_map = record->type == SETTINGS_TYPE_MAP;
    check_loader_setting(draft);
    read_items(draft);
    if (record->type == SETTINGS_TYPE_CHOICE && is_named(draft, "values"))
        stg_schema_error(draft->compiler, draft->head,
                         "its enum would have the name of the values' struct");
    if (key_for_type(draft, SEPARATORS, is_list || is_map))
        read_separators(draft, draft->keys[SEPARATORS]);
    if (is_map && strchr(stg_separators(draft->setting), '='))
        stg_schema_error(draft->compiler, draft->keys[SEPARATORS],
                         "= can't separate a map's entries");
    if (stg_key_flag(draft->compiler, key_for_type(draft, APPEND, is_list)))
        record->flags |= SETTINGS_FLAG_APPEND;
    if (key_for_type(draft, UNKNOWN_ITEMS, is_list))
        read_unknown_items(draft, draft->keys[UNKNOWN_ITEMS]);
    if (draft->keys[RELATIVE])
        read_relative(draft, draft->keys[RELATIVE]);
    key_for_type(draft, FALLBACK, !is_map);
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
    compiler->declared[id] = (stg_declared_t){
        .section = section,
        .help = draft.keys[HELP],
        .aliases = draft.keys[ALIASES],
        .env = draft.record->group ? NULL : draft.keys[ENV],
        .fallback = draft.keys[FALLBACK],
        .fallback_max = draft.keys[FALLBACK_MAX],
        .min = draft.keys[MIN],
        .inherits = draft.keys[INHERITS],
        .synonyms = draft.keys[SYNONYMS],
        .option = {.letter = draft.record->group ? NULL : draft.keys[SHORT],
                   .count = draft.keys[COUNT],
                   .implicit = draft.keys[IMPLICIT],
                   .positional = draft.keys[POSITIONAL],
                   .commands = draft.keys[COMMANDS],
                   .sources = draft.keys[SOURCES],
                   .value_name = draft.keys[VALUE_NAME],
                   .whole_items = draft.keys[WHOLE_ITEMS],
                   .letter_needs_value = draft.keys[SHORT_NEEDS_VALUE],
                   .hidden = draft.keys[HIDDEN]},
    };
    (draft.record->group ? read_member_names : read_names)(&draft);
    draft.record->categories = stg_key_categories(compiler, draft.keys[CATEGORIES]);
    read_flags(&draft);
    check_required(&draft);
    if (draft.keys[INHERITS])
        refuse_other_defaults(&draft, INHERITS);
    draft.record->computed = stg_key_function(compiler, draft.keys[COMPUTED], STG_ROLE_COMPUTED);
    draft.record->check = stg_key_function(compiler, draft.keys[CHECK], STG_ROLE_CHECK);
    draft.record->type = read_type(&draft, TYPE);
    if (draft.record->type)
        read_typed_keys(&draft);
}

void stg_compile_help(stg_compiler_t *compiler)
{
    for (settings_id_t id = 0; stg_is_declared(compiler->table, id); id++) {
        compiler->section = compiler->declared[id].section;
        compiler->settings[id].help = stg_key_help(compiler, compiler->declared[id].help);
    }
}
