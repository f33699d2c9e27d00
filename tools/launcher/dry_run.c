/* Shows what a run would be. */
#include "internal.h"

#include "common/text.h"
#include "profcore_settings.h"
#include "session/log.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

enum { ORIGIN_COLUMN = 40 };

/* The length of the character that starts the text, or 0 if a terminal would not show it. */
static size_t visible_length(const char *text)
{
    uint32_t character = 0;
    const size_t length = stg_utf8_decode(text, strnlen(text, sizeof character), &character);
    return stg_is_invisible(character) ? 0 : length;
}

static bool is_visible(const char *text)
{
    for (size_t length; *text && (length = visible_length(text));)
        text += length;
    return !*text;
}

static bool needs_quotes(const char *word)
{
    for (const char *at = word; *at; at++) {
        if (!stg_is_word(*at) && !strchr("-+./:,@%=", *at))
            return true;
    }
    return !*word || *word == '=';
}

/* Only the quotes $'...' have escapes for what can't be shown. */
static void put_escaped(FILE *stream, const char *word)
{
    fputs("$'", stream);
    while (*word) {
        const size_t length = visible_length(word);
        if (length)
            fprintf(stream, "%s%.*s", *word == '\'' || *word == '\\' ? "\\" : "", (int)length,
                    word);
        else
            fprintf(stream, "\\%03o", (unsigned char)*word);
        word += length ? length : 1;
    }
    putc('\'', stream);
}

static void put_quoted(FILE *stream, const char *word)
{
    if (!is_visible(word)) {
        put_escaped(stream, word);
        return;
    }
    putc('\'', stream);
    for (; *word; word++) {
        if (*word == '\'')
            fputs("'\\'", stream);
        putc(*word, stream);
    }
    putc('\'', stream);
}

/* Writes a word so that a shell reads it back whole and a terminal acts on none of it. */
static void put_word(FILE *stream, const char *word)
{
    if (needs_quotes(word))
        put_quoted(stream, word);
    else
        fputs(word, stream);
}

bool launcher_end_output(void)
{
    if (fflush(stdout) == 0 && !ferror(stdout))
        return true;
    pc_error("can't write to standard output: %s", strerror(errno));
    return false;
}

static void put_origin(const launcher_t *launcher, const settings_origin_t *origin)
{
    const settings_layer_t layer = settings_origin_layer(origin);
    if (launcher_is_from_builtin_preset(launcher, origin)) {
        printf("preset %s", launcher->preset);
        return;
    }
    if (layer == SETTINGS_LAYER_API) {
        fputs(launcher->tool->name, stdout);
        return;
    }
    fputs(layer == SETTINGS_LAYER_ARGV       ? "option "
          : layer == SETTINGS_LAYER_ENV      ? "variable "
          : layer == SETTINGS_LAYER_RULE     ? "rule "
          : layer == SETTINGS_LAYER_FALLBACK ? "fallback on "
                                             : "",
          stdout);
    put_word(stdout, settings_origin_name(origin));
    if (layer == SETTINGS_LAYER_FILE)
        printf(":%u", (unsigned)settings_origin_line(origin));
}

static bool put_setting(const launcher_t *launcher, settings_id_t id)
{
    const settings_snapshot_t *snapshot = settings_current(profcore_settings());
    char *value = settings_value_text(snapshot, id);
    if (!value) {
        pc_error("out of memory");
        return false;
    }
    const int used = printf("  %s = ", settings_name(profcore_settings(), id)) +
                     (int)strlen(value) + (needs_quotes(value) ? 2 : 0);
    put_word(stdout, value);
    printf("%*s  from ", used < ORIGIN_COLUMN ? ORIGIN_COLUMN - used : 0, "");
    put_origin(launcher, settings_origin_of(snapshot, id));
    putchar('\n');
    free(value);
    return true;
}

static void put_variable(const settings_pair_t *variable)
{
    put_word(stdout, variable->key);
    putchar('=');
    put_word(stdout, variable->text);
    putchar(' ');
}

static void put_command(const launcher_t *launcher, char *const *command)
{
    const settings_snapshot_t *snapshot = settings_current(profcore_settings());
    fputs("Command:\n  ", stdout);
    const settings_pair_t *exported = NULL;
    for (size_t i = 0; (exported = settings_exported_variable(snapshot, i)); i++) {
        if (!getenv(exported->key))
            put_variable(exported);
    }
    if (launcher->variable.key)
        put_variable(&launcher->variable);
    /* A shell would take a bare first word with = in it for a variable. */
    (strchr(command[0], '=') ? put_quoted : put_word)(stdout, command[0]);
    while (*++command) {
        putchar(' ');
        put_word(stdout, *command);
    }
    putchar('\n');
}

static int show(const launcher_t *launcher, char *const *command)
{
    const settings_registry_t *registry = profcore_settings();
    puts("Settings that differ from their defaults:");
    for (settings_id_t id = 0; id < settings_count(registry); id++) {
        if (settings_is_changed(settings_current(registry), id) && !put_setting(launcher, id))
            return LAUNCHER_EXIT_FAILED;
    }
    if (command[0])
        put_command(launcher, command);
    if (!launcher_end_output())
        return LAUNCHER_EXIT_FAILED;
    const int status = command[0] ? launcher_check_program(command) : LAUNCHER_GO_ON;
    return status == LAUNCHER_GO_ON ? EXIT_SUCCESS : status;
}

int launcher_show_dry_run(const launcher_t *launcher, char *const *inner_options)
{
    if (!launcher->wrapped)
        return show(launcher, launcher->command);
    char **command = launcher_wrap_command(launcher, inner_options);
    const int status = command ? show(launcher, command) : LAUNCHER_EXIT_USAGE;
    free(command);
    return status;
}
