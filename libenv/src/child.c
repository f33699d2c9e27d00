/* A child's environment: what it started with, and the changes laid over that. */
#include "ascii.h"
#include "buffer.h"
#include "table.h"

#include <libenv/env.h>

#include <stdlib.h>
#include <sys/auxv.h>
#include <unistd.h>

/* Both tables map NAME to "NAME=value". A change is "" to unset, and NULL once it is undone. */
struct env_child {
    envp_table_t base;
    envp_table_t changes;
    char **envp; /* grown before each change, so that env_child_envp can't fail */
    size_t envp_capacity;
};

static bool make_room_for_one_more(env_child_t *child)
{
    const size_t needed = child->base.count + child->changes.count + 2; /* the new one and NULL */
    if (needed <= child->envp_capacity)
        return true;
    char **const envp = reallocarray(child->envp, 2 * needed, sizeof *envp);
    if (!envp)
        return false;
    child->envp = envp;
    child->envp_capacity = 2 * needed;
    return true;
}

/* Keeps what getenv would find: the first of each name, and nothing that lacks one. */
static bool copy_base(env_child_t *child, char *const *base)
{
    for (; base && *base; base++) {
        const size_t length = strcspn(*base, "=");
        if (length == 0 || !(*base)[length] || envp_table_find(&child->base, *base, length))
            continue;
        char *const copy = strdup(*base);
        if (!copy || !envp_table_put(&child->base, *base, length, copy))
            return false;
    }
    return true;
}

env_child_t *env_child_new(char *const *base)
{
    if (!base && !getauxval(AT_SECURE))
        base = environ;
    env_child_t *const child = calloc(1, sizeof *child);
    if (child && copy_base(child, base) && make_room_for_one_more(child))
        return child;
    env_child_free(child);
    return NULL;
}

void env_child_free(env_child_t *child)
{
    if (!child)
        return;
    envp_table_clear(&child->base);
    envp_table_clear(&child->changes);
    free(child->envp);
    free(child);
}

/* "NAME=value" as it stands now, or NULL. */
static char *assignment_of(const env_child_t *child, const char *name)
{
    char *const change = envp_table_get(&child->changes, name, strlen(name));
    if (change)
        return *change ? change : NULL;
    return envp_table_get(&child->base, name, strlen(name));
}

const char *env_child_get(const env_child_t *child, const char *name)
{
    const char *const assignment = name ? assignment_of(child, name) : NULL;
    return assignment ? assignment + strlen(name) + 1 : NULL;
}

static envp_buffer_t start_assignment(const char *name, const char *value)
{
    envp_buffer_t assignment = {0};
    envp_buffer_add_text(&assignment, name);
    envp_buffer_add_text(&assignment, "=");
    envp_buffer_add_text(&assignment, value);
    return assignment;
}

static env_status_t apply(env_child_t *child, const char *name, envp_buffer_t *change)
{
    change->failed |= !make_room_for_one_more(child);
    char *const text = envp_buffer_finish(change);
    return text && envp_table_put(&child->changes, name, strlen(name), text) ? ENV_OK
                                                                             : ENV_ERROR_MEMORY;
}

env_status_t env_child_set(env_child_t *child, const char *name, const char *value)
{
    if (!envp_is_variable_name(name))
        return ENV_ERROR_NAME;
    if (!value)
        return ENV_ERROR_SYNTAX;
    envp_buffer_t assignment = start_assignment(name, value);
    return apply(child, name, &assignment);
}

env_status_t env_child_set_if_absent(env_child_t *child, const char *name, const char *value)
{
    return env_child_get(child, name) ? ENV_OK : env_child_set(child, name, value);
}

env_status_t env_child_unset(env_child_t *child, const char *name)
{
    if (!envp_is_variable_name(name))
        return ENV_ERROR_NAME;
    envp_buffer_t nothing = {0};
    return apply(child, name, &nothing);
}

/* Empty items stay, as they mean the working directory in PATH; none is added for an empty list. */
static void add_items_but(envp_buffer_t *out, const char *list, const char *item, char separator)
{
    if (!list || !*list)
        return;
    const size_t item_length = strlen(item);
    const char *end;
    do {
        end = strchrnul(list, separator);
        const size_t length = (size_t)(end - list);
        if (length != item_length || memcmp(list, item, length) != 0) {
            envp_buffer_add(out, &separator, 1);
            envp_buffer_add(out, list, length);
        }
        list = end + 1;
    } while (*end);
}

env_status_t env_child_prepend(env_child_t *child, const char *name, const char *item,
                               char separator)
{
    if (!envp_is_variable_name(name))
        return ENV_ERROR_NAME;
    if (!item || !*item || strchr(item, separator))
        return ENV_ERROR_SYNTAX;
    envp_buffer_t assignment = start_assignment(name, item);
    add_items_but(&assignment, env_child_get(child, name), item, separator);
    return apply(child, name, &assignment);
}

env_status_t env_child_restore(env_child_t *child, const char *name)
{
    if (!name) {
        envp_table_clear(&child->changes);
        return ENV_OK;
    }
    if (!envp_is_variable_name(name))
        return ENV_ERROR_NAME;
    envp_entry_t *const change = envp_table_find(&child->changes, name, strlen(name));
    if (change) {
        free(change->value);
        change->value = NULL;
    }
    return ENV_OK;
}

char *const *env_child_envp(env_child_t *child)
{
    char **next = child->envp;
    for (size_t i = 0; i < child->base.count; i++) {
        char *const assignment = assignment_of(child, child->base.entries[i].name);
        if (assignment)
            *next++ = assignment;
    }
    for (size_t i = 0; i < child->changes.count; i++) {
        const char *const name = child->changes.entries[i].name;
        char *const assignment = assignment_of(child, name);
        if (assignment && !envp_table_find(&child->base, name, strlen(name)))
            *next++ = assignment;
    }
    *next = NULL;
    return child->envp;
}
