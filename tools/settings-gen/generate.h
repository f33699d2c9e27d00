/* Turning a compiled schema into C. */
#ifndef SETTINGS_GEN_GENERATE_H
#define SETTINGS_GEN_GENERATE_H

#include "schema/schema.h"
#include "types/table.h"

typedef struct generator {
    const stg_table_t *table;
    const char *name;       /* the schema's name, such as demo */
    const char *upper_name; /* the same name in capitals */
    bool exported;          /* the getters are functions of a shared library */
    stg_buffer_t *out;
} generator_t;

void write_header(const generator_t *generator);
void write_source(const generator_t *generator);
void write_table(const generator_t *generator);
void write_defaults(const generator_t *generator);
void write_constants(const generator_t *generator);

/* ---- spelling.c: the pieces that header and source share ---- */

/* Writes as printf does. In the format, @ stands for the schema's name, and ^ for that name in
 * capitals. */
void emit(const generator_t *generator, const char *format, ...) SETTINGS_PRINTF(2, 3);
void emit_banner(const generator_t *generator);
/* Writes the setting's C type, so that a name can follow at once. */
void emit_type(const generator_t *generator, stg_setting_t setting);
void emit_field(const generator_t *generator, stg_setting_t setting);
/* Between these two, no macro of libc or of the program stands in the way of a field's name. */
void emit_macros_suspended(const generator_t *generator);
void emit_macros_restored(const generator_t *generator);
void emit_values_struct(const generator_t *generator);
/* These two write the getter's signature, and its body with the braces. */
void emit_getter_head(const generator_t *generator, stg_setting_t setting);
void emit_getter_body(const generator_t *generator, stg_setting_t setting);
/* Writes the text as a block comment, which nothing in the text can end early. */
void emit_comment(const generator_t *generator, const char *text);
/* Writes the text as an initializer for an array of characters. */
void emit_characters(const generator_t *generator, const char *text);
/* Returns whether every C compiler takes a string literal of this length. */
bool fits_literal(const char *text);

#endif
