/* An array that grows at its end is a pointer and a count. Unlike a stg_buffer_t, it keeps the type
 * of its items, and can still grow after an allocation has failed. */
#ifndef PC_ARRAY_H
#define PC_ARRAY_H

#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

#define PC_COUNT(array) (sizeof(array) / sizeof *(array))
/* For qsort: negative, zero or positive as `left` is less than, equal to or above `right`. */
#define PC_COMPARE(left, right) (((left) > (right)) - ((left) < (right)))

/* Makes room for items[count], and zeroes it. False without memory. */
#define PC_MAKE_ROOM(items, count) pc_make_room(&(items), count, sizeof(__typeof__(*(items))))

bool pc_make_room(void *items_address, size_t count, size_t item_size);

/* As qsort, which takes no NULL for an empty array. */
static inline void pc_sort(void *items, size_t count, size_t size,
                           int (*compare)(const void *, const void *))
{
    if (count)
        qsort(items, count, size, compare);
}

#endif
