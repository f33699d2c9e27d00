/* settings-avail: the query command of libsettings, over the profiler's registry. */
#include "profcore_settings.h"

int main(int argc, char **argv)
{
    return settings_query(profcore_settings(), argc, argv, stdout, stderr);
}
