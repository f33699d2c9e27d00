#include "support/json_number.h"

#include "common/text.h"

static const char *skip_digits(const char *at)
{
    while (stg_is_digit(*at))
        at++;
    return at;
}

size_t stg_json_number_length(const char *text)
{
    const char *at = text + (*text == '-');
    if (!stg_is_digit(*at))
        return 0;
    at = *at == '0' ? at + 1 : skip_digits(at);
    if (*at == '.' && stg_is_digit(at[1]))
        at = skip_digits(at + 1);
    if (stg_lower(*at) == 'e') {
        const char *const exponent = at + 1 + (at[1] == '+' || at[1] == '-');
        at = stg_is_digit(*exponent) ? skip_digits(exponent) : at;
    }
    return (size_t)(at - text);
}
