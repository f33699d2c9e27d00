/* settings-gen SCHEMA -o DIR: writes NAME_settings.h and NAME_settings.c. */
#include "generate.h"
#include "options.h"

#include "common/text.h"
#include "support/limits.h"
#include "writers/output.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

static bool save(const job_t *job, generator_t generator, char extension,
                 void (*write)(const generator_t *))
{
    stg_buffer_t code = {0};
    stg_buffer_t path = {0};
    generator.out = &code;
    write(&generator);
    stg_buffer_printf(&path, "%s/%s_settings.%c", job->folder, generator.name, extension);
    int error = code.failed || path.failed ? ENOMEM : stg_make_folders(path.data, 0777);
    if (!error)
        error = stg_save(path.data, &code, true);
    if (error)
        fprintf(stderr, "settings-gen: error: can't write %s: %s\n", stg_buffer_text(&path),
                strerror(error));
    stg_buffer_free(&code);
    stg_buffer_free(&path);
    return !error;
}

static bool generate(const job_t *job, const stg_table_t *table)
{
    const char *const name = stg_text(table, table->header.name);
    char upper_name[STG_MAX_NAME + 1] = {0};
    for (size_t i = 0; name[i]; i++)
        upper_name[i] = stg_upper(name[i]);
    const generator_t generator = {
        .table = table, .name = name, .upper_name = upper_name, .exported = job->exported};
    return save(job, generator, 'h', write_header) && save(job, generator, 'c', write_source);
}

static int run(const job_t *job)
{
    settings_schema_t *const schema = settings_schema_new();
    if (!schema) {
        perror("settings-gen");
        return EXIT_FAILURE;
    }
    settings_schema_read_file(schema, job->schema);
    stg_table_t *const table = stg_compile(schema);
    const bool done = table && generate(job, table);
    stg_table_free(table);
    settings_schema_free(schema);
    return done ? EXIT_SUCCESS : EXIT_FAILURE;
}

int main(int argc, char **argv)
{
    job_t job = {0};
    int status = read_options(argc, argv, &job);
    if (status == GO_ON)
        status = run(&job);
    settings_free(job.options);
    return status;
}
