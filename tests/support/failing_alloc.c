/* The linker's --wrap sends each call of X to __wrap_X, and leaves the original as __real_X. */
#include "failing_alloc.h"

#include <errno.h>
#include <malloc.h>
#include <pthread.h>
#include <search.h>
#include <stdarg.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

#define WRAPPED(type, name, parameters)                                                            \
    type __real_##name parameters;                                                                 \
    type __wrap_##name parameters;                                                                 \
    type __wrap_##name parameters

static struct {
    pthread_mutex_t lock;
    size_t attempts;
    size_t first_to_fail; /* 0 for none */
    size_t last_to_fail;
    bool failed;
    void *blocks; /* a tsearch tree, so that freeing a block from elsewhere changes no count */
    size_t block_count;
    size_t byte_count;
} heap = {.lock = PTHREAD_MUTEX_INITIALIZER};

static _Thread_local bool inside_check;
static _Thread_local bool leaves_enomem;

void leave_enomem_after_allocations(bool on)
{
    leaves_enomem = on;
}

static bool plan_failures(size_t nth, bool later_ones_too)
{
    pthread_mutex_lock(&heap.lock);
    const bool failed = heap.failed;
    heap.failed = false;
    heap.first_to_fail = nth ? heap.attempts + nth : 0;
    heap.last_to_fail = nth && later_ones_too ? SIZE_MAX : heap.first_to_fail;
    pthread_mutex_unlock(&heap.lock);
    return failed;
}

void fail_allocation(size_t nth)
{
    plan_failures(nth, false);
}

void fail_allocations_from(size_t nth)
{
    plan_failures(nth, true);
}

bool stop_failing_allocations(void)
{
    return plan_failures(0, false);
}

static size_t read_count(const size_t *count)
{
    pthread_mutex_lock(&heap.lock);
    const size_t value = *count;
    pthread_mutex_unlock(&heap.lock);
    return value;
}

size_t attempted_allocations(void)
{
    return read_count(&heap.attempts);
}

size_t live_allocations(void)
{
    return read_count(&heap.block_count);
}

size_t live_bytes(void)
{
    return read_count(&heap.byte_count);
}

static bool must_fail(void)
{
    if (inside_check)
        return false;
    pthread_mutex_lock(&heap.lock);
    heap.attempts++;
    const bool fail = heap.attempts >= heap.first_to_fail && heap.attempts <= heap.last_to_fail;
    heap.failed |= fail;
    pthread_mutex_unlock(&heap.lock);
    if (fail || leaves_enomem)
        errno = ENOMEM;
    return fail;
}

/* A plain pointer in the tree would hide the block's leak from LeakSanitizer. */
static const void *disguise(const void *block)
{
    return (const void *)~(uintptr_t)block; /* NOLINT(performance-no-int-to-ptr) */
}

static int compare_blocks(const void *left, const void *right)
{
    return ((uintptr_t)left > (uintptr_t)right) - ((uintptr_t)left < (uintptr_t)right);
}

static void *track(void *block)
{
    if (!block || inside_check)
        return block;
    pthread_mutex_lock(&heap.lock);
    if (!tsearch(disguise(block), &heap.blocks, compare_blocks))
        abort();
    heap.block_count++;
    heap.byte_count += malloc_usable_size(block);
    pthread_mutex_unlock(&heap.lock);
    return block;
}

static void untrack(void *block)
{
    pthread_mutex_lock(&heap.lock);
    if (block && tdelete(disguise(block), &heap.blocks, compare_blocks)) {
        heap.block_count--;
        heap.byte_count -= malloc_usable_size(block);
    }
    pthread_mutex_unlock(&heap.lock);
}

WRAPPED(void *, malloc, (size_t size))
{
    return must_fail() ? NULL : track(__real_malloc(size));
}

WRAPPED(void *, calloc, (size_t count, size_t size))
{
    return must_fail() ? NULL : track(__real_calloc(count, size));
}

WRAPPED(void *, aligned_alloc, (size_t alignment, size_t size))
{
    return must_fail() ? NULL : track(__real_aligned_alloc(alignment, size));
}

WRAPPED(void *, reallocarray, (void *block, size_t count, size_t size))
{
    if (must_fail())
        return NULL;
    untrack(block);
    void *const moved = __real_reallocarray(block, count, size);
    track(moved || count == 0 || size == 0 ? moved : block);
    return moved;
}

WRAPPED(void *, realloc, (void *block, size_t size))
{
    return __wrap_reallocarray(block, 1, size);
}

WRAPPED(void, free, (void *block))
{
    untrack(block);
    __real_free(block);
}

WRAPPED(char *, strdup, (const char *text))
{
    return must_fail() ? NULL : track(__real_strdup(text));
}

WRAPPED(char *, strndup, (const char *text, size_t length))
{
    return must_fail() ? NULL : track(__real_strndup(text, length));
}

WRAPPED(int, vasprintf, (char **text, const char *format, va_list values))
{
    const int length = must_fail() ? -1 : __real_vasprintf(text, format, values);
    if (length >= 0)
        track(*text);
    return length;
}

WRAPPED(int, asprintf, (char **text, const char *format, ...))
{
    va_list values;
    va_start(values, format);
    const int length = __wrap_vasprintf(text, format, values);
    va_end(values);
    return length;
}

WRAPPED(ssize_t, getdelim, (char **line, size_t *capacity, int delimiter, FILE *stream))
{
    if (must_fail())
        return -1;
    untrack(*line);
    const ssize_t length = __real_getdelim(line, capacity, delimiter, stream);
    track(*line);
    return length;
}

/* Each passing assertion calls this, and it allocates; Check is a static library on Debian. */
WRAPPED(void, _mark_point, (const char *file, int line))
{
    inside_check = true;
    __real__mark_point(file, line);
    inside_check = false;
}
