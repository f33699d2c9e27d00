/* Reads a config file in either format, and what it includes. */
#include "sources/config_file.h"

#include "common/text.h"
#include "support/file.h"
#include "support/limits.h"

#include <errno.h>
#include <inttypes.h>
#include <string.h>

static bool is_being_read(const stg_file_t *file)
{
    for (const stg_file_t *outer = file->wanted.includer; outer; outer = outer->wanted.includer)
        if (file->path ? outer->path && outer->device == file->device && outer->inode == file->inode
                       : file->pipe && file->pipe == outer->pipe)
            return true;
    return false;
}

/* A unit's --config, or an include that predates `standard_files`, often names a standard file. To
 * read that twice would double what it adds to lists. */
static bool has_been_read(const stg_file_t *file)
{
    stg_load_t *const load = file->files->load;
    if (!file->path || !load->table->header.standard_files)
        return false;
    char text[sizeof "ffffffffffffffff:ffffffffffffffff"];
    snprintf(text, sizeof text, "%jx:%jx", (uintmax_t)file->device, (uintmax_t)file->inode);
    const char *const key = stg_arena_string(&load->arena, text);
    struct {
        bool by_anyone, as_standard;
    } *const read =
        key ? stg_map_get_or_add(&file->files->identities, &load->arena, key, sizeof *read) : NULL;
    if (!read)
        return false;
    const bool is_repeat = file->wanted.is_standard ? read->by_anyone : read->as_standard;
    read->by_anyone = true;
    read->as_standard |= file->wanted.is_standard;
    return is_repeat;
}

/* JSON after a comment or inside an array is a mistake, but the JSON reader gives the clearer
 * message about it. */
bool stg_is_json(const char *text)
{
    text = stg_skip_space(stg_skip_byte_order_marks(text));
    while (*text == '#' || *text == '/' || *text == '*' || *text == '`')
        text = stg_skip_space(strchrnul(text, '\n'));
    return *(*text == '[' ? stg_skip_space(text + 1) : text) == '{';
}

void stg_read_contents(stg_file_t *file, stg_buffer_t *contents)
{
    stg_files_t *const files = file->files;
    stg_load_t *const load = files->load;
    const stg_file_t *const includer = file->wanted.includer;
    const char *const name = stg_arena_string(&load->snapshot->arena, file->wanted.name);
    char *const text = name ? stg_accept_text(&load->report, name, contents) : NULL;
    const uint16_t number = (uint16_t)((files->buffer ? files->buffer - 1 : 0) + ++files->opened);
    file->source = files->source;
    file->source.name = name;
    file->source.folder = stg_folder_for_values(file);
    file->source.file_number = number;
    /* An include stands for its lines, so its lists add up with those of a text that includes it.
     */
    const bool joins_includer = includer && includer->source.appends;
    file->source.appends_since = joins_includer ? includer->source.appends_since : number;
    const stg_secrecy_t secrecy_of_includer = load->report.secrecy;
    load->report.secrecy = STG_PUBLIC;
    if (text && stg_is_json(text)) {
        file->source.appends = joins_includer;
        stg_read_json(file, text);
    } else if (text) {
        files->first_text = files->first_text ? files->first_text : name;
        stg_read_text(file, text);
    }
    load->report.secrecy = secrecy_of_includer;
}

static void read_and_record(stg_file_t *file, stg_buffer_t *contents)
{
    stg_files_t *const files = file->files;
    const char *const text = stg_buffer_text(contents);
    stg_file_record_t record = stg_record_of(files, file->wanted.name, SETTINGS_FILE_READ);
    record.is_pipe = file->pipe;
    record.is_json = stg_is_json(text);
    record.ends_line = contents->length && strchr("\r\n", text[contents->length - 1]);
    record.length = contents->length;
    if (!file->pipe)
        stg_check_for_unfinished_save(files->load, &record, text);
    const size_t index = stg_add_file_record(files->load, record);
    const size_t values = files->values;
    const size_t variables = files->variables;
    const size_t secrets = files->secrets;
    stg_read_contents(file, contents);
    stg_file_record_t *const added = stg_file_record_at(files->load, index);
    if (added) {
        added->gave_value = files->values > values || files->variables > variables;
        added->gave_secret = files->secrets > secrets;
    }
}

