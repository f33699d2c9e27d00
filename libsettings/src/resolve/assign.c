#include "resolve/load.h"

#include "common/text.h"
#include "resolve/calls.h"
#include "support/limits.h"
#include "types/value.h"

#include <stdlib.h>
#include <string.h>

/* The messages about a secret itself quote nothing, so they need not be withheld. */
static bool holds_stray_secret(stg_load_t *load, const stg_assignment_t *assignment)
{
    const settings_id_t id = stg_name_id(assignment->match.name);
    return assignment->text && (id < 0 || !stg_is_secret(stg_setting(load->table, id))) &&
           stg_gives_secret(load, assignment->text);
}

static stg_buffer_t *open_problem(stg_load_t *load, const stg_assignment_t *assignment,
                                  stg_severity_t severity, settings_code_t code)
{
    const settings_id_t id = stg_name_id(assignment->match.name);
    const stg_source_t *const source = assignment->source;
    stg_buffer_t *const text = stg_report_open(
        &load->report,
        (stg_problem_t){
            .severity = severity,
            .code = code,
            .place = {.layer = source->layer, .name = source->name, .line = assignment->line},
            .setting = id < 0 ? NULL : stg_name(stg_setting(load->table, id)),
            .secrecy = holds_stray_secret(load, assignment) ? STG_SECRET : STG_PUBLIC});
    if (text)
        stg_buffer_puts(text, stg_excerpt(assignment->key, assignment->key_length).text);
    return text;
}

stg_buffer_t *stg_open_key_problem(stg_load_t *load, const stg_assignment_t *assignment,
                                   stg_severity_t severity, settings_code_t code)
{
    stg_buffer_t *const text = open_problem(load, assignment, severity, code);
    if (text)
        stg_buffer_puts(text, ": ");
    return text;
}

void stg_report_key(stg_load_t *load, const stg_assignment_t *assignment, stg_severity_t severity,
                    settings_code_t code, const char *format, ...)
{
    stg_buffer_t *const text = stg_open_key_problem(load, assignment, severity, code);
    va_list args;
    va_start(args, format);
    if (text)
        stg_buffer_vprintf(text, format, args);
    va_end(args);
}

void stg_put_name_like(stg_buffer_t *out, stg_setting_t setting, stg_key_style_t style,
                       const char *key, size_t length)
{
    if (style == STG_KEY_OPTION)
        stg_put_option(out, setting.table, stg_name(setting));
    else if (style == STG_KEY_VARIABLE || stg_prefix_length(setting.table, key, length))
        stg_buffer_puts(out, stg_variable(setting));
    else
        stg_buffer_puts(out, stg_name(setting));
}

static void warn_of_old_name(stg_load_t *load, const stg_assignment_t *assignment)
{
    const stg_table_t *const table = load->table;
    const stg_match_t match = assignment->match;
    stg_buffer_t *const text =
        open_problem(load, assignment, STG_WARNING, SETTINGS_CODE_DEPRECATED);
    if (!text)
        return;
    stg_buffer_puts(text, " is deprecated; use ");
    const stg_setting_t setting = stg_setting(table, stg_name_id(match.name));
    if (assignment->negated)
        stg_put_negation(text, table, stg_name(setting));
    else
        stg_put_name_like(text, setting, assignment->source->key_style, assignment->key,
                          assignment->key_length);
    if (match.name->kind != STG_NAME_ALIAS)
        stg_buffer_printf(text, ", and likewise for every name that starts with %s",
                          match.old_prefix);
}

bool stg_accept_key(stg_load_t *load, const stg_assignment_t *assignment)
{
    const stg_name_record_t *const name = assignment->match.name;
    if (name->kind == STG_NAME_RETIRED) {
        stg_buffer_t *const text =
            open_problem(load, assignment, STG_WARNING, SETTINGS_CODE_RETIRED);
        if (text)
            stg_buffer_printf(text, " is retired and has no effect: %s",
                              stg_retirement(load->table, name));
        return false;
    }
    if (name->kind == STG_NAME_ALIAS) {
        warn_of_old_name(load, assignment);
    } else if (assignment->match.old_prefix && !load->warned_of_prefix) {
        load->warned_of_prefix = true;
        warn_of_old_name(load, assignment);
    }
    return true;
}

const char *stg_expand_home(const char *path, stg_arena_t *arena)
{
    if (path[0] != '~' || (path[1] && path[1] != '/'))
        return path;
    const char *const home = secure_getenv("HOME");
    if (!home || !*home)
        return NULL;
    const size_t length = strlen(home) - (path[1] && home[strlen(home) - 1] == '/');
    char *const expanded = stg_arena_alloc(arena, length + strlen(path));
    if (!expanded)
        return "";
    memcpy(mempcpy(expanded, home, length), path + 1, strlen(path + 1) + 1);
    return expanded;
}

