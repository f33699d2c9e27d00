/* In this folder the samples are the members of a group, and every instance must hold each. */
#ifndef BENCH_INSTANCES_H
#define BENCH_INSTANCES_H

#include "contender.h"

#include <stdio.h>

typedef struct instance_name {
    char text[32];
} instance_name_t;

/* Returns the name that pools.py gives the instance. */
static inline instance_name_t instance_name(size_t index)
{
    instance_name_t name;
    snprintf(name.text, sizeof name.text, "site-%06zu", index);
    return name;
}

#endif
