/* Turning a compiled schema into C. */
#ifndef SETTINGS_GEN_GENERATE_H
#define SETTINGS_GEN_GENERATE_H

#include "schema/schema.h"
#include "types/table.h"

typedef struct generator {
    const stg_table_t *table;
    const char *name;       /* demo */
    const char *upper_name; /* DEMO */
    bool exported;          /* the getters are functions of a shared library */
    stg_buffer_t *out;
} generator_t;

void write_header(const generator_t *generator);
void write_source(const generator_t *generator);
void write_table(const generator_t *generator);
void write_defaults(const generator_t *generator);
void write_constants(const generator_t *generator);

/* ---- spelling.c: the pieces that header and source share ---- */

/* As printf, where @ stands for the schema's name and ^ for it in capitals. */
void emit(const generator_t *generator, const char *format, ...) SETTINGS_PRINTF(2, 3);
void emit_banner(const generator_t *generator);
/* The C type, ready for a name to follow. */
void emit_type(const generator_t *generator, stg_setting_t setting);
void emit_field(const generator_t *generator, stg_setting_t setting);
void emit_values_struct(const generator_t *generator);
/* The getter's signature, and its body with the braces. */
void emit_getter_head(const generator_t *generator, stg_setting_t setting);
void emit_getter_body(const generator_t *generator, stg_setting_t setting);
/* The text as a block comment of its own, whatever it holds. */
void emit_comment(const generator_t *generator, const char *text);
/* An initialiser for an array of characters. */
void emit_characters(const generator_t *generator, const char *text);
/* Whether a string literal may be this long in every C compiler. */
bool fits_literal(const char *text);

#endif
