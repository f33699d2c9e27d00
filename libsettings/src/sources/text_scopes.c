/* Instances and maps in a text file: the sections and keys that open them, and the keys inside. */
#include "sources/dialect.h"
#include "sources/keys.h"
#include "sources/sections.h"
#include "sources/text_reader.h"

#include "common/text.h"
#include "support/quotes.h"

#include <string.h>

/* Returns the name without the white space around it, and without its quotes if it has any. */
static stg_slice_t unquoted(stg_text_reader_t *reader, stg_slice_t name)
{
    while (name.length && stg_is_space(*name.text))
        name = (stg_slice_t){.text = name.text + 1, .length = name.length - 1};
    name.length = stg_trimmed_length(name.text, name.length);
    const char *const last = name.text + name.length - 1;
    if (!name.length || !stg_is_quote(*name.text)) {
        stg_warn_of_bare_name(reader, name);
        return name;
    }
    if (stg_closing_quote(name.text) != last) {
        stg_report_error(&reader->load->report, SETTINGS_CODE_SYNTAX, reader->line->place,
                         "a name that starts with a quote must end with the closing one");
        return name;
    }
    char *const copy = stg_arena_alloc(&reader->arena, name.length);
    return copy ? (stg_slice_t){.text = copy, .length = stg_unquote(name.text, last, copy)} : name;
}

static void enter_map(stg_text_reader_t *reader, stg_path_t map)
{
    if (map.instance.text)
        map.instance = unquoted(reader, map.instance);
    reader->scope.map = map;
}

/* Every listing shows the names of instances, so `[pool www password=x]` must not become one. */
static bool has_stray_secret(stg_text_reader_t *reader, stg_slice_t name)
{
    const stg_ini_line_t *const line = reader->line;
    const char *const written = line->kind == STG_INI_SECTION ? line->key : line->value;
    const char *const quote = strpbrk(written, "\"'");
    const bool is_quoted = quote && !memchr(written, '=', (size_t)(quote - written));
    if (!memchr(name.text, '=', name.length) || is_quoted ||
        !stg_gives_secret(reader->load, written))
        return false;
    stg_report_error(&reader->load->report, SETTINGS_CODE_SYNTAX, reader->line->place,
                     "a secret seems to stand in an instance's name; give it a line of its own, or "
                     "put the name in quotes");
    return true;
}

static void enter_instance(stg_text_reader_t *reader, settings_id_t group, stg_slice_t name)
{
    stg_node_t *const instance =
        has_stray_secret(reader, name)
            ? NULL
            : stg_file_open_instance(reader->file, group, name, reader->line->place.line);
    reader->scope = (stg_scope_t){.instance = instance, .is_refused = !instance};
}

static const stg_group_t *find_bare_group(const stg_table_t *table)
{
    for (size_t i = 0; i < table->group_count; i++)
        if (table->groups[i].bare_sections)
            return &table->groups[i];
    return NULL;
}

/* The section is not the name of a map, and does not start with that of a group. */
static void enter_other_section(stg_text_reader_t *reader, stg_slice_t name)
{
    const stg_table_t *const table = reader->load->table;
    stg_files_t *const files = reader->file->files;
    const stg_slice_t word = {.text = name.text, .length = strcspn(name.text, ".: \t")};
    if (!name.length || stg_is_plain_section(files, name.text, name.length) ||
        stg_find_group(table, name.text, name.length))
        return;
    const stg_group_t *const bare = find_bare_group(table);
    if (word.length < name.length && stg_refuse_mistyped_group(files, word, reader->line->place))
        reader->scope.is_refused = true;
    else if (bare)
        enter_instance(reader, (settings_id_t)bare->id, unquoted(reader, name));
}

void stg_enter_section(stg_text_reader_t *reader)
{
    const stg_table_t *const table = reader->load->table;
    const stg_slice_t name = {.text = reader->line->key, .length = strlen(reader->line->key)};
    const bool is_main = stg_is_main_section(table, name.text);
    reader->section = is_main ? "" : name.text;
    reader->scope = (stg_scope_t){0};
    reader->file->files->has_main_section |= is_main;
    if (is_main || table->record_count == table->setting_count)
        return;
    const stg_path_t path = stg_find_section(table, name.text);
    if (stg_names_map(table, path.match.name))
        enter_map(reader, path);
    else if (path.match.name &&
             !(path.instance.text[-1] == '.' &&
               stg_is_plain_section(reader->file->files, name.text, name.length)))
        enter_instance(reader, stg_name_id(path.match.name), unquoted(reader, path.instance));
    else if (table->group_count)
        enter_other_section(reader, name);
}

/* Other programs paste an included file into its includer, and their users keep the inside of one
 * section in such a file. A key that is no member there means what it does in any file. */
void stg_continue_scope(stg_text_reader_t *reader, const stg_text_reader_t *includer)
{
    const stg_scope_t *const scope = &includer->scope;
    if (scope->map.match.name) {
        reader->scope.map = scope->map;
        reader->section = includer->section;
    } else if (scope->instance && !scope->is_opened_by_key) {
        reader->scope = (stg_scope_t){.instance = scope->instance, .takes_plain_keys = true};
    }
}