static bool expand_path(stg_parse_t *parse, settings_value_t *value)
{
    value->as_string = stg_expand_home(value->as_string, parse->arena);
    if (value->as_string)
        return true;
    parse->code = SETTINGS_CODE_UNDEFINED;
    stg_buffer_cut(parse->why, 0);
    stg_buffer_puts(parse->why, "starts with ~, but HOME is not set");
    return false;
}

static void mark_rejected(stg_load_t *load, settings_id_t id)
{
    if (!load->rejected)
        load->rejected = stg_arena_zeroed(&load->arena, load->table->setting_count, sizeof(bool));
    if (load->rejected)
        load->rejected[id] = true;
}

static void warn_of_unknown_items(stg_load_t *load, const stg_assignment_t *assignment,
                                  settings_list_t list)
{
    const stg_setting_t setting = stg_setting(load->table, stg_name_id(assignment->match.name));
    for (size_t i = 0; i < list.count; i++) {
        if (stg_has_word(load->table, setting.record->choices, list.items[i]))
            continue;
        if (stg_is_secret(setting))
            stg_report_key(load, assignment, STG_WARNING, SETTINGS_CODE_UNKNOWN_ITEM,
                           "an item is unknown, so it has no effect");
        else
            stg_report_key(load, assignment, STG_WARNING, SETTINGS_CODE_UNKNOWN_ITEM,
                           "the item \"%s\" is unknown, so it has no effect",
                           stg_excerpt_of(list.items[i]).text);
    }
}

bool stg_parse_assignment(stg_load_t *load, const stg_assignment_t *assignment,
                          settings_value_t *value)
{
    const settings_id_t id = stg_name_id(assignment->match.name);
    const stg_setting_t setting = stg_setting(load->table, id);
    const char *const ambiguity =
        assignment->source->is_typed && !assignment->is_exact
            ? stg_find_ambiguity(setting, assignment->text, assignment->written)
            : NULL;
    if (ambiguity)
        stg_report_key(load, assignment, STG_WARNING, SETTINGS_CODE_AMBIGUOUS, "%s", ambiguity);
    stg_parse_t parse = {.setting = setting,
                         .arena = &load->snapshot->arena,
                         .why = &load->why,
                         .code = SETTINGS_CODE_BAD_VALUE,
                         .unknown_items_allowed = load->unknown_allowed};
    const bool parsed = stg_parse_value(&parse, assignment->text, value);
    if (parsed && parse.unknown_items_allowed < load->unknown_allowed)
        warn_of_unknown_items(load, assignment, value->as_list);
    load->unknown_allowed = parse.unknown_items_allowed;
    if (parsed && (setting.record->type != SETTINGS_TYPE_PATH || expand_path(&parse, value)) &&
        (!setting.record->check || stg_run_check(load, assignment, value)))
        return true;
    mark_rejected(load, id);
    stg_buffer_t *const text = stg_open_key_problem(load, assignment, STG_ERROR, parse.code);
    /* The quotes may be ours: those around the items of a JSON array, or the files of --config. */
    stg_buffer_t list = {0};
    if (text && parsed && setting.record->type == SETTINGS_TYPE_LIST && *assignment->text == '"')
        stg_print_value(&list, setting, value);
    if (text)
        stg_put_refusal(text, &parse, list.length ? stg_buffer_text(&list) : assignment->text);
    load->report.out_of_memory |= list.failed;
    stg_buffer_free(&list);
    return false;
}

/* Returns the link to the newest assignment of the source's rank whose file has a number from
 * `first` to `last`, or NULL. */
static settings_origin_t **find_earlier(const stg_load_t *load, settings_id_t id,
                                        const stg_source_t *source, uint16_t first, uint16_t last)
{
    settings_origin_t **link = &load->snapshot->chains[id];
    while (*link && ((*link)->rank > source->rank ||
                     ((*link)->rank == source->rank && (*link)->file_number > last)))
        link = &(*link)->shadowed;
    return *link && (*link)->rank == source->rank && (*link)->file_number >= first ? link : NULL;
}

static void report_repeat(stg_load_t *load, const stg_assignment_t *assignment,
                          const settings_origin_t *earlier, const settings_value_t *value)
{
    const stg_setting_t setting = stg_setting(load->table, stg_name_id(assignment->match.name));
    const stg_repeats_t repeats = assignment->source->repeats;
    if (repeats == STG_REPEATS_LAST_WINS ||
        (repeats == STG_REPEATS_WARN &&
         stg_value_equal(stg_storage(setting), &earlier->value, value)))
        return;
    stg_buffer_t *const text =
        open_problem(load, assignment, repeats == STG_REPEATS_WARN ? STG_WARNING : STG_ERROR,
                     SETTINGS_CODE_REPEATED_KEY);
    if (text)
        stg_buffer_printf(text, " was already set on line %u; %s", (unsigned)earlier->line,
                          repeats == STG_REPEATS_WARN ? "this later value is used"
                                                      : "keep one of the two");
}

