/* Has functions with the names of libsettings' and libenv's, as another release would. */
#include "subject.h"

#include <dlfcn.h>
#include <stdio.h>
#include <stdlib.h>

#define TRAP(name)                                                                                 \
    void name(void);                                                                               \
    void name(void)                                                                                \
    {                                                                                              \
        abort();                                                                                   \
    }

TRAP(settings_load)
TRAP(settings_on_diagnostic)
TRAP(env_expand)
TRAP(profcore_get_use_sampling)

int main(void)
{
    BURN(0.05);
    printf("%d %d\n", dlsym(RTLD_DEFAULT, "settings_find") != NULL,
           dlsym(RTLD_DEFAULT, "env_get_string") != NULL);
    return 0;
}
