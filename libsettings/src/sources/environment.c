/* Reads the environment. Unlike a file's keys, variables must be spelt exactly. */
#include "sources/config_file.h"
#include "sources/unknown.h"

#include "common/text.h"
#include "types/command_line.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/auxv.h>
#include <unistd.h>

/* Whether the variable is the prefix and then the name in capitals. */
static bool is_spelt_from(stg_slice_t variable, const char *prefix, const char *name)
{
    if (!stg_starts_with(variable.text, prefix))
        return false;
    const char *at = variable.text + strlen(prefix);
    while (*name && *at == stg_upper(*name))
        at++, name++;
    return !*name && at == variable.text + variable.length;
}

static bool is_exact(const stg_table_t *table, stg_slice_t variable, stg_match_t match)
{
    const char *const prefix = stg_text(table, table->header.env_prefix);
    const char *const name = stg_text(table, match.name->text);
    const stg_name_kind_t kind = match.name->kind;
    if (match.old_prefix)
        return kind != STG_NAME_VARIABLE && is_spelt_from(variable, match.old_prefix, name);
    if (kind != STG_NAME_CURRENT && kind != STG_NAME_VARIABLE)
        return is_spelt_from(variable, prefix, name);
    return is_spelt_from(variable, stg_variable(stg_setting(table, stg_name_id(match.name))), "");
}

static bool starts_with_any(const stg_table_t *table, stg_span_t prefixes, const char *variable)
{
    for (size_t i = 0; i < prefixes.count; i++)
        if (stg_starts_with(variable, stg_word(table, prefixes, i)))
            return true;
    return false;
}

static bool has_our_prefix(const stg_table_t *table, const char *variable)
{
    const stg_header_t *const header = &table->header;
    return (header->env_prefix && stg_starts_with(variable, stg_text(table, header->env_prefix))) ||
           starts_with_any(table, header->old_env_prefixes, variable) ||
           starts_with_any(table, header->extra_env_prefixes, variable);
}

/* Returns no match unless the variable is spelt exactly as a plain setting's. */
static stg_match_t match_exactly(const stg_table_t *table, const char *variable, size_t length)
{
    const stg_match_t match = stg_match_key(table, variable, length);
    return match.name && is_exact(table, (stg_slice_t){.text = variable, .length = length}, match)
               ? match
               : (stg_match_t){0};
}

static stg_assignment_t assignment_of(const stg_table_t *table, const stg_source_t *source,
                                      const char *variable, const char *equals)
{
    const size_t length = (size_t)(equals - variable);
    return (stg_assignment_t){
        .source = source,
        .match = match_exactly(table, variable, length),
        .key = variable,
        .key_length = length,
        .text = equals + 1,
    };
}

/* Returns the length of the secret's variable in VARIABLE_FILE, or 0 for any other variable. */
static size_t secret_length(const stg_table_t *table, const stg_assignment_t *variable)
{
    const size_t suffix = strlen(STG_FILE_SUFFIX);
    const size_t length = variable->key_length > suffix ? variable->key_length - suffix : 0;
    if (!length || !stg_starts_with(variable->key + length, STG_FILE_SUFFIX) ||
        stg_is_ignored(table, variable->key, variable->key_length))
        return 0;
    const stg_name_record_t *name = match_exactly(table, variable->key, length).name;
    if (!name)
        name = stg_find_member_variable(table, variable->key, length).match.name;
    return stg_is_secret_id(table, stg_name_id(name)) ? length : 0;
}

static void read_secret_file(stg_files_t *files, const stg_assignment_t *assignment)
{
    stg_load_t *const load = files->load;
    stg_file_t file = {.files = files,
                       .wanted = {.name = assignment->text, .place.layer = SETTINGS_LAYER_ENV}};
    stg_buffer_t contents = {0};
    const int error = stg_fetch(&file, &contents);
    /* A word that names nothing may be the secret itself, given in the wrong variable. */
    if ((error == ENOENT || error == ENAMETOOLONG) && *file.wanted.name != '/') {
        stg_add_file_record(load, stg_record_of(files, file.wanted.name, SETTINGS_FILE_MISSING));
        stg_assignment_t key = *assignment;
        key.text = NULL;
        stg_report_key(load, &key, STG_ERROR, SETTINGS_CODE_FILE,
                       "no file has this name, which is not shown since it may be the secret");
    } else if (error)
        stg_note_unread(files, &file.wanted, error);
    else if (stg_count_file(load, file.wanted.place))
        stg_assign_contents(
            files, file.wanted.name, *assignment,
            (stg_slice_t){.text = stg_buffer_text(&contents), .length = contents.length});
    stg_buffer_free(&contents);
}

