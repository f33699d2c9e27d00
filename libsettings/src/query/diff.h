/* What --diff gathers: for each setting, the files that agree on each of its values. */
#ifndef STG_DIFF_H
#define STG_DIFF_H

#include "query/query.h"
#include "support/report.h"

/* A file that has a certain value, and where it got that. */
typedef struct stg_holder {
    size_t file;
    stg_place_t origin;
    struct stg_holder *next;
} stg_holder_t;

/* One value of a row, or the lack of any. */
typedef struct stg_variant {
    const char *shown; /* as the answer has it; NULL for the lack of an instance or an entry */
    size_t count;
    stg_holder_t *first, *last; /* in the order of the files */
    struct stg_variant *next;
} stg_variant_t;

/* A plain setting, an instance, a member or an entry. */
typedef struct stg_row {
    const char *path;
    bool is_instance;
    /* The row of the instance that this one is in, or NULL. Only the files that have the instance
     * are compared here. */
    const struct stg_row *instance;
    stg_variant_t *variants;
    size_t variant_count, holder_count;
    struct stg_row *next;
} stg_row_t;

/* Writes the rows, each with its variants from the commonest down. `names` has those of the files.
 */
void stg_write_differences(stg_writer_t *writer, const stg_row_t *rows, const char *const *names,
                           bool as_json);

#endif
