/* The ways in which the lines of a text may be written. */
#ifndef STG_SYNTAX_H
#define STG_SYNTAX_H

#include <stdint.h>

enum {
    /* These are the switches of a schema's `syntax`. Generated code stores them, so none moves. */
    STG_SYNTAX_SPACED_KEYS = 1 << 0,
    STG_SYNTAX_JOINED_WORDS = 1 << 1,
    STG_SYNTAX_NO_VARIABLES = 1 << 2,
    STG_SYNTAX_NO_INLINE_COMMENTS = 1 << 3,
    STG_SYNTAX_BACKSLASH_LINES = 1 << 4,
    STG_SYNTAX_INDENTED_LINES = 1 << 5,
    STG_SYNTAX_PLAIN_VALUES = 1 << 6,
    STG_SYNTAX_INCLUDES_FROM_CWD = 1 << 7,
    STG_SYNTAX_PASTED_INCLUDES = 1 << 8,
    STG_SYNTAX_NEEDS_MAIN_SECTION = 1 << 9,
    /* Config files have these, and schemas do not. */
    STG_SYNTAX_QUOTED_LINES = 1 << 29, /* a quoted value may run over several lines */
    STG_SYNTAX_EXPORT_WORD = 1 << 30   /* an entry may start with "export " */
};

typedef uint32_t stg_syntax_t;

#endif
