/* A program with `standard_files`, which fails unless it has looked for them and found none. */
#include "places_settings.h"

int main(int argc, char **argv)
{
    if (places_settings_load(&argc, argv) != SETTINGS_OK)
        return 1;
    size_t count = 0;
    const settings_file_t *file;
    for (; (file = settings_file_at(settings_current(places_settings()), count)); count++)
        if (file->state != SETTINGS_FILE_MISSING)
            return 1;
    return count == 0;
}
