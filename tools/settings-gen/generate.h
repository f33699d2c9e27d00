/* Turning a compiled schema into C. */
#ifndef SETTINGS_GEN_GENERATE_H
#define SETTINGS_GEN_GENERATE_H

#include "schema/schema.h"
#include "support/limits.h"
#include "types/table.h"

typedef struct generator {
    const stg_table_t *table;
    const char *name;       /* the schema's name, such as demo */
    const char *upper_name; /* the same name in capitals */
    bool exported;          /* the getters are functions of a shared library */
    stg_buffer_t *out;
} generator_t;

/* With --export, the header declares the getters and the source defines them. */
typedef enum getter_form { GETTER_INLINE, GETTER_DECLARED, GETTER_DEFINED } getter_form_t;

/* A setting's name as part of a name in C: a member's has a _ for the dot. */
typedef struct c_name {
    char text[2 * (STG_MAX_NAME + 1)];
} c_name_t;

void write_header(const generator_t *generator);
void write_source(const generator_t *generator);
void write_table(const generator_t *generator);
void write_defaults(const generator_t *generator);
void write_constants(const generator_t *generator);
void write_getters(const generator_t *generator, getter_form_t form);

/* ---- types.c ---- */

/* Writes the types of single settings: enums, typed lists and maps. */
void write_value_types(const generator_t *generator);
/* These two declare and define the structs of the instances and of all values. */
void write_struct_names(const generator_t *generator);
void write_structs(const generator_t *generator);
void write_enum_guards(const generator_t *generator);

/* ---- spelling.c: the pieces that header and source share ---- */

/* Writes as printf does. In the format, @ stands for the schema's name, and ^ for that name in
 * capitals. */
void emit(const generator_t *generator, const char *format, ...) SETTINGS_PRINTF(2, 3);
void emit_banner(const generator_t *generator);
c_name_t c_name(stg_setting_t setting);
/* Writes the name of the type that is generated for a choice, a typed list or a map. */
void emit_type_name(const generator_t *generator, stg_setting_t setting);
/* Writes the setting's C type, so that a name can follow at once. */
void emit_type(const generator_t *generator, stg_setting_t setting);
void emit_field(const generator_t *generator, stg_setting_t setting);
/* Between these two, no macro of libc or of the program stands in the way of a field's name. */
void emit_macros_suspended(const generator_t *generator);
void emit_macros_restored(const generator_t *generator);
/* Returns whether the header has NAME_snapshot. With --export, only groups need it. */
bool has_snapshot(const generator_t *generator);
/* Writes the text as a block comment, which nothing in the text can end early. */
void emit_comment(const generator_t *generator, const char *text);
/* Writes the text as an initializer for an array of characters. */
void emit_characters(const generator_t *generator, const char *text);
/* Returns whether every C compiler takes a string literal of this length. */
bool fits_literal(const char *text);

#endif
