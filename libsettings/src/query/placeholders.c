/* Lists and expands placeholders, such as %pid%, for the query command. */
#include "query/query.h"

#include "writers/layout.h"

#include <string.h>

enum { HELP_COLUMN = 16 };

/* A secret's placeholder stays as it is. */
static const char *look_up_setting(const char *name, void *data)
{
    stg_query_t *const query = data;
    const settings_id_t id = settings_find(query->registry, name);
    if (id == SETTINGS_NO_ID || stg_is_secret(stg_setting_in(query->writer.snapshot, id)))
        return NULL;
    const settings_value_t value = stg_snapshot_value(query->writer.snapshot, id);
    stg_buffer_t *const text = &query->looked_up;
    stg_buffer_cut(text, 0);
    stg_print_value(text, stg_setting_in(query->writer.snapshot, id), &value);
    for (size_t i = 0; i < text->length; i++)
        if (text->data[i] == ',')
            text->data[i] = '-';
    if (text->failed)
        query->writer.status = SETTINGS_ERROR_MEMORY;
    return stg_buffer_text(text);
}

bool stg_prepare_placeholders(stg_query_t *query)
{
    const char *const tag = query->request.last[STG_FLAG_TAG];
    char *const argv[] = {stg_arena_string(&query->writer.arena, query->writer.command.name), NULL};
    query->expander = argv[0] ? env_expander_new(argv) : NULL;
    if (!query->expander || (tag && env_expander_define(query->expander, "tag", tag) != ENV_OK) ||
        env_expander_define_family(query->expander, "cfg", look_up_setting, query) != ENV_OK)
        return stg_query_check(query, SETTINGS_ERROR_MEMORY);
    if (query->request.given[STG_FLAG_EXPAND_KEYS])
        query->writer.style.expander = query->expander;
    return true;
}

static void put_placeholder(stg_writer_t *writer, const char *key, const char *help)
{
    stg_put(writer, "%s ", key);
    stg_pad(writer, HELP_COLUMN);
    const char *const value = strstr(key, "NAME") || strstr(key, "argN") || strstr(key, "KEY")
                                  ? key
                                  : stg_expanded(writer, key);
    if (strcmp(value, key) != 0)
        stg_put(writer, "= %s\n", value);
    stg_put_paragraph(writer, help, "", HELP_COLUMN);
}

void stg_list_placeholders(stg_query_t *query)
{
    for (size_t i = 0; env_key_name(i); i++)
        put_placeholder(&query->writer, env_key_name(i), env_key_help(i));
    put_placeholder(&query->writer, "%cfg{NAME}%", "The setting NAME, with its commas as -");
}
