/* Prints the memory that a load of the profiler's registry holds. */
#include "profcore_settings.h"
#include "timing.h"

int main(int argc, char **argv)
{
    const size_t before = heap_bytes();
    if (profcore_settings_load(&argc, argv) != SETTINGS_OK)
        return 1;
    const size_t held = heap_bytes() - before;
    printf("bytes %zu\nsettings %d\n", held, settings_count(profcore_settings()));
    return 0;
}
