#include "schema/identifiers.h"

#include "common/text.h"
#include "support/limits.h"

#include <string.h>

bool stg_is_plain_name(const char *name)
{
    const size_t length = strlen(name);
    for (size_t i = 0; i < length; i++)
        if (!stg_is_word(name[i]) || name[i] != stg_lower(name[i]))
            return false;
    return stg_is_letter(*name) && length <= STG_MAX_NAME && name[length - 1] != '_';
}

bool stg_is_key(const char *name)
{
    size_t length = 0;
    while (stg_is_word(stg_fold(name[length])))
        length++;
    return stg_is_word(*name) && !name[length] && length <= STG_MAX_NAME;
}

bool stg_is_listed(const char *words, const char *word)
{
    const size_t length = strlen(word);
    for (const char *at = words; length && (at = strstr(at + 1, word));)
        if (at[-1] == ' ' && at[length] == ' ')
            return true;
    return false;
}

bool stg_is_c_keyword(const char *name)
{
    return stg_is_listed(" auto break case char const continue default do double else enum extern "
                         "float for goto if inline int long register restrict return short signed "
                         "sizeof static struct switch typedef union unsigned void volatile while ",
                         name);
}

void stg_put_enumerator(stg_buffer_t *out, stg_setting_t setting, const char *choice)
{
    stg_put_upper(out, stg_text(setting.table, setting.table->header.name));
    stg_buffer_putc(out, '_');
    for (const char *at = stg_name(setting); *at; at++)
        stg_buffer_putc(out, stg_upper(stg_fold(*at)));
    stg_buffer_putc(out, '_');
    for (; *choice; choice++) {
        if (stg_is_word(*choice))
            stg_buffer_putc(out, stg_upper(*choice));
        else if (strchr("-./: ", *choice))
            stg_buffer_putc(out, '_');
        else
            stg_buffer_printf(out, "X%02X", (unsigned)(unsigned char)*choice);
    }
}
