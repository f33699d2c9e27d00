/* Chooses the files of --generate-config, and writes them. */
#include "query/query.h"

#include "common/text.h"
#include "writers/foreign.h"
#include "writers/formats.h"
#include "writers/layout.h"
#include "writers/output.h"

#include <string.h>

enum { TEXT, JSON, FORMATS };

static bool is_spelt(const char *text, const char *word)
{
    return stg_is_spelt(text, strlen(text), word);
}

/* Returns TEXT or JSON, or FORMATS for a word that names neither. */
static size_t format_named(const char *word)
{
    static const char *const words[] = {"json", "txt", "cfg", "ini", "conf"};
    for (size_t i = 0; i < sizeof words / sizeof *words; i++)
        if (is_spelt(word, words[i]))
            return i ? TEXT : JSON;
    return FORMATS;
}

/* A program that reads ~/.NAME.cfg is known to its users as NAME. */
static const char *default_stem(stg_writer_t *writer)
{
    const stg_table_t *const table = writer->table;
    const stg_span_t files = table->header.config_files;
    const char *const last =
        files.count ? stg_base_name(stg_word(table, files, files.count - 1)) : "";
    const char *const name = *last == '.' ? last + 1 : stg_text(table, table->header.name);
    return stg_format(writer, "%.*s-config", (int)strcspn(name, "."), name);
}

/* Fills in the path of each format that is wanted. */
static bool choose_paths(stg_query_t *query, const char *given, const char *paths[FORMATS])
{
    stg_writer_t *const writer = &query->writer;
    const stg_request_t *const request = &query->request;
    const env_expander_t *const expander = writer->style.expander;
    writer->style.expander = query->expander;
    const char *const path = given ? stg_expanded(writer, given) : default_stem(writer);
    writer->style.expander = expander;

    const char *const dot = strrchr(stg_base_name(path), '.');
    const size_t own = dot ? format_named(dot + 1) : FORMATS;
    const bool is_stream = !stg_names_file(path) || stg_starts_with(path, "/dev/");
    const int stem = (int)(own == FORMATS ? strlen(path) : (size_t)(dot - path));
    if (dot && is_spelt(dot + 1, "xml"))
        return stg_query_report(query, STG_EXIT_USAGE, "XML is not supported; use .cfg or .json");
    for (const stg_use_t *use = request->uses; use->word; use++) {
        if (use->flag != STG_FLAG_FORMAT)
            continue;
        const size_t format = format_named(use->word);
        if (format == FORMATS)
            return stg_query_report(query, STG_EXIT_USAGE,
                                    "the config format is txt or json, not \"%s\"", use->word);
        paths[format] =
            is_stream ? path
                      : stg_format(writer, "%.*s.%s", stem, path, format == JSON ? "json" : "cfg");
    }
    if (own != FORMATS)
        paths[own] = path;
    else if (!request->given[STG_FLAG_FORMAT])
        paths[TEXT] = given ? path : stg_format(writer, "%s.cfg", path);
    return stg_query_check(query, stg_writer_status(writer));
}

static bool write_config(stg_query_t *query, const char *path, size_t format)
{
    stg_writer_t *const writer = &query->writer;
    const settings_format_t config_format =
        format == JSON ? SETTINGS_FORMAT_CONFIG_JSON : SETTINGS_FORMAT_CONFIG_TEXT;
    if (stg_names_file(path)) {
        stg_gather_foreign(writer, path, config_format);
        if (writer->status == SETTINGS_ERROR_FOREIGN_KEYS)
            return stg_query_report(query, STG_EXIT_FAILED, "can't write %s: %s", path,
                                    settings_status_text(writer->status));
        writer->style.on_terminal = stg_leads_to_terminal(path);
        /* If a folder can't be made, writing the file reports the error. */
        stg_make_folders(path, 0777);
    } else {
        writer->style.on_terminal = stg_terminal_width(query->out);
    }
    stg_buffer_cut(&writer->out, 0);
    stg_write(writer, config_format);
    return stg_deliver(query, path, query->request.given[STG_FLAG_FORCE]);
}

bool stg_generate(stg_query_t *query)
{
    const stg_request_t *const request = &query->request;
    const stg_writer_t *const writer = &query->writer;
    const char *const named = request->last[STG_FLAG_GENERATE];
    const char *const given = named ? named : request->last[STG_FLAG_OUTPUT];
    const char *paths[FORMATS] = {NULL, NULL};
    if (!choose_paths(query, given, paths))
        return false;
    for (size_t i = 0; i < FORMATS; i++)
        if (!stg_may_write(query, paths[i], request->given[STG_FLAG_FORCE]))
            return false;

    for (size_t i = 0; i < FORMATS; i++) {
        if (paths[i] && !write_config(query, paths[i], i))
            return false;
        if (paths[i] && (!given || strcmp(paths[i], given) != 0))
            stg_query_report(query, STG_EXIT_OK, "wrote %s", paths[i]);
    }
    for (size_t i = 0; i < writer->count; i++)
        if (stg_is_secret(stg_chosen(writer, i)) &&
            stg_user_origin(writer->snapshot, writer->ids[i]))
            stg_query_report(query, STG_EXIT_OK, "%s is a secret, and was left out",
                             stg_variable_of(&query->writer, stg_chosen(writer, i)));
    return true;
}
