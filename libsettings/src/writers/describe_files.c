/* Describes where a schema's files are, and how they are written. */
#include "writers/describe.h"

#include "support/syntax.h"
#include "types/command_line.h"

#include <string.h>

static void put_names(stg_writer_t *writer, const char *lead, stg_span_t names)
{
    if (!names.count)
        return;
    stg_put_raw(writer, lead);
    stg_put_codes(writer, names);
}

static void put_standard_places(stg_writer_t *writer, const char *name)
{
    const char *const suffix = strrchr(name, '.');
    if (suffix && strcmp(suffix, ".d") == 0)
        stg_put(writer,
                ". The system's files are those that end in `.conf` in `/etc/%s`, and likewise "
                "below `/run`, `/usr/local/lib` and `/usr/lib`",
                name);
    else
        stg_put(writer,
                ". The system's file is `/etc/%s`, or else the first of that name below `/run`, "
                "`/usr/local/lib` and `/usr/lib`. The drop-ins in `%s.d` below all four follow it",
                name, name);
    stg_put(writer,
            ". Unless a file is named, the same is then read below `$XDG_CONFIG_DIRS` (`/etc/xdg`) "
            "and below `$XDG_CONFIG_HOME` (`~/.config/%s`)",
            name);
}

static void put_syntax(stg_writer_t *writer)
{
    static const struct {
        stg_syntax_t bit;
        const char *text;
    } switches[] = {
        {STG_SYNTAX_SPACED_KEYS, ". A key may have spaces between its words"},
        {STG_SYNTAX_JOINED_WORDS, ". The words of a key may be joined"},
        {STG_SYNTAX_NO_VARIABLES, ". A dollar sign is plain text"},
        {STG_SYNTAX_NO_INLINE_COMMENTS, ". A comment needs a line of its own"},
        {STG_SYNTAX_BACKSLASH_LINES, ". A line that ends in a backslash goes on in the next"},
        {STG_SYNTAX_INDENTED_LINES,
         ". A line that is indented more than a key goes on with its value"},
        {STG_SYNTAX_PLAIN_VALUES, ". Quotes are a part of a value, unless it is a list"},
        {STG_SYNTAX_INCLUDES_FROM_CWD, ". A relative include starts from the working folder"},
        {STG_SYNTAX_PASTED_INCLUDES, ". A section that an included file opens goes on after it"},
        {STG_SYNTAX_NEEDS_MAIN_SECTION, ". The files must have their main section"},
    };
    const stg_header_t *const header = &writer->table->header;
    for (size_t i = 0; i < sizeof switches / sizeof *switches; i++)
        stg_put_raw(writer, header->syntax & switches[i].bit ? switches[i].text : "");
    put_names(writer, ". Any key may stand under these sections: ", header->main_sections);
    for (size_t i = 0; i < header->include_keys.count; i++) {
        const char *const key = stg_word(writer->table, header->include_keys, i);
        stg_put(writer, "%s`%s`", i ? ", " : ". These keys include another file: ",
                stg_format(writer, "%.*s", (int)strcspn(key, "?"), key));
    }
}

void stg_put_files(stg_writer_t *writer)
{
    const stg_table_t *const table = writer->table;
    const stg_header_t *const header = &table->header;
    stg_put(writer, "A config file holds `name = value` lines, or JSON. Name one with `%s`",
            stg_option_name(writer, "config"));
    const stg_setting_t files = stg_setting(table, stg_find_setting(table, STG_CONFIG_FILE));
    if (stg_allows_layer(files, SETTINGS_LAYER_ENV))
        stg_put(writer, " or `%s`", stg_variable(files));
    put_names(writer, "; otherwise, these are read if they exist: ", header->config_files);
    put_names(writer, ". These are always read first: ", header->system_files);
    if (header->standard_files)
        put_standard_places(writer, stg_text(table, header->standard_files));
    put_names(writer,
              ". In these folders, a file with a setting's name holds its value, which beats the "
              "config files: ",
              header->value_folders);
    put_names(writer, ". These files of the administrator beat all else: ", header->policy_files);
    put_syntax(writer);
    stg_put_raw(writer, ".");
}

bool stg_has_file_variable(stg_writer_t *writer, stg_setting_t setting)
{
    if (!stg_is_secret(setting) || !stg_is_settable_in(setting, SETTINGS_LAYER_ENV))
        return false;
    const stg_group_t *const group = stg_group_of(setting);
    const char *const name = stg_format(writer, "%s" STG_FILE_SUFFIX,
                                        group ? stg_member_name(setting) : stg_variable(setting));
    const size_t length = strlen(name);
    return group ? !stg_find_member(writer->table, group, name, length)
                 : !stg_match_key(writer->table, name, length).name &&
                       !stg_is_ignored(writer->table, name, length);
}
