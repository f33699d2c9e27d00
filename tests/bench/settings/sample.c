#include "sample.h"

#include <stdlib.h>
#include <string.h>

const sample_t *sample_probe(sample_type_t type)
{
    size_t index = sample_count / 2;
    while (samples[index].type != type)
        index = (index + 1) % sample_count;
    return &samples[index];
}

bool sample_is_spelt(const sample_t *sample, const char *text)
{
    if (!text)
        return false;
    if (sample->type == SAMPLE_INT || sample->type == SAMPLE_UINT)
        return (double)strtol(text, NULL, 10) == sample->number;
    if (sample->type == SAMPLE_DOUBLE)
        return strtod(text, NULL) == sample->number;
    return strcmp(text, sample->text) == 0;
}