static void read_fetched(stg_file_t *file, stg_buffer_t *contents)
{
    stg_load_t *const load = file->files->load;
    const stg_place_t place = file->wanted.place;
    if (!stg_count_file(load, place))
        return;
    if (is_being_read(file)) {
        stg_report(&load->report,
                   (stg_problem_t){.severity = STG_WARNING,
                                   .code = SETTINGS_CODE_INCLUDE_CYCLE,
                                   .place = place},
                   "\"%s\" is already being read, so it is skipped", file->wanted.name);
    } else if (file->depth > STG_MAX_INCLUDE_DEPTH) {
        stg_report_error(&load->report, SETTINGS_CODE_LIMIT, place,
                         "includes nest deeper than the limit of %d", STG_MAX_INCLUDE_DEPTH);
        load->stopped = true;
    } else if (has_been_read(file)) {
        stg_add_file_record(load,
                            stg_record_of(file->files, file->wanted.name, SETTINGS_FILE_REPEATED));
    } else {
        read_and_record(file, contents);
    }
}

void stg_read_file(stg_files_t *files, const stg_wanted_t *wanted)
{
    if (!stg_count_name(files->load, wanted->place))
        return;
    stg_file_t file = {.files = files,
                       .wanted = *wanted,
                       .depth = wanted->includer ? wanted->includer->depth + 1 : 0};
    stg_buffer_t contents = {0};
    const int error = stg_fetch(&file, &contents);
    if (!error)
        read_fetched(&file, &contents);
    else if (error == EISDIR && wanted->finding == STG_NAMED)
        stg_read_folder(files, wanted);
    else if (error != EISDIR || wanted->finding == STG_EXPECTED)
        stg_note_unread(files, wanted, error);
    stg_buffer_free(&contents);
}

void stg_read_named(stg_files_t *files, stg_wanted_t wanted)
{
    const bool may_be_two_names = wanted.continued && strpbrk(wanted.name, " ,");
    if (!stg_expand_name(files, &wanted))
        return;
    stg_buffer_t found = {0};
    if (!stg_match_pattern(files, &wanted, &found))
        stg_read_file(files, &wanted);
    else if (!found.length && may_be_two_names)
        stg_report(&files->load->report,
                   (stg_problem_t){.severity = STG_WARNING,
                                   .code = SETTINGS_CODE_AMBIGUOUS,
                                   .place = wanted.place},
                   "all of this include is one pattern, which matches nothing; write a line for "
                   "each name");
    size_t count;
    const stg_wanted_t *const matches = stg_sort_found(files->load, &found, &count);
    for (size_t i = 0; i < count; i++)
        stg_read_file(files, &matches[i]);
    stg_buffer_free(&found);
}

/* A leading - lets the file be missing, unless a file has that very name. */
void stg_include(const stg_file_t *file, uint32_t line, stg_wanted_t wanted)
{
    wanted.includer = file;
    wanted.place =
        (stg_place_t){.layer = SETTINGS_LAYER_FILE, .name = file->source.name, .line = line};
    stg_wanted_t as_it_is = wanted;
    as_it_is.is_optional = true;
    if (*wanted.name == '-' && stg_expand_name(file->files, &as_it_is) &&
        !stg_has_entry(file->files, &as_it_is)) {
        wanted.name++;
        wanted.is_optional = true;
    }
    stg_read_named(file->files, wanted);
}

void stg_file_assign(const stg_file_t *file, const stg_assignment_t *assignment)
{
    stg_load_t *const load = file->files->load;
    settings_value_t named;
    const settings_id_t id = stg_name_id(assignment->match.name);
    if (id != file->files->config_file) {
        file->files->values++;
        file->files->secrets += stg_is_secret_id(load->table, id);
        stg_assign(load, assignment);
    } else if (stg_accept_key(load, assignment) && stg_parse_assignment(load, assignment, &named)) {
        for (size_t i = 0; i < named.as_list.count; i++)
            stg_include(file, assignment->line,
                        (stg_wanted_t){.name = named.as_list.items[i], .list = assignment->text});
    }
}

stg_node_t *stg_file_open_instance(const stg_file_t *file, settings_id_t group, stg_slice_t name,
                                   uint32_t line)
{
    const stg_name_record_t group_name = {.kind = STG_NAME_CURRENT, .target = (uint32_t)group};
    stg_assignment_t assignment = {
        .source = &file->source, .match.name = &group_name, .key = "", .text = "", .line = line};
    assignment.node =
        stg_open_node(file->files->load, group, name, stg_place_of_assignment(&assignment));
    if (assignment.node)
        stg_file_assign(file, &assignment);
    return assignment.node;
}
