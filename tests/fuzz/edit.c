/* Edits and upgrades. The first byte chooses the syntax, and the rest of the first line is KEY to
 * unset, KEY, a tab and a text to set, or nothing to upgrade. The file follows. */
#include "fuzz.h"

#include "edit/edit.h"

#include <fcntl.h>
#include <unistd.h>

static char path[4096];

static void remove_file(void)
{
    unlink(path);
}

static void save(const char *text)
{
    if (!*path) {
        snprintf(path, sizeof path, "%s/fuzz-edit-XXXXXX",
                 access("/dev/shm", W_OK) ? "/tmp" : "/dev/shm");
        require(close(mkstemp(path)) == 0 && atexit(remove_file) == 0);
    }
    FILE *const file = fopen(path, "w");
    require(file && fputs(text, file) >= 0 && fclose(file) == 0);
}

static char *contents(void)
{
    char *text = NULL;
    size_t size = 0;
    FILE *const file = fopen(path, "r");
    require(file);
    const ssize_t length = getdelim(&text, &size, '\0', file);
    require(fclose(file) == 0 && text);
    text[length < 0 ? 0 : length] = '\0';
    return text;
}

static void count_old_names(const settings_diagnostic_t *diagnostic, void *count)
{
    *(size_t *)count +=
        diagnostic->code == SETTINGS_CODE_DEPRECATED || diagnostic->code == SETTINGS_CODE_RETIRED;
}

/* Returns NULL if the text does not load. */
static settings_registry_t *loaded(const char *text, size_t *old_names)
{
    settings_registry_t *const registry = fresh_registry(old_names);
    settings_on_diagnostic(registry, count_old_names, old_names);
    if (settings_load_buffer(registry, "input", text, strlen(text)) == SETTINGS_OK)
        return registry;
    settings_free(registry);
    return NULL;
}

static void judge_result(const stg_edit_request_t *request, const char *before, const char *after)
{
    size_t old_names = 0;
    settings_registry_t *const was = loaded(before, &old_names);
    old_names = 0;
    settings_registry_t *const is = loaded(after, &old_names);
    require(is || !was);
    if (request->upgrades && was) {
        require(!old_names);
        require_same_values(was, is);
    }
    settings_free(was);
    settings_free(is);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    if (!size)
        return 0;
    use_syntax(*data);
    char *const key = text_of(data + 1, size - 1);
    char *before = key + strcspn(key, "\n");
    if (*before)
        *before++ = '\0';
    char *const tab = strchr(key, '\t');
    if (tab)
        *tab = '\0';
    const settings_pair_t pair = {.key = key, .text = tab ? tab + 1 : NULL};
    save(before);

    size_t errors = 0;
    settings_registry_t *const registry = fresh_registry(&errors);
    stg_buffer_t preview = {0};
    stg_edit_request_t request = {.path = path,
                                  .pairs = &pair,
                                  .pair_count = *key != '\0',
                                  .upgrades = !*key,
                                  .preview = &preview};
    const settings_status_t foreseen = stg_edit_file(registry, &request);
    request.preview = NULL;
    const settings_status_t status = stg_edit_file(registry, &request);
    char *const after = contents();
    require(status == foreseen && (status < 0) == (errors > 0));
    require((preview.length > 0) == (strcmp(before, after) != 0));
    if (status == SETTINGS_OK)
        judge_result(&request, before, after);
    else
        require(strcmp(before, after) == 0);
    free(after);
    stg_buffer_free(&preview);
    settings_free(registry);
    free(key);
    return 0;
}
