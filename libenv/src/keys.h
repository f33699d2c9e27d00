/* Finds the values of placeholders. A standard key is computed at most once in an expansion. */
#ifndef LIBENV_KEYS_H
#define LIBENV_KEYS_H

#include "expander.h"

/* This is the state of one env_expand. The caller sets `expander`, zeroes the rest, and calls
 * envp_expansion_free afterwards. */
typedef struct envp_expansion {
    const env_expander_t *expander;
    envp_map_t cache;
    char *last_name; /* The name is kept, since a lookup function may return a part of it. */
    bool out_of_memory;
} envp_expansion_t;

/* Both return NULL for an unknown key. A value lasts until the expansion is freed. */
const char *envp_key_value(envp_expansion_t *expansion, const char *key, size_t length);
const char *envp_short_key_value(envp_expansion_t *expansion, char letter);
/* Returns NULL if the family is unknown or has no answer. The value lasts until the next call. */
const char *envp_family_value(envp_expansion_t *expansion, const char *family, size_t family_length,
                              const char *name, size_t name_length);
void envp_expansion_free(envp_expansion_t *expansion);

/* Returns whether the key is argN or argN_hash, for any N. */
bool envp_is_argument_key(const char *key, size_t length);

#endif
