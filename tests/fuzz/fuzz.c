#include "fuzz.h"

#include "common/text.h"
#include "fuzzed_settings.h"
#include "registry/registry.h"

#include <sys/mman.h>
#include <unistd.h>

enum { INCLUDED_FILE = 99 };

void broken(const char *promise, const char *file, int line)
{
    fprintf(stderr, "%s:%d: broken: %s\n", file, line, promise);
    abort();
}

/* NOLINTNEXTLINE(readability-non-const-parameter): libFuzzer sets the signature */
int LLVMFuzzerInitialize(int *argc, char ***argv)
{
    (void)argc;
    (void)argv;
    static const char included[] = "$env:E = 7\ni = $env:E\nl = a b\n";
    require(dup2(memfd_create("included", 0), INCLUDED_FILE) == INCLUDED_FILE);
    require(write(INCLUDED_FILE, included, strlen(included)) > 0);
    require(clearenv() == 0 && setenv("HOME", "/home/someone", 1) == 0);
    return setenv("V", "a \"b\" $c %tag%", 1);
}

/* No input may open a file of the host. */
void check_file_names(settings_call_t *call, const settings_value_t *value)
{
    for (size_t i = 0; i < value->as_list.count; i++)
        if (strcmp(value->as_list.items[i], "/dev/fd/99") != 0)
            settings_refuse(call, "it is no file of the fuzzer's");
}

char *text_of(const uint8_t *data, size_t size)
{
    char *const text = strndup(size ? (const char *)data : "", size);
    require(text);
    return text;
}

static bool is_printable(const char *text)
{
    for (const char *at = text; *at; at++)
        if ((unsigned char)*at < ' ' || *at == '\x7f')
            return false;
    return *text;
}

void judge_diagnostic(const settings_diagnostic_t *diagnostic, void *errors)
{
    require(is_printable(diagnostic->place) && is_printable(diagnostic->text));
    require(!diagnostic->setting || strlen(diagnostic->setting) > 0);
    require(diagnostic->code != SETTINGS_CODE_MEMORY);
    *(size_t *)errors += diagnostic->severity == SETTINGS_SEVERITY_ERROR;
}

static stg_syntax_t syntax;

void use_syntax(uint32_t switches)
{
    syntax = switches &
             (STG_SYNTAX_SPACED_KEYS | STG_SYNTAX_NO_VARIABLES | STG_SYNTAX_NO_INLINE_COMMENTS |
              STG_SYNTAX_BACKSLASH_LINES | STG_SYNTAX_INDENTED_LINES);
}

settings_registry_t *fresh_registry(size_t *errors)
{
    static stg_table_t table;
    table = *fuzzed_settings()->table;
    table.header.syntax = syntax;
    settings_registry_t *const registry =
        stg_registry_clone(&(settings_registry_t){.table = &table});
    require(registry);
    settings_on_diagnostic(registry, judge_diagnostic, errors);
    return registry;
}

void require_all_or_nothing(const settings_registry_t *registry, const settings_snapshot_t *before,
                            settings_status_t status, size_t errors)
{
    require((status < 0) == (errors > 0));
    require(status == SETTINGS_OK || settings_current(registry) == before);
}

char *written(const settings_registry_t *registry, settings_format_t format)
{
    char *text;
    size_t length;
    FILE *const stream = open_memstream(&text, &length);
    require(stream && settings_write(settings_current(registry), format, stream) == SETTINGS_OK);
    require(fclose(stream) == 0);
    return text;
}

static void require_round_trip(const settings_registry_t *registry, settings_format_t format)
{
    enum { LONGEST_LINE = 1 << 20 };
    char *const text = written(registry, format);
    if (strlen(text) < LONGEST_LINE) {
        size_t errors = 0;
        settings_registry_t *const twin = fresh_registry(&errors);
        require(settings_load_buffer(twin, "generated", text, strlen(text)) == SETTINGS_OK);
        require_same_values(registry, twin);
        settings_free(twin);
    }
    free(text);
}

/* Only a path may hold other bytes than UTF-8, and no member of fuzzed.ini holds paths. */
static bool has_path_in_other_encoding(const settings_registry_t *registry)
{
    bool found = false;
    for (settings_id_t id = 0; id < settings_count(registry); id++) {
        if (settings_type(registry, id) != SETTINGS_TYPE_PATH &&
            settings_item_type(registry, id) != SETTINGS_TYPE_PATH)
            continue;
        char *const text = settings_value_text(settings_current(registry), id);
        require(text);
        found |= stg_utf8_valid_length(text, strlen(text)) < strlen(text);
        free(text);
    }
    return found;
}

static void require_json_refused(const settings_registry_t *registry)
{
    char *text;
    size_t length;
    FILE *const stream = open_memstream(&text, &length);
    require(stream && settings_write(settings_current(registry), SETTINGS_FORMAT_CONFIG_JSON,
                                     stream) == SETTINGS_ERROR_INVALID);
    require(fclose(stream) == 0 && length == 0);
    free(text);
}

void fuzz_config(const char *text, size_t length)
{
    size_t errors = 0;
    settings_registry_t *const registry = fresh_registry(&errors);
    const settings_status_t status = settings_load_buffer(registry, "input", text, length);
    require_all_or_nothing(registry, settings_defaults(registry), status, errors);
    if (status == SETTINGS_OK) {
        const settings_snapshot_t *const loaded = settings_current(registry);
        require(settings_load_buffer(registry, "input", text, length) == SETTINGS_OK);
        require(settings_current(registry) == loaded);
        const bool needs_text = has_path_in_other_encoding(registry);
        if (needs_text)
            require_json_refused(registry);
        require_round_trip(registry, needs_text || length % 2 ? SETTINGS_FORMAT_CONFIG_TEXT
                                                              : SETTINGS_FORMAT_CONFIG_JSON);
    }
    settings_free(registry);
}
