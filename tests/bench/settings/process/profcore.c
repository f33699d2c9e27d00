/* A program that loads the profiler's registry, and fails unless that published its values. */
#include "profcore_settings.h"

int main(int argc, char **argv)
{
    return profcore_settings_load(&argc, argv) != SETTINGS_OK ||
           settings_generation(settings_current(profcore_settings())) == 0 ||
           profcore_get_sampling_freq() <= 0;
}
