#include "problem.h"

#include <stdarg.h>

bool profcore_problem(profcore_problem_t *problem, const char *format, ...)
{
    if (problem) {
        va_list arguments;
        va_start(arguments, format);
        vsnprintf(problem->text, sizeof problem->text, format, arguments);
        va_end(arguments);
    }
    return false;
}
