/* JSON config files. The input follows the opening brace, so that none is taken for text. */
#include "fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    char *const text = malloc(size + 1);
    require(text);
    text[0] = '{';
    memcpy(text + 1, data, size);
    fuzz_config(text, size + 1);
    free(text);
    return 0;
}
