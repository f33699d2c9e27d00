#include "base/json.h"

#include "base/escape.h"
#include "common/buffer.h"
#include "common/text.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

static const char DIGITS[] = "0123456789";

/* Returns the length of the exponent at `at`, such as e-3, or 0 if there is none. */
static size_t exponent_length(const char *at)
{
    if (stg_lower(*at) != 'e')
        return 0;
    const size_t lead = at[1] == '+' || at[1] == '-' ? 2 : 1;
    const size_t digits = strspn(at + lead, DIGITS);
    return digits ? lead + digits : 0;
}

/* Copies the number at `at` and returns its end. One with a point is respelt, as 1.25 is to 125e-2.
 * An invalid number stays invalid. */
static const char *copy_number(stg_buffer_t *out, const char *at)
{
    const size_t whole = strspn(at, DIGITS);
    const size_t fraction = at[whole] == '.' ? strspn(at + whole + 1, DIGITS) : 0;
    if (!fraction || (*at == '0' && whole > 1)) {
        const size_t length = whole + exponent_length(at + whole);
        stg_buffer_add(out, at, length);
        return at + length;
    }
    const char *const end = at + whole + 1 + fraction;
    const char *first = at + strspn(at, "0.");
    for (first = first < end ? first : end - 1; first < end; first++)
        stg_buffer_add(out, first, *first != '.');
    const long long exponent = exponent_length(end) ? strtoll(end + 1, NULL, 10) : 0;
    /* An exponent this low already gives 0, and must not overflow. */
    stg_buffer_printf(out, "e%lld",
                      exponent < INT64_MIN / 2 ? exponent : exponent - (long long)fraction);
    return end + exponent_length(end);
}

json_t *pc_json_parse(const char *text, size_t length, size_t flags, json_error_t *error)
{
    stg_buffer_t respelt = {0};
    bool in_string = false;
    for (const char *at = text, *const end = text + length; at < end;) {
        if (!in_string && stg_is_digit(*at)) {
            at = copy_number(&respelt, at);
            continue;
        }
        const size_t size = in_string && *at == '\\' && at + 1 < end ? 2 : 1;
        in_string ^= *at == '"';
        stg_buffer_add(&respelt, at, size);
        at += size;
    }
    json_t *const value =
        respelt.failed ? NULL : json_loadb(stg_buffer_text(&respelt), respelt.length, flags, error);
    if (respelt.failed && error)
        *error = (json_error_t){.line = 1, .text = "out of memory"};
    stg_buffer_free(&respelt);
    return value;
}

/* Returns false, with errno, on failure. */
static bool read_file(const char *path, stg_buffer_t *contents)
{
    FILE *stream = fopen(path, "re");
    if (!stream)
        return false;
    for (char *room;
         !feof(stream) && !ferror(stream) && (room = stg_buffer_reserve(contents, BUFSIZ));)
        contents->length += fread(room, 1, BUFSIZ, stream);
    const int error = contents->failed ? ENOMEM : ferror(stream) ? errno : 0;
    fclose(stream);
    if (contents->data)
        contents->data[contents->length] = '\0';
    errno = error;
    return !error;
}

json_t *pc_json_read(const char *path, json_error_t *error)
{
    stg_buffer_t contents = {0};
    *error = (json_error_t){0};
    json_t *const value = read_file(path, &contents)
                              ? pc_json_parse(stg_buffer_text(&contents), contents.length, 0, error)
                              : NULL;
    const int saved_errno = errno;
    stg_buffer_free(&contents);
    errno = saved_errno;
    return value;
}

static void put_real(FILE *stream, double number, int digits)
{
    char text[64];
    snprintf(text, sizeof text, "%.*g", digits, number);
    /* What lies between the whole part and the next digit is the locale's decimal point. */
    const size_t whole = strspn(text, "-0123456789");
    const char *const rest = text + whole;
    if (*rest == 'e')
        fputs(text, stream);
    else
        fprintf(stream, "%.*s.%s", (int)whole, text, *rest ? rest + strcspn(rest, DIGITS) : "0");
}

static void start_line(FILE *stream, pc_json_style_t style, int depth)
{
    if (style.indent)
        fprintf(stream, "\n%*s", style.indent * depth, "");
}

static void put_value(FILE *stream, json_t *value, pc_json_style_t style, int depth)
{
    const bool is_object = json_is_object(value);
    const size_t count = is_object ? json_object_size(value) : json_array_size(value);
    if (!count) {
        if (json_is_real(value))
            put_real(stream, json_real_value(value), style.digits);
        else if (json_is_string(value))
            pc_put_json(stream, json_string_value(value));
        else if (json_is_integer(value))
            fprintf(stream, "%" JSON_INTEGER_FORMAT, json_integer_value(value));
        else if (json_is_boolean(value))
            fputs(json_is_true(value) ? "true" : "false", stream);
        else
            fputs(is_object ? "{}" : json_is_array(value) ? "[]" : "null", stream);
        return;
    }
    putc(is_object ? '{' : '[', stream);
    void *member = json_object_iter(value);
    for (size_t i = 0; i < count; i++, member = json_object_iter_next(value, member)) {
        fputs(i ? "," : "", stream);
        start_line(stream, style, depth + 1);
        if (is_object) {
            pc_put_json(stream, json_object_iter_key(member));
            fputs(style.indent ? ": " : ":", stream);
        }
        put_value(stream, is_object ? json_object_iter_value(member) : json_array_get(value, i),
                  style, depth + 1);
    }
    start_line(stream, style, depth);
    putc(is_object ? '}' : ']', stream);
}

bool pc_json_write(FILE *stream, const json_t *value, pc_json_style_t style)
{
    /* jansson's iterators take no const, though they change nothing. */
    const union {
        const json_t *given;
        json_t *iterable;
    } root = {.given = value};
    put_value(stream, root.iterable, style, 0);
    return !ferror(stream);
}
