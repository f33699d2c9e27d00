/* Another project's program, which has a schema of its own. */
#include "app_settings.h"

#include <inttypes.h>
#include <stdio.h>

int main(int argc, char **argv)
{
    const int status = app_settings_load(&argc, argv);
    if (status)
        return status < 0;
    printf("threads=%" PRId64 " fast=%d tags=%zu\n", app_get_threads(),
           app_get_mode() == APP_MODE_FAST, app_get_tags().count);
    return 0;
}