static size_t room_for(size_t count)
{
    size_t room = 1;
    while (room <= count)
        room *= 2;
    return room;
}

/* Puts the earlier items first. Every list that can be added to is made here, with room to spare,
 * so that many repeats take linear time. */
static void append(stg_load_t *load, settings_list_t earlier, settings_list_t *list)
{
    const size_t count = earlier.count + list->count;
    union {
        const char *const *read;
        const char **written;
    } items = {earlier.items};
    if (!earlier.count || room_for(earlier.count) <= count) {
        items.written = stg_arena_alloc(&load->snapshot->arena, room_for(count) * sizeof(char *));
        for (size_t i = 0; items.written && i < earlier.count; i++)
            items.written[i] = earlier.items[i];
    }
    if (!items.written)
        return;
    memcpy(items.written + earlier.count, list->items, (list->count + 1) * sizeof(char *));
    *list = (settings_list_t){.items = items.read, .count = count};
}

/* Whether an earlier assignment of the same source stays, and the new one is dropped. */
static bool is_beaten_by(const settings_origin_t *origin, const settings_origin_t *earlier,
                         const stg_source_t *source)
{
    return earlier->spelling < origin->spelling ||
           (earlier->spelling == origin->spelling && source->repeats == STG_REPEATS_FIRST_WINS);
}

static stg_spelling_t spelling_of(stg_match_t match)
{
    return (match.name->kind == STG_NAME_ALIAS ? STG_SPELT_ALIAS : STG_SPELT_CURRENT) |
           (match.old_prefix ? STG_SPELT_OLD_PREFIX : STG_SPELT_CURRENT);
}

static void add_assignment(stg_load_t *load, const stg_assignment_t *assignment,
                           const settings_value_t *value)
{
    const stg_source_t *const source = assignment->source;
    const settings_id_t id = stg_name_id(assignment->match.name);
    settings_origin_t origin = {
        .value = *value,
        .name = source->name,
        .rank = source->rank,
        .layer = source->layer,
        .lifetime = source->lifetime,
        .key_style = source->key_style,
        .spelling =
            source->prefers_current_name ? spelling_of(assignment->match) : STG_SPELT_CURRENT,
        .line = assignment->line,
        .file_number = source->file_number,
    };
    settings_origin_t **earlier =
        find_earlier(load, id, source, source->file_number, source->file_number);
    if (source->appends && stg_has_flag(stg_setting(load->table, id), SETTINGS_FLAG_APPEND)) {
        if (earlier && source->repeats == STG_REPEATS_FAIL)
            report_repeat(load, assignment, *earlier, value);
        earlier = find_earlier(load, id, source, source->appends_since, UINT16_MAX);
        if (origin.value.as_list.count)
            append(load, earlier ? (*earlier)->value.as_list : (settings_list_t){0},
                   &origin.value.as_list);
    } else if (earlier && is_beaten_by(&origin, *earlier, source)) {
        return;
    } else if (earlier && (*earlier)->spelling == origin.spelling) {
        report_repeat(load, assignment, *earlier, value);
    }
    if (earlier)
        stg_remove_origin(load, id, earlier);
    if (!origin.name)
        origin.name =
            stg_arena_text(&load->snapshot->arena, assignment->key, assignment->key_length);
    stg_add_origin(load, id, &origin);
}

void stg_assign(stg_load_t *load, const stg_assignment_t *assignment)
{
    if (!stg_accept_key(load, assignment))
        return;
    const stg_setting_t setting = stg_setting(load->table, stg_name_id(assignment->match.name));
    if (!*stg_skip_space(assignment->text) && !stg_storage_can_be_empty(stg_storage(setting)) &&
        assignment->source->skips_empty)
        return;

    settings_value_t value = {.as_list = {0}};
    if (stg_has_flag(setting, SETTINGS_FLAG_READONLY))
        stg_report_key(load, assignment, STG_ERROR, SETTINGS_CODE_READONLY,
                       "it is read-only: a fact about this host, which can't be set");
    else if (strnlen(assignment->text, STG_MAX_LINE + 1) > STG_MAX_LINE)
        stg_report_key(load, assignment, STG_ERROR, SETTINGS_CODE_LIMIT,
                       "the value is longer than the limit of 1 MiB");
    else if (stg_parse_assignment(load, assignment, &value))
        add_assignment(load, assignment, &value);

    if (load->snapshot->arena.total > STG_MAX_HELD && !load->stopped) {
        load->stopped = true;
        stg_report_key(load, assignment, STG_ERROR, SETTINGS_CODE_LIMIT,
                       "the values up to here take more memory than the limit of 128 MiB");
    }
}
