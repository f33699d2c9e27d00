/* Text config files under the switches of `syntax`, which the first byte chooses. */
#include "fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    if (size) {
        use_syntax(*data);
        fuzz_config((const char *)data + 1, size - 1);
    }
    return 0;
}
