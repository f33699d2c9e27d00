/* Chooses the config files to read, and opens them. */
#include "sources/config_file.h"

#include "common/text.h"
#include "support/file.h"
#include "support/limits.h"
#include "types/home.h"

#include <errno.h>
#include <fcntl.h>
#include <libenv/env.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/auxv.h>
#include <unistd.h>

/* A file that someone asked for. */
typedef struct request {
    const char *name;
    const char *list; /* the text that the name was split from, or NULL */
    const stg_file_t *includer;
    stg_place_t place; /* where the file was named */
    bool optional;
} request_t;

static void report_unreadable(stg_load_t *load, const request_t *request, const char *name,
                              const char *why, int error)
{
    load->report.out_of_memory |= error == ENOMEM;
    const stg_problem_t problem = {
        .severity = STG_ERROR,
        .code = SETTINGS_CODE_FILE,
        .place = request->place,
        .secrecy =
            stg_gives_secret(load, request->list ? request->list : name) ? STG_SECRET : STG_PUBLIC,
    };
    stg_buffer_t *const text = stg_report_open(&load->report, problem);
    if (!text)
        return;
    stg_buffer_printf(text, "can't read \"%.*s\": %s", PATH_MAX, name, why);
    if (error)
        stg_put_errno(text, error);
}

static const char OPENING[] = "%env{";

static void note_variables(stg_load_t *load, const char *name)
{
    while ((name = strcasestr(name, OPENING))) {
        name += strlen(OPENING);
        stg_note_variable_read(load, name, stg_identifier_length(name));
    }
}

/* Without its variable, %env{X}%/name would lead to the root folder. */
static bool starts_with_unset_folder(stg_load_t *load, const char *name)
{
    const char *const end = strncasecmp(name, OPENING, strlen(OPENING)) ? NULL : strstr(name, "}%");
    if (!end || (end[2] && end[2] != '/'))
        return false;
    name += strlen(OPENING);
    const char *const variable = stg_arena_text(&load->arena, name, (size_t)(end - name));
    const char *const folder = variable ? secure_getenv(variable) : NULL;
    return !folder || !*folder;
}

/* Returns the name with its ~/ and %env{X}% replaced, or NULL if the file can't be read under that
 * name. */
static const char *expand_name(stg_load_t *load, const request_t *request)
{
    const char *name = stg_expand_home(request->name, &load->arena);
    const char *why_not = NULL;
    /* Messages quote the file's lines, which the user of a setuid program may have no right to
     * read. */
    if (request->place.layer == SETTINGS_LAYER_ARGV && getauxval(AT_SECURE))
        why_not = "a setuid program reads no file that its user names";
    else if (!name)
        why_not = "HOME is not set, or the program is setuid";
    else if (starts_with_unset_folder(load, name))
        why_not = "its variable is not set";
    if (why_not && !request->optional)
        report_unreadable(load, request, request->name, why_not, 0);
    if (why_not || !strchr(request->name, '%'))
        return why_not ? NULL : name;
    note_variables(load, name);
    char *expanded;
    const env_status_t status = env_expand(NULL, name, &expanded);
    if (status) {
        report_unreadable(load, request, request->name, env_status_text(status),
                          status == ENV_ERROR_MEMORY ? ENOMEM : 0);
        return NULL;
    }
    name = stg_arena_string(&load->arena, expanded);
    free(expanded);
    return name;
}

static bool is_being_read(const stg_file_t *file)
{
    for (const stg_file_t *outer = file->includer; outer; outer = outer->includer)
        if (file->path ? outer->path && outer->device == file->device && outer->inode == file->inode
                       : file->pipe && file->pipe == outer->pipe)
            return true;
    return false;
}

