/* Writes reference docs in CommonMark, escaped for GitHub's extensions too. Every heading but a
 * setting's has a space, so that no anchor can collide with a setting's. */
#include "writers/formats.h"

#include "common/text.h"
#include "types/command_line.h"
#include "writers/describe.h"
#include "writers/headings.h"
#include "writers/rule_index.h"
#include "writers/usage.h"

#include <string.h>

static const char GENERAL[] = "General settings";

static bool is_alphanumeric(char c)
{
    return stg_is_letter(c) || stg_is_digit(c);
}

/* Escapes only what could be markup where it stands, so that the source reads well too. */
static bool is_markup(const char *text, const char *at, size_t digits)
{
    const size_t index = (size_t)(at - text);
    switch (*at) {
    case '_':
        return !index || !is_alphanumeric(at[-1]) || !is_alphanumeric(at[1]);
    case '-':
    case '+':
    case '=':
        return !index;
    case ':': /* a link, an emoji or a table */
        return at[1] && at[1] != ' ';
    case '.':
    case ')':
        return (index && index == digits) || (index >= 3 && stg_is_spelt(at - 3, 3, "www"));
    default:
        return strchr("\\`*[]|#~$", *at);
    }
}

static void escape_text(stg_writer_t *writer, const char *text)
{
    text = stg_printable(writer, text);
    const size_t digits = strspn(text, "0123456789");
    for (const char *at = text; *at; at++) {
        if (*at == '<' || *at == '>' || *at == '&') {
            stg_put_raw(writer, *at == '<' ? "&lt;" : *at == '>' ? "&gt;" : "&amp;");
        } else {
            if (is_markup(text, at, digits))
                stg_put_raw(writer, "\\");
            stg_buffer_putc(&writer->out, *at);
        }
    }
}

static void escape_code(stg_writer_t *writer, const char *text)
{
    text = stg_printable(writer, text);
    size_t fence = 1;
    for (size_t at = 0, run = 0; text[at]; at++) {
        run = text[at] == '`' ? run + 1 : 0;
        fence = run < fence ? fence : run + 1;
    }
    /* A reader strips one space from each end, unless there are only spaces. */
    const char *const pad = fence > 1 || (*text == ' ' && *stg_skip_space(text)) ? " " : "";
    stg_buffer_repeat(&writer->out, '`', fence);
    stg_buffer_printf(&writer->out, "%s%s%s", pad, text, pad);
    stg_buffer_repeat(&writer->out, '`', fence);
}

static void start_label(stg_writer_t *writer, const char *label)
{
    stg_put(writer, "\n- **%s:** ", label);
}

/* Adds a link to the anchor that GitHub makes from the heading. */
static void put_anchor(stg_writer_t *writer, const char *heading)
{
    stg_put_raw(writer, "(#");
    for (; *heading; heading++)
        if (stg_is_word(*heading) || *heading == '-' || *heading == ' ' || (*heading & 0x80))
            stg_buffer_putc(&writer->scratch, (char)(*heading == ' ' ? '-' : stg_lower(*heading)));
    stg_put_plain(writer, stg_take_scratch(writer));
    stg_put_raw(writer, ")");
}

static void put_heading(stg_writer_t *writer, const char *lead, const char *name,
                        stg_text_offset_t help)
{
    stg_put(writer, "\n### %s`%s`\n", lead, name);
    if (help)
        stg_put(writer, "\n%s\n", stg_prose(writer, stg_text(writer->table, help)));
}

static const char *heading_of(stg_writer_t *writer, stg_setting_t setting)
{
    const char *const category = stg_main_category(setting);
    if (setting.record->group)
        return stg_format(writer, "Group: %s", stg_group_name(writer, stg_group_of(setting)));
    return *category ? stg_format(writer, "Category: %s", category) : GENERAL;
}

static void start_section(stg_writer_t *writer, stg_setting_t first)
{
    stg_put(writer, "\n## %s\n", heading_of(writer, first));
    if (!first.record->group)
        return;
    stg_put_raw(writer, "\n");
    stg_put_group(writer, stg_group_of(first));
    stg_put_raw(writer, "\n");
}

