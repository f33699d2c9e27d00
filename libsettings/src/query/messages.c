/* Prints the query command's messages, and writes its answer. */
#include "query/query.h"

#include "common/text.h"
#include "support/file.h"
#include "writers/output.h"
#include "writers/stream.h"

#include <errno.h>
#include <string.h>

bool stg_query_report(stg_query_t *query, stg_exit_t status, const char *format, ...)
{
    stg_writer_t *const writer = &query->writer;
    va_list args;
    va_start(args, format);
    stg_buffer_vprintf(&writer->scratch, format, args);
    va_end(args);
    const char *const text = stg_printable(writer, stg_take_scratch(writer));
    const settings_diagnostic_t message = {
        .severity = status == STG_EXIT_OK ? SETTINGS_SEVERITY_NOTE : SETTINGS_SEVERITY_ERROR,
        .place = query->program,
        .text =
            writer->scratch.failed || !*text ? settings_status_text(SETTINGS_ERROR_MEMORY) : text,
    };
    settings_print_diagnostic(&message, query->err);
    if (status != STG_EXIT_OK)
        query->status = status;
    return false;
}

bool stg_query_report_unknown(stg_query_t *query, const char *kind, const char *word,
                              const char *nearest, const char *lister)
{
    const stg_excerpt_t shown = stg_excerpt_of(word);
    if (nearest)
        return stg_query_report(query, STG_EXIT_USAGE, "unknown %s \"%s\"; did you mean \"%s\"?",
                                kind, shown.text, nearest);
    return stg_query_report(query, STG_EXIT_USAGE, "unknown %s \"%s\"; %s lists them", kind,
                            shown.text, lister);
}

bool stg_query_report_stray(stg_query_t *query)
{
    return stg_query_report(
        query, STG_EXIT_USAGE, "stray word \"%s\"; a file to load follows --config%s",
        query->request.last[STG_FLAG_PATTERN], query->host_version ? "" : " or --schema");
}

bool stg_query_check(stg_query_t *query, settings_status_t status)
{
    if (status == SETTINGS_ERROR_INVALID && query->writer.why_invalid)
        return stg_query_report(query, STG_EXIT_FAILED, "%s", query->writer.why_invalid);
    if (status == SETTINGS_ERROR_INVALID)
        return stg_query_report(
            query, STG_EXIT_FAILED,
            "this would pass the limit of 1 MiB a line or value, or 16 MiB a file");
    return status == SETTINGS_OK ||
           stg_query_report(query, STG_EXIT_FAILED, "%s", settings_status_text(status));
}

bool stg_may_write(stg_query_t *query, const char *path, bool replace)
{
    if (!stg_names_file(path))
        return true;
    if (stg_would_lose_secret(path, query->writer.snapshot))
        return stg_query_report(query, STG_EXIT_FAILED, "can't write %s: %s", path,
                                settings_status_text(SETTINGS_ERROR_SECRET));
    return replace || !stg_would_replace(path) ||
           stg_query_report(query, STG_EXIT_FAILED, "%s exists; --force replaces it", path);
}

bool stg_deliver(stg_query_t *query, const char *path, bool replace)
{
    stg_writer_t *const writer = &query->writer;
    if (!stg_query_check(query, stg_writer_status(writer)))
        return false;
    const bool is_file = stg_names_file(path);
    const int error =
        is_file ? stg_save(path, &writer->out, replace) : stg_send(query->out, &writer->out);
    if (!error)
        return true;
    query->status = STG_EXIT_FAILED;
    /* A reader such as head has seen all that it wanted. */
    if (error == EPIPE && !is_file)
        return false;
    stg_put_errno(&writer->scratch, error);
    return stg_query_report(query, STG_EXIT_FAILED, "can't write %s: %s",
                            is_file ? path : "the output", stg_take_scratch(writer));
}

bool stg_names_file(const char *path)
{
    return path && strcmp(path, "-") != 0;
}
