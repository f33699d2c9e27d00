#include "greet_settings.h"

int main(int argc, char **argv)
{
    const int status = greet_settings_load(&argc, argv);
    if (status)
        return status < 0; /* errors were printed, or --help was answered */
    for (int64_t i = 0; i < greet_get_times(); i++)
        printf("Hello, %s%c\n", greet_get_name(),
               greet_get_style() == GREET_STYLE_LOUD ? '!' : '.');
    return 0;
}
