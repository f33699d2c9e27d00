/* Parses what a source says, and adds the value to its setting's chain. */
#include "resolve/load.h"

#include "common/text.h"
#include "resolve/calls.h"
#include "support/limits.h"
#include "types/command_line.h"
#include "types/home.h"
#include "types/map.h"
#include "types/value.h"

#include <string.h>

void stg_set_instance(stg_assignment_t *assignment, stg_node_t *instance)
{
    assignment->node = instance;
    assignment->instance = stg_instance_of((stg_setting_t){.node = instance});
}

void stg_set_target(stg_assignment_t *assignment, stg_path_t path)
{
    assignment->match = path.match;
    assignment->entry = path.entry;
    if (path.instance.text) {
        assignment->instance = path.instance;
        assignment->node = NULL;
    }
    if (path.entry.text)
        assignment->key_length = (size_t)(path.entry.text - assignment->key) - strlen("[");
}

static bool expand_paths(stg_parse_t *parse, const stg_source_t *source, settings_value_t *value)
{
    if (stg_expand_home_paths(parse->setting, value, parse->arena)) {
        stg_expand_relative_paths(parse->setting, value, source->folder, parse->arena);
        return true;
    }
    parse->code = SETTINGS_CODE_UNDEFINED;
    stg_buffer_cut(parse->why, 0);
    stg_buffer_puts(parse->why, "starts with ~, but HOME is not set");
    return false;
}