/* An empty variable counts as unset here, since files for containers often declare both. */
static void assign_from_file(stg_files_t *files, const stg_assignment_t *variable, size_t length)
{
    stg_load_t *const load = files->load;
    stg_assignment_t assignment = *variable;
    assignment.source = &files->source;
    assignment.key_length = length;
    assignment.match = match_exactly(load->table, variable->key, length);
    const char *const own = stg_arena_text(&load->arena, variable->key, length);
    if (!own || !*variable->text ||
        (!assignment.match.name &&
         !(stg_match_member_variable(load, &files->spellings, &assignment) &&
           assignment.instance.text)))
        return;
    const stg_setting_t setting = stg_setting(load->table, stg_name_id(assignment.match.name));
    if (!stg_allows_layer(setting, SETTINGS_LAYER_ENV))
        return;
    assignment.key_length = variable->key_length;
    const char *const text = getenv(own);
    if (text && *text)
        stg_report_key(load, &assignment, STG_ERROR, SETTINGS_CODE_REPEATED_KEY,
                       "%s is set too; keep one of the two", own);
    else
        read_secret_file(files, &assignment);
}

static void read_environment(stg_load_t *load, const stg_source_t *source, stg_input_t *input)
{
    if (getauxval(AT_SECURE) || !environ)
        return;
    bool may_start[256] = {false};
    for (const char *at = stg_text(load->table, load->table->header.variable_initials); *at; at++)
        may_start[(unsigned char)*at] = true;
    for (char *const *variable = environ; *variable; variable++) {
        const char *const equals =
            may_start[(unsigned char)**variable] ? strchr(*variable, '=') : NULL;
        if (!equals || stg_load_must_stop(load))
            continue;
        const stg_assignment_t assignment = assignment_of(load->table, source, *variable, equals);
        if (assignment.match.name)
            stg_assign(load, &assignment);
        else if (load->table->group_count || has_our_prefix(load->table, *variable) ||
                 secret_length(load->table, &assignment))
            input->has_variables_left = true;
    }
}

void stg_read_variable_as(stg_files_t *files, const char *variable, const char *shown)
{
    stg_load_t *const load = files->load;
    stg_assignment_t assignment =
        assignment_of(load->table, &files->source, variable, strchr(variable, '='));
    const bool is_plain = assignment.match.name;
    const size_t length = is_plain ? 0 : secret_length(load->table, &assignment);
    const bool is_member =
        !is_plain && stg_match_member_variable(load, &files->spellings, &assignment);
    if (!is_member && length) {
        assign_from_file(files, &assignment, length);
        return;
    }
    assignment.key = shown;
    assignment.key_length = strcspn(shown, "=");
    if (is_plain || (is_member && assignment.instance.text))
        stg_assign(load, &assignment);
    else if (!is_member && has_our_prefix(load->table, variable) &&
             (shown != variable ||
              !stg_map_get(&load->variables_read, shown, assignment.key_length)))
        stg_report_unknown(load, &assignment, "", STG_WARNING);
}

/* The variables that name no plain setting wait until the files have been read. One may be a member
 * of an instance that a file declares, and one that a file asks for is not unknown. */
static void read_the_rest(stg_load_t *load, const stg_source_t *source, stg_input_t *input)
{
    const stg_table_t *const table = load->table;
    if (!environ)
        return;
    if (table->plugins && !getauxval(AT_SECURE))
        table->plugins->read_variables(load, source, input);
    if (!input->has_variables_left)
        return;
    stg_files_t files = stg_start_files(load, source, input);
    /* A secret's file takes the place of its own variable, which may have been set and empty. */
    files.source.repeats = STG_REPEATS_LAST_WINS;
    for (char *const *variable = environ; *variable && !stg_load_must_stop(load); variable++) {
        const char *const equals = strchr(*variable, '=');
        if (equals && !assignment_of(table, source, *variable, equals).match.name)
            stg_read_variable_as(&files, *variable, *variable);
    }
}

void stg_note_variable_read(stg_load_t *load, const char *name, size_t length)
{
    if (!has_our_prefix(load->table, name) || stg_map_get(&load->variables_read, name, length))
        return;
    const char *const copy = stg_arena_text(&load->arena, name, length);
    stg_map_put(&load->variables_read, &load->arena, copy, length, copy);
}

const stg_source_reader_t stg_environment_reader = {
    .source = {.rank = STG_RANK_ENV,
               .layer = SETTINGS_LAYER_ENV,
               .lifetime = STG_UNTIL_RELOAD,
               .key_style = STG_KEY_VARIABLE,
               .repeats = STG_REPEATS_FIRST_WINS, /* as with getenv */
               .is_shared = true,
               .skips_refused = true,
               .skips_empty = true,
               .is_typed = true,
               .prefers_current_name = true},
    .read = read_environment,
    .finish = read_the_rest,
};
