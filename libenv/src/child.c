/* A child's environment is kept as what it started with, and the changes made since. */
#include "common/buffer.h"
#include "string_map.h"
#include "syntax.h"

#include <libenv/env.h>

#include <stdlib.h>
#include <sys/auxv.h>
#include <unistd.h>

/* Both maps lead from NAME to "NAME=value". In `changes`, "" unsets the variable, and NULL is a
 * change that was undone. */
struct env_child {
    envp_map_t base;
    envp_map_t changes;
    char **envp; /* The array grows before each change, so that env_child_envp can't fail. */
    size_t envp_capacity;
};

static bool reserve_envp(env_child_t *child)
{
    /* The array also needs a place for the new variable and one for the final NULL. */
    const size_t needed = envp_map_count(&child->base) + envp_map_count(&child->changes) + 2;
    if (needed <= child->envp_capacity)
        return true;
    char **const envp = reallocarray(child->envp, 2 * needed, sizeof *envp);
    if (!envp)
        return false;
    child->envp = envp;
    child->envp_capacity = 2 * needed;
    return true;
}

/* Copies what getenv would find: the first variable of each name, and none without a name. */
static bool copy_base(env_child_t *child, char *const *base)
{
    for (; base && *base; base++) {
        const size_t length = strcspn(*base, "=");
        if (length == 0 || !(*base)[length] || envp_map_find(&child->base, *base, length))
            continue;
        char *const copy = strdup(*base);
        if (!copy || !envp_map_put(&child->base, *base, length, copy))
            return false;
    }
    return true;
}

env_child_t *env_child_new(char *const *base)
{
    if (!base && !getauxval(AT_SECURE))
        base = environ;
    env_child_t *const child = calloc(1, sizeof *child);
    if (child && copy_base(child, base) && reserve_envp(child))
        return child;
    env_child_free(child);
    return NULL;
}

void env_child_free(env_child_t *child)
{
    if (!child)
        return;
    envp_map_clear(&child->base);
    envp_map_clear(&child->changes);
    free(child->envp);
    free(child);
}

/* Returns the variable's current "NAME=value", or NULL if it is unset. */
static char *find_assignment(const env_child_t *child, const char *name)
{
    char *const change = envp_map_get(&child->changes, name, strlen(name));
    if (change)
        return *change ? change : NULL;
    return envp_map_get(&child->base, name, strlen(name));
}

const char *env_child_get(const env_child_t *child, const char *name)
{
    const char *const assignment = name ? find_assignment(child, name) : NULL;
    return assignment ? assignment + strlen(name) + 1 : NULL;
}

static stg_buffer_t start_assignment(const char *name, const char *value)
{
    stg_buffer_t assignment = {0};
    stg_buffer_puts(&assignment, name);
    stg_buffer_putc(&assignment, '=');
    stg_buffer_puts(&assignment, value);
    return assignment;
}

static env_status_t store_change(env_child_t *child, const char *name, stg_buffer_t *change)
{
    change->failed |= !reserve_envp(child);
    char *const text = stg_buffer_detach(change);
    return text && envp_map_put(&child->changes, name, strlen(name), text) ? ENV_OK
                                                                           : ENV_ERROR_MEMORY;
}

env_status_t env_child_set(env_child_t *child, const char *name, const char *value)
{
    if (!envp_is_variable_name(name))
        return ENV_ERROR_NAME;
    if (!value)
        return ENV_ERROR_SYNTAX;
    stg_buffer_t assignment = start_assignment(name, value);
    return store_change(child, name, &assignment);
}

env_status_t env_child_set_if_absent(env_child_t *child, const char *name, const char *value)
{
    return env_child_get(child, name) ? ENV_OK : env_child_set(child, name, value);
}

env_status_t env_child_unset(env_child_t *child, const char *name)
{
    if (!envp_is_variable_name(name))
        return ENV_ERROR_NAME;
    stg_buffer_t empty = {0};
    return store_change(child, name, &empty);
}

/* Adds each item of `list` that is not `item`, after a separator. Empty items stay, since in PATH
 * they mean the working directory, but an empty list has no items. */
static void add_other_items(stg_buffer_t *out, const char *list, const char *item, char separator)
{
    if (!list || !*list)
        return;
    const size_t item_length = strlen(item);
    const char *end;
    do {
        end = strchrnul(list, separator);
        const size_t length = (size_t)(end - list);
        if (length != item_length || memcmp(list, item, length) != 0) {
            stg_buffer_putc(out, separator);
            stg_buffer_add(out, list, length);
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
    stg_buffer_t assignment = start_assignment(name, item);
    add_other_items(&assignment, env_child_get(child, name), item, separator);
    return store_change(child, name, &assignment);
}

env_status_t env_child_restore(env_child_t *child, const char *name)
{
    if (!name) {
        envp_map_clear(&child->changes);
        return ENV_OK;
    }
    if (!envp_is_variable_name(name))
        return ENV_ERROR_NAME;
    envp_entry_t *const change = envp_map_find(&child->changes, name, strlen(name));
    if (change) {
        free(change->value);
        change->value = NULL;
    }
    return ENV_OK;
}

char *const *env_child_envp(env_child_t *child)
{
    char **next = child->envp;
    for (const envp_entry_t *entry = child->base.first; entry; entry = entry->next) {
        char *const assignment = find_assignment(child, entry->name);
        if (assignment)
            *next++ = assignment;
    }
    for (const envp_entry_t *entry = child->changes.first; entry; entry = entry->next) {
        char *const assignment = find_assignment(child, entry->name);
        if (assignment && !envp_map_find(&child->base, entry->name, strlen(entry->name)))
            *next++ = assignment;
    }
    *next = NULL;
    return child->envp;
}
