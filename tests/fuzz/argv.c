/* Command lines, one word a line. */
#include "fuzz.h"

enum { MOST_WORDS = 64 };

static bool is_subsequence(char *const *part, char *const *whole)
{
    for (; *part && *whole; whole++)
        part += *part == *whole;
    return !*part;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    char *const text = text_of(data, size);
    char program[] = "program";
    char *given[MOST_WORDS + 1] = {program};
    int count = 1;
    for (char *rest = text; rest && count < MOST_WORDS;)
        given[count++] = strsep(&rest, "\n");
    char *argv[MOST_WORDS + 1];
    memcpy(argv, given, sizeof argv);
    int argc = count;

    size_t errors = 0;
    settings_registry_t *const registry = fresh_registry(&errors);
    char *answer;
    size_t length;
    FILE *const answers = open_memstream(&answer, &length);
    settings_answer_on(registry, answers);
    const settings_status_t status = settings_load(registry, &argc, argv);
    require(fclose(answers) == 0 && (status == SETTINGS_ANSWERED) == (length > 0));
    require_all_or_nothing(registry, settings_defaults(registry), status, errors);
    require(argv[0] == program && !argv[argc] && is_subsequence(argv, given));
    if (status == SETTINGS_OK) {
        const settings_snapshot_t *const loaded = settings_current(registry);
        require(settings_reload(registry) == SETTINGS_OK && settings_current(registry) == loaded);
    } else {
        require(argc == count);
    }
    settings_free(registry);
    free(answer);
    free(text);
    return 0;
}
