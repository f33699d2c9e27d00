#include "generate.h"

#include "common/text.h"
#include "schema/identifiers.h"
#include "types/paths.h"

#include <string.h>

enum { COMMENT_WIDTH = 96, LITERAL_WIDTH = 88, LONGEST_LITERAL = 4095 };

void emit(const generator_t *generator, const char *format, ...)
{
    stg_buffer_t named = {0};
    for (; *format; format++) {
        if (*format == '@' || *format == '^')
            stg_buffer_puts(&named, *format == '@' ? generator->name : generator->upper_name);
        else
            stg_buffer_putc(&named, *format);
    }
    va_list args;
    va_start(args, format);
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wformat-nonliteral" /* a schema's name holds no % */
    stg_buffer_vprintf(generator->out, stg_buffer_text(&named), args);
#pragma GCC diagnostic pop
    va_end(args);
    generator->out->failed |= named.failed;
    stg_buffer_free(&named);
}

void emit_banner(const generator_t *generator)
{
    emit(generator, "/* Written by settings-gen from the schema \"@\". Edit that, not this. */\n");
}

c_name_t c_name(stg_setting_t setting)
{
    c_name_t name = {{0}};
    const char *const own = stg_name(setting);
    for (size_t i = 0; own[i]; i++)
        name.text[i] = stg_fold(own[i]);
    return name;
}

void emit_type_name(const generator_t *generator, stg_setting_t setting)
{
    const bool is_item = !stg_is_declared(setting.table, stg_declared_id(setting));
    emit(generator, "@_%s%s_t", c_name(setting).text, is_item ? "_item" : "");
}

void emit_type(const generator_t *generator, stg_setting_t setting)
{
    static const char *const types[] = {
        [STG_STORAGE_BOOL] = "bool ",
        [STG_STORAGE_INT] = "int64_t ",
        [STG_STORAGE_UINT] = "uint64_t ",
        [STG_STORAGE_DOUBLE] = "double ",
        [STG_STORAGE_STRING] = "const char *",
        [STG_STORAGE_LIST] = "settings_list_t ",
        [STG_STORAGE_RANGES] = "settings_ranges_t ",
        [STG_STORAGE_CHOICE] = NULL,
        [STG_STORAGE_ARRAY] = NULL,
        [STG_STORAGE_MAP] = NULL,
    };
    const char *const type = types[stg_storage(setting)];
    if (!type)
        emit_type_name(generator, setting);
    emit(generator, "%s", type ? type : " ");
}

static const char *field_name(stg_setting_t setting)
{
    return setting.record->group ? stg_member_name(setting) : stg_name(setting);
}

/* A name that C, C++ or the compiler has taken gets a _ after it. Programs use the fields
 * by name, so this list never changes. */
void emit_field(const generator_t *generator, stg_setting_t setting)
{
    static const char taken[] =
        " alignas alignof and and_eq asm bitand bitor bool catch class co_await co_return co_yield "
        "compl complex concept const_cast consteval constexpr constinit decltype delete "
        "dynamic_cast errno explicit export false friend h_errno i386 imaginary linux mips mutable "
        "namespace new noexcept noreturn not not_eq nullptr operator or or_eq private protected "
        "public reinterpret_cast requires sparc static_assert static_cast stderr stdin stdout "
        "template this thread_local throw true try typeid typename typeof typeof_unqual unix using "
        "virtual xor xor_eq ";
    const char *const name = field_name(setting);
    const size_t length = strlen(name);
    const bool like_a_type = length > 2 && strcmp(name + length - 2, "_t") == 0;
    const bool is_taken = like_a_type || stg_is_c_keyword(name) || stg_is_listed(taken, name);
    emit(generator, "%s%s", name, is_taken ? "_" : "");
}

/* The preprocessor needs `defined`, and the table needs `offsetof`. libc defines the other names as
 * a second identifier, which renames a field and the program's uses of it alike. */
