/* Writes a man page with roff's man macros. */
#include "writers/formats.h"

#include "common/text.h"
#include "writers/describe.h"
#include "writers/layout.h"
#include "writers/options.h"
#include "writers/rule_index.h"
#include "writers/usage.h"

#include <stdlib.h>
#include <string.h>
#include <time.h>

static void escape(stg_writer_t *writer, const char *text, const char *space)
{
    text = stg_printable(writer, text);
    const char *const end = strchr(text, '\0');
    for (const char *at = text; at < end;) {
        uint32_t c = 0;
        const size_t size = stg_utf8_decode(at, (size_t)(end - at), &c);
        const char *const named = c == ' '    ? space
                                  : c == '-'  ? "\\-"
                                  : c == '\\' ? "\\e"
                                  : c == '"'  ? "\\(dq"
                                  : c == '\'' ? "\\(aq"
                                  : c == '`'  ? "\\(ga"
                                  : c == '~'  ? "\\(ti"
                                  : c == '^'  ? "\\(ha"
                                              : NULL;
        /* Any word may come to start a line, where a dot would make it a request. */
        if (c == '.' && (at == text || at[-1] == ' '))
            stg_put_raw(writer, "\\&");
        if (named)
            stg_put_raw(writer, named);
        else if (size > 1)
            stg_buffer_printf(&writer->out, "\\[u%04X]", (unsigned)c);
        else
            stg_buffer_putc(&writer->out, *at);
        at += size ? size : 1;
    }
}

static void escape_text(stg_writer_t *writer, const char *text)
{
    escape(writer, text, " ");
}

static void escape_code(stg_writer_t *writer, const char *text)
{
    stg_put_raw(writer, "\\fB");
    escape(writer, text, "\\~");
    stg_put_raw(writer, "\\fR");
}

static void start_label(stg_writer_t *writer, const char *label)
{
    /* A break after an empty help would leave a blank line. */
    const stg_buffer_t *const out = &writer->out;
    stg_put_raw(writer, out->length && out->data[out->length - 1] == '\n' ? "" : "\n.br\n");
    stg_put(writer, "%s: ", label);
}

static const char *upper(stg_writer_t *writer, const char *text)
{
    stg_put_upper(&writer->scratch, text);
    return stg_take_scratch(writer);
}

static void put_title(stg_writer_t *writer)
{
    const settings_command_t *const command = &writer->command;
    /* SOURCE_DATE_EPOCH sets the date in a reproducible build. */
    const char *const epoch = secure_getenv("SOURCE_DATE_EPOCH");
    int64_t seconds = 0;
    const time_t now = epoch && env_parse_int(epoch, &seconds) == ENV_OK ? seconds : time(NULL);
    struct tm day = {.tm_mday = 1};
    gmtime_r(&now, &day);
    stg_put(writer, ".TH \"%s\" 1 ", upper(writer, command->name));
    stg_buffer_printf(&writer->out, "%04d-%02d-%02d", day.tm_year + 1900, day.tm_mon + 1,
                      day.tm_mday);
    stg_put(writer, " \"%s%s%s\"\n.nh\n.ad l\n", command->name, *command->version ? " " : "",
            command->version);
    const char *const summary = stg_prose(writer, command->summary);
    stg_put(writer, ".SH NAME\n%s \\- %s\n.SH SYNOPSIS\n`%s` %s\n", command->name,
            *summary ? summary : "options and settings", command->name,
            stg_prose(writer, command->usage));
    for (int i = 0; (size_t)i < stg_commands_in(writer); i++)
        stg_put(writer, ".br\n`%s` %s\n", command->name, stg_usage_of(writer, i));
}

/* Adds the description up to its next section. */
static void put_paragraphs(stg_writer_t *writer, const char **rest)
{
    for (bool first = true, was_indented = false; **rest && !stg_starts_with(*rest, "# ");) {
        const char *const line = stg_take_line(writer, rest);
        if (!*stg_skip_space(line))
            continue;
        const bool is_indented = *line == ' ';
        stg_put_raw(writer, first ? "" : is_indented && was_indented ? ".br\n" : ".PP\n");
        if (is_indented)
            stg_put(writer, "`%s`\n", line);
        else
            stg_put(writer, "%s\n", stg_prose(writer, line));
        first = false;
        was_indented = is_indented;
    }
}

static void put_entry(stg_writer_t *writer, const stg_option_t *option)
{
    /* A tag is one line, which must not be folded. */
    stg_put_raw(writer, ".TP\n");
    const size_t start = writer->out.length;
    stg_put_synopsis(writer, option);
    const char *tag = stg_format(writer, "%s", stg_buffer_text(&writer->out) + start);
    for (stg_buffer_cut(&writer->out, start); *tag; tag++) {
        stg_buffer_add(&writer->out, "\\", *tag == ' ');
        stg_buffer_putc(&writer->out, (char)(*tag == ' ' ? '~' : *tag));
    }
    stg_put(writer, "\n\\&%s", option->help);
    if (option->setting.record)
        stg_put_facts(writer, option->setting, false);
    else
        stg_put_raw(writer, "\n");
}

