/* Chooses the config files to read: the system's, the user's, buffers and the administrator's. */
#include "sources/config_file.h"

#include "support/file.h"
#include "support/limits.h"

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

bool stg_are_files_suppressed(const stg_load_t *load)
{
    return is_switched_on(load, STG_SUPPRESS_CONFIG);
}

stg_files_t stg_start_files(stg_load_t *load, const stg_source_t *source, const stg_input_t *input)
{
    return (stg_files_t){
        .load = load,
        .input = input,
        .source = *source,
        .config_file = stg_find_setting(load->table, STG_CONFIG_FILE),
    };
}

stg_wanted_t stg_wanted_by_schema(const char *name)
{
    return (stg_wanted_t){
        .name = name, .place = {.layer = SETTINGS_LAYER_DEFAULT}, .is_optional = true};
}

static void read_listed(stg_files_t *files, stg_span_t names)
{
    for (size_t i = 0; i < names.count; i++) {
        stg_wanted_t wanted = stg_wanted_by_schema(stg_word(files->load->table, names, i));
        wanted.is_administrators = files->source.rank == STG_RANK_POLICY;
        stg_read_named(files, wanted);
    }
}

/* Buffers stay above the files, whatever suppress_parsing was when they were read. */
static void rank_buffers(stg_load_t *load, stg_rank_t rank)
{
    for (settings_id_t id = 0; id >= 0; id = stg_next_id(load->snapshot, id))
        stg_change_rank(load, id,
                        rank == STG_RANK_BUFFER ? STG_RANK_BUFFER_OVER_ENV : STG_RANK_BUFFER, rank);
}

static stg_files_t start_config_files(stg_load_t *load, const stg_source_t *source,
                                      const stg_input_t *input)
{
    stg_files_t files = stg_start_files(load, source, input);
    if (is_switched_on(load, STG_SUPPRESS_PARSING))
        files.source.rank = STG_RANK_FILE_OVER_ENV;
    return files;
}

static void read_stand_in(stg_load_t *load, const stg_source_t *source, const stg_input_t *input)
{
    stg_files_t files = start_config_files(load, source, input);
    files.opened = (uint16_t)load->files_opened;
    stg_read_file(&files, &(stg_wanted_t){.name = input->stand_in->name,
                                          .is_rooted = input->stand_in->is_rooted,
                                          .place.layer = SETTINGS_LAYER_API});
}

static void finish_files(stg_load_t *load, const stg_source_t *source, stg_input_t *input)
{
    if (!input->stand_in || input->stand_in->was_read || input->stand_in->was_masked)
        return;
    input->stand_in->was_passed_over = stg_has_listed_folder_of(load, input->stand_in->name);
    read_stand_in(load, source, input);
}

/* A file that was cut short, or emptied, would otherwise put a running daemon back to its defaults.
 */
static void check_main_section(const stg_files_t *files)
{
    const stg_table_t *const table = files->load->table;
    if (table->header.syntax & STG_SYNTAX_NEEDS_MAIN_SECTION && files->first_text &&
        !files->has_main_section && !stg_report_errors(&files->load->report))
        stg_report_error(&files->load->report, SETTINGS_CODE_SYNTAX,
                         (stg_place_t){.layer = SETTINGS_LAYER_FILE, .name = files->first_text},
                         "the section [%s] is missing",
                         stg_word(table, table->header.main_sections, 0));
}

static void read_files(stg_load_t *load, const stg_source_t *source, stg_input_t *input)
{
    stg_files_t files = start_config_files(load, source, input);
    if (load->snapshot->buffer_count)
        rank_buffers(load, files.source.rank == STG_RANK_FILE ? STG_RANK_BUFFER
                                                              : STG_RANK_BUFFER_OVER_ENV);
    const settings_origin_t *named = stg_top_origin(load->snapshot, files.config_file);
    while (named && !named->value.as_list.count)
        named = named->shadowed;
    if (stg_are_files_suppressed(load)) {
        if (named)
            stg_report(&load->report,
                       (stg_problem_t){.severity = STG_WARNING,
                                       .code = SETTINGS_CODE_FILE,
                                       .place = stg_place_of(named)},
                       "\"%s\" is not read, since " STG_SUPPRESS_CONFIG " is on",
                       stg_excerpt_of(named->value.as_list.items[0]).text);
        return;
    }
    stg_read_standard_system_files(&files);
    read_listed(&files, load->table->header.system_files);
    if (!named) {
        stg_read_standard_user_files(&files);
        read_listed(&files, load->table->header.config_files);
    }
    for (size_t i = 0; named && i < named->value.as_list.count; i++)
        stg_read_named(&files, (stg_wanted_t){.name = named->value.as_list.items[i],
                                              .place = stg_place_of(named)});
    check_main_section(&files);
}

/* No switch of a user's has any say over these files. */
static void read_policy(stg_load_t *load, const stg_source_t *source, stg_input_t *input)
{
    stg_files_t files = stg_start_files(load, source, input);
    read_listed(&files, load->table->header.policy_files);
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
    stg_files_t files = stg_start_files(load, source, input);
    if (is_switched_on(load, STG_SUPPRESS_PARSING))
        files.source.rank = STG_RANK_BUFFER_OVER_ENV;
    files.buffer = (uint16_t)load->snapshot->buffer_count;
    if (files.buffer > STG_MAX_FILES) {
        stg_report_error(
            &load->report, SETTINGS_CODE_LIMIT,
            (stg_place_t){.layer = SETTINGS_LAYER_FILE, .name = name},
            "more buffers than the limit of 1,000; one of the same name replaces another");
        return;
    }
    load->files_opened++;
    stg_buffer_t contents = {0};
    stg_copy_contents(&contents, input->buffer_text, input->buffer_length);
    stg_read_contents(&(stg_file_t){.files = &files, .wanted.name = name}, &contents);
    stg_buffer_free(&contents);
    if (files.opened > 1)
        renumber_includes(load, files.buffer);
}

/* The handling of repeats is that of text. The JSON reader sets its own. */
#define CONFIG_FILE_SOURCE(RANK, LIFETIME)                                                         \
    {                                                                                              \
        .rank = (RANK), .layer = SETTINGS_LAYER_FILE, .lifetime = (LIFETIME),                      \
        .repeats = STG_REPEATS_WARN, .appends = true, .skips_empty = true, .is_typed = true,       \
        .is_shared = true, .prefers_current_name = true                                            \
    }

const stg_source_reader_t stg_files_reader = {
    .source = CONFIG_FILE_SOURCE(STG_RANK_FILE, STG_UNTIL_RELOAD),
    .read = read_files,
    .finish = finish_files,
};

const stg_source_reader_t stg_buffer_reader = {
    .source = CONFIG_FILE_SOURCE(STG_RANK_BUFFER, STG_UNTIL_BUFFER_REPLACED),
    .read = read_buffer,
};

const stg_source_reader_t stg_policy_reader = {
    .source = CONFIG_FILE_SOURCE(STG_RANK_POLICY, STG_UNTIL_RELOAD),
    .read = read_policy,
};

void stg_read_one_file(stg_load_t *load, const stg_input_t *input, const char *name)
{
    stg_files_t files = stg_start_files(load, &stg_files_reader.source, input);
    if (!name) {
        read_stand_in(load, &stg_files_reader.source, input);
        return;
    }
    const stg_wanted_t wanted = {.name = name, .place.layer = SETTINGS_LAYER_ARGV};
    if (*name)
        stg_read_file(&files, &wanted);
    if (!load->files_opened && !stg_report_errors(&load->report))
        stg_report_unreadable(load, &wanted, "it names no config file", 0);
}
