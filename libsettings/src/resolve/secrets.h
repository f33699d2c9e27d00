/* Recognizes a secret that has strayed into other text, as when a line end, an = or a space is
 * missing. What follows a secret's name may be its value, so no message may quote that. */
#ifndef STG_SECRETS_H
#define STG_SECRETS_H

#include "common/map.h"
#include "resolve/source.h"
#include "support/limits.h"
#include "types/table.h"

#include <limits.h>

/* A zeroed one is filled at its first use. */
typedef struct stg_secret_names {
    bool is_filled;
    stg_map_t names; /* folded; with each ending after a _, which is the key under a section */
    bool has_length[STG_MAX_NAME + 1];
    bool has_letter[UCHAR_MAX + 1]; /* of a short option, in lower case */
} stg_secret_names_t;

bool stg_has_secrets(stg_load_t *load);

/* Returns whether the key is a secret's name, or the end of one after a section's name. */
bool stg_is_secret_key(stg_load_t *load, const char *key, size_t length);

/* Returns whether the text gives a secret anywhere, as in "4 password = x" or "-px". */
bool stg_gives_secret(stg_load_t *load, const char *text);

/* Returns how much of an unknown key may be quoted: all of it, unless a value seems to be stuck to
 * a secret's name, as in "passwordTr0ub". With `has_value`, the key has a value of its own. */
size_t stg_quotable_length(stg_load_t *load, const char *key, size_t length, bool has_value);

#endif
