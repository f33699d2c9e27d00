/* Gathers the diagnostics of one operation, to hand them over in order once it has ended. */
#ifndef STG_REPORT_H
#define STG_REPORT_H

#include "common/arena.h"
#include "common/buffer.h"
#include "support/excerpt.h"

#include <libsettings/settings.h>

typedef enum stg_severity {
    STG_NOTE,
    STG_WARNING,
    STG_ERROR,
    STG_ERROR_IF_STRICT, /* a later line may still set strict_config */
    STG_SEVERITIES
} stg_severity_t;

/* Where a problem was found. `name` is that of a file or a rule, and NULL in other layers. */
typedef struct stg_place {
    settings_layer_t layer;
    const char *name;
    uint32_t line;
} stg_place_t;

/* Whether the input that a message would quote may be part of a secret. */
typedef enum stg_secrecy {
    STG_PUBLIC,
    STG_SECRET_IF_VARIABLES_ARE, /* it stems from a $variable, which a later line may use */
    STG_SECRET
} stg_secrecy_t;

typedef struct stg_problem {
    stg_severity_t severity;
    settings_code_t code;
    stg_place_t place;
    const char *setting; /* must outlive the report; may be NULL */
    /* For a member, its name without the instance. A withheld message gives this in place of
     * `setting`, since the instance's name is a part of the input. */
    const char *declared_name;
    stg_secrecy_t secrecy;
} stg_problem_t;

typedef struct stg_sink {
    settings_diagnostic_fn *call; /* NULL prints on standard error */
    void *data;
} stg_sink_t;

/* A zeroed report is empty. */
typedef struct stg_report {
    size_t position; /* problems come out by rising position, then in the order found */
    bool lenient;    /* STG_ERROR_IF_STRICT is a warning */
    bool out_of_memory;
    /* A source sets this for the line or word that it is reading. A message about secret input is
     * replaced by fixed words, so the code that words a message need not think of it. */
    stg_secrecy_t secrecy;
    bool variables_are_secret; /* a secret has used a $variable */
    size_t found[STG_SEVERITIES];
    stg_buffer_t entries;
    stg_buffer_t texts;
    stg_arena_t arena;
} stg_report_t;

/* Counts the problem, and returns the buffer to add its text to. Returns NULL if the problem will
 * not be shown, which spares the work of wording it. The text is made printable later. */
stg_buffer_t *stg_report_open(stg_report_t *report, stg_problem_t problem);
void stg_report(stg_report_t *report, stg_problem_t problem, const char *format, ...)
    SETTINGS_PRINTF(3, 4);
/* Reports an error that concerns no particular setting. */
void stg_report_error(stg_report_t *report, settings_code_t code, stg_place_t place,
                      const char *format, ...) SETTINGS_PRINTF(4, 5);

/* Whether the last problem of this severity was only counted. */
bool stg_report_is_full(const stg_report_t *report, stg_severity_t severity);
size_t stg_report_errors(const stg_report_t *report);
/* Formats and sorts the messages, which can run out of memory, so call it before committing a
 * change. Returns the outcome of the whole operation. */
settings_status_t stg_report_finish(stg_report_t *report);
/* Returns a number that is the same for finished reports with the same messages. */
uint32_t stg_report_hash(const stg_report_t *report);
/* Hands a finished report to the sink, and frees it. */
void stg_report_deliver(stg_report_t *report, stg_sink_t sink);
void stg_report_free(stg_report_t *report);

bool stg_wants_colour(FILE *stream);

#endif
