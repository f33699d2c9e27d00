/* What the headers in this folder share. Not for direct use. */
#ifndef LIBPROFCORE_COMPAT_VISIT_H
#define LIBPROFCORE_COMPAT_VISIT_H

#include "../progress.h"

#define PROFCORE_HERE_ __FILE__ ":" PROFCORE_TEXT_(__LINE__)

/* A label of rocprofiler-systems may differ from one visit to the next, so the counter is looked
 * up each time. `found` is NULL at first, and then the profiler's entry point, or itself. */
static __inline__ void profcore_visit_label_(int kind, const char *label)
{
    static void *found;
    void *(*get_counter)(int, const char *);
    void *counter;
    void *symbol = __atomic_load_n(&found, __ATOMIC_RELAXED);
    if (__builtin_expect(!symbol, 0)) {
        symbol = profcore_find_entry_(&found);
        __atomic_store_n(&found, symbol, __ATOMIC_RELAXED);
    }
    if (__builtin_expect(symbol == &found, 1))
        return;
    memcpy(&get_counter, &symbol, sizeof symbol);
    counter = get_counter(kind, label);
    if (counter)
        profcore_count_(counter);
}

#endif