static void put_common_options(stg_writer_t *writer, const stg_option_t *options)
{
    const char *shown = NULL;
    for (const stg_option_t *option = options; option->names.count; option++) {
        if (!stg_is_own_option(writer, option, STG_NO_COMMAND))
            continue;
        if (option->heading != shown && strcmp(option->heading, "Options") != 0)
            stg_put(writer, ".SS \"%s\"\n", option->heading);
        if (option->heading != shown && option->group) {
            stg_put_group(writer, option->group);
            stg_put_raw(writer, "\n");
        }
        shown = option->heading;
        put_entry(writer, option);
    }
}

static void put_operands(stg_writer_t *writer, const stg_option_t *operands, int command)
{
    for (const stg_option_t *operand = operands; operand->names.count; operand++)
        if (stg_is_in_command(writer->table, operand->commands, command))
            put_entry(writer, operand);
}

static void put_command(stg_writer_t *writer, const stg_option_t *options,
                        const stg_option_t *operands, int command)
{
    const settings_list_t names = stg_command_names(writer, command);
    stg_put_raw(writer, ".SS \"");
    for (size_t i = 0; i < names.count; i++)
        stg_put(writer, "%s%s", i ? ", " : "", names.items[i]);
    stg_put(writer, "\"\n\\&%s\n", stg_command_help(writer, command));
    put_operands(writer, operands, command);
    for (const stg_option_t *option = options; option->names.count; option++)
        if (stg_is_own_option(writer, option, command))
            put_entry(writer, option);
}

static void put_command_line(stg_writer_t *writer)
{
    const stg_option_t *const options = stg_list_options(writer);
    const stg_option_t *const operands = stg_list_operands(writer);
    if (operands->names.count && !stg_commands_in(writer)) {
        stg_put_raw(writer, ".SH OPERANDS\n");
        put_operands(writer, operands, STG_NO_COMMAND);
    }
    if (options->names.count)
        stg_put_raw(writer, ".SH OPTIONS\n");
    put_common_options(writer, options);
    put_common_options(writer, stg_list_optionless(writer));
    if (stg_has_switches(writer))
        stg_put(writer, ".PP\nA switch is turned off with `%s`.\n",
                stg_negated_option(writer, "NAME"));
    if (stg_commands_in(writer))
        stg_put_raw(writer, ".SH COMMANDS\n");
    for (int i = 0; (size_t)i < stg_commands_in(writer); i++)
        put_command(writer, options, operands, i);
}

static void put_sources(stg_writer_t *writer)
{
    const bool reads_variables = stg_reads_layer(writer->table, SETTINGS_LAYER_ENV);
    if (reads_variables) {
        stg_put_raw(writer, ".SH ENVIRONMENT\n");
        stg_put_precedence(writer);
        stg_put_raw(writer, "\n");
    }
    if (!stg_reads_layer(writer->table, SETTINGS_LAYER_FILE))
        return;
    stg_put_raw(writer, ".SH FILES\n");
    if (!reads_variables && stg_put_precedence(writer))
        stg_put_raw(writer, " ");
    stg_put_files(writer);
    stg_put_raw(writer, "\n");
}

static void put_rules(stg_writer_t *writer)
{
    const stg_table_t *const table = writer->table;
    for (const stg_rule_t *rule = stg_start_rules(writer, ".SH RULES\n"); rule;
         rule = stg_next_rule(writer, rule)) {
        stg_put(writer, ".TP\n`%s`\n%s", stg_text(table, rule->name),
                stg_prose(writer, stg_text(table, rule->help)));
        stg_put_rule_facts(writer, rule);
    }
}

/* Folds lines of text at spaces, as roff's style asks; the reader fills them again. */
static void fold_lines(stg_buffer_t *out)
{
    char *space = NULL;
    for (char *line = out->data, *at = line; at && *at; at++) {
        if (*at == '\n') {
            line = at + 1;
            space = NULL;
        } else if (*at == ' ' && *line != '.' && at > line && at[-1] != ' ' && at[1] != ' ') {
            space = at;
        }
        if (space && at - line >= STG_USUAL_WIDTH - 2) {
            *space = '\n';
            line = space + 1;
            space = NULL;
        }
    }
}

void stg_write_man(stg_writer_t *writer)
{
    writer->markup = (stg_markup_t){.text = escape_text, .code = escape_code, .label = start_label};
    put_title(writer);
    const char *rest = writer->command.description;
    if (*rest && !stg_starts_with(rest, "# ")) {
        stg_put_raw(writer, ".SH DESCRIPTION\n");
        put_paragraphs(writer, &rest);
    }
    put_command_line(writer);
    if (writer->snapshot) {
        put_rules(writer);
        put_sources(writer);
    }
    if (*stg_epilog(writer))
        stg_put(writer, ".SH NOTES\n%s\n", stg_prose(writer, stg_epilog(writer)));
    while (*rest) {
        rest += strlen("# ");
        stg_put(writer, ".SH \"%s\"\n", upper(writer, stg_take_line(writer, &rest)));
        put_paragraphs(writer, &rest);
    }
    fold_lines(&writer->out);
}
