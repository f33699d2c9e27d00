/* libenv's %key% placeholders. The text target covers a config file's $variables. */
#include "fuzz.h"

#include <libenv/env.h>

static const char *echo_short_names(const char *name, void *data)
{
    (void)data;
    require(!strpbrk(name, "{}%$"));
    return strlen(name) < 4 ? name : NULL;
}

static void expand(const env_expander_t *expander, const char *text)
{
    char *expanded;
    const env_status_t status = env_expand(expander, text, &expanded);
    require(status == ENV_OK ? expanded != NULL : status == ENV_ERROR_LIMIT && !expanded);
    if (status == ENV_OK) {
        const size_t plain = strcspn(text, "%$");
        require(strncmp(expanded, text, plain + !text[plain]) == 0);
        require(strlen(expanded) <= ENV_EXPAND_LIMIT);
    }
    free(expanded);
}

/* The first line is the text; the others are the command that %tag% and %argv% describe. */
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    enum { MOST_WORDS = 8 };
    char *const lines = text_of(data, size);
    char *rest = lines;
    const char *const text = strsep(&rest, "\n");
    char *argv[MOST_WORDS + 1] = {0};
    for (int i = 0; i < MOST_WORDS; i++)
        argv[i] = strsep(&rest, "\n");

    env_expander_t *const expander = env_expander_new(argv);
    require(env_expander_define_family(expander, "cfg", echo_short_names, NULL) == ENV_OK);
    require(env_expander_define(expander, "own", text) == ENV_OK);
    expand(expander, text);
    expand(NULL, text);

    /* What a key gives is never expanded again. */
    char *own;
    require(env_expand(expander, "%own%", &own) == ENV_OK && strcmp(own, text) == 0);
    free(own);
    env_expander_free(expander);
    free(lines);
    return 0;
}
