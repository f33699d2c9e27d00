/* Reads and writes JSON with jansson, apart from the decimal point. jansson 2.14 takes that from
 * localeconv(), whose result all threads share. In a program whose threads use different locales,
 * it would abort on reading a real, or write one with a comma. */
#ifndef PC_JSON_H
#define PC_JSON_H

#include <jansson.h>
#include <stdbool.h>
#include <stdio.h>

/* Works as json_loadb does, but a NUL must follow the text. The error's line is that of the text,
 * but its column may not be. */
json_t *pc_json_parse(const char *text, size_t length, size_t flags, json_error_t *error);

/* Parses a file. If it can't be read, the error's line is 0, and errno has the cause. */
json_t *pc_json_read(const char *path, json_error_t *error);

typedef struct pc_json_style {
    int indent; /* 0 puts all on one line, without spaces */
    int digits; /* the significant digits of a real, 17 at most */
} pc_json_style_t;

/* Returns false if the stream has failed. */
bool pc_json_write(FILE *stream, const json_t *value, pc_json_style_t style);

#endif
