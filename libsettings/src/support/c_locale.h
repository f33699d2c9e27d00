/* For calls into code that would otherwise follow the program's decimal point. */
#ifndef STG_C_LOCALE_H
#define STG_C_LOCALE_H

#include <locale.h>

/* Affects this thread alone, and returns its own locale. */
static inline locale_t stg_enter_c_locale(void)
{
    return uselocale(newlocale(LC_ALL_MASK, "C", (locale_t)0));
}

static inline void stg_leave_c_locale(locale_t own)
{
    const locale_t plain = uselocale(own);
    if (plain != own)
        freelocale(plain);
}

#endif