/* Returns 0, or an errno. */
static int open_and_read(stg_file_t *file, const char *name, const char *path,
                         stg_buffer_t *contents)
{
    const int descriptor = open(path, O_RDONLY | O_CLOEXEC | O_NOCTTY);
    if (descriptor < 0)
        return errno;
    struct stat status;
    int error = fstat(descriptor, &status) ? errno : stg_read_all(descriptor, &status, contents);
    close(descriptor);
    if (error || contents->length > STG_MAX_FILE)
        return error;
    stg_pipe_t **const pipes = file->files->pipes;
    if (!S_ISREG(status.st_mode)) {
        file->pipe = stg_remember_pipe(pipes, name, &status, contents->data, contents->length);
        return file->pipe ? 0 : ENOMEM;
    }
    if (!stg_forget_pipe(pipes, name))
        return ENOMEM;
    file->path = path;
    file->device = status.st_dev;
    file->inode = status.st_ino;
    return 0;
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

static void read_contents(stg_file_t *file, const char *name, stg_buffer_t *contents)
{
    stg_files_t *const files = file->files;
    stg_load_t *const load = files->load;
    name = stg_arena_string(&load->snapshot->arena, name);
    char *const text = name ? stg_accept_text(&load->report, name, contents) : NULL;
    const uint16_t number = (uint16_t)((files->buffer ? files->buffer - 1 : 0) + ++files->opened);
    file->source = files->source;
    file->source.name = name;
    file->source.file_number = number;
    /* An include stands for its lines, so its lists add up with those of a text that includes it.
     */
    const bool joins_includer = file->includer && file->includer->source.appends;
    file->source.appends_since = joins_includer ? file->includer->source.appends_since : number;
    const stg_secrecy_t secrecy_of_includer = load->report.secrecy;
    load->report.secrecy = STG_PUBLIC;
    if (text && stg_is_json(text)) {
        file->source.appends = joins_includer;
        stg_read_json(file, text);
    } else if (text) {
        stg_read_text(file, text);
    }
    load->report.secrecy = secrecy_of_includer;
}

static void read_and_record(stg_file_t *file, const char *name, stg_buffer_t *contents)
{
    stg_files_t *const files = file->files;
    const char *const text = stg_buffer_text(contents);
    stg_file_record_t record = {
        .name = name,
        .buffer = files->buffer,
        .is_json = stg_is_json(text),
        .ends_line = contents->length && strchr("\r\n", text[contents->length - 1]),
        .length = contents->length,
    };
    if (!file->pipe)
        stg_check_for_unfinished_save(files->load, &record, text);
    const size_t values = files->values;
    const size_t variables = files->variables;
    const size_t secrets = files->secrets;
    read_contents(file, name, contents);
    record.gave_value = files->values > values || files->variables > variables;
    record.gave_secret = files->secrets > secrets;
    stg_add_file_record(files->load, record);
}

static bool is_within_limits(stg_files_t *files, const request_t *request, int depth)
{
    stg_load_t *const load = files->load;
    if (depth > STG_MAX_INCLUDE_DEPTH)
        stg_report_error(&load->report, SETTINGS_CODE_LIMIT, request->place,
                         "includes nest deeper than the limit of %d", STG_MAX_INCLUDE_DEPTH);
    else if (files->opened >= STG_MAX_FILES)
        stg_report_error(&load->report, SETTINGS_CODE_LIMIT, request->place,
                         "more files than the limit of 1,000 in one load");
    else
        return true;
    load->stopped = true;
    return false;
}

static void read_file(stg_files_t *files, const request_t *request)
{
    stg_load_t *const load = files->load;
    const char *name = stg_load_must_stop(load) ? NULL : expand_name(load, request);
    stg_file_t file = {.files = files,
                       .includer = request->includer,
                       .depth = request->includer ? request->includer->depth + 1 : 0};
    if (!name || !*name || !is_within_limits(files, request, file.depth))
        return;
    name = stg_path_beside(load, request->includer, name);
    const char *const path = stg_path_to_open(load, name);
    stg_buffer_t contents = {0};
    file.pipe = stg_recall_pipe(*files->pipes, name,
                                files->argv_is_new && request->place.layer == SETTINGS_LAYER_ARGV);
    if (file.pipe && stg_pipe_is_replaced(file.pipe, path))
        file.pipe = NULL;
    const int error = file.pipe ? 0 : open_and_read(&file, name, path, &contents);
    if (file.pipe) {
        stg_buffer_free(&contents);
        stg_copy_contents(&contents, file.pipe->bytes, file.pipe->length);
    }
    const bool absent =
        error == ENOENT || error == ENOTDIR || (error == EACCES && access(path, F_OK) != 0);
    if (error && !(absent && request->optional)) {
        files->opened++;
        report_unreadable(load, request, name, "", error);
    } else if (!error && is_being_read(&file)) {
        files->opened++;
        stg_report(&load->report,
                   (stg_problem_t){.severity = STG_WARNING,
                                   .code = SETTINGS_CODE_INCLUDE_CYCLE,
                                   .place = request->place},
                   "\"%s\" is already being read, so it is skipped", name);
    } else if (!error) {
        read_and_record(&file, name, &contents);
    } else {
        stg_check_for_vanished_file(load, name);
    }
    stg_buffer_free(&contents);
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
        const stg_place_t place = {
            .layer = SETTINGS_LAYER_FILE, .name = file->source.name, .line = assignment->line};
        for (size_t i = 0; i < named.as_list.count; i++)
            read_file(file->files, &(request_t){.name = named.as_list.items[i],
                                                .list = assignment->text,
                                                .includer = file,
                                                .place = place});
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

/* Returns whether a source other than a file has turned the switch on. Files don't count, because
 * many generated ones say suppress_config = true. */
static bool is_switched_on(const stg_load_t *load, const char *name)
{
    const settings_id_t id = stg_find_setting(load->table, name);
    const settings_origin_t *origin = id < 0 ? NULL : stg_user_origin(load->snapshot, id);
    while (origin && origin->layer == SETTINGS_LAYER_FILE)
        origin = origin->shadowed;
    return origin && stg_rank_is_user(origin->rank) && origin->value.as_bool;
}

/* Under suppress_parsing, the files take `rank_over_env` in place of their source's rank. */
static stg_files_t start_files(stg_load_t *load, const stg_source_t *source,
                               const stg_input_t *input, stg_rank_t rank_over_env)
{
    stg_files_t files = {
        .load = load,
        .pipes = input->pipes,
        .argv_is_new = input->options.words != NULL,
        .source = *source,
        .config_file = stg_find_setting(load->table, STG_CONFIG_FILE),
    };
    if (is_switched_on(load, STG_SUPPRESS_PARSING))
        files.source.rank = rank_over_env;
    return files;
}

static void read_listed(stg_files_t *files, stg_span_t names)
{
    const stg_table_t *const table = files->load->table;
    for (size_t i = 0; i < names.count; i++)
        read_file(files, &(request_t){.name = stg_word(table, names, i),
                                      .place = {.layer = SETTINGS_LAYER_DEFAULT},
                                      .optional = true});
}

/* Buffers stay above the files, whatever suppress_parsing was when they were read. */
static void rank_buffers(stg_load_t *load, stg_rank_t rank)
{
    for (settings_id_t id = 0; id >= 0; id = stg_next_id(load->snapshot, id))
        stg_change_rank(load, id,
                        rank == STG_RANK_BUFFER ? STG_RANK_BUFFER_OVER_ENV : STG_RANK_BUFFER, rank);
}

static void read_files(stg_load_t *load, const stg_source_t *source, stg_input_t *input)
{
    stg_files_t files = start_files(load, source, input, STG_RANK_FILE_OVER_ENV);
    if (load->snapshot->buffer_count)
        rank_buffers(load, files.source.rank == STG_RANK_FILE ? STG_RANK_BUFFER
                                                              : STG_RANK_BUFFER_OVER_ENV);
    const settings_origin_t *named = stg_top_origin(load->snapshot, files.config_file);
    while (named && !named->value.as_list.count)
        named = named->shadowed;
    if (is_switched_on(load, STG_SUPPRESS_CONFIG)) {
        if (named)
            stg_report(&load->report,
                       (stg_problem_t){.severity = STG_WARNING,
                                       .code = SETTINGS_CODE_FILE,
                                       .place = stg_place_of(named)},
                       "\"%s\" is not read, since " STG_SUPPRESS_CONFIG " is on",
                       stg_excerpt_of(named->value.as_list.items[0]).text);
        return;
    }
    read_listed(&files, load->table->header.system_files);
    if (!named)
        read_listed(&files, load->table->header.config_files);
    for (size_t i = 0; named && i < named->value.as_list.count; i++)
        read_file(&files, &(request_t){.name = named->value.as_list.items[i],
                                       .place = stg_place_of(named)});
}

/* What a buffer included is replaced along with it, so all of that takes the buffer's number. */
static void renumber_includes(const stg_load_t *load, uint16_t buffer)
{
    for (settings_id_t id = 0; id >= 0; id = stg_next_id(load->snapshot, id))
        for (settings_origin_t *at = *stg_chain_of(load->snapshot, id); at; at = at->shadowed)
            if (at->lifetime == STG_UNTIL_BUFFER_REPLACED && at->file_number > buffer)
                at->file_number = buffer;
}

static void read_buffer(stg_load_t *load, const stg_source_t *source, stg_input_t *input)
{
    const char *const name = input->buffer_name;
    stg_files_t files = start_files(load, source, input, STG_RANK_BUFFER_OVER_ENV);
    files.buffer = (uint16_t)load->snapshot->buffer_count;
    if (files.buffer > STG_MAX_FILES) {
        stg_report_error(
            &load->report, SETTINGS_CODE_LIMIT,
            (stg_place_t){.layer = SETTINGS_LAYER_FILE, .name = name},
            "more buffers than the limit of 1,000; one of the same name replaces another");
        return;
    }
    stg_buffer_t contents = {0};
    stg_copy_contents(&contents, input->buffer_text, input->buffer_length);
    read_contents(&(stg_file_t){.files = &files}, name, &contents);
    stg_buffer_free(&contents);
    if (files.opened > 1)
        renumber_includes(load, files.buffer);
}

/* The policies for repeats are those of text. The JSON reader sets its own. */
const stg_source_reader_t stg_files_reader = {
    .source = {.rank = STG_RANK_FILE,
               .layer = SETTINGS_LAYER_FILE,
               .lifetime = STG_UNTIL_RELOAD,
               .repeats = STG_REPEATS_WARN,
               .appends = true,
               .skips_empty = true,
               .is_typed = true,
               .is_shared = true,
               .prefers_current_name = true},
    .read = read_files,
};

const stg_source_reader_t stg_buffer_reader = {
    .source = {.rank = STG_RANK_BUFFER,
               .layer = SETTINGS_LAYER_FILE,
               .lifetime = STG_UNTIL_BUFFER_REPLACED,
               .repeats = STG_REPEATS_WARN,
               .appends = true,
               .skips_empty = true,
               .is_typed = true,
               .is_shared = true,
               .prefers_current_name = true},
    .read = read_buffer,
};