static bool puts_macro_aside(stg_setting_t setting)
{
    return !stg_is_group(setting) &&
           !stg_is_listed(
               " defined offsetof b64_ntop b64_pton basename d_fileno direct dn_count_labels "
               "fp_nquery "
               "fp_query fp_resstat hostalias loc_aton loc_ntoa msg_cbytes p_cdname p_cdnname "
               "p_class "
               "p_fqname p_fqnname p_option p_query p_rcode p_time p_type putlong putshort "
               "res_close "
               "res_hostalias res_init res_isourserver res_nameinquery res_nclose res_ninit "
               "res_queriesmatch res_randomid rt_mss sax25_uid sipx_action sipx_special sym_ntop "
               "sym_ntos "
               "sym_ston ut_name ",
               field_name(setting));
}

static void emit_macro_pragma(const generator_t *generator, const char *pragma,
                              stg_setting_t setting)
{
    emit(generator, "#pragma %s(\"", pragma);
    emit_field(generator, setting);
    emit(generator, "\")\n");
}

void emit_macros_suspended(const generator_t *generator)
{
    emit(generator, "/* A macro with the name of a field, such as st_mtime, is put aside. */\n");
    for (settings_id_t id = 0; stg_is_declared(generator->table, id); id++) {
        const stg_setting_t setting = stg_setting(generator->table, id);
        if (!puts_macro_aside(setting))
            continue;
        emit_macro_pragma(generator, "push_macro", setting);
        emit(generator, "#undef ");
        emit_field(generator, setting);
        emit(generator, "\n");
    }
    emit(generator, "\n");
}

void emit_macros_restored(const generator_t *generator)
{
    for (settings_id_t id = 0; stg_is_declared(generator->table, id); id++)
        if (puts_macro_aside(stg_setting(generator->table, id)))
            emit_macro_pragma(generator, "pop_macro", stg_setting(generator->table, id));
}

bool has_snapshot(const generator_t *generator)
{
    return !generator->exported || generator->table->group_count;
}

/* Returns whether the two characters would open or close a comment, or start a trigraph. */
static bool needs_space_between(char first, char second)
{
    return (first == '*' && second == '/') || (first == '/' && second == '*') ||
           (first == '?' && second == '?');
}

void emit_comment(const generator_t *generator, const char *text)
{
    stg_buffer_t shown = {0};
    stg_put_printable(&shown, text, strlen(text));
    stg_buffer_t *const out = generator->out;
    size_t line_start = out->length;
    stg_buffer_puts(out, "/* ");
    for (const char *at = stg_buffer_text(&shown); *at; at++) {
        const size_t end = out->length - line_start + 1 + (*at == ' ' ? strcspn(at + 1, " ") : 0);
        if (*at == ' ' && end > COMMENT_WIDTH && at > shown.data && at[-1] != '\\' &&
            at[-1] != ' ') {
            line_start = out->length + 1;
            stg_buffer_puts(out, "\n *");
        }
        stg_buffer_putc(out, *at);
        if (needs_space_between(at[0], at[1]))
            stg_buffer_putc(out, ' ');
    }
    stg_buffer_puts(out, " */\n");
    out->failed |= shown.failed;
    stg_buffer_free(&shown);
}

bool fits_literal(const char *text)
{
    return strlen(text) <= LONGEST_LITERAL;
}

static void put_character(stg_buffer_t *out, char c)
{
    if (c == '"' || c == '\'' || c == '\\' || c == '?')
        stg_buffer_printf(out, "\\%c", c);
    else if (c >= ' ' && c <= '~')
        stg_buffer_putc(out, c);
    else
        stg_buffer_printf(out, "\\%03o", (unsigned)(unsigned char)c);
}

void emit_characters(const generator_t *generator, const char *text)
{
    stg_buffer_t *const out = generator->out;
    const bool literal = fits_literal(text);
    stg_buffer_putc(out, literal ? '"' : '{');
    for (size_t line_start = out->length; *text; text++) {
        if (out->length - line_start > LITERAL_WIDTH) {
            stg_buffer_puts(out, literal ? "\"\n    \"" : "\n    ");
            line_start = out->length;
        }
        stg_buffer_puts(out, literal ? "" : "'");
        put_character(out, *text);
        stg_buffer_puts(out, literal ? "" : "',");
    }
    stg_buffer_puts(out, literal ? "\"" : "0}");
}
