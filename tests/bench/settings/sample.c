#include "sample.h"

#include <stdlib.h>
#include <string.h>

const sample_t *sample_probe(sample_type_t type)
{
    return &samples[sample_count / 2 + type];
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