static void put_contents(stg_writer_t *writer, bool has_retired)
{
    stg_put_raw(writer, "## Table of contents\n");
    for (size_t i = 0; i < writer->count; i++) {
        const stg_setting_t setting = stg_chosen(writer, i);
        const char *const name = stg_path_of(writer, setting);
        const bool is_first = stg_starts_heading(writer, i);
        if (is_first) {
            const char *const heading = heading_of(writer, setting);
            const char *const category = setting.record->group ? "" : stg_main_category(setting);
            stg_put(writer, "\n- [**%s**]", *category ? category : heading);
            put_anchor(writer, heading);
        }
        stg_put(writer, "%s\n  [%s]", is_first ? ":" : ",", name);
        put_anchor(writer, name);
    }
    if (stg_next_rule(writer, NULL))
        stg_put_raw(writer, "\n- [**The rules**](#the-rules)");
    stg_put_raw(writer, has_retired ? "\n- [**Retired settings**](#retired-settings)\n" : "\n");
}

static void put_rules(stg_writer_t *writer)
{
    const stg_table_t *const table = writer->table;
    for (const stg_rule_t *rule = stg_start_rules(writer, "\n## The rules\n\n"); rule;
         rule = stg_next_rule(writer, rule)) {
        put_heading(writer, "Rule ", stg_text(table, rule->name), rule->help);
        stg_put_rule_facts(writer, rule);
    }
}

static void put_retired(stg_writer_t *writer)
{
    const stg_table_t *const table = writer->table;
    stg_put_raw(writer, "\n## Retired settings\n\nThese are accepted with a warning, and have no "
                        "effect.\n\n");
    for (size_t i = 0; i < table->header.retired.count; i += 2)
        stg_put(writer, "- `%s`: %s\n", stg_word(table, table->header.retired, i),
                stg_prose(writer, stg_word(table, table->header.retired, i + 1)));
}

static void put_flag(stg_writer_t *writer, const stg_flag_record_t *flag)
{
    const stg_table_t *const table = writer->table;
    stg_put_raw(writer, "- ");
    if (flag->short_option)
        stg_put(writer, "`-%s`%s", (const char[]){(char)flag->short_option, '\0'},
                flag->name ? ", " : "");
    if (flag->name)
        stg_put(writer, "`%s`", stg_option_name(writer, stg_text(table, flag->name)));
    if (flag->commands.count) {
        stg_put_commands(&writer->scratch, table, flag->commands);
        stg_put(writer, ", for %s", stg_take_scratch(writer));
    }
    stg_put(writer, ": %s It sets ", stg_prose(writer, stg_text(table, flag->help)));
    stg_put_assignments(writer, flag->set);
    stg_put_raw(writer, ".\n");
}

static void put_command_line(stg_writer_t *writer)
{
    const stg_table_t *const table = writer->table;
    const char *const program = writer->command.name;
    stg_put(writer, "## The command line\n\n`%s %s`\n\n", program,
            stg_prose(writer, writer->command.usage));
    for (int i = 0; (size_t)i < stg_commands_in(writer); i++)
        stg_put(writer, "- `%s %s`: %s\n", program, stg_usage_of(writer, i),
                stg_command_help(writer, i));
    stg_put_raw(writer, table->header.command ? "\n" : "");
    stg_put_raw(writer, table->flag_count ? "These options stand for values of settings:\n\n" : "");
    for (size_t i = 0; i < table->flag_count; i++)
        put_flag(writer, &table->flags[i]);
    stg_put_raw(writer, table->flag_count ? "\n" : "");
}

void stg_write_markdown(stg_writer_t *writer)
{
    const stg_table_t *const table = writer->table;
    const bool has_retired = table->header.retired.count &&
                             writer->count == table->declaration_count - table->group_count;
    writer->markup = (stg_markup_t){.text = escape_text, .code = escape_code, .label = start_label};
    stg_sort_by_heading(writer);

    stg_put(writer, "# Settings of %s\n\n", stg_text(table, table->header.name));
    if (*writer->command.summary)
        stg_put(writer, "%s\n\n", stg_prose(writer, writer->command.summary));
    if (stg_put_precedence(writer))
        stg_put_raw(writer, "\n\n");
    if (stg_reads_layer(table, SETTINGS_LAYER_FILE)) {
        stg_put_files(writer);
        stg_put_raw(writer, "\n\n");
    }
    if (table->header.command || table->header.operands.count || table->flag_count)
        put_command_line(writer);
    put_contents(writer, has_retired);
    for (size_t i = 0; i < writer->count; i++) {
        const stg_setting_t setting = stg_chosen(writer, i);
        if (stg_starts_heading(writer, i))
            start_section(writer, setting);
        put_heading(writer, "", stg_path_of(writer, setting), setting.record->help);
        stg_put_facts(writer, setting, true);
    }
    put_rules(writer);
    if (has_retired)
        put_retired(writer);
}
