/* Reading a schema file's sections and keys. */
#include "schema/schema.h"

#include "common/text.h"
#include "support/file.h"
#include "support/ini.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <unistd.h>

typedef struct reader {
    settings_schema_t *schema;
    stg_report_t *report;
    enum { BEFORE_SECTIONS, IN_SECTION, IN_BAD_SECTION } state;
} reader_t;

static void read_section(reader_t *reader, const stg_ini_line_t *line)
{
    const size_t length = strcspn(line->key, " \t");
    const char *const name = stg_skip_space(line->key + length);
    for (settings_section_t kind = 0; kind <= SETTINGS_SECTION_COMMAND; kind++) {
        const bool named = stg_section_has_name(kind);
        if (stg_is_spelt(line->key, length, stg_section_word(kind)) && named == (*name != '\0')) {
            stg_declare_section(reader->schema, kind, name, line->place);
            reader->state = IN_SECTION;
            return;
        }
    }
    reader->state = IN_BAD_SECTION;
    stg_report_error(
        reader->report, SETTINGS_CODE_SCHEMA, line->place,
        "unknown section [%s]; write [schema], [setting NAME], [group NAME], [flag NAME], "
        "[command NAME], [rule NAME] or [retired]",
        stg_excerpt_of(line->key).text);
}

static bool read_line(const stg_ini_line_t *line, void *data)
{
    reader_t *const reader = data;
    if (line->kind == STG_INI_BLANK || line->kind == STG_INI_MALFORMED)
        return true;
    if (line->kind == STG_INI_SECTION)
        read_section(reader, line);
    else if (line->kind != STG_INI_KEY)
        stg_report_error(reader->report, SETTINGS_CODE_SCHEMA, line->place,
                         "a schema takes no $variables");
    else if (reader->state == BEFORE_SECTIONS)
        stg_report_error(reader->report, SETTINGS_CODE_SCHEMA, line->place,
                         "a key before any section; a schema starts with [schema]");
    else if (reader->state == IN_SECTION && !line->has_separator)
        stg_report_error(reader->report, SETTINGS_CODE_SYNTAX, line->place,
                         "write KEY = value; to go on over several lines, repeat the key");
    else if (reader->state == IN_SECTION)
        stg_declare_key(reader->schema, (settings_pair_t){.key = line->key, .text = line->value},
                        line->place);
    return !reader->schema->arena.failed;
}

static settings_status_t read_contents(settings_schema_t *schema, const char *name,
                                       stg_buffer_t *contents, stg_report_t *report)
{
    name = stg_arena_string(&schema->arena, name);
    char *const text = name ? stg_accept_text(report, name, contents) : NULL;
    if (text) {
        /* This empty section gives errors a file to name, even if the file holds only comments. */
        stg_declare_section(schema, SETTINGS_SECTION_RETIRED, "",
                            (stg_place_t){.layer = SETTINGS_LAYER_FILE, .name = name, .line = 1});
        stg_ini_read(text, name, 0, report, read_line,
                     &(reader_t){.schema = schema, .report = report, .state = BEFORE_SECTIONS});
    }
    stg_buffer_free(contents);
    return stg_schema_finish_call(schema, report);
}

settings_status_t settings_schema_read_buffer(settings_schema_t *schema, const char *name,
                                              const char *text, size_t length)
{
    if (!schema)
        return SETTINGS_ERROR_USAGE;
    if (!name || (!text && length))
        return schema->status = SETTINGS_ERROR_USAGE;
    stg_buffer_t contents = {0};
    stg_copy_contents(&contents, text, length);
    return read_contents(schema, name, &contents, &(stg_report_t){0});
}

settings_status_t settings_schema_read_file(settings_schema_t *schema, const char *path)
{
    if (!schema)
        return SETTINGS_ERROR_USAGE;
    if (!path)
        return schema->status = SETTINGS_ERROR_USAGE;
    stg_report_t report = {0};
    stg_buffer_t contents = {0};
    struct stat status;
    const int descriptor = open(path, O_RDONLY | O_CLOEXEC | O_NOCTTY);
    const int error = descriptor < 0 || fstat(descriptor, &status)
                          ? errno
                          : stg_read_all(descriptor, &status, &contents);
    if (descriptor >= 0)
        close(descriptor);
    if (!error)
        return read_contents(schema, path, &contents, &report);

    stg_buffer_free(&contents);
    report.out_of_memory = error == ENOMEM;
    stg_buffer_t *const text = stg_report_open(
        &report, (stg_problem_t){.severity = STG_ERROR,
                                 .code = SETTINGS_CODE_FILE,
                                 .place = {.layer = SETTINGS_LAYER_FILE, .name = path}});
    stg_buffer_puts(text, "can't read the schema: ");
    stg_put_errno(text, error);
    return stg_schema_finish_call(schema, &report);
}
