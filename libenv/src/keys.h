/* The value of each %key%, worked out at most once an expansion. */
#ifndef LIBENV_KEYS_H
#define LIBENV_KEYS_H

#include "expander.h"

/* Set `expander` and zero the rest; call envp_keys_release afterwards. */
typedef struct envp_keys {
    const env_expander_t *expander;
    envp_table_t cache;
    char *last_name; /* kept, since a lookup may answer with a part of the name that it got */
    bool out_of_memory;
} envp_keys_t;

/* Both return NULL for an unknown key. A value lasts until the keys are released. */
const char *envp_key_value(envp_keys_t *keys, const char *key, size_t length);
const char *envp_short_key_value(envp_keys_t *keys, char letter);
/* NULL if the family is unknown or has no answer. The value lasts until the next call. */
const char *envp_family_value(envp_keys_t *keys, const char *family, size_t family_length,
                              const char *name, size_t name_length);
void envp_keys_release(envp_keys_t *keys);

/* Whether the key is argN or argN_hash, for any N. */
bool envp_key_names_word(const char *key, size_t length);

#endif
