#include "session/gpu_trace.h"

#include "profcore_settings.h"
#include "session/output.h"

#include <stdlib.h>

char *pc_gpu_stem(void)
{
    char *const folder = pc_output_expand(profcore_get_gpu_output_path());
    char *const name = pc_output_expand(profcore_get_gpu_output_file_name());
    char *const joined =
        folder && name ? pc_format("%s%s%s", folder, *folder ? "/" : "", name) : NULL;
    char *const stem = joined ? pc_output_absolute(joined) : NULL;
    free(folder);
    free(name);
    free(joined);
    return stem;
}