static void mark_rejected(stg_load_t *load, settings_id_t id)
{
    if (!load->rejected)
        load->rejected =
            stg_arena_zeroed(&load->arena, load->table->declaration_count, sizeof(bool));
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

static bool may_be_ambiguous(const stg_assignment_t *assignment)
{
    return assignment->source->is_typed && !assignment->is_exact;
}

static void warn_of_ambiguity(stg_load_t *load, const stg_assignment_t *assignment,
                              const char *warning)
{
    if (warning)
        stg_report_key(load, assignment, STG_WARNING, SETTINGS_CODE_AMBIGUOUS, "%s", warning);
}

bool stg_parse_assignment(stg_load_t *load, const stg_assignment_t *assignment,
                          settings_value_t *value)
{
    const settings_id_t id = stg_name_id(assignment->match.name);
    const stg_setting_t setting = stg_value_setting(load->table, assignment);
    if (may_be_ambiguous(assignment))
        warn_of_ambiguity(load, assignment,
                          stg_find_ambiguity(setting, assignment->text, assignment->written));
    stg_parse_t parse = {.setting = setting,
                         .arena = &load->snapshot->arena,
                         .why = &load->why,
                         .unit = stg_unit_of_name(load->table, assignment->match.name),
                         .code = SETTINGS_CODE_BAD_VALUE,
                         .unknown_items_allowed = load->unknown_allowed};
    const bool parsed = stg_parse_value(&parse, assignment->text, value);
    if (parsed && parse.unknown_items_allowed < load->unknown_allowed)
        warn_of_unknown_items(load, assignment, value->as_list);
    load->unknown_allowed = parse.unknown_items_allowed;
    if (parsed && (assignment->keeps_tilde || expand_paths(&parse, assignment->source, value)) &&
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

void stg_check_whole_value(stg_load_t *load, stg_setting_t setting, const settings_origin_t *origin)
{
    const stg_source_t source = {.layer = origin->layer, .name = origin->name};
    stg_name_record_t name;
    stg_assignment_t assignment = stg_own_assignment(load, setting, &source, &name);
    assignment.line = origin->line;
    if (stg_run_check(load, &assignment, &origin->value))
        return;
    mark_rejected(load, stg_declared_id(setting));
    stg_report_key(load, &assignment, STG_ERROR, SETTINGS_CODE_BAD_VALUE, "it %s",
                   stg_buffer_text(&load->why));
}

/* Returns the link to the newest assignment of the source's rank whose file has a number from
 * `first` to `last`, or NULL. */
static settings_origin_t **find_earlier(const stg_load_t *load, settings_id_t id,
                                        const stg_source_t *source, uint16_t first, uint16_t last)
{
    settings_origin_t **link = stg_chain_of(load->snapshot, id);
    while (*link && ((*link)->rank > source->rank ||
                     ((*link)->rank == source->rank && (*link)->file_number > last)))
        link = &(*link)->shadowed;
    return *link && (*link)->rank == source->rank && (*link)->file_number >= first ? link : NULL;
}

static void report_repeat(stg_load_t *load, const stg_assignment_t *assignment,
                          const settings_origin_t *earlier, const settings_value_t *value)
{
    const stg_setting_t setting = stg_value_setting(load->table, assignment);
    const stg_repeats_t repeats = assignment->source->repeats;
    if (repeats == STG_REPEATS_LAST_WINS ||
        (repeats == STG_REPEATS_WARN && stg_value_equal(setting, &earlier->value, value)))
        return;
    stg_buffer_t *const text =
        stg_open_problem(load, assignment, repeats == STG_REPEATS_WARN ? STG_WARNING : STG_ERROR,
                         SETTINGS_CODE_REPEATED_KEY);
    if (!text)
        return;
    if (earlier->line)
        stg_buffer_printf(text, " was already set on line %u", (unsigned)earlier->line);
    else
        stg_buffer_printf(text, " was already set by %s", earlier->name);
    stg_buffer_puts(text, repeats == STG_REPEATS_WARN ? "; this later value is used"
                                                      : "; keep one of the two");
}

/* Whether an earlier assignment of the same source stays, and the new one is dropped. */
static bool is_beaten_by(const settings_origin_t *origin, const settings_origin_t *earlier,
                         const stg_source_t *source)
{
    return earlier->spelling < origin->spelling ||
           (earlier->spelling == origin->spelling && source->repeats == STG_REPEATS_FIRST_WINS);
}

/* Joins a list to the earlier one that it adds up with, and returns the link to that, or NULL. What
 * lies further below an addition is joined to it only by stg_add_up. */
static settings_origin_t **join_earlier(stg_load_t *load, const stg_assignment_t *assignment,
                                        settings_id_t id, settings_origin_t *origin)
{
    const stg_source_t *const source = assignment->source;
    const stg_setting_t setting = stg_value_setting(load->table, assignment);
    const bool appends = stg_has_flag(setting, SETTINGS_FLAG_APPEND);
    settings_origin_t **earlier = find_earlier(load, id, source, source->appends_since, UINT16_MAX);
    if (earlier && !appends &&
        (!(*earlier)->adds || (*earlier)->file_number != source->file_number))
        earlier = NULL;
    if (!origin->value.as_array.count)
        return earlier;
    origin->adds = earlier ? (*earlier)->adds : assignment->adds;
    load->has_additions |= origin->adds;
    stg_append(load, setting, earlier ? (*earlier)->value.as_array : (settings_array_t){.count = 0},
               &origin->value.as_array);
    return earlier;
}

static void add_assignment(stg_load_t *load, const stg_assignment_t *assignment, settings_id_t id,
                           const settings_value_t *value)
{
    const stg_source_t *const source = assignment->source;
    const stg_setting_t setting = stg_value_setting(load->table, assignment);
    settings_origin_t origin = {
        .value = *value,
        .name = source->name,
        .rank = source->rank,
        .layer = source->layer,
        .lifetime = source->lifetime,
        .key_style = source->key_style,
        .spelling =
            source->prefers_current_name ? stg_spelling_of(assignment->match) : STG_SPELT_CURRENT,
        .line = assignment->line,
        .order = load->next_order++,
        .file_number = source->file_number,
    };
    settings_origin_t **earlier =
        find_earlier(load, id, source, source->file_number, source->file_number);
    if (assignment->adds && !value->as_array.count)
        return;
    if (assignment->adds || (source->appends && stg_has_flag(setting, SETTINGS_FLAG_APPEND))) {
        if (earlier && source->repeats == STG_REPEATS_FAIL)
            report_repeat(load, assignment, *earlier, value);
        earlier = join_earlier(load, assignment, id, &origin);
    } else if (earlier && (stg_is_group(setting) || is_beaten_by(&origin, *earlier, source))) {
        return;
    } else if (earlier && (*earlier)->spelling == origin.spelling) {
        report_repeat(load, assignment, *earlier, value);
    }
    if (earlier) {
        origin.order = (*earlier)->order;
        stg_remove_origin(load, id, earlier);
    }
    if (assignment->recorded) {
        origin.layer = assignment->recorded->layer;
        origin.name = assignment->recorded->name;
        origin.line = assignment->recorded->line;
    }
    if (!origin.name)
        origin.name =
            stg_arena_text(&load->snapshot->arena, assignment->key, assignment->key_length);
    stg_add_origin(load, id, &origin);
}

static bool is_skipped(const stg_table_t *table, const stg_assignment_t *assignment)
{
    return !*stg_skip_space(assignment->text) && assignment->source->skips_empty &&
           !stg_storage_can_be_empty(stg_storage(stg_value_setting(table, assignment)));
}

static void assign_value(stg_load_t *load, const stg_assignment_t *assignment, settings_id_t id)
{
    settings_value_t value = {.as_list = {0}};
    if (stg_parse_assignment(load, assignment, &value))
        add_assignment(load, assignment, id, &value);
}

static void assign_entry(stg_load_t *load, const stg_assignment_t *assignment, settings_id_t map)
{
    const stg_node_t *const entry =
        is_skipped(load->table, assignment)
            ? NULL
            : stg_open_node(load, map, assignment->entry, stg_place_of_assignment(assignment));
    if (entry)
        assign_value(load, assignment, entry->id);
}

/* Assigns each pair of KEY=value,KEY=value by itself, since layers merge entry by entry. */
static void assign_pairs(stg_load_t *load, const stg_assignment_t *whole, settings_id_t map)
{
    stg_parse_t parse = {
        .setting = stg_value_setting(load->table, whole), .arena = &load->arena, .why = &load->why};
    stg_source_t source = *whole->source;
    if (source.repeats == STG_REPEATS_FIRST_WINS)
        source.repeats = STG_REPEATS_LAST_WINS;
    stg_assignment_t assignment = *whole;
    assignment.source = &source;
    assignment.written = (stg_written_t){0};
    assignment.adds = false; /* entries always merge */
    if (may_be_ambiguous(whole))
        warn_of_ambiguity(load, whole,
                          stg_find_ambiguity(parse.setting, whole->text, whole->written));
    stg_map_pair_t pair;
    for (const char *rest = whole->text; stg_next_pair(&parse, &rest, &pair);) {
        if (!pair.key || stg_load_must_stop(load))
            return;
        assignment.entry = (stg_slice_t){.text = pair.key, .length = strlen(pair.key)};
        assignment.text = pair.text;
        assignment.is_exact = pair.is_quoted;
        if (may_be_ambiguous(whole))
            warn_of_ambiguity(load, &assignment, stg_find_pair_ambiguity(&pair));
        assign_entry(load, &assignment, map);
    }
    mark_rejected(load, stg_name_id(whole->match.name));
    stg_buffer_t *const text =
        stg_open_key_problem(load, whole, STG_ERROR, SETTINGS_CODE_BAD_VALUE);
    if (text)
        stg_put_refusal(text, &parse, whole->text);
}

static void declare_instance(stg_load_t *load, const stg_assignment_t *assignment, settings_id_t id)
{
    const settings_value_t name = {.as_string = stg_node_of(load->snapshot, id)->name};
    if (*assignment->text)
        stg_report_key(load, assignment, STG_ERROR, SETTINGS_CODE_BAD_VALUE,
                       "an instance takes no value; set one of its members");
    else
        add_assignment(load, assignment, id, &name);
}

/* Returns the id of the setting, in its instance if it has one, or SETTINGS_NO_ID after an error.
 */
static settings_id_t open_target(stg_load_t *load, const stg_assignment_t *assignment,
                                 stg_setting_t setting)
{
    const stg_group_t *const group = stg_group_of(setting);
    if (!group)
        return stg_declared_id(setting);
    const stg_node_t *const instance =
        assignment->node ? assignment->node
                         : stg_open_node(load, (settings_id_t)group->id, assignment->instance,
                                         stg_place_of_assignment(assignment));
    return instance ? stg_id_in(instance, stg_declared_id(setting)) : SETTINGS_NO_ID;
}

static bool may_assign(stg_load_t *load, const stg_assignment_t *assignment, stg_setting_t setting)
{
    if (stg_has_flag(setting, SETTINGS_FLAG_READONLY) && !assignment->recorded)
        stg_report_key(load, assignment, STG_ERROR, SETTINGS_CODE_READONLY,
                       "it is read-only: a fact about this host, which can't be set");
    else if (!assignment->holds_many_words &&
             strnlen(assignment->text, STG_MAX_LINE + 1) > STG_MAX_LINE)
        stg_report_key(load, assignment, STG_ERROR, SETTINGS_CODE_LIMIT,
                       "the value is longer than the limit of 1 MiB");
    else
        return true;
    return false;
}

static bool is_from_allowed_source(stg_load_t *load, const stg_assignment_t *assignment)
{
    const settings_id_t id = stg_name_id(assignment->match.name);
    if (id < 0 || assignment->recorded ||
        stg_allows_layer(stg_setting(load->table, id), assignment->source->layer))
        return true;
    if (assignment->source->skips_refused)
        return false;
    mark_rejected(load, id);
    stg_buffer_t *const text =
        stg_open_key_problem(load, assignment, STG_ERROR, SETTINGS_CODE_WRONG_SOURCE);
    if (text) {
        stg_buffer_puts(text, "it can't be set here; set it ");
        stg_put_sources(text, stg_setting(load->table, id), assignment->instance);
    }
    return false;
}

void stg_assign(stg_load_t *load, const stg_assignment_t *assignment)
{
    if (!is_from_allowed_source(load, assignment) || !stg_accept_key(load, assignment))
        return;
    const stg_setting_t setting = stg_setting(load->table, stg_name_id(assignment->match.name));
    if (is_skipped(load->table, assignment) || !may_assign(load, assignment, setting))
        return;
    const settings_id_t id = open_target(load, assignment, setting);
    if (id < 0)
        return;
    if (stg_is_group(setting))
        declare_instance(load, assignment, id);
    else if (setting.record->type != SETTINGS_TYPE_MAP)
        assign_value(load, assignment, id);
    else if (assignment->entry.text)
        assign_entry(load, assignment, id);
    else
        assign_pairs(load, assignment, id);
    stg_check_memory(load, stg_place_of_assignment(assignment), assignment);
}
