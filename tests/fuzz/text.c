/* Text config files: lines, sections, quotes, comments, $variables and includes. */
#include "fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    fuzz_config((const char *)data, size);
    return 0;
}
