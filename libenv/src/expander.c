#include "expander.h"

#include "syntax.h"

#include <errno.h>
#include <stdlib.h>

/* Returns a copy that is fit for a file name: "./bin/app" becomes "bin_app". */
static char *to_file_name(const char *argument)
{
    argument += strspn(argument, ".");
    argument += strspn(argument, "/_");
    char *const copy = strdup(argument);
    for (char *at = copy; at && *at; at++) {
        if (*at == '/')
            *at = '_';
    }
    return copy;
}

static bool add_argument(env_expander_t *expander, const char *argument)
{
    if (!expander->program)
        expander->program = strdup(argument);
    char key[sizeof "arg18446744073709551615"];
    snprintf(key, sizeof key, "arg%zu", envp_map_count(&expander->arguments));
    char *const value = expander->program ? to_file_name(argument) : NULL;
    return value && envp_map_put(&expander->arguments, key, strlen(key), value);
}

static bool add_arguments(env_expander_t *expander, char *const *argv)
{
    for (; *argv; argv++) {
        if (!add_argument(expander, *argv))
            return false;
    }
    return true;
}

static bool add_own_arguments(env_expander_t *expander)
{
    FILE *const file = fopen("/proc/self/cmdline", "re");
    if (!file)
        return errno != ENOMEM && add_argument(expander, program_invocation_name);
    char *argument = NULL;
    size_t capacity = 0;
    bool added = true;
    while (added && getdelim(&argument, &capacity, '\0', file) >= 0)
        added = add_argument(expander, argument);
    added = added && feof(file);
    free(argument);
    fclose(file);
    return added;
}

env_expander_t *env_expander_new(char *const *argv)
{
    env_expander_t *const expander = calloc(1, sizeof *expander);
    if (expander && (argv ? add_arguments(expander, argv) : add_own_arguments(expander)))
        return expander;
    env_expander_free(expander);
    return NULL;
}

void env_expander_free(env_expander_t *expander)
{
    if (!expander)
        return;
    while (expander->families) {
        envp_family_t *const family = expander->families;
        expander->families = family->next;
        free(family);
    }
    envp_map_clear(&expander->arguments);
    envp_map_clear(&expander->defined);
    free(expander->program);
    free(expander);
}

static bool is_key_name(const char *name)
{
    return name && *name && name[envp_word_length(name)] == '\0';
}

env_status_t env_expander_define(env_expander_t *expander, const char *key, const char *value)
{
    if (!is_key_name(key))
        return ENV_ERROR_NAME;
    if (!value)
        return ENV_ERROR_SYNTAX;
    char *const copy = strdup(value);
    return copy && envp_map_put(&expander->defined, key, strlen(key), copy) ? ENV_OK
                                                                            : ENV_ERROR_MEMORY;
}

env_status_t env_expander_define_family(env_expander_t *expander, const char *family,
                                        env_lookup_fn *lookup, void *data)
{
    if (!is_key_name(family))
        return ENV_ERROR_NAME;
    const size_t name_size = strlen(family) + 1;
    envp_family_t *const added = malloc(sizeof *added + name_size);
    if (!added)
        return ENV_ERROR_MEMORY;
    added->next = expander->families;
    added->lookup = lookup;
    added->data = data;
    memcpy(added->name, family, name_size);
    expander->families = added;
    return ENV_OK;
}