void stg_hand_back_scope(stg_text_reader_t *includer, const stg_text_reader_t *reader)
{
    stg_arena_t *const arena = &includer->arena;
    const char *const section = stg_arena_string(arena, reader->section);
    const stg_slice_t instance = reader->scope.map.instance;
    /* An edit could not tell which section a new line would come to stand in. */
    if (includer->file->mentions && reader->has_entered_scope)
        stg_report_error(&includer->load->report, SETTINGS_CODE_SYNTAX, includer->line->place,
                         "this include opens a section, so the file can only be edited by hand");
    if (!reader->has_entered_scope)
        return;
    includer->has_entered_scope = true;
    includer->section = section ? section : "";
    includer->scope = reader->scope;
    if (instance.text)
        includer->scope.map.instance.text = stg_arena_text(arena, instance.text, instance.length);
}

bool stg_open_by_key(stg_text_reader_t *reader)
{
    const stg_table_t *const table = reader->load->table;
    const stg_ini_line_t *const line = reader->line;
    const stg_name_record_t *const group =
        reader->has_openers && !reader->scope.map.match.name
            ? stg_find_in_scope(table, STG_SCOPE_OPENERS, line->key, strlen(line->key))
            : NULL;
    if (!group)
        return false;
    /* An instance's section ends here, and would otherwise stand in the way of plain keys. */
    if (reader->scope.instance && !reader->scope.takes_plain_keys)
        reader->section = "";
    const stg_assignment_t key = {.match.name = group, .key = line->key, .text = ""};
    reader->load->report.secrecy = stg_track_secrets(reader, &key);
    reader->in_secret = false;
    const char *const name = stg_read_value(reader, &(stg_ini_value_t){0});
    reader->scope = (stg_scope_t){.is_refused = true};
    if (name)
        enter_instance(reader, stg_name_id(group),
                       (stg_slice_t){.text = name, .length = strlen(name)});
    reader->scope.takes_plain_keys = reader->scope.is_opened_by_key = true;
    return true;
}

/* An entry's key may be quoted. A bare one runs up to the =, so it may hold a colon or a space. But
 * `key: a=b` and `key a=b` are a key and a value, as they are everywhere. */
static size_t entry_key_length(const stg_ini_line_t *line)
{
    const char *const text = line->text;
    const size_t first_word = line->extents.key.end - line->extents.key.start;
    const char *const close = stg_is_quote(*text) ? stg_closing_quote(text) : NULL;
    if (close)
        return (size_t)(close + 1 - text);
    const char *const equals = text + strcspn(text, "=#;");
    const char *const blank = text + strcspn(text, " \t");
    if (*equals != '=' ||
        (blank < equals && (blank[-1] == ':' || blank[1] == ':' || !stg_is_space(equals[-1]))))
        return first_word;
    return stg_trimmed_length(text, (size_t)(equals - text));
}

static void look_up_entry(stg_text_reader_t *reader, stg_assignment_t *assignment,
                          stg_ini_line_t *split)
{
    const size_t length = entry_key_length(reader->line);
    *split = stg_ini_with_key_length(reader->line, length);
    assignment->key = reader->section;
    assignment->key_length = strlen(reader->section);
    assignment->match = reader->scope.map.match;
    assignment->instance = reader->scope.map.instance;
    assignment->entry = unquoted(reader, (stg_slice_t){.text = split->text, .length = length});
}

static stg_path_t look_up(const stg_text_reader_t *reader, const char *key, size_t length)
{
    const stg_table_t *const table = reader->load->table;
    const stg_node_t *const instance = reader->scope.instance;
    const stg_path_t member =
        instance ? stg_look_up_member(table, stg_group_of(stg_setting(table, instance->head)), key,
                                      length)
                 : (stg_path_t){0};
    if (member.match.name || (instance && !reader->scope.takes_plain_keys) ||
        stg_look_up_key(table, reader->section, key, length).match.name)
        return member;
    return stg_look_up_path(table, reader->section, key, length);
}

bool stg_look_up_in_scope(stg_text_reader_t *reader, stg_assignment_t *assignment,
                          stg_ini_line_t *split)
{
    const stg_table_t *const table = reader->load->table;
    const stg_ini_line_t *const line = reader->line;
    if (table->record_count == table->setting_count)
        return false;
    if (reader->scope.map.match.name) {
        look_up_entry(reader, assignment, split);
        reader->line = split;
        return true;
    }
    const size_t length =
        strpbrk(line->key, "[\"'") ? stg_path_length(line->text) : assignment->key_length;
    const stg_path_t path = look_up(reader, line->text, length);
    if (!path.match.name && stg_find_member_variable(table, line->text, length).match.name &&
        !stg_look_up_key(table, reader->section, line->text, length).match.name &&
        stg_match_member_variable(reader->load, &reader->file->files->spellings, assignment))
        return true;
    if (!path.match.name) {
        const bool is_plain =
            reader->scope.takes_plain_keys &&
            stg_look_up_key(table, reader->section, line->text, length).match.name;
        stg_set_instance(assignment, is_plain ? NULL : reader->scope.instance);
        return assignment->node != NULL;
    }
    if (length != assignment->key_length) {
        *split = stg_ini_with_key_length(line, length);
        reader->line = split;
    }
    if (stg_name_id(path.match.name) >= 0 && table->settings[stg_name_id(path.match.name)].group)
        stg_set_instance(assignment, reader->scope.instance);
    assignment->key_length = length;
    stg_set_target(assignment, path);
    if (path.instance.text)
        assignment->instance = unquoted(reader, path.instance);
    if (path.entry.text)
        assignment->entry = unquoted(reader, path.entry);
    return true;
}
