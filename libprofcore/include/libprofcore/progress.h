/*
 * Progress points, which tell a causal profile what "faster" means for this program.
 *
 * This header is all that a program needs: there is no library to link (but -ldl before glibc
 * 2.34). Without a profiler a point costs one load and a branch or two. Any thread may pass one.
 * A name is read once for each place in the source, so it should be a constant.
 */
#ifndef LIBPROFCORE_PROGRESS_H
#define LIBPROFCORE_PROGRESS_H

#include <dlfcn.h>
#include <stddef.h>
#include <string.h>

/* Throughput: one unit of work is done. Places that give the same name are one point. */
#define PROFCORE_PROGRESS_NAMED(name) PROFCORE_VISIT_(1, name)
/* The same, named after its file and line. */
#define PROFCORE_PROGRESS() PROFCORE_PROGRESS_NAMED(__FILE__ ":" PROFCORE_TEXT_(__LINE__))

/* Latency: a request arrives, and leaves. The two may be on different threads. */
#define PROFCORE_LATENCY_BEGIN(name) PROFCORE_VISIT_(2, name)
#define PROFCORE_LATENCY_END(name) PROFCORE_VISIT_(3, name)

/* ---- Not for direct use. ---- */

#define PROFCORE_QUOTE_(word) #word
#define PROFCORE_TEXT_(word) PROFCORE_QUOTE_(word)

#define PROFCORE_VISIT_(kind, name)                                                                \
    do {                                                                                           \
        static void *profcore_place_;                                                              \
        profcore_visit_(&profcore_place_, kind, name);                                             \
    } while (0)

/* The profiler's entry point, or `absent`. It is Coz's, so that Coz finds the points too. */
__attribute__((__cold__, __noinline__, __unused__)) static void *profcore_find_entry_(void *absent)
{
    void *symbol = dlsym(NULL, "_coz_get_counter"); /* RTLD_DEFAULT, which strict C hides */
    if (!symbol)
        (void)dlerror();
    return symbol ? symbol : absent;
}

/* The profiler's counter, or `absent`. */
__attribute__((__cold__, __noinline__, __unused__)) static void *
profcore_find_counter_(int kind, const char *name, void *absent)
{
    void *(*get_counter)(int, const char *);
    void *counter;
    void *symbol = profcore_find_entry_(NULL);
    if (!symbol)
        return absent;
    memcpy(&get_counter, &symbol, sizeof symbol);
    counter = get_counter(kind, name);
    return counter ? counter : absent;
}

static __inline__ void profcore_count_(void *counter)
{
#ifdef __cplusplus
    __atomic_fetch_add(static_cast<size_t *>(counter), 1, __ATOMIC_RELAXED);
#else
    __atomic_fetch_add((size_t *)counter, 1, __ATOMIC_RELAXED);
#endif
}

/* `*place` is NULL at first, and then the counter, or itself if there is none. */
static __inline__ void profcore_visit_(void **place, int kind, const char *name)
{
    void *counter = __atomic_load_n(place, __ATOMIC_ACQUIRE);
    if (__builtin_expect(!counter, 0)) {
        counter = profcore_find_counter_(kind, name, place);
        __atomic_store_n(place, counter, __ATOMIC_RELEASE);
    }
    if (__builtin_expect(counter != place, 0))
        profcore_count_(counter);
}

#endif
